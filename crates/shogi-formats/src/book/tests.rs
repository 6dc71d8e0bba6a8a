use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read, Seek},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use shogi_core::{Color, Game, Move, Position};

use super::{
    db::{ALWAYS_INDEXED_BYTES, Db},
    *,
};
use crate::packed_sfen::pack;

const START: &str = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -";
const EXACT: Matching = Matching { any_move_number: false, rotated: false };
const LOOSE: Matching = Matching { any_move_number: true, rotated: true };

fn read(text: impl Into<Vec<u8>>) -> Result<Book, BookError> {
    Book::read(Cursor::new(text.into()), Access::OnTheFly)
}

fn bisected(text: impl Into<Vec<u8>>) -> Book {
    Book(Box::new(Db::bisected(Box::new(Cursor::new(text.into())))))
}

fn position(game: &str) -> Position {
    game.parse::<Game>().unwrap().position().clone()
}

fn names(moves: &[BookMove]) -> String {
    moves.iter().map(|choice| choice.mv.to_string()).collect::<Vec<_>>().join(" ")
}

fn probe(book: &mut Book, game: &str, matching: Matching) -> String {
    names(&book.probe(&position(game), matching).unwrap().moves)
}

fn start_entry(lines: &str) -> Entry {
    read(format!("{START} 1\n{lines}")).unwrap().probe(&Position::start(), EXACT).unwrap()
}

/// Every position `plies` from the start, by SFEN, with lines for its first legal move.
fn entries(plies: usize) -> BTreeMap<String, String> {
    let mut positions = vec![Position::start()];
    for _ in 0..plies {
        let children = |parent: &Position| {
            let parent = parent.clone();
            parent.legal_moves().into_iter().map(move |mv| {
                let mut child = parent.clone();
                child.make(mv);
                child
            })
        };
        positions = positions.iter().flat_map(children).collect();
    }
    let lines = |position: &Position| {
        format!("sfen {position}\r\n# {:200}\r\n{} none 1 2 3\r\n", "", position.legal_moves()[0])
    };
    positions.iter().map(|position| (position.to_string(), lines(position))).collect()
}

fn assert_found(book: &mut Book, sfen: &str) {
    let position: Position = sfen.parse().unwrap();
    let entry = book.probe(&position, EXACT).unwrap();
    assert_eq!(names(&entry.moves), position.legal_moves()[0].to_string(), "{sfen}");
}

#[test]
fn marks_comments_blank_lines_and_missing_columns_are_accepted() {
    let text = format!(
        "\u{feff}{START} 1\r\n\r\n// 定跡\r\n# NOE:1\r\n7g7f\r\nresign none 0 0 9\r\n\
         2g2f 8c8d none 5 None // why\r\n5g5f None -30 7 4"
    );
    for mut book in [read(text.clone()).unwrap(), bisected(text)] {
        let entry = book.probe(&Position::start(), EXACT).unwrap();
        let columns = |choice: &BookMove| (choice.score, choice.depth, choice.count);
        assert_eq!(names(&entry.moves), "5g5f 7g7f 2g2f");
        assert_eq!(
            entry.moves.iter().map(columns).collect::<Vec<_>>(),
            [(-30, 7, 4), (0, 0, 1), (0, 5, 1)]
        );
        assert_eq!(entry.moves[2].reply, "8c8d".parse().ok());
        assert_eq!(entry.skipped, []);
    }
}

#[test]
fn a_repeated_move_takes_the_later_data_and_the_summed_count() {
    let entry =
        start_entry(&format!("7g7f 3c3d 10 1 2\n2g2f none 0 0 4\n{START} 1\n7g7f none 20 5 3"));
    let mv = "7g7f".parse().unwrap();
    assert_eq!(entry.moves[0], BookMove { mv, reply: None, score: 20, depth: 5, count: 5 });
}

