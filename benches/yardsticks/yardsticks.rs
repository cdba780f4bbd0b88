//! The other ways of doing the work, which give the times to compare with and the answers to check against.

use aho_corasick::{AhoCorasick, AhoCorasickKind};

pub const STEPS: [(isize, isize); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

pub fn is_palindrome(word: &str) -> bool {
    word.bytes().eq(word.bytes().rev())
}

/// Each word's matches, by a DFA over every line of the grid, forwards and backwards.
pub fn aho_corasick(grid: &[Vec<u8>], words: &[String]) -> Vec<u64> {
    let automaton = AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).build(words).expect("a DFA");
    let (rows, columns) = (grid.len(), grid[0].len());
    let (mut counts, mut line) = (vec![0; words.len()], Vec::new());
    for &(down, right) in &STEPS[..4] {
        let top = (0..columns).map(|column| (0, column)).filter(|_| down == 1);
        let side =
            (down as usize..rows).map(|row| (row, if right < 0 { columns - 1 } else { 0 })).filter(|_| right != 0);
        for (mut row, mut column) in top.chain(side) {
            line.clear();
            while row < rows && column < columns {
                line.push(grid[row][column]);
                (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            }
            for _ in 0..2 {
                automaton.find_overlapping_iter(&line).for_each(|found| counts[found.pattern()] += 1);
                line.reverse();
            }
        }
    }
    counts.iter().zip(words).map(|(&count, word)| if is_palindrome(word) { count / 2 } else { count }).collect()
}

/// The textbook Boggle solver: a trie with 26 links a node, walked recursively.
pub struct Textbook {
    nodes: Vec<Node>,
    neighbours: [Vec<usize>; 16],
    board: [usize; 16],
    round: u32,
    words: u64,
    points: u64,
}

#[derive(Default)]
struct Node {
    children: [u32; 26],
    is_word: bool,
    /// The last board on which the word was counted.
    round: u32,
}

const Q: usize = (b'Q' - b'A') as usize;

impl Textbook {
    pub fn new(words: &[String]) -> Self {
        let mut nodes = vec![Node::default()];
        let playable = words.iter().filter(|word| word.len() >= 3 && !word.replace("QU", "").contains('Q'));
        for word in playable.map(|word| word.replace("QU", "Q")) {
            let mut node = 0;
            for letter in word.bytes().map(|letter| usize::from(letter - b'A')) {
                if nodes[node].children[letter] == 0 {
                    nodes[node].children[letter] = nodes.len() as u32;
                    nodes.push(Node::default());
                }
                node = nodes[node].children[letter] as usize;
            }
            nodes[node].is_word = true;
        }
        let touch = |a: usize, b: usize| a != b && (a / 4).abs_diff(b / 4) <= 1 && (a % 4).abs_diff(b % 4) <= 1;
        let neighbours = std::array::from_fn(|cell| (0..16).filter(|&other| touch(cell, other)).collect());
        Self { nodes, neighbours, board: [0; 16], round: 0, words: 0, points: 0 }
    }

    /// A board's words and points.
    pub fn score(&mut self, board: &[u8]) -> (u64, u64) {
        self.board = std::array::from_fn(|cell| usize::from(board[cell] - b'A'));
        (self.round, self.words, self.points) = (self.round + 1, 0, 0);
        let neighbours = std::mem::take(&mut self.neighbours);
        for cell in 0..16 {
            let child = self.nodes[0].children[self.board[cell]];
            if child != 0 {
                self.visit(&neighbours, cell, child as usize, 1 << cell, 0);
            }
        }
        self.neighbours = neighbours;
        (self.words, self.points)
    }

    fn visit(&mut self, neighbours: &[Vec<usize>; 16], cell: usize, node: usize, used: u32, letters: usize) {
        let letters = letters + if self.board[cell] == Q { 2 } else { 1 };
        if self.nodes[node].is_word && self.nodes[node].round != self.round {
            self.nodes[node].round = self.round;
            self.words += 1;
            self.points += [0, 0, 0, 1, 1, 2, 3, 5, 11][letters.min(8)];
        }
        for &next in &neighbours[cell] {
            if used >> next & 1 == 0 {
                let child = self.nodes[node].children[self.board[next]];
                if child != 0 {
                    self.visit(neighbours, next, child as usize, used | 1 << next, letters);
                }
            }
        }
    }
}

/// The least that makes a program of the crate `word_search_solver`: prints each word's number of matches.
pub fn crate_peer(grid_file: &str, words_file: &str) {
    let read = |file| std::fs::read_to_string(file).expect("an input");
    let grid: Vec<Vec<char>> = read(grid_file).lines().map(|row| row.chars().collect()).collect();
    let count = |word| format!("{}\n", word_search_solver::find_word_in_word_search(word, &grid).len());
    print!("{}", read(words_file).lines().map(count).collect::<String>());
}

/// The same for the Python package `wordsolver`.
pub const PYTHON_PEER: &str = "
import collections, sys, wordsolver
grid = [list(row) for row in open(sys.argv[1]).read().split()]
words = open(sys.argv[2]).read().split()
counts = collections.Counter(found[0] for found in wordsolver.WordSearchSolver(words).solve(grid))
print(*(counts[word] for word in words), sep='\\n')
";
