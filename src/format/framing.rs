//! The wrappers round a log line: CRI, Docker, journald, syslog, `kubectl logs` and compose.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::ascii::{at, byte_table, has_shape, is_token, run_end, token_end, window, without_return};
use super::time::rfc3339_end;
use super::vector::Template;
use super::{Span, klog};

/// A partial record's next part is looked for within this many lines.
pub(crate) const PARTIAL_REACH: usize = 64;
/// Whether a line starts a record is decided by this many of its bytes.
pub(crate) const DECIDING_BYTES: usize = 512;

const DOCKER_OPEN: &[u8] = b"{\"log\":\"";
const DOCKER_STREAM: &[u8] = b"\",\"stream\":\"";

/// One line taken apart. What no span covers is a time or a fixed word.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Frame {
    /// What the program wrote.
    pub body: Span,
    /// The length of the klog header that the body starts with, or 0.
    pub header_len: usize,
    /// Framing that can hold names: a pod prefix, Docker's attributes.
    pub label: Span,
    /// The syslog host and program.
    pub origin: Span,
    pub has_host: bool,
    /// The leading RFC 3339 time.
    pub time: Span,
    pub stream: Option<Stream>,
    /// The body goes on in the next record of the same stream.
    pub partial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stream {
    Out,
    Err,
}

/// Takes apart `line`, which comes without its line break.
#[inline]
pub(crate) fn parse(line: &[u8]) -> Frame {
    let mut frame = Frame { body: 0..line.len(), ..Frame::default() };
    if !at(line, 0).is_ascii_digit() {
        if line.starts_with("\u{feff}".as_bytes()) {
            frame.body.start = 3;
        }
        if line[frame.body.start..].starts_with(DOCKER_OPEN) {
            docker(line, &mut frame);
            return frame.with_header(line);
        }
        if let Some(end) = source_prefix_end(line, frame.body.start) {
            frame.label = frame.body.start..end;
            frame.body.start = end;
        }
    }
    let start = frame.body.start;
    if let Some(end) = rfc3339_end(line, start) {
        frame.time = start..end;
        frame.body.start = (end + 1).min(line.len());
        if let Some(header_len) = klog::header_len(&line[frame.body.start..]) {
            return Frame { header_len, ..frame };
        }
        if !cri(line, &mut frame) && !syslog(line, frame.body.start, Proof::NeedsPid, &mut frame) {
            return frame;
        }
    } else if let Some((end, proof)) = journal_time_end(line, start) {
        syslog(line, end, proof, &mut frame);
    }
    frame.with_header(line)
}

impl Frame {
    #[inline]
    fn with_header(self, line: &[u8]) -> Self {
        Self { header_len: klog::header_len(&line[self.body.clone()]).unwrap_or(0), ..self }
    }
}

/// The first place in `text` whose line may be a partial record. It is far cheaper than parsing each.
pub(super) fn find_possible_partial(text: &[u8]) -> Option<usize> {
    static STREAM: LazyLock<Finder> = LazyLock::new(|| Finder::new(b"std"));
    STREAM.find_iter(text).find(|&stream| {
        let is_cri = matches!(window(text, stream + "stdout".len(), 2), b" P");
        let log = text[..stream].strip_suffix(DOCKER_STREAM);
        is_cri || log.is_some_and(|log| !log.ends_with(b"\\n") || log.ends_with(b"\\\\n"))
    })
}

/// Whether the `line` of `text`, which comes without its `\n`, is a partial record.
pub(crate) fn is_partial(text: &[u8], line: Span) -> bool {
    parse(&text[without_return(text, line)]).partial
}

/// Whether nothing before `line` can bear on its meaning.
pub(crate) fn starts_record(line: &[u8]) -> bool {
    let line = &line[..line.len().min(DECIDING_BYTES)];
    let body = match line.strip_prefix(DOCKER_OPEN) {
        Some(escaped) => escaped,
        None => &line[parse(line).body],
    };
    klog::header_len(body).is_some() || opens_record(body)
}

/// The same as [`starts_record`], for a line that has been taken apart already.
#[inline]
pub(super) fn frame_starts_record(line: &[u8], frame: &Frame) -> bool {
    let is_docker = frame.stream.is_some() && frame.time.is_empty();
    if is_docker
        || frame.body.start > DECIDING_BYTES / 2
        || frame.body.start == 0 && line.starts_with(DOCKER_OPEN)
    {
        return starts_record(line);
    }
    frame.header_len > 0 || opens_record(&line[frame.body.clone()])
}

