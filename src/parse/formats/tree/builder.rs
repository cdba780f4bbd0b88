//! Makes a tree from tags and texts.

use std::ops::Range;

use foldhash::HashMap;

use super::{Attribute, Name, Stored, Tree};
use crate::{Error, ErrorKind};

/// How deep elements may nest. A table in a text box in a table is about 40 deep.
pub(super) const DEPTH: usize = 256;
/// How many elements and texts a file may have: enough for a table of 2,500 by 2,500 letters.
const NODES: usize = 16_000_000;
/// How many attributes it may have: two for each cell of that table.
const ATTRIBUTES: usize = 16_000_000;
/// How many names are tried before the table of all is asked. A grid's cells repeat a few.
const RECENT_NAMES: usize = 16;

/// It takes bytes, which a tokenizer may have cut anywhere. Together they must be UTF-8.
pub(super) struct Builder {
    nodes: Vec<Stored>,
    attributes: Vec<Attribute>,
    names: Vec<String>,
    index_of_name: HashMap<Vec<u8>, Name>,
    /// By [`recent_slot`].
    recent_names: [Name; RECENT_NAMES],
    strings: Vec<u8>,
    /// The elements that have started and not ended, outermost first, without the root.
    open: Vec<(u32, Name)>,
    /// Whether the last node is a text that more text would continue.
    is_in_text: bool,
}

/// Where a name is kept among the recent ones.
fn recent_slot(name: &[u8]) -> usize {
    (name.len() + usize::from(name.last().copied().unwrap_or(0))) % RECENT_NAMES
}

impl Builder {
    pub fn new() -> Self {
        let root = Name::MIN;
        Self {
            nodes: vec![Stored::Element { name: root, attributes: 0, end: 0 }],
            attributes: Vec::new(),
            names: vec![String::new(), "/".into()],
            index_of_name: HashMap::default(),
            recent_names: [root; RECENT_NAMES],
            strings: Vec::new(),
            open: Vec::new(),
            is_in_text: false,
        }
    }

    fn name(&self, name: Name) -> &str {
        &self.names[name.get() as usize]
    }

    /// Names are too short for `==` to pay, which calls the C library.
    #[inline]
    fn is_written(&self, name: Name, written: &[u8]) -> bool {
        let own = self.name(name).as_bytes();
        own.len() == written.len() && own.iter().zip(written).all(|(own, other)| own == other)
    }

    #[inline]
    fn intern(&mut self, written: &[u8]) -> Name {
        let slot = recent_slot(written);
        if !self.is_written(self.recent_names[slot], written) {
            self.recent_names[slot] =
                self.index_of_name.get(written).copied().unwrap_or_else(|| self.add_name(written));
        }
        self.recent_names[slot]
    }

    #[cold]
    fn add_name(&mut self, written: &[u8]) -> Name {
        let name = Name::new(self.names.len() as u32).expect("the first name is taken");
        self.index_of_name.insert(written.into(), name);
        self.names.push(String::from_utf8_lossy(written).into());
        name
    }

    #[inline]
    fn push(&mut self, node: Stored) -> Result<(), Error> {
        if self.nodes.len() > NODES {
            return Err(ErrorKind::TooLarge.error("the file is past the limit of 16 million elements and texts"));
        }
        self.nodes.push(node);
        Ok(())
    }

    /// Adds to the strings, and returns where that lies.
    #[inline]
    fn store(&mut self, bytes: &[u8]) -> Range<u32> {
        let start = self.strings.len() as u32;
        match bytes {
            // The letter of a cell is too short for a copy to pay.
            &[only] => self.strings.push(only),
            _ => self.strings.extend_from_slice(bytes),
        }
        start..self.strings.len() as u32
    }

    pub fn start(&mut self, name: &[u8]) -> Result<(), Error> {
        if self.depth() == DEPTH {
            return Err(ErrorKind::TooLarge.error(format!("the file's elements nest deeper than the limit of {DEPTH}")));
        }
        let (index, name) = (self.nodes.len() as u32, self.intern(name));
        self.push(Stored::Element { name, attributes: self.attributes.len() as u32, end: index + 1 })?;
        self.open.push((index, name));
        self.is_in_text = false;
        Ok(())
    }

    /// Gives an attribute to the element that has just started.
    pub fn attribute(&mut self, name: &[u8], value: &[u8]) -> Result<(), Error> {
        if self.attributes.len() == ATTRIBUTES {
            return Err(ErrorKind::TooLarge.error("the file is past the limit of 16 million attributes"));
        }
        let (owner, name, value) = (self.nodes.len() as u32 - 1, self.intern(name), self.store(value));
        self.attributes.push(Attribute { owner, name, value });
        Ok(())
    }

    #[inline]
    pub fn text(&mut self, text: &[u8]) -> Result<(), Error> {
        let added = self.store(text);
        match self.nodes.last_mut() {
            Some(Stored::Text(before)) if self.is_in_text => before.end = added.end,
            _ => self.push(Stored::Text(added))?,
        }
        self.is_in_text = true;
        Ok(())
    }

    /// How many elements are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Whether the innermost open element has this name.
    #[inline]
    pub fn is_in(&self, name: &[u8]) -> bool {
        self.open.last().is_some_and(|&(_, own)| self.is_written(own, name))
    }

    /// The open elements' depths and names, innermost first.
    pub fn open_elements(&self) -> impl Iterator<Item = (usize, &str)> {
        self.open.iter().map(|&(_, name)| self.name(name)).enumerate().rev()
    }

    /// Ends the open element at a depth, and those inside it.
    pub fn end_from(&mut self, depth: usize) {
        while self.depth() > depth {
            self.end();
        }
    }

    #[inline]
    pub fn end(&mut self) {
        if let Some((index, _)) = self.open.pop() {
            self.end_element(index);
        }
        self.is_in_text = false;
    }

    #[inline]
    fn end_element(&mut self, index: u32) {
        let next = self.nodes.len() as u32;
        if let Stored::Element { end, .. } = &mut self.nodes[index as usize] {
            *end = next;
        }
    }

    pub fn finish(mut self) -> Tree {
        self.end_from(0);
        self.end_element(0);
        let strings = String::from_utf8(self.strings).expect("a tokenizer passes on whole characters");
        Tree { nodes: self.nodes, attributes: self.attributes, names: self.names, strings }
    }
}
