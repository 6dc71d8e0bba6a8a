//! Narigoma's file of self-play games.
//!
//! The file is [`MAGIC`] and a 16-bit version, then any number of games. The header may come again
//! between games, so files can be joined end to end. Numbers are little-endian.
//!
//! | Bytes | Field of a game |
//! |---|---|
//! | 1 | winner: 0 Black, 1 White, 2 nobody |
//! | 1 | length of the SFEN; 0 for the start of an even game |
//! | 2 | number of moves |
//! | | the SFEN |
//! | 4 each | [`Move::to_bits`], then the score, or -32768 for none |
//! | 4 | CRC-32 of all the above |

use std::io::{self, BufRead, Write};

use shogi_core::{Color, Move, Position};

use super::input::{TrainingError, read_more};

const MAGIC: &[u8; 8] = b"NRGMGAME";
const VERSION: u16 = 1;
const WINNERS: [Option<Color>; 3] = [Some(Color::Black), Some(Color::White), None];
const NO_SCORE: i16 = i16::MIN;

/// A game with the scores that its players gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    /// The starting position.
    pub start: Position,
    /// The moves, which are legal in any game that was read from a file.
    pub moves: Vec<ScoredMove>,
    /// Who won, unless the game was drawn.
    pub winner: Option<Color>,
}

/// A move, and what the search that chose it thought of the position before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredMove {
    /// The move played.
    pub mv: Move,
    /// The mover's score with a pawn at 90, from -32,767 up; none if no search chose the move.
    pub score: Option<i16>,
}

/// Writes each game in one piece, so that a run which is killed loses at most the last one.
#[derive(Debug)]
pub struct GameWriter<W> {
    output: W,
    even_start: Position,
}

impl<W: Write> GameWriter<W> {
    /// Writes the header.
    ///
    /// # Errors
    /// Those of `output`.
    pub fn new(mut output: W) -> io::Result<Self> {
        output.write_all(&[MAGIC.as_slice(), &VERSION.to_le_bytes()].concat())?;
        Ok(Self { output, even_start: Position::start() })
    }

    /// Appends `game`.
    ///
    /// # Errors
    /// Those of the output, or `InvalidInput` for a game with a pass or of more than 65,535 moves.
    pub fn write(&mut self, game: &ScoredGame) -> io::Result<()> {
        let count = u16::try_from(game.moves.len()).map_err(|_| {
            io::Error::new(io::ErrorKind::InvalidInput, "a game has more than 65,535 moves")
        })?;
        if game.moves.iter().any(|scored| scored.mv.is_pass()) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "a game has a pass"));
        }
        let sfen =
            if game.start == self.even_start { String::new() } else { game.start.to_string() };
        let sfen_length = u8::try_from(sfen.len()).expect("an SFEN is under 256 bytes");
        let mut record = vec![game.winner.map_or(2, |winner| winner as u8), sfen_length];
        record.extend(count.to_le_bytes());
        record.extend(sfen.bytes());
        for ScoredMove { mv, score } in &game.moves {
            record.extend(mv.to_bits().to_le_bytes());
            record.extend(score.map_or(NO_SCORE, |score| score.max(NO_SCORE + 1)).to_le_bytes());
        }
        record.extend(crc32fast::hash(&record).to_le_bytes());
        self.output.write_all(&record)
    }
}

/// Reads games up to the end of the input or the first error.
#[derive(Debug)]
pub struct GameReader<R> {
    input: R,
    offset: u64,
    failed: bool,
    even_start: Position,
}

impl<R: BufRead> GameReader<R> {
    /// A reader from the start of a file.
    pub fn new(input: R) -> Self {
        Self { input, offset: 0, failed: false, even_start: Position::start() }
    }

    /// Whether the input starts as a file of games does, for as long as it lasts.
    ///
    /// # Errors
    /// Those of `input`, from which nothing is consumed.
    pub fn recognises(input: &mut R) -> io::Result<bool> {
        Ok(input.fill_buf()?.iter().zip(MAGIC).all(|(found, expected)| found == expected))
    }

    fn read_game(&mut self) -> Result<Option<ScoredGame>, TrainingError> {
        loop {
            match self.input.fill_buf()?.first() {
                None => return Ok(None),
                Some(&first) if first == MAGIC[0] || self.offset == 0 => self.read_header()?,
                Some(_) => break,
            }
        }
        let offset = self.offset;
        let damaged = |reason| TrainingError::Damaged { offset, reason };
        let mut record = Vec::new();
        read_more(&mut self.input, &mut record, 4, offset)?;
        let winner = *WINNERS
            .get(usize::from(record[0]))
            .ok_or_else(|| damaged("it does not start with a result".into()))?;
        let sfen_length = usize::from(record[1]);
        let count = usize::from(u16::from_le_bytes([record[2], record[3]]));
        read_more(&mut self.input, &mut record, sfen_length + 4 * count + 4, offset)?;
        self.offset += record.len() as u64;

        let (content, checksum) = record.split_at(record.len() - 4);
        if crc32fast::hash(content).to_le_bytes() != checksum {
            return Err(damaged("its checksum is wrong".into()));
        }
        let (sfen, moves) = content[4..].split_at(sfen_length);
        let start = match String::from_utf8_lossy(sfen).as_ref() {
            "" => self.even_start.clone(),
            sfen => sfen.parse::<Position>().map_err(|error| damaged(error.to_string()))?,
        };
        let moves = replay(start.clone(), moves.as_chunks().0).map_err(damaged)?;
        Ok(Some(ScoredGame { start, moves, winner }))
    }

    fn read_header(&mut self) -> Result<(), TrainingError> {
        let offset = self.offset;
        let mut header = Vec::new();
        for &expected in MAGIC {
            read_more(&mut self.input, &mut header, 1, offset)?;
            if header.last() != Some(&expected) {
                return Err(match offset {
                    0 => TrainingError::NotGames,
                    _ => TrainingError::Damaged { offset, reason: "it is not a game".into() },
                });
            }
        }
        read_more(&mut self.input, &mut header, 2, offset)?;
        self.offset += header.len() as u64;
        match u16::from_le_bytes([header[MAGIC.len()], header[MAGIC.len() + 1]]) {
            VERSION => Ok(()),
            version => Err(TrainingError::Version { offset, version }),
        }
    }
}

impl<R: BufRead> Iterator for GameReader<R> {
    type Item = Result<ScoredGame, TrainingError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let game = self.read_game();
        self.failed = game.is_err();
        game.transpose()
    }
}

/// Decodes the moves, and checks them by playing them.
fn replay(mut position: Position, entries: &[[u8; 4]]) -> Result<Vec<ScoredMove>, String> {
    let mut moves = Vec::with_capacity(entries.len());
    for (number, &[move_low, move_high, score_low, score_high]) in (1..).zip(entries) {
        let mv = Move::from_bits(u16::from_le_bytes([move_low, move_high]))
            .ok_or_else(|| format!("move {number} is not a move"))?;
        position.play(mv).map_err(|reason| format!("move {number}, {mv}, is illegal: {reason}"))?;
        let score = i16::from_le_bytes([score_low, score_high]);
        moves.push(ScoredMove { mv, score: (score != NO_SCORE).then_some(score) });
    }
    Ok(moves)
}
