//! PEM blocks and hex dumps. They are redacted line by line, so the line count holds.

use super::encoded::is_base64;
use crate::detect::looks;
use crate::detect::search::Search;
use crate::format::ascii::{at, has_shape, is_blank, run_end, run_start, window};
use crate::rules::RuleId;

/// Redacts the block whose `-----BEGIN` ends at `label`, and returns where it ends.
pub(super) fn pem(search: &mut Search, rule: RuleId, label: usize) -> usize {
    let text = &search.text[..search.view.record_around(label).end];
    let name = window(text, label, 64);
    let dashes = run_end(name, 0, |byte| {
        byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte.is_ascii_whitespace()
    });
    if !name[dashes..].starts_with(b"---") {
        return label;
    }
    let body = run_end(text, label + dashes, |byte| byte == b'-');
    let (mut index, mut end) = (body, body);
    loop {
        // A folded YAML string ends its lines with a backslash.
        while !search.view.ends_record(index) && (text[index].is_ascii_whitespace() || text[index] == b'\\') {
            index += 1;
        }
        let word_end = run_end(text, index, is_base64);
        let is_header = [&b"Proc-Type: "[..], b"DEK-Info: ", b"Version: ", b"Comment: "]
            .iter()
            .any(|key| text[index.min(text.len())..].starts_with(key));
        let is_last = text[word_end.min(text.len())..].trim_ascii_start().starts_with(b"---")
            || text[index.min(word_end)..word_end].ends_with(b"=");
        if is_header {
            index = header_end(text, index);
        } else if word_end - index >= 16
            || word_end > index && (is_last || text[word_end..].starts_with(b" [truncated"))
        {
            search.accept(rule, index..word_end);
            (index, end) = (word_end, word_end);
        } else {
            return end;
        }
    }
}

/// Where a header such as `Version: 1` ends. In a block on one line, no line break says so.
fn header_end(text: &[u8], mut index: usize) -> usize {
    const SHORTEST_FULL_ROW: usize = 60;
    loop {
        let word = &text[index..run_end(text, index, |byte| !byte.is_ascii_whitespace())];
        let is_row = run_end(word, 0, is_base64) >= SHORTEST_FULL_ROW;
        if word.is_empty() || is_row || word.windows(3).any(|dashes| dashes == b"---") {
            return index;
        }
        index = run_end(text, index + word.len(), is_blank);
    }
}

/// A program may log each line of a block as a record, and no context reaches from one to the next.
pub(super) fn lone_pem_rows(search: &mut Search, rule: RuleId) {
    const SHORTEST_ROW: usize = 20;
    let text = search.text;
    for record in search.view.records().filter(|record| record.len() > SHORTEST_ROW) {
        let line = &text[record.start..record.end - 1];
        if !line[line.len() - SHORTEST_ROW..].iter().rev().all(|&byte| is_base64(byte)) {
            continue;
        }
        let (head, row) = line.split_at(run_start(line, line.len(), is_base64));
        let is_whole = matches!(row.len(), 64 | 70) && head.ends_with(b" ")
            || row.len().is_multiple_of(4) && head.trim_ascii().is_empty();
        let has_both_cases = row.iter().any(u8::is_ascii_uppercase) && row.iter().any(u8::is_ascii_lowercase);
        if is_whole && has_both_cases && !row[..row.len() - 2].contains(&b'=') && looks::is_generated(row) {
            search.accept(rule, record.start + head.len()..record.end - 1);
        }
    }
}

/// Redacts the bytes and the text column of the row whose offset ends at `offset_end`.
pub(super) fn hex_dump_row(search: &mut Search, rule: RuleId, offset_end: usize) -> usize {
    const ROW_BYTES: usize = 16;
    let text = search.text;
    let is_xxd = at(text, offset_end) == b':';
    let start = run_end(text, offset_end + usize::from(is_xxd), is_blank);
    let (mut end, mut count) = (start, 0);
    while count < ROW_BYTES {
        let next = run_end(window(text, 0, end + 2), end, |byte| byte == b' ');
        let digits = run_end(window(text, 0, next + 5), next, |byte| byte.is_ascii_hexdigit()) - next;
        if !(digits == 2 || is_xxd && digits == 4) || at(text, next + digits).is_ascii_alphanumeric() {
            break;
        }
        (end, count) = (next + digits, count + digits / 2);
    }
    let column = run_end(text, end, is_blank);
    let has_column = at(text, column) == b'|' || is_xxd && column >= end + 2;
    let is_cut_off = text[column.min(text.len())..].starts_with(b"[truncated")
        || has_shape(window(text, column, 12), b"f [truncated");
    if start == offset_end || count == 0 || count < 6 && !has_column && !is_cut_off {
        return offset_end;
    }
    if has_column {
        end = text_column_end(search, column, count);
    }
    search.accept(rule, start..end);
    end
}

/// The column holds `count` characters of the source, whatever the view has made of them.
fn text_column_end(search: &Search, column: usize, count: usize) -> usize {
    let text = search.text;
    let is_real_break = |index: usize| {
        at(text, index) == b'\n'
            && (search.view.level(index) == 0 || index > column + 1 && text[index - 1] == b'|')
    };
    let limit = (column..column + count + 2)
        .find(|&index| is_real_break(index))
        .unwrap_or(column + count + 2)
        .min(text.len());
    let near = window(text, column, limit - column + 12);
    let near = &near
        [..(limit - column..near.len()).find(|&index| is_real_break(column + index)).unwrap_or(near.len())];
    let note = memchr::memmem::find(near, b" [truncated").map(|offset| column + offset);
    let bar = text[column + 1..limit.max(column + 1)]
        .iter()
        .rposition(|&byte| byte == b'|')
        .map(|offset| column + offset + 2);
    note.or(bar.filter(|&bar| at(text, column) == b'|' && bar > column + 1)).unwrap_or(limit)
}
