//! The signs that a fragment is a heading.

use super::Signs;
use crate::parse::letters::{Case, is_number};
use crate::parse::worksheet::list::context::InContext;
use crate::parse::worksheet::list::fragment::{Form, Fragment};
use crate::parse::worksheet::list::layout::could_be_entry;
use crate::parse::worksheet::list::{Place, Text};
use crate::parse::worksheet::sign::Sign;
use crate::parse::worksheet::vocabulary::Wording;

/// How many pieces on the rule under a heading is looked for: past the other headings of its line.
const RULE_REACH: usize = 16;

pub(super) const SIGNS: Signs = &[
    Sign { name: "is marked as a heading", weight: 30, holds: |f| f.it.is_marked_as_heading(f.piece().style) },
    Sign { name: "heads a column", weight: 30, holds: |f| f.all.columns.is_header[f.index] },
    Sign {
        name: "is one of some numbered names above the grid",
        weight: 30,
        holds: |f| f.text().place == Place::Above && f.is_numbered_name(),
    },
    Sign { name: "is in a row of headings", weight: 12, holds: |f| f.is_in_row_of_headings() },
    Sign { name: "is bolder than the list", weight: 30, holds: |f| f.is_bolder() },
    Sign { name: "is a banner", weight: 30, holds: |f| f.it.form == Form::Banner },
    Sign { name: "is a label", weight: 30, holds: |f| f.it.form == Form::Label },
    Sign { name: "is labelled as the title", weight: 30, holds: |f| f.it.label.is_some_and(Wording::names_title) },
    Sign { name: "follows the puzzle's name, above the grid", weight: 10, holds: |f| f.is_theme() },
    Sign { name: "has the words of a heading", weight: 10, holds: |f| f.has_heading_words() },
    Sign {
        name: "names a list or a puzzle",
        weight: 3,
        holds: |f| f.has_heading_words() && !(f.wording.names_key() && f.is_on_top_of_list()),
    },
    Sign {
        name: "names the words that follow it on its line",
        weight: 3,
        holds: |f| f.has_heading_words() && f.wording.names_list() && f.is_beside_found(),
    },
    Sign {
        name: "calls the puzzle a word search",
        weight: 10,
        holds: |f| !f.it.is_found() && f.text().place == Place::Above && f.wording.mentions_word_search(),
    },
    Sign { name: "is framed or underlined", weight: 12, holds: |f| f.is_framed() },
    Sign { name: "stands over bullets, without one", weight: 8, holds: |f| f.is_over_bullets() },
    Sign { name: "opens the list, in another case", weight: 7, holds: |f| f.is_set_off_by_case() },
];

impl<'a> InContext<'a> {
    /// `Pets` of `Puzzle 1: Pets`.
    fn is_theme(&self) -> bool {
        let names_puzzle = |label: Wording| label.mentions_puzzle() && !label.names_list();
        let is_only_value = self.it.form == Form::Whole && self.it.label.is_some_and(names_puzzle);
        is_only_value && !self.it.is_found() && self.text().place == Place::Above
    }

    fn is_on_top_of_list(&self) -> bool {
        !self.is_phrase() && self.block().is_list && self.block().lines.end > self.line() + 1
    }

    /// One such word among entries is an entry, but for the name of a puzzle right over its grid.
    pub(super) fn has_heading_words(&self) -> bool {
        if !self.wording.is_heading() || self.it.has_bullet || self.is_reported() {
            return false;
        } else if self.it.text.contains([' ', '-']) {
            return true;
        }
        let is_over_grid = self.text().place == Place::Above && self.line() + 1 == self.block().lines.end;
        let could_head = self.leads() || (is_over_grid && self.wording.mentions_puzzle());
        could_head && (self.wording.is_bare_heading() || (self.is_in_other_case() && !self.it.lies))
    }

    /// Whether it is one of several words that are each given with a place or a verdict.
    fn is_reported(&self) -> bool {
        let around = &self.all.fragments[self.index.saturating_sub(1)..self.all.fragments.len().min(self.index + 2)];
        self.it.form == Form::Located && around.iter().filter(|it| it.form == Form::Located).count() > 1
    }

    /// `[Words]`, `== Words ==`, `**Words**` over plain entries, or a line with a rule under it.
    fn is_framed(&self) -> bool {
        if self.it.form != Form::Whole || !self.leads() || self.neighbours().next().is_some() {
            return false;
        }
        let written = &self.piece().text;
        let is_in = |&(open, close): &(char, char)| written.starts_with(open) && written.ends_with(close);
        let is_section = [('[', ']'), ('<', '>'), ('【', '】')].iter().any(is_in) && !written.contains(['"', '\'']);
        let has_frame = is_section || ["--", "==", "**", "~~", "#"].iter().any(|mark| written.starts_with(mark));
        let is_rule_below = |next: &Text| next.piece.area.y0 == self.piece().area.y1 && is_rule(&next.piece.text);
        let is_underlined = self.all.texts.get(self.it.source + 1).is_some_and(is_rule_below);
        has_frame || (is_underlined && !self.it.has_bullet)
    }

