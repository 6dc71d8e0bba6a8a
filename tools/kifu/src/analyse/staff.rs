//! Which engine analyses, and for how long.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::value_parser;
use shogi_eval::Network;
use shogi_search::Scale;

use super::{
    analyst::Analyst,
    oracle::{Allowance, Oracle},
    usi_engine::UsiEngine,
};
use crate::{engine, language::t};

/// Enough to find what club players miss, while a month of games takes minutes on a slow laptop.
const DEFAULT_NODES: u64 = 60_000;
/// Engines count nodes too differently for one number to suit them all.
const DEFAULT_USI_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args, Clone)]
#[group(id = "staff")]
pub(super) struct Arguments {
    /// The nodes to search in each position [default: 60000].
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The time to search each position, in place of --nodes [default with --engine: 500].
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = value_parser!(u32).range(1..))]
    move_time: Option<u32>,
    #[command(flatten)]
    pub(super) engine: engine::Arguments,
    /// Analyse with this USI engine in place of Narigoma.
    #[arg(long = "engine", value_name = "PATH", conflicts_with = "eval_dir")]
    usi_engine: Option<PathBuf>,
    /// Set an option of that engine. This may be repeated.
    #[arg(long = "option", value_name = "NAME=VALUE", requires = "usi_engine", value_parser = option)]
    usi_options: Vec<(String, String)>,
}

fn option(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or_else(|| t!("option-needs-value"))?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

impl From<engine::Arguments> for Arguments {
    fn from(engine: engine::Arguments) -> Self {
        Self { nodes: None, move_time: None, engine, usi_engine: None, usi_options: Vec::new() }
    }
}

/// How an analysis is made.
pub(super) struct Method {
    /// The engine's name.
    pub(super) engine: String,
    pub(super) allowance: Allowance,
    /// Differs between two methods if their results may.
    pub(super) signature: String,
}

/// Analysts that all work by one method.
pub(super) struct Staff {
    pub(super) method: Method,
    pub(super) analysts: Vec<Analyst>,
}

impl Staff {
    /// `count` analysts, at least one, that each search on `threads`.
    pub(super) fn hire(arguments: &Arguments, count: usize, threads: usize) -> Result<Self> {
        let Arguments { engine, usi_engine, usi_options, .. } = arguments;
        let allowance = match (arguments.nodes, arguments.move_time) {
            (Some(nodes), _) => Allowance::Nodes(nodes),
            (_, Some(millis)) => Allowance::Time(Duration::from_millis(millis.into())),
            _ if usi_engine.is_some() => Allowance::Time(DEFAULT_USI_TIME),
            _ => Allowance::Nodes(DEFAULT_NODES),
        };
        let (mut oracles, mut name) = (Vec::<Box<dyn Oracle>>::new(), String::new());
        let settings = if let Some(program) = usi_engine {
            let usual = [("Threads", threads.to_string()), ("USI_Hash", engine.hash.to_string())];
            for _ in 0..count.max(1) {
                let mut started = UsiEngine::start(program, &usual, usi_options)?;
                if oracles.is_empty() {
                    started.introduce()?;
                    name.clone_from(&started.name);
                }
                oracles.push(Box::new(started));
            }
            format!("{program:?} {usi_options:?}")
        } else {
            let network = engine.network()?;
            for _ in 0..count.max(1) {
                oracles.push(Box::new(engine.searcher(&network, threads)?));
            }
            name = format!("Narigoma {}", env!("CARGO_PKG_VERSION"));
            fingerprint(&network)
        };
        let scale = oracles[0].scale(allowance)?;
        let signature = format!("{name}, {settings}, {allowance:?}");
        let analysts = oracles.into_iter().map(|oracle| Analyst::new(oracle, allowance, scale));
        let analysts = analysts.collect::<Result<_>>()?;
        Ok(Self { method: Method { engine: name, allowance, signature }, analysts })
    }
}

/// Tells apart two networks of one shape, by their scores.
fn fingerprint(network: &Network) -> String {
    let (mut evaluator, mut digest) =
        (shogi_eval::Evaluator::new(network), crc32fast::Hasher::new());
    let Ok(_) = Scale::measure(|position| {
        evaluator.reset(position);
        digest.update(&evaluator.evaluate(position).to_le_bytes());
        Ok::<_, std::convert::Infallible>(0)
    });
    format!("{network}, {:08x}", digest.finalize())
}
