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
