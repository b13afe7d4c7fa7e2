//! The times that framings and loggers put before a message. Without them, many records repeat.

use super::Span;
use super::ascii::{at, run_end};
use super::vector::Template;

const RUNTIME_TIME_LEN: usize = "2006-01-02T15:04:05.999999999Z".len();
const DATE_LEN: usize = "2006-01-02T".len();
const CLOCK_LEN: usize = "15:04:05".len();

/// The end of the time at `start`, if a space or the line's end follows it.
#[inline]
pub(super) fn rfc3339_end(line: &[u8], start: usize) -> Option<usize> {
    if has_runtime_time(line, start) {
        return Some(start + RUNTIME_TIME_LEN);
    }
    let has_date = const { Template::new(b"9999-99-99T99:99") }.fits(line, start);
    if !has_date || !const { Template::new(b"?????????????:99") }.fits(line, start + 3) {
        return None;
    }
    let end =
        run_end(line, start + 19, |byte| matches!(byte, b'0'..=b'9' | b'.' | b'Z' | b'+' | b'-' | b':'));
    (end - start <= 35 && matches!(at(line, end), b' ' | b'\n')).then_some(end)
}

/// Runtimes write nanoseconds in UTC.
#[inline(always)]
fn has_runtime_time(line: &[u8], start: usize) -> bool {
    const { Template::new(b"9999-99-99T99:99") }.fits(line, start)
        && const { Template::new(b"9:99.999999999Z ") }.fits(line, start + 15)
}

/// The usual time that `line` may start with. A space follows it.
#[inline(always)]
pub(super) fn runtime_time(line: &[u8]) -> Option<&[u8]> {
    has_runtime_time(line, 0).then(|| &line[..RUNTIME_TIME_LEN])
}

/// Enough of a framing's time to know another like it: the day, the length and the kind of zone.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TimeForm {
    day: [u8; 4],
    len: u8,
    is_utc: bool,
}

impl TimeForm {
    pub const NONE: Self = Self { day: [0; 4], len: 0, is_utc: false };

    #[inline(always)]
    pub fn of(time: &[u8]) -> Self {
        let day = time.get(6..).and_then(<[u8]>::first_chunk);
        day.map_or(Self::NONE, |&day| Self { day, len: time.len() as u8, is_utc: time.ends_with(b"Z") })
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        u64::from(u32::from_le_bytes(self.day)) | u64::from(self.len) << 32 | u64::from(self.is_utc) << 40
    }

    /// Where times of this form stand in `text`, each with a space after it.
    pub fn find_in(self, text: &[u8]) -> impl Iterator<Item = Span> {
        let len = usize::from(self.len);
        let (mark, offset) = if self.is_utc { (b'Z', len - 1) } else { (b'T', "2006-01-02".len()) };
        let starts = memchr::memchr_iter(mark, text).filter_map(move |index| index.checked_sub(offset));
        starts.map(move |start| start..start + len).filter(move |time| {
            at(text, time.end) == b' '
                && Self::of(&text[time.clone()]) == self
                && rfc3339_end(text, time.start) == Some(time.end)
        })
    }
}

/// The hours to the fraction of a second, if `body` starts with a time or with a field for one.
pub(super) fn leading_clock(body: &[u8]) -> Option<Span> {
    let start = time_start(body)?;
    let is_dated =
        matches!(body.get(start + 4..start + DATE_LEN), Some([b'-' | b'/', _, _, _, _, _, b'T' | b' ']))
            && const { Template::new(b"9999?99?99?99:99") }.fits(body, start)
            && const { Template::new(b"?????????????:99") }.fits(body, start + 3);
    let clock = if is_dated {
        start + DATE_LEN..start + DATE_LEN + CLOCK_LEN
    } else if start > 0 && at(body, start) == b'1' && matches!(digits_end(body, start) - start, 10 | 13) {
        // Seconds or milliseconds since 1970. One digit stays, so that JSON keeps its number.
        start + 1..digits_end(body, start)
    } else {
        return None;
    };
    let end = if at(body, clock.end) == b'.' { digits_end(body, clock.end + 1) } else { clock.end };
    matches!(at(body, end), b'Z' | b'"' | b' ' | b'\t' | b',' | b'+').then_some(clock.start..end)
}

fn digits_end(body: &[u8], from: usize) -> usize {
    run_end(body, from, |byte| byte.is_ascii_digit())
}

/// Where logrus, zap, slog, go-kit and Go's own logger put the time.
fn time_start(body: &[u8]) -> Option<usize> {
    let mut rest = body;
    if let Some(level) = body.strip_prefix(b"{\"level\":\"") {
        rest = level[run_end(level, 0, |byte| byte.is_ascii_alphabetic())..].strip_prefix(b"\",")?;
    } else if let Some(level) = body.strip_prefix(b"level=") {
        rest = level[run_end(level, 0, |byte| byte.is_ascii_alphabetic())..].strip_prefix(b" ")?;
    } else if let Some(members) = body.strip_prefix(b"{") {
        rest = members;
    } else if body.first()?.is_ascii_digit() {
        return Some(0);
    }
    let keys: [&[u8]; 4] = [b"time=", b"ts=", b"\"ts\":", b"\"time\":"];
    let value = keys.iter().find_map(|key| rest.strip_prefix(*key))?;
    Some(body.len() - value.len() + usize::from(value.starts_with(b"\"")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_loggers_own_time_is_a_clock() {
        for (body, clock) in [
            (r#"time="2024-01-02T03:04:05.678Z" level=info"#, Some("03:04:05.678")),
            (r#"{"level":"warn","ts":"2024-01-02T03:04:05+01:00"}"#, Some("03:04:05")),
            (r#"{"ts":1704164645678.901,"msg":"a"}"#, Some("704164645678.901")),
            ("2024/01/02 03:04:05 listening", Some("03:04:05")),
            ("2024-01-02 03:04:05:06:07:08 is a MAC", None),
            ("2024-01-02 03:04:10.4.5.6 is an address", None),
            (r#"{"token":"2024-01-02T03:04:05Z"}"#, None),
        ] {
            assert_eq!(leading_clock(body.as_bytes()).map(|span| &body[span]), clock, "{body}");
        }
    }
}
