//! Turns bytes into text, whatever their encoding, and refuses what is not text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Error;

/// How many bytes at the start are looked at to tell what a file is.
const SAMPLE: usize = 4096;

/// The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, without its byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes)?.into(),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes)?.into(),
        _ => match Encoding::for_bom(bytes).or_else(|| Some((unmarked_utf16(bytes)?, 0))) {
            Some((encoding, mark)) if encoding == UTF_8 => utf8(&bytes[mark..])?.into(),
            Some((encoding, mark)) => encoding
                .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
                .ok_or_else(|| Error::new("the file starts as UTF-16 text, but is damaged or cut short"))?,
            None => unmarked(bytes)?,
        },
    };
    if is_binary(text.as_bytes()) {
        return Err(binary());
    }
    match memchr::memchr(0, text.as_bytes()) {
        Some(at) => Err(Error::at(line_at(text.as_bytes(), at), "there is a NUL byte, so this is binary and not text")),
        None => Ok(text),
    }
}

fn binary() -> Error {
    Error::new("this is a binary file, not text")
}

fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let controls = sample.iter().filter(|&&byte| byte < b' ' && !matches!(byte, b'\t'..=b'\r')).count();
    controls > 2 && controls * 16 > sample.len()
}

fn line_at(bytes: &[u8], at: usize) -> usize {
    memchr::memchr_iter(b'\n', &bytes[..at]).count() + 1
}

fn unmarked(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let error = match utf8(bytes) {
        Ok(text) => return Ok(text.into()),
        Err(_) if is_binary(bytes) => return Err(binary()),
        Err(error) => error,
    };
    // Windows-1252 text forms a UTF-8 sequence only by rare chance, so many of them mean damaged UTF-8.
    let (mut sequences, mut strays) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sequences += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        strays += chunk.invalid().len();
    }
    if sequences >= strays { Err(error) } else { Ok(WINDOWS_1252.decode_without_bom_handling(bytes).0) }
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

    #[test]
    fn binary_and_damaged_files_are_refused() {
        assert_eq!(decode(b"AB\0\0\0C"), Err(binary()));
        assert_eq!(decode(&(1..=255).collect::<Vec<u8>>()), Err(binary()));
        assert_eq!(decode(&[TEXT.as_bytes(), b"\xd1"].concat()).unwrap_err().line(), Some(3));
        assert_eq!(decode(b"CAT\nDOG\0\n").unwrap_err().line(), Some(2));
        assert!(decode(b"\xff\xfeA\0B").is_err());
    }
}
