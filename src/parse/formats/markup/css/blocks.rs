//! Cuts a page's style sheets into the blocks that apply on a wide screen, each with its selectors.
//!
//! `simplecss` is left only the selectors: its parser of whole sheets reads the sheet again at each declaration that
//! CSS 2 lacks.

use super::declarations::wanted_declarations;
use super::selectors;
use crate::parse::formats::tree::Tree;

/// Words of a media query that a wide screen does not meet.
const OTHER_MEDIA: &[&str] = &["print", "max-", "portrait", "prefers-", "not "];

pub(in crate::parse::formats::markup) struct Block {
    pub(super) selectors: Vec<selectors::Written>,
    pub(super) declarations: String,
}

/// The blocks that set a property which is asked for.
pub(in crate::parse::formats::markup) fn blocks(tree: &Tree) -> Vec<Block> {
    let sheets = tree.elements_named(&["style"]).filter(|style| style.attribute("media").is_none_or(is_wide_screen));
    sheets.flat_map(|style| blocks_of_sheet(&without_comments(&style.text()))).collect()
}

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

fn is_wide_screen(queries: &str) -> bool {
    queries.split(',').any(|query| !OTHER_MEDIA.iter().any(|word| query.contains(word)))
}

/// Whether what stands before a brace opens a group of blocks that apply.
fn opens_group(prelude: &str) -> bool {
    prelude.starts_with("@layer") || prelude.strip_prefix("@media").is_some_and(is_wide_screen)
}

fn blocks_of_sheet(sheet: &str) -> Vec<Block> {
    let (mut blocks, mut prelude) = (Vec::new(), None);
    // How many braces are open, apart from those of the groups that apply.
    let mut depth = 0usize;
    for part in sheet.split_inclusive(['{', '}']) {
        if let Some(opening) = part.strip_suffix('{') {
            prelude = opening.rsplit(';').next().map(str::trim).filter(|_| depth == 0);
            depth += usize::from(prelude.take_if(|prelude| opens_group(prelude)).is_none());
            continue;
        }
        let declarations = part.trim_end_matches('}');
        if let Some(list) = prelude.take().filter(|_| wanted_declarations(declarations).next().is_some()) {
            blocks.push(Block { selectors: selectors::of_list(list), declarations: declarations.into() });
        }
        depth = depth.saturating_sub(1);
    }
    blocks
}
