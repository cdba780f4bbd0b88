//! Writes a scene as a PDF, with the glyphs that it uses embedded.

use krilla::Document;
use krilla::color::luma;
use krilla::geom::{PathBuilder, Point};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;
use krilla::tagging::{ContentTag, SpanTag};
use krilla::text::{Font, GlyphId, KrillaGlyph};
use kurbo::{BezPath, PathEl};

use super::font::Face;
use super::scene::{Grey, Item, Scene, Text};
use crate::Error;

pub(super) fn write(scene: &Scene) -> Result<Vec<u8>, Error> {
    let fonts = Face::ALL.map(|face| Font::new(face.file().into(), 0).expect("the built-in font is sound"));
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(scene.title.clone()).creator("wordsearch".into()));
    for page in &scene.pages {
        let settings = PageSettings::from_wh(page.size.width as f32, page.size.height as f32);
        let mut sheet = document.start_page_with(settings.expect("paper has an area"));
        let mut surface = sheet.surface();
        page.items.iter().try_for_each(|item| draw(&mut surface, item, &fonts))?;
    }
    document.finish().map_err(|error| Error::new(format!("the PDF could not be made: {error}")))
}

fn draw(surface: &mut Surface, item: &Item, fonts: &[Font]) -> Result<(), Error> {
    match item {
        Item::Fill { path, grey } => {
            fill_with(surface, *grey);
            draw_path(surface, path);
        }
        Item::Stroke { path, width, grey } => {
            surface.set_fill(None);
            surface.set_stroke(Some(Stroke {
                paint: luma::Color::new(*grey).into(),
                width: *width as f32,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            }));
            draw_path(surface, path);
        }
        Item::Text(text) => draw_text(surface, text, fonts)?,
        Item::Remark(text) => draw_text(surface, &with_stand_ins(text), fonts)?,
        Item::Labelled { texts, label } => {
            // Not `ActualText`, which Poppler misplaces when it spans several text objects.
            surface.start_tagged(ContentTag::Span(SpanTag::empty().with_alt_text(Some(label))));
            let drawn = texts.iter().try_for_each(|text| draw_text(surface, text, fonts));
            surface.end_tagged();
            drawn?;
        }
    }
    Ok(())
}

fn fill_with(surface: &mut Surface, grey: Grey) {
    surface.set_stroke(None);
    surface.set_fill(Some(Fill { paint: luma::Color::new(grey).into(), ..Fill::default() }));
}

fn draw_path(surface: &mut Surface, path: &BezPath) {
    let mut builder = PathBuilder::new();
    for element in path {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    if let Some(path) = builder.finish() {
        surface.draw_path(&path);
    }
}

fn draw_text(surface: &mut Surface, Text { text, origin, style }: &Text, fonts: &[Font]) -> Result<(), Error> {
    let mut glyphs = Vec::new();
    for glyph in style.face.glyphs(text) {
        let id = glyph.id.ok_or_else(|| no_glyph(&text[glyph.bytes.clone()], text))?;
        let (x, y) = (glyph.offset.0 as f32, glyph.offset.1 as f32);
        glyphs.push(KrillaGlyph::new(GlyphId::new(id), glyph.advance as f32, x, y, 0.0, glyph.bytes, None));
    }
    fill_with(surface, style.grey);
    let origin = Point::from_xy(origin.x as f32, origin.y as f32);
    surface.draw_glyphs(origin, &glyphs, fonts[style.face as usize].clone(), text, style.size as f32, false);
    Ok(())
}

/// The text with � for each character that the font lacks.
fn with_stand_ins(Text { text, origin, style }: &Text) -> Text {
    let drawn = style.face.glyphs(text).map(|glyph| if glyph.id.is_some() { &text[glyph.bytes] } else { "\u{fffd}" });
    Text { text: drawn.collect(), origin: *origin, style: *style }
}

fn no_glyph(character: &str, text: &str) -> Error {
    let code = character.chars().next().map_or(0, u32::from);
    let place = if character == text { String::new() } else { format!(" in \"{text}\"") };
    Error::new(format!(
        "cannot print {character} (U+{code:04X}){place}: a PDF can have Latin, Greek and Cyrillic letters; \
         write an SVG for others"
    ))
}
