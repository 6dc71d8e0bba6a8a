//! The reference collection of problems.

use std::{env, fs, path::Path};

use shogi_mate::{Answer, Goal};

use crate::{limits, mating_line, solve};

/// Half a second's worth.
const NODES: u64 = 500_000;

/// Each row's name, SFEN, length, and how far that length can be trusted.
fn rows() -> Vec<[String; 4]> {
    let folder = env::var_os("NARIGOMA_REFERENCE").expect("NARIGOMA_REFERENCE names the data");
    let text = fs::read_to_string(Path::new(&folder).join("data/tsume.tsv")).unwrap();
    let columns = |row: &str| row.split('\t').map(String::from).collect::<Vec<_>>();
    text.lines().skip(1).map(|row| columns(row).try_into().unwrap()).collect()
}

#[test]
#[ignore = "needs the reference data"]
fn known_answers_are_given() {
    let mut checked = 0;
    for [name, sfen, plies, basis] in rows() {
        let answer = |goal| solve(&sfen, &limits(goal, NODES), 64);
        match basis.as_str() {
            "exact" => {
                let answer = answer(Goal::Shortest);
                assert_eq!(mating_line(&sfen, &answer).len().to_string(), plies, "{name}");
                assert!(matches!(answer, Answer::Mate { shortest: true, .. }), "{name}");
            }
            "source" => _ = mating_line(&sfen, &answer(Goal::FirstProof)),
            "proved" => assert_eq!(answer(Goal::Shortest), Answer::NoMate, "{name}"),
            _ => continue,
        }
        checked += 1;
    }
    assert!(checked >= 300, "only {checked} rows");
}

#[test]
#[ignore = "needs the reference data"]
fn most_classics_are_solved_quickly_and_none_is_denied() {
    let mut solved = 0;
    for [name, sfen, _, _] in rows().into_iter().filter(|row| row[3] == "book-line") {
        let answer = solve(&sfen, &limits(Goal::FirstProof, 40_000), 64);
        assert_ne!(answer, Answer::NoMate, "{name}");
        if answer != Answer::Unknown {
            mating_line(&sfen, &answer);
            solved += 1;
        }
    }
    assert!(solved >= 45, "only {solved} solved");
}