#[test]
fn illegal_and_unreadable_moves_are_skipped_and_reported() {
    let entry = start_entry("7g7e none 0 0 9\nbanana\n1g1f none x\n9g9f 5 3\n2g2f 2f2e 0 0 1");
    assert_eq!((names(&entry.moves).as_str(), entry.moves[0].reply), ("2g2f", None));
    assert!(matches!(
        entry.skipped[..],
        [
            Skipped::Illegal { .. },
            Skipped::Unreadable(_),
            Skipped::Unreadable(_),
            Skipped::Unreadable(_)
        ]
    ));
}

#[test]
fn the_move_number_matters_only_when_asked_or_when_there_is_a_choice() {
    let text = format!("{START} 13\n1g1f\n{START} 5\n2g2f\n{START} 9\n7g7f\n");
    for mut book in [read(text.clone()).unwrap(), bisected(text)] {
        assert_eq!(probe(&mut book, "startpos", EXACT), "");
        assert_eq!(probe(&mut book, "startpos", LOOSE), "2g2f");
        assert_eq!(probe(&mut book, &format!("{START} 9"), LOOSE), "7g7f");
    }
    assert_eq!(probe(&mut read(format!("{START} 0\n7g7f")).unwrap(), "startpos", EXACT), "7g7f");
}

#[test]
fn a_position_is_found_with_the_players_exchanged() {
    let mut book = read("sfen 4k4/9/9/9/9/9/9/9/K8 b G 1\nG*1e 5a4a").unwrap();
    let rotated = "sfen 8k/9/9/9/9/9/9/9/4K4 w g 1";
    let choice = book.probe(&position(rotated), LOOSE).unwrap().moves[0];
    assert_eq!(format!("{} {}", choice.mv, choice.reply.unwrap()), "G*9e 5i6i");
    assert_eq!(probe(&mut book, rotated, EXACT), "");
}

#[test]
fn a_small_book_may_spell_hands_in_any_order_and_have_bad_positions() {
    let mut book = read("sfen 9/9 b - 1\n7g7f\nsfen 4k4/9/9/9/9/9/9/9/K8 b pPG 1\nG*1e").unwrap();
    assert_eq!(probe(&mut book, "sfen 4k4/9/9/9/9/9/9/9/K8 b GPp 1", EXACT), "G*1e");
    assert_eq!(
        book.to_string(),
        "1 position and 1 skipped (the first at byte 0: the board has 2 ranks, not 9)"
    );
}

#[test]
fn bisection_finds_every_position_that_is_there_and_no_other() {
    let entries = entries(2);
    let mut book = bisected(entries.values().step_by(2).cloned().collect::<String>());
    for (index, sfen) in entries.keys().enumerate() {
        if index % 2 == 0 {
            assert_found(&mut book, sfen);
        } else {
            assert_eq!(probe(&mut book, &format!("sfen {sfen}"), EXACT), "");
        }
    }
}

struct Metered(Cursor<Vec<u8>>, Arc<AtomicUsize>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count, Ordering::Relaxed))
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn a_large_book_is_barely_read_if_sorted_and_still_works_if_not() {
    let entries = entries(3);
    let (first, first_lines) = entries.first_key_value().unwrap();
    let sorted: String = entries.values().map(|lines| lines.repeat(2)).collect();
    assert!(sorted.len() as u64 > ALWAYS_INDEXED_BYTES);

    let bytes_read = Arc::new(AtomicUsize::new(0));
    let source = Metered(Cursor::new(sorted.clone().into_bytes()), bytes_read.clone());
    assert_found(&mut Book::read(source, Access::OnTheFly).unwrap(), first);
    assert!(bytes_read.load(Ordering::Relaxed) < 512 << 10);

    let first_moved_to_the_end = format!("{}{first_lines}", &sorted[2 * first_lines.len()..]);
    assert_found(&mut read(first_moved_to_the_end).unwrap(), first);
}

