//! Reviews as they are printed, for people and for programs.

use std::{fmt, io::Write};

use anyhow::Result;
use serde::Serialize;
use shogi_core::Color;

use super::{
    phase::Phase,
    profile::Profile,
    review::{self, Review},
};
use crate::language::t;

/// The version of what `--json` prints. Fields may be added without raising it.
const JSON_VERSION: u32 = 1;

pub(super) struct GameSummary<'a> {
    pub(super) review: &'a Review<'a>,
    /// How many mistakes to show for each side.
    pub(super) top: usize,
}

impl fmt::Display for GameSummary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.review;
        let [black, white] = Color::ALL.map(|color| review.player(color));
        writeln!(out, "{black} {} {white}: {}", t!("versus"), review.result())?;
        for color in Color::ALL {
            writeln!(out, "\n{}: {}", review.player(color), review.fault_counts(color))?;
            for finding in review.highlights(color, self.top) {
                let (ply, swing) = (finding.ply, review.swing(finding));
                let verdict = t!("verdict", fault = finding.fault.name(), swing = swing);
                writeln!(out, "{:5}. {}  {verdict}", ply + 1, review.choice(ply))?;
                writeln!(out, "       {}: {}", review.advice(finding), review.line(ply).join(" "))?;
            }
        }
        // A diagram or an unfinished game raises the question of what to play next.
        let (last, opinion) = (review.last(), review.opinion(review.last()));
        if review.record.winner().is_none() && !opinion.line.is_empty() {
            let (evaluation, line) = (opinion.evaluation.to_string(), review.line(last).join(" "));
            writeln!(out, "\n{}", t!("final-position", evaluation = evaluation, line = line))?;
        }
        Ok(())
    }
}

pub(super) struct PlayerSummary<'a>(pub(super) &'a Profile);

impl fmt::Display for PlayerSummary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (profile, mut marks) = (self.0, self.0.marks);
        let accuracy = t!("accuracy-is", percent = marks.all.percent());
        writeln!(
            out,
            "{}: {}{}{accuracy}\n",
            profile.title(),
            profile.results.in_words(),
            t!("comma")
        )?;
        for phase in Phase::ALL {
            let marks = *marks.in_phase(phase);
            let accuracy = t!("accuracy-is", percent = marks.percent());
            let faults = review::fault_counts(|fault| marks.count(fault));
            writeln!(out, "  {}: {accuracy}{}{faults}", phase.name(), t!("comma"))?;
        }
        writeln!(out)?;
        let mut rows = profile.openings.iter();
        rows.try_for_each(|row| writeln!(out, "  {}: {}", row.title(), row.results.in_words()))
    }
}

/// Prints `figures` as one JSON object, with the version of the format and the engine's name.
pub(super) fn print_json(engine: &str, figures: impl Serialize) -> Result<()> {
    #[derive(Serialize)]
    struct Output<'a, F> {
        version: u32,
        engine: &'a str,
        #[serde(flatten)]
        figures: F,
    }
    let text = serde_json::to_string(&Output { version: JSON_VERSION, engine, figures })?;
    Ok(writeln!(std::io::stdout(), "{text}")?)
}
