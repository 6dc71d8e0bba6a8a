//! Solves a file of mate problems, and prints what each one cost.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    sync::atomic::AtomicBool,
    time::Duration,
};

use anyhow::Context;
use clap::Parser;
use shogi_core::Position;
use shogi_mate::{Answer, Convention, Goal, Limits, Progress, Solver};

/// Solves mate problems. Prints a row for each: name, answer, plies, nodes, milliseconds and line.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A header row, then one problem a row: a name, a tab, an SFEN, and any further columns
    file: PathBuf,
    /// Solve only the problems whose names start with this
    #[arg(long, default_value = "")]
    only: String,
    /// The most nodes for each problem
    #[arg(long)]
    nodes: Option<u64>,
    /// The most milliseconds for each problem
    #[arg(long)]
    time: Option<u64>,
    /// The table's size in megabytes
    #[arg(long, default_value_t = 1024)]
    hash: usize,
    /// How many threads to use
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Stop at the first proof
    #[arg(long)]
    first: bool,
    /// Leave futile interpositions out
    #[arg(long)]
    composers: bool,
    /// After the first proof, go on only in proportion to what it took
    #[arg(long)]
    in_proportion: bool,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let mut limits = Limits::default();
    limits.nodes = arguments.nodes;
    limits.time = arguments.time.map(Duration::from_millis);
    limits.in_proportion = arguments.in_proportion;
    limits.threads = arguments.threads;
    if arguments.first {
        limits.goal = Goal::FirstProof;
    }
    if arguments.composers {
        limits.convention = Convention::Composers;
    }

    let file = arguments.file.display();
    let text =
        fs::read_to_string(&arguments.file).with_context(|| format!("cannot read {file}"))?;
    let mut solver = Solver::new(arguments.hash)?;
    let rows = (1..).zip(text.lines()).skip(1);
    for (number, row) in rows.filter(|(_, row)| !row.is_empty() && row.starts_with(&arguments.only))
    {
        let mut columns = row.split('\t');
        let (name, sfen) = (columns.next().unwrap_or_default(), columns.next().unwrap_or_default());
        let position: Position = sfen.parse().with_context(|| format!("{file}, line {number}"))?;
        let mut cost = Progress::default();
        let stop = AtomicBool::new(false);
        let (answer, line) = match solver.solve(&position, &limits, &stop, |now| cost = now.clone())
        {
            Answer::Mate { line, shortest: true } => ("shortest", line),
            Answer::Mate { line, shortest: false } => ("mate", line),
            Answer::NoMate => ("nomate", Vec::new()),
            Answer::Unknown => ("unknown", Vec::new()),
        };
        let (plies, nodes, milliseconds) = (line.len(), cost.nodes, cost.elapsed.as_millis());
        let line = line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        writeln!(io::stdout(), "{name}\t{answer}\t{plies}\t{nodes}\t{milliseconds}\t{line}")?;
    }
    Ok(())
}
