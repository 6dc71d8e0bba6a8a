//! The settings that are not those of one engine.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use shogi_core::{EnteringKingRule, Handicap, Rules};
use shogi_match::{Adjudication, Sprt};

use super::engine::EngineSettings;
use crate::{
    input,
    openings::Openings,
    plan::{Conditions, RunPlan, milliseconds},
};

const MAX_ENGINES: usize = 256;
const MAX_GAMES: u64 = 1_000_000;
const TUNING_GAMES: u64 = 20_000;
const MAX_CONCURRENCY: u32 = 1024;
const MAX_MOVES: u32 = 10_000;
const MAX_OPENING_PLIES: u32 = 40;
const MAX_FILE_MEGABYTES: u64 = 4;

/// The settings of a run. Each flag is also a key of the file.
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct RunSettings {
    /// The folder for records and results. A run that it already holds is continued
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Games between each two engines that meet [default: 100; with --sprt, until it decides]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Games played at once [default: 1]
    #[arg(long, short = 'j', value_name = "N")]
    concurrency: Option<u32>,
    /// In a tournament, the first engine meets each of the others, and they do not meet
    #[arg(long)]
    gauntlet: bool,
    /// Play until the first engine is shown to be ELO0 or ELO1 ahead [error rates: 0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<String>,

    /// A file with one `sfen ...` or `startpos moves ...` a line [default: generated openings]
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    openings: Option<PathBuf>,
    /// The length of generated openings; 0 is the starting position itself [default: 16]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    opening_plies: Option<u32>,
    /// Generate openings from a handicap, such as lance, bishop or two-piece
    #[arg(long, value_name = "NAME", help_heading = "Openings")]
    handicap: Option<String>,
    /// The earlier engine always has White and gives the handicap; each game has its own opening
    #[arg(long, help_heading = "Openings")]
    fixed_colors: bool,
    /// Decides the openings, their order, and the moves of `random` [default: 1]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    seed: Option<u64>,

    /// How far a move may overrun its time without losing [default: 200]
    #[arg(long, value_name = "MS", help_heading = "Refereeing")]
    margin: Option<u32>,
    /// The game is drawn after the move with this number [default: 512]
    #[arg(long, value_name = "N", help_heading = "Refereeing")]
    max_moves: Option<u32>,
    /// CSARule27, CSARule24, either with an H for handicaps, TryRule or NoEnteringKing
    /// [default: CSARule27; with --handicap, CSARule27H]
    #[arg(long, value_name = "RULE", help_heading = "Refereeing")]
    entering_king: Option<String>,
    /// Call a win when both engines see one side this far ahead
    #[arg(long, value_name = "CP", help_heading = "Refereeing")]
    adjudicate_win: Option<u32>,
    /// Call a draw when both engines see the game this close
    #[arg(long, value_name = "CP", help_heading = "Refereeing")]
    adjudicate_draw: Option<u32>,
    /// Moves in a row for which each engine must see it [default: 4]
    #[arg(long, value_name = "N", help_heading = "Refereeing")]
    adjudicate_moves: Option<u32>,
    /// Call no draw before this move number [default: 160]
    #[arg(long, value_name = "N", help_heading = "Refereeing")]
    draw_after: Option<u32>,
    /// How long to wait for `usiok` and `readyok` [default: 30000]
    #[arg(long, value_name = "MS", help_heading = "Refereeing")]
    start_timeout: Option<u32>,
    /// How long to wait for a move that is limited only by nodes or depth [default: 60000]
    #[arg(long, value_name = "MS", help_heading = "Refereeing")]
    move_timeout: Option<u32>,

    /// The file's `[each]` table.
    #[arg(skip)]
    pub(super) each: EngineSettings,
    /// The file's `[[engine]]` tables.
    #[arg(skip)]
    pub(super) engine: Vec<EngineSettings>,
}

impl RunSettings {
    /// Reads a TOML file, whose relative paths start from its own folder.
    pub(super) fn load(path: &Path) -> Result<Self> {
        let text = input::read_text(path, MAX_FILE_MEGABYTES)?;
        let mut settings: Self = toml::from_str(&text).map_err(|error| {
            let before = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(before).filter(|&byte| byte == b'\n').count();
            anyhow!("{}:{line}: {}", path.display(), error.message().replace('\n', "; "))
        })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        settings.out = settings.out.map(|out| folder.join(out));
        settings.openings = settings.openings.map(|openings| folder.join(openings));
        for engine in settings.engine.iter_mut().chain([&mut settings.each]) {
            engine.start_paths_from(folder);
        }
        Ok(settings)
    }

