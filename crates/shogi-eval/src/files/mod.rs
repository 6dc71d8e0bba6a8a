//! A network's files, whatever its shape: finding them, and reading their bytes.

mod disk;
mod folder;
mod locate;
mod reader;

pub(crate) use disk::read_network;
pub(crate) use folder::{Folder, PROGRESS_FILE};
pub(crate) use locate::locate;
pub(crate) use reader::Reader;
