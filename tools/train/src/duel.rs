//! A quick match between two networks in the same search, with no clock and no other process.

use std::fmt;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use shogi_core::{Color, Game};
use shogi_eval::Network;

use crate::{
    console,
    generate::sound_opening,
    player::{Adjudicator, Effort, PROVEN_SCORE, Player, Turn},
};

/// The games of the first network.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
}

/// Plays `pairs` even openings from both sides. The result does not depend on the threads.
pub(crate) fn play(networks: [&Network; 2], pairs: u32, nodes: u64, seed: u64) -> Tally {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut judge = Player::new(networks[1], Effort::Depth(2));
    let openings = std::iter::repeat_with(|| sound_opening(&mut judge, &mut random));
    let openings: Vec<_> =
        openings.filter(|opening| opening.is_even).take(pairs as usize).collect();

    let progress = console::progress(2 * u64::from(pairs), "games");
    let games =
        openings.par_iter().flat_map(|opening| Color::ALL.map(|ours| (&opening.game, ours)));
    let new_players = || networks.map(|network| Player::new(network, Effort::Nodes(nodes)));
    let results = games.map_init(new_players, |players, (opening, ours)| {
        let winner = play_game(players, opening.clone(), ours);
        progress.inc(1);
        winner.map(|winner| winner == ours)
    });
    let results: Vec<_> = results.collect();
    let count = |wanted| results.iter().filter(|&&result| result == wanted).count() as u32;
    Tally { wins: count(Some(true)), draws: count(None), losses: count(Some(false)) }
}

/// The winner of a game in which the first player has the colour `first`.
fn play_game(players: &mut [Player; 2], mut game: Game, first: Color) -> Option<Color> {
    players.iter_mut().for_each(Player::forget);
    // Networks score on different scales, so only a mate is believed.
    let mut adjudicator = Adjudicator::new(PROVEN_SCORE);
    loop {
        let mover = game.position().side_to_move();
        match players[usize::from(mover != first)].take_turn(&game) {
            Turn::Over(winner) => return winner,
            Turn::Play(mv, score) => {
                game.play(mv).expect("the search plays legal moves");
                if let Some(winner) = adjudicator.judge(mover, score) {
                    return Some(winner);
                }
            }
        }
    }
}

/// The counts, then the Elo difference with Wilson's 95% interval.
impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const Z: f64 = 1.96;
        let Self { wins, draws, losses } = *self;
        let games = f64::from(wins + draws + losses);
        let points = f64::from(wins) + f64::from(draws) / 2.0;
        let spread = Z * (points * (games - points) / games + Z * Z / 4.0).sqrt();
        let elo = |won: f64, lost: f64| 400.0 * (won.max(0.0) / lost.max(0.0)).log10();
        let bound =
            |shift: f64| elo(points + Z * Z / 2.0 + shift, games - points + Z * Z / 2.0 - shift);
        write!(
            formatter,
            "+{wins} ={draws} -{losses}, {:+.0} Elo ({:+.0} to {:+.0})",
            elo(points, games - points),
            bound(-spread),
            bound(spread)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_wins_in_four_are_191_elo() {
        let tally = Tally { wins: 74, draws: 2, losses: 24 };
        assert_eq!(tally.to_string(), "+74 =2 -24, +191 Elo (+113 to +269)");
    }
}
