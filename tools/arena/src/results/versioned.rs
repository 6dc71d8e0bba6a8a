//! JSON files that state their format and version.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::Value;

use crate::input;

const FORMAT_PREFIX: &str = "narigoma-arena-";
/// Of every file of a folder; `run.json` states it for the journal too.
const VERSION: u64 = 1;
const MAX_MEGABYTES: u64 = 64;

/// `content`, after the name and version of its format.
pub(crate) fn to_json(kind: &str, content: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        format: String,
        version: u64,
        #[serde(flatten)]
        content: &'a T,
    }
    let file = Versioned { format: format!("{FORMAT_PREFIX}{kind}"), version: VERSION, content };
    serde_json::to_string_pretty(&file).expect("every key is text") + "\n"
}

/// Checks that the settings in the file at `path` are the `wanted` ones.
pub(super) fn check_same_run(path: &Path, wanted: &str) -> Result<()> {
    let place = path.display();
    let saved = input::read_text(path, MAX_MEGABYTES)?;
    let saved: Value = serde_json::from_str(&saved).with_context(|| place.to_string())?;
    let wanted: Value = serde_json::from_str(wanted)?;
    let is_ours = saved["format"].as_str().is_some_and(|name| name.starts_with(FORMAT_PREFIX));
    ensure!(is_ours, "{place} is not arena's; choose another folder");
    ensure!(
        saved["format"] == wanted["format"],
        "{place} is another kind of run; choose another folder"
    );
    ensure!(saved["version"] == VERSION, "{place} is from a later arena");
    if let Some(difference) = difference("", &saved, &wanted) {
        bail!("{place} is a run with other settings ({difference}); choose another folder");
    }
    Ok(())
}

/// The first place under `path` where the two differ, in words.
fn difference(path: &str, saved: &Value, wanted: &Value) -> Option<String> {
    let inside = |key: &dyn std::fmt::Display, saved, wanted| {
        difference(&format!("{path}{key} "), saved, wanted)
    };
    match (saved, wanted) {
        _ if saved == wanted => None,
        (Value::Object(old), Value::Object(new)) => {
            old.keys().chain(new.keys()).find_map(|key| inside(key, &saved[key], &wanted[key]))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (1_u32..).zip(old.iter().zip(new)).find_map(|(n, (old, new))| inside(&n, old, new))
        }
        (Value::Array(old), Value::Array(new)) => {
            Some(format!("{path}numbered {}, now {}", old.len(), new.len()))
        }
        _ => Some(format!("{path}was {saved}, now {wanted}")),
    }
}
