//! The options files beside a network: what its author says about it that its file cannot.

use std::num::NonZeroU8;

use super::{description::foreign_scheme, layers::StackRule};
use crate::{
    error::{Fault, NetworkError},
    files::{Folder, PROGRESS_FILE},
};

/// The later wins, as in YaneuraOu.
pub(super) const OPTIONS_FILES: [&str; 2] = ["eval_options.txt", ENGINE_OPTIONS];
const ENGINE_OPTIONS: &str = "engine_options.txt";

const MAX_SCALE: u8 = 128;

/// A value, and the file that gave it.
type Stated<T> = Option<(T, &'static str)>;

#[derive(Default)]
pub(super) struct Options {
    pub(super) scale: Stated<NonZeroU8>,
    pub(super) mode: Stated<BucketMode>,
    pub(super) shortcut: Stated<bool>,
    /// The name of the progress table's file.
    pub(super) table: Option<String>,
}

/// The values of `LS_BUCKET_MODE`.
#[derive(Clone, Copy)]
pub(super) enum BucketMode {
    Rule(StackRule),
    /// By progress if there is a table for it.
    Auto,
}

impl Options {
    /// Lines about anything else are for other engines, and are skipped. So is `FV_SCALE`, unless
    /// it is wanted.
    pub(super) fn read(folder: Folder<'_>, scale_wanted: bool) -> Result<Self, NetworkError> {
        let mut options = Self::default();
        for file in OPTIONS_FILES {
            let bytes = folder.read(file)?.unwrap_or_default();
            let text = shogi_text::decode(&bytes).replace("\r\n", "\n");
            for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
                let result = options.set(file, number, line, scale_wanted);
                result.map_err(|fault| folder.blame(file, fault))?;
            }
        }
        Ok(options)
    }

    fn set(
        &mut self,
        file: &'static str,
        line: usize,
        text: &str,
        scale_wanted: bool,
    ) -> Result<(), Fault> {
        let bad = |name, expected| Fault::BadOption { line, name, expected };
        let text = text.split(['#', ';']).next().and_then(|text| text.split("//").next());
        let text = text.unwrap_or_default();
        match setting(&text.to_ascii_lowercase()) {
            // The engine reads this file too, and there 0 is the default: find the scale.
            ("fv_scale", "0") if file == ENGINE_OPTIONS => {}
            ("fv_scale", value) if scale_wanted => {
                let scale = parse_scale(value).ok_or(bad("FV_SCALE", "a number from 1 to 128"))?;
                self.scale = Some((scale, file));
            }
            ("ls_bucket_mode", "auto") => self.mode = Some((BucketMode::Auto, file)),
            ("ls_bucket_mode", value) => match StackRule::named(value) {
                Some(rule) => self.mode = Some((BucketMode::Rule(rule), file)),
                None if is_scheme(value) => return Err(Fault::Unsupported(foreign_scheme(value))),
                None => return Err(bad("LS_BUCKET_MODE", "auto, k3k3, progress8 or progress8ek")),
            },
            ("ls_shortcut", value) => {
                let shortcut = value.parse().map_err(|_| bad("LS_SHORTCUT", "true or false"))?;
                self.shortcut = Some((shortcut, file));
            }
            ("ls_progress_coeff" | "progressfilepath", value) => {
                self.table = match value {
                    "" | "<empty>" => None,
                    // The author's own program has the table inside, and ours needs it as a file.
                    "<internal>" => Some(PROGRESS_FILE.to_owned()),
                    // Any folders are those of the author's machine.
                    _ => words(text).last().map(str::to_owned),
                };
            }
            _ => {}
        }
        Ok(())
    }
}

pub(super) fn parse_scale(text: &str) -> Option<NonZeroU8> {
    text.parse().ok().filter(|&scale: &NonZeroU8| scale.get() <= MAX_SCALE)
}

/// The name and value in `NAME VALUE`, `NAME=VALUE` and the like, or in a USI `option` or
/// `setoption` line.
fn setting(line: &str) -> (&str, &str) {
    let mut words = words(line);
    let (name, value) = match words.next() {
        Some("option") => (words.nth(1), words.skip_while(|&word| word != "default").nth(1)),
        Some("setoption") => (words.nth(1), words.nth(1)),
        name => (name, words.next()),
    };
    (name.unwrap_or_default(), value.unwrap_or_default())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |letter: char| letter.is_whitespace() || "=:,\"/\\".contains(letter);
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `word` is like `k9k9`, `hand64` or `progress4`.
fn is_scheme(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && ["k", "hand", "progress"].iter().any(|start| word.starts_with(start))
        && word.contains(|letter: char| letter.is_ascii_digit())
}
