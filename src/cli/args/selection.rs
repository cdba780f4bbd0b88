//! The value of `--puzzle`: numbers and ranges, such as `3-7,9`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Result, ensure};

/// Some of a file's puzzles, counted from 1.
#[derive(Clone, Debug)]
pub(in crate::cli) struct Selection(Vec<RangeInclusive<usize>>);

impl Selection {
    pub fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// It is an error to name a puzzle past the last.
    pub fn check_count(&self, count: usize) -> Result<()> {
        let highest = self.0.iter().map(|range| *range.end()).max().unwrap_or(0);
        ensure!(highest <= count, "there is no puzzle {highest}; the last is {count}");
        Ok(())
    }

    /// Those that are selected, each once and in their own order.
    pub fn pick<T>(&self, all: Vec<T>) -> Result<Vec<T>> {
        self.check_count(all.len())?;
        Ok(all.into_iter().zip(1..).filter(|&(_, number)| self.contains(number)).map(|(picked, _)| picked).collect())
    }
}

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges.map(Self).ok_or("it must be a whole number, at least 1, or numbers and rising ranges such as 3-7,9")
    }
}

fn range(text: &str) -> Option<RangeInclusive<usize>> {
    let number = |text: &str| text.trim().parse().ok().map(NonZeroUsize::get);
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some(number(first)?..=number(last)?).filter(|range| !range.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_puzzle_is_picked_once_and_in_order() {
        let selection: Selection = "5, 2-3,3".parse().unwrap();
        assert_eq!(selection.pick("abcde".chars().collect()).unwrap(), ['b', 'c', 'e']);
        assert_eq!(selection.pick(vec![0; 4]).unwrap_err().to_string(), "there is no puzzle 5; the last is 4");
    }

    #[test]
    fn what_names_no_puzzle_is_refused() {
        for text in ["", "0", "0-2", "3-2", "2-", "1,,2", "1-2-3", "two"] {
            assert!(text.parse::<Selection>().is_err(), "{text}");
        }
    }
}
