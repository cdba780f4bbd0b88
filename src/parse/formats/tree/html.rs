//! Makes a tree of HTML, supplying the end tags that a page may leave out.

use html5gum::{StartTag, Token, Tokenizer, naive_next_state};

use super::{Builder, DEPTH, Tree};
use crate::Error;

/// Elements that have no content and no end tag.
const VOID: &[&str] =
    &["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"];
/// Elements that only change the look of text. Old pages open hundreds of them and close none.
const FORMATTING: &[&str] = &["a", "b", "big", "center", "em", "font", "i", "small", "span", "strong", "tt", "u"];
/// Elements that no tag inside them can end, unless it is a table's.
const CELLS: &[&str] = &["td", "th", "caption", "table", "template"];

pub(crate) fn parse(text: &str) -> Result<Tree, Error> {
    let mut builder = Builder::new();
    let mut tokenizer = Tokenizer::new(text);
    while let Some(Ok(token)) = tokenizer.next() {
        match token {
            Token::StartTag(tag) => {
                start(&mut builder, &tag)?;
                if let Some(state) = naive_next_state(&tag.name).filter(|_| !tag.self_closing) {
                    tokenizer.set_state(state);
                }
            }
            Token::EndTag(tag) => end(&mut builder, &String::from_utf8_lossy(&tag.name))?,
            Token::String(text) => builder.text(&String::from_utf8_lossy(&text))?,
            _ => {}
        }
    }
    Ok(builder.finish())
}

fn start(builder: &mut Builder, tag: &StartTag<()>) -> Result<(), Error> {
    let name = &*String::from_utf8_lossy(&tag.name);
    if builder.open.len() >= DEPTH / 2 && FORMATTING.contains(&name) {
        return Ok(());
    }
    end_implied(builder, name);
    builder.start(name)?;
    for (key, value) in &tag.attributes {
        builder.attribute(&String::from_utf8_lossy(key), &String::from_utf8_lossy(value));
    }
    if tag.self_closing || VOID.contains(&name) {
        builder.end();
    }
    Ok(())
}

/// Ends the elements that cannot hold the one that starts.
fn end_implied(builder: &mut Builder, starting: &str) {
    match starting {
        "li" => end_open(builder, &["li"], &["ul", "ol", "menu", "table"]),
        "dt" | "dd" => end_open(builder, &["dt", "dd"], &["dl", "table"]),
        "td" | "th" => end_open(builder, &["td", "th"], &["table"]),
        "tr" => end_open(builder, &["tr"], &["table"]),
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
