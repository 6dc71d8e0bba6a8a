//! The one way out: whole lines, flushed, and copied to the debug log.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Write},
    path::PathBuf,
    sync::Mutex,
    time::Instant,
};

use crate::lock::lock;

/// Room for two long paths and a reason.
const MAX_MESSAGE_LETTERS: usize = 1000;

pub(crate) struct Output {
    sink: Mutex<Sink>,
    /// Locked apart, so that a client that is slow to read does not keep `stop` from being read.
    log: Mutex<Option<File>>,
    started: Instant,
}

struct Sink {
    writer: Box<dyn Write + Send>,
    failure: Option<io::Error>,
}

impl Output {
    pub(crate) fn new(writer: impl Write + Send + 'static) -> Self {
        let sink = Sink { writer: Box::new(writer), failure: None };
        Self { sink: Mutex::new(sink), log: Mutex::new(None), started: Instant::now() }
    }

    /// Sends one or more lines in a single write, so that nothing can come between them.
    pub(crate) fn send(&self, lines: impl Display) {
        let text = format!("{lines}\n");
        self.log('<', &text);
        let Sink { writer, failure } = &mut *lock(&self.sink);
        if failure.is_none() {
            *failure = writer.write_all(text.as_bytes()).and_then(|()| writer.flush()).err();
        }
    }

    /// Sends `message` as an `info string`.
    pub(crate) fn say(&self, message: impl Display) {
        self.send(format_args!("info string {}", ascii_line(&message.to_string())));
    }

    pub(crate) fn has_failed(&self) -> bool {
        lock(&self.sink).failure.is_some()
    }

    /// The error that ended the output, if one did.
    pub(crate) fn result(&self) -> io::Result<()> {
        let sink = lock(&self.sink);
        sink.failure
            .as_ref()
            .map_or(Ok(()), |error| Err(io::Error::new(error.kind(), error.to_string())))
    }

    /// Appends all further input and output to the file at `path`, or to none.
    pub(crate) fn log_to(&self, path: Option<PathBuf>) {
        let file = path.and_then(|path| {
            let file = File::options().create(true).append(true).open(&path);
            file.map_err(|error| {
                self.say(format_args!("cannot log to {}: {error}", path.display()));
            })
            .ok()
        });
        *lock(&self.log) = file;
    }

    pub(crate) fn log_input(&self, line: &str) {
        self.log('>', line);
    }

    fn log(&self, direction: char, text: &str) {
        if let Some(file) = &mut *lock(&self.log) {
            let seconds = self.started.elapsed().as_secs_f64();
            for line in text.lines() {
                // A full disk is no reason to lose a game.
                file.write_all(format!("{seconds:.3} {direction} {line}\n").as_bytes()).ok();
            }
        }
    }
}

/// Clients disagree about encodings and some fail on the wrong one, so only ASCII is safe.
fn ascii_line(text: &str) -> String {
    let words: Vec<_> = text.split_ascii_whitespace().collect();
    let mut line = String::new();
    for letter in words.join(" ").chars().take(MAX_MESSAGE_LETTERS) {
        match letter {
            ' '..='~' => line.push(letter),
            _ => line.extend(letter.escape_unicode()),
        }
    }
    line.trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_one_line_of_ascii() {
        assert_eq!(ascii_line(" C:\\表  a\nbestmove\0 "), r"C:\\u{8868} a bestmove\u{0}");
    }
}
