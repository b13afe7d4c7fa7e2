//! Runs regexes, and the search for hidden words. A match never reaches past its line.

use regex::bytes::Regex;

use super::{Progress, mark};
use crate::detect::Finding;
use crate::detect::search::{Pass, Search};
use crate::detect::value::Proof;
use crate::format::Span;
use crate::format::ascii::{before, is_blank, is_quote, line_end, run_end, window};
use crate::pseudonym::{Kind, REDACTED, recognise};
use crate::rules::{Action, RuleId};

/// A pattern with `starts` sees this much, which bounds the cost of each failed try.
const REACH: usize = 512;
/// A match that may have been cut short is tried again on this much.
const LONG_REACH: usize = 1 << 16;

pub(in crate::detect) fn match_at(search: &mut Search, progress: &mut Progress, index: u16, start: usize) {
    let read_until = mark(&mut progress.pattern_ends, index.into());
    if start < *read_until {
        return;
    }
    let pattern = &search.rules.index.patterns[usize::from(index)];
    if !pattern.starts.is_empty()
        && !pattern.starts.iter().any(|text| search.text[start..].starts_with(text.as_bytes()))
    {
        return;
    }
    let line_within = |reach| {
        let near = window(search.text, start, reach);
        &near[..line_end(near, 0)]
    };
    let Some(mut found) = pattern.regex().find(line_within(REACH)) else { return };
    // The cut can fall between two items of a list, so that the match ends well before it.
    if found.end() > REACH / 2 && line_within(REACH).len() == REACH {
        found = pattern.regex().find(line_within(LONG_REACH)).unwrap_or(found);
    }
    let mut value = value_of(pattern.regex(), line_within(found.end() + 1), 0, found.range());
    if value.end > LONG_REACH - REACH && line_within(LONG_REACH).len() == LONG_REACH {
        value.end = run_end(&search.text[start..], value.end, |byte| !is_quote(byte) && byte != b'\n');
    }
    // In `Authorization: REDACTED next`, the credential has gone, and what stands there is no scheme.
    if line_within(value.start).trim_ascii_end().ends_with(REDACTED.as_bytes())
        && is_blank(before(search.text, start + value.start))
    {
        return;
    }
    *read_until = start + value.end;
    take(search, pattern.rule, start + value.start..start + value.end);
}

fn take(search: &mut Search, rule: RuleId, value: Span) {
    if search.rule(rule).each || search.rule(rule).only.is_some() {
        search.offer(rule, value, Proof::Stated);
    } else if !value.is_empty() {
        search.accept(rule, value);
    }
}

/// The group `value` of the match at `from`, or else all of it.
fn value_of(regex: &Regex, line: &[u8], from: usize, whole: Span) -> Span {
    if !regex.capture_names().any(|name| name == Some("value")) {
        return whole;
    }
    regex.captures_at(line, from).and_then(|groups| groups.name("value")).map_or(0..0, |group| group.range())
}

/// Tries the patterns without `starts` on every line, and looks for hidden words.
pub(in crate::detect) fn match_free(search: &mut Search) {
    let (rules, text) = (search.rules, search.text);
    let is_cleaned = |span: &Span| recognise::lies_in_pseudonym(text, span, &rules.custom_tags);
    for pattern in rules.index.free_patterns.iter().map(|&index| &rules.index.patterns[usize::from(index)]) {
        if search.pass == Pass::Learn
            && !search.rule(pattern.rule).learn
            && search.rule(pattern.rule).action != Action::Keep
        {
            continue;
        }
        // A clone has its own scratch space, so workers do not wait for each other.
        let regex = pattern.regex().clone();
        let mut start = 0;
        for line in text.split(|&byte| byte == b'\n') {
            for found in regex.find_iter(line) {
                let value = value_of(&regex, line, found.start(), found.range());
                let span = start + value.start..start + value.end;
                if !is_cleaned(&span) {
                    take(search, pattern.rule, span);
                }
            }
            start += line.len() + 1;
        }
    }
    if let Some(words) = rules.hidden.words.as_ref().filter(|_| search.pass == Pass::Find) {
        for span in words.find_iter(text).map(|found| found.range()).filter(|span| !is_cleaned(span)) {
            search.report(Finding {
                span,
                kind: Kind::Word,
                rule: RuleId::HIDE,
                is_redacted: false,
                alias: None,
            });
        }
    }
}
