//! Reads puzzles from JSON, and from the near-JSON of source code.
//!
//! This file finds the objects and arrays that are puzzles. In each object one field is the [`grid`] and one the
//! [`list`](mod@list), told by their shapes and names, and the [`audit`] looks at the others. Rows and cells may be
//! [`records`], and a list a [`series`] of strings anywhere. [`value`] has the helpers that look into JSON.

mod audit;
mod grid;
mod list;
mod records;
mod series;
mod value;

use serde_json::value::RawValue;

use self::value::{Field, fields, is_array_of_arrays, items, named, string};
use super::literal;
use crate::{Error, ErrorKind, Puzzle};

/// How deep in other objects and arrays a puzzle may lie.
const DEEPEST: usize = 4;
/// The names of a grid's sides, in lower case and without underscores.
const ROW_COUNTS: &[&str] = &["rows", "height", "rowcount", "numrows", "nrows", "gridrowcount", "gridrows"];
const COLUMN_COUNTS: &[&str] = &[
    "columns",
    "cols",
    "width",
    "colcount",
    "columncount",
    "numcols",
    "numcolumns",
    "ncols",
    "gridcolcount",
    "gridcols",
    "gridcolumns",
];

/// The puzzles of a JSON text, or `None` if the text is not meant as JSON.
pub(super) fn read(text: &str) -> Option<Result<Vec<Puzzle>, Error>> {
    if !literal::may_be(text) {
        return None;
    }
    let error = match values(text) {
        Ok(values) => return puzzles_of(&values),
        Err(error) => error,
    };
    match values(&literal::to_json(text)) {
        Ok(values) => puzzles_of(&values),
        Err(_) if opens_as_object(text) => {
            Some(Err(ErrorKind::Damaged.error(format!("this is not valid JSON: {error}"))))
        }
        Err(_) => None,
    }
}

/// The words of a JSON list, or of the list in a JSON object.
pub(super) fn word_list(text: &str) -> Option<Vec<String>> {
    let value: &RawValue = serde_json::from_str(text).ok().filter(|_| text.trim_start().starts_with(['[', '{']))?;
    let Some(fields) = fields(value) else { return list::read(value) };
    fields.iter().filter(|field| list::names_words(&field.name)).find_map(|field| list::read(field.value))
}

fn values(text: &str) -> serde_json::Result<Vec<&RawValue>> {
    serde_json::Deserializer::from_str(text).into_iter().collect()
}

