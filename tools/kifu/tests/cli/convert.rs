//! `kifu convert`.

use crate::Desk;

const GAME: &str = "▲７六歩 △３四歩\n変化：2手\n△８四歩\n";

#[test]
fn usi_is_the_main_line_and_sfen_its_last_position() {
    let desk = Desk::with(&[("game.csa", GAME)]);
    assert_eq!(desk.run("convert game.csa --to usi").stdout, "position startpos moves 7g7f 3c3d\n");
    let sfen = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3\n";
    assert_eq!(desk.run_with_input("convert - --to sfen", GAME).stdout, sfen);
}

#[test]
fn the_extension_chooses_format_and_encoding() {
    let desk = Desk::with(&[("game", GAME)]);
    for (name, is_utf8) in [("a.kif", false), ("a.kifu", true), ("a.KI2", false), ("a.ki2u", true)]
    {
        assert!(desk.run(&format!("convert game -o {name}")).succeeded);
        assert_eq!(desk.record(name), desk.record("game"));
        assert_eq!(String::from_utf8(desk.bytes(name)).is_ok(), is_utf8);
    }
}

#[test]
fn moves_that_are_left_out_are_mentioned() {
    let desk = Desk::with(&[("game", GAME), ("foul", "1 ７五歩(77)")]);
    assert!(desk.run("convert game --to csa").stderr.contains("CSA has no variations"));
    let foul = desk.run("convert foul --to usi");
    foul.assert_prints("position startpos\n");
    assert!(foul.stderr.contains("foul: line 1: Black loses by a foul"));
}

#[test]
fn a_failure_is_one_line_with_the_place() {
    let desk = Desk::with(&[("bad.kif", "1 ７六歩(77)\n2 ３四象(33)")]);
    desk.run("convert bad.kif --to usi").assert_fails_with("bad.kif: line 2: ");
    desk.run("convert absent.kif --to usi").assert_fails_with("absent.kif: ");
}
