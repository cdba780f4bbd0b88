//! Makes a tree of HTML, supplying the end tags that a page may leave out.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, ForwardingEmitter, Span, State, Tokenizer, naive_next_state};

use super::{Builder, DEPTH, Tree};
use crate::Error;

/// Elements that only change the look of text. Old pages open hundreds of them and close none.
const FORMATTING: &[&str] = &["a", "b", "big", "center", "em", "font", "i", "small", "span", "strong", "tt", "u"];
/// Elements that no tag inside them can end, unless it is a table's.
const CELLS: &[&str] = &["td", "th", "caption", "table", "template"];

pub(crate) fn parse(text: &str) -> Result<Tree, Error> {
    let mut reader = Reader { builder: Builder::new(), opening: None };
    let on_event = |event: CallbackEvent, _: Span<()>| reader.take(event).transpose();
    let mut tokenizer = Tokenizer::new_with_emitter(text, WithoutErrors(CallbackEmitter::new(on_event)));
    while let Some(Ok(state)) = tokenizer.next() {
        tokenizer.set_state(state?);
    }
    drop(tokenizer);
    Ok(reader.builder.finish())
}

/// Spares the tokenizer its search for parse errors, which browsers pass over too.
struct WithoutErrors<E>(E);

impl<E: Emitter> ForwardingEmitter for WithoutErrors<E> {
    type Token = E::Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = E::Token> {
        &mut self.0
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }
}

struct Reader {
    builder: Builder,
    /// The start tag whose attributes are being read, unless it is left out.
    opening: Option<Opening>,
}

struct Opening {
    is_void: bool,
    /// How its content is to be read, if that is no markup, as a script's is not.
    content: Option<State>,
    /// An attribute has had its name and, so far, no value.
    lacks_value: bool,
}

impl Reader {
    /// Gives the state that the tokenizer must go into, if it must.
    fn take(&mut self, event: CallbackEvent) -> Result<Option<State>, Error> {
        // The tokenizer cuts UTF-8 only at ASCII characters.
        let text = |bytes| str::from_utf8(bytes).unwrap_or_default();
        let builder = &mut self.builder;
        match (event, &mut self.opening) {
            (CallbackEvent::OpenStartTag { name }, opening) => *opening = start(builder, text(name))?,
            (CallbackEvent::AttributeName { name }, Some(opening)) => {
                if std::mem::replace(&mut opening.lacks_value, true) {
                    builder.attribute_part("");
                }
                builder.attribute_part(text(name));
            }
            (CallbackEvent::AttributeValue { value }, Some(opening)) if opening.lacks_value => {
                opening.lacks_value = false;
                builder.attribute_part(text(value));
            }
            (CallbackEvent::CloseStartTag { self_closing }, opening) => {
                let Some(opening) = opening.take() else { return Ok(None) };
                if opening.lacks_value {
                    builder.attribute_part("");
                }
                if self_closing || opening.is_void {
                    builder.end();
                }
                return Ok(opening.content.filter(|_| !self_closing));
            }
            (CallbackEvent::EndTag { name }, _) => end(builder, text(name))?,
            (CallbackEvent::String { value }, _) => builder.text(text(value))?,
            _ => {}
        }
        Ok(None)
    }
}

fn start(builder: &mut Builder, name: &str) -> Result<Option<Opening>, Error> {
    if builder.open.len() >= DEPTH / 2 && FORMATTING.contains(&name) {
        return Ok(None);
    }
    end_implied(builder, name);
    builder.start(name)?;
    Ok(Some(Opening { is_void: is_void(name), content: naive_next_state(name.as_bytes()), lacks_value: false }))
}

/// Whether an element has no content and no end tag.
fn is_void(name: &str) -> bool {
    matches!(
        name,
        "area"
            | "base"
            | "br"
            | "col"
            | "embed"
            | "hr"
            | "img"
            | "input"
            | "link"
            | "meta"
            | "param"
            | "source"
            | "track"
            | "wbr"
    )
}

/// Ends the elements that cannot hold the one that starts.
fn end_implied(builder: &mut Builder, starting: &str) {
    match starting {
        "li" => end_open(builder, &["li"], &["ul", "ol", "menu", "table"]),
        "dt" | "dd" => end_open(builder, &["dt", "dd"], &["dl", "table"]),
        // Right in a row no cell is open, so there is none to search for.
        "td" | "th" if builder.is_in("tr") => {}
        "td" | "th" => end_open(builder, &["td", "th"], &["table"]),
        "tr" => {
            // The cells of a first row may have no row of their own.
            end_open(builder, &["td", "th"], &["table"]);
            end_open(builder, &["tr"], &["table"]);
        }
        "thead" | "tbody" | "tfoot" => end_open(builder, &["thead", "tbody", "tfoot"], &["table"]),
        "option" => end_open(builder, &["option"], &["select"]),
        "a" => end_open(builder, &["a"], CELLS),
        "body" => end_open(builder, &["head"], &[]),
        "p" | "div" | "ul" | "ol" | "dl" | "pre" | "table" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
            end_open(builder, &["p", "h1", "h2", "h3", "h4", "h5", "h6"], CELLS);
        }
        _ => {}
    }
}

fn end(builder: &mut Builder, name: &str) -> Result<(), Error> {
    match name {
        // The usual case needs no search.
        _ if builder.is_in(name) => builder.end(),
        // Browsers take `</br>` for a line break.
        "br" => {
            builder.start(name)?;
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
