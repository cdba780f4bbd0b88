//! Reads workbooks and documents: `.xlsx`, `.xls`, `.ods`, `.docx` and `.odt`.

mod archive;
mod docx;
mod ods;
mod odt;
mod workbook;
mod xls;
mod xlsx;

use self::archive::Archive;
use crate::parse::page::Page;
use crate::{Error, ErrorKind};

const ZIP: &[u8] = b"PK\x03\x04";
/// How the files of Office 97 start, and any that a password protects.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

/// Parts that show a zip file to be something that is not read, and what to do about it.
const OTHER_KINDS: &[(&str, &str)] = &[
    ("ppt/presentation.xml", "these are PowerPoint slides; save them as a PDF"),
    ("xl/workbook.bin", "this is a binary workbook (.xlsb); save it as .xlsx"),
    ("Index/Document.iwa", "this is a Pages, Numbers or Keynote file; export it as a PDF"),
    ("META-INF/container.xml", "this is an e-book; save the puzzle's page as a PDF"),
];

/// A page for each sheet of a workbook, or one for a document. `None` if the bytes are no office file and no zip file.
pub(crate) fn pages(bytes: &[u8]) -> Option<Result<Vec<Page>, Error>> {
    if bytes.starts_with(ZIP) {
        return Some(zipped(bytes));
    }
    bytes.starts_with(COMPOUND_FILE).then(|| xls::pages(bytes))
}

fn zipped(bytes: &[u8]) -> Result<Vec<Page>, Error> {
    let mut archive = Archive::open(bytes)?;
    if let Some((_, advice)) = OTHER_KINDS.iter().find(|(part, _)| archive.has(part)) {
        return Err(ErrorKind::Unsupported.error(*advice));
    }
    if archive.has("content.xml") {
        return open_document(&mut archive);
    }
    match archive.main_part()? {
        Some(part) if part.starts_with("word/") => Ok(vec![docx::page(&mut archive, &part)?]),
        Some(part) => xlsx::pages(bytes, &mut archive, &part),
        None => Err(archive::unreadable("unpack it, and give the files in it")),
    }
}

fn open_document(archive: &mut Archive) -> Result<Vec<Page>, Error> {
    if archive.text("META-INF/manifest.xml")?.is_some_and(|manifest| manifest.contains("encryption-data")) {
        return Err(protected());
    }
    let content = archive.required_tree("content.xml")?;
    odt::check_spaces(content.root())?;
    let body = content.root().descendant("body").and_then(|body| body.elements().next());
    match body {
        Some(body) if body.name() == "spreadsheet" => ods::pages(content.root(), body),
        Some(body) if body.name() == "text" => Ok(vec![odt::page(content.root(), body, archive.tree("styles.xml")?)?]),
        _ => Err(ErrorKind::Unsupported.error("these are OpenDocument slides or drawings; export them as a PDF")),
    }
}

fn protected() -> Error {
    ErrorKind::Unsupported.error("the file is protected by a password; save a copy without one")
}
