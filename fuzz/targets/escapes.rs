//! A pair under layers of backslashes, percent codes, entities and colour codes.
#![no_main]

use klogmask_fuzz::{Input, oracle};

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\x1b', "\\u001b"))
}

fn with_signs_as(text: &str, signs: &str, spell: impl Fn(u32) -> String) -> String {
    text.chars().map(|sign| if signs.contains(sign) { spell(sign.into()) } else { sign.into() }).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut input) = Input::new(bytes) else { return };
    let (pair, value) = (input.plant.pair(), input.plant.value);
    let mut text = match input.below(7) {
        0 => with_signs_as(&pair, "=\":@", |code| format!("%{code:02X}")),
        1 => with_signs_as(&pair, "=\":@", |code| format!("%25{code:02x}")),
        2 => with_signs_as(&pair, "\"@", |code| format!("&#{code};")),
        3 => with_signs_as(&pair, "=:@", |code| format!("\\u{code:04x}")),
        4 => pair.replace(value, &format!("\x1b[1;31m{value}\x1b[0m")),
        5 => format!("first\\n{pair}\\tlast"),
        _ => pair,
    };
    for _ in 0..input.below(4) {
        text = quoted(&text);
    }
    let mut log = b"I0102 03:04:05.678901 1 a.go:1] ".to_vec();
    log.extend(input.amid_noise(&text));
    // Signs may be spelled as escapes, so the value is looked for as it was written.
    let signs = value.find([':', '@']).filter(|_| !text.contains(value));
    let written = signs.and_then(|sign| {
        let (start, last) = (text.find(&value[..sign])?, value.rsplit([':', '@']).next()?);
        Some(&text[start..text.rfind(last)? + last.len()])
    });
    let planted = written.unwrap_or(value).as_bytes();
    if !oracle::holds(bytes, planted) {
        oracle::check(&log, planted, &input);
    }
});
