//! Makes a tree of XML, which must be well formed.

use std::fmt::Display;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Tree;
use super::builder::Builder;
use crate::{Error, ErrorKind};

pub(crate) fn parse(text: &str) -> Result<Tree, Error> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut builder = Builder::new();
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => start(&mut builder, &tag)?,
            Event::End(_) => builder.end(),
            Event::Text(text) => builder.text(text.xml10_content().as_bytes())?,
            Event::CData(text) => builder.text(text.xml10_content().as_bytes())?,
            Event::GeneralRef(reference) => builder.text(resolve(&reference)?.as_bytes())?,
            Event::Eof if builder.depth() == 0 => return Ok(builder.finish()),
            Event::Eof => return Err(damaged("it is cut short")),
            _ => {}
        }
    }
}

fn damaged(cause: impl Display) -> Error {
    ErrorKind::Damaged.error(format!("the XML is damaged: {cause}"))
}

fn start(builder: &mut Builder, tag: &BytesStart) -> Result<(), Error> {
    match tag.local_name().into_inner() {
        "" => return Err(damaged("a tag has no name")),
        name => builder.start(name.as_bytes())?,
    }
    // The check for an attribute that is given twice takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(damaged)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?;
        builder.attribute(attribute.key.local_name().into_inner().as_bytes(), value.as_bytes())?;
    }
    Ok(())
}

fn resolve(reference: &BytesRef) -> Result<String, Error> {
    match reference.resolve_char_ref().map_err(damaged)? {
        Some(character) => Ok(character.into()),
        None => resolve_xml_entity(reference).map(String::from).ok_or_else(|| damaged("an entity is unknown")),
    }
}
