//! Repetition as the search sees it.
//!
//! Inside the tree a position that comes up a second time is scored as if it had come up four
//! times, since whoever could avoid it might as well do so at once. Positions from the game itself
//! follow the exact rule.

use shogi_core::{Game, Hand, Key, Position};

/// How far back in the tree to look. Longer cycles are too rare to pay for.
const LOOK_BACK: usize = 16;
const SHORTEST_CYCLE: usize = 4;

/// What a repeated board means for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repetition {
    Draw,
    /// The opponent has checked perpetually, or we hold more than we did.
    Better,
    /// We have checked perpetually, or we hold less than we did.
    Worse,
}

#[derive(Clone, Copy)]
struct Step {
    key: Key,
    /// The hand of the side to move.
    hand: Hand,
    in_check: bool,
    /// False up to the root and after a null move: the tree's cycles start no earlier.
    continues: bool,
}

/// The positions from the start of the game to the current node.
pub(crate) struct Path {
    steps: Vec<Step>,
    /// A few bits of each step's board key, which can all be compared at once. Blanks come first,
    /// so that there are always enough.
    marks: Vec<u16>,
    /// The keys that the game has seen three times, sorted, each with the index of the first.
    seen_thrice: Vec<(u64, usize)>,
}

impl Path {
    pub(crate) fn new(game: &Game) -> Self {
        let steps =
            Vec::with_capacity(game.since_last_pass().len() + usize::from(crate::MAX_PLY) + 1);
        let mut path =
            Self { steps, marks: vec![0; SHORTEST_CYCLE + LOOK_BACK], seen_thrice: Vec::new() };
        for position in game.since_last_pass() {
            path.push(position, false);
        }
        // Sorting the whole game would cost a shallow search dearly, and few keys are suspects.
        let bucket = |key: u64| (key >> 54) as usize;
        let keys = path.steps.iter().map(|step| step.key.full());
        let mut counts = [0_u8; 1024];
        keys.clone().for_each(|key| counts[bucket(key)] = counts[bucket(key)].saturating_add(1));
        let mut seen: Vec<_> = keys.zip(0..).filter(|&(key, _)| counts[bucket(key)] >= 3).collect();
        seen.sort_unstable();
        let runs = seen.chunk_by(|left, right| left.0 == right.0);
        path.seen_thrice = runs.filter_map(|run| run.iter().nth_back(2).copied()).collect();
        path
    }

    /// Adds `position`. Unless it `continues` the line, nothing before it can be repeated.
    #[inline(always)]
    pub(crate) fn push(&mut self, position: &Position, continues: bool) {
        self.marks.push(position.key().board() as u16);
        self.steps.push(Step {
            key: position.key(),
            hand: position.hand(position.side_to_move()),
            in_check: position.in_check(),
            continues,
        });
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.steps.pop();
        self.marks.pop();
    }

    /// What the last position amounts to, if its board has come up before.
    #[inline(always)]
    pub(crate) fn repetition(&self) -> Option<Repetition> {
        let marks: &[_; LOOK_BACK + SHORTEST_CYCLE] = self.marks.last_chunk()?;
        let mark = marks[marks.len() - 1];
        let may_repeat = marks[..LOOK_BACK].iter().fold(false, |any, &old| any | (old == mark));
        if may_repeat || !self.seen_thrice.is_empty() { self.find_repetition() } else { None }
    }

    #[inline(never)]
    fn find_repetition(&self) -> Option<Repetition> {
        let last = self.steps.len() - 1;
        let now = &self.steps[last];
        let reach = self.steps.iter().rev().take(LOOK_BACK).take_while(|step| step.continues);
        for distance in (SHORTEST_CYCLE..=reach.count()).step_by(2) {
            let then = &self.steps[last - distance];
            if then.key.board() == now.key.board() {
                match (now.hand.dominates(then.hand), then.hand.dominates(now.hand)) {
                    (true, true) => return Some(self.judge_cycle(distance)),
                    (true, false) => return Some(Repetition::Better),
                    (false, true) => return Some(Repetition::Worse),
                    (false, false) => {}
                }
            }
        }
        let found = self.seen_thrice.binary_search_by_key(&now.key.full(), |&(key, _)| key).ok()?;
        Some(self.judge_cycle(last - self.seen_thrice[found].1))
    }

    /// The last `plies` moves form a cycle. Whoever checked throughout it loses.
    fn judge_cycle(&self, plies: usize) -> Repetition {
        let cycle = self.steps.iter().rev().take(plies);
        let in_check_throughout =
            |back| cycle.clone().skip(back).step_by(2).all(|step| step.in_check);
        match (in_check_throughout(0), in_check_throughout(1)) {
            (true, false) => Repetition::Better,
            (false, true) => Repetition::Worse,
            _ => Repetition::Draw,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the search sees after following `line` from the end of `game`.
    fn verdict(game: &str, line: &str) -> Option<Repetition> {
        let mut game: Game = game.parse().unwrap();
        let mut path = Path::new(&game);
        for mv in line.split_whitespace() {
            game.play(mv.parse().unwrap()).unwrap();
            path.push(game.position(), true);
        }
        path.repetition()
    }

    const SHUFFLE: &str = " 5i5h 5a5b 5h5i 5b5a";

    #[test]
    fn a_cycle_in_the_tree_draws_at_once() {
        assert_eq!(verdict("startpos", SHUFFLE), Some(Repetition::Draw));
    }

    #[test]
    fn a_position_from_the_game_draws_only_at_its_fourth_occurrence() {
        let game = |cycles| format!("startpos moves{} 5i5h 5a5b 5h5i", SHUFFLE.repeat(cycles));
        assert_eq!(verdict(&game(1), "5b5a"), None);
        assert_eq!(verdict(&game(2), "5b5a"), Some(Repetition::Draw));
    }

    #[test]
    fn the_side_that_checks_perpetually_loses_whoever_is_to_move() {
        let checker_to_move = "sfen 8k/9/9/9/9/9/9/9/K6R1 b - 1";
        assert_eq!(verdict(checker_to_move, "2i1i 1a2a 1i2i 2a1a"), Some(Repetition::Worse));
        let checked_to_move = "sfen 8k/9/9/9/9/9/9/9/K7R w - 1";
        assert_eq!(verdict(checked_to_move, "1a2a 1i2i 2a1a 2i1i"), Some(Repetition::Better));
    }

    #[test]
    fn giving_a_pawn_away_for_nothing_is_worse() {
        let game = "sfen 8k/9/9/9/9/9/9/9/K8 b P 1";
        assert_eq!(verdict(game, "P*1b 1a1b 9i9h 1b2a 9h9i 2a1a"), Some(Repetition::Worse));
    }
}
