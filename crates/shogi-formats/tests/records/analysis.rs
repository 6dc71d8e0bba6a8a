//! The comments from which GUIs draw their graphs.

use std::time::Duration;

use shogi_formats::{Analysis, Record};

use crate::read;

fn analysis(score: i32, line: &str) -> Analysis {
    Analysis::new(score, line.split_whitespace().map(|mv| mv.parse().unwrap()).collect())
}

#[test]
fn a_players_line_starts_with_its_own_move() {
    let mut record = read("7g7f 3c3d 8h2b+");
    let last = record.line(Record::START).last().unwrap();
    let mut thought = analysis(-42, "8h2b+ 3a2b B*4e 1a5e");
    (thought.time, thought.nodes) = (Some(Duration::from_millis(61_290)), Some(300_000));
    record.add_player_analysis(last, &thought);
    let line = "▲２二角成(88) △同　銀(31) ▲４五角打";
    assert_eq!(
        record[last].comments(),
        [format!("*対局 時間 01:01.2 ノード数 300000 評価値 -42 読み筋 {line}")]
    );
}

#[test]
fn each_engine_has_one_number_and_one_opinion() {
    let mut record = read("**Engines 0 Other\n**解析 0 候補1 評価値 1\n▲７六歩");
    record.add_analysis(Record::START, "Narigoma", &analysis(2, "7g7f"));
    record.add_analysis(Record::START, "Narigoma", &analysis(-Analysis::MATE, ""));
    assert_eq!(
        record[Record::START].comments(),
        [
            "*Engines 0 Other",
            "*解析 0 候補1 評価値 1",
            "*Engines 1 Narigoma",
            "*解析 1 候補1 評価値 -30000"
        ]
    );
}
