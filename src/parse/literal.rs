//! Rewrites the literals of source code as JSON: single quotes, bare names, assignments, comments, trailing commas
//! and Markdown code fences. What comes out is only a candidate, for a JSON parser to judge.

/// Whether a text starts as JSON or a literal does: with a bracket, perhaps after comments or `name =`.
pub(super) fn may_be(text: &str) -> bool {
    let mut rest = text.trim_start();
    while rest.starts_with("//") || rest.starts_with("```") || rest.starts_with('#') {
        rest = rest.split_once(['\n', '\r']).map_or("", |(_, after)| after.trim_start());
    }
    let name =
        rest.bytes().take(60).take_while(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b' ')).count();
    let value = if name > 0 { rest[name..].strip_prefix('=').unwrap_or("") } else { rest };
    value.trim_start().starts_with(['[', '{'])
}

pub(super) fn to_json(text: &str) -> String {
    let mut json = String::with_capacity(text.len() + 2);
    let (mut rest, mut depth, mut assigns) = (text, 0usize, false);
    while let Some(first) = rest.chars().next() {
        let mut taken = first.len_utf8();
        match first {
            '#' | '`' | '/' if first != '/' || rest.starts_with("//") => {
                taken = rest.find(['\n', '\r']).unwrap_or(rest.len())
            }
            '"' | '\'' => taken = push_string(&mut json, rest, first),
            '[' | '{' => {
                depth += 1;
                json.push(first);
            }
            ']' | '}' => {
                depth = depth.saturating_sub(1);
                json.truncate(json.trim_end_matches([' ', ',']).len());
                json.push(first);
            }
            ',' | ';' if depth == 0 => {}
            _ if first.is_whitespace() => json.extend((!json.ends_with(' ')).then_some(' ')),
            _ if first.is_alphabetic() || first == '_' => {
                taken = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
                let (name, after) = (&rest[..taken], rest[taken..].trim_start());
                if after.starts_with('=') && depth == 0 {
                    json.extend([if assigns { "," } else { "{" }, "\"", name, "\":"]);
                    (taken, assigns) = (rest.len() - after.len() + 1, true);
                } else if after.starts_with(':') {
                    json.extend(["\"", name, "\""]);
                } else {
                    json.push_str(match name {
                        "const" | "let" | "var" => "",
                        "None" => "null",
                        "True" => "true",
                        "False" => "false",
                        other => other,
                    });
                }
            }
            other => json.push(other),
        }
        rest = &rest[taken..];
    }
    json.extend(assigns.then_some('}'));
    json
}

/// Copies the string that `text` starts with, and returns how many bytes it took up.
fn push_string(json: &mut String, text: &str, quote: char) -> usize {
    json.push('"');
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some((_, '\'')) => json.push('\''),
                escaped => json.extend(['\\'].into_iter().chain(escaped.map(|(_, character)| character))),
            },
            _ if character == quote => {
                json.push('"');
                return at + 1;
            }
            '"' => json.push_str("\\\""),
            other => json.push(other),
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn source_code_becomes_json() {
        let source = "# a puzzle\nconst board = [['A', None], ['\"', 'it\\'s'],];\nextra = {size: 2}";
        let json: serde_json::Value = serde_json::from_str(&to_json(source)).unwrap();
        assert!(may_be(source));
        assert_eq!(json, serde_json::json!({"board": [["A", null], ["\"", "it's"]], "extra": {"size": 2}}));
    }
}
