//! A quick match between two networks in the same search, with no clock and no other process.

use rayon::prelude::*;
use shogi_core::{Color, Game, Position};
use shogi_eval::Network;
use shogi_match::{Dice, MatchScore, Points, opening};

use crate::{
    console,
    contestant::{self, Contestant, PROVEN_SCORE, Reply, SearchSize},
};

const OPENING_PLIES: u32 = 16;

/// Plays `pairs` level openings from both sides, and returns the first network's score. It does
/// not depend on the threads.
pub(crate) fn play(networks: [&Network; 2], pairs: u32, nodes: u64, seed: u64) -> MatchScore {
    let progress = console::progress(2 * u64::from(pairs), "games");
    let new_contestants =
        || networks.map(|network| Contestant::new(network, SearchSize::Nodes(nodes)));
    let results = (0..pairs).into_par_iter().map_init(new_contestants, |contestants, pair| {
        let opening =
            opening::level(Position::start(), OPENING_PLIES, &mut Dice::new(seed, pair.into()));
        Color::ALL.map(|ours| {
            let winner = play_game(contestants, opening.clone(), ours);
            progress.inc(1);
            Points::of(ours, winner)
        })
    });
    let mut score = MatchScore::default();
    results.collect::<Vec<_>>().into_iter().for_each(|games| score.add_pair(games));
    score
}

/// The winner of a game in which the first contestant has the colour `first`.
fn play_game(contestants: &mut [Contestant; 2], mut game: Game, first: Color) -> Option<Color> {
    contestants.iter_mut().for_each(Contestant::forget);
    // Networks score on different scales, so only a mate is believed.
    let mut adjudicator = contestant::adjudicator(PROVEN_SCORE);
    loop {
        let (mover, number) = (game.position().side_to_move(), game.position().move_number());
        match contestants[usize::from(mover != first)].reply(&game) {
            Reply::Over(winner) => return winner,
            Reply::Play(mv, score) => {
                game.play(mv).expect("the search plays legal moves");
                if let Some(ruling) = adjudicator.observe(mover, number, Some(score)) {
                    return ruling.winner();
                }
            }
        }
    }
}

/// The counts, then the Elo difference with its 95% interval.
pub(crate) fn describe(score: &MatchScore) -> String {
    let estimate = score.pentanomial.estimate();
    let elo = estimate.map_or(0.0, |estimate| estimate.elo);
    let interval = estimate.and_then(|estimate| estimate.interval);
    let [low, high] = interval.unwrap_or_else(|| wilson_interval(score));
    let MatchScore { wins, draws, losses, .. } = score;
    format!("+{wins} ={draws} -{losses}, {elo:+.0} Elo ({low:+.0} to {high:+.0})")
}

/// Pairs that have all ended alike have no spread to go by, so the games are taken one by one.
fn wilson_interval(score: &MatchScore) -> [f64; 2] {
    const Z: f64 = 1.96;
    let [won, lost] =
        [score.wins, score.losses].map(|count| count as f64 + score.draws as f64 / 2.0);
    let spread = Z * (won * lost / (won + lost) + Z * Z / 4.0).sqrt();
    let bound = |sign: f64, towards: f64, away: f64| {
        let odds = (towards + Z * Z / 2.0 + spread) / (away + Z * Z / 2.0 - spread);
        sign * if away == 0.0 { f64::INFINITY } else { 400.0 * odds.log10() }
    };
    [bound(-1.0, lost, won), bound(1.0, won, lost)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_wins_in_four_are_191_elo_with_the_interval_of_their_pairs() {
        let mut score = MatchScore::default();
        for _ in 0..25 {
            score.add_pair([Points::Win, Points::Win]);
            score.add_pair([Points::Win, Points::Loss]);
        }
        assert_eq!(describe(&score), "+75 =0 -25, +191 Elo (+132 to +263)");
    }

    #[test]
    fn pairs_that_all_end_alike_have_wilsons_interval() {
        let ten_of = |pair| {
            let mut score = MatchScore::default();
            (0..10).for_each(|_| score.add_pair(pair));
            describe(&score)
        };
        assert_eq!(ten_of([Points::Win, Points::Loss]), "+10 =0 -10, +0 Elo (-148 to +148)");
        assert_eq!(ten_of([Points::Win; 2]), "+20 =0 -0, +inf Elo (+287 to +inf)");
    }
}
