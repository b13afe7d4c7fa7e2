//! Byte classes and small scans that every parser shares.

use super::Span;
use super::vector::{LANES, Template, bits_of, caseless_bits_of, digit_bits, places_of, token_bits};

/// The answers of a constant test for every byte. One load is faster than several comparisons.
macro_rules! byte_table {
    ($test:path) => {
        byte_table!(|byte| $test(byte))
    };
    (|$byte:ident| $test:expr) => {
        const {
            let (mut table, mut index) = ([false; 256], 0);
            while index < 256 {
                let $byte = index as u8;
                table[index] = $test;
                index += 1;
            }
            table
        }
    };
}
pub(crate) use byte_table;

/// Whether `byte` belongs to a token: `[A-Za-z0-9._-]`.
#[inline]
pub(crate) const fn is_token(byte: u8) -> bool {
    byte_table!(|byte| byte.is_ascii_alphanumeric() || is_joiner(byte))[byte as usize]
}

/// Whether `byte` may join the tokens of an account's name, as in `a@b`, `CORP\a`, `robot$a` or `${USER}`.
#[inline]
pub(crate) const fn is_account_sign(byte: u8) -> bool {
    byte_table!(|byte| matches!(byte, b'@' | b'\\' | b'$' | b'+' | b'#' | b'{' | b'}' | 0x80..))
        [byte as usize]
}

/// Where the token that starts at `from` ends.
#[inline]
pub(crate) fn token_end(text: &[u8], mut from: usize) -> usize {
    while let Some(lanes) = text.get(from..).and_then(<[u8]>::first_chunk) {
        let len = token_bits(lanes).trailing_ones() as usize;
        from += len;
        if len < LANES {
            return from;
        }
    }
    run_end(text, from, is_token)
}

/// Where the token that ends at `to` starts.
#[inline]
pub(crate) fn token_start(text: &[u8], mut to: usize) -> usize {
    while let Some(lanes) = text[..to].last_chunk() {
        let len = (token_bits(lanes) as u16).leading_ones() as usize;
        to -= len;
        if len < LANES {
            return to;
        }
    }
    run_start(text, to, is_token)
}

/// Whether `byte` joins the parts of a token.
#[inline]
pub(crate) const fn is_joiner(byte: u8) -> bool {
    matches!(byte, b'.' | b'-' | b'_')
}

#[inline]
pub(crate) const fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

#[inline]
pub(crate) const fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

/// The byte at `index`; past the end, text reads as a line break.
#[inline]
pub(crate) fn at(text: &[u8], index: usize) -> u8 {
    text.get(index).copied().unwrap_or(b'\n')
}

/// The byte before `index`; before the start, text reads as a line break.
#[inline]
pub(crate) fn before(text: &[u8], index: usize) -> u8 {
    at(text, index.wrapping_sub(1))
}

/// Where the run of bytes in `class` that starts at `from` ends.
#[inline]
pub(crate) fn run_end(text: &[u8], mut from: usize, class: impl Fn(u8) -> bool) -> usize {
    while from < text.len() && class(text[from]) {
        from += 1;
    }
    from
}

/// Where the run of bytes in `class` that ends at `to` starts.
#[inline]
pub(crate) fn run_start(text: &[u8], mut to: usize, class: impl Fn(u8) -> bool) -> usize {
    while to > 0 && class(text[to - 1]) {
        to -= 1;
    }
    to
}

/// The `length` bytes from `from`, or as many as there are.
#[inline]
pub(crate) fn window(text: &[u8], from: usize, length: usize) -> &[u8] {
    &text[from.min(text.len())..(from + length).min(text.len())]
}

/// The end of the line that holds `index`, without its line break.
pub(crate) fn line_end(text: &[u8], index: usize) -> usize {
    let index = index.min(text.len());
    memchr::memchr(b'\n', &text[index..]).map_or(text.len(), |offset| index + offset)
}

pub(crate) fn line_start(text: &[u8], index: usize) -> usize {
    memchr::memrchr(b'\n', &text[..index]).map_or(0, |newline| newline + 1)
}

/// `line` without the carriage return of a CRLF.
#[inline]
pub(crate) fn without_return(text: &[u8], line: Span) -> Span {
    line.start..line.end - usize::from(text[line.clone()].ends_with(b"\r"))
}

/// Whether `text` starts like `shape`, in which `9` is any digit and `f` any hex digit.
#[inline]
pub(crate) fn has_shape(text: &[u8], shape: &[u8]) -> bool {
    text.len() >= shape.len()
        && shape.iter().zip(text).all(|(&want, &byte)| match want {
            b'9' => byte.is_ascii_digit(),
            b'f' => byte.is_ascii_hexdigit(),
            _ => byte == want,
        })
}

pub(crate) const UUID_LEN: usize = 36;

#[inline]
pub(crate) fn starts_with_uuid(text: &[u8]) -> bool {
    const { Template::new(b"ffffffff-ffff-ff") }.fits(text, 0)
        && const { Template::new(b"ff-ffff-ffffffff") }.fits(text, 16)
        && const { Template::new(b"????ffffffffffff") }.fits(text, 20)
}

