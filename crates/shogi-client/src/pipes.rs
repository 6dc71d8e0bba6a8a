//! One thread for each of an engine's streams, so that a full or silent pipe never blocks the
//! client. The threads sleep in the kernel, and end when their pipe closes.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::{
    message::{Message, OutputLine, Parser, shorten},
    process::Streams,
};

/// The rest of a longer line is skipped.
const MAX_LINE_BYTES: u64 = 1 << 16;
/// An engine with this many messages unread is made to wait. `info` lines never queue.
const MAX_QUEUED: usize = 256;

/// A message, and when it came out of the pipe.
#[derive(Debug)]
pub(crate) struct Received {
    pub(crate) message: Message,
    pub(crate) at: Instant,
}

/// The latest free text of one stream.
#[derive(Clone, Debug, Default)]
struct Remark(Arc<Mutex<Option<String>>>);

impl Remark {
    fn replace(&self, text: Option<String>) -> Option<String> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), text)
    }
}

#[derive(Debug)]
pub(crate) struct Pipes {
    input: Sender<String>,
    output: Receiver<Received>,
    put_back: Option<Received>,
    output_remark: Remark,
    error_remark: Remark,
    error_reader: JoinHandle<()>,
}

impl Pipes {
    pub(crate) fn attach(streams: Streams) -> io::Result<Self> {
        let Streams { mut stdin, stdout, stderr } = streams;

        let (input, lines) = mpsc::channel::<String>();
        thread::Builder::new().spawn(move || {
            // A failed write means that the engine has gone, which its output will show.
            lines.iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes())).ok();
        })?;

        let (messages, output) = mpsc::sync_channel(MAX_QUEUED);
        let output_remark = Remark::default();
        let remark = output_remark.clone();
        thread::Builder::new().spawn(move || {
            let mut parser = Parser::default();
            for line in lines_of(stdout) {
                match parser.parse(&line) {
                    OutputLine::Message(message) => {
                        // What was said before an answer does not explain a later crash.
                        remark.replace(None);
                        if messages.send(Received { message, at: Instant::now() }).is_err() {
                            break;
                        }
                    }
                    OutputLine::Remark(text) => drop(remark.replace(Some(text))),
                    OutputLine::Nothing => {}
                }
            }
        })?;

        let error_remark = Remark::default();
        let remark = error_remark.clone();
        let error_reader = thread::Builder::new().spawn(move || {
            for line in lines_of(stderr).filter(|line| !line.trim().is_empty()) {
                remark.replace(Some(shorten(&line)));
            }
        })?;

        Ok(Self { input, output, put_back: None, output_remark, error_remark, error_reader })
    }

    pub(crate) fn send(&self, line: String) {
        self.input.send(line).ok();
    }

    pub(crate) fn receive(&mut self, patience: Duration) -> Result<Received, RecvTimeoutError> {
        self.put_back.take().map_or_else(|| self.output.recv_timeout(patience), Ok)
    }

    pub(crate) fn put_back(&mut self, received: Received) {
        self.put_back = Some(received);
    }

    /// Forgets answers to nothing, such as a second `bestmove`.
    pub(crate) fn discard_received(&mut self) {
        self.put_back = None;
        self.output.try_iter().take(MAX_QUEUED).for_each(drop);
    }

    /// The last words of an engine that has ended, from its standard error if it used that.
    pub(crate) fn last_remark(&self) -> Option<String> {
        // Joining could wait for ever, since a process that the engine started may hold the pipe.
        let started = Instant::now();
        while !self.error_reader.is_finished() && started.elapsed() < Duration::from_secs(1) {
            thread::sleep(Duration::from_millis(2));
        }
        self.error_remark.replace(None).or_else(|| self.output_remark.replace(None))
    }
}

/// The lines of `stream`, in whatever encoding and of whatever length.
fn lines_of(stream: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(stream);
    let mut bytes = Vec::new();
    std::iter::from_fn(move || {
        bytes.clear();
        reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
        if *bytes.last()? != b'\n' {
            reader.skip_until(b'\n').ok()?;
        }
        Some(shogi_text::decode(&bytes).into_owned())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_survive_any_bytes_and_any_length() {
        let long = vec![b'x'; 3 * MAX_LINE_BYTES as usize];
        let stream = [b"\x8f\xab\x8a\xfb\n\xff\n", &long[..], b"\n\xef\xbb\xbfusiok"].concat();
        let lines: Vec<String> = lines_of(&stream[..]).collect();
        assert_eq!(lines[..2], ["将棋\n", "\u{fffd}\n"]);
        assert_eq!(lines[2].len() as u64, MAX_LINE_BYTES);
        assert_eq!(lines[3..], ["usiok"]);
    }
}
