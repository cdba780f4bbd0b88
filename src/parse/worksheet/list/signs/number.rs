//! The signs that a fragment is a size, a count or numbering.

use super::Signs;
use crate::parse::letters::is_number;
use crate::parse::worksheet::evidence::is_substantial;
use crate::parse::worksheet::grids::size_line;
use crate::parse::worksheet::list::Place;
use crate::parse::worksheet::list::context::InContext;
use crate::parse::worksheet::list::entry::is_bare;
use crate::parse::worksheet::list::fragment::Form;
use crate::parse::worksheet::sign::Sign;

pub(super) const SIGNS: Signs = &[
    Sign { name: "counts the words after it", weight: 30, holds: |f| f.all.count == Some(f.index) },
    Sign {
        name: "is a size or a small number, by a grid of letters",
        weight: 40,
        holds: |f| f.is_small_number() && !f.all.lookup.is_of_numbers,
    },
    Sign { name: "is a small number after a caption", weight: 30, holds: |f| f.is_captioned_figure() },
    Sign {
        name: "gives a size, above the grid",
        weight: 12,
        holds: |f| f.is_small_number() && f.text().place == Place::Above && !f.it.is_found(),
    },
];

impl InContext<'_> {
    pub(super) fn is_small_number(&self) -> bool {
        let text = self.it.text;
        let is_numbering = text.len() <= 2 || (text.len() == 3 && self.is_beside_found());
        let is_size_or_count = || {
            if is_number(text) { is_numbering } else { size_line::numbers(text).is_some() || size_line::is_time(text) }
        };
        // No count is padded with several zeros.
        let is_entry = (self.it.lies && text.len() > 1) || text.starts_with("00");
        !is_entry && !is_bare(text) && is_size_or_count()
    }

    /// The `10` of `Minutes   10`, by longer numbers that have no captions. Two digits lie in any grid of digits.
    fn is_captioned_figure(&self) -> bool {
        let follows_caption =
            |it: Self| it.before_on_line().is_some_and(|it| it.form == Form::Whole && is_bare(it.text));
        let captioned = || self.block().found.iter().filter(|&&other| follows_caption(Self::new(other, self.all)));
        let is_short = self.all.layout.setting.has_only_numbers && !is_substantial(self.it.text);
        is_short && self.next_on_line().is_none() && captioned().eq([&self.index])
    }
}
