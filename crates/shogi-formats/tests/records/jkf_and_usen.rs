//! JKF and USEN, against texts that follow their descriptions.

use std::time::Duration;

use shogi_core::{Color, Handicap};
use shogi_formats::{Format, Record, Termination};

use crate::{moves, read};

#[test]
fn jkf_has_every_field_that_viewers_print() {
    let record = read(
        "棋戦：x\n手合割：平手\n先手：\"a\"\n*start\n1 ７六歩(77) (1:05/)\n2 ３四歩(33)\n3 ２二角(88)\n\
         4 同　銀(31)\n5 投了\n変化：3手\n3 ５八金(49)\n*c\n変化：3手\n3 中断",
    );
    let jkf = r#"{"header":{"棋戦":"x","先手":"\"a\""},
"initial":{"preset":"HIRATE"},
"moves":[
{"comments":["start"]},
{"move":{"color":0,"from":{"x":7,"y":7},"to":{"x":7,"y":6},"piece":"FU"},"time":{"now":{"m":1,"s":5},"total":{"h":0,"m":1,"s":5}}},
{"move":{"color":1,"from":{"x":3,"y":3},"to":{"x":3,"y":4},"piece":"FU"}},
{"move":{"color":0,"from":{"x":8,"y":8},"to":{"x":2,"y":2},"piece":"KA","promote":false,"capture":"KA"},"forks":[[
{"move":{"color":0,"from":{"x":4,"y":9},"to":{"x":5,"y":8},"piece":"KI","relative":"R"},"comments":["c"]}
],[
{"special":"CHUDAN"}
]]},
{"move":{"color":1,"from":{"x":3,"y":1},"to":{"x":2,"y":2},"piece":"GI","same":true,"capture":"KA"}},
{"special":"TORYO"}
]}
"#;
    assert_eq!(record.to_text(Format::Jkf), jkf);
    assert_eq!(read(jkf), record);
    assert_eq!(read(&jkf.replace('\n', "")), record);
}

#[test]
fn jkf_may_leave_out_what_the_position_tells() {
    let record = read(
        r#"{"header":{"手合割":"角落ち","上手":"b","手数":3},"moves":[{},
        {"move":{"to":{"x":5,"y":2},"piece":"KI","relative":"L"},"time":{"now":{"h":1,"m":0,"s":1}}},
        {"move":{"to":{"x":7,"y":6},"piece":"FU"}}]}"#,
    );
    assert_eq!(*record.start(), Handicap::Bishop.position());
    assert_eq!((moves(&record).as_str(), record.player(Color::White)), ("4a5b 7g7f", Some("b")));
    assert_eq!(record[record[Record::START].children()[0]].time(), Some(Duration::from_secs(3601)));
}

#[test]
fn a_jkf_move_without_an_origin_is_a_drop() {
    let record = read("8k/9/9/9/9/9/9/9/K3G4 b G 1 moves G*5h 1a1b");
    let unmarked = record.to_text(Format::Jkf).replace(r#","relative":"H""#, "");
    assert_eq!(moves(&read(&unmarked)), "G*5h 1a1b");
}

#[test]
fn half_a_piece_in_jkf_is_refused() {
    let jkf = read("8k/9/9/9/9/9/9/9/K3G4 b - 1").to_text(Format::Jkf);
    for half in [r#"{"color":0}"#, r#"{"kind":"KI"}"#] {
        let error = Record::read(jkf.replace(r#"{"color":0,"kind":"KI"}"#, half).as_bytes());
        assert!(error.unwrap_err().to_string().contains("is not a piece"));
    }
}

#[test]
fn the_deepest_variations_go_through_jkf() {
    let record = read(&crate::broken::nested(256));
    assert_eq!(read(&record.to_text(Format::Jkf)), record);
    let empty = format!("{{\"moves\":{}[]{}}}", "[{\"forks\":[".repeat(999), "]}]".repeat(999));
    assert!(Record::read(empty.as_bytes()).unwrap_err().to_string().ends_with("256 deep"));
}

#[test]
fn usen_is_read_bare_or_from_an_address() {
    let record =
        read("▲７六歩△３四歩▲２二角成△同銀▲４五角\nまで5手で先手の勝ち\n変化：2手\n△８四歩");
    let usen = "~0.7ku2jm8rl09kbxo.r~1.36e.";
    assert_eq!(record.to_text(Format::Usen).trim_end(), usen);
    let address = format!("https://example.org/?usen={}&branch=0", usen.replace('~', "%7E"));
    for text in [usen, usen.trim_end_matches('.'), &address] {
        assert_eq!(read(text), record, "{text}");
    }
    let problem = read("7k1/9/7+P1/9/9/9/9/9/9 b G 1");
    assert_eq!(problem.to_text(Format::Usen), "7k1_9_7zP1_9_9_9_9_9_9.b.G~0..\n");
}

#[test]
fn usen_stops_at_a_pass_and_never_changes_the_winner() {
    let record = read("▲７六歩△パス▲２六歩\n変化：3手\n▲５六歩\n変化：1手\n▲２六歩");
    assert_eq!(record.to_text(Format::Usen), "~0.7ku.p~0.6y2.\n");
    for (termination, winner) in [
        (Termination::Checkmate, Some(Color::Black)),
        (Termination::Foul { loser: Color::White }, Some(Color::Black)),
        (Termination::Foul { loser: Color::Black }, None),
        (Termination::Declaration, None),
    ] {
        let mut record = read("7g7f");
        record.finish(termination);
        assert_eq!(read(&record.to_text(Format::Usen)).winner(), winner);
    }
}