#[test]
fn other_files_are_refused() {
    assert!(matches!(read(""), Err(BookError::NoPositions)));
    assert!(matches!(read("\u{1}\0binary"), Err(BookError::NoPositions)));
    assert!(matches!(read(vec![0; 5 << 20]), Err(BookError::LongGap { offset: 0 })));
    assert!(matches!(Book::open(Path::new("."), Access::Indexed), Err(BookError::NotAFile)));
}

#[test]
fn each_filter_drops_what_it_should() {
    let moves = start_entry("2g2f none 40 20 60\n7g7f none 10 20 31\n5g5f none 90 3 9").moves;
    let apply =
        |filters: Filters| filters.apply(Color::Black, moves.clone()).map(|left| names(&left));
    let none = Filters::default();
    assert_eq!(apply(none).unwrap(), "2g2f 7g7f 5g5f");
    assert_eq!(apply(Filters { drop_rare: true, ..none }).unwrap(), "2g2f 7g7f");
    assert_eq!(apply(Filters { score_gap: Some(30), ..none }).unwrap(), "2g2f 7g7f 5g5f");
    assert_eq!(apply(Filters { score_gap: Some(29), ..none }).unwrap(), "2g2f 5g5f");
    assert_eq!(apply(Filters { least_score: [Some(90), Some(99)], ..none }).unwrap(), "5g5f");
    assert_eq!(
        apply(Filters { least_score: [Some(91), None], ..none }),
        Err(Rejection::Score(Color::Black))
    );
    assert_eq!(apply(Filters { least_depth: 20, ..none }).unwrap(), "2g2f 7g7f 5g5f");
    assert_eq!(apply(Filters { least_depth: 21, ..none }), Err(Rejection::Depth));
}

