//! The signs that a fragment is a menu, a footer, a blank to fill in or the like.

use super::Signs;
use crate::parse::letters::{Case, is_number, letter_count};
use crate::parse::worksheet::evidence::{CHANCE_BYTES, is_substantial, words};
use crate::parse::worksheet::list::boilerplate::is_form_field;
use crate::parse::worksheet::list::context::InContext;
use crate::parse::worksheet::list::fragment::{Form, Fragment};
use crate::parse::worksheet::list::setting::has_blank;
use crate::parse::worksheet::sign::Sign;
use crate::parse::worksheet::vocabulary::{Wording, is_compass_point, is_of_place, mentions_page};

/// The commonest endings of a website's name.
const DOMAINS: [&str; 5] = ["com", "org", "net", "edu", "info"];

pub(super) const SIGNS: Signs = &[
    Sign { name: "is hidden", weight: 60, holds: |f| f.piece().style.is_hidden },
    Sign { name: "is in a menu, a header or a footer", weight: 60, holds: |f| f.piece().style.is_furniture },
    Sign { name: "is an address, a blank, a rule or code", weight: 60, holds: |f| f.it.form == Form::Boilerplate },
    Sign {
        name: "is one of several compass directions",
        weight: 40,
        holds: |f| is_abbreviated_direction(f.it.text) && f.neighbours().any(|it| is_abbreviated_direction(it.text)),
    },
    Sign {
        name: "is a direction after a row and a column",
        weight: 40,
        holds: |f| is_short_direction(f.it.text) && f.follows_two_numbers(),
    },
    // A picture's reader knows no ©, and may see a space after a dot.
    Sign { name: "is printed with a website's name", weight: 25, holds: |f| f.is_printed_with(has_website) },
    Sign { name: "is printed with a year, as a copyright is", weight: 14, holds: |f| f.is_printed_with(has_year) },
    Sign {
        name: "is a website's name, apart from the list",
        weight: 25,
        holds: |f| has_domain(f.it.text) && f.is_stray_or_in_footer(),
    },
    Sign { name: "numbers a page", weight: 20, holds: |f| f.it.has_space && mentions_page(f.it.text) },
    Sign { name: "is a number between dashes", weight: 30, holds: |f| f.is_page_number() },
    Sign { name: "opens a row of totals", weight: 20, holds: |f| f.opens_row_of_totals() },
    Sign { name: "has a blank to fill in, apart from the list", weight: 6, holds: |f| f.is_stray() && f.has_blank() },
    Sign { name: "names a fact about the sheet", weight: 6, holds: |f| f.wording.is_form() },
    Sign {
        name: "is in a row of such names, few of which lie in the grid",
        weight: 20,
        holds: |f| f.is_in_row_of_form(),
    },
    Sign {
        name: "has a blank to fill in, and another case than the list",
        weight: 20,
        holds: |f| f.is_label_of_blank(),
    },
    Sign {
        name: "is a fact about the sheet",
        weight: 12,
        holds: |f| !f.it.is_found() && f.it.label.is_some_and(Wording::is_form),
    },
    Sign {
        name: "is a blank beside that for a name",
        weight: 30,
        holds: |f| f.piece().text.ends_with('_') && f.neighbours().any(|it| is_form_field(it.text)),
    },
    Sign { name: "is in a row of captions, as in a menu", weight: 5, holds: |f| f.is_in_row_of_captions() },
    Sign { name: "has a word of a menu or a letter's close", weight: 6, holds: |f| f.is_of_surroundings() },
    Sign {
        name: "has such a word, and is not set as the list is",
        weight: 3,
        holds: |f| f.is_of_surroundings() && (f.is_apart() || f.is_in_other_case()),
    },
    Sign { name: "says that the list ends", weight: 10, holds: |f| f.closes_list() },
    Sign { name: "ends the list, in another case", weight: 6, holds: |f| f.closes_list() && f.is_in_other_case() },
    Sign {
        name: "is a hidden message or a direction",
        weight: 30,
        holds: |f| f.it.label.is_some_and(Wording::mentions_message),
    },
];

