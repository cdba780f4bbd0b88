//! Makes a tree of HTML, supplying the tags that a page may leave out.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, ForwardingEmitter, Span, State, Tokenizer, naive_next_state};

use super::Tree;
use super::builder::{Builder, DEPTH};
use crate::Error;

/// Elements that only change the look of text. Old pages open hundreds of them and close none.
const FORMATTING: &[&str] = &["a", "b", "big", "center", "em", "font", "i", "small", "span", "strong", "tt", "u"];
/// Elements that no tag inside them can end, unless it is a table's.
const CELLS: &[&str] = &["td", "th", "caption", "table", "template"];

pub(crate) fn parse(text: &str) -> Result<Tree, Error> {
    let mut builder = Builder::new();
    let rest = CallbackEmitter::new(|_: CallbackEvent, _: Span<()>| None);
    let reader = Reader { builder: &mut builder, tag: Tag::default(), raw_element: Vec::new(), error: None, rest };
    let fault = Tokenizer::new_with_emitter(text, reader).next();
    match fault {
        Some(Ok(error)) => Err(error),
        None => Ok(builder.finish()),
    }
}

/// Takes tags and texts from the tokenizer as they are read. The only token that it gives is an error.
struct Reader<'b, E> {
    builder: &'b mut Builder,
    tag: Tag,
    /// The name of the last element whose content is no markup, as a script's is not.
    raw_element: Vec<u8>,
    error: Option<Error>,
    /// Passes over comments and the like.
    rest: E,
}

/// The tag that is being read.
#[derive(Default)]
struct Tag {
    is_end: bool,
    is_self_closing: bool,
    name: Vec<u8>,
    /// The attributes' names and values, end to end.
    attributes: Vec<u8>,
    lengths: Vec<AttributeLengths>,
}

/// In bytes.
#[derive(Clone, Copy, Default)]
struct AttributeLengths {
    name: usize,
    value: usize,
}

impl Tag {
    fn reset(&mut self, is_end: bool) {
        (self.is_end, self.is_self_closing) = (is_end, false);
        self.name.clear();
        self.attributes.clear();
        self.lengths.clear();
    }

    /// Adds to the last attribute's name, and then to its value.
    fn extend_attribute(&mut self, name: &[u8], value: &[u8]) {
        if let Some(lengths) = self.lengths.last_mut() {
            self.attributes.extend(name);
            self.attributes.extend(value);
            lengths.name += name.len();
            lengths.value += value.len();
        }
    }
}

impl<E: Emitter<Token = Error>> ForwardingEmitter for Reader<'_, E> {
    type Token = Error;

    fn inner(&mut self) -> &mut impl Emitter<Token = Error> {
        &mut self.rest
    }

    /// Browsers pass over parse errors too.
    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<Error> {
        self.error.take()
    }

    fn emit_string(&mut self, text: &[u8]) {
        if !text.is_empty()
            && let Err(error) = self.builder.text(text)
        {
            self.error = Some(error);
        }
    }

    fn init_start_tag(&mut self) {
        self.tag.reset(false);
    }

    fn init_end_tag(&mut self) {
        self.tag.reset(true);
    }

    fn push_tag_name(&mut self, part: &[u8]) {
        // The parts are too short for a copy to pay.
        part.iter().for_each(|&byte| self.tag.name.push(byte));
    }

    fn set_self_closing(&mut self) {
        self.tag.is_self_closing = true;
    }

    fn init_attribute(&mut self) {
        self.tag.lengths.push(AttributeLengths::default());
    }

    fn push_attribute_name(&mut self, part: &[u8]) {
        self.tag.extend_attribute(part, b"");
    }

    fn push_attribute_value(&mut self, part: &[u8]) {
        self.tag.extend_attribute(b"", part);
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        let tag = &self.tag;
        if let Err(error) = if tag.is_end { end(self.builder, &tag.name) } else { start(self.builder, tag) } {
            self.error = Some(error);
        }
        if tag.is_end || tag.is_self_closing {
            return None;
        }
        naive_next_state(&tag.name).inspect(|_| self.raw_element.clone_from(&tag.name))
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.tag.is_end && self.tag.name == self.raw_element
    }
}

