//! Writes a scene as an SVG, its pages one below another.
//!
//! Many viewers ignore a font embedded in an SVG. So each text is a `<text>` element without ink, there to be
//! selected and searched, over the outlines of its glyphs. Text with a character that the built-in font lacks is
//! inked itself, in the viewer's fonts.

use std::collections::BTreeSet;

use kurbo::{BezPath, PathEl, Point};

use super::font::{Face, UNITS_PER_EM};
use super::scene::{Grey, Item, Scene, Text};

pub(super) fn write(scene: &Scene) -> String {
    let mut body = Body::default();
    let (mut width, mut height) = (0.0_f64, 0.0);
    for page in &scene.pages {
        body.xml += &format!("<g transform=\"translate(0 {})\">\n", round(height));
        page.items.iter().for_each(|item| body.draw(item));
        body.xml += "</g>\n";
        width = width.max(page.size.width);
        height += page.size.height;
    }
    let (width, height) = (round(width), round(height));
    let define = |&(face, id): &(Face, u32)| {
        format!("<path id=\"{}\" d=\"{}\"/>\n", glyph_name(face, id), path_data(&face.outline(id)))
    };
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}pt\" height=\"{height}pt\" viewBox=\"0 0 {width} {height}\" xml:space=\"preserve\" \
         font-family=\"DejaVu Sans, Verdana, sans-serif\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <title>{title}</title>\n<defs>\n{glyphs}</defs>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{body}</svg>\n",
        title = escaped(&scene.title),
        glyphs = body.glyphs.iter().map(define).collect::<String>(),
        body = body.xml,
    )
}

#[derive(Default)]
struct Body {
    xml: String,
    glyphs: BTreeSet<(Face, u32)>,
}

impl Body {
    fn draw(&mut self, item: &Item) {
        match item {
            Item::Fill { path, grey } => {
                self.xml += &format!("<path d=\"{}\" fill=\"{}\"/>\n", path_data(path), colour(*grey));
            }
            Item::Stroke { path, width, grey } => {
                let (data, colour, width) = (path_data(path), colour(*grey), round(*width));
                self.xml +=
                    &format!("<path d=\"{data}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n");
            }
            Item::Text(text) | Item::Remark(text) => self.draw_text(text),
            Item::Labelled { texts, .. } => texts.iter().for_each(|text| self.draw_text(text)),
        }
    }

    fn draw_text(&mut self, text: &Text) {
        let Text { origin, style, .. } = text;
        let ink = if style.face.glyphs(&text.text).all(|glyph| glyph.id.is_some()) {
            self.draw_outlines(text);
            "fill-opacity=\"0\"".into()
        } else {
            format!("fill=\"{}\"", colour(style.grey))
        };
        // Anchored in the middle, it stays centred in a font with other widths.
        self.xml += &format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{}\" text-anchor=\"middle\"{} {ink}>{}</text>\n",
            round(origin.x + style.width(&text.text) / 2.0),
            round(origin.y),
            round(style.size),
            if style.face == Face::Bold { " font-weight=\"bold\"" } else { "" },
            escaped(&text.text),
        );
    }

    fn draw_outlines(&mut self, Text { text, origin, style }: &Text) {
        let (x, y, scale) = (round(origin.x), round(origin.y), style.size / UNITS_PER_EM);
        let colour = colour(style.grey);
        self.xml += &format!("<g transform=\"matrix({scale:.7} 0 0 -{scale:.7} {x} {y})\" fill=\"{colour}\">");
        let mut pen = 0.0;
        for glyph in style.face.glyphs(text) {
            if let Some(id) = glyph.id {
                self.glyphs.insert((style.face, id));
                self.xml += &format!("<use xlink:href=\"#{}\"", glyph_name(style.face, id));
                for (axis, ems) in [('x', pen + glyph.offset.0), ('y', glyph.offset.1)] {
                    if ems != 0.0 {
                        self.xml += &format!(" {axis}=\"{:.0}\"", ems * UNITS_PER_EM);
                    }
                }
                self.xml += "/>";
            }
            pen += glyph.advance;
        }
        self.xml += "</g>";
    }
}

fn glyph_name(face: Face, id: u32) -> String {
    format!("{}{id}", if face == Face::Bold { 'b' } else { 'r' })
}

fn colour(grey: Grey) -> String {
    format!("#{grey:02x}{grey:02x}{grey:02x}")
}

fn round(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

fn path_data(path: &BezPath) -> String {
    let at = |point: Point| format!("{} {}", round(point.x), round(point.y));
    let command = |element| match element {
        PathEl::MoveTo(to) => format!("M{}", at(to)),
        PathEl::LineTo(to) => format!("L{}", at(to)),
        PathEl::QuadTo(a, to) => format!("Q{} {}", at(a), at(to)),
        PathEl::CurveTo(a, b, to) => format!("C{} {} {}", at(a), at(b), at(to)),
        PathEl::ClosePath => "Z".into(),
    };
    path.iter().map(command).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
