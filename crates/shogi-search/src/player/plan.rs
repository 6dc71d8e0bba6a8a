//! Plans: where the pieces should go in an opening.
//!
//! A book knows positions, and is lost as soon as the opponent leaves it. A plan knows only the
//! player's own pieces and the routes they take, so it goes on whatever the opponent does.
//!
//! Every square is written as Black's.

use shogi_core::{Game, Move, Origin, Piece, PieceKind, Position, Square};

/// Routes in order of urgency, in parts that openings can share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan(pub(super) &'static [&'static [Route]]);

/// One piece's way to its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    kind: PieceKind,
    /// In order of progress. The piece goes to the latest one that it can reach.
    squares: &'static [Square],
    /// Whether the piece belongs on the last square for good.
    lasting: bool,
    conditions: &'static [Condition],
}

/// What must be so before a route is taken.
#[derive(Clone, Copy, Debug)]
pub(super) enum Condition {
    /// We have this piece there.
    Own(PieceKind, Square),
    /// We do not.
    NoOwn(PieceKind, Square),
    /// The opponent has this piece there, and the route is the answer to it.
    Enemy(PieceKind, Square),
    /// The opponent does not.
    NoEnemy(PieceKind, Square),
}

/// A move that a plan asks for.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlanMove {
    pub(super) mv: Move,
    /// Whether it answers the opponent, and so cannot wait.
    pub(super) urgent: bool,
}

/// A route that is finished once the piece has arrived, wherever it goes next.
pub(super) const fn play(kind: PieceKind, squares: &'static [Square]) -> Route {
    Route { kind, squares, lasting: false, conditions: &[] }
}

/// A route to a lasting place. A piece that has been drawn away is brought back.
pub(super) const fn keep(kind: PieceKind, squares: &'static [Square]) -> Route {
    Route { kind, squares, lasting: true, conditions: &[] }
}

impl Route {
    pub(super) const fn when(self, conditions: &'static [Condition]) -> Self {
        Self { conditions, ..self }
    }

    fn goal(&self) -> Square {
        self.squares[self.squares.len() - 1]
    }

    fn is_finished(&self, game: &Game) -> bool {
        let us = game.position().side_to_move();
        let arrived = |position: &Position| {
            position.piece_on(self.goal().relative_to(us)) == Some(Piece::new(us, self.kind))
        };
        if self.lasting { arrived(game.position()) } else { game.positions().iter().any(arrived) }
    }
}

impl Condition {
    /// Whether this is so for the side to move.
    pub(super) fn holds(self, position: &Position) -> bool {
        let us = position.side_to_move();
        let stands = |color, kind, square: Square| {
            position.piece_on(square.relative_to(us)) == Some(Piece::new(color, kind))
        };
        match self {
            Self::Own(kind, square) => stands(us, kind, square),
            Self::NoOwn(kind, square) => !stands(us, kind, square),
            Self::Enemy(kind, square) => stands(!us, kind, square),
            Self::NoEnemy(kind, square) => !stands(!us, kind, square),
        }
    }
}

impl Plan {
    fn routes(self) -> impl Iterator<Item = &'static Route> {
        self.0.iter().copied().flatten()
    }

    /// The legal moves that would bring the plan on for the side to move, most wanted first.
    pub(super) fn steps(self, game: &Game) -> Vec<PlanMove> {
        let position = game.position();
        let mut steps: Vec<PlanMove> = Vec::new();
        for route in self.routes() {
            if route.conditions.iter().all(|condition| condition.holds(position))
                && !route.is_finished(game)
                && let Some(mv) = self.advance(route, position)
                && steps.iter().all(|step| step.mv != mv)
            {
                let is_answer = |condition| matches!(condition, &Condition::Enemy(..));
                steps.push(PlanMove { mv, urgent: route.conditions.iter().any(is_answer) });
            }
        }
        steps
    }

    /// Whether `mv` takes a piece from its lasting place for no capture.
    pub(super) fn is_spoilt_by(self, mv: Move, position: &Position) -> bool {
        let Origin::Board(from) = mv.origin() else { return false };
        let (kind, from) =
            (position.moved_piece(mv).kind(), from.relative_to(position.side_to_move()));
        // A rook is kept on its file so that it can advance along it.
        let leaves = kind != PieceKind::Rook
            || mv.to().relative_to(position.side_to_move()).file() != from.file();
        leaves
            && position.piece_on(mv.to()).is_none()
            && self
                .routes()
                .any(|route| route.lasting && route.kind == kind && route.goal() == from)
    }

    fn advance(self, route: &Route, position: &Position) -> Option<Move> {
        let us = position.side_to_move();
        let is_there = |&square: &Square| Condition::Own(route.kind, square).holds(position);
        let furthest = |from: Square, onward: &[Square]| {
            let moves = onward.iter().rev().map(|to| to.relative_to(us));
            moves
                .filter(|&to| position.piece_on(to).is_none())
                .map(|to| Move::new(from.relative_to(us), to, false))
                .find(|&mv| position.is_legal(mv))
        };
        if let Some(place) = route.squares.iter().rposition(is_there) {
            return furthest(route.squares[place], &route.squares[place + 1..]);
        }
        if !route.lasting {
            return None;
        }
        // A piece that is on no route may join this one, though not by going back to its start.
        let onward = &route.squares[1.min(route.squares.len() - 1)..];
        let has_a_route = |square: &Square| {
            self.routes().any(|other| other.kind == route.kind && other.squares.contains(square))
        };
        let mut strays =
            Square::ALL.into_iter().filter(is_there).filter(|square| !has_a_route(square));
        strays.find_map(|from| furthest(from, onward))
    }
}
