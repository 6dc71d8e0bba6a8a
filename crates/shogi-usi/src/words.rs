//! The words and numbers of a line.

/// Splits at ASCII blanks only: the ideographic space is an ordinary letter in Japanese paths.
#[derive(Clone)]
pub(crate) struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub(crate) fn new(line: &'a str) -> Self {
        Self(line.trim_ascii())
    }

    /// What has not been read yet, with its inner blanks as they were.
    pub(crate) fn rest(&self) -> &'a str {
        self.0
    }

    /// Reads the next word if `parse` accepts it, and otherwise leaves it.
    pub(crate) fn next_as<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = parse(self.clone().next()?)?;
        self.next();
        Some(value)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let is_blank = |letter: char| letter.is_ascii_whitespace();
        let (word, rest) = self.0.split_once(is_blank).unwrap_or((self.0, ""));
        self.0 = rest.trim_ascii_start();
        Some(word).filter(|word| !word.is_empty())
    }
}

/// A number as clients send it. A fraction is dropped, and one too large saturates.
pub(crate) fn number(word: &str) -> Option<i64> {
    // Floats may also be spelt `inf` or `NaN`.
    let has_digit = word.bytes().any(|byte| byte.is_ascii_digit());
    let inexact = || word.parse::<f64>().ok().filter(|_| has_digit).map(|number| number as i64);
    word.parse().ok().or_else(inexact)
}

/// Enough of the user's `text` to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_truncated_and_saturate() {
        assert_eq!(number("-50"), Some(-50));
        assert_eq!(number("0.9"), Some(0));
        assert_eq!(number(&"9".repeat(400)), Some(i64::MAX));
        assert_eq!(["", "many", "inf", "NaN", "7g7f"].map(number), [None; 5]);
    }
}
