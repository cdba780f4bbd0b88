//! What the textbook searches ask of the thing that they look for: a plain key, or a [pattern](super::pattern).

use super::board::Board;

/// Something that cells spell, one after another. Progress is counted from 0 to [`Word::end`].
pub(super) trait Word {
    fn end(&self) -> usize;

    /// The progress once the cell at `index` has been read, unless that cell does not come next.
    fn advance(&self, done: usize, board: &Board, index: usize) -> Option<usize>;
}

/// A key, in which progress is counted in bytes.
impl Word for str {
    #[inline]
    fn end(&self) -> usize {
        self.len()
    }

    #[inline]
    fn advance(&self, done: usize, board: &Board, index: usize) -> Option<usize> {
        let (rest, tile) = (&self.as_bytes()[done..], board.key(board.id(index)).as_bytes());
        // Most tiles are one byte, and most differ from the word's next, so most calls need no more than this.
        if tile.first()? != rest.first()? {
            return None;
        }
        (tile.len() == 1 || rest.starts_with(tile)).then_some(done + tile.len())
    }
}
