//! A turn of the defender's in a proof, and which of its defences a line shows.

use shogi_core::{Hand, HandKind, Move};

use crate::{
    Convention,
    line::Line,
    node::{Node, Step},
    value::{Plies, Proof},
};

/// A check, and its proof.
#[derive(Clone, Copy)]
pub(crate) struct Attack {
    pub(crate) step: Step,
    pub(crate) proof: Proof,
}

/// A defence, and the best answer to it that is known.
pub(crate) struct Reply {
    /// There is none before the attacker's first move.
    pub(crate) defence: Option<Move>,
    /// The node after the defence.
    pub(crate) node: Node,
    pub(crate) attack: Attack,
    /// The line from `node`, once this pass has found nothing more to shorten in it.
    pub(crate) line: Option<Line>,
    /// Whether some mate is known to leave a piece in hand, once one has been looked for.
    pub(crate) can_spare: Option<bool>,
}

/// A turn of the defender's on the line being followed.
pub(crate) struct Fork {
    pub(crate) node: Node,
    pub(crate) replies: Vec<Reply>,
    /// The reply being followed.
    pub(crate) current: usize,
    /// If the longest reply falls below this, another defence further up is longer.
    pub(crate) floor: Plies,
    /// Whether some defence is left unanswered, so that the node's budget is all that is known.
    pub(crate) partial: bool,
}

/// What to do at a [`Fork`].
pub(crate) enum Next {
    Follow(usize),
    Classify(usize),
    Finish(Line),
    Abandon,
}

impl Reply {
    pub(crate) fn plies(&self) -> Plies {
        self.line.as_ref().map_or(self.attack.proof.plies, |line| line.plies)
    }

    /// Whether the line may leave the attacker's hand empty, as a composer's solution does.
    fn may_use_every_piece(&self) -> bool {
        let hand = self.node.id.hand;
        let held: Plies = HandKind::ALL.into_iter().map(|kind| Plies::from(hand.count(kind))).sum();
        self.node.convention == Convention::Composers
            && !self.attack.step.free
            && self.line.as_ref().map_or_else(
                || self.attack.proof.hand == hand && 2 * held - 1 <= self.plies(),
                |line| !line.spare,
            )
    }
}

impl Fork {
    /// The bound on the distance of the fork's node.
    pub(crate) fn plies(&self) -> Plies {
        let defence = Plies::from(!self.node.attacking);
        let longest = self.replies.iter().map(|reply| reply.plies() + defence).max();
        if self.partial { self.node.budget } else { longest.unwrap_or(0) }
    }

    /// Chooses the longest defence. A `hurried` pass keeps to the line that it has begun.
    pub(crate) fn longest(&self, is_root: bool, hurried: bool) -> Next {
        let rank = |&index: &usize| {
            let reply = &self.replies[index];
            let is_done = reply.line.is_some();
            // Of equally long defences, one on the board is more natural than a drop.
            let natural = (!reply.attack.step.free, !reply.defence.is_some_and(Move::is_drop));
            (hurried && is_done, reply.plies(), reply.may_use_every_piece(), is_done, natural)
        };
        if !hurried && self.plies() <= self.floor {
            return Next::Abandon;
        }
        // A line that starts with the defender's move shows one, even if it is futile.
        let best = (0..self.replies.len()).max_by_key(rank);
        let Some(index) = best.filter(|&index| is_root || self.replies[index].plies() > 0) else {
            let spare = self.node.id.hand != Hand::EMPTY;
            let (plies, exact) = (self.plies(), !self.partial);
            return Next::Finish(Line { plies, exact, spare, ..Line::default() });
        };
        let reply = &self.replies[index];
        let Some(mut line) = reply.line.clone() else { return Next::Follow(index) };
        let equals = self.replies.iter().filter(|other| other.plies() == line.plies);
        // An equal one may yet turn out to leave no piece.
        line.exact &= !line.spare || equals.flat_map(|other| &other.line).all(|line| line.exact);
        line.steps.splice(..0, reply.defence.map(Step::plain));
        line.exact &= !self.partial && self.replies.iter().all(|other| other.plies() <= line.plies);
        line.plies = self.plies();
        Next::Finish(line)
    }

    /// Chooses the longest defence that may leave the attacker no piece.
    pub(crate) fn exhausting(&self) -> Next {
        let length = |reply: &Reply| {
            reply.line.as_ref().map_or(reply.plies(), |line| line.steps.len() as Plies)
        };
        let candidates = self.replies.iter().enumerate().filter(|(_, it)| it.may_use_every_piece());
        let plies = self.plies();
        let Some((index, reply)) = candidates
            .clone()
            .max_by_key(|(_, it)| (it.can_spare != Some(true), length(it), it.line.is_some()))
        else {
            let spare = plies > 0 || self.node.id.hand != Hand::EMPTY;
            return Next::Finish(Line { plies, spare, ..Line::default() });
        };
        if reply.can_spare.is_none() && candidates.count() > 1 {
            return Next::Classify(index);
        }
        let Some(mut line) = reply.line.clone() else { return Next::Follow(index) };
        line.steps.splice(..0, reply.defence.map(Step::plain));
        Next::Finish(Line { plies, ..line })
    }
}
