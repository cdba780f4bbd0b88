//! Turns bytes into text, whatever their encoding, and refuses what is not text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::note::{DocumentNote, NoteKind};
use crate::{Error, ErrorKind};

/// How many bytes at the start are looked at to tell what a file is.
const SAMPLE: usize = 4096;
/// How many bytes the guess of an encoding rests on. The detector is slow, and sure long before this.
const GUESS_SAMPLE: usize = 64 << 10;
/// The detector takes its hint as a country's domain. Filler is no language, so without one it strays.
const WESTERN_HINT: &[u8] = b"fr";
/// What the common letters of Polish and Turkish become if they are read as Windows-1252, and the É and é of an
/// old Macintosh.
const SELDOM_WESTERN: [char; 12] = ['ƒ', 'Ž', '¥', '¯', '³', '¹', 'Ð', 'Ý', 'Þ', 'ð', 'ý', 'þ'];

/// How an escape sequence starts that colours text in a terminal.
pub(super) const COLOUR_START: &[u8] = b"\x1b[";

/// A file's text, without its byte order mark.
pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// What the user must hear if the encoding is a guess.
    pub note: Option<NoteKind>,
}

/// The text of a file whose encoding nobody has named.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    Ok(decode_as(bytes, None)?.text)
}

/// Decodes by the first that applies: a byte order mark, the encoding that the user named, UTF-16 or UTF-8 where the
/// bytes show it, a web page's declared charset, and a guess.
pub(crate) fn decode_as<'a>(bytes: &'a [u8], named: Option<&'static Encoding>) -> Result<Decoded<'a>, Error> {
    let known = Encoding::for_bom(bytes).or_else(|| Some((named.or_else(|| unmarked_utf16(bytes))?, 0)));
    let (text, note) = match (bytes, known) {
        ([0xff, 0xfe, 0, 0, rest @ ..], _) => (utf32(rest, u32::from_le_bytes)?.into(), None),
        ([0, 0, 0xfe, 0xff, rest @ ..], _) => (utf32(rest, u32::from_be_bytes)?.into(), None),
        (_, Some((encoding, mark))) => (in_encoding(&bytes[mark..], encoding)?, None),
        (_, None) => unmarked(bytes)?,
    };
    if is_binary(text.as_bytes()) {
        return Err(binary());
    }
    match memchr::memchr(0, text.as_bytes()) {
        Some(at) => Err(ErrorKind::Unsupported
            .error("there is a NUL byte, so this is binary and not text")
            .on_line(line_at(text.as_bytes(), at))),
        None => Ok(Decoded { text, note }),
    }
}

fn binary() -> Error {
    ErrorKind::Unsupported.error("this is a binary file, not text")
}

fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let colours = memchr::memmem::find_iter(sample, COLOUR_START).count();
    let controls = sample.iter().filter(|&&byte| byte < b' ' && !matches!(byte, b'\t'..=b'\r')).count() - colours;
    controls > 2 && controls * 16 > sample.len()
}

fn line_at(bytes: &[u8], at: usize) -> usize {
    memchr::memchr_iter(b'\n', &bytes[..at]).count() + 1
}

fn unmarked(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<NoteKind>), Error> {
    let error = match utf8(bytes) {
        Ok(text) => return Ok((text.into(), None)),
        Err(_) if is_binary(bytes) => return Err(binary()),
        Err(error) => error,
    };
    // A page that was saved again as UTF-8 keeps its old declaration, which is why that comes second.
    if let Some(encoding) = declared_charset(bytes) {
        return Ok((in_encoding(bytes, encoding)?, None));
    }
    if is_mostly_utf8(bytes) {
        return Err(error);
    }
    let encoding = guess(bytes);
    let text = in_encoding(bytes, encoding)?;
    let is_doubtful = encoding != WINDOWS_1252 || is_mostly_accented(&text) || text.contains(SELDOM_WESTERN);
    Ok((text, is_doubtful.then(|| NoteKind::Document(DocumentNote::GuessedEncoding(encoding.name())))))
}

/// Other encodings form a UTF-8 sequence only by chance, so many of them mean damaged UTF-8.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut sequences, mut strays) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sequences += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        strays += chunk.invalid().len();
    }
    sequences >= strays
}

/// No Western language is written so. It is how another alphabet looks when it is read as Windows-1252.
fn is_mostly_accented(text: &str) -> bool {
    let accented = text.chars().filter(|letter| !letter.is_ascii() && letter.is_alphabetic()).count();
    accented > text.bytes().filter(u8::is_ascii_alphabetic).count()
}

/// The encoding in a `<meta>` tag or an XML declaration, if it is one that the bytes can be in.
fn declared_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(SAMPLE)]).to_ascii_lowercase();
    opening.trim_start().strip_prefix('<')?;
    let outside_comments: String = opening.split("-->").filter_map(|part| part.split("<!--").next()).collect();
    let (_, value) = outside_comments.split_once("charset=").or_else(|| outside_comments.split_once("encoding="))?;
    let label = value.split(['"', '\'', ' ', ';', '/', '>']).find(|label| !label.is_empty())?;
    Encoding::for_label_no_replacement(label.as_bytes()).filter(|encoding| encoding.output_encoding() != UTF_8)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + GUESS_SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(Some(WESTERN_HINT), Utf8Detection::Deny)
}

