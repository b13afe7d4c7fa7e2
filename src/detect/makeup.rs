//! Which kinds of byte a token holds, to skip the tests that it cannot pass.

use crate::format::Span;
use crate::format::ascii::{is_joiner, run_end};

const MARKED: usize = u64::BITS as usize;

#[derive(Default)]
pub(super) struct Makeup {
    pub digits: usize,
    pub dots: usize,
    /// And underscores.
    pub dashes: usize,
    pub capitals: usize,
    /// One bit for each joiner among the first [`MARKED`] bytes.
    joiners: u64,
}

/// Four counters of 8 bits in one word, and whether the byte is a joiner.
static COUNTS: [[u32; 2]; 256] = {
    let (mut counts, mut byte) = ([[0; 2]; 256], 0);
    while byte < 256 {
        counts[byte] = match byte as u8 {
            b'0'..=b'9' => [1, 0],
            b'.' => [1 << 8, 1],
            b'-' | b'_' => [1 << 16, 1],
            b'A'..=b'Z' => [1 << 24, 0],
            _ => [0, 0],
        };
        byte += 1;
    }
    counts
};

impl Makeup {
    #[inline]
    pub fn of(token: &[u8]) -> Self {
        let mut sum = Self::default();
        for bytes in token.chunks(MARKED).rev() {
            let (counts, joiners) = bytes.iter().rfold((0, 0), |(counts, joiners), &byte| {
                let [count, is_joiner] = COUNTS[usize::from(byte)];
                (counts + count, joiners * 2 + u64::from(is_joiner))
            });
            let [digits, dots, dashes, capitals] = u32::to_le_bytes(counts).map(usize::from);
            sum.digits += digits;
            sum.dots += dots;
            sum.dashes += dashes;
            sum.capitals += capitals;
            sum.joiners = joiners;
        }
        sum
    }

    /// What stands before, between and after the joiners of `token`, even if that is nothing.
    #[inline]
    pub fn parts(&self, token: &[u8]) -> impl Iterator<Item = Span> {
        let (mut start, mut joiners) = (0, self.joiners);
        (0..=self.dots + self.dashes).map(move |_| {
            let end = if token.len() > MARKED {
                run_end(token, start, |byte| !is_joiner(byte))
            } else {
                token.len().min(joiners.trailing_zeros() as usize)
            };
            joiners &= joiners.wrapping_sub(1);
            std::mem::replace(&mut start, end + 1)..end
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_what_a_split_at_joiners_gives() {
        let text = b"-a1.._Bc-d".repeat(20);
        for token in
            (0..10).flat_map(|start| (start..text.len()).map(move |end| start..end)).map(|span| &text[span])
        {
            let makeup = Makeup::of(token);
            assert!(makeup.parts(token).map(|part| &token[part]).eq(token.split(|&byte| is_joiner(byte))));
            assert_eq!(makeup.capitals, token.iter().filter(|byte| byte.is_ascii_uppercase()).count());
        }
    }
}
