//! The few lines on stderr that end a run. They hold no original value.

use std::fmt::Write;

use crate::pipeline::{Counts, Run};
use crate::pseudonym::Kind;

pub(crate) fn render(run: &Run, counts: &Counts) -> String {
    let kinds: Vec<String> =
        counts.replaced.iter().map(|(kind, count)| format!("{count} {}", kind.name())).collect();
    let replaced = if kinds.is_empty() { "nothing".to_owned() } else { kinds.join(", ") };
    let mut text = format!("klogmask: replaced {replaced} (key {})\n", run.key.fingerprint());
    let mut note = |line: String| writeln!(text, "  {line}").expect("a string takes any text");
    if !run.rules.files.is_empty() {
        note(format!("rule files: {}", run.rules.files.join(", ")));
    }
    if counts.restored_logs > 0 {
        note("a log pasted as one line got its line breaks back; --keep-layout leaves it".to_owned());
    }
    if counts.ambiguous > 0 {
        note(format!("places left where a name may be an ordinary word: {}", counts.ambiguous));
    }
    if counts.masked_addresses > 0 && counts.replaced.contains_key(&Kind::Ip) {
        note(
            "warning: addresses in 240.0.0.0/4 were left as pseudonyms; if they are real, add --hide ip=CIDR"
                .to_owned(),
        );
    }
    text
}
