//! The line that is being typed.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::render::printable;

#[derive(Default)]
pub(super) struct Editor {
    text: String,
    /// In bytes.
    cursor: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Edit {
    Insert(char),
    Backspace,
    Delete,
    Clear,
    Left,
    Right,
    Home,
    End,
}

impl Editor {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn apply(&mut self, edit: Edit) {
        let (before, after) = self.text.split_at(self.cursor);
        let left = self.cursor - before.graphemes(true).next_back().map_or(0, str::len);
        let right = self.cursor + after.graphemes(true).next().map_or(0, str::len);
        match edit {
            Edit::Insert(character) => {
                self.text.insert(self.cursor, character);
                self.cursor += character.len_utf8();
            }
            Edit::Backspace => {
                self.text.replace_range(left..self.cursor, "");
                self.cursor = left;
            }
            Edit::Delete => self.text.replace_range(self.cursor..right, ""),
            Edit::Clear => *self = Self::default(),
            Edit::Left => self.cursor = left,
            Edit::Right => self.cursor = right,
            Edit::Home => self.cursor = 0,
            Edit::End => self.cursor = self.text.len(),
        }
    }

    /// The text from where the cursor is within `width` columns, and the cursor's column in that.
    pub fn shown(&self, width: usize) -> (String, usize) {
        let (before, after) = self.text.split_at(self.cursor);
        let before = printable(before);
        let fitting = before.char_indices().map(|(start, _)| &before[start..]).find(|end| end.width() < width);
        let before = fitting.unwrap_or("");
        (format!("{before}{}", printable(after)), before.width())
    }
}
