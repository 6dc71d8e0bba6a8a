//! Finding the files that options name. GUIs start an engine in any folder.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

/// The path in an option's value, if there is one. Windows copies paths with quotes round them.
pub(crate) fn parse(value: &str) -> Option<PathBuf> {
    let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    Some(unquoted.unwrap_or(value))
        .filter(|&path| !matches!(path, "" | "<empty>"))
        .map(PathBuf::from)
}

/// `path` from the program's folder. An absolute path stays as it is.
pub(crate) fn beside_program(path: impl AsRef<Path>) -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    program.parent().unwrap_or(Path::new("")).join(path)
}

/// `path` from the program's folder, unless it exists only from the working folder.
pub(crate) fn find(path: &Path) -> PathBuf {
    let beside = beside_program(path);
    if !beside.exists() && path.exists() { path.to_owned() } else { beside }
}

/// What `folder` holds, in order; nothing if it cannot be read.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    /// More than anyone keeps networks or books, and few enough to look at in no time.
    const MAX_ENTRIES: usize = 1000;
    let entries = folder.read_dir().into_iter().flatten().take(MAX_ENTRIES).flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The first few of `paths`, for a message.
pub(crate) fn list(paths: &[PathBuf]) -> String {
    let names: Vec<_> = paths.iter().take(5).map(|path| path.display().to_string()).collect();
    names.join(", ")
}

/// Enough about a file to notice that it has appeared, gone or been replaced.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    path: PathBuf,
    contents: Option<(u64, Option<SystemTime>)>,
}

impl Stamp {
    pub(crate) fn of(path: PathBuf) -> Self {
        let contents = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        Self { path, contents }
    }
}
