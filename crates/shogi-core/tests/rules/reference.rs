//! Checks against the reference data, in the folder that `NARIGOMA_REFERENCE` names.

use std::path::PathBuf;

use shogi_core::{Declaration, Ending, EnteringKingRule, Game, Rules, perft};

use crate::position;

/// The rows of a table, without its header.
fn rows(file: &str) -> Vec<Vec<String>> {
    let folder = std::env::var_os("NARIGOMA_REFERENCE").expect("NARIGOMA_REFERENCE is set");
    let text = std::fs::read_to_string(PathBuf::from(folder).join("data").join(file)).unwrap();
    let rows: Vec<_> =
        text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs the reference data"]
fn perft_counts() {
    for row in rows("perft.tsv") {
        let expected: u64 = row[3].parse().unwrap();
        if expected <= 600_000_000 {
            assert_eq!(perft(&position(&row[1]), row[2].parse().unwrap()), expected, "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn legal_and_illegal_moves() {
    for row in rows("perft-moves.tsv") {
        let position = position(&row[1]);
        for (moves, legal) in [(&row[2], true), (&row[3], false)] {
            for text in moves.split([' ', ',']).filter(|&text| text != "-") {
                let mv = text.parse().unwrap();
                assert_eq!(position.is_legal(mv), legal, "{text} in {row:?}");
                assert_eq!(position.legal_moves().contains(&mv), legal, "{text} in {row:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn real_endings() {
    for row in rows("endings.tsv") {
        let game: Game = row[1].parse().unwrap();
        let declares = game.position().declaration(EnteringKingRule::Points27) == Declaration::Win;
        let verdict = match game.ending(Rules::default()) {
            Some(Ending::Repetition) => "sennichite".to_owned(),
            Some(Ending::PerpetualCheck { winner }) => format!("perpetual-check-{}-loses", !winner),
            None if declares => format!("declaration-{}-wins", game.position().side_to_move()),
            other => format!("{other:?}"),
        };
        let expected = if row[2].starts_with("none-") { "none" } else { &row[2] };
        assert_eq!(verdict.to_lowercase(), expected, "{}", row[0]);
    }
}
