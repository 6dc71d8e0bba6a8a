//! The summary as text for people.

use std::{
    collections::BTreeMap,
    fmt::{self, Display, Formatter},
};

use shogi_match::{Hypothesis, MatchScore};

use super::summary::{EngineSummary, RatedScore, SprtSummary, TournamentSummary};
use crate::play::Reason;

impl Display for TournamentSummary {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if let [first, second] = &self.engines[..] {
            let RatedScore { score, rating } = first.rated;
            writeln!(out, "{} vs {}: {score}", first.name, second.name)?;
            if let Some(los) = rating.and_then(|rating| rating.los) {
                writeln!(out, "Likelihood of superiority: {:.1}%", 100.0 * los)?;
            }
            writeln!(out, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", score.pentanomial.0)?;
        } else {
            write_table(out, &self.cross_table())?;
        }
        if let Some(sprt) = &self.sprt {
            writeln!(out, "SPRT [{}, {}]: {sprt}", sprt.test.elo0, sprt.test.elo1)?;
        }
        let Self { games, black_wins, white_wins, draws, .. } = self;
        writeln!(
            out,
            "\nGames: {games}; Black won {black_wins}, White {white_wins}, drawn {draws}"
        )?;
        writeln!(out, "Endings: {}\n", list(&self.endings))?;
        let header = ["Depth", "Nodes", "Nodes/s", "ms/move", "Overrun", "Faults", "Engine"];
        let rows = self.engines.iter().map(effort_row);
        write_table(
            out,
            &[header.map(str::to_owned).into()].into_iter().chain(rows).collect::<Vec<_>>(),
        )?;
        for engine in self.engines.iter().filter(|engine| !engine.faults.is_empty()) {
            writeln!(out, "{} lost by: {}", engine.name, list(&engine.faults))?;
        }
        Ok(())
    }
}

impl TournamentSummary {
    /// The running score, in one line.
    pub(crate) fn headline(&self) -> String {
        match (&self.engines[..], &self.sprt) {
            ([first, _], Some(sprt)) => format!("{}, {sprt}", first.rated.score),
            ([first, _], None) => first.rated.score.to_string(),
            _ => {
                let leader = &self.engines[self.ranking()[0]];
                format!("{} leads: {}", leader.name, leader.rated.score)
            }
        }
    }

    /// The engines by their share of the points, best first.
    fn ranking(&self) -> Vec<usize> {
        let share = |engine: usize| self.engines[engine].rated.score.share();
        let mut ranking: Vec<usize> = (0..self.engines.len()).collect();
        ranking.sort_by(|&a, &b| share(b).total_cmp(&share(a)));
        ranking
    }

    fn cross_table(&self) -> Vec<Vec<String>> {
        let mut cells = BTreeMap::new();
        for pairing in &self.pairings {
            let ([first, second], MatchScore { wins, losses, draws, .. }) =
                (pairing.engines, pairing.rated.score);
            cells.insert((first, second), format!("{wins}-{losses}-{draws}"));
            cells.insert((second, first), format!("{losses}-{wins}-{draws}"));
        }
        let ranking = self.ranking();
        let mut header = ["#", "Points", "Games", "Elo [95%]"].map(str::to_owned).to_vec();
        header.extend((1..=ranking.len()).map(|rank| format!("vs {rank}")));
        header.push("Engine".to_owned());
        let mut rows = vec![header];
        for (rank, &engine) in (1_u32..).zip(&ranking) {
            let EngineSummary { name, rated: RatedScore { score, rating }, .. } =
                &self.engines[engine];
            let (points, games) = (format!("{:.1}", score.points()), score.games().to_string());
            let mut row = vec![rank.to_string(), points, games, or_dash(*rating)];
            row.extend(ranking.iter().map(|&opponent| or_dash(cells.get(&(engine, opponent)))));
            row.push(name.clone());
            rows.push(row);
        }
        rows
    }
}

fn effort_row(engine: &EngineSummary) -> Vec<String> {
    let figure =
        |value: Option<f64>, digits: usize| or_dash(value.map(|value| format!("{value:.digits$}")));
    vec![
        figure(engine.mean_depth, 1),
        figure(engine.mean_nodes, 0),
        figure(engine.nodes_per_second, 0),
        figure(engine.mean_time_ms, 1),
        figure(Some(engine.worst_overrun_ms), 0),
        engine.faults.values().sum::<u64>().to_string(),
        engine.name.clone(),
    ]
}

/// Aligns all columns but the last, which holds names: their width on screen is anyone's guess.
pub(crate) fn write_table(out: &mut Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len() - 1).map(width).collect();
    for row in rows {
        for (cell, width) in row.iter().zip(&widths) {
            write!(out, "{cell:>width$}  ")?;
        }
        writeln!(out, "{}", row[widths.len()])?;
    }
    Ok(())
}

fn or_dash(value: Option<impl Display>) -> String {
    value.map_or("-".to_owned(), |value| value.to_string())
}

fn list(counts: &BTreeMap<Reason, u64>) -> String {
    let items: Vec<_> = counts.iter().map(|(reason, count)| format!("{reason} {count}")).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}

impl Display for SprtSummary {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [lower, upper] = self.bounds;
        write!(out, "LLR {:.2} ({lower:.2}, {upper:.2})", self.llr)?;
        match self.accepted {
            Some(Hypothesis::H0) => write!(out, ", H0 accepted after {} pairs", self.pairs),
            Some(Hypothesis::H1) => write!(out, ", H1 accepted after {} pairs", self.pairs),
            None => Ok(()),
        }
    }
}
