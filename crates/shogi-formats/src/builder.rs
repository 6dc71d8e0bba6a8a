//! Growing a record from a file, move by move. Every format's reader hands its moves to this, so
//! that all treat fouls, endings and limits alike.

use std::time::Duration;

use shogi_core::{Color, Ending, IllegalMove, Move, Origin, Position, Square};

use crate::{
    Node, NodeId, ReadError, Record, Termination,
    error::{Cause, Concern, Excerpt},
    japanese::NotationError,
    read::Warnings,
};

/// The most moves and ends in a record, all variations together.
pub(crate) const MAX_MOVES: usize = 200_000;
/// The most variations that may lie one inside another.
pub(crate) const MAX_NESTING: usize = 256;

/// A move as a file has it.
pub(crate) struct Entry<'a> {
    pub(crate) line: usize,
    pub(crate) text: &'a str,
    /// The move number, in formats that write one.
    pub(crate) number: Option<u64>,
    /// The destination, unless it is that of the move before.
    pub(crate) to: Option<Square>,
    /// What the text means in [`Builder::position`]. The move may be illegal.
    pub(crate) meaning: Result<Move, NotationError>,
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
/// then is it known whether an illegal move was the foul that ended the game or a broken file.
#[derive(Default)]
struct Tail {
    offence: Option<Offence>,
    termination: Option<Termination>,
    /// How many move numbers these have used up.
    numbers: u64,
    time: Option<Duration>,
    comments: Vec<String>,
}

