//! A flat, immutable trie. The build script compiles this file too, so it uses nothing of the crate.
//!
//! Edges carry symbols of 5 bits. The 30 commonest letters are a symbol each; any other is [`ESCAPE`] and a fixed
//! number of digits, so one node layout serves every script. Nodes lie level by level, each one's children side by
//! side in order of symbol: a child's place is the first child's plus a count of bits.

use std::borrow::Cow;
use std::collections::HashMap;

const DIRECT_LETTERS: usize = 30;
/// A symbol that no edge carries.
pub const NO_SYMBOL: u8 = 30;
pub const ESCAPE: u8 = 31;

pub type NodeId = u32;
pub const ROOT: NodeId = 0;

/// From the low end: a bit for each child's symbol, 31 bits for the first child's id, a bit if a word ends here.
#[derive(Clone, Copy, Default)]
pub struct Node(u64);

impl Node {
    #[inline(always)]
    pub fn at(nodes: &[[u8; 8]], id: NodeId) -> Self {
        Self(u64::from_le_bytes(nodes[id as usize]))
    }

    #[inline(always)]
    pub fn symbols(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn ends_word(self) -> bool {
        self.0 >> 63 == 1
    }

    #[inline(always)]
    pub fn has(self, symbol: u8) -> bool {
        self.symbols().wrapping_shr(symbol.into()) & 1 == 1
    }

    /// Meaningless unless the node [has](Self::has) the symbol.
    #[inline(always)]
    pub fn child(self, symbol: u8) -> NodeId {
        let earlier = self.symbols() & !u32::MAX.wrapping_shl(symbol.into());
        ((self.0 >> 32) as u32 & u32::MAX >> 1) + earlier.count_ones()
    }
}

pub struct Trie {
    /// Little-endian bytes, so that a trie embedded in the program is used where it lies.
    pub nodes: Cow<'static, [[u8; 8]]>,
    /// The direct letters in order of symbol, then the escaped ones, sorted.
    pub letters: Vec<char>,
}

/// Keys as symbols. Their text can be freed before the trie is built.
pub struct Encoded {
    /// It has its letters, and no nodes yet.
    trie: Trie,
    symbols: Vec<u8>,
    bounds: Vec<u32>,
}

impl Encoded {
    pub fn new<'k>(keys: impl Iterator<Item = &'k str> + Clone) -> Self {
        let trie = Trie { nodes: Cow::default(), letters: letters_by_symbol(keys.clone()) };
        let (symbols, bounds) = trie.encode_all(keys);
        Self { trie, symbols, bounds }
    }
}

