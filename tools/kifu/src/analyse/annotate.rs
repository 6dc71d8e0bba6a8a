//! The review written into the record, for GUIs to show.

use shogi_core::{IllegalMove, Move};
use shogi_formats::{NodeId, Record};

use super::{evaluation::Evaluation, review::Review};

/// The record with an evaluation after every move, and a remark and a variation at each finding.
pub(super) fn annotated(review: &Review<'_>) -> Result<Record, IllegalMove> {
    let mut record = review.record.clone();
    let ids: Vec<_> = record.line(Record::START).collect();
    for finding in &review.findings {
        let (ply, fault) = (finding.ply, finding.fault);
        let names = format!("{} ({})", fault.japanese_name(), fault.name());
        let line = review.line(ply).join(" ");
        let remark = format!("{names}: {}\n{}: {line}", finding.swing(), review.advice(finding));
        record[ids[ply + 1]].add_comment(&remark);
        add_variation(&mut record, ids[ply], &review.opinions[ply].line)?;
    }
    // These are the comments from which ShogiHome draws its graph.
    for (ply, opinion) in review.opinions.iter().enumerate() {
        let node = &mut record[ids[ply]];
        let titles = ["先手", "後手"];
        node.add_comment(&match opinion.evaluation {
            Evaluation::Lead(lead) => format!("#評価値={lead}"),
            Evaluation::Mate { winner, plies } => format!("#詰み={}勝ち:{plies}手", titles[winner]),
            Evaluation::Won(winner) => format!("#詰み={}勝ち", titles[winner]),
        });
        if !opinion.line.is_empty() {
            node.add_comment(&format!("#読み筋={}", review.line(ply).concat()));
        }
    }
    Ok(record)
}

/// Adds `moves` after `id`, sharing whatever part of them the record already has.
fn add_variation(record: &mut Record, mut id: NodeId, moves: &[Move]) -> Result<(), IllegalMove> {
    for &mv in moves {
        let known =
            record[id].children().iter().copied().find(|&child| record[child].played() == Some(mv));
        id = match known {
            Some(child) => child,
            None => record.add_move(id, mv)?,
        };
    }
    Ok(())
}
