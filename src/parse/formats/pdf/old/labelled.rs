//! Reads a page by its alternate texts, as this program's own PDFs have them.
//!
//! They give what positions cannot: the smallest grids, a blank column, a word broken over lines. They are believed
//! only if they agree with the glyphs that are drawn.

use super::table::Table;

#[derive(Default)]
pub(super) struct Labelled {
    pub title: Option<String>,
    /// Empty on a page that continues a list.
    pub table: Table,
    pub words: Vec<String>,
}

/// `labels` pairs each alternate text with the text that is drawn for it.
pub(super) fn read(labels: &[(String, String)]) -> Option<Labelled> {
    let mut page = Labelled::default();
    let bare = |text: &str| text.replace([' ', '…'], "");
    for (label, drawn) in labels {
        let (role, text) = label.split_once(": ")?;
        if role == format!("Row {}", page.table.rows() + 1) {
            let row: Vec<String> = text.split(' ').map(|cell| if cell == "." { "" } else { cell }.into()).collect();
            let fits = page.table.rows() == 0 || row.len() == page.table.columns();
            (fits && row.concat() == *drawn).then(|| page.table.0.push(row))?;
            continue;
        }
        // A long title is cut short, and a long word goes on over further lines.
        match role {
            _ if !bare(text).starts_with(&bare(drawn)) => return None,
            "Title" => page.title = Some(text.into()),
            "Word" => page.words.push(text.into()),
            _ => return None,
        }
    }
    (!labels.is_empty()).then_some(page)
}
