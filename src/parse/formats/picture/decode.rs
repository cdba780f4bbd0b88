//! Turns a file's bytes into upright, opaque pixels. The format is told by the content, never by a name.

use std::fmt::Display;
use std::io::Cursor;
use std::panic::catch_unwind;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage, RgbaImage};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::limits::PICTURE_PIXELS;
use crate::parse::note::PictureNote;
use crate::{Error, ErrorKind};

/// Four channels of 16 bits.
const MOST_BYTES_PER_PIXEL: u64 = 8;

pub(super) struct Decoded {
    pub image: DynamicImage,
    /// How the pixels may fall short of the file.
    pub note: Option<PictureNote>,
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    let decoded = catch_unwind(|| match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) => jpeg(bytes),
        Ok(ImageFormat::Png) => whole(bytes, ImageFormat::Png, "PNG"),
        Ok(ImageFormat::WebP) => whole(bytes, ImageFormat::WebP, "WebP"),
        Ok(ImageFormat::Gif) => whole(bytes, ImageFormat::Gif, "GIF"),
        Ok(ImageFormat::Bmp) => whole(bytes, ImageFormat::Bmp, "BMP"),
        Ok(ImageFormat::Tiff) => tiff(bytes),
        _ => match bytes.get(4..).unwrap_or_default() {
            [b'f', b't', b'y', b'p', b'a', b'v', b'i', ..] => Err(unreadable("AVIF pictures cannot be read")),
            [b'f', b't', b'y', b'p', ..] => heic(bytes),
            _ if bytes.starts_with(b"II+\0") || bytes.starts_with(b"MM\0+") => tiff(bytes),
            _ => Err(ErrorKind::Unsupported.error("this is not a JPEG, PNG, HEIC, WebP, GIF, BMP or TIFF picture")),
        },
    });
    decoded.unwrap_or_else(|_| Err(ErrorKind::Damaged.error("the picture is damaged: its decoder failed")))
}

fn unreadable(reason: impl Display) -> Error {
    ErrorKind::Unsupported.error(format!("{reason}: save it as JPEG or PNG"))
}

fn damaged(name: &str, reason: impl Display) -> Error {
    ErrorKind::Damaged.error(format!("the {name} picture is damaged: {}", reason.to_string().trim()))
}

fn failure(name: &str, error: ImageError) -> Error {
    match error {
        ImageError::Unsupported(reason) => unreadable(format!("this kind of {name} picture cannot be read ({reason})")),
        ImageError::Limits(reason) => ErrorKind::TooLarge.error(format!("the {name} picture is too large: {reason}")),
        other => damaged(name, other),
    }
}

fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if u64::from(width) * u64::from(height) > PICTURE_PIXELS {
        let limit = PICTURE_PIXELS / 1_000_000;
        return Err(ErrorKind::TooLarge
            .error(format!("the picture is {width} × {height} pixels, past the limit of {limit} megapixels")));
    }
    Ok(())
}

/// A decoder that has read a file's header, and found its size within the limit.
fn open(bytes: &[u8], format: ImageFormat, name: &str) -> Result<impl ImageDecoder, Error> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(PICTURE_PIXELS * MOST_BYTES_PER_PIXEL);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(|error| failure(name, error))?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    Ok(decoder)
}

fn whole(bytes: &[u8], format: ImageFormat, name: &str) -> Result<Decoded, Error> {
    let mut decoder = open(bytes, format, name)?;
    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| failure(name, error))?;
    // Damaged metadata is no reason to refuse: the letters themselves show which way is up.
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(Decoded { image, note: None })
}

/// The lenient decoder fills in what a JPEG lacks without a word, so the strict one is asked first.
fn jpeg(bytes: &[u8]) -> Result<Decoded, Error> {
    let mut header = open(bytes, ImageFormat::Jpeg, "JPEG")?;
    let ((width, height), orientation) = (header.dimensions(), header.orientation());
    drop(header);
    if is_cut_short(bytes) {
        return Err(damaged("JPEG", "the file is cut short"));
    }
    let options = DecoderOptions::default().set_strict_mode(true).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let pixels = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode().ok();
    let Some(image) = pixels.and_then(|pixels| RgbImage::from_raw(width, height, pixels)) else {
        return Ok(Decoded { note: Some(PictureNote::DamagedFile), ..whole(bytes, ImageFormat::Jpeg, "JPEG")? });
    };
    let mut image = DynamicImage::from(image);
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(Decoded { image, note: None })
}

fn is_cut_short(jpeg: &[u8]) -> bool {
    // The segments before the pixels are skipped, since a thumbnail among them has an end marker of its own.
    let mut rest = &jpeg[2..];
    while let [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &[0xff, 0xd9]).is_none()
}

/// A scanner may put several pages in one TIFF.
fn tiff(bytes: &[u8]) -> Result<Decoded, Error> {
    let first = whole(bytes, ImageFormat::Tiff, "TIFF")?;
    let has_more = tiff::decoder::Decoder::new(Cursor::new(bytes)).is_ok_and(|decoder| decoder.more_images());
    Ok(Decoded { note: has_more.then_some(PictureNote::MorePages), ..first })
}

fn heic(bytes: &[u8]) -> Result<Decoded, Error> {
    let failure = |error| match error {
        heic_rs::Error::Unsupported(reason) => {
            unreadable(format!("this kind of HEIC picture cannot be read ({reason})"))
        }
        other => damaged("HEIC", other),
    };
    let header = heic_rs::probe(bytes).map_err(failure)?;
    check_size(header.coded_width, header.coded_height)?;
    let layout = if header.has_alpha { heic_rs::PixelLayout::Rgba8 } else { heic_rs::PixelLayout::Rgb8 };
    let options = heic_rs::DecodeOptions { layout, max_pixels: Some(PICTURE_PIXELS), ..Default::default() };
    let heic_rs::Image { width, height, data, .. } = heic_rs::decode(bytes, &options).map_err(failure)?;
    let image = if header.has_alpha {
        RgbaImage::from_raw(width, height, data).map(DynamicImage::from)
    } else {
        RgbImage::from_raw(width, height, data).map(DynamicImage::from)
    };
    Ok(Decoded { image: image.ok_or_else(|| damaged("HEIC", "it has too few pixels"))?, note: None })
}

/// Lays a transparent picture on the ground that shows it best.
pub(super) fn flatten(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    let ground = u32::from(best_ground(&image));
    let mut flat = RgbImage::new(image.width(), image.height());
    for (to, from) in flat.pixels_mut().zip(image.pixels()) {
        let alpha = u32::from(from[3]);
        to.0 = [0, 1, 2].map(|channel| ((u32::from(from[channel]) * alpha + ground * (255 - alpha)) / 255) as u8);
    }
    flat
}

/// White, black or grey: whichever most of the outlines stand out from. Letters have far more outline than drawings.
fn best_ground(image: &RgbaImage) -> u8 {
    /// More contrast than this reads no better.
    const ENOUGH: u8 = 140;
    let mut outline_by_grey = [0u64; 256];
    for pair in image.as_raw().as_chunks::<4>().0.windows(2) {
        let [red, green, blue, alpha] = pair[1];
        outline_by_grey[usize::from(super::plane::luma(red, green, blue))] +=
            u64::from(alpha.saturating_sub(pair[0][3]));
    }
    let contrast = |ground: &u8| -> u64 {
        let outlines = (0..=u8::MAX).zip(outline_by_grey);
        outlines.map(|(grey, length)| length * u64::from(grey.abs_diff(*ground).min(ENOUGH))).sum()
    };
    [128, 0, 255].into_iter().max_by_key(contrast).unwrap_or(255)
}
