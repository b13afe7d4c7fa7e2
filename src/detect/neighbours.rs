//! Which bytes must touch a token for any of its items to apply.
//!
//! Most keywords stand in prose, where nothing follows from them. This lets the cache drop those.

use super::shape::host::Evidence;
use super::token::Item;
use crate::format::ascii::is_quote;
use crate::rules::phrase::{Phrase, Step};
use crate::rules::{Index, RuleId, Shape, Trigger};

const ANY: u16 = u16::MAX;
const SPACE: u16 = 1;
/// A space that another space or a sign follows, as in `key = value`.
const SPACE_AND_SIGN: u16 = 1 << 1;
const QUOTE: u16 = 1 << 2;
const OTHER: u16 = 1 << 3;
/// Each of these has a bit of its own.
const SIGNS: &[u8; 12] = b":=/{[>!,(?~@";

const fn class_of(byte: u8) -> u16 {
    let mut index = 0;
    while index < SIGNS.len() {
        if SIGNS[index] == byte {
            return 1 << (4 + index);
        }
        index += 1;
    }
    match byte {
        // The bits have run out, and XML has both.
        b'<' => class_of(b'>'),
        _ if byte.is_ascii_whitespace() => SPACE | SPACE_AND_SIGN,
        _ if is_quote(byte) => QUOTE,
        _ => OTHER,
    }
}

/// For each byte: its class, and the classes that the byte before it can then have.
static CLASSES: [[u16; 2]; 256] = {
    let mut classes = [[0; 2]; 256];
    let mut byte = 0;
    while byte < 256 {
        let is_sign = matches!(byte as u8, b' ' | b'\t' | b':' | b'=' | b'!' | b'>');
        classes[byte] = [class_of(byte as u8), if is_sign { ANY } else { !SPACE_AND_SIGN }];
        byte += 1;
    }
    classes
};

const fn classes_of(bytes: &[u8]) -> u16 {
    match bytes {
        [] => 0,
        [first, rest @ ..] => class_of(*first) | classes_of(rest),
    }
}

#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Neighbours {
    before: u16,
    after: u16,
}

impl Neighbours {
    pub const ANY: Self = Self { before: ANY, after: ANY };

    pub fn needed_by(token: &[u8], items: &[Item], index: &Index) -> Self {
        items.iter().map(|item| Self::of(token, item, index)).fold(Self::default(), Self::or)
    }

    fn or(self, other: Self) -> Self {
        Self { before: self.before | other.before, after: self.after | other.after }
    }

    fn of(token: &[u8], item: &Item, index: &Index) -> Self {
        const AFTER_KEY: u16 = classes_of(b":=!>\"") | SPACE_AND_SIGN;
        let after = |after| Self { before: ANY, after };
        let touching = |step: Option<&Step>| match step {
            Some(Step::Text(text)) => CLASSES[usize::from(text[0])][0],
            Some(Step::Quote) => QUOTE,
            Some(Step::Space | Step::LineBreak) => SPACE,
            _ => ANY,
        };
        match *item {
            Item::Trigger(Trigger::Field(_)) if token[0] != b'-' => after(AFTER_KEY),
            Item::Trigger(Trigger::Object(object)) if index.objects[usize::from(object)].when.is_empty() => {
                after(AFTER_KEY)
            }
            Item::Pattern(pattern, offset) => {
                let (starts, rest) =
                    (&index.patterns[usize::from(pattern)].starts, &token[offset as usize..]);
                let sequels = starts.iter().filter_map(|start| start.as_bytes().strip_prefix(rest)?.first());
                let is_open =
                    starts.is_empty() || starts.iter().any(|start| rest.starts_with(start.as_bytes()));
                after(if is_open { ANY } else { sequels.fold(0, |classes, &byte| classes | class_of(byte)) })
            }
            Item::Trigger(Trigger::Phrases(keyword)) => {
                let of_phrase = |(_, phrase): &(RuleId, Phrase)| {
                    let step = |place: usize| touching(phrase.steps.get(place));
                    Self { before: step(phrase.anchor.wrapping_sub(1)), after: step(phrase.anchor + 1) }
                };
                index.phrases[usize::from(keyword)]
                    .phrases
                    .iter()
                    .map(of_phrase)
                    .fold(Self::default(), Self::or)
            }
            Item::Host(_, Evidence::NeedsPort) => after(const { classes_of(b":/") }),
            Item::Shape(Shape::HostsFile, _) => after(SPACE),
            Item::HexGroup(_) => after(const { class_of(b':') }),
            Item::Shape(Shape::ByteArray, _) => after(const { classes_of(b":{[") }),
            _ => after(ANY),
        }
    }

    #[inline(always)]
    pub fn admit(self, before: u8, after: u8, second_after: u8) -> bool {
        let after = CLASSES[usize::from(after)][0] & CLASSES[usize::from(second_after)][1];
        (self.before & CLASSES[usize::from(before)][0] != 0) & (self.after & after != 0)
    }
}
