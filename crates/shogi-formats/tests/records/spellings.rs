//! The many ways in which programs and sites write the same thing.

use std::time::Duration;

use shogi_core::Color;
use shogi_formats::{Format, Header, Record, Termination};

use crate::{moves, read};

#[test]
fn one_opening_in_many_hands() {
    for text in [
        "手合割：平手\n手数----指手--\n1 ７六歩(77)\n2 ３四歩(33)\n3 ２二角成(88)\n4 同銀(31)\n5 ４五角打",
        "1 76歩(77) (0:1/)\n2 3四歩(33)+\n3 ２２角(88)成\n4 同 銀(31)\n5 ４五角打(00)",
        "1 ▲７六歩(77)\n2 △３四歩（３３）\n3 ▲２二角成\n4 △２二同銀(31)\n5 ▲４五角(00)",
        "1７六歩(77)\n2３四歩(33)\n3２二角成(88)\n4同　銀(31)\n5４五角打",
        "先手:a\n☗７六歩☖３四歩☗２二角成☖同　銀☗４五角",
        "▲七六歩、▽三四歩、▲二二角行成、▽仝銀、▲四五角打 まで5手で中断",
        "76歩 34歩 22角成 同銀 45角",
        "V2.2,N+a,N-b,PI,+,+7776FU,T1,-3334FU,+8822UM,'a, comment\n-3122GI\n+0045KA",
        "+7776FU\n-3334FU\n+8822UM\n-3122GI\n+0045KA",
        "position startpos moves 7g7f 3c3d\n8h2b+ 3a2b B*4e resign",
        "7g7f 3c3d 8h2b+ 3a2b B*4e",
        "moves 7g7f 3c3d 8h2b+ 3a2b B*4e # 筋違い角",
        "position moves\n7g7f 3c3d 8h2b+ 3a2b B*4e",
        "1 ７六歩(77) ( 0:03/00:00:03) # 先手：▲２六歩\n2 ３四歩(33)#x\n3 ２二角成(88)+ ＃\n4 同　銀(31)\n5 ４五角打\n6 投了 # 反則",
        "PI # 平手\n+\n+7776FU,T3 # a,+2726FU\n-3334FU#x\n+8822UM\n-3122GI\n+0045KA",
        "▲７六歩 △３四歩 # ▲２六歩も\n▲２二角成 △同銀 ▲４五角",
    ] {
        assert_eq!(moves(&read(text)), "7g7f 3c3d 8h2b+ 3a2b B*4e", "{text}");
    }
}

#[test]
fn endings() {
    let (black, white) = (Color::Black, Color::White);
    for (text, expected) in [
        ("2 封じ手", Termination::SealedMove),
        ("2 無勝負", Termination::Draw),
        ("まで1手で勝負なし", Termination::Draw),
        ("まで1手で時間切れ勝ち", Termination::TimeLoss),
        ("2  Time-up   ( 0:0/)", Termination::TimeLoss),
        ("2 投了\n3 中断\nまで2手で中断", Termination::Resignation),
        ("2 反則勝ち", Termination::Foul { loser: black }),
        ("2 反則負け", Termination::Foul { loser: white }),
        ("まで1手で先手の反則勝ち", Termination::Foul { loser: white }),
        ("まで1手で時間切れにより先手の勝ち", Termination::TimeLoss),
        ("まで1手詰", Termination::Checkmate),
        ("投了", Termination::Resignation),
        ("2 二歩", Termination::Foul { loser: white }),
        ("2 打ち歩詰め", Termination::Foul { loser: white }),
    ] {
        assert_eq!(read(&format!("1 ７六歩(77)\n{text}")).termination(), Some(expected), "{text}");
    }
    let server = read("N+a\nN-b\nPI\n+\n+7776FU\n'summary:uchifuzume:a win:b lose");
    assert_eq!(server.termination(), Some(Termination::Foul { loser: white }));
}

#[test]
fn play_goes_on_after_an_adjournment() {
    assert_eq!(moves(&read("1 ７六歩(77)\n2 中断\n3 ３四歩(33)\n4 ２六歩(27)")), "7g7f 3c3d 2g2f");
}

#[test]
fn a_pass_hands_over_the_turn() {
    for text in [
        "position startpos moves 7g7f pass 2g2f",
        "startpos moves 7g7f 0000 2g2f",
        "moves 7g7f null 2g2f",
        "パスワード：x\n1 ７六歩(77)\n2 パス ( 0:00/00:00:00)\n3 ２六歩(27)",
        "▲７六歩 △パス ▲２六歩",
        "+7776FU\n%PASS\n+2726FU",
    ] {
        assert_eq!(moves(&read(text)), "7g7f pass 2g2f", "{text}");
    }
    assert_eq!(moves(&read("moves pass 3c3d")), "pass 3c3d");
}

