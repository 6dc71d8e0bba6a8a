//! The review written into the record, for GUIs to show.

use shogi_core::{IllegalMove, Move};
use shogi_formats::{Analysis, NodeId, Record};

use super::{analysis::Fault, evaluation::Evaluation, review::Review};
use crate::language::t;

/// The record with an evaluation after every move, and a remark and a variation at each finding.
pub(super) fn annotated(review: &Review<'_>, engine: &str) -> Result<Record, IllegalMove> {
    let mut record = review.record.clone();
    let ids: Vec<_> = record.line(Record::START).collect();
    for finding in &review.findings {
        let ply = finding.ply;
        let names = match finding.fault {
            Fault::Inaccuracy => t!("remark-inaccuracy"),
            Fault::Mistake => t!("remark-mistake"),
            Fault::Blunder => t!("remark-blunder"),
            Fault::MissedMate => t!("remark-missed-mate"),
        };
        let line = review.line(ply).join(" ");
        let remark =
            format!("{names}: {}\n{}: {line}", review.swing(finding), review.advice(finding));
        record[ids[ply + 1]].add_comment(&remark);
        add_variation(&mut record, ids[ply], &review.opinion(ply).line)?;
    }
    for (ply, opinion) in review.analysis.opinions.iter().enumerate() {
        let score = opinion.evaluation.lead().clamp(-Analysis::MATE, Analysis::MATE);
        record.add_analysis(ids[ply], engine, &Analysis::new(score, opinion.line.clone()));
        // The same again in ShogiHome's own form, which can tell a mate.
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

/// Whether `record` starts as those of [`annotated`] do.
pub(super) fn is_annotated(record: &Record) -> bool {
    let mut comments = record[Record::START].comments().iter();
    comments.any(|comment| comment.starts_with("#評価値=") || comment.starts_with("#詰み="))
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
