//! Reads the text around a grid: its title, and its list of words among headings, instructions and answers.
//!
//! Text that lies in the grid is always a word, unless it is marked as a heading. Text that does not is left out only
//! if it is plainly something else, and with a note if it might have been a word.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::entry::{entries, is_bare, labelled, located, verbatim, without_bullet};
use super::evidence::{is_telling, lie_in};
use super::letters::{Case, counted, is_letter, is_number, length, quote};
use super::{size, vocabulary};
use crate::{Error, Grid, limits};

/// The most notes about skipped lines.
const MOST_NOTES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Above,
    Beside,
    Below,
    /// In a file of its own. No note can be left, so whatever might be a word is one.
    Apart,
}

/// A line, or the part of one that lies beside the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fragment<'a> {
    pub text: &'a str,
    pub line: usize,
    pub place: Place,
    /// It is the first line of a paragraph.
    pub opens: bool,
    pub underlined: bool,
    /// A grid of answers follows it.
    pub before_key: bool,
}

impl<'a> Fragment<'a> {
    pub fn new(text: &'a str, line: usize, place: Place) -> Self {
        Self { text, line, place, opens: false, underlined: false, before_key: false }
    }
}

#[derive(Debug, Default)]
pub(super) struct Listing {
    pub title: Option<String>,
    pub words: Vec<String>,
    pub notes: Vec<String>,
}

/// What a line is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role<'a> {
    /// This part of it holds entries.
    Entries(&'a str),
    /// It holds this word and no other.
    Word(&'a str),
    /// It says where this word lies, or lists these words under an answer key's heading.
    Answers(&'a str),
    Title(&'a str),
    ListHeading,
    KeyHeading,
    /// It says how many words follow.
    Count(usize),
    /// An instruction, a line to fill in, a footer.
    Aside,
    /// Probably one of those, but it might have been a word.
    Doubtful,
}

impl Role<'_> {
    fn has_words(&self) -> bool {
        matches!(self, Self::Entries(_) | Self::Word(_))
    }
}

/// Whether the text beside a row is more than its label or its frame.
pub(super) fn has_entry(text: &str) -> bool {
    let text = text.trim_matches([' ', '\t', '[', '{', '(', '"', '\'', '|']);
    !text.ends_with([':', '='])
        && entries(text).iter().any(|entry| length(entry) > 1 && !(is_number(entry) && entry.len() < 3))
}

pub(super) fn read<'a>(fragments: impl Iterator<Item = Fragment<'a>>, grid: &Grid) -> Result<Listing, Error> {
    let trimmed =
        |fragment: Fragment<'a>| Fragment { text: fragment.text.trim_matches([' ', '\t', ',', ';']), ..fragment };
    let fragments: Vec<Fragment> = fragments.map(trimmed).collect();
    let of_digits = grid.row(0).flatten().take(40).all(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
    let reader = Reader { fragments: &fragments, grid, of_digits, found: OnceCell::new() };
    let mut roles = reader.roles();
    reader.weigh_paragraphs(&mut roles);
    reader.listing(&roles)
}

pub(super) fn check_length(word: &str, line: Option<usize>) -> Result<(), Error> {
    if word.len() > limits::WORD_LETTERS && length(word) > limits::WORD_LETTERS {
        let message = format!("the word {} is past the limit of 65,536 letters", quote(word));
        return Err(line.map_or_else(|| Error::new(&message), |line| Error::at(line, &message)));
    }
    Ok(())
}

/// The space-parted words of some text, without the punctuation around them.
fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([' ', '\t', ',', ';'])
        .map(|token| token.trim_matches(|c| !is_letter(c)))
        .filter(|token| !token.is_empty())
}

struct Reader<'a, 'b> {
    fragments: &'b [Fragment<'a>],
    grid: &'b Grid,
    of_digits: bool,
    /// Every piece of text that may be asked about and lies in the grid. Most lists never need it.
    found: OnceCell<HashSet<&'a str>>,
}

