//! Spells text from a log so that a terminal or a page shows it and does not obey it.

/// Control characters, bytes that are not UTF-8, and marks that reorder or hide text become escapes.
pub(crate) fn visible(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for part in bytes.utf8_chunks() {
        for character in part.valid().chars() {
            match character {
                '\t' => text.push('\t'),
                '\r' => text.push_str("\\r"),
                '\n' => text.push_str("\\n"),
                '\0'..='\x1f' | '\x7f' => text += &format!("\\x{:02x}", character as u8),
                '\u{80}'..='\u{9f}'
                | '\u{61c}'
                | '\u{200b}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}'
                | '\u{feff}' => text.extend(character.escape_unicode()),
                _ => text.push(character),
            }
        }
        text.extend(part.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_would_steer_a_terminal_is_spelled_out() {
        let text = ["é\x1b[2J\r\u{9b}\u{202e}".as_bytes(), b"\xff"].concat();
        assert_eq!(visible(&text), r"é\x1b[2J\r\u{9b}\u{202e}\xff");
    }
}