/// Whether a body without a klog header is a log record or a new document.
fn opens_record(body: &[u8]) -> bool {
    match body {
        [b'{', b'"' | b'\\', ..] | [b'{', b' ', b'"', ..] | b"---" | b"---\r" => true,
        [b'0'..=b'9' | b'[', ..] => {
            (0..body.len().min(24)).any(|index| has_shape(&body[index..], b"99:99:99"))
        }
        _ => [&b"time="[..], b"ts=", b"level="].iter().any(|key| body.starts_with(key)),
    }
}

fn docker(line: &[u8], frame: &mut Frame) {
    let Some(close) = memchr::memmem::rfind(line, DOCKER_STREAM) else { return };
    let open = frame.body.start + DOCKER_OPEN.len();
    let Some(log) = line.get(open..close) else { return };
    let without_break = log
        .strip_suffix(b"\\n")
        .filter(|rest| rest.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0);
    frame.partial = without_break.is_none();
    frame.body = open..open + without_break.unwrap_or(log).len();
    frame.label = close..line.len();
    let is_error = line[close + DOCKER_STREAM.len()..].starts_with(b"stderr");
    frame.stream = Some(if is_error { Stream::Err } else { Stream::Out });
}

/// `[pod/NAME/CONTAINER] ` or compose's `NAME  | `.
fn source_prefix_end(line: &[u8], start: usize) -> Option<usize> {
    if line[start..].starts_with(b"[pod/") {
        let close = run_end(line, start + 1, |byte| is_token(byte) || byte == b'/');
        return line[close..].starts_with(b"] ").then_some(close + 2);
    }
    if !at(line, start).is_ascii_lowercase() {
        return None;
    }
    let name_end = token_end(line, start);
    let bar = run_end(line, name_end, |byte| byte == b' ');
    (bar > name_end && line[bar..].starts_with(b"| ")).then_some(bar + 2)
}

fn cri(line: &[u8], frame: &mut Frame) -> bool {
    let (stream, tags) = match &line[frame.body.start..] {
        [b's', b't', b'd', b'o', b'u', b't', b' ', tags @ ..] => (Stream::Out, tags),
        [b's', b't', b'd', b'e', b'r', b'r', b' ', tags @ ..] => (Stream::Err, tags),
        _ => return false,
    };
    if !matches!(tags, [b'P' | b'F'] | [b'P' | b'F', b' ' | b':', ..]) {
        return false;
    }
    frame.stream = Some(stream);
    frame.partial = tags[0] == b'P';
    frame.body.start = (frame.body.start + "stdout F ".len()).min(line.len());
    true
}

/// How much a time says about the words after it.
#[derive(PartialEq)]
enum Proof {
    /// Only syslog writes this time.
    Enough,
    /// Other logs start like this too, so `WORD word:` is not yet a host and a program.
    NeedsPid,
}

/// Where the text after one of journalctl's time formats starts.
fn journal_time_end(line: &[u8], start: usize) -> Option<(usize, Proof)> {
    let text = &line[start..];
    // `journalctl -o short-precise`, as bundles have it, is read without a loop.
    if at(text, 0).is_ascii_uppercase()
        && const { Template::new(b"??? 99 99:99:99.") }.fits(text, 0)
        && const { Template::new(b"?????????999999 ") }.fits(text, 7)
    {
        return Some((start + "Jan 02 15:04:05.999999 ".len(), Proof::Enough));
    }
    let fraction_end = |from| run_end(text, from, |byte| byte.is_ascii_digit() || byte == b'.');
    let (end, proof) = match text {
        [b'A'..=b'Z', _, _, b' ', rest @ ..]
            if has_shape(rest, b"99 99:99:99") || has_shape(rest, b" 9 99:99:99") =>
        {
            (fraction_end(15), Proof::Enough)
        }
        [b'A'..=b'Z', _, _, b' ', rest @ ..] if has_shape(rest, b"9 99:99:99") => {
            (fraction_end(14), Proof::Enough)
        }
        [b'A'..=b'Z', _, _, b' ', rest @ ..] if has_shape(rest, b"9999-99-99 99:99:99 ") => (
            run_end(text, 24, |byte| byte.is_ascii_uppercase() || b"+-0123456789".contains(&byte)),
            Proof::Enough,
        ),
        [b'[', ..] => {
            let close = fraction_end(run_end(text, 1, |byte| byte == b' '));
            (at(text, close) == b']' && close > 8).then_some((close + 1, Proof::NeedsPid))?
        }
        _ if has_shape(text, b"9999999999.999999") => (17, Proof::NeedsPid),
        _ => (fraction_end(localised_time_len(text)?), Proof::NeedsPid),
    };
    (at(text, end) == b' ').then_some((start + end + 1, proof))
}

