//! A run, checked and complete: who plays, under what conditions, and how much.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

use serde::{Serialize, Serializer};
use shogi_core::{EnteringKingRule, Rules};
use shogi_match::{Adjudication, Sprt};

use crate::openings::Openings;

pub(crate) struct RunPlan {
    pub(crate) conditions: Conditions,
    /// For each two engines that meet.
    pub(crate) games: u64,
    pub(crate) concurrency: usize,
    /// For `usiok`, for `readyok`, and for the answer to `stop`.
    pub(crate) start_timeout: Duration,
    /// For a move that has no time limit.
    pub(crate) move_timeout: Duration,
    pub(crate) out: PathBuf,
}

impl RunPlan {
    pub(crate) fn names(&self, engines: [usize; 2]) -> [&str; 2] {
        engines.map(|engine| self.conditions.engines[engine].name.as_str())
    }
}

/// Everything that shapes the games. It is saved with them, and must be the same to resume.
#[derive(Serialize)]
pub(crate) struct Conditions {
    pub(crate) engines: Vec<EngineSpec>,
    pub(crate) gauntlet: bool,
    pub(crate) openings: Openings,
    pub(crate) fixed_colors: bool,
    pub(crate) seed: u64,
    #[serde(serialize_with = "rule_name")]
    pub(crate) entering_king: EnteringKingRule,
    pub(crate) max_moves: u32,
    /// Milliseconds by which a move may overrun its time.
    pub(crate) margin: u32,
    pub(crate) adjudication: Adjudication,
    pub(crate) sprt: Option<Sprt>,
}

impl Conditions {
    pub(crate) fn rules(&self) -> Rules {
        Rules::new(self.entering_king, Some(self.max_moves))
    }
}

fn rule_name<S: Serializer>(rule: &EnteringKingRule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(rule.name())
}

#[derive(Debug, Serialize)]
pub(crate) struct EngineSpec {
    /// Empty until the engine has introduced itself, unless the user chose one.
    pub(crate) name: String,
    /// None for the built-in random mover.
    pub(crate) program: Option<Program>,
    pub(crate) options: BTreeMap<String, String>,
    /// The fingerprint of its network, where the usual options say which file that is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) network: Option<String>,
    pub(crate) limits: TimeControl,
    pub(crate) ponder: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Program {
    /// An absolute path, or a bare name for the system to look up.
    #[serde(serialize_with = "path_text")]
    pub(crate) path: PathBuf,
    pub(crate) args: Vec<String>,
    #[serde(serialize_with = "path_text")]
    pub(crate) dir: PathBuf,
    /// Of the file at `path`, so that two builds are never counted as one engine.
    pub(crate) fingerprint: Option<String>,
}

/// Serde's own way fails on a path that is not Unicode.
fn path_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// What one engine may spend. Times are in milliseconds, and zero is no limit of that kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct TimeControl {
    pub(crate) time: u32,
    pub(crate) increment: u32,
    pub(crate) byoyomi: u32,
    pub(crate) movetime: u32,
    pub(crate) nodes: u64,
    pub(crate) depth: u32,
}

impl TimeControl {
    pub(crate) fn has_clock(&self) -> bool {
        self.time > 0 || self.increment > 0 || self.byoyomi > 0
    }
}

pub(crate) fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}