impl<'a> Reader<'a, '_> {
    fn lies_in_grid(&self, text: &str) -> bool {
        let search = || {
            let mut asked = HashSet::new();
            // Enough of each paragraph's plain words to judge it by.
            let mut since_opening = 0;
            for fragment in self.fragments {
                since_opening = if fragment.opens { 0 } else { since_opening + 1 };
                let text = without_bullet(fragment.text).0;
                if !is_bare(text) {
                    asked.extend(entries(text).into_iter().chain(tokens(text)));
                    asked.extend(
                        labelled(text).into_iter().flat_map(|(label, rest)| entries(rest).into_iter().chain([label])),
                    );
                }
                asked.extend((since_opening < 100 || !is_bare(text)).then_some(text));
            }
            let asked: Vec<&str> = asked.into_iter().collect();
            asked.iter().zip(lie_in(self.grid, &asked)).filter_map(|(&text, found)| found.then_some(text)).collect()
        };
        self.found.get_or_init(search).contains(text)
    }

    /// How many of a text's words lie in the grid, alone or in their phrase, and how many it has.
    fn tally(&self, text: &'a str) -> (usize, usize) {
        entries(text).into_iter().fold((0, 0), |(found, all), entry| {
            let telling = tokens(entry).filter(|token| is_telling(token));
            match self.lies_in_grid(entry) {
                true => (found + 1, all + 1),
                false => (
                    found + telling.clone().filter(|token| self.lies_in_grid(token)).count(),
                    all + telling.count().max(1),
                ),
            }
        })
    }

    fn mostly_lies_in_grid(&self, text: &'a str) -> bool {
        let (found, all) = self.tally(text);
        found * 2 > all
    }

    fn roles(&self) -> Vec<Role<'a>> {
        let (mut in_key, mut place) = (false, Place::Above);
        let role = |(index, fragment): (usize, &Fragment<'a>)| {
            in_key &= std::mem::replace(&mut place, fragment.place) == fragment.place;
            let closes = self.fragments.get(index + 1).is_none_or(|next| next.opens);
            match self.role(fragment, closes) {
                role @ (Role::KeyHeading | Role::Answers(_))
                    if vocabulary::names_key(fragment.text.split(':').next().unwrap_or("")) =>
                {
                    in_key = !fragment.before_key;
                    role
                }
                Role::ListHeading => {
                    in_key = false;
                    Role::ListHeading
                }
                Role::Entries(text)
                    if text.len() < fragment.text.len()
                        && labelled(fragment.text).is_some_and(|(label, _)| vocabulary::names_list(label)) =>
                {
                    in_key = false;
                    Role::Entries(text)
                }
                Role::Entries(text) | Role::Word(text) if in_key => Role::Answers(text),
                Role::Doubtful | Role::Count(_) if in_key => Role::Aside,
                role => role,
            }
        };
        self.fragments.iter().enumerate().map(role).collect()
    }

    /// What a line is for, judged alone. `closes` says that it is the last of its paragraph.
    fn role(&self, fragment: &Fragment<'a>, closes: bool) -> Role<'a> {
        let whole = fragment.text;
        if let Some(word) = verbatim(whole) {
            return Role::Word(word);
        }
        let stands_out = fragment.before_key || (fragment.opens && fragment.underlined);
        if is_bare(whole) && !(stands_out || (fragment.opens && vocabulary::is_heading(whole))) {
            return Role::Word(whole);
        }
        let (text, bulleted) = without_bullet(whole.trim_matches('"'));
        let is_address = ["www.", "://", "©", "(c) "].iter().any(|mark| whole.contains(mark));
        if is_address
            || !whole.contains(|c| is_letter(c) || c > '\u{2100}')
            || whole.starts_with("sep=")
            || whole.starts_with("//")
        {
            return Role::Aside;
        }
        if let Some(numbers) = size::numbers(whole).filter(|_| !self.of_digits || fragment.opens) {
            match numbers[..] {
                [count] if is_number(whole) && (fragment.opens || whole.len() < 3) => return Role::Count(count),
                _ if self.of_digits || is_number(whole) => {}
                _ => return Role::Aside,
            }
        }
        if let Some(word) = located(text).filter(|_| !self.of_digits) {
            return if vocabulary::is_heading(word) || vocabulary::is_form(word) {
                Role::Aside
            } else {
                Role::Answers(word)
            };
        }
        if vocabulary::is_form(text)
            && (text.contains(['_', ':']) || tokens(text).count() > 1)
            && !self.mostly_lies_in_grid(text)
        {
            return Role::Aside;
        }
        if let Some((label, rest)) = labelled(text) {
            return self.labelled_role(fragment, label, rest, text);
        }
        let is_framed = whole.starts_with(['#', '=', '<'])
            || ["--", "**", "~~"].iter().any(|mark| whole.starts_with(mark) && fragment.opens)
            || (whole.starts_with('[') && !whole.contains([',', ' ', '"', '\'']));
        let heading_text = text.trim_matches(|c: char| !is_letter(c) && !matches!(c, '!' | '?' | ')'));
        let word_count = tokens(text).count();
        let could_head = is_framed || stands_out || (!bulleted && (fragment.opens || word_count > 1));
        if could_head
            && vocabulary::is_heading(text)
            && (is_framed || stands_out || !self.lies_in_grid(text))
            && (entries(text).len() == 1 || !self.mostly_lies_in_grid(text))
        {
            return heading(heading_text, fragment.place);
        }
        let is_marked = is_framed || (stands_out && !bulleted && entries(text).len() == 1);
        if is_marked && (whole.starts_with("# ") || !self.mostly_lies_in_grid(text)) {
            return match fragment.place {
                Place::Above => Role::Title(heading_text),
                _ if is_framed || (fragment.opens && fragment.before_key) => Role::Aside,
                _ => Role::Doubtful,
            };
        }
        let entry_count = entries(text).len();
        let is_sentence = match vocabulary::instruction_words(text) {
            _ if word_count < 2 || word_count * 2 < entry_count * 3 && !text.ends_with('.') => false,
            0 => {
                word_count > 3
                    && word_count >= entry_count * 2
                    && text.ends_with(['.', '!', '?'])
                    && text.contains(char::is_lowercase)
            }
            1 => {
                word_count > entry_count
                    && (word_count > 2 && word_count < 9 && (fragment.opens || closes) && Case::of(text) == Case::Title
                        || text.ends_with(['.', '!'])
                        || text.ends_with(|c: char| c.is_ascii_digit()))
            }
            _ => word_count > 2 || text.ends_with('!'),
        };
        if !is_sentence || self.mostly_lies_in_grid(text) {
            return Role::Entries(text);
        }
        match fragment.place {
            Place::Above
                if word_count < 7 && !text.ends_with(['.', '!', '?']) && vocabulary::instruction_words(text) < 3 =>
            {
                Role::Title(text)
            }
            _ if word_count > 5 || (fragment.opens && !bulleted) => Role::Aside,
            _ if bulleted || !closes => Role::Entries(text),
            _ => Role::Doubtful,
        }
    }

    /// The role of `label: rest`, which may be a heading and its words, a word and its clue, or a remark.
    fn labelled_role(&self, fragment: &Fragment<'a>, label: &'a str, rest: &'a str, text: &'a str) -> Role<'a> {
        let listed = entries(rest);
        if listed.is_empty() {
            return if vocabulary::names_key(label) {
                Role::KeyHeading
            } else if vocabulary::is_form(label) || vocabulary::mentions_puzzle(label) && !vocabulary::names_list(label)
            {
                Role::Aside
            } else {
                Role::ListHeading
            };
        }
        if vocabulary::names_key(label) {
            return Role::Answers(if rest.contains(|c: char| c.is_ascii_digit()) { "" } else { rest });
        }
        if vocabulary::names_title(label) {
            return Role::Title(rest);
        }
        if let (Ok(count), false) = (rest.parse(), self.of_digits) {
            return if vocabulary::names_list(label) { Role::Count(count) } else { Role::Aside };
        }
        let is_secret =
            label.to_lowercase().contains("message") || (listed.len() == 1 && label.to_lowercase().contains("secret"));
        let is_directions = listed.iter().all(|entry| entry.len() <= 2);
        if vocabulary::names_list(label) && !is_secret && !is_directions {
            return Role::Entries(rest);
        }
        if self.lies_in_grid(label) && (listed.len() < 2 || !self.mostly_lies_in_grid(rest)) {
            return if !text.contains(':') && self.mostly_lies_in_grid(rest) {
                Role::Entries(text)
            } else {
                Role::Word(label)
            };
        }
        let is_list = listed.len() > 2
            && listed.iter().all(|entry| tokens(entry).count() < 3)
            && vocabulary::instruction_words(rest) == 0
            && !label.to_lowercase().starts_with("direction");
        match fragment.place {
            _ if is_secret || is_directions => Role::Aside,
            _ if is_list
                || (self.mostly_lies_in_grid(rest) && (listed.len() > 1 || fragment.place != Place::Above)) =>
            {
                Role::Entries(rest)
            }
            Place::Above if vocabulary::mentions_puzzle(label) || !text.contains(':') => Role::Title(text),
            _ if vocabulary::is_form(label) || tokens(label).count() > 3 || vocabulary::instruction_words(text) > 0 => {
                Role::Aside
            }
            _ => Role::Doubtful,
        }
    }

    /// Tells paragraphs of words from titles and footers, which only the other paragraphs can show.
    fn weigh_paragraphs(&self, roles: &mut [Role<'a>]) {
        let mut paragraphs: Vec<Vec<usize>> = Vec::new();
        let mut headed = Vec::new();
        let mut start = 0;
        for paragraph in self.fragments.chunk_by(|_, next| !next.opens) {
            let indices = start..start + paragraph.len();
            start = indices.end;
            self.settle_clues(roles, indices.clone());
            let worded: Vec<usize> = indices.filter(|&index| roles[index].has_words()).collect();
            if let Some(&first) = worded.first() {
                let has_label = labelled(self.fragments[first].text).is_some();
                headed.push(has_label || (first > 0 && matches!(roles[first - 1], Role::ListHeading | Role::Count(_))));
                paragraphs.push(worded);
            }
        }
        let place = |paragraph: &[usize]| self.fragments[paragraph[0]].place;
        if paragraphs.len() == 1 && place(&paragraphs[0]) != Place::Above {
            return;
        }
        let text = |role: &Role<'a>| match *role {
            Role::Entries(text) | Role::Word(text) => text,
            _ => "",
        };
        let tallies: Vec<(usize, usize)> = paragraphs
            .iter()
            .map(|lines| {
                lines
                    .iter()
                    .take(100)
                    .map(|&index| self.tally(text(&roles[index])))
                    .fold((0, 0), |sum, (found, all)| (sum.0 + found, sum.1 + all))
            })
            .collect();
        // The list proper: the paragraph with most words in the grid, and then one that is not above it.
        let rank = |&index: &usize| {
            let (is_above, (found, all)) = (place(&paragraphs[index]) == Place::Above, tallies[index]);
            (
                if is_above && (found * 2 <= all || all == 1) && !headed[index] { 0 } else { found },
                headed[index],
                !is_above,
                paragraphs[index].len(),
            )
        };
        let Some(main) = (0..paragraphs.len()).rev().max_by_key(rank) else { return };
        let case = Case::of(text(&roles[paragraphs[main][paragraphs[main].len() - 1]]));
        for (index, lines) in paragraphs.iter().enumerate() {
            let ((found, all), first) = (tallies[index], text(&roles[lines[0]]));
            let has_many = lines.len() > 2 || entries(first).len() > 2;
            let is_list = match place(lines) {
                _ if headed[index] => true,
                Place::Above if index == main => {
                    found * 2 > all
                        || has_many
                        || (lines.len() == 2 && lines.iter().all(|&line| !text(&roles[line]).contains(' ')))
                }
                Place::Above => {
                    (found * 2 > all
                        && (all > 1
                            || (paragraphs[main].len() == 1
                                && tallies[main].1 == 1
                                && place(&paragraphs[main]) == Place::Above)))
                        || (has_many && found > 0)
                }
                Place::Beside | Place::Apart => true,
                Place::Below => {
                    let is_prose = |&line: &usize| matches!(roles[line], Role::Entries(text) if text.contains(' ') && Case::of(text) != case && entries(text).len() == 1 && text.len() == self.fragments[line].text.len());
                    index == main
                        || found * 3 > all
                        || paragraphs[main].len() == 1 && tallies[main].1 == 1
                        || !lines.iter().all(is_prose)
                }
            };
            let is_topped = place(lines) == Place::Above
                && lines.len() > 2
                && !headed[index]
                && !self.mostly_lies_in_grid(first)
                && lines[1..].iter().all(|&line| Case::of(text(&roles[line])) != Case::of(first));
            for (position, &line) in lines.iter().enumerate() {
                if is_list && !(is_topped && position == 0) {
                    continue;
                }
                let could_be_title = place(lines) == Place::Above && (lines.len() <= 2 || is_topped);
                roles[line] = if could_be_title { Role::Title(text(&roles[line])) } else { Role::Doubtful };
            }
        }
    }

    /// In a paragraph of words with clues, a line whose word is not in the grid is one too.
    fn settle_clues(&self, roles: &mut [Role<'a>], paragraph: std::ops::Range<usize>) {
        let label = |index: usize| labelled(without_bullet(self.fragments[index].text).0).map(|(label, _)| label);
        let is_clued = |&index: &usize| matches!(roles[index], Role::Word(word) if word.len() < self.fragments[index].text.len() && label(index).is_some());
        if paragraph.clone().filter(is_clued).count() * 2 >= paragraph.len() {
            for index in paragraph {
                if let Some(label) =
                    label(index).filter(|_| !matches!(roles[index], Role::ListHeading | Role::KeyHeading))
                {
                    roles[index] = Role::Word(label);
                }
            }
        }
    }

    fn listing(&self, roles: &[Role<'a>]) -> Result<Listing, Error> {
        let mut listing = Listing::default();
        let only_answers = !roles.iter().any(Role::has_words);
        let spacing = self.spacing(roles);
        let mut words: Vec<&str> = Vec::with_capacity(roles.len());
        let mut counts = Vec::new();
        for (fragment, &role) in self.fragments.iter().zip(roles) {
            let before = words.len();
            match role {
                Role::Word(word) => words.push(word),
                Role::Entries(text) => self.push_entries(text, spacing, &mut words),
                Role::Answers(text) if only_answers => self.push_entries(text, spacing, &mut words),
                Role::Doubtful if fragment.place == Place::Apart && !fragment.text.contains(':') => {
                    words.push(fragment.text)
                }
                Role::Doubtful if listing.notes.len() < MOST_NOTES => {
                    listing.notes.push(format!(
                        "Line {}, {}, is not read as a word.",
                        fragment.line,
                        quote(fragment.text)
                    ));
                }
                Role::Title(title) if fragment.place == Place::Above && listing.title.is_none() => {
                    listing.title = Some(title.into())
                }
                Role::Count(count) => counts.push((fragment, count, before)),
                _ => {}
            }
            words[before..].iter().try_for_each(|word| check_length(word, Some(fragment.line)))?;
        }
        for &(fragment, count, before) in counts.iter().rev().take(100) {
            let following = words.len() - before;
            if count == following || fragment.place == Place::Above {
                continue;
            }
            if is_number(fragment.text) && (self.of_digits || fragment.text.len() > 2) {
                words.insert(before, fragment.text);
            } else if counts.len() == 1 && following > 0 {
                listing.notes.push(format!(
                    "Line {} counts {}, but the list has {following}.",
                    fragment.line,
                    counted(count, "word")
                ));
            }
        }
        listing.words = words.into_iter().map(String::from).collect();
        Ok(listing)
    }

    fn spacing(&self, roles: &[Role<'a>]) -> Spacing {
        let (mut lines, mut single, mut spaced, mut numbered) = (0, 0, 0, 0);
        for role in roles.iter().filter(|role| role.has_words()) {
            let listed = if let Role::Entries(text) = role { entries(text) } else { Vec::new() };
            let is_parted = |entry: &str| entry.contains(' ') && !self.lies_in_grid(entry);
            let has_number = |entry: &&str| entry.split_once(' ').is_some_and(|(first, _)| is_number(first));
            lines += 1;
            numbered += usize::from(!self.of_digits && listed.first().is_some_and(has_number));
            match listed[..] {
                [] => single += 1,
                [only] if !is_parted(only) => single += 1,
                [only] if only.split(' ').count() > 2 && self.mostly_lies_in_grid(only) => spaced += 1,
                _ => {}
            }
        }
        Spacing {
            joins: single * 2 > lines,
            parts: spaced > 0 && spaced * 2 >= lines - single,
            numbered: numbered * 2 > lines,
            lines,
        }
    }

    fn push_entries(&self, text: &'a str, spacing: Spacing, words: &mut Vec<&'a str>) {
        let listed = entries(text);
        let is_alone = listed.len() == 1;
        let is_index = |entry: &str| !self.of_digits && entry.len() < 4 && is_number(entry);
        for mut entry in listed.into_iter().filter(|entry| is_alone || !is_index(entry)) {
            if let Some((_, rest)) = entry.split_once(' ').filter(|(first, _)| spacing.numbered && is_index(first)) {
                entry = rest;
            }
            let parts = entry.split(' ');
            let is_parted = !spacing.joins && entry.contains(' ') && !self.lies_in_grid(entry) && {
                let telling = tokens(entry).filter(|token| is_telling(token));
                let found = telling.clone().filter(|token| self.lies_in_grid(token)).count();
                let is_long = parts.clone().count() > 3
                    && parts.clone().all(|part| part.len() > 1)
                    && parts.clone().all(|part| Case::of(part) == Case::of(&entry[..entry.find(' ').unwrap_or(0)]));
                (is_alone && spacing.parts && !parts.clone().all(|part| length(part) == 1))
                    || (found * 2 > telling.count() && found > 1)
                    || (is_alone && is_long && (spacing.lines == 1 || parts.clone().count() > 4))
            };
            if is_parted {
                words.extend(parts.filter(|part| *part != "&" && !is_index(part) && (*part != "and" || is_alone)));
            } else {
                words.push(entry);
            }
        }
    }
}

/// What a space means in a list.
#[derive(Clone, Copy)]
struct Spacing {
    /// Most lines hold one entry, so it joins a phrase.
    joins: bool,
    /// Most longer lines hold words with only spaces between them.
    parts: bool,
    /// Most lines start with a number and a space.
    numbered: bool,
    lines: usize,
}

fn heading(text: &str, place: Place) -> Role<'_> {
    match place {
        _ if vocabulary::names_key(text) => Role::KeyHeading,
        _ if vocabulary::names_list(text) => Role::ListHeading,
        Place::Above => Role::Title(text),
        _ => Role::Aside,
    }
}
