//! Spreads the like steps of reading a book over threads. One worksheet is read sooner than they are started.

use rayon::prelude::*;

/// So many tables repay starting threads for a light step. A puzzle's list is heavier, and two of those do.
pub(super) const MANY_TABLES: usize = 100;

/// The result of some work on each item, in order.
pub(super) fn map<T: Send, R: Send>(items: Vec<T>, on_threads: bool, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    if on_threads { items.into_par_iter().map(work).collect() } else { items.into_iter().map(work).collect() }
}
