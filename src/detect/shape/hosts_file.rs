//! The names in `/etc/hosts`, which is known by its entry for `localhost`.

use crate::detect::search::Search;
use crate::detect::value::Proof;
use crate::format::ascii::{at, before, is_blank, is_token, line_end, run_end, run_start, token_end};
use crate::pseudonym::spelling;
use crate::rules::RuleId;

const LOOPBACK: &[u8] = b"127.0.0.1";
/// The kubelet ends its fixed entries with this address. The next is the pod's own, and no machine's.
const BEFORE_POD: &[u8] = b"fe00::2";

/// Reads the entries from the `localhost` at `name` on, and returns how far it read.
pub(super) fn match_at(search: &mut Search, rule: RuleId, name: usize) -> usize {
    let text = search.text;
    let head = text[..run_start(text, name, is_blank)].strip_suffix(LOOPBACK);
    if !head.is_some_and(|head| matches!(before(text, run_start(text, head.len(), is_blank)), b'\n' | b'"')) {
        return name;
    }
    let (mut end, mut is_pod) = (offer_names(search, rule, name), false);
    while at(text, end) != b'"' && !search.view.ends_record(end) {
        let start = run_end(text, end + 1, is_blank);
        let address = &text[start..run_end(text, start, |byte| is_token(byte) || byte == b':')];
        end = match at(text, start) {
            b'#' | b'\n' => line_end(text, start),
            _ if spelling::parse(address).is_none() || !is_blank(at(text, start + address.len())) => break,
            _ if is_pod => line_end(text, start),
            _ => offer_names(search, rule, start + address.len()),
        };
        is_pod = address == BEFORE_POD;
    }
    end
}

/// Offers the words from `index` up to any comment, and returns where their line or string ends.
fn offer_names(search: &mut Search, rule: RuleId, mut index: usize) -> usize {
    let text = search.text;
    loop {
        let start = run_end(text, index, is_blank);
        index = token_end(text, start);
        if index == start {
            return run_end(text, index, |byte| !matches!(byte, b'\n' | b'"'));
        }
        search.offer(rule, start..index, Proof::Stated);
    }
}
