//! USI, the protocol between shogi engines and the programs that run them.
//!
//! [`run`] is the whole engine, over any reader and writer:
//!
//! ```
//! use std::io::{Read, pipe};
//!
//! let (mut answers, output) = pipe()?;
//! shogi_usi::run(&b"position startpos\ngo perft 1\n"[..], output)?;
//! let mut text = String::new();
//! answers.read_to_string(&mut text)?;
//! assert!(text.ends_with("Nodes searched: 30\n"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! It has two threads. One reads commands and acts on those that cannot wait, such as `stop`. The
//! other takes the rest in order, and is also the search's main thread.

pub mod bench;
mod command;
mod engine;
mod go;
mod input;
mod lines;
mod lock;
mod options;
mod output;
mod paths;
pub mod perft;
mod speed;
mod task;
mod words;

use std::{
    io::{self, BufReader, Read, Write},
    panic,
    sync::{Arc, mpsc},
    thread,
};

pub use shogi_client as client;

use crate::{engine::Engine, input::Input, output::Output};

const INPUT_STACK_SIZE: usize = 2 << 20;

/// Plays shogi over USI until `quit` or the end of `input`.
///
/// # Errors
/// If `output` cannot be written or a thread cannot be started. A thread may then be left waiting
/// for `input` to end.
pub fn run(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let output = Arc::new(Output::new(output));
    let (sender, requests) = mpsc::channel();
    let reader = Input::new(sender, output.clone());
    let reader = spawn("input", INPUT_STACK_SIZE, || reader.run(BufReader::new(input)))?;

    let engine = Engine::new(output.clone());
    join(spawn("engine", shogi_search::STACK_SIZE, || engine.run(requests))?);
    output.result()?;
    join(reader);
    Ok(())
}

fn spawn(
    name: &str,
    stack_size: usize,
    work: impl FnOnce() + Send + 'static,
) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new().name(name.into()).stack_size(stack_size).spawn(work).map_err(|error| {
        let cause = "there is not enough memory, or there are too many threads";
        io::Error::new(error.kind(), format!("cannot start the {name} thread; {cause}: {error}"))
    })
}

fn join(thread: thread::JoinHandle<()>) {
    thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
}
