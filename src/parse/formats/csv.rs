//! Reads text that a spreadsheet exported: records of fields, parted by commas, semicolons or tabs.
//!
//! Text that was typed, or that a program printed, often has commas too. It is left to the text format.

use csv::{ReaderBuilder, StringRecord};

use super::sheet::{Record, Sheet, is_letter};
use super::text::split_lines;
use crate::Error;
use crate::parse::page::{Page, Style};

const DELIMITERS: [u8; 3] = *b"\t;,";
/// How many bytes at the start show which delimiter a file has.
const SAMPLE: usize = 16 << 10;
/// Text larger than this is a bare grid or a bare list, which the text format reads in far less time and memory.
const LARGEST: usize = 256 << 10;
/// The same for text with quotes, which may mean something that only this format sees.
const LARGEST_WITH_QUOTES: usize = 4 << 20;

/// The page of a spreadsheet's export, or `None` if the text is not one.
pub(crate) fn page(text: &str) -> Option<Result<Page, Error>> {
    let has_quotes = || memchr::memchr(b'"', text.as_bytes()).is_some();
    if text.len() > LARGEST_WITH_QUOTES || (text.len() > LARGEST && !has_quotes()) {
        return None;
    }
    let stated = stated_delimiter(text);
    if stated.is_none() && !text.bytes().any(|byte| byte == b'"' || DELIMITERS.contains(&byte)) {
        return None;
    }
    if let Some((delimiter, records)) = stated {
        return Some(Export::read(records, delimiter, 2)?.sheet.page());
    }
    let delimiter = commonest_delimiter(text);
    // Two of the three signs below must hold, and these are two that cannot, so the text need not be parsed.
    if !has_quotes() && !has_even_lines(text, delimiter) {
        return None;
    }
    let mut export = Export::read(text, delimiter, 1)?;
    let has_grid = export.sheet.first_grid_row().is_some();
    let signs = [has_grid, export.is_even(), export.needs_quotes];
    (signs.iter().filter(|&&holds| holds).count() >= 2).then(|| export.sheet.page())
}

fn has_even_lines(text: &str, delimiter: u8) -> bool {
    let lines = split_lines(text).filter(|line| !line.is_empty());
    let mut counts = lines.map(|line| memchr::memchr_iter(delimiter, line.as_bytes()).count());
    counts.next().is_some_and(|first| counts.all(|count| count == first))
}

/// The delimiter that a first line such as `sep=;` names, and the text after that line.
fn stated_delimiter(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    match first.trim_end_matches('\r').trim_matches('"').strip_prefix("sep=")?.as_bytes() {
        &[delimiter] => Some((delimiter, rest)),
        _ => None,
    }
}

fn commonest_delimiter(text: &str) -> u8 {
    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    let unquoted = || sample.split(|&byte| byte == b'"').step_by(2).flatten();
    DELIMITERS.into_iter().max_by_key(|delimiter| unquoted().filter(|&byte| byte == delimiter).count()).unwrap_or(b',')
}

#[derive(Default)]
struct Export {
    sheet: Sheet,
    /// Whether a field is quoted because it holds a line break, or what might be a delimiter.
    needs_quotes: bool,
}

impl Export {
    /// The records of a text that starts on a certain line, unless one was not written by a spreadsheet.
    fn read(text: &str, delimiter: u8, mut line: usize) -> Option<Self> {
        let mut builder = ReaderBuilder::new();
        let mut reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
        let (mut export, mut record, mut done) = (Self::default(), StringRecord::new(), 0);
        while reader.read_record(&mut record).ok()? {
            // The reader passes over empty lines, which are empty rows here.
            let start = text.len() - text[done..].trim_start_matches(['\r', '\n']).len();
            let breaks = line_breaks(&text[done..start]);
            let empty_lines = if done == 0 { breaks } else { breaks.saturating_sub(1) };
            export.sheet.records.extend(std::iter::repeat_n(Record::default(), empty_lines));
            line += breaks;
            let written = text.get(start..reader.position().byte() as usize)?.trim_end_matches(['\r', '\n']);
            if !is_quoted_rightly(written, &record) || is_typed(&record) {
                return None;
            }
            let is_one_quoted_field = record.len() == 1 && written.starts_with('"');
            export.needs_quotes |= is_one_quoted_field && written.bytes().any(|byte| DELIMITERS.contains(&byte));
            export.push(&record, delimiter, line).ok()?;
            line += line_breaks(written);
            done = start + written.len();
        }
        Some(export)
    }

