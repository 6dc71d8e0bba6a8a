//! Every way for a game to end without a fault.

use crate::harness::Arena;

const ENTERED: &str = "K+P7/L+N+P3P2/8+P/B8/9/4s1g2/p+ns3g1+n/2l5+p/1+r2r1+b1k w 2GSNL9Psl3p 1";

/// Plays one game between two mocks, and returns its result, reason and CSA ending.
fn ending(opening: &str, [black, white]: [&str; 2], flags: &str) -> String {
    let arena = Arena::new();
    arena.write("openings", opening);
    let [black, white] = [black, white].map(|moves| moves.replace(' ', "~"));
    let scripts = format!("--option 1:Moves={black} --option 2:Moves={white}");
    arena
        .run(&format!("match MOCK MOCK --games 1 --nodes 1 --openings openings {scripts} {flags}"));
    let (game, csa) = (&arena.games()[0], arena.csa(1));
    let word = csa.lines().find(|line| line.starts_with('%')).unwrap();
    format!("{} {} after {} {word}", game["result"], game["reason"], game["moves"]).replace('"', "")
}

#[test]
fn checkmate_counts_even_on_the_last_move() {
    let actual = ending("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", ["G*5b", ""], "--max-moves 1");
    assert_eq!(actual, "black checkmate after 1 %TORYO");
}

#[test]
fn resignation() {
    assert_eq!(ending("startpos", ["7g7f", "resign"], ""), "black resignation after 1 %TORYO");
}

#[test]
fn repetition_counts_the_moves_of_the_opening() {
    let opening = format!("startpos moves {}", "5i5h 5a5b 5h5i 5b5a ".repeat(2));
    let actual = ending(&opening, ["5i5h 5h5i", "5a5b 5b5a"], "");
    assert_eq!(actual, "draw repetition after 12 %SENNICHITE");
}

#[test]
fn perpetual_check() {
    let moves = ["2i1i 1i2i ".repeat(3), "1a2a 2a1a ".repeat(3)];
    let actual = ending("8k/9/9/9/9/9/9/9/K6R1 b - 1", [&moves[0], &moves[1]], "");
    assert_eq!(actual, "white perpetual-check after 12 %+ILLEGAL_ACTION");
}

#[test]
fn a_declaration_is_judged_by_the_rule_in_force() {
    assert_eq!(ending(ENTERED, ["", "win"], ""), "white declaration after 0 %KACHI");
    let actual = ending(ENTERED, ["", "win"], "--entering-king CSARule24");
    assert_eq!(actual, "draw declaration after 0 %JISHOGI");
}

#[test]
fn the_try_rule() {
    let actual = ending("9/4K4/9/9/9/9/9/9/k8 b - 1", ["5b5a", ""], "--entering-king TryRule");
    assert_eq!(actual, "black try after 1 %TORYO");
}

#[test]
fn the_move_limit() {
    assert_eq!(ending("startpos", ["", ""], "--max-moves 5"), "draw move-limit after 5 %MAX_MOVES");
}

#[test]
fn adjudication_needs_both_engines() {
    let with_scores = |black: i32, white: i32| {
        let rules = "--adjudicate-win 900 --adjudicate-draw 5 --adjudicate-moves 2 --draw-after 6";
        let scores = format!("--option 1:Score={black} --option 2:Score={white}");
        ending("startpos", ["", ""], &format!("{rules} {scores} --max-moves 8"))
    };
    assert_eq!(with_scores(-900, 900), "white adjudication after 4 %TORYO");
    assert_eq!(with_scores(0, 5), "draw adjudication after 6 %JISHOGI");
    assert_eq!(with_scores(9000, 0), "draw move-limit after 8 %MAX_MOVES");
}
