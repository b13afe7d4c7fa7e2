//! Runs a rule's examples.

use std::sync::Arc;

use super::{Learner, Names, Scanner};
use crate::error::Result;
use crate::rules::{Action, Example, Rule, Rules};

/// The values that `rule` finds in the example, sorted, each once.
///
/// The text is learned from first, so a rule that needs a known name can be shown at work.
pub(crate) fn run(rules: &Arc<Rules>, rule: &Rule, example: &Example) -> Result<Vec<String>> {
    let text = example.text.as_bytes();
    let is_own = |id| rules.name_of(id) == rule.id;
    let show = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut learner = Learner::new(rules);
    learner.learn(text);
    let lessons = learner.take_lessons();
    let mut found: Vec<String> = if rule.action == Action::Learn {
        lessons.iter().filter(|&(_, _, id)| is_own(id)).map(|(_, value, _)| show(value)).collect()
    } else {
        let mut scanner = Scanner::new(rules, &Arc::new(Names::new(rules, &lessons)?));
        let (view, results) = scanner.scan_unsettled(text);
        let spans: Vec<_> = match rule.action {
            Action::Keep => results.kept.clone(),
            _ => results
                .spans
                .findings
                .iter()
                .filter(|finding| is_own(finding.rule))
                .map(|finding| finding.span.clone())
                .collect(),
        };
        let is_inside_another = |span: &&crate::format::Span| {
            spans.iter().any(|other| other != *span && other.start <= span.start && span.end <= other.end)
        };
        spans
            .iter()
            .filter(|span| !is_inside_another(span))
            .map(|span| show(&view.text()[span.clone()]))
            .collect()
    };
    found.sort();
    found.dedup();
    Ok(found)
}

/// Whether `found` is what the example expects, in any order.
pub(crate) fn holds(example: &Example, found: &[String]) -> bool {
    found.iter().all(|value| example.finds.contains(value))
        && example.finds.iter().all(|value| found.contains(value))
}
