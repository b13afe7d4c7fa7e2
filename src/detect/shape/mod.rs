//! Matchers that know a value by its own form.

mod block;
pub(super) mod calico;
pub(super) mod encoded;
pub(super) mod host;
mod hosts_file;
pub(super) mod ipv4;
pub(super) mod ipv6;
pub(super) mod mac;
mod prompt;
mod url;

use super::context::Progress;
use super::search::{Pass, Search};
use crate::format::Span;
use crate::format::ascii::{at, is_token, run_end, run_start, window};
use crate::rules::Shape;

/// Finishes the match of a shape that a token holds or starts at `span`.
pub(super) fn confirm(search: &mut Search, progress: &mut Progress, shape: Shape, span: Span) {
    let read_until = &mut progress.shape_ends[shape as usize];
    let Some(rule) = search.rules.index.shape(shape).filter(|_| span.start >= *read_until) else { return };
    match shape {
        Shape::Ipv4 if ipv4::is_version(search, &span) => {}
        Shape::Ipv4 | Shape::Ipv6 => search.accept_address(rule, span),
        Shape::ByteArray => ipv4::byte_array(search.text, &span)
            .into_iter()
            .for_each(|bytes| search.accept_address(rule, bytes)),
        Shape::Pem => {
            *read_until = block::pem(search, rule, span.end);
            // In a block that was cut off, what passes for the last row may be the next key.
            let block = span.end
                ..run_start(&search.text[..*read_until], *read_until, encoded::is_base64).max(span.end);
            let has_header = memchr::memchr(b':', &search.text[block.clone()]).is_some();
            progress.pem_rows = if has_header { 0..0 } else { block };
        }
        Shape::HexDump => *read_until = block::hex_dump_row(search, rule, span.end),
        Shape::Encoded => *read_until = encoded::base64(search, rule, span.start),
        Shape::HostsFile => *read_until = hosts_file::match_at(search, rule, span),
        Shape::CalicoEndpoint => calico::learn_node(search, rule, span),
        Shape::Mac if mac::stays(&search.text[span.clone()]) => {}
        _ => search.accept(rule, span),
    }
}

/// Tries an IPv6 or MAC address whose first group may be at `group`.
#[inline]
pub(super) fn match_hex_groups(search: &mut Search, progress: &mut Progress, group: Span) {
    let text = search.text;
    if at(text, group.end) != b':' || group.start < progress.shape_ends[Shape::Ipv6 as usize] {
        return;
    }
    if let Some(span) = mac::with_colons(text, group.start) {
        confirm(search, progress, Shape::Mac, span);
    } else if let Some(span) = ipv6::with_colons(text, &group) {
        confirm(search, progress, Shape::Ipv6, span.clone());
        progress.shape_ends[Shape::Ipv6 as usize] = span.end;
    }
}

/// The shapes that a sign between tokens sets off, and those that the view has marked.
pub(super) fn match_outside_tokens(search: &mut Search) {
    let login_ends = url::match_urls(search);
    url::match_at_signs(search, &login_ends);
    encoded::match_byte_lists(search);
    if let Some(rule) = search.rules.index.shape(Shape::JournalHost) {
        for host in search.view.journal_hosts() {
            if super::looks::has_letter(&search.text[host.clone()])
                && !search.rules.lists.placeholders.has(&search.text[host.clone()])
            {
                search.accept(rule, host.clone());
            }
        }
    }
    if search.pass == Pass::Find {
        match_names_after_backslash(search);
        search.rules.index.shape(Shape::Pem).into_iter().for_each(|rule| block::lone_pem_rows(search, rule));
    }
}

/// In `CORP\tanaka` the view has read a tab, but a learned name may start at the `t`.
fn match_names_after_backslash(search: &mut Search) {
    let (mut token, mut matches) = (Vec::new(), Vec::new());
    for &(index, letter) in search.view.letter_escapes() {
        let rest = window(search.text, index + 1, 256);
        token.clear();
        token.push(letter);
        token.extend(&rest[..run_end(rest, 0, is_token)]);
        search.names.find_in(&token, &mut matches);
        for found in matches.iter().filter(|found| found.span.start == 0) {
            let name = search.names.get(found.id);
            if !name.is_ambiguous && !name.is_anchor() {
                search.accept_name(found.id, index..index + found.span.end);
            }
        }
    }
}
