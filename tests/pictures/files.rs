//! File formats, whole and damaged.

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgba, RgbaImage};
use wordsearch::{ErrorKind, Puzzle};

use super::*;

#[test]
fn a_worksheet_is_read_in_every_format_without_its_title_or_instructions() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    for format in [Png, Jpeg, WebP, Gif, Bmp, Tiff] {
        assert_solved(&encode(plain().image, format));
    }
}

#[test]
fn ink_on_a_transparent_ground_is_read() {
    let page = plain().image;
    for shade in [0, 255] {
        let image = RgbaImage::from_fn(720, 720, |x, y| Rgba([shade, shade, shade, !page.get_pixel(x, y)[0]]));
        assert_solved(&encode(image, ImageFormat::Png));
    }
}

#[test]
fn a_mirroring_exif_orientation_is_undone() {
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    // One entry: orientation 2.
    encoder.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x02\0\0\0\0\0\0".to_vec()).unwrap();
    encoder.encode_image(&imageops::flip_horizontal(&plain().image)).unwrap();
    assert_solved(&jpeg);
}

#[test]
fn damaged_unsupported_and_oversized_files_are_refused() {
    let whole = png(plain().image);
    assert_refused(&whole[..whole.len() / 2], "PNG picture is damaged");
    assert_refused(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC");
    let mut jpeg = encode(plain().image, ImageFormat::Jpeg);
    assert_refused(&jpeg[..jpeg.len() / 2], "JPEG picture is damaged");
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    assert_refused(&jpeg, "100 megapixels");
}

/// The grid of `ROWS` in four tiles, stored turned and mirrored. It was written by libheif.
const HEIC: &[u8] = include_bytes!("tiled-and-turned.heic");

#[test]
fn a_tiled_and_turned_heic_is_read() {
    assert_eq!(read(&["show"], HEIC).rows, ROWS);
    assert_refused(&HEIC[..HEIC.len() / 2], "HEIC picture is damaged");
}

#[test]
fn the_size_limit_holds_in_every_format() {
    const SIDE: u16 = 20_000;
    let small = |format| encode(RgbImage::new(77, 77), format);
    let (mut gif, mut bmp, mut tiff) = (small(ImageFormat::Gif), small(ImageFormat::Bmp), small(ImageFormat::Tiff));
    let mut heic = HEIC.to_vec();
    let set = |file: &mut [u8], at: usize, side: [u8; 2]| file[at..at + 2].copy_from_slice(&side);
    [6, 8].into_iter().for_each(|at| set(&mut gif, at, SIDE.to_le_bytes()));
    [18, 22].into_iter().for_each(|at| set(&mut bmp, at, SIDE.to_le_bytes()));
    // The width, the height and the rows in a strip.
    for tag in [0, 1, 0x16] {
        let entry = tiff.windows(8).position(|entry| entry == [tag, 1, 4, 0, 1, 0, 0, 0]).unwrap();
        set(&mut tiff, entry + 8, SIDE.to_le_bytes());
    }
    for extents in (0..HEIC.len()).filter(|&at| HEIC[at..].starts_with(b"ispe")) {
        [10, 14].into_iter().for_each(|offset| set(&mut heic, extents + offset, SIDE.to_be_bytes()));
    }
    for file in [gif, bmp, tiff, heic] {
        assert_refused(&file, "100 megapixels");
    }
}

#[test]
fn a_jpeg_that_has_lost_some_bytes_is_never_misread_in_silence() {
    let jpeg = encode(plain().image, ImageFormat::Jpeg);
    for tenth in 3..8 {
        let at = jpeg.len() * tenth / 10;
        let output = run(&["show"], &[&jpeg[..at], &jpeg[at + jpeg.len() / 8..]].concat());
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("JPEG picture is damaged"), "{tenth}: {message}");
    }
}

#[test]
fn answers_are_drawn_as_a_jpeg_by_the_name_of_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("solved.jpg");
    assert!(run(&["solve", "-o", path.to_str().unwrap()], &png(plain().image)).status.success());
    let solved = image::load_from_memory_with_format(&std::fs::read(path).unwrap(), ImageFormat::Jpeg).unwrap();
    let (x, y) = centre(0, 0);
    let Rgb([red, green, _]) = *solved.into_rgb8().get_pixel(x as u32 + 13, y as u32 - 5);
    assert!(red.abs_diff(green) > 20);
}

#[test]
fn refusals_have_kinds() {
    let blank = png(RgbImage::new(40, 40));
    let mut huge = encode(RgbImage::new(40, 40), ImageFormat::Gif);
    huge[6..10].fill(0x50);
    for (file, kind) in [
        (&blank[..], ErrorKind::NoGrid),
        (&blank[..blank.len() / 2], ErrorKind::Damaged),
        (b"\0\0\0\x18ftypavif\0\0\0\0mif1avif", ErrorKind::Unsupported),
        (&huge, ErrorKind::TooLarge),
    ] {
        assert_eq!(Puzzle::parse_all(file).unwrap_err().kind(), kind);
    }
}
