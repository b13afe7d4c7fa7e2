//! Any bytes through both passes, in UTF-8 or UTF-16. The last line teaches a value that stood before.
#![no_main]

use klogmask_fuzz::{Input, oracle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut input) = Input::new(bytes) else { return };
    // The first line keeps the noise from choosing the encoding.
    let mut log = b"the log starts here\n".to_vec();
    log.extend(input.amid_noise(&input.plant.mention()));
    log.extend(format!("\nI0102 03:04:05.678901 1 a.go:1] {}", input.plant.pair()).bytes());
    let encode: fn(&[u8]) -> Vec<u8> = match input.below(8) {
        0 => |text| text.iter().flat_map(|&byte| [byte, 0]).collect(),
        1 => |text| text.iter().flat_map(|&byte| [0, byte]).collect(),
        _ => <[u8]>::to_vec,
    };
    oracle::check(&encode(&log), &encode(input.plant.value.as_bytes()), &input);
});
