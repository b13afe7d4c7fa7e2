//! klog text: headers, continuation lines, and logs that were pasted as one line.
#![no_main]

use klogmask_fuzz::{Input, oracle};

const HEADERS: [&str; 4] = [
    "I0102 03:04:05.678901       1 kubelet.go:12] ",
    "E1231 23:59:59.000000 4242 pkg/???:1] ",
    "I0102 03:04:05.678901 1 trace.go:236] Trace[77]: ",
    "W0102 03:04:05.678901 1 a.go:1] \"Body\" data=<\n\t",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut input) = Input::new(bytes) else { return };
    let line_end = input.pick(&["\n", "\r\n", " "]).as_bytes();
    let mut records = [input.amid_noise(&input.plant.mention()), input.plant.pair().into_bytes()];
    records.rotate_left(input.below(2));
    let log = records.map(|body| [input.pick(&HEADERS).as_bytes(), &body, line_end].concat()).concat();
    oracle::check(&log, input.plant.value.as_bytes(), &input);
});
