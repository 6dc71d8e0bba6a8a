//! Turning the bytes of the input into lines of text.

use std::io::{BufRead, Read};

/// The longest game that can be read takes under a megabyte.
const MAX_LINE_BYTES: u64 = 16 << 20;

/// The next line, or `None` once the input has ended or failed.
pub(crate) fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        // No command accepts this word, so what is left of a game cannot pass for a shorter one.
        bytes.extend(b" ...");
    }
    // Each line is decoded alone: Japanese Windows programs send paths in CP932, others in UTF-8.
    (length > 0).then(|| shogi_text::decode(&bytes).trim_ascii().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(mut bytes: &[u8]) -> Vec<String> {
        std::iter::from_fn(|| read_line(&mut bytes)).collect()
    }

    #[test]
    fn marks_and_line_endings_are_dropped() {
        assert_eq!(lines(b"\xef\xbb\xbfusi\r\n\n isready"), ["usi", "", "isready"]);
    }

    #[test]
    fn a_cp932_letter_may_end_in_the_byte_of_a_backslash() {
        assert_eq!(lines(b"C:\\\x95\x5c\\a\n"), ["C:\\表\\a"]);
    }

    #[test]
    fn an_endless_line_is_cut_and_marked() {
        let text = format!("position startpos{}moves 7g7f\nquit\n", " ".repeat(17 << 20));
        let lines = lines(text.as_bytes());
        assert!(lines[0].ends_with(" ..."));
        assert_eq!(lines[1..], ["quit"]);
    }
}
