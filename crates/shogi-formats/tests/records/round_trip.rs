//! What is written is read back the same.

use std::time::Duration;

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use shogi_core::{Color, Game, Handicap, Move, Position};
use shogi_formats::{Event, Format, Header, Record, Termination, japanese};

use crate::{read, resaved};

/// The terminations that every format can tell apart.
const SHARED: [Termination; 12] = [
    Termination::Resignation,
    Termination::Checkmate,
    Termination::TimeLoss,
    Termination::Declaration,
    Termination::Foul { loser: Color::Black },
    Termination::Foul { loser: Color::White },
    Termination::Repetition,
    Termination::Impasse,
    Termination::MoveLimit,
    Termination::Draw,
    Termination::Interruption,
    Termination::NoMate,
];

/// Text that tries to pass for part of a record, or that Shift_JIS lacks.
fn text() -> impl Strategy<Value = String> {
    let pieces = [
        "羽生",
        "a b",
        "\n",
        "\r",
        "1 ７六歩(77)",
        "変化：1手",
        "%TORYO",
        "*",
        "#",
        "\"",
        " 後手：",
        "：",
        "é",
        "〜",
        "¥",
        "😀",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..4)
        .prop_map(|parts| parts.concat())
}

fn random_game(start: Position, choices: &[Index]) -> Game {
    let mut game = Game::new(start);
    for choice in choices {
        let moves = game.position().legal_moves();
        if choice.index(1000) % 50 == 0 && !game.position().in_check() {
            game.play(Move::PASS).unwrap();
        } else if !moves.is_empty() {
            game.play(*choice.get(&moves)).unwrap();
        }
    }
    game
}

prop_compose! {
    /// A game from a handicap or from the middle of another game.
    fn game()(
        handicap in prop::sample::select(Handicap::ALL.to_vec()),
        before in prop_oneof![Just(vec![]), prop::collection::vec(any::<Index>(), 0..150)],
        choices in prop::collection::vec(any::<Index>(), 0..150),
    ) -> Game {
        let mut setup = random_game(handicap.position(), &before).position().setup();
        setup.move_number = 1;
        random_game(setup.try_into().unwrap(), &choices)
    }
}

prop_compose! {
    fn record(format: Format)(
        game in game(),
        texts in prop::array::uniform4(text()),
        termination in prop::option::of(prop::sample::select(SHARED.to_vec())),
        notes in prop::collection::vec(any::<(Index, Index, u16)>(), 0..30),
    ) -> Record {
        let mut record = Record::from(&game);
        record.set_player(Color::Black, &texts[0]);
        record.set_player(Color::White, &texts[1]);
        record.set_header(Header::Event, &texts[2]);
        if let Some(termination) = termination {
            record.finish(termination);
        }
        let mut ids: Vec<_> = record.line(Record::START).collect();
        for (place, choice, time) in notes {
            let id = *place.get(&ids);
            record[id].add_comment(&texts[3]);
            match format {
                _ if record[id].event() == Event::Start => {}
                Format::Kif | Format::Jkf => record[id].set_time(Duration::from_secs(time.into())),
                Format::Csa => record[id].set_time(Duration::from_millis(time.into())),
                _ => {}
            }
            let moves = record[id].position().legal_moves();
            if format != Format::Csa && !moves.is_empty() {
                ids.push(record.add_move(id, *choice.get(&moves)).unwrap());
            }
        }
        record
    }
}

fn format_and_record() -> impl Strategy<Value = (Format, Record)> {
    let formats = prop::sample::select(vec![Format::Kif, Format::Ki2, Format::Csa, Format::Jkf]);
    formats.prop_flat_map(|format| (Just(format), record(format)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn records_survive_writing_and_resaving((format, record) in format_and_record()) {
        let text = record.to_text(format);
        for file in resaved(&text).into_iter().chain([record.to_bytes(format)]) {
            let reading = Record::read(&file).unwrap();
            prop_assert!(reading.record == record && reading.warnings.is_empty(), "{text}");
        }
        prop_assert_eq!(read(&record.to_text(Format::Usi)).game(), record.game());
        let usen = record.to_text(Format::Usen);
        prop_assert_eq!(&read(&usen).to_text(Format::Usen), &usen);
        let (game, kept) = (record.game(), read(&usen).game());
        prop_assert_eq!(Some(kept.moves()), game.moves().split(|mv| mv.is_pass()).next());
    }

    #[test]
    fn every_legal_move_has_a_notation_of_its_own(game in game()) {
        let (position, previous) = (game.position(), game.moves().last().copied());
        for mv in position.legal_moves() {
            let text = japanese::describe(position, mv, previous);
            prop_assert_eq!(japanese::parse(position, &text, previous), Ok(mv), "{}", text);
        }
    }

    #[test]
    fn damaged_files_are_read_or_refused_in_one_line(
        (format, record) in format_and_record(),
        edits in prop::collection::vec(any::<(Index, Index, bool)>(), 20),
    ) {
        let format = if edits[0].2 && edits[1].2 { Format::Usen } else { format };
        let mut text: Vec<char> = record.to_text(format).chars().collect();
        for (place, source, is_removal) in edits {
            let (place, other) = (place.index(text.len()), *source.get(&text));
            let old = std::mem::replace(&mut text[place], other);
            let damaged = text.iter().take(if is_removal { place } else { usize::MAX });
            match Record::read(damaged.collect::<String>().as_bytes()) {
                Ok(reading) => {
                    let rewritten = Record::read(&reading.record.to_bytes(Format::Kif)).unwrap();
                    prop_assert_eq!(rewritten.record.game(), reading.record.game());
                }
                Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
            }
            text[place] = old;
        }
    }
}

#[test]
fn terminations_without_a_word_keep_their_winner() {
    let loser = Color::White;
    for termination in [Termination::Try, Termination::Forfeit { loser }, Termination::SealedMove] {
        let mut record = read("startpos moves 7g7f");
        record.finish(termination);
        assert_eq!(read(&record.to_text(Format::Kif)), record);
        assert_eq!(read(&record.to_text(Format::Ki2)), record);
        assert_eq!(read(&record.to_text(Format::Csa)).winner(), record.winner());
    }
}

#[test]
fn a_perpetual_check_is_recognised_from_the_moves() {
    let mut record =
        read(&format!("8k/9/9/9/9/9/9/9/K6R1 b - 1 moves{}", " 2i1i 1a2a 1i2i 2a1a".repeat(3)));
    record.finish(record.game().repetition().unwrap().into());
    assert_eq!(record.termination(), Some(Termination::PerpetualCheck { loser: Color::Black }));
    for format in [Format::Kif, Format::Ki2, Format::Csa] {
        assert_eq!(read(&record.to_text(format)), record);
    }
}

#[test]
fn a_kif_file_is_shift_jis_unless_that_would_lose_text() {
    let mut record = Record::new(Position::start());
    record.set_player(Color::Black, "髙橋");
    assert!(record.to_bytes(Format::Kif).starts_with(b"#KIF version=2.0 encoding=Shift_JIS\r\n"));
    record.set_player(Color::White, "René");
    assert!(record.to_bytes(Format::Kif).starts_with(b"#KIF version=2.0 encoding=UTF-8\r\n"));
}

#[test]
fn a_name_cannot_add_a_statement_to_csa() {
    let mut record = Record::new(Position::start());
    record.set_player(Color::Black, "Smith, J,+7776FU,%TORYO");
    let read_back = read(&record.to_text(Format::Csa));
    assert_eq!(read_back.player(Color::Black), Some("Smith, J，+7776FU，%TORYO"));
    assert_eq!(read_back.game(), Game::default());
}
