//! Looks into JSON values one level at a time. They stay unparsed until then, so a large grid is read row by row.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::grid::GRID_NAMES;
use crate::parse::letters::length;

/// A member of an object.
#[derive(Clone)]
pub(super) struct Field<'a> {
    /// In lower case.
    pub name: String,
    pub value: &'a RawValue,
}

impl Field<'_> {
    pub fn name_has_any(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.name.contains(part))
    }
}

/// The items of an array, or of an object that [stands for one](as_array).
pub(super) fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    if is_array(value) { serde_json::from_str(value.get()).ok() } else { as_array(&members(value)?) }
}

/// An object's fields in the order written, unless it stands for an array.
pub(super) fn fields(value: &RawValue) -> Option<Vec<Field<'_>>> {
    members(value).filter(|members| as_array(members).is_none())
}

fn members(value: &RawValue) -> Option<Vec<Field<'_>>> {
    let map: BTreeMap<String, &RawValue> = is_object(value).then(|| serde_json::from_str(value.get()).ok())??;
    let mut members: Vec<Field> =
        map.into_iter().map(|(name, value)| Field { name: name.to_lowercase(), value }).collect();
    members.sort_by_key(|member| member.value.get().as_ptr());
    Some(members)
}

/// The values of some members, if they are rows or words whose names count them: `"0"`, `"1"` or `"row1"`, `"row2"`.
fn as_array<'a>(members: &[Field<'a>]) -> Option<Vec<&'a RawValue>> {
    let mut numbered: Vec<((&str, usize), &RawValue)> =
        members.iter().map(|member| Some((split_number(&member.name)?, member.value))).collect::<Option<_>>()?;
    numbered.sort_by_key(|&(name, _)| name);
    let [((stem, first @ (0 | 1)), _), _, ..] = numbered[..] else { return None };
    let counts_up = numbered.iter().zip(first..).all(|(&(name, _), number)| name == (stem, number));
    let values: Vec<&RawValue> = numbered.into_iter().map(|(_, value)| value).collect();
    (counts_up && !GRID_NAMES.contains(&stem) && values.iter().copied().all(is_row_or_word)).then_some(values)
}

fn is_row_or_word(value: &RawValue) -> bool {
    let is_cell = |item: &&RawValue| string(item).is_some_and(|text| length(&text) <= 1);
    match string(value) {
        Some(text) => !text.contains('\n'),
        None => is_array(value) && items(value).is_some_and(|cells| cells.iter().all(is_cell)),
    }
}

/// `row12` is `row` and 12.
fn split_number(name: &str) -> Option<(&str, usize)> {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?))
}

/// The value of the first of these names that a field has.
pub(super) fn named<'a>(fields: &[Field<'a>], names: &[&str]) -> Option<&'a RawValue> {
    names.iter().find_map(|wanted| Some(fields.iter().find(|field| field.name == *wanted)?.value))
}

pub(super) fn string(value: &RawValue) -> Option<Cow<'_, str>> {
    let inner = value.get().strip_prefix('"')?.strip_suffix('"')?;
    if inner.contains('\\') {
        serde_json::from_str::<String>(value.get()).ok().map(Cow::from)
    } else {
        Some(inner.into())
    }
}

/// The text of a cell or a word: a string, a number, or an object that holds one under one of these names.
pub(super) fn scalar<'a>(value: &'a RawValue, names: &[&str]) -> Option<Cow<'a, str>> {
    match value.get().as_bytes().first()? {
        b'n' => Some("".into()),
        b'0'..=b'9' => Some(value.get().into()),
        b'{' => {
            let fields = fields(value)?;
            names.iter().find_map(|&name| string(named(&fields, &[name])?))
        }
        _ => string(value),
    }
}

pub(super) fn is_array(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

pub(super) fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

pub(super) fn is_array_of_arrays(value: &RawValue) -> bool {
    items(value).is_some_and(|rows| rows.first().is_some_and(|row| items(row).is_some()))
}
