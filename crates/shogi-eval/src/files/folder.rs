//! The files beside a network.

use std::{borrow::Cow, path::Path};

use super::disk::read_companion;
use crate::error::{Fault, NetworkError};

pub(super) const NETWORK_FILE: &str = "nn.bin";
pub(crate) const PROGRESS_FILE: &str = "progress.bin";

/// Where a network's companions are.
#[derive(Clone, Copy)]
pub(crate) enum Folder<'a> {
    /// Beside the network at this path.
    Beside(&'a Path),
    /// In memory, by name. An empty one counts as absent.
    Listed(&'a [(&'a str, &'a [u8])]),
}

impl<'a> Folder<'a> {
    /// The file with this name, if there is one.
    pub(crate) fn read(self, name: &str) -> Result<Option<Cow<'a, [u8]>>, NetworkError> {
        Ok(match self {
            Self::Beside(network) => read_companion(&network.with_file_name(name))?.map(Cow::Owned),
            Self::Listed(files) => {
                let found = files.iter().find(|file| file.0 == name && !file.1.is_empty());
                found.map(|&(_, bytes)| Cow::Borrowed(bytes))
            }
        })
    }

    pub(crate) fn blame_network(self, fault: Fault) -> NetworkError {
        match self {
            Self::Beside(network) => NetworkError::new(Some(network), fault),
            Self::Listed(_) => NetworkError::new(None, fault),
        }
    }

    pub(crate) fn blame(self, name: &str, fault: Fault) -> NetworkError {
        match self {
            Self::Beside(network) => NetworkError::new(Some(&network.with_file_name(name)), fault),
            Self::Listed(_) => NetworkError::new(Some(Path::new(name)), fault),
        }
    }
}
