//! Reviewing many records, each on a core of its own.

use std::{
    fs,
    io::{self, Write},
    num::NonZero,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use serde::Serialize;

use super::{
    analyst::Analyst,
    cache::Cache,
    figures::GameFigures,
    page::{GENERATOR, INDEX, Index, Report},
    profile::Profile,
    request::{self, Arguments},
    review::Review,
    shelf::{Listing, Shelf},
    staff::{Method, Staff},
    summary::{self, PlayerSummary},
};
use crate::{files, language::t, terminal::note};

const DEFAULT_OUTPUT: &str = "narigoma-review";
/// Among the pages, where it is not taken for records.
const CACHE: &str = ".analyses";
/// How much of a record's name goes into that of its page.
const NAME_CHARACTERS: usize = 40;

#[derive(Serialize)]
struct Json<'a> {
    games: &'a [GameFigures],
    players: &'a [Profile],
    unreadable: &'a [String],
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    ensure!(arguments.kif.is_none(), t!("kif-needs-one-record"));
    let first = &arguments.paths[0];
    let root = if first.is_dir() { first } else { files::folder_of(first) };
    let output = arguments.html.clone().unwrap_or_else(|| root.join(DEFAULT_OUTPUT));
    ensure!(!output.is_file(), t!("output-is-file", file = files::name(&output)));
    let index = output.join(INDEX);
    files::check_own(&index, GENERATOR)?;

    let shelf = Shelf::read(&arguments.paths, root)?;
    ensure!(!shelf.games.is_empty(), t!("no-games", file = files::name(first)));
    let chosen = arguments.player.as_deref().map(|name| shelf.player(name)).transpose()?;

    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let count = arguments.staff.engine.threads().unwrap_or(cores).min(shelf.games.len());
    let Staff { method, analysts } = Staff::hire(&arguments.staff, count, 1)?;
    let cache = Cache { folder: output.join(CACHE), signature: &method.signature };
    fs::create_dir_all(&cache.folder)
        .with_context(|| t!("cannot-make-output", file = files::name(&output)))?;
    let work = Work::new(&shelf.games, &method, cache, &output)?;
    let mut games = work.share_among(analysts)?;

    games.sort_by(|a, b| (a.date, &a.file).cmp(&(b.date, &b.file)));
    let mut players = Profile::all(&games);
    players.sort_by_key(|profile| chosen.is_some() && profile.name.as_deref() != chosen);
    let page =
        Index { games: &games, players: &players, unreadable: &shelf.complaints, method: &method };
    files::write(&index, page.html().as_bytes())?;
    note(&t!("wrote", file = files::name(&index)));
    if arguments.open {
        request::show(&index);
    }

    if arguments.json {
        let json = Json { games: &games, players: &players, unreadable: &shelf.unreadable };
        summary::print_json(&method.engine, json)?;
    } else {
        write!(io::stdout(), "{}", PlayerSummary(&players[0]))?;
    }
    let broken = shelf.unreadable.len();
    ensure!(broken == 0, t!("some-unreadable", broken = broken, all = broken + games.len()));
    Ok(())
}

/// The games to review, which the analysts take one by one.
struct Work<'a> {
    games: &'a [Listing],
    next: AtomicUsize,
    method: &'a Method,
    cache: Cache<'a>,
    output: &'a Path,
    bar: ProgressBar,
}

impl<'a> Work<'a> {
    fn new(
        games: &'a [Listing],
        method: &'a Method,
        cache: Cache<'a>,
        output: &'a Path,
    ) -> Result<Self> {
        let bar = request::progress_bar(games.iter().map(|game| game.moves + 1).sum())?;
        Ok(Self { games, next: AtomicUsize::new(0), method, cache, output, bar })
    }

    fn share_among(&self, analysts: Vec<Analyst>) -> Result<Vec<GameFigures>> {
        let figures = thread::scope(|scope| {
            let mut workers = Vec::new();
            for analyst in analysts {
                let builder = thread::Builder::new().stack_size(shogi_search::STACK_SIZE);
                workers.push(builder.spawn_scoped(scope, || self.work_through(analyst))?);
            }
            let mut figures = Vec::new();
            for worker in workers {
                figures.extend(worker.join().map_err(|_| anyhow!(t!("crashed")))??);
            }
            Ok(figures)
        });
        self.bar.finish_and_clear();
        figures
    }

    fn work_through(&self, mut analyst: Analyst) -> Result<Vec<GameFigures>> {
        let games = std::iter::from_fn(|| self.games.get(self.next.fetch_add(1, Relaxed)));
        let figures: Result<_> = games.map(|game| self.review(game, &mut analyst)).collect();
        // What fails here is the engine or the disk, and would fail for the others too.
        figures.inspect_err(|_| self.next.store(self.games.len(), Relaxed))
    }

    /// Each record is read again in its turn, so that memory holds no more than the figures.
    fn review(&self, listing: &Listing, analyst: &mut Analyst) -> Result<GameFigures> {
        let record = files::read(&listing.path)?.record;
        let (game, file) = (record.game(), listing.name.clone());
        let analysis = if let Some(analysis) = self.cache.load(&game) {
            self.bar.dec_length(listing.moves as u64 + 1);
            analysis
        } else {
            if self.bar.is_hidden() {
                note(&t!("analysing-file", file = &file));
            }
            let analysis =
                analyst.study(&game, || self.bar.inc(1)).with_context(|| file.clone())?;
            self.cache.store(&game, &analysis)?;
            analysis
        };
        let review = Review::new(&record, analysis);
        let (page, mut figures) = (page_name(listing), GameFigures::new(file, &review));
        let path: PathBuf = self.output.join(&page);
        figures.page = Some(page);
        let report = Report { review: &review, figures: &figures, method: self.method };
        files::write(&path, report.html().as_bytes())?;
        Ok(figures)
    }
}

/// A name that is safe in a link and on any system, and that no other record has.
fn page_name(listing: &Listing) -> String {
    let stem = Path::new(&listing.name).file_stem().unwrap_or_default().to_string_lossy();
    let plain = stem.chars().map(|c| if c.is_alphanumeric() { c } else { '-' });
    // Names that are not Unicode can look alike, so the digest is of the bytes.
    let digest = crc32fast::hash(listing.relative.as_os_str().as_encoded_bytes());
    format!("{}-{digest:08x}.html", plain.take(NAME_CHARACTERS).collect::<String>())
}
