//! Reading the files that users name.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};

/// The text of `path`, with a line feed at the end of each line however it was saved.
pub(crate) fn read_text(path: &Path, max_megabytes: u64) -> Result<String> {
    let limit = max_megabytes << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= limit, "{} is over {max_megabytes} MB", path.display());
    Ok(shogi_text::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// The lines of a list that are neither blank nor comments, each after its number.
pub(crate) fn entries(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}
