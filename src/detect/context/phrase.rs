//! Matches a phrase round its keyword.

use super::mark;
use crate::detect::search::Search;
use crate::detect::value::{Proof, bare_end};
use crate::format::Span;
use crate::format::ascii::{at, before, is_blank, is_quote, is_token, run_end, run_start, token_end};
use crate::format::object::string_end;
use crate::pseudonym::Kind;
use crate::rules::RuleId;
use crate::rules::phrase::{Phrase, Step};

/// No part of a phrase but a credential is longer.
const REACH: usize = 512;

#[inline]
pub(super) fn match_at(search: &mut Search, value_ends: &mut Vec<usize>, index: u16, token: &Span) {
    let (rule, phrase) = &search.rules.index.phrases[usize::from(index)];
    let (text, [ahead, behind]) = (search.text, phrase.edges);
    if ahead.admits(text[..token.start].last_chunk()) & behind.admits(text[token.end..].first_chunk())
        && may_touch(phrase.steps.get(phrase.anchor + 1), at(text, token.end))
        && may_touch(phrase.steps.get(phrase.anchor.wrapping_sub(1)), before(text, token.start))
    {
        match_steps(search, value_ends, (rule, phrase), token);
    }
}

/// Whether the lower-case `word` stands at `start`.
#[inline]
fn fits_at(text: &[u8], start: usize, word: &[u8]) -> bool {
    text.get(start..start + word.len())
        .is_some_and(|found| found.iter().zip(word).all(|(byte, &want)| byte.to_ascii_lowercase() == want))
}

#[inline]
fn fits_before(text: &[u8], end: usize, word: &[u8]) -> bool {
    end.checked_sub(word.len()).is_some_and(|start| fits_at(text, start, word))
}

#[inline(never)]
fn match_steps(
    search: &mut Search,
    value_ends: &mut Vec<usize>,
    (rule, phrase): (&RuleId, &Phrase),
    token: &Span,
) {
    let kind = search.rule(*rule).kind;
    let read_until = mark(value_ends, rule.index());
    if kind == Kind::Credential && token.start < *read_until {
        return;
    }
    let Some(start) = walk_back(search, &phrase.steps, phrase.anchor, token.start) else { return };
    if let Some(value) = walk(search, &phrase.steps, start, kind, search.rule(*rule).each) {
        *read_until = value.end;
        search.offer(*rule, value, Proof::Stated);
    }
}

/// A quick test of the byte beside the keyword, which most phrases fail.
#[inline]
fn may_touch(step: Option<&Step>, byte: u8) -> bool {
    match step {
        Some(Step::Text(text)) => text[0] == byte,
        Some(Step::Quote) => is_quote(byte),
        Some(Step::Space | Step::LineBreak) => byte.is_ascii_whitespace(),
        _ => true,
    }
}

fn is_between_quotes(steps: &[Step], index: usize) -> bool {
    steps.get(index.wrapping_sub(1)) == Some(&Step::Quote) && steps.get(index + 1) == Some(&Step::Quote)
}

/// Where the phrase would start, if its keyword starts at `end`.
fn walk_back(search: &Search, steps: &[Step], anchor: usize, end: usize) -> Option<usize> {
    let from = end.saturating_sub(REACH);
    let text = &search.text[from..end];
    let mut end = text.len();
    for (index, step) in steps[..anchor].iter().enumerate().rev() {
        let start = match step {
            Step::Text(word) => fits_before(text, end, word).then(|| end - word.len())?,
            Step::Quote => is_quote(before(text, end)).then(|| end - 1)?,
            Step::Space | Step::LineBreak => run_start(text, end, |byte| byte.is_ascii_whitespace()),
            _ if is_between_quotes(steps, index) => {
                run_start(text, end, |byte| !is_quote(byte) && byte != b'\n')
            }
            Step::Value | Step::Skip => {
                let start = run_start(text, end, |byte| is_token(byte) || byte == b'@');
                // A word that is glued to the value is part of the same token.
                match steps.get(index.wrapping_sub(1)) {
                    Some(Step::Text(word)) if is_token(word[0]) => start + word.len(),
                    _ => start,
                }
            }
        };
        end = (start < end).then_some(start)?;
    }
    Some(from + end)
}

fn walk(search: &Search, steps: &[Step], start: usize, kind: Kind, is_list: bool) -> Option<Span> {
    let text = if kind == Kind::Credential {
        search.text
    } else {
        &search.text[..search.text.len().min(start + 4 * REACH)]
    };
    let is_word =
        |step: Option<&Step>| matches!(step, Some(Step::Text(word)) if word[0].is_ascii_alphanumeric());
    if is_word(steps.first()) && is_token(before(text, start)) {
        return None;
    }
    let (mut index, mut value) = (start, None);
    for (place, step) in steps.iter().enumerate() {
        let next = steps.get(place + 1);
        let end = match step {
            Step::Text(word) => fits_at(text, index, word).then(|| index + word.len())?,
            Step::Quote => is_quote(at(text, index)).then(|| index + 1)?,
            // YAML folds a long message at any space. Only a quote proves that it goes on.
            Step::Space
                if next != Some(&Step::Quote) && steps.get(place.wrapping_sub(1)) != Some(&Step::Quote) =>
            {
                run_end(text, index, is_blank)
            }
            Step::Space | Step::LineBreak => skip_white_space(search, index),
            _ if is_between_quotes(steps, place) => {
                string_end(search.view, index - 1, text.len().min(index + 16 * REACH))
            }
            Step::Value if is_list => run_end(text, index, |byte| is_token(byte) || byte == b','),
            Step::Value
                if matches!(kind, Kind::Credential | Kind::User) && !matches!(next, Some(Step::Text(_))) =>
            {
                bare_end(kind, text, index)
            }
            Step::Value if kind == Kind::User => run_end(text, index, |byte| is_token(byte) || byte == b'@'),
            Step::Value | Step::Skip => token_end(text, index),
        };
        if *step == Step::Value {
            value = Some(index..end);
        }
        index = (end > index).then_some(end)?;
    }
    let is_cut_short = match steps.last() {
        last if is_word(last) => at(text, index).is_ascii_alphanumeric(),
        // `secrets/NAME` in `secrets/namespace/NAME:` is another phrase's business.
        Some(Step::Value) => {
            matches!(kind, Kind::Secret | Kind::Node)
                && at(text, index) == b'/'
                && before(text, value.as_ref()?.start) != b'/'
        }
        _ => false,
    };
    value.filter(|_| !is_cut_short)
}

fn skip_white_space(search: &Search, mut index: usize) -> usize {
    while !search.view.ends_record(index) && search.text[index].is_ascii_whitespace() {
        index += 1;
    }
    index
}