    fn push(&mut self, record: &StringRecord, delimiter: u8, line: usize) -> Result<(), Error> {
        let row = self.sheet.records.len() as u32;
        self.sheet.records.push(Record { columns: record.len() as u32, line: Some(line) });
        self.needs_quotes |= memchr::memchr2(delimiter, b'\n', record.as_slice().as_bytes()).is_some();
        for (column, field) in (0..).zip(record) {
            self.sheet.push(row, column, field, Style::default())?;
        }
        Ok(())
    }

    /// Whether all records have the same number of fields.
    fn is_even(&self) -> bool {
        let mut lengths = self.sheet.records.iter().map(|record| record.columns).filter(|&columns| columns > 0);
        lengths.next().is_some_and(|first| lengths.all(|length| length == first))
    }
}

fn line_breaks(text: &str) -> usize {
    memchr::memchr2_iter(b'\r', b'\n', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n")).count()
}

/// Whether quotes stand only around whole fields. The reader takes any text, and a stray quote swallows lines.
fn is_quoted_rightly(mut written: &str, record: &StringRecord) -> bool {
    if !written.contains('"') {
        return true;
    }
    for field in record {
        let quoted = written.starts_with('"').then(|| format!("\"{}\"", field.replace('"', "\"\"")));
        let Some(rest) = written.strip_prefix(quoted.as_deref().unwrap_or(field)) else { return false };
        written = rest.get(1..).unwrap_or("");
    }
    true
}

/// Whether a row of letters runs into something with no delimiter between: a label, a bracket, or a list beside it.
fn is_typed(record: &StringRecord) -> bool {
    if record.iter().all(|field| field.len() <= 1) {
        return false;
    }
    let fields: Vec<&str> = record.iter().map(str::trim).collect();
    fields.windows(2).any(|pair| match (is_letter(pair[0]), is_letter(pair[1])) {
        (true, false) => holds_a_letter(pair[1].split_whitespace().next()),
        (false, true) => holds_a_letter(pair[0].split_whitespace().next_back()),
        _ => false,
    })
}

/// Whether a word is one letter, or a short tile with punctuation stuck to it.
fn holds_a_letter(word: Option<&str>) -> bool {
    word.is_some_and(|word| is_letter(word) || word.contains(['[', ']', '{', '}', '(', ')', '|', ',', ';', ':', '"']))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn long_pieces(text: &str) -> Vec<(String, usize)> {
        let pieces = page(text).unwrap().unwrap().pieces.into_iter().filter(|piece| piece.text.len() > 1);
        pieces.map(|piece| (piece.text, piece.line.unwrap())).collect()
    }

    #[test]
    fn a_quoted_field_is_one_piece_on_its_line() {
        for ending in ["\n", "\r\n"] {
            let text = "A,B\nC,D\n\n\"Rome, Italy\"\n\"SEA\nLION\"\nOWL\n".replace('\n', ending);
            assert_eq!(long_pieces(&text), [("Rome, Italy".into(), 4), ("SEA LION".into(), 5), ("OWL".into(), 7)]);
        }
    }

    #[test]
    fn the_delimiter_is_stated_or_the_commonest() {
        assert_eq!(long_pieces("sep=|\nA|B\nC|D\nOWL"), [("OWL".into(), 4)]);
        assert_eq!(long_pieces("A;B\nC;D\nYes, sir;"), [("Yes, sir".into(), 3)]);
        assert_eq!(long_pieces("A\tB\nC\tD\nOWL\t"), [("OWL".into(), 3)]);
    }

    #[test]
    fn typed_text_and_arrays_are_no_exports() {
        for text in [
            "A B\nC D\n",
            "A,B,C\nD,E,F\n\ncat, dog\n",
            "[A,B,C]\n[D,E,F]\n",
            "[\"A\",\"B\",\"C\",\"D\"],\n[\"E\",\"F\",\"G\",\"H\"],\n",
            "1 A,B,C\n2 D,E,F\n",
            "A,B,C   CAT\nD,E,F   DOG\n",
            "A,B\nC,D\n\"Find them, all\nCAT\nDOG\n",
        ] {
            assert!(page(text).is_none(), "{text}");
        }
    }
}