#[inline]
pub(crate) fn is_uuid(text: &[u8]) -> bool {
    text.len() == UUID_LEN && starts_with_uuid(text)
}

/// Whether the `token` of `text` is as `41.083` or `5.2671ms`, of which a log has ever new ones.
///
/// With a colon after it, it could start an address.
#[inline]
pub(crate) fn is_measure(text: &[u8], token: &Span) -> bool {
    let len = without_unit(&text[token.clone()]).len();
    let is_decimal = |lanes| {
        let others = !digit_bits(lanes) & ((1 << len) - 1);
        // With no digit after the dot, the unit could be a top label.
        others.is_power_of_two() && others & bits_of(lanes, b'.') != 0 && others < 1 << (len - 1)
    };
    (6..=LANES).contains(&len)
        && text[token.start..].first_chunk().is_some_and(is_decimal)
        && at(text, token.end) != b':'
}

/// `word` without the `s` or `ms` of a duration, or the `Z` of a time, in any letter case.
#[inline]
pub(crate) fn without_unit(word: &[u8]) -> &[u8] {
    match word {
        [number @ .., b'm' | b'M', b's' | b'S'] | [number @ .., b's' | b'S' | b'z' | b'Z'] => number,
        _ => word,
    }
}

#[inline]
pub(crate) fn starts_with_ignore_case(text: &[u8], prefix: &[u8]) -> bool {
    text.get(..prefix.len()).is_some_and(|head| is_same_word(head, prefix))
}

#[inline]
pub(crate) fn ends_with_ignore_case(text: &[u8], suffix: &[u8]) -> bool {
    text.len() >= suffix.len() && is_same_word(&text[text.len() - suffix.len()..], suffix)
}

/// Whether `word` stands in `text` after a byte that `may_precede` it.
///
/// Only the start of a long word is looked for, so the time does not grow with it.
pub(crate) fn contains_ignore_case(text: &[u8], word: &[u8], may_precede: fn(u8) -> bool) -> bool {
    let word = window(word, 0, 2 * LANES);
    let (Some(&first), Some(&last)) = (word.first(), word.last()) else { return true };
    let lanes_at = |index: usize| text.get(index..).and_then(<[u8]>::first_chunk);
    let is_at =
        |index: usize| may_precede(before(text, index)) && starts_with_ignore_case(&text[index..], word);
    let mut start = 0;
    while let (Some(heads), Some(tails)) = (lanes_at(start), lanes_at(start + word.len() - 1)) {
        let places = caseless_bits_of(heads, first) & caseless_bits_of(tails, last);
        if places_of(places.into()).any(|place| is_at(start + place)) {
            return true;
        }
        start += LANES;
    }
    (start..text.len()).any(is_at)
}

/// For a few bytes of equal length, this plain loop is faster than `eq_ignore_ascii_case`.
#[inline]
fn is_same_word(a: &[u8], b: &[u8]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b || a.eq_ignore_ascii_case(b))
}

pub(crate) fn is_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// Reads up to seven digits in `radix`.
pub(crate) fn parse_number(digits: &[u8], radix: u32) -> Option<u32> {
    if digits.is_empty() || digits.len() > 7 {
        return None;
    }
    digits.iter().try_fold(0, |sum, &digit| Some(sum * radix + char::from(digit).to_digit(radix)?))
}

/// Reads one octet of an IPv4 address. A leading zero marks a date or a version instead.
pub(crate) fn parse_octet(digits: &[u8]) -> Option<u8> {
    if digits.len() > 1 && digits[0] == b'0' {
        return None;
    }
    u8::try_from(parse_number(digits, 10)?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_at_every_place_and_in_any_case() {
        for len in 0..3 * LANES {
            for start in 0..=len {
                let around =
                    |word: &[u8]| [&b"kd".repeat(len)[..start], word, &b"k".repeat(len - start)].concat();
                assert!(contains_ignore_case(&around(b"KinD"), b"kind", |_| true), "{len} {start}");
                assert!(
                    !contains_ignore_case(&around(b"akind"), b"kind", |byte| byte != b'a'),
                    "{len} {start}"
                );
                assert!(!contains_ignore_case(&around(b"kixd"), b"kind", |_| true), "{len} {start}");
            }
        }
    }

    #[test]
    fn a_token_of_any_length_is_followed_to_its_start() {
        for (start, len) in (0..2 * LANES).flat_map(|start| (0..3 * LANES).map(move |len| (start, len))) {
            let text =
                [&b"=a".repeat(start)[1.min(start)..start + 1.min(start)], &b"a.-_9Z".repeat(len)[..len]]
                    .concat();
            assert_eq!(token_start(&text, text.len()), run_start(&text, text.len(), is_token));
        }
    }

    #[test]
    fn a_measure_is_a_decimal_that_starts_nothing_else() {
        let is = |text: &str| {
            let padded = format!("{text:32}").into_bytes();
            is_measure(&padded, &(0..run_end(&padded, 0, is_token)))
        };
        assert!(is("12.345678ms") && is("05.123456Z,") && is("1700000000.25"));
        assert!(
            !is("123456.ms")
                && !is("10.62.4.23")
                && !is("12.345678:80")
                && !is("123456-7")
                && !is("12345.6a")
        );
    }
}