    fn is_over_bullets(&self) -> bool {
        let is_bullet_below = |next: &Fragment| next.has_bullet && self.all.layout.line_of[next.source] > self.line();
        let is_plain = !self.it.has_bullet && (!self.it.is_found() || self.wording.is_bare_heading());
        self.has_bullets()
            && is_plain
            && self.leads()
            && self.all.fragments.get(self.index + 1).is_some_and(is_bullet_below)
    }

    fn is_set_off_by_case(&self) -> bool {
        if !self.block().is_list || !self.is_in_other_case() {
            return false;
        }
        let is_first =
            self.leads() && !self.block().is_headed && self.block().tally.all > 2 && self.neighbours().next().is_none();
        let has_comma = self.it.form == Form::Listed || (self.piece().style.is_field && self.it.text.contains(','));
        (is_first && !self.it.is_found() && !has_comma) || self.has_heading_words()
    }

    /// What has the list's bullet or commas is on it, bold or not. So is what lies in the grid, unless it is one of a
    /// row of headings.
    fn is_bolder(&self) -> bool {
        let stands_out = |it: &Fragment| self.all.layout.setting.stands_out(self.all.texts[it.source].piece);
        let is_item = self.it.form == Form::Listed || (self.has_bullets() && self.it.has_bullet);
        let is_among_headings =
            || self.neighbours().next().is_some() && self.neighbours().all(|it| stands_out(it) && !it.is_found());
        stands_out(self.it) && !is_item && (!self.it.is_found() || is_among_headings())
    }

    /// Whether it stands apart from any list, beside names that differ from it only in their numbers: `Column1`.
    fn is_numbered_name(&self) -> bool {
        let stem = |text: &'a str| text.ends_with(char::is_numeric).then(|| text.trim_end_matches(char::is_numeric));
        let Some(own) = stem(self.it.text).filter(|stem| !stem.is_empty()) else { return false };
        let is_like = |other: &Fragment| other.text.strip_prefix(own).is_some_and(is_number);
        !self.is_by_words_or_heading() && self.neighbours().filter(|other| is_like(other)).count() > 1
    }

    /// Whether it is in a line over a list's words, all of which is absent, and in another case or underlined.
    fn is_in_row_of_headings(&self) -> bool {
        let Some(case) = self.all.layout.setting.case.filter(|_| self.is_over_found_words()) else { return false };
        let is_heading = |it: &Fragment| {
            it.form == Form::Whole && !it.is_found() && (Case::of(it.text) != case || self.has_own_rule(it))
        };
        is_heading(self.it) && self.neighbours().next().is_some() && self.neighbours().all(is_heading)
    }

    /// Whether a rule of just its width is typed under a fragment.
    fn has_own_rule(&self, it: &Fragment) -> bool {
        let area = self.all.texts[it.source].piece.area;
        let mut after = self.all.texts[it.source + 1..].iter().take(RULE_REACH).map(|text| text.piece);
        let Some(rules) = after.find(|piece| is_rule(&piece.text) && piece.area.y0 == area.y1) else { return false };
        let rule = rules.text.get((area.x0 - rules.area.x0) as usize..).and_then(|rest| rest.split(' ').next());
        rule.is_some_and(|rule| rule.len() == area.width() as usize)
    }

    /// Whether only its bold type amid the list, or only its case or an empty column over it, makes it a heading.
    pub fn is_doubtful_heading(&self) -> bool {
        if self.piece().style.is_heading || !self.block().is_list || !could_be_entry(self.it) {
            return false;
        }
        let is_worded_as_heading =
            self.wording.is_heading() || (self.is_phrase() && self.wording.instruction_words > 0);
        let is_doubtful = match self.is_bolder() {
            true => !self.is_over_found_words() && (self.has_traits_of_list() || self.ends_list_in_its_case()),
            false if self.all.columns.doubtful_headers.contains(&self.index) => true,
            false => {
                self.is_in_row_of_headings() && !self.has_own_rule(self.it) && !self.all.columns.is_header[self.index]
            }
        };
        is_doubtful && !is_worded_as_heading
    }

    fn ends_list_in_its_case(&self) -> bool {
        self.line() + 1 == self.block().lines.end && !self.is_in_other_case()
    }
}

fn is_rule(text: &str) -> bool {
    text.starts_with(['-', '=', '~']) && !text.contains(char::is_alphanumeric)
}
