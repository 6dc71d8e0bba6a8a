//! A network's files, whatever its shape: finding them, and reading their bytes.

mod contents;
mod disk;
mod locate;
mod reader;

pub(crate) use contents::{Contents, OPTIONS_FILE, PROGRESS_FILE};
pub(crate) use disk::{read_companion, read_network};
pub(crate) use locate::locate;
pub(crate) use reader::Reader;
