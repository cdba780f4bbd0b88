//! Writes what a `.docx` document shows to a flow.

use std::collections::{BTreeSet, HashMap};

use super::archive::{Archive, unreadable};
use crate::Error;
use crate::parse::formats::flow::{Flow, FlowTable, Span, file_note};
use crate::parse::formats::tree::{Node, Tree};
use crate::parse::note::DocumentNote;
use crate::parse::page::{BOLD, Page, Style};

/// Elements that hold nothing to show: properties, deleted text, the copy of a drawing for older programs.
const UNSHOWN: &[&str] = &["pPr", "rPr", "sdtPr", "tcPr", "trPr", "tblPr", "del", "moveFrom", "Fallback", "rt"];
/// How many styles are followed from one to the one that it is based on.
const ANCESTORS: usize = 8;
/// The outline level of text that is no heading.
const BODY_LEVEL: u32 = 9;

pub(super) fn page(archive: &mut Archive, main_part: &str) -> Result<Page, Error> {
    let document = archive.required_tree(main_part)?;
    let body = document.root().descendant("body").ok_or_else(|| unreadable("the document has no body"))?;
    let styles = archive.tree("word/styles.xml")?;
    let writer = Writer::new(styles.as_ref().map(Tree::root));
    let mut flow = Flow::default();
    writer.blocks(body, Style::default(), &mut flow)?;
    let links = archive.relationships(main_part)?;
    // SmartArt has paragraphs and runs as the document does.
    for (kinds, is_furniture) in [(&["diagramData"][..], false), (&["header", "footer"], true)] {
        let parts = links.iter().filter(|link| kinds.contains(&link.kind.as_str())).map(|link| &link.target);
        for part in parts.collect::<BTreeSet<&String>>() {
            if let Some(tree) = archive.tree(part)? {
                flow.gap(Style::default());
                writer.blocks(tree.root(), Style { is_furniture, ..Style::default() }, &mut flow)?;
            }
        }
    }
    let picture = body.descendants().find(|node| matches!(node.name(), "blip" | "imagedata"));
    let mut page = flow.page(picture.map(|_| DocumentNote::Picture))?;
    page.notes.extend(body.descendant("altChunk").map(|_| file_note(DocumentNote::EmbeddedFile)));
    Ok(page)
}

/// What a style, a paragraph or a run says about its text. What it leaves open comes from the style below it.
#[derive(Clone, Copy, Default)]
struct Format {
    size: Option<f32>,
    stroke: Option<f32>,
    is_hidden: Option<bool>,
    is_heading: Option<bool>,
    /// The list that it is an item of, or 0 for none.
    list: Option<u32>,
}

impl Format {
    fn of(element: Node) -> Self {
        let is_on = |flag: Node| !matches!(flag.attribute("val"), Some("0" | "false" | "off"));
        Self {
            size: property(element, "rPr", "sz")
                .and_then(|size| size.number("val"))
                .map(|half_points| half_points as f32 / 2.0),
            stroke: property(element, "rPr", "b").map(|bold| if is_on(bold) { BOLD } else { 0.0 }),
            is_hidden: property(element, "rPr", "vanish").map(is_on),
            is_heading: property(element, "pPr", "outlineLvl")
                .and_then(|level| Some(level.number("val")? < BODY_LEVEL)),
            list: property(element, "pPr", "numPr").and_then(|list| list.child("numId")?.number("val")),
        }
    }

    fn over(self, below: Self) -> Self {
        Self {
            size: self.size.or(below.size),
            stroke: self.stroke.or(below.stroke),
            is_hidden: self.is_hidden.or(below.is_hidden),
            is_heading: self.is_heading.or(below.is_heading),
            list: self.list.or(below.list),
        }
    }
}

#[derive(Default)]
struct Writer<'t> {
    /// Each style's format, and the style that it is based on.
    styles: HashMap<&'t str, (Format, Option<&'t str>)>,
    /// The format of a paragraph that names no style.
    normal: Format,
}

impl<'t> Writer<'t> {
    fn new(styles: Option<Node<'t>>) -> Self {
        let mut writer = Self::default();
        let Some(root) = styles else { return writer };
        writer.normal = root.descendant("rPrDefault").map(Format::of).unwrap_or_default();
        for style in root.descendants().filter(|node| node.name() == "style") {
            let value = |name: &str| style.child(name)?.attribute("val");
            let mut format = Format::of(style);
            if value("name").is_some_and(|name| name.eq_ignore_ascii_case("title")) {
                format.is_heading = Some(true);
            }
            if style.attribute("default").is_some() && style.attribute("type") == Some("paragraph") {
                writer.normal = format.over(writer.normal);
            }
            writer.styles.insert(style.attribute("styleId").unwrap_or(""), (format, value("basedOn")));
        }
        writer
    }

    /// The format of a paragraph or a run, with that of the style named in its properties.
    fn format(&self, element: Node, properties: &str, style: &str) -> Format {
        let name = element.child(properties).and_then(|properties| properties.child(style)?.attribute("val"));
        let styles =
            std::iter::successors(name.and_then(|name| self.styles.get(name)), |(_, base)| self.styles.get((*base)?));
        styles.take(ANCESTORS).fold(Format::of(element), |format, (below, _)| format.over(*below))
    }