impl Trie {
    /// The trie of these keys, and the node at which each ends.
    pub fn build(Encoded { mut trie, symbols, bounds }: Encoded) -> (Self, Vec<NodeId>) {
        let word = |word: u32| &symbols[bounds[word as usize] as usize..bounds[word as usize + 1] as usize];
        let mut order: Vec<u32> = (0..bounds.len() as u32 - 1).collect();
        if !order.is_sorted_by_key(|&index| word(index)) {
            let opening = |word: &[u8]| (0..6).fold(0, |key, at| key << 5 | word.get(at).map_or(0, |&s| u32::from(s)));
            let mut keyed: Vec<(u32, u32)> = order.iter().map(|&index| (opening(word(index)), index)).collect();
            keyed.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| word(a.1).cmp(word(b.1))));
            order.iter_mut().zip(keyed).for_each(|(place, (_, index))| *place = index);
        }

        // In sorted order, a word adds a node to each level past what it shares with the word before.
        let mut previous: &[u8] = &[];
        let mut level_changes: Vec<i64> = vec![0; order.iter().map(|&index| word(index).len()).max().unwrap_or(0) + 1];
        let mut shared: Vec<u32> = Vec::with_capacity(order.len());
        for current in order.iter().map(|&index| word(index)) {
            let same = current.iter().zip(previous).take_while(|(a, b)| a == b).count();
            level_changes[same] += 1;
            level_changes[current.len()] -= 1;
            shared.push(same as u32);
            previous = current;
        }
        // Where the next node of each level goes, the root's level being 0.
        let mut next_free: Vec<NodeId> = vec![1, 1];
        let mut level_size = 0;
        for (level, change) in level_changes.iter().enumerate() {
            level_size += change;
            next_free.push(next_free[level + 1] + level_size as NodeId);
        }

        let mut nodes = vec![[0; 8]; next_free[next_free.len() - 1] as usize];
        let mut set = |node: NodeId, bits: u64| {
            nodes[node as usize] = (u64::from_le_bytes(nodes[node as usize]) | bits).to_le_bytes();
        };
        set(ROOT, 1 << 32);
        let mut ends = vec![ROOT; order.len()];
        for (&index, &same) in order.iter().zip(&shared) {
            let mut node = next_free[same as usize] - 1;
            for (level, &symbol) in word(index).iter().enumerate().skip(same as usize) {
                set(node, 1 << symbol);
                node = next_free[level + 1];
                next_free[level + 1] += 1;
                set(node, u64::from(next_free[level + 2]) << 32);
            }
            set(node, u64::from(node != ROOT) << 63);
            ends[index as usize] = node;
        }
        trie.nodes = nodes.into();
        (trie, ends)
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> Node {
        Node::at(&self.nodes, id)
    }

    /// How many symbols the longest word has.
    pub fn depth(&self) -> usize {
        // A level's first node points at the start of the next level, children or none.
        let level_starts = std::iter::successors(Some(ROOT), |&id| {
            Some(self.node(id).child(0)).filter(|&next| (next as usize) < self.nodes.len())
        });
        level_starts.count() - 1
    }

    #[inline]
    pub fn walk(&self, from: NodeId, symbols: &[u8]) -> Option<NodeId> {
        symbols.iter().try_fold(from, |id, &symbol| {
            let node = self.node(id);
            node.has(symbol).then(|| node.child(symbol))
        })
    }

    /// The symbols of a text. An empty text, and a letter that no word has, are [`NO_SYMBOL`].
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut symbols = if text.is_empty() { vec![NO_SYMBOL] } else { Vec::new() };
        text.chars().for_each(|letter| self.push_letter(letter, &mut symbols));
        symbols
    }

    /// Calls `visit` with the node and the text of every word.
    pub fn for_each_word(&self, mut visit: impl FnMut(NodeId, &str)) {
        let (mut symbols, mut text) = (Vec::new(), String::new());
        let mut stack = vec![(self.node(ROOT), self.node(ROOT).symbols())];
        while let Some((node, unvisited)) = stack.last_mut() {
            if *unvisited == 0 {
                stack.pop();
                symbols.pop();
                continue;
            }
            let symbol = unvisited.trailing_zeros() as u8;
            *unvisited &= *unvisited - 1;
            let id = node.child(symbol);
            symbols.push(symbol);
            stack.push((self.node(id), self.node(id).symbols()));
            if self.node(id).ends_word() {
                self.decode(&symbols, &mut text);
                visit(id, &text);
            }
        }
    }

    fn encode_all<'k>(&self, keys: impl Iterator<Item = &'k str>) -> (Vec<u8>, Vec<u32>) {
        let mut ascii = [ESCAPE; 256];
        for (&letter, symbol) in self.letters.iter().zip(0..NO_SYMBOL).filter(|(letter, _)| letter.is_ascii()) {
            ascii[letter as usize] = symbol;
        }
        let (mut symbols, mut bounds) = (Vec::new(), vec![0]);
        bounds.reserve(keys.size_hint().0);
        for key in keys {
            let (start, mut escaped) = (symbols.len(), false);
            symbols.extend(key.bytes().map(|byte| ascii[usize::from(byte)]).inspect(|&s| escaped |= s == ESCAPE));
            if escaped {
                symbols.truncate(start);
                key.chars().for_each(|letter| self.push_letter(letter, &mut symbols));
            }
            bounds.push(symbols.len() as u32);
        }
        (symbols, bounds)
    }

    fn push_letter(&self, letter: char, symbols: &mut Vec<u8>) {
        let (direct, escaped) = self.letters.split_at(self.letters.len().min(DIRECT_LETTERS));
        if let Ok(symbol) = direct.binary_search(&letter) {
            symbols.push(symbol as u8);
        } else if let Ok(number) = escaped.binary_search(&letter) {
            symbols.push(ESCAPE);
            let digit = |place| (number / DIRECT_LETTERS.pow(place) % DIRECT_LETTERS) as u8;
            symbols.extend((0..self.escape_digits()).rev().map(digit));
        } else {
            symbols.push(NO_SYMBOL);
        }
    }

    fn decode(&self, symbols: &[u8], text: &mut String) {
        text.clear();
        let mut symbols = symbols.iter().map(|&symbol| usize::from(symbol));
        while let Some(mut letter) = symbols.next() {
            if letter == usize::from(ESCAPE) {
                let digits = symbols.by_ref().take(self.escape_digits() as usize);
                letter = DIRECT_LETTERS + digits.fold(0, |number, digit| number * DIRECT_LETTERS + digit);
            }
            text.push(self.letters[letter]);
        }
    }

    fn escape_digits(&self) -> u32 {
        self.letters.len().saturating_sub(DIRECT_LETTERS).max(1).ilog(DIRECT_LETTERS) + 1
    }
}

fn letters_by_symbol<'k>(keys: impl Iterator<Item = &'k str>) -> Vec<char> {
    let (mut ascii, mut others) = ([0_usize; 128], HashMap::<char, usize>::new());
    for key in keys {
        for letter in key.chars() {
            match ascii.get_mut(letter as usize) {
                Some(count) => *count += 1,
                None => *others.entry(letter).or_default() += 1,
            }
        }
    }
    let mut counted: Vec<(char, usize)> = ('\0'..).zip(ascii).filter(|&(_, count)| count > 0).chain(others).collect();
    counted.sort_unstable_by_key(|&(letter, count)| (std::cmp::Reverse(count), letter));
    let mut letters: Vec<char> = counted.into_iter().map(|(letter, _)| letter).collect();
    // Sorted letters keep a sorted list sorted.
    let direct = letters.len().min(DIRECT_LETTERS);
    letters[..direct].sort_unstable();
    letters[direct..].sort_unstable();
    letters
}
