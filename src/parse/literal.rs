//! Rewrites the literals of source code as JSON: single quotes, bare names, declarations, comments, trailing commas,
//! arrays in braces and Markdown code fences. What comes out is only a candidate, for a JSON parser to judge.

/// How far into a line a declaration's `=` may be.
const LONGEST_DECLARATION: usize = 80;

/// Whether a text starts as JSON or a literal does: with a bracket, perhaps after comments or `name =`.
pub(super) fn may_be(text: &str) -> bool {
    let mut rest = text.trim_start();
    while is_comment(rest) || is_remark(rest) {
        rest = rest[line_length(rest)..].trim_start();
    }
    declared(rest).map_or(rest, |(_, value)| value).starts_with(['[', '{'])
}

fn line_length(text: &str) -> usize {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

fn is_comment(text: &str) -> bool {
    ["//", "```", "#"].iter().any(|start| text.starts_with(start))
}

/// What stands around the literals of an exercise and holds no puzzle: a call, or a label such as `Output:`.
fn is_remark(text: &str) -> bool {
    let name =
        text.bytes().take(LONGEST_DECLARATION).take_while(|&byte| byte.is_ascii_alphabetic() || byte == b'.').count();
    let is_call = name > 0 && text[name..].starts_with('(') && text[name + 1..].starts_with(|c: char| !c.is_numeric());
    is_call || ["Example ", "Output:", "Explanation:"].iter().any(|label| text.starts_with(label))
}

/// The name and the value of `name = …`, whatever types and keywords surround them: `char[][] board = new char[][] {`.
fn declared(text: &str) -> Option<(&str, &str)> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let is_declaration = |byte: &u8| byte.is_ascii_alphanumeric() || b"_ \t:[]<>&*".contains(byte);
    let (left, rest) = text.split_at(text.bytes().take(LONGEST_DECLARATION).take_while(is_declaration).count());
    let mut value = rest.strip_prefix('=').filter(|_| left.starts_with(is_name))?.trim_start();
    if let Some(constructor) = value.strip_prefix("new ") {
        value = constructor.trim_start_matches(|c: char| is_name(c) || "[] ".contains(c));
    }
    let left = left.strip_prefix("Input:").unwrap_or(left).split(": ").next()?;
    let name = left.split(|c| !is_name(c)).rfind(|name| name.starts_with(char::is_alphabetic))?;
    Some((name, value))
}

pub(super) fn to_json(text: &str) -> String {
    let mut json = String::with_capacity(text.len() + 2);
    let (mut rest, mut closers, mut assigns) = (text, Vec::new(), false);
    while let Some(first) = rest.chars().next() {
        let mut taken = first.len_utf8();
        match first {
            _ if is_comment(rest) || (closers.is_empty() && is_remark(rest)) => taken = line_length(rest),
            '"' | '\'' => taken = push_string(&mut json, rest, first),
            '[' | '{' => {
                let is_object = first == '{' && starts_with_key(&rest[1..]);
                json.push(if is_object { '{' } else { '[' });
                closers.push(if is_object { '}' } else { ']' });
            }
            ']' | '}' => {
                json.truncate(json.trim_end_matches([' ', ',']).len());
                json.push(closers.pop().unwrap_or(first));
            }
            ',' | ';' if closers.is_empty() => {}
            _ if first.is_whitespace() => json.extend((!json.ends_with(' ')).then_some(' ')),
            _ if first.is_alphabetic() || first == '_' => {
                taken = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
                if let Some((name, value)) = closers.is_empty().then(|| declared(rest)).flatten() {
                    json.extend([if assigns { "," } else { "{" }, "\"", name, "\":"]);
                    (taken, assigns) = (rest.len() - value.len(), true);
                } else if rest[taken..].trim_start().starts_with(':') {
                    json.extend(["\"", &rest[..taken], "\""]);
                } else {
                    json.push_str(match &rest[..taken] {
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

/// Tells the braces of an object from those of an array in C or Java.
fn starts_with_key(text: &str) -> bool {
    let text = text.trim_start();
    is_comment(text) || text.bytes().find(|byte| b":,{}".contains(byte)) == Some(b':') || text.starts_with('}')
}

/// For source code that makes no JSON: the text with each row of a nested array on a line of its own, if they share one.
pub(super) fn with_a_row_a_line(text: &str) -> Option<String> {
    let is_nested =
        ["[[", "{{"].iter().any(|opening| memchr::memmem::find(text.as_bytes(), opening.as_bytes()).is_some());
    let joints = ["],[", "], [", "},{", "}, {"];
    (is_nested && joints.iter().any(|joint| text.contains(joint))).then(|| {
        joints
            .iter()
            .chain(&["[[", "]]", "{{", "}}"])
            .fold(text.into(), |text: String, joint| text.replace(joint, "\n"))
    })
}

/// Whether a text has the statements of a program, which may build its puzzle in ways that are not understood.
pub(super) fn is_source_code(text: &str) -> bool {
    /// One or two such lines may be an exercise's wording.
    const FEWEST_STATEMENTS: usize = 3;
    /// How many lines are looked at.
    const SAMPLE: usize = 2000;
    let is_statement = |line: &&str| {
        let line = line.trim();
        line.ends_with(");") || line.ends_with(") {") || (line.ends_with("):") && line.starts_with("def "))
    };
    text.lines().take(SAMPLE).filter(is_statement).count() >= FEWEST_STATEMENTS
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
