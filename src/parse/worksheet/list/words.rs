//! Turns the entries of a list into its words: one entry may be several words, and two entries one.

use super::context::Context;
use super::fragment::Fragment;
use super::middle::Middle;
use super::spacing::Spacing;
use super::wraps::{self, Verdict};
use super::{Listing, Role, order};
use crate::Grid;
use crate::parse::note::ListNote;

impl Listing<'_> {
    pub(super) fn collect_words(&mut self, all: &Context, grid: &Grid, middle: Middle) {
        let indices = (0..self.parts.len()).filter(|&part| self.parts[part].role == Role::Entry);
        let mut indices: Vec<usize> = indices.collect();
        let entries: Vec<&Fragment> = indices.iter().map(|&index| &all.fragments[index]).collect();
        let line_of = |entry: &Fragment| all.layout.line_of[entry.source];
        let lines: Vec<&[&Fragment]> = entries.chunk_by(|a, b| line_of(a) == line_of(b)).collect();
        let is_plain = entries.iter().all(|entry| all.texts[entry.source].piece.style.is_plain_entry);
        let spacing = Spacing::of(&lines, all.lookup, is_plain);
        let mut entries_on_line = vec![0; all.layout.lines.len()];
        entries.iter().for_each(|entry| entries_on_line[line_of(entry)] += 1);
        if all.is_on_paper {
            order::by_columns(&mut indices, all.fragments, all.texts, all.layout);
        }
        let wraps = wraps::find(&indices, all, grid);
        // The word that each part ends in.
        let mut last_words = vec![0; self.parts.len()];
        for part in indices {
            let (entry, first_word) = (&all.fragments[part], self.words.len());
            let piece = all.texts[entry.source].piece;
            // A picture's reader has already said where its words end.
            if piece.is_pictured() {
                self.words.push(entry.text.into());
            } else if let Some(phrase) =
                spacing.push_words(entry, entries_on_line[line_of(entry)] == 1, &mut self.words)
            {
                self.notes.push((part, ListNote::PartedPhrase(phrase.into()).into()));
            }
            last_words[part] = self.words.len().saturating_sub(1);
            if let Some(wrap) = wraps.get(&part).filter(|_| self.words.len() > first_word) {
                self.wraps.insert(part, *wrap);
                let earlier = last_words[wrap.upper];
                let joined = wraps::joined(&self.words[earlier], &self.words[first_word]);
                self.notes.extend(wrap.verdict.note(&joined).map(|note| (part, note.into())));
                if wrap.verdict != Verdict::Doubtful {
                    self.words[earlier] = joined;
                    self.words.remove(first_word);
                    let is_used_up = self.words.len() == first_word;
                    last_words[part] = if is_used_up { earlier } else { self.words.len() - 1 };
                    self.parts[part].role = if is_used_up { Role::Continuation } else { Role::Entry };
                }
            }
            self.words.extend(middle.after(entry.source).iter().map(|text| text.piece.text.clone()));
            self.notes.extend(entry.cut_from.map(|phrase| (part, ListNote::PartedPhrase(phrase.into()).into())));
            self.notes.extend(piece.note.as_deref().map(|note| (part, note.clone())));
        }
    }
}
