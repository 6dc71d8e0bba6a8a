//! Whether memory is really there. Linux grants more than it has, and later kills the process that
//! uses it; other systems refuse the allocation, which is noticed where it is made.

use std::fs;

/// Fails with the reason if the system says that it has fewer than `megabytes` to spare.
pub(super) fn check(megabytes: usize) -> Result<(), String> {
    let report = fs::read_to_string("/proc/meminfo").unwrap_or_default();
    match spare_megabytes(&report) {
        Some(spare) if spare < megabytes => Err(format!("only {spare} MB of memory are free")),
        _ => Ok(()),
    }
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
