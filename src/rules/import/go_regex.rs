//! Rewrites a Go regex for Rust's dialect and for rules, which replace one group named `value`.

/// A regex cut at its capturing groups. Go lets several have one name, so no Rust parser reads it.
pub(super) struct Regex {
    pieces: Vec<Piece>,
    /// Some text is matched outside every capturing group.
    pub has_loose_text: bool,
}

enum Piece {
    Text(String),
    /// The opening of a group that captures. Its name may be empty.
    Capture(String),
}

impl Regex {
    pub fn parse(source: &str) -> Self {
        let mut regex = Self { pieces: Vec::new(), has_loose_text: false };
        // For each open group, whether it captures.
        let mut open: Vec<bool> = Vec::new();
        let mut rest = source;
        while let Some(first) = rest.chars().next() {
            let (piece, len, is_text) = match first {
                '(' => {
                    let (piece, len) = group_opening(rest);
                    open.extend((!rest[..len].ends_with(')')).then_some(matches!(piece, Piece::Capture(_))));
                    (piece, len, false)
                }
                _ => {
                    let (text, len) = atom(rest, first);
                    if first == ')' {
                        open.pop();
                    }
                    let is_sign =
                        ")|^$*+?{".contains(first) || [r"\b", r"\B", r"\A", r"\z"].contains(&&*text);
                    (Piece::Text(text), len, !is_sign)
                }
            };
            regex.has_loose_text |= is_text && !open.contains(&true);
            regex.pieces.push(piece);
            rest = &rest[len..];
        }
        regex
    }

    pub fn group_names(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Capture(name) => Some(name.as_str()),
            Piece::Text(_) => None,
        })
    }

    /// One pattern for each group with a name among `wanted`. Without any, one for the whole match.
    pub fn patterns(&self, wanted: &[&str]) -> Vec<String> {
        let with_value_at = |chosen: Option<usize>| -> String {
            let pieces = self.pieces.iter().enumerate();
            let texts = pieces.map(|(index, piece)| match piece {
                Piece::Text(text) => text,
                Piece::Capture(_) if chosen == Some(index) => "(?<value>",
                Piece::Capture(_) => "(?:",
            });
            texts.collect()
        };
        let is_wanted = |&index: &usize| matches!(&self.pieces[index], Piece::Capture(name) if wanted.contains(&name.as_str()));
        let patterns: Vec<String> =
            (0..self.pieces.len()).filter(is_wanted).map(Some).map(with_value_at).collect();
        if patterns.is_empty() { vec![with_value_at(None)] } else { patterns }
    }
}

fn group_opening(text: &str) -> (Piece, usize) {
    let named = ["(?P<", "(?<"]
        .into_iter()
        .find_map(|start| Some((start, text.strip_prefix(start)?.split_once('>')?.0)));
    match named {
        Some((start, name)) => (Piece::Capture(name.to_owned()), start.len() + name.len() + 1),
        None if text.starts_with("(?") => {
            let len = text.find([':', ')']).map_or(text.len(), |end| end + 1);
            (Piece::Text(text[..len].to_owned()), len)
        }
        None => (Piece::Capture(String::new()), 1),
    }
}

/// The translation of what `text` starts with, and its length in the source.
fn atom(text: &str, first: char) -> (String, usize) {
    match first {
        // Rules see `\"` decoded, so the backslash before a quote may be gone.
        '\\' if text.starts_with(r#"\\\""#) || text.starts_with(r#"\\""#) => (r"\\?".to_owned(), 2),
        '\\' => escape(text),
        '[' => class(text),
        '{' => match repetition_len(text) {
            Some(len) => (text[..len].to_owned(), len),
            None => (r"\{".to_owned(), 1),
        },
        _ => (first.to_string(), first.len_utf8()),
    }
}

fn repetition_len(text: &str) -> Option<usize> {
    let counts = text[1..].split_once('}')?.0;
    let is_counts = counts.starts_with(|first: char| first.is_ascii_digit())
        && counts.replacen(',', "", 1).bytes().all(|byte| byte.is_ascii_digit());
    is_counts.then_some(counts.len() + 2)
}

fn escape(text: &str) -> (String, usize) {
    let len = match text[1..].chars().next() {
        Some('Q') => {
            let literal = text[2..].split(r"\E").next().unwrap_or_default();
            return (regex::escape(literal), text.len().min(literal.len() + 4));
        }
        // In Rust these two are word borders.
        Some(sign @ ('<' | '>')) => return (sign.to_string(), 2),
        Some('p' | 'P' | 'x') if text[2..].starts_with('{') => text.find('}').map_or(2, |end| end + 1),
        next => 1 + next.map_or(0, char::len_utf8),
    };
    (text[..len].to_owned(), len)
}

/// In Rust's classes `[`, `&&` and `~~` are operators; in Go's they are characters.
fn class(text: &str) -> (String, usize) {
    let start = if text.starts_with("[^") { 2 } else { 1 };
    let (mut translated, mut done) = (text[..start].to_owned(), start);
    while let Some(first) = text[done..].chars().next() {
        let rest = &text[done..];
        let (item, len) = match (first, rest.strip_prefix("[:").and_then(|name| name.find(":]"))) {
            (']', _) if done > start => return (translated + "]", done + 1),
            ('[', Some(name_len)) => (rest[..name_len + 4].to_owned(), name_len + 4),
            ('[' | ']' | '&' | '~', _) => (format!("\\{first}"), 1),
            ('\\', _) => escape(rest),
            _ => (first.to_string(), first.len_utf8()),
        };
        translated += &item;
        done += len;
    }
    (translated, done)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mask_gets_a_pattern_of_its_own() {
        let regex = Regex::parse(r"(?i)(//)(?P<mask>\w+)(:)(?P<mask>[^@]+)(@)");
        assert!(!regex.has_loose_text);
        assert_eq!(
            regex.patterns(&["mask"]),
            [r"(?i)(?://)(?<value>\w+)(?::)(?:[^@]+)(?:@)", r"(?i)(?://)(?:\w+)(?::)(?<value>[^@]+)(?:@)"]
        );
    }

    #[test]
    fn what_go_reads_literally_stays_literal() {
        for (go, rust) in [
            (r"\Qa.(b\E+", r"a\.\(b+"),
            (r"\<a\>", "<a>"),
            (r"[](&&[[:alpha:]]", r"[\](\&\&\[[:alpha:]]"),
            (r"{a}x{2,3}\p{Lu}", r"\{a}x{2,3}\p{Lu}"),
            (r#"\\\"a"#, r#"\\?\"a"#),
        ] {
            assert_eq!(Regex::parse(go).patterns(&[]), [rust]);
        }
    }
}
