//! Names, dates and the other facts at the top of a record.

use shogi_core::Color;
use shogi_formats::{Format, Header, Record};

use crate::read;

fn players(text: &str) -> [String; 2] {
    let record = read(text);
    Color::ALL.map(|color| record.player(color).unwrap_or_default().to_owned())
}

#[test]
fn both_names_may_be_on_one_line() {
    for line in [
        "先手: 東 太郎 / 後手: 西#2",
        "先手：東 太郎　後手：西#2",
        "後手：西#2／先手：東 太郎",
        "▲先手 ：東 太郎 vs △後手 ：西#2",
        "下手：東 太郎、上手：西#2",
    ] {
        assert_eq!(players(&format!("{line}\n▲７六歩")), ["東 太郎", "西#2"], "{line}");
    }
    assert_eq!(players("N+a / N-b\nPI\n+"), ["a", "b"]);
    assert_eq!(players("先手：a / b"), ["a / b", ""]);
    assert_eq!(players("先手：a 後手：b\n後手："), ["a 後手：b", ""]);
}

/// The version and the header line that CSA gets for a header line of KIF.
fn in_csa(line: &str) -> String {
    let csa = read(&format!("{line}\n▲７六歩")).to_text(Format::Csa);
    csa.lines().filter(|line| line.starts_with(['V', '$'])).collect::<Vec<_>>().join(" ")
}

#[test]
fn csa_gets_its_own_form_of_date() {
    for (written, expected) in [
        ("2024/03/09(土) 13:05:40", "2024/03/09 13:05:40"),
        ("2024/3/9 (Sat) 1:05 PM", "2024/03/09 13:05:00"),
        ("2024年3月9日（土）13時5分40秒", "2024/03/09 13:05:40"),
        ("２０２４年３月９日 土曜日 午後１時", "2024/03/09 13:00:00"),
        ("2024-03-09T01:00:00.000Z", "2024/03/09 01:00:00"),
        ("2024-03-09T13:05:40-05:00", "2024/03/09 13:05:40"),
        ("2024/03/09 Saturday 12:05 AM", "2024/03/09 00:05:00"),
        ("2024/03/09(土・祝) 10:00～", "2024/03/09 10:00:00"),
        ("2024/02/29 13:05:40 # 予定", "2024/02/29 13:05:40"),
        ("2024.3.9", "2024/03/09"),
        ("令和元年5月1日", "2019/05/01"),
        ("昭和57年4月13日(火)", "1982/04/13"),
    ] {
        assert_eq!(in_csa(&format!("開始日時：{written}")), format!("V2.2 $START_TIME:{expected}"));
    }
    for unclear in
        ["03/09/2024", "24/03/09", "2024/03/09,10", "2024/13/01", "2023/02/29", "2024年春"]
    {
        assert_eq!(in_csa(&format!("終了日時：{unclear}")), format!("V2.2 $終了日時:{unclear}"));
    }
}

#[test]
fn keys_of_version_3_are_translated_and_claim_it() {
    for (kif, csa) in [
        ("持ち時間：900+0+5", "V3.0 $TIME:900+0+5"),
        ("先手持ち時間：450+0+2.5", "V3.0 $TIME+:450+0+2.5"),
        ("後手持ち時間：900+10+0", "V3.0 $TIME-:900+10+0"),
        ("最大手数：320", "V3.0 $MAX_MOVES:320"),
        ("持将棋：27", "V3.0 $JISHOGI:27"),
        ("備考：a\\nb", "V3.0 $NOTE:a\\nb"),
        ("持ち時間：00:25+00", "V2.2 $TIME_LIMIT:00:25+00"),
        ("持ち時間：600", "V2.2 $持ち時間:600"),
        ("持ち時間：++", "V2.2 $持ち時間:++"),
        ("先手持ち時間：10分", "V2.2 $先手持ち時間:10分"),
    ] {
        assert_eq!(in_csa(kif), csa);
        let back = read(&format!("{}\nPI\n+", csa.replacen(' ', "\n", 1))).to_text(Format::Kif);
        assert!(back.contains(&format!("\n{kif}\n")), "{back}");
    }
    assert_eq!(in_csa("最大手数：２５６手"), "V3.0 $MAX_MOVES:256");
    assert_eq!(in_csa("持将棋：27点法"), "V3.0 $JISHOGI:27");
    assert_eq!(read("V2\n'Max_Moves:256\nPI\n+").header(Header::MoveLimit), Some("256"));
}

#[test]
fn no_header_passes_for_another_format() {
    for name in ["PI1", "P-x", "N+x", "V2,x", "sfen x", "position x", "7g7f x", "moves", "{\"x"] {
        let record = read(&format!("V2.2\n${name}://v\nPI\n+\n+7776FU"));
        assert_eq!(record.headers().collect::<Vec<_>>(), [(name, "//v")]);
        for format in [Format::Kif, Format::Ki2, Format::Csa, Format::Jkf] {
            assert_eq!(Record::read(&record.to_bytes(format)).unwrap().record, record, "{name}");
        }
    }
}

#[test]
fn the_longest_times_are_read_back() {
    let record = read("1 ７六歩(77) (4294967295:59/00:00:00)");
    for format in [Format::Kif, Format::Csa, Format::Jkf] {
        assert_eq!(read(&record.to_text(format)), record);
    }
    assert_eq!(read("1 ７六歩(77) (18446744073709551615:59/)"), read("1 ７六歩(77)"));
}
