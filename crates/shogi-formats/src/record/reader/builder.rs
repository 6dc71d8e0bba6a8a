//! Growing a record from a file, move by move. Every format's reader hands its moves to this, so
//! that all treat fouls, endings and limits alike.

use std::time::Duration;

use shogi_core::{Color, Ending, IllegalMove, Move, Position, Square};

use super::{
    error::{Cause, Excerpt, Expected, ReadError},
    offence::Offence,
    warning::{Concern, Warnings},
};
use crate::{Node, NodeId, Record, Termination, japanese::NotationError};

/// The most moves and ends in a record, all variations together.
const MAX_NODES: usize = 200_000;
/// The most variations that may lie one inside another.
pub(crate) const MAX_NESTING: usize = 256;

/// A move as a file has it.
pub(crate) struct WrittenMove<'a> {
    pub(crate) line: usize,
    pub(crate) text: &'a str,
    /// The move number, in formats that write one.
    pub(crate) number: Option<u64>,
    /// The destination, unless it is that of the move before.
    pub(crate) to: Option<Square>,
    /// What the text means in [`Builder::position`]. The move may be illegal.
    pub(crate) meaning: Result<Move, NotationError>,
}

impl<'a> WrittenMove<'a> {
    pub(crate) fn pass(line: usize, text: &'a str) -> Self {
        Self { line, text, number: None, to: None, meaning: Ok(Move::PASS) }
    }

    /// A move that the file gives by its squares alone.
    pub(crate) fn by_squares(line: usize, text: &'a str, mv: Move, position: &Position) -> Self {
        // With no piece to move, it is a slip of the pen and not a foul on the board.
        let meaning = match position.check_move(mv) {
            Err(reason @ (IllegalMove::NoPiece | IllegalMove::OpponentsPiece)) => {
                Err(reason.into())
            }
            _ => Ok(mv),
        };
        Self { line, text, number: None, to: Some(mv.to()), meaning }
    }
}

pub(crate) struct Builder {
    pub(crate) record: Record,
    /// Where the move that led to the start went, if the file says.
    pub(crate) before_start: Option<Square>,
    /// The last move of the current line, or the start.
    tip: Place,
    /// The places before the tip, from the start on.
    path: Vec<Place>,
    tail: Tail,
    size: usize,
    in_main_line: bool,
}

#[derive(Clone, Copy)]
struct Place {
    id: NodeId,
    number: u64,
    /// How many variations deep this is.
    nesting: usize,
}

/// What has come after the last legal move. It is held back until the line closes, because only
/// then is it known whether an illegal move ended the game, and whether a strange word did.
#[derive(Default)]
struct Tail {
    offence: Option<Offence>,
    /// Whether more moves follow the offence. They are kept among the comments.
    played_on: bool,
    unknown_ending: Option<UnknownEnding>,
    termination: Option<Termination>,
    /// How many move numbers these have used up.
    numbers: u64,
    time: Option<Duration>,
    comments: Vec<String>,
}

struct UnknownEnding {
    line: usize,
    text: Excerpt,
    /// What it should have been, if moves follow it.
    expected: Expected,
}

impl Builder {
    /// Starts a record whose first move has the number `first_number`.
    pub(crate) fn new(record: Record, first_number: u64) -> Self {
        let tip = Place { id: Record::START, number: first_number.saturating_sub(1), nesting: 0 };
        Self {
            record,
            before_start: None,
            tip,
            path: Vec::new(),
            tail: Tail::default(),
            size: 0,
            in_main_line: true,
        }
    }

    fn node(&self) -> &Node {
        &self.record[self.tip.id]
    }

    /// The position after the last legal move.
    pub(crate) fn position(&self) -> &Position {
        self.node().position()
    }

    /// Where the last legal move went.
    pub(crate) fn previous(&self) -> Option<Square> {
        self.node().played().map_or(self.before_start, |mv| (!mv.is_pass()).then(|| mv.to()))
    }

    /// The number of the last move or ending.
    pub(crate) fn last_number(&self) -> u64 {
        self.tip.number + self.tail.numbers
    }

    /// How the current line has ended.
    pub(crate) fn termination(&self) -> Option<Termination> {
        self.tail.termination
    }