#[test]
fn there_may_be_more_pieces_than_a_set_has() {
    let record = read("8k/9/9/9/9/9/9/9/RRR6 b 6G36p 1 moves G*5e");
    for format in [Format::Kif, Format::Ki2, Format::Csa, Format::Jkf, Format::Usen] {
        assert_eq!(read(&record.to_text(format)), record, "{format}");
    }
}

#[test]
fn a_bookmark_becomes_a_comment() {
    assert_eq!(read("&図1\n▲７六歩")[Record::START].comments(), ["&図1"]);
}

fn diagram(first_row: &str) -> String {
    format!("{first_row}\n{}", "| ・ ・ ・ ・ ・ ・ ・ ・ ・|\n".repeat(8))
}

#[test]
fn a_problem_gives_the_defender_the_rest() {
    let board = diagram("| 全 圭 杏 竜 ・ ・ ・v歩v王|一");
    let kif = format!("手合割：詰将棋\n後手の持駒：残り全部\n{board}先手の持駒：金二 歩10");
    for text in [
        &kif,
        "P-11OU21FU\nP+91NG81NK71NY61RY00KI00KI00FU00FU00FU00FU00FU00FU00FU00FU00FU00FU\nP-00AL\n+",
    ] {
        assert_eq!(
            read(text).start().to_string(),
            "+S+N+L+R3pk/9/9/9/9/9/9/9/9 b 2G10Pr2b2g3s3n3l7p 1"
        );
    }
}

#[test]
fn a_hand_goes_by_many_titles() {
    let board = diagram("| ・ ・ ・ ・ ・ ・ ・ ・v玉|一");
    let black = ["持駒", "持ち駒", "先手持ち駒", "詰方の持駒", "▲持駒", "☗先手の持駒"]
        .map(|title| (title, 'G'));
    let white = ["△持駒", "玉方の持ち駒", "☖後手の持駒"].map(|title| (title, 'g'));
    for (title, gold) in black.into_iter().chain(white) {
        let start = read(&format!("{board}{title}：金")).start().to_string();
        assert_eq!(start, format!("8k/9/9/9/9/9/9/9/9 b {gold} 1"), "{title}");
    }
}

#[test]
fn a_diagram_from_the_middle_of_a_game_may_count_on() {
    let board = diagram("| 玉 ・ ・ ・ ・ ・ ・ ・v玉|一");
    assert_eq!(
        moves(&read(&format!("{board}手数＝41\n42 １二玉(11)\n43 ９二玉(91)"))),
        "1a1b 9a9b"
    );
    let board = diagram("| 玉 ・ ・ ・ ・ ・ ・ 金v玉|一");
    assert_eq!(moves(&read(&format!("{board}手数＝41 ▲２一金打 まで\n42 同　玉(11)"))), "1a2a");
    let unexplained = Record::read(format!("{board}42 ２一玉(11)").as_bytes()).unwrap();
    assert!(
        unexplained.warnings[0].to_string().starts_with("line 10: the moves start at number 42")
    );
}

#[test]
fn a_variation_branches_from_the_line_before_it() {
    let record = read(
        "▲７六歩△３四歩▲２六歩\n変化：2手\n△８四歩▲６八銀\n変化：3手\n▲５六歩\n変化：1手\n▲２六歩",
    );
    let expected = "▲７六歩    △３四歩    ▲２六歩\n\n変化：2手\n△８四歩    ▲６八銀\n\n変化：3手\n▲５六歩\n\n変化：1手\n▲２六歩\n";
    assert!(record.to_text(Format::Ki2).ends_with(expected));
    let first = record[Record::START].children()[0];
    let second_reply = record[first].children()[1];
    assert_eq!(record[second_reply].children().len(), 2);
}

#[test]
fn version_3_of_csa_carries_over_to_kif() {
    let record =
        read("V3.0\nN+a, b\n$EVENT:x\n$TIME:900+0+5\nPI\n+\n+2726FU\nT66.5\n'** 30 -8384FU");
    assert_eq!(record.header(Header::TimeControl), Some("900+0+5"));
    let first = &record[record[Record::START].children()[0]];
    assert_eq!(first.time(), Some(Duration::from_millis(66_500)));
    let kif = "#KIF version=2.0 encoding=UTF-8\n棋戦：x\n持ち時間：900+0+5\n手合割：平手\n先手：a, b\n後手：\n\
        手数----指手---------消費時間--\n   1 ２六歩(27)   ( 1:06/00:01:06)\n** 30 -8384FU\n";
    assert_eq!(record.to_text(Format::Kif), kif);
}
