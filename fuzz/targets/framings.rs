//! CRI, Docker, journald and `kubectl logs` framing, with a value split over partial records.
#![no_main]

use klogmask_fuzz::{Input, oracle};

/// What stands before and after a whole line, and before and after a part of one.
type Framing = ([&'static str; 2], Option<[&'static str; 2]>);

const FRAMINGS: [Framing; 6] = [
    (["2024-01-02T03:04:05.6Z stderr F ", "\n"], Some(["2024-01-02T03:04:05.6Z stderr P ", "\n"])),
    (
        ["{\"log\":\"", "\\n\",\"stream\":\"stderr\",\"time\":\"2024-01-02T03:04:05Z\"}\n"],
        Some(["{\"log\":\"", "\",\"stream\":\"stderr\",\"time\":\"2024-01-02T03:04:05Z\"}\n"]),
    ),
    (["Jan 02 03:04:05 wk-a7 kubelet[8]: ", "\n"], None),
    (["[pod/web-0/app] 2024-01-02T03:04:05.6Z ", "\n"], None),
    (["web_1  | ", "\r\n"], None),
    (["", "\n"], None),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut input) = Input::new(bytes) else { return };
    let (whole, partial) = input.pick(&FRAMINGS);
    let frame = |[open, close]: [&str; 2], body: &[u8]| [open.as_bytes(), body, close.as_bytes()].concat();
    let (pair, value) = (input.plant.pair(), input.plant.value.as_bytes());
    let mut log = frame(whole, pair.as_bytes());
    log.extend(input.before.split(|&byte| byte == b'\n').flat_map(|line| frame(whole, line)));
    let mention = format!(" {} ", input.plant.mention());
    let cut = partial.map_or(0, |_| input.below(mention.len()));
    let (head, tail) = mention.as_bytes().split_at(cut);
    log.extend(partial.map(|partial| frame(partial, head)).unwrap_or_default());
    log.extend(frame(whole, tail));
    // Unframed, so that the fuzzer can write framings of its own.
    log.extend_from_slice(&input.after);
    // Of a split value, the longer part is looked for.
    let start = mention.find(input.plant.value).unwrap_or_default();
    let (first, second) = value.split_at(cut.saturating_sub(start).min(value.len()));
    let part = if first.len() > second.len() { first } else { second };
    let is_telling = part.len() >= 8 && !oracle::holds(bytes, part);
    oracle::check(&log, if is_telling { part } else { value }, &input);
});
