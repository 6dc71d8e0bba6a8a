//! Which files the book options lead to.

use std::path::{Path, PathBuf};

use crate::{
    options::{BookSettings, DEFAULT_BOOK, DEFAULT_BOOK_DIR},
    output::Output,
    paths,
};

/// The `BookFile` that means none.
const NO_BOOK: &str = "no_book";

const TEXT: &str = "db";
const BINARY: &str = "ybb";

/// Whether any book may play, from a file or built in.
pub(super) fn is_wanted(settings: &BookSettings) -> bool {
    settings.enabled && settings.file.as_deref() != Some(Path::new(NO_BOOK))
}

/// The files to open, in the order in which they are probed. For `X.db` these are `X-000.db`,
/// `X-001.db` and so on up to the first gap, and then `X.db` itself.
///
/// If there is none, the file that the user named is given all the same, so that it is reported.
pub(super) fn find(settings: &BookSettings, output: &Output) -> Vec<PathBuf> {
    let Some(file) = settings.file.as_ref().filter(|_| is_wanted(settings)) else {
        return Vec::new();
    };
    let folder = settings.folder.clone().unwrap_or_default();
    let named = folder.join(file);
    let series = (0..1000).map_while(|number| existing(&numbered(&named, number)));
    let found: Vec<_> = series.chain(existing(&named)).collect();
    if !found.is_empty() {
        return found;
    }
    if folder != Path::new(DEFAULT_BOOK_DIR) || file != Path::new(DEFAULT_BOOK) {
        return vec![paths::find(&named)];
    }
    let mut others = paths::entries(&paths::find(&folder));
    others.retain(|path| paths::has_extension(path, TEXT) || paths::has_extension(path, BINARY));
    if !others.is_empty() {
        output.say(format_args!("to use {}, name it in BookFile", paths::list(&others)));
    }
    Vec::new()
}

/// `path`, or else its binary form. YaneuraOu offers only `.db` names, so its users rely on this.
fn existing(path: &Path) -> Option<PathBuf> {
    let binary = paths::has_extension(path, TEXT).then(|| path.with_extension(BINARY));
    let forms = [path.to_owned()].into_iter().chain(binary);
    forms.map(|path| paths::find(&path)).find(|path| path.exists())
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:03}."));
    name.push(path.extension().unwrap_or(TEXT.as_ref()));
    path.with_file_name(name)
}
