//! The built-in book, which is there so that games vary. Its lines are in `book.txt`.

use std::collections::HashMap;

use once_cell::sync::Lazy;
use shogi_core::{Game, Handicap, Key, Move, Position};

/// The moves of the book in `position`, each as often as it is written.
pub(super) fn moves(position: &Position) -> &'static [Move] {
    static MOVES: Lazy<HashMap<Key, Vec<Move>>> = Lazy::new(|| {
        let mut moves = HashMap::<_, Vec<_>>::new();
        for line in lines() {
            for (position, &mv) in line.positions().iter().zip(line.moves()) {
                moves.entry(position.key()).or_default().push(mv);
            }
        }
        moves
    });
    MOVES.get(&position.key()).map_or(&[], Vec::as_slice)
}

fn lines() -> impl Iterator<Item = Game> {
    let lines = include_str!("book.txt").lines();
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| read(line).unwrap_or_else(|| panic!("the book has a bad line: {line}")))
}

fn read(line: &str) -> Option<Game> {
    let (start, moves) = line.split_once(' ')?;
    format!("sfen {} moves {moves}", start.parse::<Handicap>().ok()?.position()).parse().ok()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use shogi_eval::Network;

    use super::*;
    use crate::{Control, Limits, Options, Searcher, player::scale::Scale};

    const MISTAKE: i32 = 200;

    #[test]
    fn the_lines_are_legal_and_part_ways_by_the_tenth_move() {
        let tenth: HashSet<_> =
            lines().filter_map(|line| Some(line.positions().get(10)?.key())).collect();
        assert!(tenth.len() >= 16, "{}", tenth.len());
        assert!(moves(&Handicap::TwoPiece.position()).contains(&"7a6b".parse().unwrap()));
    }

    /// What each move of the book loses in standard centipawns, up to `plies` into each line. A
    /// short search is easily out by [`MISTAKE`], so a deeper one hears the suspects.
    fn losses(plies: usize, [short, deep]: [u32; 2]) -> HashMap<String, i32> {
        let network = Network::builtin();
        let (scale, mut searcher) = (Scale::of(&network), Searcher::new(&network));
        let mut losses = HashMap::new();
        for mut line in lines() {
            while let Some(mv) = line.take_back() {
                if line.moves().len() >= plies {
                    continue;
                }
                let mut score = |depth, moves| {
                    // What was learnt from other lines must not decide the verdict on this one.
                    searcher.clear();
                    let limits = Limits { depth: Some(depth), moves, ..Limits::default() };
                    let (options, control) = (Options::default(), Control::new());
                    let outcome = searcher.search(&line, &limits, &options, &control, |_| {});
                    scale.standard(outcome.progress.lines[0].score)
                };
                let name = format!("{mv} in {}", line.position());
                let mut loss = |depth| score(depth, vec![]) - score(depth, vec![mv]);
                losses.entry(name).or_insert_with(|| match loss(short) {
                    small @ ..=MISTAKE => small,
                    _ => loss(deep),
                });
            }
        }
        losses
    }

    /// `leeway` multiplies the bounds, for searches that are too short to be sure.
    fn assert_sound(mut losses: HashMap<String, i32>, leeway: i32) {
        let mean = losses.values().sum::<i32>() / losses.len() as i32;
        let worst = losses.values().max().unwrap();
        println!("{} moves lose {mean} on average, and {worst} at most", losses.len());
        losses.retain(|_, loss| *loss > leeway * MISTAKE);
        assert!(mean < leeway * 50 && losses.is_empty(), "{losses:#?}");
    }

    #[test]
    fn no_early_move_of_the_book_is_a_mistake() {
        assert_sound(losses(8, [6, 10]), 2);
    }

    #[test]
    #[ignore = "searches every position of the book"]
    fn no_move_of_the_book_is_a_mistake() {
        assert_sound(losses(usize::MAX, [13, 18]), 1);
    }
}
