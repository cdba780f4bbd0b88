//! The part of a built-in font that a PDF uses, and how it is embedded.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::font::{CAP_HEIGHT, Face};
use super::pdf_writer::deflate;

/// A PDF measures glyphs in thousandths of an em.
const UNITS: f64 = 1000.0;
/// Codes mean what this font says, and follow no standard collection.
const OWN_CODES: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The characters that have been drawn in one face. Each has a code of its own, even where two share a glyph, so that
/// text is copied from the PDF as it was written.
pub(super) struct Subset {
    face: Face,
    /// By code, from 1: code 0 is the glyph for a missing character.
    characters: Vec<Character>,
    codes: HashMap<char, u16>,
}

struct Character {
    text: char,
    glyph: u16,
    /// In ems.
    advance: f64,
}

impl Subset {
    pub fn new(face: Face) -> Self {
        Self { face, characters: Vec::new(), codes: HashMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.characters.is_empty()
    }

    /// What pages call it.
    pub fn resource_name(&self) -> Name<'static> {
        Name(self.face.name().as_bytes())
    }

    /// The bytes that draw a character, which has this glyph and advance.
    pub fn code(&mut self, text: char, glyph: u16, advance: f64) -> [u8; 2] {
        let add = || {
            self.characters.push(Character { text, glyph, advance });
            self.characters.len() as u16
        };
        self.codes.entry(text).or_insert_with(add).to_be_bytes()
    }

    /// Writes the font as the object `font`, and its parts as objects from `next` on.
    pub fn embed(&self, pdf: &mut Pdf, font: Ref, next: &mut Ref) {
        let [descendant, descriptor, to_unicode, to_glyph, file] = [(); 5].map(|()| next.bump());
        let name = format!("{}+{}", self.tag(), self.face.name());
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);

        let mut glyphs = pdf.cid_font(descendant);
        glyphs.subtype(CidFontType::Type2).base_font(name).system_info(OWN_CODES);
        glyphs.font_descriptor(descriptor).cid_to_gid_map_stream(to_glyph);
        glyphs.widths().consecutive(1, self.characters.iter().map(|character| units(character.advance)));
        glyphs.finish();
        self.describe(pdf, descriptor, name, file);

        let (mut texts, mut kept) = (UnicodeCmap::new(Name(b"Custom"), OWN_CODES), GlyphRemapper::new());
        let mut glyph_by_code = vec![0; 2];
        for (character, code) in self.characters.iter().zip(1_u16..) {
            texts.pair(code, character.text);
            glyph_by_code.extend(kept.remap(character.glyph).to_be_bytes());
        }
        pdf.cmap(to_unicode, &deflate(&texts.finish())).filter(Filter::FlateDecode);
        pdf.stream(to_glyph, &glyph_by_code);
        let program = subsetter::subset(self.face.file(), 0, &kept).expect("the built-in font is sound");
        pdf.stream(file, &deflate(&program)).filter(Filter::FlateDecode).pair(Name(b"Length1"), program.len() as i32);
    }

    fn describe(&self, pdf: &mut Pdf, descriptor: Ref, name: Name, file: Ref) {
        let (bounds, (ascent, descent)) = (self.face.bounds(), self.face.ascent_and_descent());
        // The weight by CSS's numbers, and the width of an upright stroke.
        let (weight, stem) = if self.face == Face::Bold { (700, 0.19) } else { (400, 0.1) };
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .weight(weight)
            .bbox(Rect::new(units(bounds.x0), units(bounds.y0), units(bounds.x1), units(bounds.y1)))
            .italic_angle(0.0)
            .ascent(units(ascent))
            .descent(units(descent))
            .cap_height(units(CAP_HEIGHT))
            .stem_v(units(stem))
            .font_file2(file);
    }

    /// Six capitals that tell this subset from others of its font, as they must when PDFs are joined.
    fn tag(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.characters.iter().for_each(|character| character.text.hash(&mut hasher));
        Hasher::finish(&hasher).to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect()
    }
}

fn units(ems: f64) -> f32 {
    (ems * UNITS) as f32
}
