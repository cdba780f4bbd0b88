//! Hash tables for keys made of small integers, on which the standard hasher would take most of the time.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(super) type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<Mixer>>;

/// Spreads the bits of `value` over the whole word.
pub(super) fn mix(value: u64) -> u64 {
    let product = u128::from(value) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

#[derive(Default)]
pub(super) struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for word in words.iter().copied().map(u32::from_ne_bytes).chain(rest.iter().copied().map(u32::from)) {
            self.0 = mix(self.0 ^ u64::from(word));
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
