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
mod options;
mod output;
mod paths;
pub mod perft;
mod task;
mod words;

use std::{
    io::{self, BufReader, Read, Write},
    panic,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::Duration,
};

pub use shogi_client as client;

use crate::{engine::Engine, input::Input, output::Output};

const MAX_THREADS: usize = 1024;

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
    let (sender, jobs) = mpsc::channel();
    let reader = Input::new(sender, output.clone());
    let reader =
        thread::Builder::new().name("input".into()).spawn(|| reader.run(BufReader::new(input)))?;

    let engine = Engine::new(output.clone());
    let builder = thread::Builder::new().name("engine".into()).stack_size(shogi_search::STACK_SIZE);
    join(builder.spawn(|| engine.run(jobs))?);
    output.result()?;
    join(reader);
    Ok(())
}

fn join(thread: thread::JoinHandle<()>) {
    thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
}

/// Nothing here is left half changed under a lock, so poison can be ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn nodes_per_second(nodes: u64, elapsed: Duration) -> u128 {
    u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)
}
