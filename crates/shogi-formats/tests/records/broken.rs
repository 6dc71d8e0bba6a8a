//! Fouls, broken files and the limits on size.

use shogi_core::Color;
use shogi_formats::{Cause, Concern, MAX_RECORD_BYTES, Reading, Record, Termination};

use crate::{moves, read};

fn error(text: &str) -> String {
    Record::read(text.as_bytes()).expect_err(text).to_string()
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    for (text, expected) in [
        ("\r\n", "it is empty"),
        ("PK\0\0▲７六歩", "it is not text"),
        ("name: value", "it is not a KIF"),
        ("1 ７六歩(77)\r\n\r\n2 ３四ほ(33)", "line 3: \"３四ほ(33)\" is not a move"),
        ("1 ７六歩(77)\nx ３四歩(33) ( 0:01/00:00:01)", "line 2: \"x ３四歩(33)"),
        ("1 ７六歩(77) 2 ３四歩(33)", "line 1: "),
        ("1 ７六歩(77)\n3 ２六歩(27)", "line 2: move 3 stands where move 2 should"),
        ("1 ７六歩(77)\n3 投了", "line 2: move 3 stands where move 2 should"),
        (
            "1 ７六銀(77)",
            "line 1: move 1, \"７六銀(77)\", cannot be played: Black has no silver on 7g",
        ),
        ("▲７六歩▲２六歩", "line 1: move 2, \"▲２六歩\", cannot be played: it is White's turn"),
        ("▲５八金", "line 1: move 1, \"▲５八金\", cannot be played: more than one gold"),
        ("1 投了\n2 ７六歩(77)", "line 2: the move \"７六歩(77)\" comes after the end"),
        ("▲７六歩\n変化：9手\n▲２六歩", "line 2: this is a variation of move 9"),
        ("手合割：その他\n1 ７六歩(77)", "line 1: the handicap \"その他\" is unknown"),
        ("| ・ ・ ・ ・ ・ ・ ・ ・v玉|一", "line 1: the diagram has 1 rows"),
        ("先手の持駒：飛六", "line 1: the starting position is impossible"),
        (
            "誰かの持駒：金\n手合割：平手",
            "line 1: \"誰かの持駒：金\" is not a hand that says whose",
        ),
        (
            "▲７六歩△３四歩\n（第１図）：▲２六歩△８四歩",
            "line 2: \"（第１図）：▲２六歩△８四歩\" is not a move",
        ),
        ("PI\n+\n+7776F", "line 3: \"+7776F\" is not a move"),
        ("V2.2\nPI82KA\n-", "line 2: \"PI82KA\" is not a handicap"),
        ("1 ７六歩(77)\n2 指し掛け\n3 ２六歩(27)", "line 2: \"指し掛け\" is not a move"),
        ("1 apple", "line 1: \"apple\" is not a move"),
        ("7g7f 3c3", "line 1: \"3c3\" is not a move"),
        ("~0.7ku2j", "line 1: \"2j\" is not a move of USEN"),
        ("~0.7ku.~5.2jm.", "line 1: this is a variation of move 6"),
        ("{\"moves\":[{},\n {\"move\":3}]}", "line 2: the JSON is not JKF at byte 10 of"),
        ("{\n\"moves\":[{}", "line 2: the JSON is not JKF"),
        ("{\"initial\":{\"preset\":\"9\"},\"moves\":[]}", "line 1: the handicap \"9\" is unknown"),
        ("V2.2\nN+a", "it ends before the starting position"),
        ("startpos moves 7g7f\n7g7f", "line 2: move 2, \"7g7f\", cannot be played"),
    ] {
        assert!(error(text).starts_with(expected), "{text} gave {}", error(text));
    }
}

#[test]
fn an_illegal_last_move_is_a_foul() {
    let kif = "1 ７六歩(77)\n2 ３四歩(33)\n3 ３三角成(88)\n4 ８四歩(83)";
    for text in [
        kif,
        &format!("{kif}\n5 反則勝ち\nまで4手で先手の勝ち"),
        &format!("{kif}\n5 ５一馬(33)\n6 投了"),
        "\n\n\n▲７六歩△３四歩▲３三角成△８四歩",
        "+7776FU\n-3334FU\n+8833UM\n-8384FU,T1\n%ILLEGAL_MOVE",
    ] {
        let reading = Record::read(text.as_bytes()).unwrap();
        assert_eq!(moves(&reading.record), "7g7f 3c3d 8h3c+");
        assert_eq!(reading.record.termination(), Some(Termination::Foul { loser: Color::White }));
        let warning = reading.warnings[0].to_string();
        assert!(warning.starts_with("line 4: White loses by a foul") && warning.contains("8c8d"));
    }
}

#[test]
fn a_misspelt_last_move_is_not_taken_for_an_ending() {
    for word in "３四ほ 三四ふ 四歩 同ほ 歩打 ふ(33) 二歩(33) 3c3d 同 △ 次に三四歩".split(' ')
    {
        for line in [format!("2 {word}"), word.to_owned()] {
            assert!(error(&format!("1 ７六歩(77)\n{line}")).starts_with("line 2: "), "{line}");
        }
    }
}

