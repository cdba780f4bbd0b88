//! Writes one worksheet in every format, as its usual program would.

use std::io::{Cursor, Write};

use fastrand::Rng;

use crate::writer::Made;

pub struct Worksheet {
    pub made: Made,
    pub title: &'static str,
    instruction: &'static str,
    heading: &'static str,
    footer: &'static str,
}

/// Some texts, each written by a pattern in which `?` stands for it. Empty ones are left out.
fn each<T: ToString>(texts: impl IntoIterator<Item = T>, pattern: &str) -> String {
    let texts = texts.into_iter().map(|text| text.to_string()).filter(|text| !text.is_empty());
    texts.map(|text| pattern.replace('?', &text)).collect()
}

pub fn zipped(parts: &[(&str, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook of sheets, each given as the `<row>`s of its XML.
pub fn workbook(sheets: &[String]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let names = each(1..=sheets.len(), r#"<sheet name="S?" sheetId="?" r:id="r?"/>"#);
    let link = format!(r#"<Relationship Id="r?" Type="{KINDS}/worksheet" Target="worksheets/?.xml"/>"#);
    let root = format!(r#"<Relationship Id="r" Type="{KINDS}/officeDocument" Target="xl/workbook.xml"/>"#);
    let paths: Vec<String> = (1..=sheets.len()).map(|id| format!("xl/worksheets/{id}.xml")).collect();
    let sheet = |rows| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let mut parts: Vec<_> = paths.iter().map(String::as_str).zip(sheets.iter().map(sheet)).collect();
    parts.extend([
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml", format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{names}</sheets></workbook>"#)),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{}</Relationships>", each(1..=sheets.len(), &link))),
    ]);
    zipped(&parts)
}

impl Worksheet {
    pub fn random(rng: &mut Rng) -> Self {
        let made = Made::random(rng, false);
        let mut pick = |texts: &[&'static str]| texts[rng.usize(..texts.len())];
        Self {
            made,
            title: pick(&["Down by the River", "NATURE", "Week 3", "Outdoors Word Search"]),
            instruction: pick(&[
                "",
                "Circle each word, and then, if there is time, colour the picture.",
                "Etsi kaikki sanat.",
            ]),
            heading: pick(&["", "Words to find:", "Word Bank", "Etsittävät sanat:"]),
            footer: pick(&[
                "",
                "Have fun!",
                "Page 1 of 2",
                "www.example.org",
                "Turn the sheet over when you are done.",
            ]),
        }
    }

    pub fn in_every_format(&self) -> Vec<(&'static str, Vec<u8>)> {
        let mut files = vec![
            ("text", self.typed("?\n", "?\n", "? ", "?\n").into()),
            ("packed text", self.typed("?\n", "?\n", "?", "?\n").into()),
            ("Markdown", self.typed("# ?\n", "|?\n", " ? |", "- ?\n").into()),
            ("CSV", self.delimited(",").into()),
            ("TSV", self.delimited("\t").into()),
            ("HTML", self.html().into()),
            ("XML", self.xml().into()),
            ("JSON", self.json().into()),
            ("docx", self.docx()),
            ("odt", self.odt()),
            ("xlsx", self.xlsx()),
            ("ods", self.ods()),
        ];
        files.extend(cfg!(feature = "scan").then(|| ("PDF", self.pdf())));
        files
    }

    fn grid(&self, row: &str, cell: &str) -> String {
        each(self.made.rows.iter().map(|cells| each(cells, cell)), row)
    }

    fn typed(&self, title: &str, row: &str, cell: &str, entry: &str) -> String {
        let list = each([self.heading], "?\n") + &each(&self.made.words, entry);
        let (title, grid) = (each([self.title], title), self.grid(row, cell));
        each([title, each([self.instruction], "?\n"), grid, list, each([self.footer], "?\n")], "?\n")
    }

    /// The rows of a sheet.
    fn cells(&self) -> Vec<Vec<String>> {
        let lines =
            |texts: &[&str]| texts.iter().filter(|text| !text.is_empty()).map(|text| vec![text.to_string()]).collect();
        let list: Vec<&str> = [self.heading].into_iter().chain(self.made.words.iter().map(String::as_str)).collect();
        let blocks: [Vec<Vec<String>>; 4] =
            [lines(&[self.title, self.instruction]), self.made.rows.clone(), lines(&list), lines(&[self.footer])];
        blocks.join(&Vec::new())
    }

    fn delimited(&self, delimiter: &str) -> String {
        let quoted = |text: &String| if text.contains(delimiter) { format!("\"{text}\"") } else { text.clone() };
        let record = |cells: Vec<String>| {
            let fields = (0..self.made.columns).map(|column| cells.get(column).map(quoted).unwrap_or_default());
            fields.collect::<Vec<_>>().join(delimiter) + "\r\n"
        };
        self.cells().into_iter().map(record).collect()
    }

    /// `paragraph` and `entry` are patterns.
    fn flowing(&self, title: &str, paragraph: &str, table: String, list: String) -> String {
        let paragraph = |text| each([text], paragraph);
        [
            each([self.title], title),
            paragraph(self.instruction),
            table,
            paragraph(self.heading),
            list,
            paragraph(self.footer),
        ]
        .concat()
    }

    fn html(&self) -> String {
        let table = format!("<table>{}</table>", self.grid("<tr>?</tr>", "<td>?</td>"));
        let list = format!("<ul>{}</ul>", each(&self.made.words, "<li>?"));
        format!("<html><nav><a href=x>Home</a></nav>{}</html>", self.flowing("<h1>?</h1>", "<p>?</p>", table, list))
    }

    fn xml(&self) -> String {
        let (rows, words) = (self.grid("<row>?</row>", "?"), each(&self.made.words, "<word>?</word>"));
        format!("<puzzle><title>{}</title><grid>{rows}</grid><words>{words}</words></puzzle>", self.title)
    }

    fn json(&self) -> String {
        serde_json::json!({"title": self.title, "grid": self.made.rows, "words": self.made.words}).to_string()
    }

    fn docx(&self) -> Vec<u8> {
        let styled = |properties: &str| format!("<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>?</w:t></w:r></w:p>");
        let table = format!("<w:tbl>{}</w:tbl>", self.grid("<w:tr>?</w:tr>", &format!("<w:tc>{}</w:tc>", styled(""))));
        let list = each(&self.made.words, &styled(r#"<w:numPr><w:numId w:val="1"/></w:numPr>"#));
        let body = self.flowing(&styled(r#"<w:pStyle w:val="Title"/>"#), &styled(""), table, list);
        zipped(&[("word/document.xml", format!(r#"<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>"#))])
    }

    fn open_document(kind: &str, body: &str) -> Vec<u8> {
        let body = format!("<office:body><office:{kind}>{body}</office:{kind}></office:body>");
        zipped(&[
            ("mimetype", format!("application/vnd.oasis.opendocument.{kind}")),
            ("META-INF/manifest.xml", "<manifest:manifest/>".into()),
            ("content.xml", format!("<office:document-content>{body}</office:document-content>")),
        ])
    }

    fn odt(&self) -> Vec<u8> {
        let rows = self
            .grid("<table:table-row>?</table:table-row>", "<table:table-cell><text:p>?</text:p></table:table-cell>");
        let items = each(&self.made.words, "<text:list-item><text:p>?</text:p></text:list-item>");
        let (table, list) = (format!("<table:table>{rows}</table:table>"), format!("<text:list>{items}</text:list>"));
        Self::open_document("text", &self.flowing("<text:h>?</text:h>", "<text:p>?</text:p>", table, list))
    }

    fn ods(&self) -> Vec<u8> {
        let cell = r#"<table:table-cell office:value-type="string"><text:p>?</text:p></table:table-cell>"#;
        let row =
            |cells: Vec<String>| format!("<table:table-row>{}<table:table-cell/></table:table-row>", each(cells, cell));
        let rows: String = self.cells().into_iter().map(row).collect();
        Self::open_document("spreadsheet", &format!(r#"<table:table table:name="S">{rows}</table:table>"#))
    }

    fn xlsx(&self) -> Vec<u8> {
        let row = |(cells, number): (Vec<String>, usize)| {
            let cell = |(text, column)| format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>"#);
            format!(r#"<row r="{number}">{}</row>"#, cells.iter().zip('A'..).map(cell).collect::<String>())
        };
        workbook(&[self.cells().into_iter().zip(1..).map(row).collect()])
    }

    /// The list is printed in two columns.
    fn pdf(&self) -> Vec<u8> {
        let text = |size: usize, x: usize, y: usize, text: &str| {
            format!("BT /F {size} Tf {x} {} Td ({}) Tj ET\n", 800 - y, text.replace('ä', "\\344"))
        };
        let mut page = text(20, 60, 40, self.title) + &text(11, 60, 70, self.instruction);
        for (row, cells) in self.made.rows.iter().enumerate() {
            page.extend(
                cells.iter().enumerate().map(|(column, cell)| text(14, 60 + 24 * column, 110 + 24 * row, cell)),
            );
        }
        let (top, height) = (140 + 24 * self.made.rows.len(), self.made.words.len().div_ceil(2));
        page += &(text(12, 60, top, self.heading) + &text(12, 60, 770, self.footer));
        let entry = |(index, word): (usize, &String)| {
            text(12, 60 + 150 * (index / height), top + 18 * (1 + index % height), word)
        };
        page.extend(self.made.words.iter().enumerate().map(entry));
        let font = "<< /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >>";
        let objects = [
            "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
            "<< /Type /Pages /Count 1 /Kids [3 0 R] >>".to_owned(),
            format!(
                "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font {font} >> /Contents 4 0 R >>"
            ),
            format!("<< /Length {} >>\nstream\n{page}\nendstream", page.len()),
        ];
        let (mut file, mut offsets) = (String::from("%PDF-1.4\n"), String::from("0000000000 65535 f \n"));
        for (number, object) in (1..).zip(objects) {
            offsets += &format!("{:010} 00000 n \n", file.len());
            file += &format!("{number} 0 obj\n{object}\nendobj\n");
        }
        format!("{file}xref\n0 5\n{offsets}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len())
            .into()
    }
}
