//! The parts of a zipped office file.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::limits::INPUT_BYTES;
use crate::parse::decode;
use crate::parse::formats::tree::{Tree, parse_xml};
use crate::{Error, ErrorKind};

/// Parts up to this size are kept once unpacked, since starting to unpack one takes longer than reading it.
const LARGEST_KEPT: u64 = 1 << 20;

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// By their index.
    kept: Vec<Option<Vec<u8>>>,
}

/// A link from one part to another.
pub(super) struct Relationship {
    pub id: String,
    /// The last word of its type, such as `header`.
    pub kind: String,
    /// The other part's name.
    pub target: String,
}

pub(super) fn unreadable(cause: impl Display) -> Error {
    ErrorKind::Unsupported
        .error(format!("this is a zip file, but no readable .xlsx, .ods, .docx or .odt file: {cause}"))
}

fn too_large() -> Error {
    ErrorKind::TooLarge.error("unpacked, the file is past the limit of 256 MiB")
}

impl<'a> Archive<'a> {
    /// The sizes that a zip file declares may be false, so its parts are first unpacked, up to the limit.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let (mut room, mut kept) = (INPUT_BYTES as u64, Vec::new());
        for index in 0..zip.len() {
            let mut part = zip.by_index(index).map_err(unreadable)?;
            if part.size() > room {
                return Err(too_large());
            }
            let mut start = Vec::with_capacity(part.size().min(LARGEST_KEPT) as usize);
            part.by_ref().take(LARGEST_KEPT).read_to_end(&mut start).map_err(unreadable)?;
            let rest = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(unreadable)?;
            room = room.checked_sub(start.len() as u64 + rest).ok_or_else(too_large)?;
            start.shrink_to_fit();
            kept.push((rest == 0).then_some(start));
        }
        Ok(Self { zip, kept })
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    /// A part's text, if there is such a part.
    pub fn text(&mut self, name: &str) -> Result<Option<String>, Error> {
        let Some(index) = self.zip.index_for_name(name) else { return Ok(None) };
        let mut unpacked = Vec::new();
        if self.kept[index].is_none() {
            self.zip.by_index(index).map_err(unreadable)?.read_to_end(&mut unpacked).map_err(unreadable)?;
        }
        Ok(Some(
            decode(self.kept[index].as_ref().unwrap_or(&unpacked)).map_err(|error| damaged(name, &error))?.into_owned(),
        ))
    }

    pub fn tree(&mut self, name: &str) -> Result<Option<Tree>, Error> {
        self.text(name)?.map(|text| parse_xml(&text).map_err(|error| damaged(name, &error))).transpose()
    }

    pub fn required_tree(&mut self, name: &str) -> Result<Tree, Error> {
        self.tree(name)?.ok_or_else(|| unreadable(format!("it lacks {name}")))
    }

    /// The name of the part that is the workbook or the document, in Microsoft's formats.
    pub fn main_part(&mut self) -> Result<Option<String>, Error> {
        let stated = self.relationships("")?.into_iter().find(|link| link.kind == "officeDocument");
        let usual = ["xl/workbook.xml", "word/document.xml"].into_iter().find(|name| self.has(name));
        Ok(stated.map(|link| link.target).or(usual.map(String::from)))
    }

    /// The links from a part, or from the file itself if the name is empty.
    pub fn relationships(&mut self, part: &str) -> Result<Vec<Relationship>, Error> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let Some(tree) = self.tree(&format!("{folder}_rels/{name}.rels"))? else { return Ok(Vec::new()) };
        let links = tree.root().descendants().filter_map(|link| {
            let target = link.attribute("Target")?;
            Some(Relationship {
                id: link.attribute("Id")?.into(),
                kind: link.attribute("Type")?.rsplit('/').next()?.into(),
                target: target.strip_prefix('/').map_or_else(|| within(folder, target), String::from),
            })
        });
        Ok(links.collect())
    }
}

/// The name of a part, given relative to a folder whose name ends in a slash.
fn within(mut folder: &str, mut target: &str) -> String {
    while let Some(rest) = target.strip_prefix("../") {
        let parent = folder.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1);
        (folder, target) = (&folder[..parent], rest);
    }
    format!("{folder}{target}")
}

fn damaged(part: &str, error: &Error) -> Error {
    unreadable(format!("in {part}, {}", error.message()))
}
