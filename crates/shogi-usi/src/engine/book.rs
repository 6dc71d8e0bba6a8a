//! Playing from the opening book.

use std::{cmp, mem, path::Path};

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use shogi_core::{Color, Game, Move, Position};
use shogi_formats::book::{Access, Book, BookError, BookMove, Entry, Rejection};
use shogi_search::Decision;

use super::{
    book_files,
    report::{Answer, move_list},
    seed::fresh_seed,
};
use crate::{options::BookSettings, output::Output, paths::Stamp};

/// The most bad lines of one position that are worth a message each.
const MAX_REPORTED_LINES: usize = 10;

pub(super) struct OpeningBook {
    /// What the book was last opened and checked for.
    settings: Option<BookSettings>,
    /// The first that has a position speaks for it.
    files: Vec<OpenFile>,
    random: Xoshiro256PlusPlus,
}

struct OpenFile {
    source: (Stamp, Access),
    book: Book,
}

impl Default for OpeningBook {
    fn default() -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(fresh_seed());
        Self { settings: None, files: Vec::new(), random }
    }
}

impl OpeningBook {
    /// Opens the book, unless it is open and unchanged, and says what the user should know of it.
    pub(super) fn refresh(&mut self, settings: &BookSettings, output: &Output) {
        self.settings = Some(settings.clone());
        let mut earlier = mem::take(&mut self.files);
        for path in book_files::find(settings, output) {
            match OpenFile::new(&path, &mut earlier, settings, output) {
                Ok(file) => self.files.push(file),
                Err(error) => {
                    output.say(format_args!("cannot use the book {}: {error}", path.display()));
                }
            }
        }
    }

    /// Whether the built-in book may play in `game`: a book is wanted, and no file serves as one.
    pub(super) fn allows_builtin(&self, game: &Game, settings: &BookSettings) -> bool {
        book_files::is_wanted(settings)
            && self.files.is_empty()
            && game.position().move_number() <= settings.last_move
    }

    /// The book's choice in the current position of `game`, if it has one.
    pub(super) fn answer(
        &mut self,
        game: &Game,
        settings: &BookSettings,
        output: &Output,
    ) -> Option<Answer> {
        if self.settings.as_ref() != Some(settings) {
            self.refresh(settings, output);
        }
        let (position, earlier) = game.positions().split_last()?;
        // A book knows no history, and could go round in a circle to a draw or a perpetual check.
        let repeats = earlier.iter().any(|earlier| earlier.repeats(position));
        if self.files.is_empty()
            || repeats
            || position.move_number() > settings.last_move
            || self.random.random_ratio(settings.ignore_percent, 100)
        {
            return None;
        }

        let moves = playable_moves(&mut self.files, position, settings, output);
        let weighted = moves.choose_weighted(&mut self.random, |choice| choice.count as f64);
        let weighted = weighted.ok().filter(|_| settings.weigh_by_count);
        let choice = weighted.or_else(|| moves.choose(&mut self.random))?;

        let line = line(&mut self.files, position, choice, settings);
        let shown = move_list(&line[..line.len().min(settings.line_length)]);
        let BookMove { depth, score, .. } = choice;
        Some(Answer {
            info: vec![
                "info string book move".to_owned(),
                format!("info depth {depth} multipv 1 score cp {score} nodes 0 time 0 pv {shown}"),
            ],
            decision: Decision::Play { best: choice.mv, ponder: line.get(1).copied() },
        })
    }
}

impl OpenFile {
    /// Takes the file from among those that were open `earlier`, unless it has changed.
    fn new(
        path: &Path,
        earlier: &mut Vec<Self>,
        settings: &BookSettings,
        output: &Output,
    ) -> Result<Self, BookError> {
        let access = if settings.on_the_fly { Access::OnTheFly } else { Access::Indexed };
        let source = (Stamp::of(path.to_owned()), access);
        let mut book = match earlier.iter().position(|file| file.source == source) {
            Some(place) => earlier.swap_remove(place).book,
            None => Book::open(path, access)?,
        };
        output.say(format_args!("book: {}, {book}", path.display()));

        // What the colour with the lower limit of depth cannot use, the other cannot either.
        let [black, white] = Color::ALL;
        let laxer = cmp::min_by_key(black, white, |&color| settings.filters(color).least_depth);
        if let Some(rejection) = book.rejected_by(&settings.filters(laxer))? {
            let reason = explain(rejection, laxer, settings);
            output.say(format_args!("the book options reject this whole book; {reason}"));
        }
        Ok(Self { source, book })
    }
}

fn probe(
    files: &mut [OpenFile],
    position: &Position,
    settings: &BookSettings,
) -> Result<Entry, BookError> {
    let mut entries = files.iter_mut().map(|file| file.book.probe(position, settings.matching));
    let is_blank = |entry: &Entry| entry.moves.is_empty() && entry.skipped.is_empty();
    entries.find(|entry| !entry.as_ref().is_ok_and(is_blank)).unwrap_or(Ok(Entry::default()))
}

fn playable_moves(
    files: &mut [OpenFile],
    position: &Position,
    settings: &BookSettings,
    output: &Output,
) -> Vec<BookMove> {
    let entry = probe(files, position, settings).unwrap_or_else(|error| {
        output.say(format_args!("cannot read the book: {error}"));
        Entry::default()
    });
    for skipped in entry.skipped.iter().take(MAX_REPORTED_LINES) {
        output.say(format_args!("skipping {skipped}"));
    }
    let mover = position.side_to_move();
    settings.filters(mover).apply(mover, entry.moves).unwrap_or_else(|rejection| {
        let reason = explain(rejection, mover, settings);
        output.say(format_args!("no book move is played here; {reason}"));
        Vec::new()
    })
}

/// `choice`, its reply, and then the book's first moves. It reaches the move to ponder on even if
/// that is not to be shown.
fn line(
    files: &mut [OpenFile],
    position: &Position,
    choice: &BookMove,
    settings: &BookSettings,
) -> Vec<Move> {
    let mut position = position.clone();
    let mut line = Vec::new();
    let mut next = Some((choice.mv, choice.reply));
    while let Some((mv, reply)) = next {
        position.make(mv);
        line.push(mv);
        if line.len() >= settings.line_length.max(2) {
            break;
        }
        next = reply.map(|reply| (reply, None)).or_else(|| {
            let entry = probe(files, &position, settings).ok()?;
            entry.moves.first().map(|first| (first.mv, first.reply))
        });
    }
    line
}

/// Names the option to change.
fn explain(rejection: Rejection, mover: Color, settings: &BookSettings) -> &'static str {
    match rejection {
        Rejection::Depth => match (settings.least_depths[mover], mover) {
            (None, _) => "depths are below BookDepthLimit",
            (Some(_), Color::Black) => "depths are below BookDepthBlackLimit",
            (Some(_), Color::White) => "depths are below BookDepthWhiteLimit",
        },
        Rejection::Score(Color::Black) => "scores are below BookEvalBlackLimit",
        Rejection::Score(Color::White) => "scores are below BookEvalWhiteLimit",
        _ => "see the book options",
    }
}
