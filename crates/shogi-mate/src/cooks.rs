//! Checking a composition: which other checks mate as well (yozume), and do they matter?

use shogi_core::{Move, Origin, attacks};

use crate::{
    Convention,
    fence::Fence,
    line,
    node::{Node, Step},
    prover::Prover,
    search::Question,
    stop_check::{Allowance, Interrupted},
    value::{Disproof, NEVER, Plies, Verdict},
};

/// The effort at which to give up on a question that cannot show the problem to be sound or not.
const MINOR_EFFORT: u64 = 250_000;

/// The most nodes for each search for a quicker check, in a cook's line and in any other's.
const COOK_POLISH: u64 = 16_384;
const OTHER_POLISH: u64 = 64;

/// Something to know about one check at one turn of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// How many moves of the solution come before it.
    pub ply: usize,
    /// The check.
    pub mv: Move,
    /// What it amounts to.
    pub kind: FindingKind,
    /// A mate that starts with the check, if one is proved. It need not be the shortest.
    pub line: Vec<Move>,
}

/// What a [`Finding`] amounts to. Composers tolerate the kinds from `LastMove` to `Detour`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindingKind {
    /// Another way to mate, which spoils the problem (yozume).
    Cook,
    /// Another mate in place of the last move, in a problem of more than one.
    LastMove,
    /// The solution's move with the other choice of promotion, which mates as quickly.
    Promotion,
    /// The solution's piece at another distance along the same line, which mates as quickly.
    Distance,
    /// A check that mates only by coming back to the solution with no piece gained, and that is not
    /// found to be as quick.
    Detour,
    /// The solution's own check, which is proved not to mate.
    Refuted,
    /// The search ended before it knew whether the check mates or, if it has a line, which kind it is.
    Unsettled,
}

/// The moves that were given are not a series of checks that ends in mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the moves are not a series of checks that ends in mate")]
#[non_exhaustive]
pub struct NotASolution;

/// A check that is still to be settled.
struct Trial<'a> {
    ply: usize,
    mv: Move,
    /// The node before it.
    node: &'a Node,
    /// The node after it, with the length of a mate, once one is proved.
    mated: Option<Node>,
}

/// The findings on `solution`, in its order.
pub(crate) fn find(
    prover: &mut Prover,
    root: &Node,
    solution: &[Move],
) -> Result<Vec<Finding>, NotASolution> {
    if !line::replays(root, solution) {
        return Err(NotASolution);
    }
    let (mut position, mut turns) = (root.position.clone(), Vec::new());
    for (ply, &mv) in solution.iter().enumerate() {
        if position.side_to_move() == root.attacker() {
            turns.push((ply, Node::root(&position, root.attacker(), root.convention)));
        }
        position.make(mv);
    }
    prover.set_fence(Fence::new(turns.iter().map(|(_, node)| node.fenced().id).collect()));

    // From the end, since what is learnt there serves the earlier turns.
    let mut open = Vec::new();
    for &(ply, ref node) in turns.iter().rev() {
        let mut checks = node.position.checks();
        checks.sort_by_key(|&mv| mv != solution[ply]);
        open.extend(checks.into_iter().map(|mv| Trial { ply, mv, node, mated: None }));
    }
    // All get the same effort in turn, so that a hard one keeps no other from being settled.
    let mut findings = Vec::new();
    for effort in line::efforts() {
        if open.is_empty() || prover.has_expired() {
            break;
        }
        open.retain_mut(|trial| {
            let finding = trial.judge(prover, solution, effort);
            finding.map(|finding| findings.extend(finding)).is_err()
        });
    }
    findings.extend(open.iter().map(|trial| trial.unsettled(prover)));
    findings.sort_by_key(|finding| (finding.ply, finding.mv));
    Ok(findings)
}

