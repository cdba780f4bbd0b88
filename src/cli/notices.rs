//! The copyright and licence notices of the data that is built into the program.

use std::fmt::Write;

struct Notice {
    /// What it covers.
    heading: &'static str,
    text: &'static str,
}

const NOTICES: &[Notice] = &[
    Notice { heading: "wordsearch", text: include_str!("../../LICENSE") },
    Notice { heading: "The English word list (SCOWL)", text: include_str!("../../assets/english/NOTICE") },
    Notice {
        heading: "The rude words (Shutterstock)",
        text: concat!(include_str!("../../assets/rude/NOTICE"), "\n", include_str!("../../assets/rude/LICENSE")),
    },
    Notice { heading: "The fonts of answer keys (DejaVu Sans)", text: include_str!("../../assets/fonts/LICENSE") },
    #[cfg(feature = "scan")]
    Notice {
        heading: "The networks that read letters in pictures",
        text: "They were trained for wordsearch on synthetic pictures, hold no font data, and are under its licence.\n\
               assets/letters/README.md, in its source, credits the fonts that drew the pictures.",
    },
    #[cfg(feature = "scan")]
    Notice {
        heading: "The standard fonts for reading PDFs (Foxit, from PDFium)",
        text: include_str!("../../assets/notices/foxit-fonts.txt"),
    },
    #[cfg(feature = "scan")]
    Notice {
        heading: "The character maps for reading PDFs (Adobe)",
        text: include_str!("../../assets/notices/cmaps.txt"),
    },
    #[cfg(feature = "scan")]
    Notice { heading: "The Brotli dictionary", text: include_str!("../../assets/notices/brotli.txt") },
    Notice {
        heading: "The names of glyphs (Adobe Glyph List)",
        text: include_str!("../../assets/notices/glyph-list.txt"),
    },
    #[cfg(feature = "scan")]
    Notice {
        heading: "The colour profiles for PDFs",
        text: "They come from https://github.com/saucecontrol/Compact-ICC-Profiles and from the hayro project, and are\n\
               in the public domain under CC0 1.0 (https://creativecommons.org/publicdomain/zero/1.0/).",
    },
    Notice {
        heading: "The tables of text encodings and HTML entities (WHATWG)",
        text: include_str!("../../assets/notices/whatwg.txt"),
    },
    Notice { heading: "The tables of characters (Unicode)", text: include_str!("../../assets/notices/unicode.txt") },
    Notice {
        heading: "The code of libraries",
        text: "Each Rust crate that is linked in has its own licence, which is not repeated here. In the source of\n\
               wordsearch, `cargo tree --edges normal --format '{p} {l}'` lists them.",
    },
];

/// Every notice, under an underlined heading.
pub(super) fn text() -> String {
    let mut page = String::new();
    for Notice { heading, text } in NOTICES {
        let gap = if page.is_empty() { "" } else { "\n\n" };
        let _ = writeln!(page, "{gap}{heading}\n{}\n\n{}", "=".repeat(heading.len()), text.trim_end());
    }
    page
}
