//! Writes a scene as a PDF, with the glyphs that it uses embedded.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use kurbo::{BezPath, PathEl, Point, QuadBez, Vec2};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::font::Face;
use super::pdf_font::Subset;
use super::scene::{Grey, Item, Page, Scene, Text};
use crate::{Error, ErrorKind};

pub(super) fn write(scene: &Scene) -> Result<Vec<u8>, Error> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, info, tree, resources] = [(); 4].map(|()| next.bump());
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(&scene.title)).creator(TextStr("wordsearch"));

    let (mut fonts, mut pages) = (Face::ALL.map(Subset::new), Vec::new());
    for page in &scene.pages {
        let [sheet, contents] = [(); 2].map(|()| next.bump());
        let paper = Rect::new(0.0, 0.0, page.size.width as f32, page.size.height as f32);
        pdf.page(sheet).parent(tree).media_box(paper).contents(contents).pair(Name(b"Resources"), resources);
        pdf.stream(contents, &deflate(&instructions(page, &mut fonts)?)).filter(Filter::FlateDecode);
        pages.push(sheet);
    }
    pdf.pages(tree).count(pages.len() as i32).kids(pages);

    let used: Vec<(&Subset, Ref)> =
        fonts.iter().filter(|font| !font.is_empty()).map(|font| (font, next.bump())).collect();
    let mut shared = pdf.indirect(resources).start::<pdf_writer::writers::Resources>();
    shared.fonts().pairs(used.iter().map(|&(font, object)| (font.resource_name(), object)));
    shared.finish();
    used.iter().for_each(|&(font, object)| font.embed(&mut pdf, object, &mut next));
    Ok(pdf.finish())
}

pub(super) fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

/// The content stream that draws a page.
fn instructions(page: &Page, fonts: &mut [Subset]) -> Result<Vec<u8>, Error> {
    let mut content = Content::new();
    // A scene's y runs down the page, and a PDF's up.
    content.save_state().transform([1.0, 0.0, 0.0, -1.0, 0.0, page.size.height as f32]);
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    page.items.iter().try_for_each(|item| draw(&mut content, item, fonts))?;
    content.restore_state();
    Ok(content.finish().into_vec())
}

fn draw(content: &mut Content, item: &Item, fonts: &mut [Subset]) -> Result<(), Error> {
    match item {
        Item::Fill { path, .. } | Item::Stroke { path, .. } if path.is_empty() => {}
        Item::Fill { path, grey } => {
            trace(content.set_fill_gray(lightness(*grey)), path).fill_nonzero();
        }
        Item::Stroke { path, width, grey } => {
            trace(content.set_stroke_gray(lightness(*grey)).set_line_width(*width as f32), path).stroke();
        }
        Item::Text(text) => draw_text(content, text, fonts)?,
        Item::Remark(text) => draw_text(content, &with_stand_ins(text), fonts)?,
        Item::Labelled { texts, label } => {
            // Not `ActualText`, which Poppler misplaces when it spans several text objects.
            content.begin_marked_content_with_properties(Name(b"Span")).properties().pair(Name(b"Alt"), TextStr(label));
            texts.iter().try_for_each(|text| draw_text(content, text, fonts))?;
            content.end_marked_content();
        }
    }
    Ok(())
}

fn lightness(grey: Grey) -> f32 {
    f32::from(grey) / f32::from(Grey::MAX)
}

fn trace<'c>(content: &'c mut Content, path: &BezPath) -> &'c mut Content {
    let curve = |content: &mut Content, [a, b, to]: [Point; 3]| {
        content.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
    };
    let mut pen = Point::ZERO;
    for element in path {
        match element {
            PathEl::MoveTo(to) => _ = content.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => _ = content.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(control, to) => {
                let cubic = QuadBez::new(pen, control, to).raise();
                curve(content, [cubic.p1, cubic.p2, to]);
            }
            PathEl::CurveTo(a, b, to) => curve(content, [a, b, to]),
            PathEl::ClosePath => _ = content.close_path(),
        }
        pen = element.end_point().unwrap_or(pen);
    }
    content
}

fn draw_text(content: &mut Content, Text { text, origin, style }: &Text, fonts: &mut [Subset]) -> Result<(), Error> {
    let font = &mut fonts[style.face as usize];
    // Glyphs follow each other unaided, so only an accent that is moved starts a new run, and the glyph after it.
    let (mut runs, mut pen, mut last_offset) = (Vec::<(Point, Vec<u8>)>::new(), *origin, None);
    for (glyph, character) in style.face.glyphs(text).zip(text.chars()) {
        let id = glyph.id.ok_or_else(|| no_glyph(&text[glyph.bytes], text))?;
        let code = font.code(character, id as u16, glyph.advance);
        match runs.last_mut().filter(|_| last_offset == Some(glyph.offset)) {
            Some((_, codes)) => codes.extend(code),
            None => runs.push((pen + Vec2::new(glyph.offset.0, -glyph.offset.1) * style.size, code.into())),
        }
        pen.x += glyph.advance * style.size;
        last_offset = Some(glyph.offset);
    }
    if runs.is_empty() {
        return Ok(());
    }
    content.set_fill_gray(lightness(style.grey)).begin_text().set_font(font.resource_name(), style.size as f32);
    for (start, codes) in runs {
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, start.x as f32, start.y as f32]).show(Str(&codes));
    }
    content.end_text();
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
    ErrorKind::Unsupported.error(format!(
        "cannot print {character} (U+{code:04X}){place}: a PDF can have Latin, Greek and Cyrillic letters; \
         write an SVG for others"
    ))
}
