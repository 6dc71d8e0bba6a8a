use proptest::prelude::*;
use shogi_core::{Color, Handicap, Position};

use super::*;

const HEADER_BYTES: usize = 10;

/// A game in which each choice picks a legal move and is also its score.
fn game(start: Handicap, choices: &[i16], winner: Option<Color>) -> ScoredGame {
    let mut position = start.position();
    let moves = choices.iter().map_while(|&choice| {
        let legal = position.legal_moves();
        let mv = legal[usize::from(choice.unsigned_abs()).checked_rem(legal.len())?];
        position.make(mv);
        Some(ScoredMove { mv, score: (choice % 5 != 0).then_some(choice) })
    });
    ScoredGame { moves: moves.collect(), start: start.position(), winner }
}

fn any_game() -> impl Strategy<Value = ScoredGame> {
    let choices = prop::collection::vec(-32_767..=i16::MAX, 0..200);
    let winner = prop::option::of(prop::sample::select(&Color::ALL));
    (prop::sample::select(&Handicap::ALL), choices, winner)
        .prop_map(|(start, choices, winner)| game(start, &choices, winner))
}

fn two_games() -> [ScoredGame; 2] {
    [game(Handicap::Even, &[1, -2, 5], None), game(Handicap::Rook, &[7, 8], Some(Color::White))]
}

fn file_of(games: &[ScoredGame]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = GameWriter::new(&mut file).unwrap();
    games.iter().for_each(|game| writer.write(game).unwrap());
    file
}

/// The games before the first error, and that error.
fn read(file: &[u8]) -> (Vec<ScoredGame>, Option<TrainingError>) {
    let mut error = None;
    let games = GameReader::new(file).filter_map(|game| game.map_err(|e| error = Some(e)).ok());
    (games.collect(), error)
}

fn start_record() -> [u8; 40] {
    let best = "7g7f".parse().ok();
    let winner = Some(Color::White);
    ScoredPosition { position: Position::start(), score: -2, best, winner }.to_bytes().unwrap()
}

#[test]
fn the_first_version_of_the_game_file_stays_readable() {
    let mut file = b"NRGMGAME\x01\x00\x01\x00\x01\x00\x3b\x1e\xfe\xff".to_vec();
    file.extend(crc32fast::hash(&file[HEADER_BYTES..]).to_le_bytes());
    let moves = vec![ScoredMove { mv: "7g7f".parse().unwrap(), score: Some(-2) }];
    let game = ScoredGame { start: Position::start(), moves, winner: Some(Color::White) };
    assert_eq!(read(&file).0, [game]);
}

#[test]
fn files_can_be_joined() {
    let games = two_games();
    let (found, error) = read(&[file_of(&games[..1]), file_of(&[]), file_of(&games[1..])].concat());
    assert_eq!(found, games);
    assert!(error.is_none());
}

#[test]
fn a_file_cut_anywhere_gives_its_whole_games() {
    let games = two_games();
    let (file, first_end) = (file_of(&games), file_of(&games[..1]).len());
    for length in 0..file.len() {
        let (found, error) = read(&file[..length]);
        assert_eq!(found, games[..usize::from(length >= first_end)]);
        let is_between_records = [0, HEADER_BYTES, first_end].contains(&length);
        assert_eq!(matches!(error, Some(TrainingError::Truncated { .. })), !is_between_records);
    }
}

#[test]
fn every_flipped_bit_is_noticed() {
    let games = two_games();
    let file = file_of(&games);
    for bit in 0..8 * file.len() {
        let mut damaged = file.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let (found, error) = read(&damaged);
        assert!(error.is_some() && games.starts_with(&found), "bit {bit}");
    }
}

#[test]
fn an_illegal_move_is_named() {
    let moves = vec![ScoredMove { mv: "7g7e".parse().unwrap(), score: None }];
    let file = file_of(&[ScoredGame { start: Position::start(), moves, winner: None }]);
    let message = read(&file).1.unwrap().to_string();
    assert!(message.starts_with("the record at byte 10 is damaged: move 1, 7g7e, is illegal"));
}

#[test]
fn the_start_position_packs_to_its_known_bytes() {
    let hex: String = start_record().iter().map(|byte| format!("{byte:02x}")).collect();
    let position = "58a451220ceb67227e9653221caf447824c22b119e53221ceb6f223e9651220c";
    assert_eq!(hex, format!("{position}feff3b1e0100ff00"));
}

#[test]
fn a_short_or_impossible_packed_record_is_named() {
    let error_after = |second: &[u8]| {
        let file = [start_record().as_slice(), second].concat();
        let records: Vec<_> = PackedReader::new(file.as_slice()).collect();
        assert!(matches!(records[..], [Ok(_), Err(_)]));
        records[1].as_ref().unwrap_err().to_string()
    };
    assert_eq!(error_after(&start_record()[..39]), "the record at byte 40 is cut short");
    assert_eq!(
        error_after(&[0xff; 40]),
        "the record at byte 40 is damaged: a king is off the board"
    );
    assert!(error_after(&[0; 40]).ends_with("both kings are on one square"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn games_come_back_as_written(games in prop::collection::vec(any_game(), 0..4)) {
        prop_assert_eq!(read(&file_of(&games)).0, games);
    }

    #[test]
    fn packed_positions_come_back_as_written(game in any_game(), score: i16) {
        let mut position = game.start;
        for played in &game.moves { position.make(played.mv); }
        let best = position.legal_moves().first().copied();
        let record = ScoredPosition { position, score, best, winner: game.winner };
        let bytes = record.to_bytes().unwrap();
        prop_assert_eq!(PackedReader::new(bytes.as_slice()).next().unwrap().unwrap(), record);
    }

    #[test]
    fn any_packed_record_is_read_or_refused(changes: [(u8, u8); 3]) {
        let mut record = start_record();
        changes.iter().for_each(|&(at, byte)| record[usize::from(at) % 40] = byte);
        prop_assert_eq!(PackedReader::new(record.as_slice()).count(), 1);
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let position: Position = "4k4/9/9/9/9/9/9/9/4K4 b 3R 1".parse().unwrap();
    let scored = ScoredPosition { position, score: 0, best: None, winner: None };
    assert_eq!(scored.to_bytes(), None);

    let moves = vec![ScoredMove { mv: shogi_core::Move::PASS, score: None }];
    let game = ScoredGame { start: Position::start(), moves, winner: None };
    let error = GameWriter::new(Vec::new()).unwrap().write(&game).unwrap_err();
    assert_eq!(error.to_string(), "a game has a pass");
}