    /// These flags, with whatever they leave open taken from `file`.
    pub(super) fn or(self, file: Self) -> Self {
        Self {
            out: self.out.or(file.out),
            games: self.games.or(file.games),
            concurrency: self.concurrency.or(file.concurrency),
            gauntlet: self.gauntlet || file.gauntlet,
            sprt: self.sprt.or(file.sprt),
            openings: self.openings.or(file.openings),
            opening_plies: self.opening_plies.or(file.opening_plies),
            handicap: self.handicap.or(file.handicap),
            fixed_colors: self.fixed_colors || file.fixed_colors,
            seed: self.seed.or(file.seed),
            margin: self.margin.or(file.margin),
            max_moves: self.max_moves.or(file.max_moves),
            entering_king: self.entering_king.or(file.entering_king),
            adjudicate_win: self.adjudicate_win.or(file.adjudicate_win),
            adjudicate_draw: self.adjudicate_draw.or(file.adjudicate_draw),
            adjudicate_moves: self.adjudicate_moves.or(file.adjudicate_moves),
            draw_after: self.draw_after.or(file.draw_after),
            start_timeout: self.start_timeout.or(file.start_timeout),
            move_timeout: self.move_timeout.or(file.move_timeout),
            ..file
        }
    }

    /// The plan of a match between `engine` and itself.
    pub(super) fn into_tuning_plan(mut self, engine: EngineSettings) -> Result<RunPlan> {
        ensure!(
            self.sprt.is_none() && !self.gauntlet && !self.fixed_colors,
            "--sprt, --gauntlet and --fixed-colors are not for tuning"
        );
        self.games.get_or_insert(TUNING_GAMES);
        self.into_plan(vec![engine; 2])
    }

    /// Fills in the defaults and checks everything. `engines` already include `[each]`.
    pub(super) fn into_plan(self, engines: Vec<EngineSettings>) -> Result<RunPlan> {
        within("the number of engines", engines.len(), 2, MAX_ENGINES)?;
        let sprt = self.sprt.as_deref().map(str::parse::<Sprt>).transpose().context("--sprt")?;
        ensure!(sprt.is_none() || engines.len() == 2, "--sprt compares exactly two engines");
        let games = self.games.unwrap_or(if sprt.is_some() { MAX_GAMES } else { 100 });
        let concurrency = self.concurrency.unwrap_or(1);
        let timeout = |flag, value| within(flag, value, 1, u32::MAX).map(milliseconds);
        Ok(RunPlan {
            games: within("--games", games, 1, MAX_GAMES)?,
            concurrency: within("--concurrency", concurrency, 1, MAX_CONCURRENCY)? as usize,
            start_timeout: timeout("--start-timeout", self.start_timeout.unwrap_or(30_000))?,
            move_timeout: timeout("--move-timeout", self.move_timeout.unwrap_or(60_000))?,
            out: self.out.clone().context("name a folder for the games with --out DIR")?,
            conditions: self.conditions(engines, sprt)?,
        })
    }

    fn conditions(&self, engines: Vec<EngineSettings>, sprt: Option<Sprt>) -> Result<Conditions> {
        let check = |(number, engine): (usize, EngineSettings)| {
            engine.into_engine().with_context(|| format!("engine {number}"))
        };
        let engines = (1..).zip(engines).map(check).collect::<Result<_>>()?;
        let handicap = self.handicap.as_deref().map_or(Ok(Handicap::Even), str::parse);
        let handicap = handicap.context("--handicap")?;
        let entering_king = match &self.entering_king {
            Some(name) => name.parse().context("--entering-king")?,
            None if handicap == Handicap::Even => EnteringKingRule::Points27,
            None => EnteringKingRule::Points27Handicap,
        };
        let max_moves = within("--max-moves", self.max_moves.unwrap_or(512), 1, MAX_MOVES)?;
        let rules = Rules::new(entering_king, Some(max_moves));
        let seed = self.seed.unwrap_or(1);
        Ok(Conditions {
            engines,
            gauntlet: self.gauntlet,
            fixed_colors: self.fixed_colors,
            seed,
            entering_king,
            max_moves,
            margin: self.margin.unwrap_or(200),
            adjudication: self.adjudication()?,
            sprt,
            openings: self.openings(handicap, rules, seed)?,
        })
    }

    fn adjudication(&self) -> Result<Adjudication> {
        let (win, draw) = (self.adjudicate_win, self.adjudicate_draw);
        ensure!(
            win.is_none_or(|win| win > draw.unwrap_or(0)),
            "--adjudicate-win must be above zero and above --adjudicate-draw"
        );
        let moves = within("--adjudicate-moves", self.adjudicate_moves.unwrap_or(4), 1, MAX_MOVES)?;
        Ok(Adjudication { win, draw, moves, draw_after: self.draw_after.unwrap_or(160) })
    }

    fn openings(&self, handicap: Handicap, rules: Rules, seed: u64) -> Result<Openings> {
        if let Some(path) = &self.openings {
            ensure!(
                self.handicap.is_none() && self.opening_plies.is_none(),
                "--handicap and --opening-plies are for generated openings, not for --openings"
            );
            return Openings::load(path, rules, seed);
        }
        let plies = self.opening_plies.unwrap_or(16);
        within("--opening-plies", plies, 0, MAX_OPENING_PLIES)?;
        ensure!(Some(plies) < rules.move_limit, "--max-moves must be above --opening-plies");
        Ok(Openings::Generated { handicap, plies, seed })
    }
}

fn within<T: PartialOrd + std::fmt::Display>(what: &str, value: T, least: T, most: T) -> Result<T> {
    ensure!(least <= value && value <= most, "{what} must be from {least} to {most}, not {value}");
    Ok(value)
}