impl Trial<'_> {
    /// The finding, or none if there is proved to be nothing to say.
    fn judge(
        &mut self,
        prover: &mut Prover,
        solution: &[Move],
        effort: u64,
    ) -> Result<Option<Finding>, Interrupted> {
        let (intended, is_last) = (solution[self.ply], self.ply + 1 == solution.len());
        let is_harmless = is_last && (self.ply > 0) && self.mv != intended;
        let after = self.node.after(Step::plain(self.mv));
        let mate = match any_mate(prover, after.clone(), effort) {
            Err(_) if is_harmless && effort >= MINOR_EFFORT => {
                return Ok(Some(self.unsettled(prover)));
            }
            mate => mate?,
        };
        let Some(mated) = mate else {
            let (kind, line) = (FindingKind::Refuted, Vec::new());
            let refuted = Finding { ply: self.ply, mv: self.mv, kind, line };
            return Ok((self.mv == intended).then_some(refuted));
        };
        if self.mv == intended {
            return Ok(None);
        }
        self.mated = Some(mated.clone());
        if is_harmless {
            return self.finding(prover, FindingKind::LastMove, &mated).map(Some);
        }

        // The solution's own length can mislead: it may pass over a longer defence, or show futile
        // ones.
        let shown = Plies::try_from(solution.len() - self.ply - 1).unwrap_or(NEVER);
        let shown = shown.min(after.budget);
        let own = distance(prover, self.node.after(Step::plain(intended)), effort)?;
        let (at_most, left) = match own {
            Distance::Exact(plies) => (plies, plies),
            Distance::AtMost(plies) => (plies, plies.min(shown)),
            Distance::NoMate => (shown, shown),
        };
        let or_none = |result: Result<_, _>| match result {
            Err(Interrupted) if effort >= MINOR_EFFORT => Ok(None),
            result => result,
        };
        if let Some(kind) = self.choice(intended)
            && let Some(as_quick) = mate_within(prover, after.within(at_most), effort)?
        {
            return match or_none(mate_within(prover, after.within(left - 2), effort))? {
                Some(quicker) => self.finding(prover, FindingKind::Cook, &quicker).map(Some),
                None => self.finding(prover, kind, &as_quick).map(Some),
            };
        }
        let fenced = self.node.fenced().after(Step::plain(self.mv));
        let cook = match any_mate(prover, fenced, effort)? {
            // The solution's moves in another order are a cook too.
            None => or_none(mate_within(prover, after.within(left), effort))?,
            independent => independent,
        };
        match cook {
            Some(cook) => self.finding(prover, FindingKind::Cook, &cook).map(Some),
            None if prover.has_expired() => Err(Interrupted),
            None => self.finding(prover, FindingKind::Detour, &mated).map(Some),
        }
    }

    /// The kind of choice that the check is, if it differs from `intended` in nothing else.
    fn choice(&self, intended: Move) -> Option<FindingKind> {
        let base = match self.mv.origin() {
            origin if origin != intended.origin() => return None,
            _ if self.mv.to() == intended.to() => return Some(FindingKind::Promotion),
            Origin::Board(from) => from,
            Origin::Hand(_) => self.node.position.king(!self.node.attacker())?,
        };
        let is_in_line = attacks::ray_through(base, intended.to()).contains(self.mv.to());
        is_in_line.then_some(FindingKind::Distance)
    }

    /// Reads out the line from `mated`, which follows the check.
    fn finding(
        &self,
        prover: &mut Prover,
        kind: FindingKind,
        mated: &Node,
    ) -> Result<Finding, Interrupted> {
        let polish = if kind == FindingKind::Cook { COOK_POLISH } else { OTHER_POLISH };
        let mut best = prover.line(mated, &[], 0)?;
        for effort in line::efforts().take_while(|&effort| effort <= polish) {
            if best.exact || prover.has_expired() {
                break;
            }
            best = prover.line(&mated.within(best.plies), &[], effort).unwrap_or(best);
        }
        let mut line = vec![self.mv];
        line.extend(best.moves().into_iter().filter(|_| best.plies > 0));
        if !line::replays(self.node, &line) {
            return Err(Interrupted);
        }
        Ok(Finding { ply: self.ply, mv: self.mv, kind, line })
    }

    fn unsettled(&self, prover: &mut Prover) -> Finding {
        let kind = FindingKind::Unsettled;
        let proved = self.mated.as_ref().and_then(|mated| self.finding(prover, kind, mated).ok());
        proved.unwrap_or(Finding { ply: self.ply, mv: self.mv, kind, line: Vec::new() })
    }
}

/// How long the mate takes against the longest defence.
enum Distance {
    Exact(Plies),
    /// No quicker one is found with [`MINOR_EFFORT`].
    AtMost(Plies),
    NoMate,
}

fn distance(prover: &mut Prover, node: Node, effort: u64) -> Result<Distance, Interrupted> {
    let Some(mut mated) = any_mate(prover, node, effort)? else { return Ok(Distance::NoMate) };
    loop {
        match mate_within(prover, mated.within(mated.budget - 2), effort) {
            Ok(Some(quicker)) => mated = quicker,
            Ok(None) => return Ok(Distance::Exact(mated.budget)),
            Err(_) if effort >= MINOR_EFFORT => return Ok(Distance::AtMost(mated.budget)),
            Err(error) => return Err(error),
        }
    }
}

/// `node` with the length of a mate, or none if there is no mate at all.
fn any_mate(prover: &mut Prover, node: Node, effort: u64) -> Result<Option<Node>, Interrupted> {
    let mut plain = node.clone();
    plain.convention = Convention::EveryDefence;
    match prover.run(&Question::about(plain), Allowance::Nodes(effort))?.verdict {
        Verdict::Mate(proof) => Ok(Some(node.within(proof.plies))),
        Verdict::Escape(Disproof { plies: NEVER, .. }) => Ok(None),
        Verdict::Escape(_) => Err(Interrupted),
    }
}

/// The same for a mate within the budget of `node`.
fn mate_within(prover: &mut Prover, node: Node, effort: u64) -> Result<Option<Node>, Interrupted> {
    if node.budget < node.floor() {
        return Ok(None);
    }
    Ok(match prover.run(&Question::about(node.clone()), Allowance::Nodes(effort))?.verdict {
        Verdict::Mate(proof) => Some(node.within(proof.plies)),
        Verdict::Escape(_) => None,
    })
}