/// Whether a text starts with a brace, a quoted name and a colon.
fn opens_as_object(text: &str) -> bool {
    let from_name = text.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    from_name.and_then(|rest| rest.split_once('"')).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Several values in a row are puzzles, or a grid and its list. Otherwise they are the rows of a typed grid.
fn puzzles_of(values: &[&RawValue]) -> Option<Result<Vec<Puzzle>, Error>> {
    let may_be_puzzle = |value: &RawValue| fields(value).is_some() || is_array_of_arrays(value);
    if let [rows, words] = *values
        && is_array_of_arrays(rows)
        && !may_be_puzzle(words)
    {
        return Some(grid::read(rows, None).map(|grid| vec![Puzzle::new(grid, list::read(words).unwrap_or_default())]));
    }
    let are_puzzles = values.len() <= 1 || values.iter().copied().all(may_be_puzzle);
    are_puzzles.then(|| {
        let mut puzzles = Vec::new();
        values.iter().try_for_each(|value| collect(value, 0, &mut puzzles))?;
        if puzzles.is_empty() {
            values.iter().try_for_each(|value| collect_unlikely(value, 0, &mut puzzles))?;
        }
        if !puzzles.is_empty() && puzzles.iter().all(|puzzle| puzzle.words.is_empty()) {
            let all = series::in_values(values);
            puzzles.iter_mut().try_for_each(|puzzle| series::add_list(puzzle, &all))?;
        }
        let advice = "no grid was found in the JSON: give its rows as \"grid\": [\"CAT\", \"DOG\"]";
        if puzzles.is_empty() { Err(ErrorKind::NoGrid.error(advice)) } else { Ok(puzzles) }
    })
}

/// Adds the puzzles in a value, which lies inside `depth` others.
fn collect(value: &RawValue, depth: usize, puzzles: &mut Vec<Puzzle>) -> Result<(), Error> {
    if depth > DEEPEST {
        return Ok(());
    } else if let Some(fields) = fields(value) {
        return collect_from_object(&fields, depth, puzzles);
    }
    let items = items(value).unwrap_or_default();
    match items.first() {
        // An array with no name can be a grid, or a series of them, only if it is all that there is.
        Some(first) if depth == 0 && is_array_of_arrays(first) => collect_grids_and_lists(&items, puzzles)?,
        Some(_) if depth == 0 && !items.iter().take(2).any(|item| fields(item).is_some()) => {
            puzzles.push(Puzzle::new(grid::read(value, None)?, Vec::new()))
        }
        _ => items.into_iter().try_for_each(|item| collect(item, depth + 1, puzzles))?,
    }
    Ok(())
}

fn collect_grids_and_lists(items: &[&RawValue], puzzles: &mut Vec<Puzzle>) -> Result<(), Error> {
    for item in items {
        match puzzles.last_mut().filter(|_| !is_array_of_arrays(item)) {
            Some(last) => last.words.extend(list::read(item).unwrap_or_default()),
            None => puzzles.push(Puzzle::new(grid::read(item, None)?, Vec::new())),
        }
    }
    Ok(())
}

fn collect_from_object(fields: &[Field], depth: usize, puzzles: &mut Vec<Puzzle>) -> Result<(), Error> {
    let before = puzzles.len();
    let is_grid = |it: &grid::Candidate| it.is_likely || !has_larger_grid_inside(fields, it.index, depth);
    if let Some(likeliest) = grid::likeliest(fields).filter(is_grid).map(|it| it.index) {
        puzzles.push(puzzle(fields, likeliest)?);
        for other in (0..fields.len()).filter(|&other| other != likeliest) {
            if grid::is_another(&fields[other], &puzzles[before].grid) {
                puzzles.push(puzzle(fields, other)?);
            }
        }
        return Ok(());
    }
    let mut others = Vec::new();
    for field in fields {
        let count = puzzles.len();
        collect(field.value, depth + 1, puzzles)?;
        others.extend((puzzles.len() == count).then(|| field.clone()));
    }
    add_list_beside(&mut puzzles[before..], &others)?;
    // In an outermost object with no other grid, a text of equal lines is one, whatever its name.
    if puzzles.len() == before && depth == 0 {
        let text = fields.iter().position(grid::has_equal_lines);
        puzzles.extend(text.map(|text| puzzle(fields, text)).transpose()?);
    }
    Ok(())
}

/// Adds the objects whose grid is a text of equal lines under any name, or the records of its cells. A clue or the
/// cells of a word may look the same, so this is for files with no other grid.
fn collect_unlikely(value: &RawValue, depth: usize, puzzles: &mut Vec<Puzzle>) -> Result<(), Error> {
    if depth > DEEPEST {
        return Ok(());
    }
    let Some(mut fields) = fields(value) else {
        return items(value).into_iter().flatten().try_for_each(|item| collect_unlikely(item, depth + 1, puzzles));
    };
    // A key is neither read nor looked into, but `answerWords` may be the list.
    fields.retain(|field| !grid::is_named_as_key(field) || list::names_words(&field.name));
    let may_be_grid = |field: &Field| {
        (grid::has_equal_lines(field) && !list::names_words(&field.name)) || grid::has_records_of_cells(field)
    };
    let texts: Vec<usize> = (0..fields.len()).filter(|&index| may_be_grid(&fields[index])).collect();
    match texts[..] {
        [] => {
            let before = puzzles.len();
            fields.iter().try_for_each(|field| collect_unlikely(field.value, depth + 1, puzzles))?;
            fields.retain(|field| list::names_words(&field.name));
            add_list_beside(&mut puzzles[before..], &fields)
        }
        [only] => puzzle(&fields, only).map(|puzzle| puzzles.push(puzzle)),
        _ => Err(ErrorKind::NoGrid.error("several texts in the JSON may be the grid: name one \"grid\"")),
    }
}

/// The list of an only puzzle may lie in the fields beside the object that holds its grid.
fn add_list_beside(puzzles: &mut [Puzzle], fields: &[Field]) -> Result<(), Error> {
    match puzzles {
        [only] if only.words.is_empty() => add_list(only, fields),
        _ => Ok(()),
    }
}

/// Whether a field that only its even strings speak for, such as `["en", "fr"]`, is outdone by a grid in another field.
fn has_larger_grid_inside(fields: &[Field], candidate: usize, depth: usize) -> bool {
    let cells = grid::read(fields[candidate].value, None).map_or(0, |grid| grid.size().cells());
    let mut others = fields.iter().filter(|field| !grid::is_named_as_key(field));
    others.any(|field| grid::most_cells(field.value, DEEPEST.saturating_sub(depth)) > cells)
}

/// The puzzle of an object, one of whose fields is its grid.
fn puzzle(fields: &[Field], grid_field: usize) -> Result<Puzzle, Error> {
    let field = |name: &&str| fields.iter().find(|field| field.name.chars().filter(|&it| it != '_').eq(name.chars()));
    let number = |names: &[&str]| names.iter().find_map(field)?.value.get().parse::<usize>().ok();
    let (rows, columns) = (number(ROW_COUNTS), number(COLUMN_COUNTS));
    let mut puzzle = Puzzle::new(grid::read(fields[grid_field].value, columns.or(number(&["size"])))?, Vec::new());
    let title = named(fields, &["title", "name", "theme"]).and_then(string);
    puzzle.title = title.map(|title| title.trim().to_owned()).filter(|title| !title.is_empty());
    puzzle.notes.extend(audit::size(&puzzle.grid, rows.zip(columns)).map(|note| note.to_string()));
    let mut others = fields.to_vec();
    others.remove(grid_field);
    add_list(&mut puzzle, &others)?;
    Ok(puzzle)
}

fn add_list(puzzle: &mut Puzzle, fields: &[Field]) -> Result<(), Error> {
    puzzle.words = list::likeliest(fields, &puzzle.grid)?;
    if series::is_needed(puzzle) {
        series::add_list(puzzle, &series::in_fields(fields))?;
    }
    for note in audit::list(fields, puzzle).iter().map(ToString::to_string) {
        // A series may have had the same note.
        if !puzzle.notes.contains(&note) {
            puzzle.notes.push(note);
        }
    }
    Ok(())
}
