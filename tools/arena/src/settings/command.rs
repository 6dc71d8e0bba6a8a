//! From the text that names an engine to a program that can be started. No shell is involved.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{fingerprint, plan::Program};

/// `text` is the path of a file, spaces and all, or else a program followed by its arguments.
/// Relative paths start from `base`.
pub(super) fn resolve(
    text: &str,
    more_args: Vec<String>,
    dir: Option<PathBuf>,
    base: &Path,
) -> Result<Program> {
    let base = absolute(&base.join("."))?;
    let words = if find_file(&base, text).is_some() { vec![text.to_owned()] } else { split(text)? };
    let (program, args) = words.split_first().context("the command is empty")?;
    let args = [args, &more_args].concat();
    let file = find_file(&base, program).map(|file| absolute(&file)).transpose()?;
    ensure!(file.is_some() || !program.contains(path::is_separator), "there is no file {text:?}");

    // GUIs start an engine in its own folder, and engines look for their data there. Arguments,
    // though, may be paths, and mean what they meant where they were typed.
    let own_folder = file.as_deref().and_then(Path::parent).filter(|_| args.is_empty());
    let dir = absolute(dir.as_deref().or(own_folder).unwrap_or(&base))?;
    ensure!(dir.is_dir(), "there is no folder {}", dir.display());

    let fingerprint = file.as_deref().and_then(fingerprint::of_file);
    Ok(Program { path: file.unwrap_or_else(|| program.into()), args, dir, fingerprint })
}

fn find_file(base: &Path, name: &str) -> Option<PathBuf> {
    let with_suffix = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    [base.join(name), base.join(with_suffix)].into_iter().find(|path| path.is_file())
}

fn absolute(path: &Path) -> Result<PathBuf> {
    let absolute = path::absolute(path).with_context(|| format!("cannot find {path:?}"))?;
    Ok(absolute.components().collect())
}

/// Splits at blanks outside quotes. A backslash is an ordinary character, for Windows paths.
fn split(text: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    for letter in text.chars() {
        match quote {
            Some(open) if letter == open => quote = None,
            None if letter == '"' || letter == '\'' => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            None if letter.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    ensure!(quote.is_none(), "{text:?} is not a file, and as a command it has an unclosed quote");
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_words_together_and_backslashes_stay() {
        let words = split(r#" wine  "C:\My Engines\usi.exe" '' a'b c'"#).unwrap();
        assert_eq!(words, ["wine", r"C:\My Engines\usi.exe", "", "ab c"]);
        assert!(split("it's").is_err());
    }

    #[test]
    fn a_file_runs_in_its_own_folder_and_a_command_in_the_callers() {
        let base = tempfile::tempdir().unwrap();
        let folder = base.path().join("my engines");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("usi"), "").unwrap();

        let file = resolve("my engines/usi", vec![], None, base.path()).unwrap();
        assert_eq!((file.path, file.dir), (folder.join("usi"), folder));

        let command = resolve("wine usi.exe", vec!["x".into()], None, base.path()).unwrap();
        assert_eq!((command.path, command.dir), ("wine".into(), base.path().to_owned()));
        assert_eq!(command.args, ["usi.exe", "x"]);
    }
}
