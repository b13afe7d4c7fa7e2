//! A value whose own spaces and signs are percent codes, as in `password=a%26b&next=1`.
//!
//! The view shows such a sign as any other, where it would end the value.

use crate::detect::search::Search;
use crate::detect::value::{Proof, bare_end, credential_end};
use crate::format::Span;
use crate::format::ascii::at;
use crate::pseudonym::Kind;
use crate::rules::RuleId;

/// Offers the value after `separator` if it holds a code, and returns how far it read.
pub(super) fn match_value<'a>(
    search: &mut Search<'a>,
    rule: RuleId,
    separator: Span,
    is_stated: impl Fn(&'a [u8]) -> bool,
) -> usize {
    let (view, text, kind, start) = (search.view, search.text, search.rule(rule).kind, separator.end);
    if !matches!(kind, Kind::Credential | Kind::User | Kind::Custom(_)) {
        return start;
    }
    // Where the separator is encoded too, one layer of codes belongs to the text round the value.
    let outer = separator.map(|index| view.level(index)).max().unwrap_or(0);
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
