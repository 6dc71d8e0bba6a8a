//! `kifu play`.

mod board;
mod input;
mod ladder;
mod session;

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use chrono::Local;
use clap::{ValueEnum, value_parser};
use shogi_core::{Color, EnteringKingRule, Game, Handicap};
use shogi_formats::{Header, Record};
use shogi_search::{Limits, OpeningStyle, Options, SkillLevel};

use self::session::{Opponent, Session};
use crate::{engine, files, language::t};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// How well the engine plays, from 1 for a beginner to 20 for full strength.
    #[arg(long, value_name = "N", default_value = "5")]
    level: SkillLevel,
    #[arg(long, value_name = "NAME", default_value_t, help = style_help())]
    style: OpeningStyle,
    #[arg(long, value_name = "NAME", default_value = "even", help = handicap_help())]
    handicap: Handicap,
    /// Your side. In a handicap game White gives the pieces and moves first.
    #[arg(long, ignore_case = true, default_value = "black")]
    side: Side,
    /// Your name in the record.
    #[arg(long, default_value_t = t!("play-you"))]
    name: String,
    /// Go on from the end of this record or from this diagram.
    #[arg(long, value_name = "FILE", conflicts_with = "handicap")]
    from: Option<PathBuf>,
    /// A new file for the game, saved after every move [default: narigoma-DATE-TIME.kif].
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The time for a move at level 20, and for a hint.
    #[arg(long, value_name = "MS", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    move_time: u32,
    /// Makes the choices of levels 1 to 19 repeatable.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    engine: engine::Arguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    #[value(aliases = ["sente", "先手", "下手"])]
    Black,
    #[value(aliases = ["gote", "後手", "上手"])]
    White,
}

fn style_help() -> String {
    let names: Vec<_> = OpeningStyle::ALL.iter().map(|style| style.name()).collect();
    format!("The engine's opening: {}", names.join(", "))
}

fn handicap_help() -> String {
    format!("What White gives up: {}", Handicap::ALL.map(Handicap::name).join(", "))
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let now = Local::now();
    let dated = || now.format("narigoma-%Y%m%d-%H%M%S.kif").to_string().into();
    let path: PathBuf = arguments.save.clone().unwrap_or_else(dated);
    ensure!(!path.is_file(), t!("play-file-exists", file = files::name(&path)));
    files::check_place(&path)?;

    let game = match &arguments.from {
        Some(file) => files::load(file)?.game(),
        None => Game::new(arguments.handicap.position()),
    };
    let human = match arguments.side {
        Side::Black => Color::Black,
        Side::White => Color::White,
    };
    let mut heading = Record::new(game.start().clone());
    heading.set_header(Header::StartTime, &now.format("%Y/%m/%d %H:%M:%S").to_string());
    heading.set_player(human, &arguments.name);
    heading.set_player(!human, &ladder::opponent_name(arguments.level));

    let seed = arguments.seed.unwrap_or(now.timestamp_micros().unsigned_abs());
    let opponent = opponent(arguments, &game, seed)?;
    Session::new(game, human, opponent, heading, path).run()
}

fn opponent(arguments: &Arguments, game: &Game, seed: u64) -> Result<Opponent> {
    let mut player = arguments.engine.player(seed)?;
    player.set_level(arguments.level);
    player.set_style(arguments.style);
    let mut options = Options::default();
    if Handicap::of(game.start()).is_some_and(|handicap| handicap != Handicap::Even) {
        options.rules.entering_king = EnteringKingRule::Points27Handicap;
    }
    let mut hint_limits = Limits::default();
    hint_limits.move_time = Some(Duration::from_millis(arguments.move_time.into()));
    // The lower levels bound their own search, and a clock would make them depend on the machine.
    let is_full = arguments.level == SkillLevel::FULL;
    let limits = if is_full { hint_limits.clone() } else { Limits::default() };
    let (level, engine) = (arguments.level, arguments.engine.clone());
    Ok(Opponent { player, level, engine, options, limits, hint_limits })
}
