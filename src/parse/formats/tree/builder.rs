//! Makes a tree from tags and texts.

use foldhash::HashMap;

use super::{Stored, TEXT, Tree};
use crate::{Error, ErrorKind};

/// How deep elements may nest. A table in a text box in a table is about 40 deep.
pub(super) const DEPTH: usize = 256;
/// How many elements and texts a file may have: enough for a table of 2,500 by 2,500 letters.
const NODES: usize = 16_000_000;

/// It takes bytes, which a tokenizer may have cut anywhere. Together they must be UTF-8.
pub(super) struct Builder {
    nodes: Vec<Stored>,
    names: Vec<String>,
    index_of_name: HashMap<Vec<u8>, u32>,
    /// That of the element that started last, which the next is likely to share.
    last_name: u32,
    strings: Vec<u8>,
    /// The elements that have started and not ended, outermost first, without the root.
    open: Vec<u32>,
    /// Whether the last node is a text that more text would continue.
    is_in_text: bool,
}

impl Builder {
    pub fn new() -> Self {
        let root = Stored { name: TEXT + 1, content: 0..0, end: 0 };
        Self {
            last_name: root.name,
            nodes: vec![root],
            names: vec![String::new(), "/".into()],
            index_of_name: HashMap::default(),
            strings: Vec::new(),
            open: Vec::new(),
            is_in_text: false,
        }
    }

    fn intern(&mut self, name: &[u8]) -> u32 {
        if self.names[self.last_name as usize].as_bytes() != name {
            self.last_name = self.index_of_name.get(name).copied().unwrap_or_else(|| {
                let index = self.names.len() as u32;
                self.index_of_name.insert(name.into(), index);
                self.names.push(String::from_utf8_lossy(name).into());
                index
            });
        }
        self.last_name
    }

    #[inline]
    fn push(&mut self, name: u32) -> Result<u32, Error> {
        if self.nodes.len() > NODES {
            return Err(ErrorKind::TooLarge.error("the file is past the limit of 16 million elements and texts"));
        }
        let (index, start) = (self.nodes.len() as u32, self.strings.len() as u32);
        self.nodes.push(Stored { name, content: start..start, end: index + 1 });
        Ok(index)
    }

    /// Adds to the content of the last node.
    #[inline]
    fn extend(&mut self, bytes: &[u8]) {
        self.strings.extend_from_slice(bytes);
        if let Some(last) = self.nodes.last_mut() {
            last.content.end = self.strings.len() as u32;
        }
    }

    pub fn start(&mut self, name: &[u8]) -> Result<(), Error> {
        if self.depth() == DEPTH {
            return Err(ErrorKind::TooLarge.error(format!("the file's elements nest deeper than the limit of {DEPTH}")));
        }
        let name = self.intern(name);
        let index = self.push(name)?;
        self.open.push(index);
        self.is_in_text = false;
        Ok(())
    }

    /// Gives an attribute to the element that has just started.
    pub fn attribute(&mut self, name: &[u8], value: &[u8]) {
        [name, b"\0", value, b"\0"].into_iter().for_each(|part| self.extend(part));
    }

    #[inline]
    pub fn text(&mut self, text: &[u8]) -> Result<(), Error> {
        if !self.is_in_text {
            self.push(TEXT)?;
            self.is_in_text = true;
        }
        self.extend(text);
        Ok(())
    }

    /// How many elements are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    fn name(&self, index: u32) -> &str {
        &self.names[self.nodes[index as usize].name as usize]
    }

    /// Whether the innermost open element has this name.
    #[inline]
    pub fn is_in(&self, name: &[u8]) -> bool {
        self.open.last().is_some_and(|&index| self.name(index).as_bytes() == name)
    }

    /// The open elements' depths and names, innermost first.
    pub fn open_elements(&self) -> impl Iterator<Item = (usize, &str)> {
        self.open.iter().map(|&index| self.name(index)).enumerate().rev()
    }

    /// Ends the open element at a depth, and those inside it.
    pub fn end_from(&mut self, depth: usize) {
        while self.depth() > depth {
            self.end();
        }
    }

    #[inline]
    pub fn end(&mut self) {
        if let Some(index) = self.open.pop() {
            self.nodes[index as usize].end = self.nodes.len() as u32;
        }
        self.is_in_text = false;
    }

    pub fn finish(mut self) -> Tree {
        self.end_from(0);
        self.nodes[0].end = self.nodes.len() as u32;
        let strings = String::from_utf8(self.strings).expect("a tokenizer passes on whole characters");
        Tree { nodes: self.nodes, names: self.names, strings }
    }
}
