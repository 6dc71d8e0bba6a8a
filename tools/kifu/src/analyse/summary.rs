//! The review as it is printed.

use std::fmt;

use shogi_core::Color;

use super::review::Review;

pub(super) struct Summary<'a> {
    pub(super) review: &'a Review<'a>,
    /// How many mistakes to show for each side.
    pub(super) top: usize,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.review;
        let [black, white] = Color::ALL.map(|color| review.player(color));
        writeln!(out, "{black} vs {white}: {}", review.result())?;
        for color in Color::ALL {
            writeln!(out, "\n{}: {}", review.player(color), review.tally(color))?;
            for finding in review.highlights(color, self.top) {
                let (ply, fault) = (finding.ply, finding.fault.name());
                let (choice, swing) = (review.choice(ply), finding.swing());
                writeln!(out, "{:5}. {choice}  {fault}, winning chance {swing}", ply + 1)?;
                writeln!(out, "       {}: {}", review.advice(finding), review.line(ply).join(" "))?;
            }
        }
        // A diagram or an unfinished game raises the question of what to play next.
        let last = review.game.moves().len();
        if review.record.winner().is_none() && !review.opinions[last].line.is_empty() {
            let (evaluation, line) =
                (review.opinions[last].evaluation, review.line(last).join(" "));
            writeln!(out, "\nFinal position ({evaluation}): {line}")?;
        }
        Ok(())
    }
}