    fn blocks(&self, parent: Node, outer: Style, flow: &mut Flow) -> Result<(), Error> {
        // The list that the last paragraph was in, and its group.
        let mut list: Option<(u32, u32)> = None;
        for block in shown_elements(parent) {
            match block.name() {
                "p" => {
                    let format = self.format(block, "pPr", "pStyle").over(self.normal);
                    let own_list = format.list.filter(|&list| list != 0 && format.is_heading != Some(true));
                    if own_list != list.map(|(list, _)| list) {
                        flow.gap(outer);
                        list = own_list.map(|list| (list, block.id()));
                    }
                    self.paragraph(block, format, list.map(|(_, group)| group), outer, flow)?;
                }
                "tbl" => self.table(block, Style { group: Some(block.id()), ..outer }, flow)?,
                _ => self.blocks(block, outer, flow)?,
            }
        }
        Ok(())
    }

    fn paragraph(
        &self,
        paragraph: Node,
        format: Format,
        list: Option<u32>,
        outer: Style,
        flow: &mut Flow,
    ) -> Result<(), Error> {
        let style = Style {
            size: format.size,
            stroke: format.stroke.unwrap_or(0.0),
            group: list.or(outer.group),
            is_heading: format.is_heading == Some(true),
            is_item: list.is_some(),
            is_field: list.is_some(),
            is_hidden: outer.is_hidden || format.is_hidden == Some(true),
            ..outer
        };
        // A drop cap is a paragraph by itself, and starts the next.
        let drop_cap = property(paragraph, "pPr", "framePr").and_then(|frame| frame.attribute("dropCap"));
        if drop_cap.is_some_and(|kind| kind != "none") {
            flow.write(paragraph.text().trim(), Style { size: self.normal.size, ..style });
            return Ok(());
        }
        // A paragraph whose own end is hidden leaves no empty line.
        let end = paragraph.child("pPr").map(Format::of).unwrap_or_default();
        let mut text_boxes = Vec::new();
        flow.paragraph(Style { is_hidden: style.is_hidden || end.is_hidden == Some(true), ..style }, |flow| {
            self.inline(paragraph, style, flow, &mut text_boxes);
        });
        flow.end_line(style);
        for text_box in text_boxes {
            flow.gap(outer);
            self.blocks(text_box, Style { group: Some(text_box.id()), ..outer }, flow)?;
            flow.gap(outer);
        }
        Ok(())
    }

    fn inline<'d>(&self, parent: Node<'d>, style: Style, flow: &mut Flow, text_boxes: &mut Vec<Node<'d>>) {
        for child in shown_elements(parent) {
            match child.name() {
                "t" => flow.write(&child.text(), style),
                "tab" | "ptab" => flow.write("\t", style),
                "br" if child.attribute("type") == Some("page") => flow.gap(style),
                "br" if child.attribute("type") == Some("column") => flow.end_line(style),
                "br" | "cr" => flow.write("\n", style),
                "noBreakHyphen" => flow.write("-", style),
                // A box to tick, or any character of a symbol font.
                "sym" | "checkBox" => flow.write("•", style),
                "r" if is_in_symbol_font(child) => flow.write("•", style),
                // WordArt floats over its paragraph, and is seldom more than an ornament.
                "textpath" => {
                    flow.end_line(style);
                    flow.write(child.attribute("string").unwrap_or(""), Style { is_furniture: true, ..style });
                    flow.end_line(style);
                }
                "txbxContent" => text_boxes.push(child),
                "hyperlink" => self.inline(child, Style { is_link: true, ..style }, flow, text_boxes),
                "r" => {
                    let format = self.format(child, "rPr", "rStyle");
                    let is_hidden = style.is_hidden || format.is_hidden == Some(true);
                    let (size, stroke) = (format.size.or(style.size), format.stroke.unwrap_or(style.stroke));
                    self.inline(child, Style { size, stroke, is_hidden, ..style }, flow, text_boxes);
                }
                _ => self.inline(child, style, flow, text_boxes),
            }
        }
    }

    fn table(&self, element: Node, style: Style, flow: &mut Flow) -> Result<(), Error> {
        let mut table = FlowTable::new(style);
        for row in parts_named(element, "tr").into_iter().filter(|&row| property(row, "trPr", "del").is_none()) {
            table.start_row();
            table.skip(property(row, "trPr", "gridBefore").and_then(|count| count.number("val")).unwrap_or(0))?;
            for cell in parts_named(row, "tc") {
                let mut content = Flow::default();
                self.blocks(cell, Style { group: Some(cell.id()), ..style }, &mut content)?;
                // A cell that is merged downwards has an empty one in each row that it reaches into.
                let columns = property(cell, "tcPr", "gridSpan").and_then(|span| span.number("val")).unwrap_or(1);
                table.push(content, Span { rows: 1, columns })?;
            }
        }
        table.finish(flow);
        Ok(())
    }
}

fn shown_elements<'t>(parent: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    parent.elements().filter(|child| !UNSHOWN.contains(&child.name()))
}

fn is_in_symbol_font(run: Node) -> bool {
    let font = property(run, "rPr", "rFonts").and_then(|fonts| fonts.attribute("ascii"));
    font.is_some_and(|font| font.starts_with("Wingdings")) && run.text().trim().chars().count() == 1
}

fn property<'t>(element: Node<'t>, group: &str, name: &str) -> Option<Node<'t>> {
    element.child(group)?.child(name)
}

/// A table's rows or a row's cells, which may be wrapped in content controls.
fn parts_named<'t>(parent: Node<'t>, name: &str) -> Vec<Node<'t>> {
    shown_elements(parent)
        .flat_map(|child| if child.name() == name { vec![child] } else { parts_named(child, name) })
        .collect()
}
