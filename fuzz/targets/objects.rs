//! YAML, JSON and Go structs in which only the structure says that a value is private.
#![no_main]

use klogmask_fuzz::{Input, oracle};

/// No rule knows this by its shape or its key.
const VALUE: &str = "platypus";

/// Each starts a record, so the noise before it is no part of it.
const OBJECTS: [&str; 8] = [
    "\n---\napiVersion: v1\nkind: Secret\ndata:\n  a: platypus\n---\n",
    "\n---\ndata:\n  a: |\n    platypus\nkind: Secret\n---\n",
    "\n---\nitems:\n- metadata:\n    name: platypus\n  kind: Node\n",
    "\n---\nenv:\n- name: DB_PASSWORD\n  value: 'platypus'\n---\n",
    "\n{\"kind\":\"Secret\",\"data\":{\"a\":\"platypus\"}} ",
    "\n---\n{\n  \"metadata\": {\n    \"name\": \"platypus\"\n  },\n  \"kind\": \"Secret\"\n}\n",
    "\nI0102 03:04:05.678901 1 a.go:1] body=\"{\\\"kind\\\":\\\"Node\\\",\\\"metadata\\\":{\\\"name\\\":\\\"platypus\\\"}}\" ",
    "\nI0102 03:04:05.678901 1 a.go:1] &Secret{ObjectMeta:{a b},Data:map[string][]byte{a: platypus,},} ",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut input) = Input::new(bytes).filter(|_| !oracle::holds(bytes, VALUE.as_bytes())) else {
        return;
    };
    let object = input.pick(&OBJECTS);
    // With this first, the noise is read as an object too.
    let opening = input.pick(&["kind: Secret\n", "kind: Node\n", "{\"kind\":\"Secret\",", "body: &Secret{"]);
    let log = [opening.as_bytes(), &input.before, object.as_bytes(), &input.after].concat();
    oracle::check(&log, VALUE.as_bytes(), &input);
});
