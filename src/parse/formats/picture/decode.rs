//! Turns a file's bytes into upright, opaque pixels. The format is told by the content, never by a name.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use crate::Error;
use crate::limits::PICTURE_PIXELS;

enum Format {
    Readable(ImageFormat, &'static str),
    Unreadable(&'static str),
}

fn sniff(bytes: &[u8]) -> Option<Format> {
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => Format::Readable(ImageFormat::Png, "PNG"),
        [0xff, 0xd8, 0xff, ..] => Format::Readable(ImageFormat::Jpeg, "JPEG"),
        _ if has(0, b"RIFF") && has(8, b"WEBP") => Format::Readable(ImageFormat::WebP, "WebP"),
        _ if has(4, b"ftypavi") => Format::Unreadable("AVIF"),
        _ if has(4, b"ftyphe") || has(4, b"ftypmif1") || has(4, b"ftypmsf1") => Format::Unreadable("HEIC"),
        _ if has(0, b"GIF87a") || has(0, b"GIF89a") => Format::Unreadable("GIF"),
        _ if has(0, b"II*\0") || has(0, b"MM\0*") => Format::Unreadable("TIFF"),
        _ if has(0, b"BM") && has(6, &[0; 4]) => Format::Unreadable("BMP"),
        _ => return None,
    })
}

pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage, Error> {
    let (format, name) = match sniff(bytes) {
        Some(Format::Readable(format, name)) => (format, name),
        Some(Format::Unreadable(name)) => {
            return Err(Error::new(format!("{name} pictures cannot be read: save it as JPEG, PNG or WebP")));
        }
        None => return Err(Error::new("this is not a JPEG, PNG or WebP picture")),
    };
    let damaged =
        |error: ImageError| Error::new(format!("the {name} picture is damaged: {}", error.to_string().trim()));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(PICTURE_PIXELS * 8);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if format == ImageFormat::Jpeg && is_cut_short(bytes) {
        return Err(Error::new("the JPEG picture is damaged: the file is cut short"));
    }
    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    // Damaged metadata is no reason to refuse: the letters themselves show which way is up.
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(image)
}

/// The decoder fills what a JPEG lacks with grey, which would leave a grid silently short of its last rows.
fn is_cut_short(jpeg: &[u8]) -> bool {
    // The segments before the pixels are skipped, since a thumbnail among them has an end marker of its own.
    let mut rest = &jpeg[2..];
    while let [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &[0xff, 0xd9]).is_none()
}

fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if u64::from(width) * u64::from(height) > PICTURE_PIXELS {
        let limit = PICTURE_PIXELS / 1_000_000;
        return Err(Error::new(format!(
            "the picture is {width} × {height} pixels, past the limit of {limit} megapixels"
        )));
    }
    Ok(())
}

/// Lays a transparent picture on white, or on black if all that it shows is light.
pub(super) fn flatten(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    let shows_dark = image.pixels().any(|pixel| pixel[3] > 64 && pixel.0[..3].iter().any(|&channel| channel < 200));
    let ground = if shows_dark { 255 } else { 0 };
    let mut flat = RgbImage::new(image.width(), image.height());
    for (to, from) in flat.pixels_mut().zip(image.pixels()) {
        let alpha = u32::from(from[3]);
        to.0 = [0, 1, 2].map(|channel| ((u32::from(from[channel]) * alpha + ground * (255 - alpha)) / 255) as u8);
    }
    flat
}
