//! The main job: a log in, the same log with spans replaced out.

mod command;
mod detection;
mod follow;
mod keys;
mod properties;
mod rule_files;
mod shortcuts;
mod streams;
#[allow(dead_code, reason = "each test program uses its own part")]
#[path = "../review/support.rs"]
mod support;

use std::sync::LazyLock;

use klogmask::{Key, Masker};

const APISERVER: &str = include_str!("../../fixtures/apiserver.log");
const SECRET: &str = "a key for the cleaning tests";

static MASKER: LazyLock<Masker> = LazyLock::new(|| masker(SECRET));
static OTHER_MASKER: LazyLock<Masker> = LazyLock::new(|| masker("another key for the tests"));

fn masker(secret: &str) -> Masker {
    Masker::new(Key::new(secret.as_bytes()).unwrap()).unwrap().jobs(1)
}

fn clean(text: &str) -> String {
    String::from_utf8(MASKER.clean(text.as_bytes()).unwrap()).unwrap()
}