fn start(builder: &mut Builder, tag: &Tag) -> Result<(), Error> {
    if builder.depth() >= DEPTH / 2 && FORMATTING.iter().any(|name| name.as_bytes() == tag.name) {
        return Ok(());
    }
    end_implied(builder, &tag.name);
    // Browsers supply a `tbody`, and selectors may name it.
    if tag.name == b"tr" && builder.is_in(b"table") {
        builder.start(b"tbody")?;
    }
    builder.start(&tag.name)?;
    let mut rest = &tag.attributes[..];
    for lengths in &tag.lengths {
        let (attribute, after) = rest.split_at(lengths.name + lengths.value);
        builder.attribute(&attribute[..lengths.name], &attribute[lengths.name..])?;
        rest = after;
    }
    if tag.is_self_closing || is_void(&tag.name) {
        builder.end();
    }
    Ok(())
}

/// Whether an element has no content and no end tag.
fn is_void(name: &[u8]) -> bool {
    matches!(
        name,
        b"area"
            | b"base"
            | b"br"
            | b"col"
            | b"embed"
            | b"hr"
            | b"img"
            | b"input"
            | b"link"
            | b"meta"
            | b"param"
            | b"source"
            | b"track"
            | b"wbr"
    )
}

/// Ends the elements that cannot hold the one that starts.
fn end_implied(builder: &mut Builder, starting: &[u8]) {
    match starting {
        b"li" => end_open(builder, &["li"], &["ul", "ol", "menu", "table"]),
        b"dt" | b"dd" => end_open(builder, &["dt", "dd"], &["dl", "table"]),
        // Right in a row no cell is open, so there is none to search for.
        b"td" | b"th" if builder.is_in(b"tr") => {}
        b"td" | b"th" => end_open(builder, &["td", "th"], &["table"]),
        b"tr" => {
            // The cells of a first row may have no row of their own.
            end_open(builder, &["td", "th"], &["table"]);
            end_open(builder, &["tr"], &["table"]);
        }
        b"thead" | b"tbody" | b"tfoot" => end_open(builder, &["thead", "tbody", "tfoot"], &["table"]),
        b"option" => end_open(builder, &["option"], &["select"]),
        b"a" => end_open(builder, &["a"], CELLS),
        b"body" => end_open(builder, &["head"], &[]),
        b"p" | b"div" | b"ul" | b"ol" | b"dl" | b"pre" | b"table" | b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" => {
            end_open(builder, &["p", "h1", "h2", "h3", "h4", "h5", "h6"], CELLS);
        }
        _ => {}
    }
}

fn end(builder: &mut Builder, name: &[u8]) -> Result<(), Error> {
    // The usual case needs no search.
    if builder.is_in(name) {
        builder.end();
        return Ok(());
    }
    let name = &*String::from_utf8_lossy(name);
    match name {
        // Browsers take `</br>` for a line break.
        "br" => {
            builder.start(b"br")?;
            builder.end();
        }
        "table" | "template" => end_open(builder, &[name], &[]),
        "td" | "th" | "tr" | "thead" | "tbody" | "tfoot" | "caption" => end_open(builder, &[name], &["table"]),
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => end_open(builder, &["h1", "h2", "h3", "h4", "h5", "h6"], CELLS),
        _ => end_open(builder, &[name], CELLS),
    }
    Ok(())
}

/// Ends the innermost open element that has one of the `names`, unless one of the `barriers` is open inside it.
fn end_open(builder: &mut Builder, names: &[&str], barriers: &[&str]) {
    let found = builder.open_elements().find(|(_, open)| names.contains(open) || barriers.contains(open));
    if let Some((depth, _)) = found.filter(|(_, open)| names.contains(open)) {
        builder.end_from(depth);
    }
}
