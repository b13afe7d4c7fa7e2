//! The node in the name of a Calico endpoint: `NODE-k8s-POD-eth0`, with the dashes of both names doubled.

use crate::detect::search::Search;
use crate::format::Span;
use crate::rules::RuleId;

pub(in crate::detect) const INTERFACE: &[u8] = b"-eth0";
/// No node and pod make a longer name.
const LONGEST_ENDPOINT: usize = 1024;

/// Learns the name as the node has it, so that both spellings get one pseudonym.
pub(super) fn learn_node(search: &mut Search, rule: RuleId, token: Span) {
    let Some(endpoint) =
        str::from_utf8(&search.text[token]).ok().filter(|name| name.len() <= LONGEST_ENDPOINT)
    else {
        return;
    };
    // No token holds a space, so it can stand for a doubled dash.
    if let [node, "k8s", _pod, _interface] = endpoint.replace("--", " ").split('-').collect::<Vec<_>>()[..] {
        search.learn(rule, search.rule(rule).kind, node.replace(' ', "-").as_bytes());
    }
}
