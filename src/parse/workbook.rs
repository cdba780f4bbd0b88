//! Writes an `.xlsx` workbook as tab-separated text, sheet below sheet, for the text reader to read.
//!
//! The unpacked size is measured before anything is kept, and runs of empty columns are cut short, so neither a
//! tightly packed file nor a far-away cell can use up memory.

use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, Xlsx};

use crate::Error;
use crate::limits::INPUT_BYTES;

/// The most rows that a sheet can have.
const SHEET_ROWS: u32 = 1 << 20;
/// A wider run of empty columns than this is cut down to it.
const EMPTY_COLUMNS: u32 = 16;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The text of a workbook. Each row of a sheet is one line.
pub(super) struct Sheets {
    pub text: String,
    /// Each sheet's name, and how many lines come before its first row.
    starts: Vec<(String, usize)>,
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this is a zip file, but no readable .xlsx workbook: {cause}"))
}

fn too_large() -> Error {
    Error::new("unpacked, the workbook is past the limit of 256 MiB")
}

impl Sheets {
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        check_unpacked_size(bytes)?;
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
        let mut sheets = Self { text: String::new(), starts: Vec::new() };
        let (mut lines, mut kept) = (0, 0);
        for name in names {
            let mut reader = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
            let mut cells = Vec::new();
            while let Some(cell) = reader.next_cell().map_err(unreadable)? {
                let text = Data::from(cell.get_value().clone()).to_string().replace(['\t', '\n', '\r'], "  ");
                kept += text.len() + size_of::<String>();
                if kept > INPUT_BYTES || cell.get_position().0 >= SHEET_ROWS {
                    return Err(too_large());
                }
                if !text.trim().is_empty() {
                    cells.push((cell.get_position(), text));
                }
            }
            sheets.starts.push((name, lines));
            lines += sheets.push(cells)?;
        }
        Ok(sheets)
    }

    /// Adds a sheet and a blank line, and returns how many lines that made.
    fn push(&mut self, mut cells: Vec<((u32, u32), String)>) -> Result<usize, Error> {
        cells.sort_by_key(|&(position, _)| position);
        let mut used: Vec<u32> = cells.iter().map(|&((_, column), _)| column).collect();
        used.sort_unstable();
        used.dedup();
        let steps = used.windows(2).map(|pair| (pair[1] - pair[0]).min(EMPTY_COLUMNS) as usize);
        let mut tabs_before = vec![0];
        steps.for_each(|step| tabs_before.push(tabs_before[tabs_before.len() - 1] + step));
        let width = tabs_before[tabs_before.len() - 1];
        let rows = || cells.chunk_by(|cell, next| cell.0.0 == next.0.0);
        if self.text.len() + rows().count().saturating_mul(width) > INPUT_BYTES {
            return Err(too_large());
        }
        let mut lines = 0;
        for row in rows() {
            let number = row[0].0.0 as usize;
            self.text.extend(std::iter::repeat_n('\n', number - lines));
            let mut tabs = 0;
            for ((_, column), text) in row {
                let wanted = tabs_before[used.partition_point(|before| before < column)];
                self.text.extend(std::iter::repeat_n('\t', wanted - tabs));
                self.text.push_str(text);
                tabs = wanted;
            }
            self.text.extend(std::iter::repeat_n('\t', width - tabs).chain(['\n']));
            lines = number + 1;
        }
        self.text.push('\n');
        Ok(lines + 1)
    }

    /// An error in the text, as one in a sheet and its row.
    pub fn locate(&self, error: Error) -> Error {
        let Some(line) = error.line() else { return error };
        let Some((name, start)) = self.starts.iter().rfind(|&&(_, start)| start < line) else { return error };
        super::prefixed(&error, Some(line - start), &format!("in the sheet \"{name}\", "))
    }
}

/// The sizes that a zip file declares may be false, so its parts are unpacked, to nowhere, up to the limit.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = INPUT_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        if part.size() > room {
            return Err(too_large());
        }
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}
