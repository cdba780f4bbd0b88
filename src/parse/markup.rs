//! Writes HTML or XML as the text that it shows, so that a table of letters becomes tab-separated rows.

/// The text of a document, or `None` if it is not one.
pub(super) fn to_text(document: &str) -> Option<String> {
    let opening = document.trim_start().strip_prefix('<')?;
    if !opening.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!' || c == '?') || !document.contains("</") {
        return None;
    }
    let mut text = String::new();
    // The element that the next text is in, while that is one whose text is hidden or keeps its spaces.
    let (mut hidden, mut preformatted, mut in_row) = (false, false, false);
    for piece in opening.split('<') {
        let (tag, content) = piece.split_once('>').unwrap_or(("", ""));
        let name = tag.split([' ', '\t', '\r', '\n']).next().unwrap_or("").trim_end_matches('/').to_ascii_lowercase();
        match name.as_str() {
            "script" | "style" | "title" => hidden = true,
            "/script" | "/style" | "/title" => hidden = false,
            "pre" | "/pre" => preformatted = name == "pre",
            "tr" => in_row = true,
            "/td" | "/th" | "/cell" => text.push('\t'),
            _ => {}
        }
        let inline = ["td", "th", "cell", "b", "i", "u", "a", "em", "strong", "span", "font", "code", "mark"];
        let parts_paragraphs = ["table", "ul", "ol", "pre", "grid", "words", "h1", "h2", "h3"];
        in_row &= !matches!(name.as_str(), "/tr" | "table" | "/table");
        if parts_paragraphs.contains(&name.trim_start_matches('/')) {
            text.push_str("\n\n");
        } else if (!in_row || name == "tr") && !inline.contains(&name.trim_start_matches('/')) && !text.ends_with('\n')
        {
            text.push('\n');
        }
        let is_layout = preformatted || (content.trim().contains('\n') && !in_row);
        if !hidden && (is_layout || !content.trim().is_empty() || content == " ") {
            push_unescaped(&mut text, if is_layout || !content.contains('\n') { content } else { content.trim() });
        }
    }
    Some(text)
}

fn push_unescaped(text: &mut String, content: &str) {
    let mut pieces = content.split('&');
    text.extend(pieces.next());
    for piece in pieces {
        let character = |name: &str| match name {
            "nbsp" => Some(' '),
            "amp" => Some('&'),
            "quot" => Some('"'),
            "apos" => Some('\''),
            "copy" => Some('©'),
            _ => match name.strip_prefix("#x") {
                Some(digits) => char::from_u32(u32::from_str_radix(digits, 16).ok()?),
                None => char::from_u32(name.strip_prefix('#')?.parse().ok()?),
            },
        };
        match piece.split_once(';').and_then(|(name, rest)| Some((character(name)?, rest))) {
            Some((character, rest)) => text.extend([character].into_iter().chain(rest.chars())),
            None => text.extend(["&", piece]),
        }
    }
}