struct Offence {
    line: usize,
    number: u64,
    text: Excerpt,
    mv: Option<Move>,
    reason: NotationError,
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
        self.node().played().map(Move::to).or(self.before_start)
    }

    /// The number of the last move or ending.
    pub(crate) fn last_number(&self) -> u64 {
        self.tip.number + self.tail.numbers
    }

    /// How the current line has ended.
    pub(crate) fn termination(&self) -> Option<Termination> {
        self.tail.termination
    }

    /// Who wins if the current line ends so. An illegal last move loses, whatever follows it.
    pub(crate) fn winner(&self, termination: Termination) -> Option<Color> {
        match &self.tail.offence {
            Some(offence) => Some(!self.offender(offence)),
            None => termination.winner(self.position().side_to_move()),
        }
    }

    pub(crate) fn play(&mut self, entry: Entry<'_>) -> Result<(), ReadError> {
        if let Some(offence) = &self.tail.offence {
            if self.tail.numbers > 1 || !offence.is_punished_on(entry.to, self.position()) {
                return Err(offence.error());
            }
            self.tail.numbers += 1;
            self.comment(entry.text);
            return Ok(());
        }
        let number = self.check_number(entry.line, entry.number)?;
        self.resume(&entry)?;
        let added = entry.meaning.and_then(|mv| Ok(self.record.add_move(self.tip.id, mv)?));
        match added {
            Ok(id) => self.advance(id, number).map_err(|cause| cause.at(entry.line)),
            Err(reason) => {
                let (line, text, mv) = (entry.line, entry.text.into(), entry.meaning.ok());
                self.tail.offence = Some(Offence { line, number, text, mv, reason });
                self.tail.numbers = 1;
                Ok(())
            }
        }
    }

    /// A gap in the numbers means that a move is missing. An ending may or may not use one up.
    pub(crate) fn check_number(&self, line: usize, written: Option<u64>) -> Result<u64, ReadError> {
        let expected = self.tip.number + 1;
        match written.unwrap_or(expected) {
            found if (expected..=self.last_number() + 1).contains(&found) => Ok(found),
            found => Err(Cause::OutOfSequence { found, expected }.at(line)),
        }
    }

    /// Play may go on after an adjournment, but after no other ending.
    fn resume(&mut self, entry: &Entry<'_>) -> Result<(), ReadError> {
        let tail = std::mem::take(&mut self.tail);
        match tail.termination {
            None | Some(Termination::Interruption | Termination::SealedMove) => {
                tail.comments.iter().for_each(|comment| self.comment(comment));
                Ok(())
            }
            Some(_) => Err(Cause::AfterTheEnd(entry.text.into()).at(entry.line)),
        }
    }

    fn advance(&mut self, id: NodeId, number: u64) -> Result<(), Cause> {
        let nesting = self.tip.nesting + usize::from(self.node().children().len() > 1);
        self.path.push(std::mem::replace(&mut self.tip, Place { id, number, nesting }));
        if nesting > MAX_NESTING { Err(Cause::TooDeep) } else { self.grow() }
    }

    fn grow(&mut self) -> Result<(), Cause> {
        self.size += 1;
        if self.size > MAX_MOVES { Err(Cause::TooManyMoves) } else { Ok(()) }
    }

    /// Ends the current line. Some programs add a second ending, and then the first one counts.
    pub(crate) fn end(&mut self, termination: Termination) {
        self.tail.termination.get_or_insert(termination);
        self.tail.numbers += 1;
    }

    /// Ends the current line, in place of any ending that it has.
    pub(crate) fn conclude(&mut self, termination: Termination) {
        self.tail.termination = Some(termination);
    }

    fn has_tail(&self) -> bool {
        self.tail.offence.is_some() || self.tail.termination.is_some()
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
        self.close(warnings)?;
        while self.tip.number >= number {
            self.tip = self.path.pop().ok_or(Cause::NoSuchBranch(number).at(line))?;
        }
        self.grow().map_err(|cause| cause.at(line))
    }

    pub(crate) fn finish(mut self, warnings: &mut Warnings) -> Result<Record, ReadError> {
        self.close(warnings)?;
        Ok(self.record)
    }

    fn close(&mut self, warnings: &mut Warnings) -> Result<(), ReadError> {
        let Tail { offence, mut termination, time, mut comments, .. } =
            std::mem::take(&mut self.tail);
        if let Some(offence) = offence {
            // Text that is no move at all is believed to be a foul only if the record says so.
            if offence.mv.is_none() && !matches!(termination, Some(Termination::Foul { .. })) {
                return Err(offence.error());
            }
            let (loser, Offence { line, number, reason, .. }) = (self.offender(&offence), &offence);
            let text = offence.name();
            comments.insert(0, format!("反則手 {text}: {reason}"));
            warnings.add(*line, Concern::Foul { loser, number: *number, text, reason: *reason });
            termination = Some(Termination::Foul { loser });
        }
        if let Some(termination) = termination {
            let id = self.record.add_end(self.tip.id, self.recognise_perpetual_check(termination));
            time.into_iter().for_each(|time| self.record[id].set_time(time));
            comments.iter().for_each(|comment| self.record[id].add_comment(comment));
        }
        self.in_main_line = false;
        Ok(())
    }

    fn offender(&self, offence: &Offence) -> Color {
        let side_to_move = self.position().side_to_move();
        if matches!(offence.reason, NotationError::OutOfTurn(_)) {
            !side_to_move
        } else {
            side_to_move
        }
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

impl Offence {
    fn error(&self) -> ReadError {
        let Self { line, number, reason, .. } = *self;
        Cause::Unplayable { number, text: self.text.clone(), reason }.at(line)
    }

    /// The move as written, and as in USI if that is different.
    fn name(&self) -> String {
        match self.mv.map(|mv| mv.to_string()) {
            Some(usi) if usi != self.text.0 => format!("{} = {usi}", self.text.0),
            _ => self.text.0.clone(),
        }
    }

    /// Whether a move to `to` takes the king that this left in check, as some servers record.
    fn is_punished_on(&self, to: Option<Square>, position: &Position) -> bool {
        let Some(mv) = self.mv.filter(|_| self.reason == IllegalMove::KingInCheck.into()) else {
            return false;
        };
        let king = position.king(position.side_to_move());
        let has_moved = king.is_some_and(|king| mv.origin() == Origin::Board(king));
        Some(to.unwrap_or(mv.to())) == if has_moved { Some(mv.to()) } else { king }
    }
}
