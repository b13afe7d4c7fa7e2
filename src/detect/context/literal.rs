//! The ways in which shells and programming languages write one string.

use crate::format::ascii::{at, is_quote, run_end, starts_with_ignore_case};
use crate::format::object::string_end;
use crate::format::{Span, View};

/// Python's and the shell's prefixes, and the wrappers that Rust prints.
const PREFIXES: [&[u8]; 6] = [b"b", b"u", b"r", b"$", b"some(", b"string("];

/// Where the quote stands, if the value at `start` is a string with a prefix such as `b'`. Otherwise `start`.
pub(super) fn after_prefix(text: &[u8], start: usize) -> usize {
    let opens_string = |prefix: &&[u8]| {
        let quote = start + prefix.len();
        is_quote(at(text, quote))
            && starts_with_ignore_case(&text[start..], prefix)
            // In `"user=b", "next"` the quote ends a string.
            && !b",}]): \n".contains(&at(text, quote + 1))
    };
    start + PREFIXES.into_iter().find(opens_string).map_or(0, <[u8]>::len)
}

/// The content of the string that opens at `quote`.
pub(super) fn content(view: &View, quote: usize) -> Span {
    let text = view.text();
    let is_own = |index: usize| at(text, index) == text[quote] && view.level(index) == view.level(quote);
    // In YAML, three single quotes may also open a string that starts with one.
    if (quote..quote + 3).all(is_own) && !is_own(quote + 3) {
        let close = string_end(view, quote + 2, text.len());
        if (close..close + 3).all(is_own) {
            return quote + 3..close;
        }
    }
    let mut close = string_end(view, quote, text.len());
    while let Some(len) = inner_quote_len(view, close) {
        // An empty string may stand last in another.
        if close == quote + 1 && !at(text, close + len).is_ascii_alphanumeric() {
            break;
        }
        close = string_end(view, close + len - 1, text.len());
    }
    quote + 1..close
}

/// How a single quote is written inside single quotes: twice in YAML, and as `'\''` or `'"'"'` in a shell.
fn inner_quote_len(view: &View, index: usize) -> Option<usize> {
    match view.text().get(index..)? {
        [b'\'', b'"', b'\'', b'"', b'\'', ..] => Some(5),
        [b'\'', b'\'', b'\'', ..] if view.level(index + 1) > view.level(index) => Some(3),
        [b'\'', b'\'', ..] => Some(2),
        _ => None,
    }
}

/// The word in `{…}` or after a lone bracket: ODBC quotes a password so, and a password may start so.
pub(super) fn bracketed(text: &[u8], start: usize) -> Option<Span> {
    let end = run_end(text, start, |byte| byte > b' ' && !is_quote(byte) && !b":{}[]=".contains(&byte));
    let is_whole = at(text, end) == b'}' || at(text, end) <= b' ' || is_quote(at(text, end));
    (is_whole && text[start..end].iter().any(u8::is_ascii_digit)).then_some(start..end)
}
