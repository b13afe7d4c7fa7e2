//! The content of an XML element, which may hold spaces and any sign.
//!
//! An element that is named as a key is read back from its closing tag, which has no attributes.

use crate::detect::search::Search;
use crate::detect::value::Proof;
use crate::format::ascii::{at, before, is_token, starts_with_ignore_case, token_start, window};
use crate::format::{Span, View};
use crate::rules::RuleId;

const CDATA_START: &[u8] = b"<![CDATA[";
const CDATA_END: &[u8] = b"]]>";
const NAME_END: &[u8] = b"</name>";
const VALUE_START: &[u8] = b"<value>";
/// Children that only wrap their parent's value.
const WRAPPERS: [&[u8]; 2] = [VALUE_START, b"<string>"];
/// In HTML, these have a name but hold no value of it.
const FORM_TAGS: [&[u8]; 4] = [b"input ", b"select ", b"a ", b"button "];
/// Longer content is read forward only if it is one word.
const LONGEST: usize = 512;

/// Where the closing tag starts, if `name` is that of one: `</name>` or `</prefix:name>`.
#[inline]
pub(super) fn closing_tag_start(text: &[u8], name: &Span) -> Option<usize> {
    if at(text, name.end) != b'>' {
        return None;
    }
    let start = if before(text, name.start) == b':' { token_start(text, name.start - 1) } else { name.start };
    text[..start].ends_with(b"</").then(|| start - 2)
}

/// Where the value starts in Hadoop's `<name>KEY</name> <value>`, if the key ends at `key_end`.
pub(super) fn paired_value_start(view: &View, key_end: usize) -> Option<usize> {
    let (text, name_end) = (view.text(), key_end + NAME_END.len());
    text[key_end..].starts_with(NAME_END).then_some(())?;
    let open = (name_end..).find(|&index| view.ends_record(index) || !text[index].is_ascii_whitespace())?;
    text.get(open..)?.starts_with(VALUE_START).then_some(open + VALUE_START.len())
}

/// Whether the attribute at `index` is one of `<input>` or its like.
pub(super) fn is_in_form_tag(text: &[u8], index: usize) -> bool {
    let near = &text[index.saturating_sub(LONGEST)..index];
    memchr::memrchr(b'<', near)
        .is_some_and(|open| FORM_TAGS.iter().any(|tag| starts_with_ignore_case(&near[open + 1..], tag)))
}

/// The content at `start`, for an element whose closing tag does not name `key`.
pub(super) fn content_after(view: &View, key: &Span, start: usize) -> Option<Span> {
    let (text, level) = (view.text(), view.level(start - 1));
    let next_tag = |from: usize| {
        memchr::memchr2_iter(b'<', b'\n', window(text, from, LONGEST))
            .map(|offset| from + offset)
            .take_while(|&index| !view.ends_record(index))
            .find(|&index| text[index] == b'<' && view.level(index) <= level)
    };
    let first_tag = next_tag(start)?;
    let is_first = text[start..first_tag].trim_ascii().is_empty();
    let start = match WRAPPERS.iter().find(|tag| is_first && text[first_tag..].starts_with(tag)) {
        Some(tag) => first_tag + tag.len(),
        None if before(text, key.start) == b'<' => return None,
        None => start,
    };
    let tag = next_tag(start)?;
    if text[tag..].starts_with(CDATA_START) {
        let start = tag + CDATA_START.len();
        let end = start + memchr::memmem::find(window(text, start, LONGEST), CDATA_END)?;
        return (end < view.record_around(start).end).then_some(start..end);
    }
    text[tag..].starts_with(b"</").then_some(start..tag)
}

/// Offers the content of the element that `tag` closes, unless it holds other elements. Nothing before
/// `read_until` is read.
pub(super) fn match_content(search: &mut Search, rule: RuleId, tag: Span, read_until: usize) {
    let (view, text) = (search.view, search.text);
    let from = view.record_around(tag.start).start.max(read_until).min(tag.start);
    let inside = text[from..tag.start].trim_ascii_end();
    let content = match inside.strip_suffix(CDATA_END) {
        Some(rest) => memchr::memmem::rfind(rest, CDATA_START)
            .map(|open| from + open + CDATA_START.len()..from + rest.len()),
        None => {
            let is_own = |index: &usize| view.level(*index) <= view.level(tag.start);
            let name = &text[tag.start + 2..tag.end];
            let opens = |open: &usize| {
                text[open + 1..].starts_with(name) && !is_token(at(text, open + 1 + name.len()))
            };
            memchr::memrchr_iter(b'<', inside)
                .map(|offset| from + offset)
                .find(is_own)
                .filter(opens)
                .and_then(|open| (open..tag.start).find(|index| text[*index] == b'>' && is_own(index)))
                .map(|open_end| open_end + 1..tag.start)
        }
    };
    content.into_iter().for_each(|content| search.offer(rule, content, Proof::Stated));
}
