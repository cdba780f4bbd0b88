//! Cuts a page's style sheets into the blocks that apply on a wide screen, each with its selectors.
//!
//! `simplecss` is left only the selectors: its parser of whole sheets reads the sheet again at each declaration that
//! CSS 2 lacks.

use super::declarations::wanted_declarations;
use super::selectors;
use crate::parse::formats::tree::Tree;

pub(in crate::parse::formats::markup) struct Block {
    pub(super) selectors: Vec<selectors::Rewritten>,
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

/// Whether a list of media queries has one that asks for no more than a screen of some least width.
fn is_wide_screen(queries: &str) -> bool {
    let is_met = |part: &str| matches!(part, "" | "all" | "screen" | "only screen") || part.starts_with("(min-width");
    queries.split(',').any(|query| query.split(" and ").map(str::trim).all(is_met))
}

fn blocks_of_sheet(sheet: &str) -> Vec<Block> {
    let (mut blocks, mut prelude) = (Vec::new(), None);
    // How many braces are open, apart from those of `@media` groups that apply.
    let mut depth = 0usize;
    for part in sheet.split_inclusive(['{', '}']) {
        if let Some(opening) = part.strip_suffix('{') {
            prelude = opening.rsplit(';').next().map(str::trim).filter(|_| depth == 0);
            if prelude.and_then(|prelude| prelude.strip_prefix("@media")).is_some_and(is_wide_screen) {
                prelude = None;
            } else {
                depth += 1;
            }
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
