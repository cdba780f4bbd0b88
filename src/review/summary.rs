//! What a proof comes to in all: its pages, puzzles, keys and findings.

use std::collections::BTreeMap;

use super::{Caution, Proof};

/// What is on a page. Of several things, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PageUse {
    Neither,
    Key,
    Puzzle,
    /// It seems to hold a puzzle, and could not be read.
    Unread,
}

#[derive(Default)]
pub(crate) struct Summary {
    /// For each PDF, the use of each page.
    pub documents: Vec<Vec<PageUse>>,
    /// The puzzles that there are, whether or not they were checked.
    pub puzzles: usize,
    pub keys: usize,
    pub keys_are_compared: bool,
    /// The keys whose marks could not be made out.
    pub keys_unmarked: usize,
    pub checked: usize,
    /// The puzzles that have findings.
    pub faulty: usize,
    /// The puzzles in which time ran out on a word.
    pub undecided: usize,
    /// How many findings there are of each kind.
    pub kinds: BTreeMap<&'static str, usize>,
    /// Why some file or puzzle was not checked.
    pub errors: Vec<String>,
}

impl Summary {
    /// Accounts for a PDF of so many pages, given what was found on which, counted from 1.
    pub fn add_document(&mut self, page_count: usize, found: impl IntoIterator<Item = (usize, PageUse)>) {
        let mut pages = vec![PageUse::Neither; page_count];
        for (page, found) in found {
            if let Some(so_far) = pages.get_mut(page.wrapping_sub(1)) {
                *so_far = found.max(*so_far);
            }
        }
        self.documents.push(pages);
    }

    pub fn add_proof(&mut self, proof: &Proof) {
        self.checked += 1;
        self.faulty += usize::from(!proof.findings.is_empty());
        self.undecided += usize::from(!proof.is_complete());
        self.keys_unmarked +=
            proof.cautions.iter().filter(|caution| matches!(caution, Caution::OnlyLettersChecked)).count();
        for finding in &proof.findings {
            *self.kinds.entry(finding.kind().name()).or_default() += 1;
        }
    }

    pub fn page_count(&self) -> usize {
        self.documents.iter().map(Vec::len).sum()
    }
}
