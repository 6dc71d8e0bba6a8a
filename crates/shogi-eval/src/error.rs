//! Why a network could not be loaded.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

/// A network could not be loaded. Its text names the file and the cause.
#[derive(Debug, thiserror::Error)]
pub struct NetworkError {
    file: Option<PathBuf>,
    is_builtin: bool,
    fault: Fault,
}

impl NetworkError {
    pub(crate) fn new(file: Option<&Path>, fault: Fault) -> Self {
        Self { file: file.map(Path::to_owned), is_builtin: false, fault }
    }

    pub(crate) fn in_builtin(fault: Fault) -> Self {
        Self { file: None, is_builtin: true, fault }
    }

    /// The file at fault, which may be one that lies beside the network.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// What is wrong with it.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }
}

impl fmt::Display for NetworkError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(formatter, "{}: ", file.display())?;
        } else if self.is_builtin {
            formatter.write_str("the built-in network ")?;
        }
        self.fault.fmt(formatter)
    }
}

/// What is wrong with one of a network's files. Offsets count bytes from 0, and lines from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fault {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("holds several networks: choose one of {}", first_few(.0))]
    SeveralNetworks(Vec<PathBuf>),
    #[error("is larger than the limit of {limit} bytes")]
    TooLarge { limit: u64 },
    #[error("is not a network: its first bytes are those of no known format")]
    NotANetwork,
    #[error("is not a network of Narigoma's own kind")]
    NotNative,
    #[error("is cut short: it ends at byte {length}, before the end of {part}")]
    Truncated { length: usize, part: String },
    #[error("is damaged at byte {offset}: {cause}")]
    Damaged { offset: usize, cause: &'static str },
    #[error("is of an unknown shape: {0}")]
    UnknownShape(String),
    #[error("is of a kind that Narigoma does not run: it has {0}")]
    Unsupported(String),
    #[error("needs its progress.bin in the same folder")]
    MissingProgress,
    #[error("line {line}: {name} must be {expected}")]
    BadOption { line: usize, name: &'static str, expected: &'static str },
    #[error("needs {bytes} bytes of memory, which cannot be allocated")]
    OutOfMemory { bytes: usize },
}

fn first_few(paths: &[PathBuf]) -> String {
    let names: Vec<_> = paths.iter().take(5).map(|path| path.display().to_string()).collect();
    names.join(", ")
}
