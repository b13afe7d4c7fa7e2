//! Settles overlapping findings, in the order that `docs/rules.md` gives.

use std::cmp::Reverse;

use super::Finding;
use super::results::Spans;
use crate::format::Span;
use crate::format::ascii::{is_joiner, run_end};
use crate::pseudonym::Kind;
use crate::rules::RuleId;

/// Leaves all `spans` sorted, and drops the doubtful ones, which come in order, where a finding touches them.
pub(super) fn settle(text: &[u8], spans: &mut Spans, kept: &mut [Span]) {
    let Spans { findings, ambiguous, suspects, masked_addresses } = spans;
    resolve(text, findings, kept);
    retain_untouched(ambiguous, findings, |span| span);
    retain_untouched(suspects, findings, |(_, span)| span);
    masked_addresses.sort_unstable_by_key(|span| span.start);
}

/// Both `items` and `findings` are sorted.
fn retain_untouched<T>(items: &mut Vec<T>, findings: &[Finding], span_of: impl Fn(&T) -> &Span) {
    let mut ahead = findings.iter().peekable();
    items.retain(|item| {
        let span = span_of(item);
        while ahead.next_if(|finding| finding.span.end <= span.start).is_some() {}
        ahead.peek().is_none_or(|finding| finding.span.start >= span.end)
    });
}

/// Leaves `findings` sorted and apart. Every byte that one of them claimed is still claimed,
/// unless it is `kept`.
fn resolve(text: &[u8], findings: &mut Vec<Finding>, kept: &mut [Span]) {
    let rank = |finding: &Finding| {
        (
            Reverse(finding.span.end),
            !finding.is_redacted,
            finding.kind,
            finding.rule != RuleId::HIDE,
            finding.rule,
            finding.alias,
        )
    };
    // They come in a few sorted runs, which the stable sort merges.
    findings.sort_by(|a, b| a.span.start.cmp(&b.span.start).then_with(|| rank(a).cmp(&rank(b))));
    drop_kept(findings, kept);
    findings.dedup_by(|next, last| {
        if next.span.start >= last.span.end {
            return false;
        }
        if next.is_redacted || last.is_redacted && next.span.end <= last.span.end {
            // A hash of the whole would be a hash of the credential in it.
            if !last.is_redacted {
                (last.kind, last.rule, last.is_redacted, last.alias) = (next.kind, next.rule, true, None);
            }
            last.span.end = last.span.end.max(next.span.end);
            return true;
        }
        next.span.start =
            run_end(&text[..next.span.end], last.span.end, |byte| is_joiner(byte) || byte == b'@');
        next.alias = None;
        next.span.is_empty()
    });
}

/// `findings` are sorted by their starts.
pub(super) fn drop_kept(findings: &mut Vec<Finding>, kept: &mut [Span]) {
    kept.sort_unstable_by_key(|span| span.start);
    let mut ahead = kept.iter().peekable();
    let mut kept_until = 0;
    findings.retain(|finding| {
        while let Some(span) = ahead.next_if(|span| span.start <= finding.span.start) {
            kept_until = kept_until.max(span.end);
        }
        finding.span.end > kept_until || finding.kind == Kind::Credential || finding.rule == RuleId::HIDE
    });
}
