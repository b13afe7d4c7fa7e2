//! The spellings of a key that `fields` takes for the same.

use crate::format::ascii::{byte_table, is_joiner, is_number, run_start};

/// Writes `key` as `fields` compares it: in lower case, without dots, dashes and underscores.
pub(crate) fn plain_key(key: &[u8], out: &mut Vec<u8>) {
    out.clear();
    out.resize(key.len(), 0);
    // Where joiners stand cannot be predicted, so they are overwritten rather than skipped.
    let mut len = 0;
    for &byte in key {
        out[len] = byte.to_ascii_lowercase();
        len += usize::from(byte_table!(|byte| !is_joiner(byte) && byte != b' ')[usize::from(byte)]);
    }
    out.truncate(len);
}

/// A variable's name without the ending that tells it from others of its kind, as in `DB_PASSWORD_PROD`.
pub(crate) fn without_qualifier(key: &[u8]) -> Option<&[u8]> {
    const QUALIFIERS: [&str; 22] = [
        "PROD",
        "PRODUCTION",
        "STAGE",
        "STAGING",
        "DEV",
        "TEST",
        "QA",
        "RO",
        "RW",
        "READ",
        "WRITE",
        "OLD",
        "NEW",
        "NEXT",
        "PREVIOUS",
        "PRIMARY",
        "SECONDARY",
        "ADMIN",
        "ROOT",
        "B64",
        "BASE64",
        "VALUE",
    ];
    let start = run_start(key, key.len(), |byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let (name, ending) = (key[..start].strip_suffix(b"_")?, &key[start..]);
    let is_qualifier =
        is_number(ending) && ending.len() <= 2 || QUALIFIERS.iter().any(|known| known.as_bytes() == ending);
    (is_qualifier && name.last()?.is_ascii_uppercase()).then_some(name)
}