impl InContext<'_> {
    /// `Name ______`, by a list in another case.
    fn is_label_of_blank(&self) -> bool {
        self.wording.is_form() && self.piece().text.ends_with("___") && self.is_in_other_case()
    }

    fn is_in_row_of_form(&self) -> bool {
        self.all.is_row_of_form[self.line()]
    }

    fn has_blank(&self) -> bool {
        let is_blank = |it: &Fragment| it.text.starts_with("___");
        let is_beside_blank = has_blank(self.piece()) || self.next_on_line().is_some_and(is_blank);
        is_beside_blank && !self.all.layout.setting.has_blanks
    }

    /// `Total   43`.
    fn opens_row_of_totals(&self) -> bool {
        let is_last = self.line() + 1 == self.block().lines.end;
        // A list may give each word's length.
        let is_sum = |figure: usize| figure != letter_count(self.it.text);
        let has_sum = self.next_on_line().is_some_and(|next| next.text.parse().is_ok_and(is_sum));
        self.wording.names_total() && !self.it.lies && !self.it.has_bullet && is_last && has_sum
    }

    /// Whether it is absent, and apart from the list or on the line of a page's number.
    fn is_stray_or_in_footer(&self) -> bool {
        (self.is_stray() && !self.all.layout.setting.has_dots)
            || (!self.it.lies && self.neighbours().any(|it| mentions_page(it.text)))
    }

    /// `- 34 -`.
    fn is_page_number(&self) -> bool {
        let inside = || self.piece().text.strip_prefix(['-', '–'])?.strip_suffix(['-', '–']);
        let is_entry = self.it.lies && is_substantial(self.it.text);
        is_number(self.it.text) && !is_entry && inside().is_some_and(|inside| inside.trim() == self.it.text)
    }

    fn is_of_surroundings(&self) -> bool {
        let is_one = self.wording.mentions_surroundings() && self.wording.is_all_known();
        // A name or a caption has a capital, whatever the list has.
        let is_set_as_list = self.all.layout.setting.case == Some(self.case) && self.case != Case::Title;
        let is_beside_one = self.block().is_surroundings && !self.block().is_headed && !is_set_as_list;
        !self.it.is_found() && (is_one || is_beside_one)
    }

    /// Whether it is on paper and not in the grid, and its piece has something that no list has.
    fn is_printed_with(&self, has_mark: fn(&str) -> bool) -> bool {
        let is_word_with_remark = || self.it.form != Form::Listed && !has_mark(self.it.text);
        self.all.is_on_paper && !self.it.lies && !is_word_with_remark() && has_mark(&self.piece().text)
    }

    /// Whether two numbers stand before it: each by itself, or as `(5, 1)`.
    fn follows_two_numbers(&self) -> bool {
        let before = &self.all.fragments[self.all.layout.lines[self.line()].start..self.index];
        let in_brackets =
            || self.piece().text.strip_suffix(self.it.text)?.trim_end().strip_suffix(')')?.rsplit_once('(');
        let is_place = |(_, inside): (&str, &str)| inside.split_once(',').is_some() && words(inside).all(is_number);
        !self.all.lookup.is_of_numbers
            && (matches!(before, [.., row, column] if is_number(row.text) && is_number(column.text))
                || in_brackets().is_some_and(is_place))
    }

    fn is_in_row_of_captions(&self) -> bool {
        let is_caption = self.it.form == Form::Whole && self.case == Case::Title && self.is_in_other_case();
        is_caption && self.is_apart() && !self.it.is_found() && self.neighbours().any(|it| it.source != self.it.source)
    }

    pub(super) fn closes_list(&self) -> bool {
        let is_alone = self.block().tally.all <= 1 && self.all.layout.setting.traits.is_some();
        let may_lie_by_chance = || (self.is_in_other_case() || is_alone) && self.it.text.len() <= CHANCE_BYTES;
        // A list does not end before its first word.
        let is_first = || self.all.fragments[..self.index].last().is_some_and(|it| self.is_label_above(it));
        self.wording.names_end()
            && !is_first()
            && (!self.it.lies || may_lie_by_chance())
            && !self.it.has_bullet
            && (self.line() + 1 == self.block().lines.end || self.is_before_heading())
            && self.neighbours().next().is_none()
    }

    fn is_label_above(&self, other: &Fragment) -> bool {
        other.form == Form::Label && other.source != self.it.source
    }

    /// One section of an input may end where the next starts: `END`, `WORDS`.
    fn is_before_heading(&self) -> bool {
        self.all.fragments.get(self.index + 1).is_some_and(|next| Wording::of(next.text).is_bare_heading())
    }
}

/// `Name    Class    Date`, with no blanks.
pub(in crate::parse) fn is_row_of_form(row: &[Fragment]) -> bool {
    /// Two such words may be absent from the grid and on its list.
    const FEWEST_NAMES: usize = 3;
    row.len() >= FEWEST_NAMES
        && row.iter().all(|it| Wording::of(it.text).is_form())
        && row.iter().filter(|it| it.lies).count() * 2 < row.len()
}

/// `NE`, `w`, `up`.
fn is_short_direction(text: &str) -> bool {
    text.len() <= 2 && is_of_place(text)
}

/// The same, but for UP and TO, which may both be on a list.
fn is_abbreviated_direction(text: &str) -> bool {
    is_short_direction(text) && (text.len() == 1 || is_compass_point(&text.to_ascii_uppercase()))
}

/// `example.com`, but not `ASP.NET`.
fn has_domain(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, ending)| DOMAINS.contains(&ending))
}

/// `Example.com`, `example. org`, `example.ca`.
fn has_website(text: &str) -> bool {
    text.split('.').skip(1).any(|rest| {
        let ending = rest.trim_start().split(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
        let is_country = ending.len() == 2 && ending.bytes().all(|byte| byte.is_ascii_lowercase());
        DOMAINS.iter().any(|domain| ending.eq_ignore_ascii_case(domain)) || (is_country && rest.starts_with(ending))
    })
}

/// Whether a text has both words and a year.
fn has_year(text: &str) -> bool {
    let is_year = |digits: &str| digits.len() == 4 && (digits.starts_with("19") || digits.starts_with("20"));
    text.contains(char::is_alphabetic) && text.split(|character: char| !character.is_ascii_digit()).any(is_year)
}
