//! Finds the strings that belong together anywhere in a JSON text, whatever wraps them.
//!
//! A series is what the items of one array or object hold at the same path, such as each `node.value` of `edges`.
//! Where no field has the shape of a list or of a grid, a series may be one.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::value::{Field, fields, items, string};
use crate::parse::letters::length;

/// How deep a series may lie. An export from a database wraps each value in two or three objects.
const DEEPEST: usize = 8;
/// The fields that hold what is not to be listed: a hidden message, or what the grid reads in place of an absent word.
const UNLISTED: [&str; 3] = ["secret", "message", "near"];

pub(super) struct Series<'a> {
    /// The names of the fields that lead to it, in lower case.
    pub names: Vec<String>,
    pub strings: Vec<Cow<'a, str>>,
}

/// Every series of two strings or more.
pub(super) fn all<'a>(values: &[&'a RawValue]) -> Vec<Series<'a>> {
    let mut walk = Walk::default();
    values.iter().for_each(|value| drop(walk.visit(value, 0)));
    walk.series
}

/// The same in some fields of an object.
pub(super) fn in_fields<'a>(fields: &[Field<'a>]) -> Vec<Series<'a>> {
    let mut walk = Walk::default();
    walk.visit_object(fields.to_vec(), 0);
    walk.series
}

/// A string, and the names that lead to it from some object.
type Leaf<'a> = (Vec<String>, Cow<'a, str>);

#[derive(Default)]
struct Walk<'a> {
    /// Those that lead to the value which is being visited.
    names: Vec<String>,
    series: Vec<Series<'a>>,
}

impl<'a> Walk<'a> {
    /// Adds the series in a value, and returns its strings that are in no array.
    fn visit(&mut self, value: &'a RawValue, depth: usize) -> Vec<Leaf<'a>> {
        if let Some(text) = string(value) {
            return vec![(Vec::new(), text)];
        } else if depth == DEEPEST {
            return Vec::new();
        } else if let Some(fields) = fields(value) {
            return self.visit_object(fields, depth);
        }
        let items = items(value).filter(|items| !items.first().is_some_and(|first| is_cell_or_row(first)));
        let leaves: Vec<Leaf> = items.into_iter().flatten().flat_map(|item| self.visit(item, depth + 1)).collect();
        self.add(leaves);
        Vec::new()
    }

    /// The members of an object are a series only if their names are keys, as `row1` and `3,4` are.
    fn visit_object(&mut self, fields: Vec<Field<'a>>, depth: usize) -> Vec<Leaf<'a>> {
        let (mut keyed, mut named) = (Vec::new(), Vec::new());
        for field in fields.into_iter().filter(|field| !field.name_has_any(&UNLISTED)) {
            let stem = field.name.trim_end_matches(|character: char| !character.is_alphabetic());
            self.names.push(field.name.clone());
            let leaves = self.visit(field.value, depth + 1);
            self.names.pop();
            let under_stem = leaves.into_iter().map(|(path, text)| ([vec![stem.to_owned()], path].concat(), text));
            if stem.len() < field.name.len() { keyed.extend(under_stem) } else { named.extend(under_stem) }
        }
        self.add(keyed);
        named
    }

    fn add(&mut self, leaves: Vec<Leaf<'a>>) {
        let mut by_path: BTreeMap<Vec<String>, Vec<Cow<str>>> = BTreeMap::new();
        for (path, text) in leaves {
            by_path.entry(path).or_default().push(text);
        }
        for (path, strings) in by_path.into_iter().filter(|(_, strings)| strings.len() > 1) {
            self.series.push(Series { names: [self.names.clone(), path].concat(), strings });
        }
    }
}

/// The cells of a large grid would take long to show that they are no words.
fn is_cell_or_row(value: &RawValue) -> bool {
    let is_cell = |value: &RawValue| string(value).is_some_and(|text| length(&text) <= 1);
    is_cell(value) || items(value).is_some_and(|cells| cells.iter().all(|cell| is_cell(cell)))
}
