//! `eval_options.txt`: what a network's author says about it that its file cannot.

use std::num::NonZeroU8;

use super::layers::StackRule;
use crate::error::Fault;

const DEFAULT_SCALE: NonZeroU8 = NonZeroU8::new(16).unwrap();
const MAX_SCALE: u8 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Options {
    pub(super) scale: NonZeroU8,
    pub(super) rule: Option<StackRule>,
    pub(super) shortcut: Option<bool>,
}

impl Options {
    /// Lines about anything else are for other engines, and are skipped. So is `FV_SCALE`, if the
    /// user has chosen a `scale`.
    pub(super) fn parse(bytes: &[u8], scale: Option<NonZeroU8>) -> Result<Self, Fault> {
        let mut options =
            Self { scale: scale.unwrap_or(DEFAULT_SCALE), rule: None, shortcut: None };
        for (line, text) in (1..).zip(decode(bytes).to_ascii_lowercase().lines()) {
            let bad = |name, expected| Fault::BadOption { line, name, expected };
            match setting(text) {
                ("fv_scale", value) if scale.is_none() => {
                    let scale = value.parse().ok().filter(|&n: &NonZeroU8| n.get() <= MAX_SCALE);
                    options.scale = scale.ok_or(bad("FV_SCALE", "a number from 1 to 128"))?;
                }
                ("ls_bucket_mode", value) => {
                    let expected = "k3k3, progress8 or progress8ek";
                    options.rule = Some(rule(value).ok_or(bad("LS_BUCKET_MODE", expected))?);
                }
                ("ls_shortcut", value) => {
                    let shortcut = value.parse().map_err(|_| bad("LS_SHORTCUT", "true or false"));
                    options.shortcut = Some(shortcut?);
                }
                _ => {}
            }
        }
        Ok(options)
    }
}

/// Only ASCII matters here, so comments may be in any encoding that extends it. Some Windows tools
/// write UTF-16.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&units.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match bytes {
        [0xff, 0xfe, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => utf16(units, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, text @ ..] | text => String::from_utf8_lossy(text).into_owned(),
    }
}

/// The name and value in `NAME VALUE`, `NAME=VALUE` and the like, or in a USI `option` or
/// `setoption` line.
fn setting(line: &str) -> (&str, &str) {
    let line = line.split(['#', ';', '/']).next().unwrap_or_default();
    let is_separator = |letter: char| letter.is_whitespace() || "=:,\"".contains(letter);
    let mut words = line.split(is_separator).filter(|word| !word.is_empty());
    let (name, value) = match words.next() {
        Some("option") => (words.nth(1), words.skip_while(|&word| word != "default").nth(1)),
        Some("setoption") => (words.nth(1), words.nth(1)),
        name => (name, words.next()),
    };
    (name.unwrap_or_default(), value.unwrap_or_default())
}

fn rule(name: &str) -> Option<StackRule> {
    match name {
        "k3k3" | "kingrank9" => Some(StackRule::KingRanks),
        "progress8" | "progress8kpabs" | "progress8x" => Some(StackRule::Progress),
        "progress8ek" => Some(StackRule::ProgressOrEnteringKings),
        _ => None,
    }
}
