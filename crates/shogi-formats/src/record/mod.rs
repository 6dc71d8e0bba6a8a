//! Game records. Each format has a module, which `read` and `write` choose between.

mod analysis;
mod csa;
mod header;
pub mod japanese;
mod jkf;
mod kakinoki;
mod read;
mod reader;
mod steps;
mod termination;
mod tree;
mod usen;
mod usi;
mod write;

pub use analysis::Analysis;
pub use header::Header;
pub use read::{MAX_RECORD_BYTES, Reading};
pub use reader::{Cause, Concern, Excerpt, Expected, ReadError, Warning};
pub use termination::Termination;
pub use tree::{Event, Node, NodeId, Record};
pub use write::Format;
