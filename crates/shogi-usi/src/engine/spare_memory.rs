//! Whether memory is really there, asked before an allocation that must not fail.

use std::{fs, hint::black_box};

/// Why memory cannot be had.
#[derive(Debug, thiserror::Error)]
pub(super) enum Shortage {
    #[error("there is not enough memory: only {0} MB are free")]
    OnlyFree(usize),
    #[error("there is not enough memory: the system refuses {0} MB more")]
    Refused(usize),
}

pub(super) fn check(megabytes: usize) -> Result<(), Shortage> {
    // Linux grants more than it has, and later kills the process that uses it.
    let report = fs::read_to_string("/proc/meminfo").unwrap_or_default();
    if let Some(spare) = spare_megabytes(&report).filter(|&spare| spare < megabytes) {
        return Err(Shortage::OnlyFree(spare));
    }
    // Other systems refuse, and so does Linux under a limit. Untouched memory costs no time.
    let mut trial = Vec::<u8>::new();
    let granted = trial.try_reserve_exact(megabytes.saturating_mul(1 << 20));
    black_box(trial);
    granted.map_err(|_| Shortage::Refused(megabytes))
}

fn spare_megabytes(report: &str) -> Option<usize> {
    let kilobytes = |name| {
        let figure = report.lines().find_map(|line| line.strip_prefix(name))?;
        figure.trim().strip_suffix(" kB")?.parse::<usize>().ok()
    };
    Some((kilobytes("MemAvailable:")? + kilobytes("SwapFree:").unwrap_or(0)) / 1024)
}

#[cfg(test)]
mod tests {
    #[test]
    fn swap_counts_as_spare_and_no_report_sets_no_limit() {
        let report = "MemTotal: 9999999 kB\nMemAvailable:   2048 kB\nSwapFree: 1024 kB\n";
        assert_eq!([report, ""].map(super::spare_megabytes), [Some(3), None]);
    }
}
