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
    for (name, is_utf8) in [
        ("a.kif", false),
        ("a.kifu", true),
        ("a.KI2", false),
        ("a.ki2u", true),
        ("a.jkf", true),
        ("a.usen", true),
    ] {
        assert!(desk.run(&format!("convert game -o {name}")).succeeded);
        assert_eq!(desk.record(name), desk.record("game"));
        assert_eq!(String::from_utf8(desk.bytes(name)).is_ok(), is_utf8);
    }
}

#[test]
fn moves_that_are_left_out_are_mentioned() {
    let desk = Desk::with(&[("game", GAME), ("foul", "1 ７五歩(77)")]);
    assert!(desk.run("convert game --to csa").stderr.contains("CSA has no variations"));
    let pass = desk.run_with_input("convert - --to usen", "7g7f pass 2g2f");
    pass.assert_prints("~0.7ku.p\n");
    assert!(pass.stderr.contains("USEN has no passes"));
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

/// A KIF file with this heading and these moves.
fn kif(heading: &str, moves: &str) -> String {
    let lines = (1..).zip(moves.split(',')).map(|(number, text)| format!("{number:4} {text}\n"));
    format!("{heading}\n手数----指手---------消費時間--\n{}", lines.collect::<String>())
}

#[test]
fn what_other_programs_and_people_write_is_converted() {
    let lishogi = |handicap| format!("場所：https://lishogi.org/aaaaaaaa\n手合割：{handicap}");
    let three_rooks = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1R5R1/LNSGKGSNL b - 1";
    let pawn_trade =
        "２六歩(27),８四歩(83),２五歩(26),８五歩(84),２四歩(25),同　歩(23),同　飛(28),３二金(41)";
    for (input, target, expected, warning) in [
        (
            "position startpos moves 7g7f 8c8d 2g2f pass 2f2e".into(),
            "sfen",
            "lnsgkgsnl/1r5b1/p1ppppppp/1p7/7P1/2P6/PP1PPPP1P/1B5R1/LNSGKGSNL w - 5\n",
            "",
        ),
        (
            kif(&lishogi("トンボ"), "４二玉(51),７六歩(77),８四歩(83),２六歩(27),投了"),
            "sfen",
            "9/1r3k1b1/p1ppppppp/1p7/9/2P4P1/PP1PPPP1P/1B5R1/LNSGKGSNL w - 5\n",
            "",
        ),
        (
            kif(&lishogi("三枚落ち"), "６二銀(71),７六歩(77),５四歩(53),２六歩(27)"),
            "sfen",
            "1n1gkgsnl/3s5/pppp1pppp/4p4/9/2P4P1/PP1PPPP1P/1B5R1/LNSGKGSNL w - 5\n",
            "",
        ),
        (
            kif("開始日時：2024/03/09(土) 13:05:40", "中断"),
            "csa",
            "\n$START_TIME:2024/03/09 13:05:40\n",
            "",
        ),
        (
            kif("手合割：平手", "７六歩(77) ( 0:03/00:00:03) # 角道,８四歩(83),６八銀(79)"),
            "usi",
            "position startpos moves 7g7f 8c8d 7i6h\n",
            "",
        ),
        (
            "moves 2g2f 8c8d 2f2e 8d8e".into(),
            "usi",
            "position startpos moves 2g2f 8c8d 2f2e 8d8e\n",
            "",
        ),
        ("先手: 東 / 後手: 西\n▲７六歩".into(), "csa", "\nN+東\nN-西\n", ""),
        (
            format!("position sfen {three_rooks} moves 8h5h 3c3d"),
            "sfen",
            "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/9/PPPPPPPPP/4R2R1/LNSGKGSNL b - 3\n",
            "",
        ),
        (
            kif("手合割：平手", &format!("{pawn_trade},５五歩打,３四歩(33),２八飛(24),投了")),
            "usi",
            "position startpos moves 2g2f 8c8d 2f2e 8d8e 2e2d 2c2d 2h2d 4a3b\n",
            "line 11: move 9, ５五歩打 = P*5e, is illegal",
        ),
        (
            kif("手合割：平手", "７六歩(77),８四歩(83),６八銀(79),指し掛け"),
            "usi",
            "position startpos moves 7g7f 8c8d 7i6h\n",
            "line 6: \"指し掛け\" is no move",
        ),
    ] {
        let run = Desk::with(&[]).run_with_input(&format!("convert - --to {target}"), &input);
        run.assert_prints(expected);
        assert!(
            run.stderr.contains(warning) && run.stderr.is_empty() == warning.is_empty(),
            "{input}"
        );
    }
}
