//! A value whose own spaces and signs are percent codes, as in `password=a%26b&next=1`.
//!
//! The view shows such a sign as any other, where it would end the value.

use crate::detect::search::Search;
use crate::detect::value::{Proof, bare_end, credential_end};
use crate::format::Span;
use crate::format::ascii::{at, before};
use crate::pseudonym::{Kind, REDACTED};
use crate::rules::RuleId;

/// Offers the value at `start` if it holds a code, and returns how far it read.
pub(super) fn match_value<'a>(
    search: &mut Search<'a>,
    rule: RuleId,
    key: &Span,
    start: usize,
    is_stated: impl Fn(&'a [u8]) -> bool,
) -> usize {
    let (view, text, kind) = (search.view, search.text, search.rule(rule).kind);
    if !matches!(kind, Kind::Credential | Kind::User | Kind::Custom(_)) {
        return start;
    }
    // What an earlier run has left after a credential is no part of it.
    if text[start..].starts_with(REDACTED.as_bytes()) {
        return start;
    }
    // In `query=user=a%20b`, the codes are those of the query.
    if before(text, key.start) == b'=' && text[key.start] != b'-' {
        return start;
    }
    // Where the separator is encoded too, one layer of codes belongs to the text round the value.
    let outer = (key.end..start).map(|index| view.level(index)).max().unwrap_or(0);
    let is_code = |index: usize| view.is_code(index, outer);
    if b"'`[{".contains(&at(text, start)) && !is_code(start) {
        return start;
    }
    let end = if kind == Kind::Credential {
        credential_end(text, start, is_code)
    } else {
        let mut end = bare_end(kind, text, start);
        while at(text, end) == b' ' && is_code(end) {
            end = bare_end(kind, text, end + 1);
        }
        end
    };
    if (start..end).any(is_code) {
        search.offer(rule, start..end, if is_stated(text) { Proof::Stated } else { Proof::Prose });
    }
    end
}

/// Whether the parameter of a URL ends at `index`.
pub(super) fn ends_parameter(text: &[u8], index: usize) -> bool {
    matches!(at(text, index), b'&' | b'"') || text[index..].starts_with(b" HTTP/")
}