fn in_encoding<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>, Error> {
    if encoding == UTF_8 {
        return Ok(utf8(bytes)?.into());
    }
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(0));
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true) {
        (DecoderResult::InputEmpty, _) => Ok(text.into()),
        _ if encoding == UTF_16LE || encoding == UTF_16BE => {
            Err(ErrorKind::Damaged.error("the file starts as UTF-16 text, but is damaged or cut short"))
        }
        _ => Err(Error::at(
            line_at(text.as_bytes(), text.len()),
            format!("the text is not {}; name its encoding with --encoding", encoding.name()),
        )),
    }
}

fn utf8(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map_err(|error| {
        let line = line_at(bytes, error.valid_up_to());
        let byte = bytes[error.valid_up_to()];
        Error::at(line, format!("the text is UTF-8, but byte 0x{byte:02X} is not; save the file again as UTF-8"))
    })
}

fn utf32(bytes: &[u8], number: fn([u8; 4]) -> u32) -> Result<String, Error> {
    let (units, rest) = bytes.as_chunks();
    let text: Option<String> = units.iter().map(|&unit| char::from_u32(number(unit))).collect();
    text.filter(|_| rest.is_empty()).ok_or_else(binary)
}

/// UTF-16 without a mark shows in the zero halves of its spaces, line ends and Latin letters, all on one side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let zeros = |side: usize| pairs.iter().filter(|pair| pair[side] == 0).count();
    match (zeros(0), zeros(1)) {
        (0, odd) if odd * 4 > pairs.len() => Some(UTF_16LE),
        (even, 0) if even * 4 > pairs.len() => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "A Ñ\nO É\n";

    #[test]
    fn every_encoding_gives_the_same_text() {
        let marked = format!("\u{feff}{TEXT}");
        let files: [Vec<u8>; 8] = [
            TEXT.into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            TEXT.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect(),
            b"A \xd1\nO \xc9\n".into(),
        ];
        for file in files {
            assert_eq!(decode(&file).unwrap(), TEXT, "{file:?}");
        }
    }

    fn read(text: &str, written: &'static Encoding, named: Option<&'static Encoding>) -> (String, Option<String>) {
        let bytes = written.encode(text).0;
        let decoded = decode_as(&bytes, named).unwrap();
        (decoded.text.into_owned(), decoded.note.map(|note| note.to_string()))
    }

    #[test]
    fn a_named_or_declared_encoding_needs_no_note() {
        let rows = "Д О М\nК О Т\n";
        assert_eq!(read(rows, encoding_rs::KOI8_R, Some(encoding_rs::KOI8_R)), (rows.into(), None));
        for opening in [
            "<meta charset=koi8-r>",
            "<META http-equiv='Content-Type' content='text/html; CHARSET=KOI8-R'>",
            "<!-- <meta charset=cp866> --><meta charset=koi8-r>",
            "<?xml version=\"1.0\" encoding=\"koi8-r\"?>",
        ] {
            let page = format!("{opening}{rows}");
            assert_eq!(read(&page, encoding_rs::KOI8_R, None), (page.clone(), None));
            assert_eq!(read(&page, UTF_8, None), (page, None));
        }
    }

    #[test]
    fn a_guess_is_noted_unless_it_is_western() {
        assert_eq!(read("P I Ñ A\nC A F É\n", WINDOWS_1252, None), ("P I Ñ A\nC A F É\n".into(), None));
        let words = "さくら,うさぎ,ひまわり\nりんご,みかん,ぶどう\n";
        let (text, note) = read(words, encoding_rs::SHIFT_JIS, None);
        assert_eq!(text, words);
        assert!(note.unwrap().contains("Shift_JIS"));
        assert!(read("Д О М\nК О Т\n", encoding_rs::WINDOWS_1251, None).1.unwrap().contains("--encoding"));
    }

    #[test]
    fn a_western_guess_is_noted_if_it_gives_seldom_seen_characters() {
        assert!(read("kot\nmały\nsowa\n", encoding_rs::WINDOWS_1250, None).1.unwrap().contains("--encoding"));
        assert_eq!(read("¿Qué hay?\n¿Dónde? £5, ¼cup\n", WINDOWS_1252, None).1, None);
        assert!(read("KUŞ\nKEDİ\n", encoding_rs::WINDOWS_1254, None).1.unwrap().contains("--encoding"));
    }

    #[test]
    fn text_that_is_not_in_the_named_encoding_is_refused_at_its_line() {
        let refusal = decode_as(b"AB\nC\x82\n", Some(encoding_rs::SHIFT_JIS)).err().unwrap();
        assert_eq!(refusal.line(), Some(2));
    }

    #[test]
    fn binary_and_damaged_files_are_refused() {
        assert_eq!(decode(b"AB\0\0\0C"), Err(binary()));
        assert_eq!(decode(&(1..=255).collect::<Vec<u8>>()), Err(binary()));
        assert_eq!(decode(&[TEXT.as_bytes(), b"\xd1"].concat()).unwrap_err().line(), Some(3));
        assert_eq!(decode(b"CAT\nDOG\0\n").unwrap_err().line(), Some(2));
        assert!(decode(b"\xff\xfeA\0B").is_err());
    }
}
