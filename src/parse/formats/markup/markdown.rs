//! Markdown may set a table in HTML. Such a text is read as a web page, in which the other lines stay as typed.

use crate::parse::formats::text::split_lines;

/// The web page, if the text has such a table outside its code blocks.
pub(super) fn as_web_page(text: &str) -> Option<String> {
    memchr::memmem::find(text.as_bytes(), b"</table>")?;
    let mut page = String::from("<pre>");
    let (mut open_tables, mut has_table, mut is_in_code) = (0, false, false);
    for line in split_lines(text) {
        is_in_code ^= open_tables == 0 && (line.starts_with("```") || line.starts_with("~~~"));
        if open_tables == 0 && (is_in_code || !opens_table(line)) {
            page.extend([&line.replace('&', "&amp;").replace('<', "&lt;"), "\n"]);
            continue;
        }
        page.extend([if open_tables == 0 { "</pre>" } else { "" }, line, "\n"]);
        open_tables = (open_tables + line.matches("<table").count()).saturating_sub(line.matches("</table>").count());
        page.push_str(if open_tables == 0 { "<pre>" } else { "" });
        has_table = true;
    }
    (has_table && open_tables == 0).then_some(page)
}

/// A line that is indented by four spaces is code.
fn opens_table(line: &str) -> bool {
    line.trim_start().starts_with("<table") && !line.starts_with("    ")
}
