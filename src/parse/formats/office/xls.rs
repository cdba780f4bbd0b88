//! Reads an `.xls` workbook, of Excel 97 to 2003.

use std::fmt::Display;
use std::io::{Cursor, Read};

use calamine::{Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions};
use cfb::CompoundFile;

use super::protected;
use super::workbook::{Workbook, WorkbookSheet};
use crate::parse::page::Page;
use crate::{Error, ErrorKind};

/// How many cells the sheets may span, the empty ones too: `calamine` gives each 32 bytes.
const SPANNED_CELLS: usize = 4_000_000;

/// Streams that show a file to be something else, and what to do about it.
const OTHER_KINDS: &[(&str, &str)] = &[
    ("WordDocument", "this is an old Word document (.doc); save it as .docx or as a PDF"),
    ("PowerPoint Document", "these are PowerPoint slides; save them as a PDF"),
];

/// The kinds of record that are looked at, as the specification MS-XLS numbers them.
const BOUND_SHEET: u16 = 0x0085;
const ROW: u16 = 0x0208;
const COLUMN_INFO: u16 = 0x007d;
const END: u16 = 0x000a;
/// The flags that say "hidden" in those records.
const HIDDEN_ROW: u8 = 0x20;
const HIDDEN_COLUMNS: u8 = 0x01;

fn unreadable(cause: impl Display) -> Error {
    ErrorKind::Unsupported.error(format!("this is an old office file, but no readable .xls workbook: {cause}"))
}

pub(super) fn pages(bytes: &[u8]) -> Result<Vec<Page>, Error> {
    let stream = workbook_stream(bytes)?;
    let mut options = XlsOptions::default();
    options.max_cells = SPANNED_CELLS;
    let mut file = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::Password => protected(),
        XlsError::CellLimitExceeded { .. } => ErrorKind::TooLarge
            .error("the sheets span more than the limit of 4 million cells; save the workbook as .xlsx"),
        error => unreadable(error),
    })?;
    let mut workbook = Workbook::default();
    let sheets = file.sheets_metadata().to_vec().into_iter().zip(sheet_starts(&stream));
    for (sheet, start) in sheets.filter(|(sheet, _)| sheet.typ == SheetType::WorkSheet) {
        let mut worksheet = WorkbookSheet::default();
        worksheet.is_hidden = sheet.visible != SheetVisible::Visible;
        let range = file.worksheet_range(&sheet.name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            worksheet.push_value(top + row as u32, left + column as u32, value)?;
        }
        find_hidden_lines(stream.get(start..).unwrap_or_default(), &mut worksheet);
        workbook.push(&sheet.name, worksheet)?;
    }
    Ok(workbook.pages)
}

fn workbook_stream(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let mut file = CompoundFile::open(Cursor::new(bytes)).map_err(unreadable)?;
    if file.exists("EncryptedPackage") {
        return Err(protected());
    }
    if let Some((_, advice)) = OTHER_KINDS.iter().find(|(stream, _)| file.exists(stream)) {
        return Err(ErrorKind::Unsupported.error(*advice));
    }
    let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
    let stream = file.open_stream(name).map_err(|_| unreadable("save it as a PDF"))?;
    let mut records = Vec::new();
    stream.take(bytes.len() as u64).read_to_end(&mut records).map_err(unreadable)?;
    Ok(records)
}

/// The kinds and contents of the records up to the end of a sheet, or of what the sheets share.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (number(stream, 0)?, number(stream, 2)?);
        let (content, rest) = stream[4..].split_at_checked(length.into())?;
        stream = rest;
        (kind != END).then_some((kind, content))
    })
}

fn number(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Where each sheet's records start.
fn sheet_starts(stream: &[u8]) -> impl Iterator<Item = usize> {
    let sheets = records(stream).filter(|&(kind, _)| kind == BOUND_SHEET);
    sheets.filter_map(|(_, content)| Some(u32::from_le_bytes(*content.first_chunk()?) as usize))
}

/// Reads which rows and columns are hidden, which `calamine` does not tell.
fn find_hidden_lines(sheet: &[u8], worksheet: &mut WorkbookSheet) {
    for (kind, content) in records(sheet) {
        let has_flag = |at: usize, flag: u8| content.get(at).is_some_and(|flags| flags & flag != 0);
        let line = |at: usize| u32::from(number(content, at).unwrap_or(0));
        match kind {
            ROW if has_flag(12, HIDDEN_ROW) => worksheet.hidden_rows.push(line(0)..line(0) + 1),
            COLUMN_INFO if has_flag(8, HIDDEN_COLUMNS) => worksheet.hidden_columns.push(line(0)..line(2) + 1),
            _ => {}
        }
    }
}
