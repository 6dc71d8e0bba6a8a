//! The bytes of a network and of the files beside it.

use std::path::Path;

use crate::error::{Fault, NetworkError};

pub(super) const NETWORK_FILE: &str = "nn.bin";
pub(crate) const OPTIONS_FILE: &str = "eval_options.txt";
pub(crate) const PROGRESS_FILE: &str = "progress.bin";

/// A network's file and those beside it.
#[derive(Clone, Copy)]
pub(crate) struct Contents<'a> {
    /// Where the network came from, for errors.
    pub(crate) path: Option<&'a Path>,
    pub(crate) network: &'a [u8],
    pub(crate) options: &'a [u8],
    pub(crate) progress: Option<&'a [u8]>,
}

impl Contents<'_> {
    pub(crate) fn blame_network(self, fault: Fault) -> NetworkError {
        NetworkError::new(self.path, fault)
    }

    pub(crate) fn blame(self, companion: &str, fault: Fault) -> NetworkError {
        let path = self.path.unwrap_or(Path::new(NETWORK_FILE)).with_file_name(companion);
        NetworkError::new(Some(&path), fault)
    }
}