    /// Whether the current line has ended, in a way that is known or not.
    pub(crate) fn has_ended(&self) -> bool {
        self.tail.termination.is_some() || self.tail.unknown_ending.is_some()
    }

    /// Whether the current line has gone on after an illegal move, so that its position is unknown.
    pub(crate) fn has_played_on(&self) -> bool {
        self.tail.played_on
    }

    /// Who wins if the current line ends so. An illegal last move loses, whatever follows it.
    pub(crate) fn winner(&self, termination: Termination) -> Option<Color> {
        match &self.tail.offence {
            Some(_) if self.tail.played_on => None,
            Some(offence) => Some(!offence.offender(self.position())),
            None => termination.winner(self.position().side_to_move()),
        }
    }

    pub(crate) fn play(&mut self, written: WrittenMove<'_>) -> Result<(), ReadError> {
        if let Some(UnknownEnding { line, text, expected }) = self.tail.unknown_ending.take() {
            return Err(Cause::Malformed { text, expected }.at(line));
        }
        if let Some(offence) = &self.tail.offence {
            if self.tail.numbers > 1 || !offence.is_punished_on(written.to, self.position()) {
                offence.mv.ok_or_else(|| offence.error())?;
                self.tail.played_on = true;
            }
            self.tail.numbers += 1;
            self.comment(written.text);
            return self.grow(written.line);
        }
        let number = self.check_number(written.line, written.number)?;
        self.resume(&written)?;
        let added = written.meaning.and_then(|mv| Ok(self.record.add_move(self.tip.id, mv)?));
        match added {
            Ok(id) => self.advance(written.line, id, number),
            Err(reason) => {
                let (line, text, mv) = (written.line, written.text.into(), written.meaning.ok());
                self.tail.offence = Some(Offence { line, number, text, mv, reason });
                self.tail.numbers = 1;
                Ok(())
            }
        }
    }

    /// A gap in the numbers means that a move is missing. An ending may or may not use one up.
    pub(crate) fn check_number(&self, line: usize, number: Option<u64>) -> Result<u64, ReadError> {
        let expected = self.tip.number + 1;
        match number.unwrap_or(expected) {
            found if (expected..=self.last_number() + 1).contains(&found) => Ok(found),
            found => Err(Cause::OutOfSequence { found, expected }.at(line)),
        }
    }

    /// Play may go on after an adjournment, but after no other ending.
    fn resume(&mut self, written: &WrittenMove<'_>) -> Result<(), ReadError> {
        let tail = std::mem::take(&mut self.tail);
        match tail.termination {
            None | Some(Termination::Interruption | Termination::SealedMove) => {
                tail.comments.iter().for_each(|comment| self.comment(comment));
                Ok(())
            }
            Some(_) => Err(Cause::AfterTheEnd(written.text.into()).at(written.line)),
        }
    }

    fn advance(&mut self, line: usize, id: NodeId, number: u64) -> Result<(), ReadError> {
        let nesting = self.tip.nesting + usize::from(self.node().children().len() > 1);
        self.path.push(std::mem::replace(&mut self.tip, Place { id, number, nesting }));
        if nesting > MAX_NESTING {
            return Err(Cause::TooDeep { limit: MAX_NESTING }.at(line));
        }
        self.grow(line)
    }

    fn grow(&mut self, line: usize) -> Result<(), ReadError> {
        self.size += 1;
        if self.size > MAX_NODES {
            Err(Cause::TooManyMoves { limit: MAX_NODES }.at(line))
        } else {
            Ok(())
        }
    }

    /// Ends the current line with the word `text`. Some programs add a second ending, and then the
    /// first one counts.
    pub(crate) fn end(&mut self, text: &str, termination: Termination) {
        self.tail.termination.get_or_insert(termination);
        self.tail.numbers += 1;
        if self.tail.played_on {
            self.comment(text);
        }
    }

    /// Ends the current line with a word that is not known. If no move has come before it or one
    /// comes after it, it is no ending, and the error says what was `expected`.
    pub(crate) fn end_unknown(
        &mut self,
        line: usize,
        text: &str,
        expected: Expected,
    ) -> Result<(), ReadError> {
        if self.size == 0 && self.tail.offence.is_none() {
            return Err(Cause::malformed(text, expected).at(line));
        }
        self.tail.unknown_ending.get_or_insert(UnknownEnding { line, text: text.into(), expected });
        self.tail.numbers += 1;
        self.comment(text);
        Ok(())
    }

