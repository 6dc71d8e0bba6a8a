//! `usi check-network`: all that a bug report needs to say about a network.

use std::{num::NonZeroU8, path::Path};

use anyhow::Result;
use shogi_core::cpu::CpuLevel;
use shogi_eval::{Network, Trial};
use shogi_usi::bench;

/// For each position of the bench. A depth could take for ever with a network that makes no sense.
const NODES: u64 = 20_000;

/// The lines to print. A network that loads has a report, whatever the warnings in it.
pub(crate) fn report(path: &Path, fv_scale: Option<NonZeroU8>) -> Result<String> {
    let network = Network::load(path, fv_scale)?;
    let mut lines = vec![format!("program: Narigoma {}", env!("CARGO_PKG_VERSION"))];
    for file in Network::files(path)? {
        if let Ok(metadata) = file.metadata() {
            lines.push(format!("file: {}, {} bytes", file.display(), metadata.len()));
        }
    }
    lines.push(format!("network: {network}"));
    lines.extend(network.sources().iter().map(|source| format!("setting: {source}")));
    lines.extend(network.warnings().iter().map(|warning| format!("warning: {warning}")));

    let trial = Trial::of(&network);
    let verdict = if trial.makes_sense() { "passed" } else { "failed" };
    lines.push(format!("trial: {verdict}: {trial}"));

    let mut config = bench::Config::default();
    config.limit = bench::Limit::Nodes(NODES);
    let total = bench::run(&network, &config, |_| {})?;
    lines.push(format!("speed: {total}, on one thread; CPU path: {}", CpuLevel::active()));
    Ok(lines.join("\n"))
}
