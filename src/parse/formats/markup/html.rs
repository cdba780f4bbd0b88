//! Writes what a web page shows to a flow.

use super::css::{self, StyleSheet};
use super::elements::{
    are_items, current_children, has_many_breaks, has_typed_lines, holds_blocks, is_footnote_mark,
    is_for_screen_readers, is_furniture, is_icon, may_head_items, sole_letter, span, title,
};
use super::letters::{self, Run};
use crate::Error;
use crate::parse::formats::flow::{Flow, FlowTable, Span, file_note};
use crate::parse::formats::sheet::is_letter;
use crate::parse::formats::tree::{Node, Tree};
use crate::parse::note::DocumentNote;
use crate::parse::page::{BOLD, Page, Style};

/// Elements whose content is never shown as text.
const UNSHOWN: &[&str] =
    &["script", "style", "title", "desc", "template", "noscript", "iframe", "noembed", "datalist", "rt", "rp"];
/// Elements that are set apart from what is around them.
const SET_APART: &[&str] = &[
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "ul",
    "ol",
    "dl",
    "menu",
    "pre",
    "textarea",
    "xmp",
    "hr",
    "nav",
    "header",
    "footer",
    "section",
    "article",
    "aside",
    "main",
    "form",
    "fieldset",
    "figure",
    "blockquote",
    "details",
    "select",
];
/// Elements that start and end a line.
const BLOCKS: &[&str] = &[
    "p",
    "div",
    "li",
    "dt",
    "dd",
    "center",
    "address",
    "caption",
    "figcaption",
    "legend",
    "summary",
    "option",
    "button",
    "tr",
    "td",
    "th",
    "text",
    "body",
];
/// Elements that are put around the letter of a cell for its looks.
const WRAPPERS: &[&str] = &["span", "font", "b", "strong", "div", "p", "center"];

pub(super) fn page(tree: &Tree) -> Result<Page, Error> {
    let blocks = css::blocks(tree);
    let mut writer = Writer { css: StyleSheet::new(&blocks, tree), title: title(tree), unfolded: None };
    let mut flow = Flow::default();
    writer.element(tree.root(), Context::default(), &mut flow)?;
    writer.css.check_limit()?;
    let excuse =
        tree.has("script").then_some(DocumentNote::Script).or(tree.has("img").then_some(DocumentNote::Picture));
    let mut page = flow.page(excuse.filter(|_| writer.unfolded.is_none()))?;
    page.notes.extend(writer.unfolded.map(file_note));
    Ok(page)
}

/// What an element passes on to those inside it.
#[derive(Clone, Copy, Default)]
struct Context {
    style: Style,
    keeps_spaces: bool,
    /// It is in a word with an element for each letter. Such boxes float side by side, even if they are blocks.
    is_spelled: bool,
    /// It is among lines that end in `<br>`, so a row may have a line of the source for each letter.
    has_breaks: bool,
}

struct Writer<'a> {
    css: StyleSheet<'a>,
    /// The id of the paragraph that is the title.
    title: Option<u32>,
    /// The note on letters whose rows are not known.
    unfolded: Option<DocumentNote>,
}

