//! Which thread's line to play, when they disagree.

use std::cmp::Reverse;

use crate::{Line, ScoreKind};

/// What a thread's vote weighs for each ply of depth, even if its score is the lowest.
const BASE_WEIGHT: i32 = 16;

/// The index of the winner among `lines`, which has the main thread's first.
///
/// The quickest mate is certain. Otherwise each thread votes for its move, with more weight the
/// deeper it got and the higher it scores. If some have found that every move loses, only they vote.
pub(crate) fn elect(lines: &[Line]) -> usize {
    let is_lost = lines.iter().any(is_mated);
    let voters = || lines.iter().filter(|line| is_mated(line) == is_lost);
    let lowest = voters().map(|line| line.score).min().unwrap_or_default();
    let weight = |line: &Line| i64::from(line.score - lowest + BASE_WEIGHT) * i64::from(line.depth);
    let standing = |&index: &usize| {
        let line = &lines[index];
        let supporters = voters().filter(|other| other.moves[0] == line.moves[0]);
        let mate = line.score.mate_plies().filter(|&plies| plies > 0).map(|_| line.score);
        let votes: i64 = supporters.map(weight).sum();
        // Among the lines for one move, a bound has only the start of a variation to show.
        (mate, is_mated(line), votes, line.kind.is_exact(), line.depth, Reverse(index))
    };
    (0..lines.len()).max_by_key(standing).unwrap_or(0)
}

fn is_mated(line: &Line) -> bool {
    line.kind != ScoreKind::LowerBound && line.score.mate_plies().is_some_and(|plies| plies < 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;

    fn line(mv: &str, depth: u32, score: Score) -> Line {
        let moves = vec![mv.parse().unwrap()];
        Line { depth, selective_depth: depth, score, kind: ScoreKind::Exact, moves }
    }

    fn even(mv: &str, depth: u32) -> Line {
        line(mv, depth, Score::default())
    }

    #[test]
    fn two_threads_outvote_a_deeper_one_and_the_deeper_of_them_speaks() {
        assert_eq!(elect(&[even("7g7f", 20), even("2g2f", 17), even("2g2f", 18)]), 2);
        assert_eq!(elect(&[even("7g7f", 20), even("2g2f", 8), even("2g2f", 9)]), 0);
    }

    #[test]
    fn a_clearly_better_score_outvotes_the_majority() {
        let better = |score| line("2g2f", 20, Score::from_evaluation(score));
        assert_eq!(elect(&[even("7g7f", 20), even("7g7f", 20), better(10)]), 0);
        assert_eq!(elect(&[even("7g7f", 20), even("7g7f", 20), better(50)]), 2);
    }

    #[test]
    fn the_quickest_mate_wins_however_few_have_seen_it() {
        let slow = line("7g7f", 30, Score::mate_at(9));
        let quick = line("2g2f", 5, Score::mate_at(5));
        assert_eq!(elect(&[slow.clone(), slow, quick, even("1g1f", 40)]), 2);
    }

    #[test]
    fn when_mated_the_longest_defence_wins() {
        let mated = |mv, plies| line(mv, 20, -Score::mate_at(plies));
        assert_eq!(elect(&[mated("7g7f", 4), mated("2g2f", 8)]), 1);
    }

    #[test]
    fn threads_that_have_not_seen_the_loss_have_no_say() {
        let mated = |mv, plies| line(mv, 6, -Score::mate_at(plies));
        assert_eq!(elect(&[even("7g7f", 7), mated("7g7f", 10)]), 1);
        assert_eq!(elect(&[even("7g7f", 1), mated("7g7f", 4), mated("2g2f", 8)]), 2);
        let no_worse = Line { kind: ScoreKind::LowerBound, ..mated("2g2f", 8) };
        assert_eq!(elect(&[no_worse, even("7g7f", 1)]), 1);
    }

    #[test]
    fn a_tie_goes_to_the_main_thread_and_an_exact_line_speaks_before_a_bound() {
        assert_eq!(elect(&[even("7g7f", 20), even("2g2f", 20)]), 0);
        let bound = Line { kind: ScoreKind::LowerBound, ..even("7g7f", 21) };
        assert_eq!(elect(&[bound, even("7g7f", 20)]), 1);
    }
}
