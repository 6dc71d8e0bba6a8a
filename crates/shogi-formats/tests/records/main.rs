//! Tests of game records through the crate's public interface.

mod analysis;
mod broken;
mod handicaps;
mod headers;
mod jkf_and_usen;
mod notation;
mod reference;
mod round_trip;
mod spellings;

use shogi_formats::Record;

/// Reads a record that has nothing to warn about.
fn read(text: &str) -> Record {
    let reading =
        Record::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    assert_eq!(reading.warnings, [], "{text}");
    reading.record
}

/// The main line's moves in USI.
fn moves(record: &Record) -> String {
    record.game().moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// The same file as other programs, editors and systems would save it.
fn resaved(text: &str) -> Vec<Vec<u8>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let utf16 = || format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>();
    let mut files: Vec<Vec<u8>> = vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        format!("\n{}", text.replace('\n', "\n\n")).into(),
        text.replace('\n', if text.starts_with('{') { " \t\n" } else { " \t　\n" }).into(),
        text.trim_end().into(),
        format!("{text}\u{1a}").into(),
        utf16().into_iter().flat_map(u16::to_le_bytes).collect(),
        utf16().into_iter().flat_map(u16::to_be_bytes).collect(),
    ];
    // A few kanji in EUC-JP are also valid Shift_JIS, so it takes a heading to tell them apart.
    let euc_jp = text.contains("手合割").then_some(encoding_rs::EUC_JP);
    for encoding in euc_jp.into_iter().chain([encoding_rs::SHIFT_JIS]) {
        let bytes = encoding.encode(&text).0;
        if encoding.decode(&bytes).0 == text {
            files.push(bytes.to_vec());
        }
    }
    files
}
