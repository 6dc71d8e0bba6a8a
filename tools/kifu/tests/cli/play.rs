//! `kifu play`.

use shogi_core::{Color, Handicap};
use shogi_formats::Termination;

use crate::Desk;

const PLAY: &str = "play --level 1 --seed 1 --hash 1 --save game.kif";

#[test]
fn a_move_can_be_taken_back_and_the_game_is_saved() {
    let desk = Desk::with(&[]);
    let run = desk.run_with_input(PLAY, "undo\n7775\nnonsense\n7776\nundo\n２六歩\nresign\n");
    run.assert_prints("You have no move to take back.");
    run.assert_prints("That cannot be played: the piece cannot reach that square.");
    let record = desk.record("game.kif");
    assert_eq!(record.game().moves().len(), 2);
    assert_eq!(record.game().moves()[0].to_string(), "2g2f");
    assert_eq!(
        (record.termination(), record.winner()),
        (Some(Termination::Resignation), Some(Color::White))
    );
    desk.run(PLAY).assert_fails_with("game.kif exists");
}

#[test]
fn the_handicap_giver_moves_first_and_an_unfinished_game_is_kept() {
    let desk = Desk::with(&[]);
    desk.run_with_input(&format!("{PLAY} --handicap two-piece"), "7g7f\n")
        .assert_prints("Your move 2>");
    let record = desk.record("game.kif");
    assert_eq!(*record.start(), Handicap::TwoPiece.position());
    assert_eq!(
        (record.game().moves().len(), record.termination()),
        (3, Some(Termination::Interruption))
    );
}

#[test]
fn a_mate_ends_the_game() {
    let desk = Desk::with(&[("start", "4k4/9/4P4/9/9/9/9/9/4K4 b G 1")]);
    desk.run_with_input(&format!("{PLAY} --from start"), "G*52\n")
        .assert_prints("You win by checkmate!");
    assert_eq!(desk.record("game.kif").termination(), Some(Termination::Checkmate));
}

#[test]
fn the_game_is_saved_in_the_format_that_its_name_says() {
    let desk = Desk::with(&[]);
    desk.run_with_input(&PLAY.replace("game.kif", "game.csa"), "7g7f\n");
    assert!(String::from_utf8(desk.bytes("game.csa")).unwrap().contains("+7776FU"));
}

#[test]
fn a_finished_game_is_offered_a_review_and_the_results_choose_the_next_level() {
    let desk = Desk::with(&[("start", "4k4/9/4P4/9/9/9/9/9/4K4 b G 1")]);
    let play = |name: &str, level: u8, input| {
        let flags = format!("--level {level} --save {name}.kif");
        desk.run_with_input(&format!("play --hash 1 --from start {flags}"), input)
    };
    let lost = play("a", 5, "review\nresign\nreview\n");
    lost.assert_prints("can be reviewed when it is over");
    lost.assert_prints("0 won, 1 lost. Next, try --level 4.\nType review");
    lost.assert_prints("Mate in 1: ▲５二金");
    play("b", 4, "G*52\n").assert_prints("level 4: 1 won, 0 lost. Next, try --level 5.");
    play("c", 5, "G*52\n").assert_prints("level 5: 1 won, 1 lost. Stay at this level.");
}