#[test]
fn an_unknown_ending_is_kept_as_a_comment() {
    for (text, word, termination) in [
        ("1 ７六歩(77)\n2 指し掛け ( 0:01/00:00:01)", "指し掛け", Termination::Interruption),
        ("1 ７六歩(77)\n2 一時休止\nまで1手で先手の勝ち", "一時休止", Termination::Resignation),
        ("1 ７六歩(77)\n2 勝負預かり", "勝負預かり", Termination::Interruption),
        ("1 ７六歩(77)\n2 切れ勝ち", "切れ勝ち", Termination::Interruption),
        ("1 ７六歩(77)\n2 詰めろ", "詰めろ", Termination::Interruption),
        ("▲７六歩\n以下略", "以下略", Termination::Interruption),
        ("+7776FU\n%ABORT", "%ABORT", Termination::Interruption),
        ("7g7f\nabort", "abort", Termination::Interruption),
    ] {
        let Reading { record, warnings, .. } = Record::read(text.as_bytes()).unwrap();
        assert_eq!((moves(&record).as_str(), record.termination()), ("7g7f", Some(termination)));
        assert_eq!(record[record.line(Record::START).last().unwrap()].comments(), [word]);
        assert_eq!(
            (warnings[0].line(), warnings[0].kind()),
            (2, &Concern::UnknownEnding(word.into()))
        );
    }
}

#[test]
fn the_moves_before_a_missed_foul_survive() {
    for (text, kept) in [
        (
            "1 ７六歩(77)\n2 ８八角成(22)\n3 同　銀(79)\n4 投了\nまで3手で先手の勝ち",
            "まで3手で先手の勝ち",
        ),
        ("▲７六歩\n△８八角成▲同銀", "▲同銀"),
        ("+7776FU\n-2288UM\n+7988GI\n%TORYO", "%TORYO"),
        ("moves 7g7f\n2b8h+ 7i8h", "7i8h"),
    ] {
        let Reading { record, warnings, .. } = Record::read(text.as_bytes()).unwrap();
        assert_eq!((moves(&record).as_str(), record.winner()), ("7g7f", None));
        assert!(
            matches!(warnings[..], [ref only] if matches!(only.kind(), Concern::PlayedOn { number: 2, .. }))
        );
        let end = &record[record.line(Record::START).last().unwrap()];
        assert_eq!(end.comments().last().unwrap(), kept);
    }
}

#[test]
fn variations_survive_unless_they_hang_on_a_missed_foul() {
    let text = "▲７六歩△８八角成▲同銀△３四歩\n変化：4手\n△８四歩▲２六歩\n変化：5手\n▲５六歩\n変化：2手\n△８四歩";
    let record = Record::read(text.as_bytes()).unwrap().record;
    assert_eq!(moves(&record), "7g7f");
    let [end, variation] = *record[record[Record::START].children()[0]].children() else {
        panic!()
    };
    assert_eq!(
        record[end].comments()[3..],
        ["変化：4手", "△８四歩", "▲２六歩", "変化：5手", "▲５六歩"]
    );
    assert_eq!(record[variation].played(), "8c8d".parse().ok());
}

#[test]
fn a_file_in_no_usual_encoding_is_said_to_be_so() {
    let reading = Record::read(b"N+Ren\xe9\nPI\n+").unwrap();
    assert_eq!(reading.record.player(Color::Black), Some("René"));
    assert!(matches!(reading.warnings[0].kind(), Concern::OtherEncoding(_)));
    let damaged = [b"\xff\n", "手合割：平手\n1 ７六歩(77)".as_bytes()].concat();
    let error = Record::read(&damaged).unwrap_err();
    assert!(matches!(error.kind(), Cause::NotText | Cause::OtherEncoding(_)), "{error}");
}

#[test]
fn what_is_left_out_is_reported() {
    let jkf = r#"{"moves":[{},{"move":{"to":{"x":7,"y":6},"piece":"FU"}}]}"#;
    for (text, expected) in [
        ("2024 Spring match\n▲７六歩", "line 1: skipped"),
        ("▲７六歩\nまで9手で先手の勝ち", "line 2: this speaks of 9 moves, but there are 1"),
        ("1 ７六歩(77)\n2 投了\nまで1手で後手の勝ち", "line 3: this names another winner"),
        (
            "N+a\nN-b\nPI,+,+7776FU\n'summary:time up:a lose:b win",
            "line 4: this names another winner",
        ),
        (
            "N+a\nN-b\nPI,+,+7776FU,%TORYO\n'summary:toryo:a lose:b win",
            "line 4: this names another",
        ),
        (&format!("```json\n{jkf}\n```"), "line 1: skipped"),
        (&format!("{jkf}\n{jkf}"), "line 2: another game"),
        ("~0.7ku.\n~0.6y2.", "line 2: another game"),
        ("PI,+,+7776FU\n/\nPI,+,+2726FU", "line 2: another game"),
        ("▲７六歩\n手合割：平手\n▲２六歩", "line 2: another game"),
        ("startpos moves 7g7f\nstartpos moves 2g2f", "line 2: another game"),
    ] {
        let reading = Record::read(text.as_bytes()).unwrap();
        assert_eq!(moves(&reading.record), "7g7f");
        assert!(reading.warnings[0].to_string().starts_with(expected), "{text}");
    }
}

const SHUFFLE: [&str; 4] = ["▲５八玉", "△５二玉", "▲５九玉", "△５一玉"];

pub(crate) fn nested(depth: usize) -> String {
    let level = |ply: usize| {
        format!("変化：{}手\n{}{}\n", ply + 1, SHUFFLE[ply % 4], SHUFFLE[(ply + 1) % 4])
    };
    format!("{}\n{}", SHUFFLE[0], (0..depth).map(level).collect::<String>())
}

#[test]
fn absurd_sizes_are_refused() {
    assert!(read(&nested(256)).has_variations());
    assert!(error(&nested(257)).ends_with("variations are nested more than 256 deep"));
    assert!(error(&SHUFFLE.concat().repeat(50_001)).ends_with("there are more than 200000 moves"));
    assert!(error(&" ".repeat(MAX_RECORD_BYTES + 1)).starts_with("it is larger than 16 MiB"));
}
