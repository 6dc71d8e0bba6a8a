//! Self-play.

use std::{
    fs::File,
    path::Path,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use anyhow::{Context, Result};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use shogi_eval::Network;
use shogi_formats::training::{GameWriter, ScoredGame, ScoredMove};

use crate::{
    console,
    openings::{self, Opening},
    player::{Adjudicator, Effort, PROVEN_SCORE, Player, Turn},
};

/// An even opening whose first score is beyond this has dropped a piece, and is not played on.
const LOPSIDED_SCORE: i32 = 500;

/// Most games stop at this score, a win rate of 98%: what would follow teaches little.
const WINNING_SCORE: i32 = 2100;

/// The share of games that go on until a mate is seen, so that the network knows how to finish.
const PLAYED_OUT_SHARE: f64 = 0.15;

/// Each of a game's first moves has this chance of being a random one.
const RANDOM_MOVE_CHANCE: f64 = 0.04;
const RANDOM_MOVES_UNTIL: usize = 50;

/// A run of self-play on all the threads of the pool.
pub(crate) struct Generation<'a> {
    pub(crate) network: &'a Network,
    pub(crate) effort: Effort,
    pub(crate) positions: u64,
    pub(crate) deadline: Option<Instant>,
    pub(crate) seed: u64,
}

impl Generation<'_> {
    /// Plays games into a new file, and returns how many positions were searched.
    pub(crate) fn run(&self, path: &Path) -> Result<u64> {
        let cannot_write = || format!("cannot write {}", path.display());
        let writer = File::create_new(path).and_then(GameWriter::new).with_context(cannot_write)?;
        let writer = Mutex::new(writer);
        let searched = AtomicU64::new(0);
        let progress = console::progress(self.positions, "positions");
        let is_due = || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);

        let outcomes = rayon::broadcast(|thread| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
            (0..thread.index()).for_each(|_| random.jump());
            // It is not cleared between games: that would cost more than several searches.
            let mut player = Player::new(self.network, self.effort);
            while searched.load(Relaxed) < self.positions && !is_due() {
                let game = play(&mut player, &mut random);
                writer.lock().expect("no writer panics").write(&game)?;
                let count = game.moves.iter().filter(|played| played.score.is_some()).count();
                searched.fetch_add(count as u64, Relaxed);
                progress.inc(count as u64);
            }
            Ok(())
        });
        outcomes.into_iter().collect::<std::io::Result<()>>().with_context(cannot_write)?;
        Ok(searched.into_inner())
    }
}

/// An opening in which neither side has blundered, if a few tries find one.
pub(crate) fn sound_opening(player: &mut Player, random: &mut impl Rng) -> Opening {
    let mut is_sound = |opening: &Opening| match player.take_turn(&opening.game) {
        Turn::Play(_, score) => !opening.is_even || score.abs() <= LOPSIDED_SCORE,
        Turn::Over(_) => false,
    };
    let sound = (0..20).map(|_| openings::choose(random)).find(&mut is_sound);
    sound.unwrap_or_else(|| openings::choose(random))
}

fn play(player: &mut Player, random: &mut impl Rng) -> ScoredGame {
    let mut game = sound_opening(player, random).game;
    let mut moves: Vec<_> = game.moves().iter().map(|&mv| ScoredMove { mv, score: None }).collect();
    let is_played_out = random.random_bool(PLAYED_OUT_SHARE);
    let mut adjudicator =
        Adjudicator::new(if is_played_out { PROVEN_SCORE } else { WINNING_SCORE });
    let winner = loop {
        let (best, score) = match player.take_turn(&game) {
            Turn::Play(best, score) => (best, score),
            Turn::Over(winner) => break winner,
        };
        let position = game.position();
        let mover = position.side_to_move();
        // In the middle of a fight a random move would simply lose.
        let wanders = moves.len() < RANDOM_MOVES_UNTIL
            && !position.in_check()
            && position.piece_on(best.to()).is_none()
            && random.random_bool(RANDOM_MOVE_CHANCE);
        let played = match wanders.then(|| openings::random_move(position, random)).flatten() {
            Some(mv) => ScoredMove { mv, score: None },
            None => ScoredMove { mv: best, score: Some(score as i16) },
        };
        game.play(played.mv).expect("the search plays legal moves");
        moves.push(played);
        if let Some(winner) = adjudicator.judge(mover, score) {
            break Some(winner);
        }
    };
    ScoredGame { start: game.start().clone(), moves, winner }
}
