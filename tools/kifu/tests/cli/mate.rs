//! `kifu mate`.

use crate::Desk;

const MATE_IN_ONE: &str = "7k1/9/7P1/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1";

#[test]
fn the_solution_is_in_japanese() {
    let desk = Desk::with(&[("problem", &format!("{MATE_IN_ONE} moves G*2b"))]);
    assert_eq!(desk.run("mate problem").stdout, "mate in 1: ▲２二金\n");
}

#[test]
fn a_broken_problem_does_not_stop_the_rest_of_a_folder() {
    let desk = Desk::with(&[
        ("a.kif", "| 玉|"),
        ("b.sfen", MATE_IN_ONE),
        ("c.usi", "startpos"),
        ("notes.txt", "hello"),
    ]);
    let run = desk.run("mate .");
    let answers: Vec<_> = run.stdout.lines().map(|line| &line[2..]).collect();
    assert_eq!(answers, ["b.sfen: mate in 1: ▲２二金", "c.usi: no mate for Black"]);
    assert!(!run.succeeded && run.stderr.ends_with("error: 1 of 3 problems could not be read\n"));
}

#[test]
fn the_defender_may_be_to_move() {
    let desk = Desk::with(&[("problem", "7kl/6S2/5+P3/9/9/9/9/9/9 w G2r2b3g3s4n3l17p 1")]);
    let answer = desk.run("mate problem").stdout;
    assert!(answer.starts_with("mate in 2: △") && answer.ends_with(" ▲２三金\n"), "{answer}");
}

#[test]
fn a_composition_is_checked_along_its_own_line() {
    let cooked = "3sks3/9/4S4/9/9/8B/9/9/9 b GS2rb3g4n4l18p 1 moves 1f5b+ 6a5b S*6b";
    let desk = Desk::with(&[("sound", MATE_IN_ONE), ("cooked", cooked)]);
    let sound = desk.run("mate --check sound").stdout;
    assert_eq!(sound, "mate in 1: ▲２二金\n  sound: no cook and no spare piece\n");

    let report = desk.run("mate --check cooked --seconds 1").stdout;
    for part in
        ["move 1: cook: ▲５二金 ", "move 3: tolerated, another last", "pieces: 金\n", "unsound"]
    {
        assert!(report.contains(part), "{report}");
    }
    assert!(desk.run("mate --check sound --lang ja").stdout.contains("完全: 余詰も"));
}