#[test]
fn a_book_is_rejected_only_if_every_position_is() {
    let filters = Filters { least_depth: 16, ..Filters::default() };
    let shallow = format!("{START} 1\n7g7f none 0 0 1\n");
    assert_eq!(
        read(shallow.clone()).unwrap().rejected_by(&filters).unwrap(),
        Some(Rejection::Depth)
    );
    let mixed = format!("{shallow}{START} 5\n7g7f none 0 16 1\n");
    assert_eq!(read(mixed).unwrap().rejected_by(&filters).unwrap(), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn garbage_gives_only_legal_moves(pieces in prop::collection::vec(prop_oneof![
        8 => select(&[START, "sfen", "\n", "\n", "\r", " ", " ", "7g7f", "7g7e", "none", "1e99", "NaN", "#"][..])
            .prop_map(|piece| piece.as_bytes().to_vec()),
        1 => any::<[u8; 2]>().prop_map(Vec::from),
    ], 0..40)) {
        let (text, start) = (pieces.concat(), Position::start());
        for mut book in read(text.clone()).into_iter().chain([bisected(text)]) {
            let moves = book.probe(&start, LOOSE).unwrap().moves;
            prop_assert!(moves.iter().all(|choice| start.is_legal(choice.mv)));
        }
    }
}

/// A move's bits, score and depth.
type Fields = [i16; 3];

fn fields(mv: &str, score: i16, depth: i16) -> Fields {
    [mv.parse::<Move>().unwrap().to_bits().cast_signed(), score, depth]
}

fn ybb(has_depths: bool, mut entries: Vec<(Position, Vec<Fields>)>) -> Vec<u8> {
    entries.sort_by_cached_key(|entry| pack(&entry.0));
    let (mut file, mut moves) = (b"YANE-BINBOOK-V1\0".to_vec(), Vec::new());
    file.extend([entries.len() as u64, has_depths.into()].map(u64::to_le_bytes).as_flattened());
    for (position, choices) in entries {
        file.extend(pack(&position).unwrap());
        file.extend((moves.len() as u64).to_le_bytes());
        file.extend((position.move_number() as u16).to_le_bytes());
        file.extend((choices.len() as u16).to_le_bytes());
        let written = choices.iter().flat_map(|fields| &fields[..2 + usize::from(has_depths)]);
        moves.extend(written.flat_map(|field| field.to_le_bytes()));
    }
    [file, moves].concat()
}

/// Every position after two plies, with its first legal move.
fn ybb_of_openings() -> Vec<u8> {
    let entry = |sfen: String| {
        let position: Position = sfen.parse().unwrap();
        let first = fields(&position.legal_moves()[0].to_string(), 1, 2);
        (position, vec![first])
    };
    ybb(true, entries(2).into_keys().map(entry).collect())
}

#[test]
fn a_ybb_ranks_by_score_and_reports_bad_moves() {
    let resign = [258, 0, 0];
    let moves = vec![
        fields("7g7f", -20, 25),
        [0x078e, 63, 27],
        fields("1a1b", 99, 1),
        [0x7fff, 0, 0],
        resign,
    ];
    for (has_depths, depth) in [(true, 27), (false, 0)] {
        let mut book = read(ybb(has_depths, vec![(Position::start(), moves.clone())])).unwrap();
        let Entry { moves, skipped } = book.probe(&Position::start(), EXACT).unwrap();
        assert_eq!(names(&moves), "2g2f 7g7f");
        assert_eq!((moves[0].score, moves[0].depth, moves[1].score), (63, depth, -20));
        assert!(matches!(skipped[..], [Skipped::Illegal { .. }, Skipped::NotAMove(0x7fff)]));

        let narrow = Filters { drop_rare: true, ..Filters::default() };
        assert_eq!(narrow.apply(Color::Black, moves).unwrap().len(), 2);
        let deep = Filters { least_depth: 1, ..Filters::default() };
        assert_eq!(book.rejected_by(&deep).unwrap(), (!has_depths).then_some(Rejection::Depth));
    }
}

#[test]
fn a_ybb_matches_move_numbers_and_rotations_as_text_does() {
    let shuffled = "startpos moves 5i5h 5a5b 5h5i 5b5a";
    let entries = [("startpos", "7g7f"), (shuffled, "2g2f")]
        .map(|(game, mv)| (position(game), vec![fields(mv, 0, 0)]));
    let mut book = read(ybb(true, entries.into())).unwrap();
    assert_eq!(probe(&mut book, shuffled, EXACT), "2g2f");
    let later = format!("{START} 9");
    assert_eq!([EXACT, LOOSE].map(|matching| probe(&mut book, &later, matching)), ["", "7g7f"]);
    assert_eq!(probe(&mut book, "startpos moves pass", LOOSE), "3c3d");
    assert_eq!(probe(&mut book, "sfen 4k4/9/9/9/9/9/9/9/4K4 b 7R 1", LOOSE), "");
}

#[test]
fn every_position_of_a_ybb_is_found_without_reading_it_through() {
    let (file, bytes_read) = (ybb_of_openings(), Arc::new(AtomicUsize::new(0)));
    let source = Metered(Cursor::new(file.clone()), bytes_read.clone());
    let mut book = Book::read(source, Access::Indexed).unwrap();
    assert_eq!(book.to_string(), "900 positions, searched on disk");
    assert_eq!(probe(&mut book, "startpos", LOOSE), "");
    assert!(bytes_read.load(Ordering::Relaxed) < file.len() / 5);
    entries(2).keys().for_each(|sfen| assert_found(&mut book, sfen));
}

#[test]
fn a_damaged_ybb_is_refused_with_its_cause() {
    let file = ybb_of_openings();
    let with = |at: usize, byte| [&file[..at], &[byte], &file[at + 1..]].concat();
    for (damaged, cause) in [
        (with(14, b'2'), "of a version other than 1"),
        (with(24, 3), "with the flags 0x3"),
        (with(23, 0xff), "cut short"),
        (with(32, 0xff), "out of order"),
        (with(32 + 39, 0xff), "cut short"),
        (file[..20].to_vec(), "cut short: it has 20 bytes, and needs 32"),
        (file[..file.len() - 1].to_vec(), "cut short"),
    ] {
        let error = read(damaged).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
