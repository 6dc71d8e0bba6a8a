//! Opening and saving records.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use shogi_formats::{Format, MAX_RECORD_BYTES, Reading, Record};

use crate::{errors, language::t, terminal};

/// In a folder, a file with one of these that cannot be read is an error.
const RECORD_EXTENSIONS: [&str; 10] =
    ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "usen", "bod", "sfen", "usi"];

/// Reads the record at `path`, or on standard input if that is `-`, and shows its warnings.
pub(crate) fn load(path: &Path) -> Result<Record> {
    let reading = read(path)?;
    for warning in &reading.warnings {
        terminal::warn(&format!("{}: {}", name(path), errors::warning(warning)));
    }
    Ok(reading.record)
}

/// The same, with the warnings left to the caller.
pub(crate) fn read(path: &Path) -> Result<Reading> {
    let bytes = read_bytes(path).with_context(|| name(path))?;
    Record::read(&bytes).with_context(|| name(path))
}

/// Stops one byte past the limit, so that an endless file is refused like any other large one.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `path` as it should appear in a message.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") {
        return t!("standard-input");
    }
    path.display().to_string().replace(char::is_control, "?")
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn has_record_extension(path: &Path) -> bool {
    RECORD_EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether it is an error if `path`, which [`collect`] has found, cannot be read.
pub(crate) fn should_be_read(path: &Path) -> bool {
    has_record_extension(path) || path.is_dir()
}

/// Adds `path`, or if it is a folder the files in and below it, in order of name. A folder that
/// cannot be listed is added itself, and so is reported like any file that cannot be read.
pub(crate) fn collect(path: &Path, paths: &mut Vec<PathBuf>) {
    let Ok(mut entries) = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>)
    else {
        return paths.push(path.to_owned());
    };
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        // A link to a folder is not followed, as it may lead in a circle.
        let is_wanted = entry.file_type().is_ok_and(|kind| kind.is_dir()) || entry.path().is_file();
        if is_wanted && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            collect(&entry.path(), paths);
        }
    }
}

/// Refuses an `output` that is the `input` by any name, or that could not be written. Call it
/// before the work, not after.
pub(crate) fn check_output(output: &Path, input: &Path) -> Result<()> {
    let is_input = output.is_file()
        && if input == Path::new("-") {
            same_file::Handle::stdin().ok() == Some(same_file::Handle::from_path(output)?)
        } else {
            input.is_file() && same_file::is_same_file(output, input)?
        };
    ensure!(!is_input, t!("output-is-input", file = name(output)));
    check_place(output)
}

/// Refuses to put a page in place of anything but a page. A record is what stands after `--html`
/// when the flag is taken for a switch.
pub(crate) fn check_page(output: &Path) -> Result<()> {
    if output.is_file() {
        let start = read_bytes(output).with_context(|| name(output))?;
        let is_page = shogi_formats::text::decode(&start)
            .trim_start()
            .chars()
            .next()
            .is_none_or(|first| first == '<');
        ensure!(is_page, t!("output-is-no-page", file = name(output)));
    }
    Ok(())
}

/// Refuses to replace a file that does not hold `mark`. This is for a name that the user did not
/// choose.
pub(crate) fn check_own(output: &Path, mark: &str) -> Result<()> {
    if output.is_file() {
        let start = read_bytes(output).with_context(|| name(output))?;
        let is_own = String::from_utf8_lossy(&start).contains(mark);
        ensure!(is_own, t!("output-is-foreign", file = name(output)));
    }
    Ok(())
}

/// Whether two outputs, which need not exist yet, are one file.
pub(crate) fn is_same_output(one: &Path, other: &Path) -> bool {
    let is_same = |one, other| same_file::is_same_file(one, other).unwrap_or(false);
    is_same(one, other)
        || one.file_name() == other.file_name() && is_same(folder_of(one), folder_of(other))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses an `output` where no file could be.
pub(crate) fn check_place(output: &Path) -> Result<()> {
    ensure!(!output.is_dir(), t!("output-is-folder", file = name(output)));
    ensure!(folder_of(output).is_dir(), t!("output-has-no-folder", file = name(output)));
    Ok(())
}

/// The format that the extension of `path` names, or else KIF.
pub(crate) fn format_for(path: &Path) -> Format {
    match extension(path).as_str() {
        "ki2" | "ki2u" => Format::Ki2,
        "csa" => Format::Csa,
        "jkf" => Format::Jkf,
        "usen" => Format::Usen,
        _ => Format::Kif,
    }
}

/// Saves `record` in the encoding that other programs expect of a file with this name.
pub(crate) fn save(path: &Path, record: &Record, format: Format) -> Result<()> {
    match extension(path).as_str() {
        "kif" | "ki2" | "csa" => write(path, &record.to_bytes(format)),
        _ => write(path, record.to_text(format).as_bytes()),
    }
}

/// A write that fails leaves the old file as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    shogi_formats::replace_file(path, bytes).with_context(|| t!("cannot-write", file = name(path)))
}
