//! The report of `kifu mate --check`.

use shogi_core::{Color, HandKind, Move, Position};
use shogi_formats::japanese;
use shogi_mate::{Finding, FindingKind};

use crate::language::t;

/// A line for each finding on `solution`, one for any spare pieces, and the verdict.
pub(super) fn report(
    start: &Position,
    attacker: Color,
    solution: &[Move],
    findings: &[Finding],
) -> Vec<String> {
    let mut positions = vec![start.clone()];
    for (ply, &mv) in solution.iter().enumerate() {
        positions.push(positions[ply].clone());
        positions[ply + 1].make(mv);
    }
    let describe = |finding: &Finding| {
        let line = if finding.line.is_empty() { &[finding.mv][..] } else { &finding.line };
        let previous = solution[..finding.ply].last().copied();
        let moves = japanese::describe_line(&positions[finding.ply], line, previous).join(" ");
        let (number, kind) = (finding.ply + 1, finding.kind);
        match kind {
            FindingKind::Cook => t!("mate-check-cook", number = number, moves = moves),
            FindingKind::LastMove => t!("mate-check-last-move", number = number, moves = moves),
            FindingKind::Promotion => t!("mate-check-promotion", number = number, moves = moves),
            FindingKind::Distance => t!("mate-check-distance", number = number, moves = moves),
            FindingKind::Detour => t!("mate-check-detour", number = number, moves = moves),
            FindingKind::Refuted => t!("mate-check-refuted", number = number, moves = moves),
            _ if finding.line.is_empty() => {
                t!("mate-check-unsettled", number = number, moves = moves)
            }
            _ => t!("mate-check-unsorted", number = number, moves = moves),
        }
    };
    let mut lines: Vec<_> = findings.iter().map(describe).collect();

    let hand = positions[solution.len()].hand(attacker);
    let spare: String = HandKind::BY_VALUE
        .into_iter()
        .flat_map(|kind| vec![japanese::piece_symbol(kind.on_board()); hand.count(kind).into()])
        .collect();
    if !spare.is_empty() {
        lines.push(t!("mate-check-spare", pieces = spare.as_str()));
    }

    // Whatever else mates in place of the last move is tolerated, so it need not be settled.
    let matters = |finding: &&Finding| finding.ply == 0 || finding.ply + 1 < solution.len();
    let count = |kind| findings.iter().filter(matters).filter(|one| one.kind == kind).count();
    let is_refuted = findings.iter().any(|finding| finding.kind == FindingKind::Refuted);
    lines.push(match (count(FindingKind::Cook), count(FindingKind::Unsettled)) {
        _ if is_refuted => t!("mate-check-failed"),
        (cooks @ 1.., _) => t!("mate-check-cooked", count = cooks),
        (_, open @ 1..) => t!("mate-check-open", count = open),
        _ if !spare.is_empty() => t!("mate-check-leftover"),
        _ => t!("mate-check-sound"),
    });
    lines
}
