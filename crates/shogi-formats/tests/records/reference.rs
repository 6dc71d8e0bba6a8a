//! Files as real programs and sites saved them.

use std::{env, fs, path::PathBuf};

use shogi_formats::{Format, Reading, Record, Termination};

use crate::{moves, resaved};

/// Reads each file that `table` lists, checks its start, moves and last position, and returns it
/// with its bytes and the last field of its row.
fn check_table(table: &str) -> Vec<(Reading, Vec<u8>, String)> {
    let folder = PathBuf::from(env::var("NARIGOMA_REFERENCE").unwrap()).join("data/records");
    let check_row = |row: &str| {
        let fields: Vec<_> = row.split('\t').collect();
        let bytes = fs::read(folder.join(fields[0])).unwrap();
        let reading = Record::read(&bytes).unwrap_or_else(|error| panic!("{}: {error}", fields[0]));
        let (record, game) = (&reading.record, reading.record.game());
        let found = [game.start().to_string(), moves(record), game.position().to_string()];
        assert_eq!(
            found,
            [fields[1], fields[2].trim_start_matches('-'), fields[3]],
            "{}",
            fields[0]
        );
        (reading, bytes, fields[fields.len() - 1].to_owned())
    };
    let rows: Vec<_> =
        fs::read_to_string(folder.join(table)).unwrap().lines().skip(1).map(check_row).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs the reference data"]
fn real_files_give_their_rows_however_they_are_saved() {
    for (Reading { record, warnings, .. }, bytes, _) in check_table("expected.tsv") {
        assert_eq!(warnings, []);
        let text = String::from_utf8(bytes.clone());
        let text = text.unwrap_or_else(|_| encoding_rs::SHIFT_JIS.decode(&bytes).0.into());
        for file in resaved(&text) {
            assert_eq!(Record::read(&file).unwrap().record.game(), record.game(), "{text}");
        }
        for format in [Format::Kif, Format::Ki2, Format::Csa, Format::Jkf] {
            let read_back = Record::read(&record.to_bytes(format)).unwrap().record;
            assert_eq!((read_back.game(), read_back.winner()), (record.game(), record.winner()));
            assert_eq!(read_back.to_text(format), record.to_text(format));
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn real_fouls_are_read_up_to_the_foul() {
    for (reading, _, foul) in check_table("illegal-last-move.tsv") {
        assert!(matches!(reading.record.termination(), Some(Termination::Foul { .. })));
        assert!(reading.warnings[0].to_string().contains(&foul));
    }
}
