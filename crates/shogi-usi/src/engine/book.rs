//! Playing from the opening book.

use std::path::{Path, PathBuf};

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use shogi_core::{Color, Game, Move, Position};
use shogi_formats::book::{Access, Book, BookError, BookMove, Entry, Rejection};
use shogi_search::Decision;

use super::{report::move_list, think::Answer};
use crate::{
    options::{BookSettings, DEFAULT_BOOK, DEFAULT_BOOK_DIR},
    output::Output,
    paths::{self, Stamp},
};

/// The `BookFile` that means none.
const NO_BOOK: &str = "no_book";

/// The most bad lines of one position that are worth a message each.
const MAX_REPORTED_LINES: usize = 10;

pub(super) struct OpeningBook {
    /// What the book was last opened and checked for.
    settings: Option<BookSettings>,
    source: Option<(Stamp, Access)>,
    book: Option<Book>,
    random: Xoshiro256PlusPlus,
}

impl Default for OpeningBook {
    fn default() -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(super::fresh_seed());
        Self { settings: None, source: None, book: None, random }
    }
}

impl OpeningBook {
    /// Opens the book, unless it is open and unchanged, and says what the user should know of it.
    pub(super) fn refresh(&mut self, settings: &BookSettings, output: &Output) {
        self.settings = Some(settings.clone());
        let Some(path) = find(settings, output) else {
            (self.source, self.book) = (None, None);
            return;
        };
        if let Err(error) = self.open(&path, settings, output) {
            output.say(format_args!("cannot use the book {}: {error}", path.display()));
            self.book = None;
        }
    }

    fn open(
        &mut self,
        path: &Path,
        settings: &BookSettings,
        output: &Output,
    ) -> Result<(), BookError> {
        let access = if settings.on_the_fly { Access::OnTheFly } else { Access::Indexed };
        let source = Some((Stamp::of(path.to_owned()), access));
        let unchanged = self.book.take().filter(|_| self.source == source);
        let book = self.book.insert(unchanged.map_or_else(|| Book::open(path, access), Ok)?);
        self.source = source;
        output.say(format_args!("book: {}, {book}", path.display()));
        if let Some(rejection) = book.rejected_by(&settings.filters)? {
            output.say(format_args!(
                "the book options reject this whole book; {}",
                explain(rejection)
            ));
        }
        Ok(())
    }

    /// Whether the built-in book may play in `game`: a book is wanted, and no file serves as one.
    pub(super) fn allows_builtin(&self, game: &Game, settings: &BookSettings) -> bool {
        settings.enabled
            && settings.file.as_deref() != Some(Path::new(NO_BOOK))
            && self.book.is_none()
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
        let book = self.book.as_mut()?;
        let (position, earlier) = game.positions().split_last()?;
        // A book knows no history, and could go round in a circle to a draw or a perpetual check.
        let repeats = earlier.iter().any(|earlier| earlier.repeats(position));
        if repeats
            || position.move_number() > settings.last_move
            || self.random.random_ratio(settings.ignore_percent, 100)
        {
            return None;
        }

        let moves = playable_moves(book, position, settings, output);
        let weighted = moves.choose_weighted(&mut self.random, |choice| choice.count as f64);
        let weighted = weighted.ok().filter(|_| settings.weigh_by_count);
        let choice = weighted.or_else(|| moves.choose(&mut self.random))?;

        let line = line(book, position, choice, settings);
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

/// The file to open. The default one is passed over if it is not there.
fn find(settings: &BookSettings, output: &Output) -> Option<PathBuf> {
    let file =
        settings.file.as_ref().filter(|&file| settings.enabled && file != Path::new(NO_BOOK))?;
    let folder = settings.folder.clone().unwrap_or_default();
    let path = paths::find(&folder.join(file));
    let is_default = folder == Path::new(DEFAULT_BOOK_DIR) && file == Path::new(DEFAULT_BOOK);
    if !is_default || path.exists() {
        return Some(path);
    }
    let mut others = paths::entries(&paths::find(&folder));
    others.retain(|path| paths::has_extension(path, "db"));
    if !others.is_empty() {
        output.say(format_args!("to use {}, name it in BookFile", paths::list(&others)));
    }
    None
}

fn playable_moves(
    book: &mut Book,
    position: &Position,
    settings: &BookSettings,
    output: &Output,
) -> Vec<BookMove> {
    let entry = book.probe(position, settings.matching).unwrap_or_else(|error| {
        output.say(format_args!("cannot read the book: {error}"));
        Entry::default()
    });
    for skipped in entry.skipped.iter().take(MAX_REPORTED_LINES) {
        output.say(format_args!("skipping {skipped}"));
    }
    settings.filters.apply(position.side_to_move(), entry.moves).unwrap_or_else(|rejection| {
        output.say(format_args!("no book move is played here; {}", explain(rejection)));
        Vec::new()
    })
}

/// `choice`, its reply, and then the book's first moves. It reaches the move to ponder on even if
/// that is not to be shown.
fn line(
    book: &mut Book,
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
            let entry = book.probe(&position, settings.matching).ok()?;
            entry.moves.first().map(|first| (first.mv, first.reply))
        });
    }
    line
}

/// Names the option to change.
fn explain(rejection: Rejection) -> &'static str {
    match rejection {
        Rejection::Depth => "depths are below BookDepthLimit",
        Rejection::Score(Color::Black) => "scores are below BookEvalBlackLimit",
        Rejection::Score(Color::White) => "scores are below BookEvalWhiteLimit",
        _ => "see the book options",
    }
}