impl Writer<'_> {
    fn node(&mut self, node: Node, outer: Context, flow: &mut Flow) -> Result<(), Error> {
        let is_row_before_break =
            |text: &str| outer.has_breaks && text.trim().lines().all(|line| is_letter(line.trim()));
        match node.as_text() {
            Some(text) if outer.keeps_spaces || (has_typed_lines(text) && !is_row_before_break(text)) => {
                flow.write(text, outer.style)
            }
            Some(text) => flow.write_collapsed(text, outer.style),
            None if UNSHOWN.contains(&node.name()) || is_icon(node) || is_footnote_mark(node) => {}
            None => self.element(node, self.context(node, outer), flow)?,
        }
        Ok(())
    }

    fn context(&self, element: Node, outer: Context) -> Context {
        let (name, mut style) = (element.name(), outer.style);
        style.is_hidden |= self.css.hides(element) || is_for_screen_readers(element);
        style.is_furniture |= is_furniture(element);
        if matches!(name, "b" | "strong" | "th") {
            style.stroke = BOLD;
        }
        match name {
            "caption" if has_many_breaks(element) => {}
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "caption" | "legend" | "summary" => style.is_heading = true,
            "p" => style.is_heading |= self.title == Some(element.id()),
            "a" => style.is_link = element.attribute("href").is_some() || element.attribute("name").is_none(),
            "li" | "dt" => (style.is_item, style.is_field) = (true, true),
            "ul" | "ol" | "dl" | "menu" | "table" | "td" | "th" => {
                style = Style { group: Some(element.id()), is_item: false, is_field: false, ..style };
            }
            _ => {}
        }
        let keeps_spaces = matches!(name, "pre" | "textarea" | "xmp") || self.css.keeps_spaces(element);
        Context { style, keeps_spaces: outer.keeps_spaces || keeps_spaces, has_breaks: false, ..outer }
    }

    fn element(&mut self, element: Node, context: Context, flow: &mut Flow) -> Result<(), Error> {
        let (name, style) = (element.name(), context.style);
        match name {
            "br" => flow.write("\n", style),
            "table" => self.table(element, context, flow)?,
            // Rows that were cut from a page without their table.
            _ if element.child("tr").is_some() => self.table(element, context, flow)?,
            _ if SET_APART.contains(&name) || holds_blocks(element) => {
                flow.gap(style);
                self.children(element, context, flow)?;
                flow.gap(style);
            }
            _ if BLOCKS.contains(&name)
                || (!context.is_spelled && self.css.value(element, "display") == Some("block")) =>
            {
                flow.end_line(style);
                self.children(element, context, flow)?;
                flow.end_line(style);
            }
            // A row of ticks and their labels is a list. What follows a label may be its clue.
            "label" => {
                flow.end_line(style);
                self.children(element, context, flow)?;
            }
            "input" if element.attribute("type") == Some("checkbox") => flow.part_entries(style),
            "input" => {
                let is_furniture = matches!(element.attribute("type"), Some("button" | "submit" | "reset"));
                flow.write_collapsed(letters::value(element).unwrap_or(""), Style { is_furniture, ..style });
            }
            _ => self.children(element, context, flow)?,
        }
        Ok(())
    }

    fn children(&mut self, parent: Node, context: Context, flow: &mut Flow) -> Result<(), Error> {
        if parent.elements().nth(1).is_none() {
            return parent.children().try_for_each(|child| self.node(child, context, flow));
        }
        let children = current_children(parent);
        let context = Context { has_breaks: has_many_breaks(parent), ..context };
        let grouped = Style { group: Some(parent.id()), ..context.style };
        let (label, items) = children.split_at(children.iter().take_while(|&&child| may_head_items(child)).count());
        if are_items(items) {
            label.iter().try_for_each(|&label| self.node(label, context, flow))?;
            flow.gap(grouped);
            for &item in items.iter().filter(|item| !item.is_blank()) {
                self.node(item, Context { style: Style { is_field: true, ..grouped }, ..context }, flow)?;
                flow.end_line(grouped);
            }
            flow.gap(grouped);
            return Ok(());
        }
        let is_spelled = children.iter().all(|&child| child.is_blank() || sole_letter(child).is_some());
        let context = Context { is_spelled, ..context };
        // Where spaces count, they part the letters, and a line break ends a row.
        let runs = if context.keeps_spaces {
            vec![Run::Other(&children)]
        } else {
            letters::runs(parent, &children, &self.css)
        };
        for run in runs {
            match run {
                Run::Grid(letters) => letters.table(Style { is_item: false, ..grouped })?.finish(flow),
                Run::Unfolded(nodes) | Run::Other(nodes) => {
                    if matches!(run, Run::Unfolded(_)) && !context.style.is_furniture {
                        self.unfolded = Some(DocumentNote::LettersWithoutRows(letters::count_letters(nodes)));
                    }
                    nodes.iter().try_for_each(|&node| self.node(node, context, flow))?;
                }
            }
        }
        Ok(())
    }

    fn table(&mut self, element: Node, context: Context, flow: &mut Flow) -> Result<(), Error> {
        let mut table = FlowTable::new(context.style);
        self.rows(element, context, &mut table, flow)?;
        table.finish(flow);
        Ok(())
    }

    /// Adds the rows and cells in a part of a table. As in a browser, its foot goes last and anything else above it.
    fn rows(&mut self, part: Node, outer: Context, table: &mut FlowTable, flow: &mut Flow) -> Result<(), Error> {
        let style = Style { is_item: false, ..outer.style };
        if let Some(letters) = self.row_of_plain_letters(part).filter(|_| !style.is_hidden) {
            return table.push_letters(&letters, style);
        }
        let children = |are_feet: bool| part.children().filter(move |child| (child.name() == "tfoot") == are_feet);
        for child in children(false).chain(children(true)).filter(|child| !child.is_blank()) {
            if let Some(letter) = self.plain_letter(child).filter(|_| !style.is_hidden) {
                table.push_text(letter, style, Span::ONE)?;
                continue;
            }
            let is_cell = matches!(child.name(), "td" | "th");
            let holds_cells =
                child.name() != "table" && child.elements().any(|inner| matches!(inner.name(), "tr" | "td" | "th"));
            if !is_cell && !holds_cells && child.name() != "tr" {
                self.node(child, outer, flow)?;
                continue;
            }
            let context = self.context(child, outer);
            let is_left_out = context.style.is_hidden && !outer.style.is_hidden;
            if let Some(letter) = sole_letter(child).filter(|_| is_cell && !context.style.is_hidden) {
                table.push_text(letter, context.style, span(child))?;
            } else if is_cell {
                let mut cell = Flow::default();
                self.children(child, context, &mut cell)?;
                let takes_no_room = is_left_out && self.css.value(child, "visibility").is_none();
                if takes_no_room { flow.append(cell) } else { table.push(cell, span(child))? }
            } else if is_left_out {
                self.table(child, context, flow)?;
            } else {
                if child.name() == "tr" {
                    table.start_row();
                }
                self.rows(child, context, table, flow)?;
            }
        }
        Ok(())
    }

    /// The letter of a cell that shows nothing else and takes one place. Such cells have no style to work out.
    fn plain_letter<'t>(&self, cell: Node<'t>) -> Option<&'t str> {
        let has_span = || cell.attributes().any(|(name, _)| matches!(name, "colspan" | "rowspan"));
        if !matches!(cell.name(), "td" | "th") || has_span() {
            return None;
        }
        let mut element = cell;
        while !self.css.hides(element) && !is_icon(element) {
            if let Some(text) = element.sole_text() {
                return Some(text.trim_ascii()).filter(|text| !text.is_empty() && is_letter(text));
            }
            let mut children = element.children().filter(|child| !child.is_blank());
            element = children.next().filter(|only| WRAPPERS.contains(&only.name()) && children.next().is_none())?;
        }
        None
    }

    /// The letters of a row, if each cell is a [plain](Self::plain_letter) one of ASCII.
    fn row_of_plain_letters(&self, row: Node) -> Option<String> {
        let mut letters = String::new();
        for cell in row.children().filter(|child| !child.is_blank()) {
            let &[letter] = self.plain_letter(cell)?.as_bytes() else { return None };
            letters.push(letter.is_ascii_graphic().then_some(letter)?.into());
        }
        Some(letters).filter(|letters| !letters.is_empty())
    }
}
