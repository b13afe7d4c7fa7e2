//! The password in an ODBC or ADO.NET connection string: `Server=a;Password=b c;Connect Timeout=5`.

use crate::detect::search::Search;
use crate::detect::value::bare_end;
use crate::format::Span;
use crate::format::ascii::{at, ends_with_ignore_case, is_quote, run_end, window};
use crate::pseudonym::{Kind, REDACTED};

const KEYS: [&[u8]; 4] = [b";password=", b"; password=", b";pwd=", b"; pwd="];
/// A longer password is read as any other value.
const LONGEST: usize = 256;

/// The password at `start`, if a connection string has one there and shows where it ends.
pub(super) fn password(search: &Search, start: usize) -> Option<Span> {
    KEYS.iter().find(|key| ends_with_ignore_case(&search.text[..start], key))?;
    let near = window(search.text, start, LONGEST);
    match at(near, 0) {
        b'{' => enclosed_end(near, b'}').map(|end| start + 1..start + end),
        quote if is_quote(quote) => {
            let end = enclosed_end(near, quote).filter(|&end| at(near, end + 1) == b';')?;
            Some(start + 1..start + end)
        }
        _ => bare_len(search, near).map(|len| start..start + len),
    }
}

/// The place of `close`, which stands for itself where it is doubled.
fn enclosed_end(text: &[u8], close: u8) -> Option<usize> {
    let mut end = 1;
    loop {
        end = run_end(text, end, |byte| byte != close && byte >= b' ');
        (at(text, end) == close).then_some(())?;
        if at(text, end + 1) != close || close == b'}' && is_quote(at(text, end + 2)) {
            return Some(end);
        }
        end += 2;
    }
}

fn bare_len(search: &Search, text: &[u8]) -> Option<usize> {
    let end = run_end(text, 0, |byte| byte >= b' ' && byte != b';' && !is_quote(byte));
    let word_end = bare_end(Kind::Credential, text, 0);
    if at(text, end) == b';' && starts_with_setting(&text[end + 1..]) {
        return Some(end);
    }
    // Where no setting follows, the words after the first may be those of a message.
    let mut more = text.get(word_end..end)?.strip_prefix(b" ")?.split(|&byte| byte == b' ');
    let is_message = more.any(|word| word.contains(&b'=') || search.rules.lists.common_words.has(word));
    let is_closed = at(text, end) > b' ' && !at(text, end + 1).is_ascii_alphanumeric();
    (is_closed && !is_message && !text.starts_with(REDACTED.as_bytes())).then_some(end)
}

/// A setting's name may have several words.
fn starts_with_setting(text: &[u8]) -> bool {
    let name_end = run_end(text, 0, |byte| byte.is_ascii_alphanumeric() || byte == b' ' || byte == b'_');
    name_end > 2 && at(text, name_end) == b'='
}