    /// Ends the current line, in place of any ending that it has.
    pub(crate) fn conclude(&mut self, termination: Termination) {
        self.tail.termination = Some(termination);
    }

    fn has_tail(&self) -> bool {
        self.tail.offence.is_some() || self.has_ended()
    }

    /// Sets the time of the last move or ending.
    pub(crate) fn time(&mut self, time: Duration) {
        if self.has_tail() {
            self.tail.time.get_or_insert(time);
        } else if self.tip.id != Record::START {
            self.record[self.tip.id].set_time(time);
        }
    }

    /// Adds to the comment on the last move or ending.
    pub(crate) fn comment(&mut self, text: &str) {
        if self.has_tail() {
            self.tail.comments.push(text.to_owned());
        } else {
            self.record[self.tip.id].add_comment(text);
        }
    }

    /// Closes the current line and goes back along it, to just before move `number`.
    pub(crate) fn branch(
        &mut self,
        line: usize,
        number: u64,
        warnings: &mut Warnings,
    ) -> Result<(), ReadError> {
        if number > self.last_number() + 1 {
            return Err(Cause::NoSuchBranch(number).at(line));
        }
        let has_foul = self.tail.offence.as_ref().is_some_and(|offence| offence.mv.is_some());
        if has_foul && number > self.tip.number + 1 {
            // It branches off beyond the illegal move, so it joins the comment too.
            let tail = &mut self.tail;
            (tail.played_on, tail.termination, tail.unknown_ending) = (true, None, None);
            tail.numbers = number - 1 - self.tip.number;
            self.comment(&format!("変化：{number}手"));
            return self.grow(line);
        }
        self.close(warnings)?;
        while self.tip.number >= number {
            self.tip = self.path.pop().ok_or(Cause::NoSuchBranch(number).at(line))?;
        }
        self.grow(line)
    }

    pub(crate) fn finish(mut self, warnings: &mut Warnings) -> Result<Record, ReadError> {
        self.close(warnings)?;
        Ok(self.record)
    }

    fn close(&mut self, warnings: &mut Warnings) -> Result<(), ReadError> {
        let Tail {
            offence, played_on, unknown_ending, mut termination, time, mut comments, ..
        } = std::mem::take(&mut self.tail);
        if let Some(offence) = offence {
            // Text that is no move at all is believed to be a foul only if the record says so.
            if offence.mv.is_none() && !matches!(termination, Some(Termination::Foul { .. })) {
                return Err(offence.error());
            }
            let Offence { line, number, reason, .. } = offence;
            let (text, loser) = (offence.name(), offence.offender(self.position()));
            comments.insert(0, format!("反則手 {text}: {reason}"));
            let (concern, ending) = if played_on {
                // The result that the file gives belongs to a position that is not reached.
                (Concern::PlayedOn { number, text, reason }, Termination::Interruption)
            } else {
                (Concern::Foul { loser, number, text, reason }, Termination::Foul { loser })
            };
            warnings.add(line, concern);
            termination = Some(ending);
        }
        if let Some(UnknownEnding { line, text, .. }) = unknown_ending {
            warnings.add(line, Concern::UnknownEnding(text));
            termination.get_or_insert(Termination::Interruption);
        }
        if let Some(termination) = termination {
            let id = self.record.add_end(self.tip.id, self.recognise_perpetual_check(termination));
            time.into_iter().for_each(|time| self.record[id].set_time(time));
            comments.iter().for_each(|comment| self.record[id].add_comment(comment));
        }
        self.in_main_line = false;
        Ok(())
    }

    /// The formats write a perpetual check like any other foul, but the moves tell it apart.
    fn recognise_perpetual_check(&self, termination: Termination) -> Termination {
        match termination {
            Termination::Foul { loser }
                if self.in_main_line
                    && self.record.game().repetition()
                        == Some(Ending::PerpetualCheck { winner: !loser }) =>
            {
                Termination::PerpetualCheck { loser }
            }
            _ => termination,
        }
    }
}
