//! Decides which findings of a file pass all the same. Reporting and fixing share it.

use std::sync::Arc;

use foldhash::HashSet;
use memchr::memmem;

use super::baseline::{Values, digest};
use super::placeholder::is_placeholder;
use crate::detect::{Finding, Scan};
use crate::format::ascii::{run_end, run_start};
use crate::format::{Chunk, Span};
use crate::rules::Rules;

const MARKER: &[u8] = b"klogmask:allow";

#[derive(Clone, Copy)]
pub(super) enum Excuse {
    Allowed,
    Placeholder,
    Baselined,
}

pub(super) struct Sieve {
    pub rules: Arc<Rules>,
    /// What `hide` and `--names` declare to be real, in lower case.
    pub real_names: Arc<HashSet<Vec<u8>>>,
    pub accepted: Values,
}

pub(super) struct Sifted<'a> {
    pub finding: &'a Finding,
    pub value: &'a [u8],
    /// Where it starts in the chunk.
    pub start: usize,
    pub excuse: Option<Excuse>,
}

impl Sieve {
    /// Every finding of `scan`, also those in the chunk's context.
    pub fn sift<'a>(&'a self, chunk: &Chunk, scan: &'a Scan) -> impl Iterator<Item = Sifted<'a>> {
        let allowed = marked_lines(&chunk.bytes);
        scan.findings.iter().map(move |finding| {
            let value = &scan.view.text()[finding.span.clone()];
            let start = scan.view.source_of(finding.span.start).start;
            let next_marked = allowed.get(allowed.partition_point(|line| line.end <= start));
            let excuse = if next_marked.is_some_and(|line| line.start <= start) {
                Some(Excuse::Allowed)
            } else if self.is_made_up(finding, value) {
                Some(Excuse::Placeholder)
            } else {
                let is_accepted = !self.accepted.is_empty() && self.accepted.contains_key(&digest(value));
                is_accepted.then_some(Excuse::Baselined)
            };
            Sifted { finding, value, start, excuse }
        })
    }

    /// What the user has named, or has written a rule for, is never second-guessed.
    fn is_made_up(&self, finding: &Finding, value: &[u8]) -> bool {
        self.rules.get(finding.rule).is_some_and(|rule| rule.file.is_none())
            && is_placeholder(finding.kind, value, &self.rules.lists)
            && !self.real_names.contains(&value.to_ascii_lowercase())
            && !self.rules.hidden.words.as_ref().is_some_and(|words| words.is_match(value))
    }
}

fn marked_lines(text: &[u8]) -> Vec<Span> {
    let mut lines: Vec<Span> = Vec::new();
    for marker in memmem::find_iter(text, MARKER) {
        if lines.last().is_none_or(|line| line.end <= marker) {
            // A carriage return alone ends a line too.
            let is_in_line = |byte| byte != b'\n' && byte != b'\r';
            lines.push(run_start(text, marker, is_in_line)..run_end(text, marker, is_in_line));
        }
    }
    lines
}
