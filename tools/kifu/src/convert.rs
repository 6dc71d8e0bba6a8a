//! `kifu convert`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::ValueEnum;
use shogi_formats::{Format, Record};

use crate::{files, language::t, terminal::warn};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The record, or - for standard input.
    file: PathBuf,
    /// The format to write. It may be left out if the output's extension names one.
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present = "output")]
    to: Option<Target>,
    /// Save to this file instead of printing. A .kif, .ki2 or .csa is Shift_JIS if it can be.
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// One `position ...` line for the main line.
    Usi,
    /// The final position.
    Sfen,
    /// KIF, which keeps everything.
    #[value(alias = "kifu")]
    Kif,
    /// KI2, which has no times.
    #[value(alias = "ki2u")]
    Ki2,
    /// CSA, which has no variations.
    Csa,
    /// JKF, which is JSON.
    #[value(alias = "json")]
    Jkf,
    /// USEN, one line for web addresses. It has only moves, variations and a few endings.
    Usen,
}

impl Target {
    fn named_by(path: &Path) -> Option<Self> {
        Self::from_str(&files::extension(path), true).ok()
    }

    /// An SFEN is a position, not a record.
    fn format(self) -> Option<Format> {
        match self {
            Self::Usi => Some(Format::Usi),
            Self::Sfen => None,
            Self::Kif => Some(Format::Kif),
            Self::Ki2 => Some(Format::Ki2),
            Self::Csa => Some(Format::Csa),
            Self::Jkf => Some(Format::Jkf),
            Self::Usen => Some(Format::Usen),
        }
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref();
    let target = arguments.to.or(output.and_then(Target::named_by));
    let format = target.with_context(|| t!("convert-no-format"))?.format();
    output.map_or(Ok(()), |output| files::check_output(output, &arguments.file))?;

    let record = files::load(&arguments.file)?;
    format.into_iter().for_each(|format| warn_of_losses(&record, format));
    let sfen = || format!("{}\n", record.game().position());
    match (output, format) {
        (Some(path), Some(format)) => files::save(path, &record, format),
        (Some(path), None) => files::write(path, sfen().as_bytes()),
        (None, _) => {
            let text = format.map_or_else(sfen, |format| record.to_text(format));
            Ok(io::stdout().write_all(text.as_bytes())?)
        }
    }
}

/// Says which moves will be missing, here or in other programs.
fn warn_of_losses(record: &Record, format: Format) {
    if format == Format::Csa && record.has_variations() {
        warn(&t!("convert-no-variations"));
    }
    match format {
        Format::Usen if record.has_passes() => warn(&t!("convert-no-passes")),
        Format::Csa | Format::Jkf if record.has_passes() => {
            warn(&t!("convert-unusual-pass", format = format.to_string()));
        }
        _ => {}
    }
}
