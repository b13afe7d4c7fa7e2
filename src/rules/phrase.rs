//! Compiles a phrase such as `nodes "{}" not found` into steps.

use crate::format::ascii::{is_token, run_end};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// These bytes, in any letter case.
    Text(Box<[u8]>),
    /// One or more blanks.
    Space,
    /// Any white space, line breaks included.
    LineBreak,
    /// Any quote.
    Quote,
    /// `{*}`: a word, or the inside of quotes.
    Skip,
    /// `{}`: the value.
    Value,
}

/// Up to eight bytes of fixed text, as a test on eight bytes of a log. Letter case does not count.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    mask: u64,
    bytes: u64,
}

impl Edge {
    /// `places` are where in the eight bytes each byte of `text` stands.
    fn new(text: impl Iterator<Item = u8>, places: impl Iterator<Item = u32>) -> Self {
        const ANY_CASE: u8 = 0xdf;
        text.zip(places).fold(Self::default(), |edge, (byte, place)| Self {
            mask: edge.mask | u64::from(ANY_CASE) << (8 * place),
            bytes: edge.bytes | u64::from(byte & ANY_CASE) << (8 * place),
        })
    }

    /// Near the ends of the text there are no eight bytes, and the steps must decide.
    #[inline]
    pub fn admits(self, bytes: Option<&[u8; 8]>) -> bool {
        bytes.is_none_or(|&bytes| u64::from_le_bytes(bytes) & self.mask == self.bytes)
    }
}

impl Step {
    fn text(&self) -> Option<&[u8]> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

pub(crate) struct Phrase {
    pub steps: Vec<Step>,
    /// The step that is a whole token, and sets off the match.
    pub anchor: usize,
    /// The fixed text before and after the anchor, which rules out most places at little cost.
    pub edges: [Edge; 2],
}

impl Phrase {
    pub fn keyword(&self) -> &[u8] {
        self.steps[self.anchor].text().unwrap_or_default()
    }
}

/// One phrase for each choice of the `(a|b)` groups in `template`.
pub(super) fn compile(template: &str) -> Result<Vec<Phrase>, &'static str> {
    let choices: usize =
        template.split('(').map(|group| group.matches('|').count() + 1).fold(1, usize::saturating_mul);
    if choices > 4096 {
        return Err("this phrase has too many alternatives");
    }
    expand(template).iter().map(|text| compile_one(text.as_bytes())).collect()
}

fn expand(template: &str) -> Vec<String> {
    let group = template
        .find('|')
        .and_then(|bar| Some((template[..bar].rfind('(')?, bar + template[bar..].find(')')?)));
    let Some((open, close)) = group else { return vec![template.to_owned()] };
    let (head, tails) = (&template[..open], expand(&template[close + 1..]));
    let choices = template[open + 1..close].split('|');
    choices.flat_map(|choice| tails.iter().map(move |tail| [head, choice, tail].concat())).collect()
}

fn compile_one(mut text: &[u8]) -> Result<Phrase, &'static str> {
    let mut steps = Vec::with_capacity(8);
    while let Some(&first) = text.first() {
        let (step, len) = match text {
            [b'{', b'}', ..] => (Step::Value, 2),
            [b'{', b'*', b'}', ..] => (Step::Skip, 3),
            [b' ', ..] => (Step::Space, run_end(text, 0, |byte| byte == b' ')),
            [b'\n', ..] => (Step::LineBreak, 1),
            [b'"', ..] => (Step::Quote, 1),
            _ => {
                let len = if is_token(first) { run_end(text, 0, is_token) } else { 1 };
                (Step::Text(text[..len].to_ascii_lowercase().into()), len)
            }
        };
        steps.push(step);
        text = &text[len..];
    }
    let mut values = (0..steps.len()).filter(|&index| steps[index] == Step::Value);
    let (Some(value), None) = (values.next(), values.next()) else {
        return Err("a phrase needs exactly one {}");
    };
    let is_open = |index: usize| matches!(steps.get(index), Some(Step::Value | Step::Skip));
    let word_len = |index: usize| match &steps[index] {
        Step::Text(word) if is_token(word[0]) && !is_open(index + 1) && !is_open(index.wrapping_sub(1)) => {
            word.len()
        }
        _ => 0,
    };
    // The word nearest to the value tells most about it, unless it is a small one such as `to`.
    let nearness =
        |index: usize| if word_len(index) > 3 { usize::MAX - index.abs_diff(value) } else { word_len(index) };
    let anchor = (0..steps.len()).max_by_key(|&index| nearness(index)).filter(|&index| word_len(index) > 0);
    let anchor = anchor.ok_or("a phrase needs a word of its own beside the {}")?;
    let before =
        steps[..anchor].iter().rev().map_while(Step::text).flat_map(|text| text.iter().rev().copied());
    let after = steps[anchor + 1..].iter().map_while(Step::text).flatten().copied();
    let edges = [Edge::new(before, (0..8).rev()), Edge::new(after, 0..8)];
    Ok(Phrase { steps, anchor, edges })
}
