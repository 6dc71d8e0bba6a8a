//! `kifu analyse`.
//!
//! An `analyst` asks an `oracle` about each position, which gives an `analysis`. A `review` judges
//! the moves by it, and its `figures` add up to each player's `profile`. `single` and `folder` lead
//! through these steps, and end in a `summary`, a `page` or the record that `annotate` makes.

mod analysis;
mod analyst;
mod annotate;
mod cache;
mod castle;
mod evaluation;
mod figures;
mod folder;
mod json;
mod opening;
mod oracle;
mod page;
mod phase;
mod profile;
mod request;
mod review;
mod shelf;
mod single;
mod staff;
mod summary;
mod usi_engine;

use std::path::Path;

use anyhow::Result;

pub(crate) use self::request::Arguments;
use crate::engine;

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    match arguments.paths.as_slice() {
        [file] if !file.is_dir() => single::run(file, arguments),
        _ => folder::run(arguments),
    }
}

/// Reviews `file` as `kifu analyse FILE` would, and with `open` shows its page too.
pub(crate) fn review(file: &Path, engine: engine::Arguments, open: bool) -> Result<()> {
    run(&Arguments {
        paths: vec![file.to_owned()],
        html: None,
        open,
        kif: None,
        json: false,
        player: None,
        top: request::DEFAULT_TOP,
        staff: engine.into(),
    })
}