/// Up to the seconds of `janv. 02 15:04:05` or `9月 02 15:04:05`: journalctl writes the month in the user's language.
fn localised_time_len(text: &[u8]) -> Option<usize> {
    const LONGEST_MONTH: usize = 16;
    const DAY_AND_CLOCK: &[u8] = b"99 99:99:99";
    let head = window(text, 0, LONGEST_MONTH);
    let word = run_end(head, usize::from(at(head, 0) == b' '), |byte| byte.is_ascii_digit());
    let end = run_end(head, word, |byte| byte.is_ascii_alphabetic() || byte == b'.' || !byte.is_ascii());
    // No matcher sees a month, so a longer word must not pass for one.
    let is_month = end > word && (end <= "janv.".len() || !head[word..end].is_ascii());
    let day = run_end(head, end, |byte| byte == b' ');
    (is_month && day > end && has_shape(&text[day..], DAY_AND_CLOCK)).then_some(day + DAY_AND_CLOCK.len())
}

/// `HOST PROGRAM[PID]: `, in which the host and the PID are optional. Returns whether it is there.
fn syslog(line: &[u8], start: usize, proof: Proof, frame: &mut Frame) -> bool {
    let host_end = token_end(line, start);
    if !matches!(at(line, host_end), b' ' | b':') && !is_program(at(line, host_end)) {
        return false;
    }
    let has_host = host_end > start && at(line, host_end) == b' ';
    let program_start = if has_host { host_end + 1 } else { start };
    let end = run_end(line, token_end(line, program_start), is_program);
    let program = &line[program_start..end];
    let is_certain = || program == b"kernel" || has_pid(program) && !program.starts_with(b"Trace[");
    let is_framed = at(line, end) == b':'
        && matches!(at(line, end + 1), b' ' | b'\n')
        && (proof == Proof::Enough || is_certain());
    if is_framed {
        let is_level = line[start..host_end].iter().all(u8::is_ascii_uppercase) && host_end - start <= 7;
        frame.origin = start..end;
        frame.has_host = has_host && !is_level;
        frame.body.start = (end + 2).min(line.len());
    }
    is_framed
}

#[inline]
fn is_program(byte: u8) -> bool {
    byte_table!(|byte| is_token(byte) || matches!(byte, b'/' | b'@' | b'(' | b')' | b'[' | b']'))
        [usize::from(byte)]
}

fn has_pid(program: &[u8]) -> bool {
    matches!(program, [.., b'0'..=b'9', b']'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_journal_time_leads_to_the_host() {
        for time in [
            "Jan 02 03:04:05",
            "Jan  2 03:04:05.678901",
            "2024-01-02T03:04:05+00:00",
            "Mon 2024-01-02 03:04:05 UTC",
            "1136214245.000000",
            "[   12.345678]",
            "janv. 02 03:04:05",
            "mars  02 03:04:05",
            "окт 02 03:04:05.678901",
            " 9月 02 03:04:05",
        ] {
            let line = format!("{time} wk-a kubelet[8]: text");
            let frame = parse(line.as_bytes());
            assert!(frame.has_host, "{time}");
            assert_eq!((&line[frame.origin], &line[frame.body]), ("wk-a kubelet[8]", "text"));
        }
    }

    #[test]
    fn prose_after_a_kubectl_timestamp_is_no_host() {
        let line = "2024-01-02T03:04:05.6Z starting server: ok";
        let frame = parse(line.as_bytes());
        assert_eq!((frame.has_host, &line[frame.body]), (false, "starting server: ok"));
    }

    #[test]
    fn a_docker_record_without_a_line_break_is_partial() {
        assert!(parse(br#"{"log":"a\\n","stream":"stderr","time":"t"}"#).partial);
        assert!(!parse(br#"{"log":"a\n","stream":"stderr","time":"t"}"#).partial);
    }
}
