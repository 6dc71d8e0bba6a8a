//! `engine_options.txt`, in which users of YaneuraOu keep settings that no GUI may change.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

pub(crate) const OPTIONS_FILE: &str = "engine_options.txt";

/// Every option with its whole declaration takes under 5 kB.
const MAX_BYTES: u64 = 64 << 10;

/// A line that sets an option.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Assignment<'a> {
    pub(crate) line: usize,
    pub(crate) name: &'a str,
    pub(crate) value: &'a str,
}

/// The text of the file, which is empty if there is no such file.
pub(crate) fn read(path: &Path) -> io::Result<String> {
    // Opening a pipe would wait for a writer.
    if !path.is_file() {
        return Ok(String::new());
    }
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than {} kB", MAX_BYTES >> 10)));
    }
    Ok(shogi_text::decode(&bytes).into_owned())
}

/// Reads `NAME VALUE`, `NAME=VALUE`, and USI's `option` and `setoption` lines.
pub(crate) fn assignments(text: &str) -> impl Iterator<Item = Assignment<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter_map(|(line, text)| {
        let text = without_comment(text);
        let (name, value) = match first_word(text) {
            ("", _) => return None,
            ("setoption", _) => (first_word(after(text, "name")).0, after(text, "value")),
            ("option", _) => {
                (first_word(after(text, "name")).0, first_word(after(text, "default")).0)
            }
            pair => pair,
        };
        Some(Assignment { line, name, value })
    })
}

/// A comment starts with `#` or `//`, and is set off by a blank, since paths may contain either.
fn without_comment(line: &str) -> &str {
    let marks = line.match_indices('#').chain(line.match_indices("//")).map(|(at, _)| at);
    let starts = marks.filter(|&at| at == 0 || line[..at].ends_with(char::is_whitespace));
    line[..starts.min().unwrap_or(line.len())].trim_end()
}

/// The first word and the rest. An equals sign counts as a blank.
fn first_word(text: &str) -> (&str, &str) {
    let is_blank = |letter: char| letter.is_whitespace() || letter == '=';
    let text = text.trim_start_matches(is_blank);
    let (word, rest) = text.split_once(is_blank).unwrap_or((text, ""));
    (word, rest.trim_start_matches(is_blank))
}

/// What follows the word `keyword`.
fn after<'a>(mut text: &'a str, keyword: &str) -> &'a str {
    loop {
        let (word, rest) = first_word(text);
        if word == keyword || rest.is_empty() {
            return rest;
        }
        text = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_line_gives_the_same_assignment() {
        for text in [
            "Threads 4",
            " Threads=4 ",
            "Threads\t= 4 // all of them",
            "Threads\u{3000}4\u{3000}# 全部",
            "option name Threads type spin default 4 min 1 max 1024",
            "setoption name Threads value 4",
        ] {
            for end in ["\n", "\r\n", "\r"] {
                let text = ["# a comment", "", text, "// another"].join(end);
                let expected = Assignment { line: 3, name: "Threads", value: "4" };
                assert_eq!(Vec::from_iter(assignments(&text)), [expected], "{text:?}");
            }
        }
    }

    #[test]
    fn a_path_keeps_its_blanks_and_signs() {
        let values: Vec<_> =
            assignments("EvalDir=C:\\My Nets\\a=b#2 # new\nEvalFile").map(|it| it.value).collect();
        assert_eq!(values, ["C:\\My Nets\\a=b#2", ""]);
    }
}
