//! The threats against a side's other pieces, and against its camp.

use shogi_core::{Bitboard, HandKind, Movement, PieceKind, Position};

use super::{
    list::{MOST_ATTACKED, ThreatWriter},
    side::{Cover, Side},
    threat::Aspect,
};

/// A side's pieces other than its king, by their worth.
#[derive(Clone, Copy)]
struct Army {
    pawns: Bitboard,
    /// Lances and knights.
    minors: Bitboard,
    /// Silvers, and all that move as golds.
    generals: Bitboard,
    majors: Bitboard,
}

impl Army {
    #[inline(always)]
    fn of(position: &Position, side: &Side) -> Self {
        let own = |movement| position.moving_as(movement) & position.occupied_by(side.color);
        Self {
            pawns: own(Movement::Pawn),
            minors: own(Movement::Lance) | own(Movement::Knight),
            generals: own(Movement::Silver) | own(Movement::Gold),
            majors: own(Movement::Bishop) | own(Movement::Rook),
        }
    }
}

#[inline(always)]
pub(super) fn survey(
    position: &Position,
    defender: &Side,
    attacker: &Side,
    threats: &mut ThreatWriter,
) {
    let (attack, guard) = (attacker.cover_with_king(), defender.cover_with_king());
    let (army, own) = (Army::of(position, defender), position.occupied_by(defender.color));
    let pieces = army.minors | army.generals | army.majors;
    let overrun = attack.outnumbering(guard);
    let by_pawn = attacker.by[Movement::Pawn];
    let by_minor = attacker.by[Movement::Lance] | attacker.by[Movement::Knight];
    let by_cheap = by_pawn | by_minor | attacker.by[Movement::Silver] | attacker.by[Movement::Gold];

    // A pawn that is attacked and well guarded is too common to mention.
    for square in ((pieces & attack.once) | (army.pawns & overrun)).take(MOST_ATTACKED) {
        let kind = position.piece_on(square).map_or(0, |piece| piece.kind() as u32);
        let lacks = |squares: Bitboard| u32::from(!squares.contains(square));
        let cheapest = lacks(by_pawn) + lacks(by_pawn | by_minor) + lacks(by_cheap);
        threats.item(
            Aspect::Attacked,
            [kind, cheapest, attack.count(square) - 1, guard.count(square)],
        );
    }
    for &(kind, reach) in &defender.majors {
        let class =
            u32::from(kind.unpromoted() == PieceKind::Rook) + 2 * u32::from(kind.is_promoted());
        threats.item(Aspect::Mobility, [class, (reach - own - by_cheap).len()]);
    }
    let shields = position.shields(defender.color);
    let loose = ((army.generals | army.majors) - guard.once).len();
    threats.values(Aspect::Looseness, [loose, (shields & own).len(), (shields - own).len()]);

    let camp = Bitboard::promotion_zone(attacker.color);
    threats.values(Aspect::Invasion, [(camp & attack.once).len(), (camp & overrun).len()]);
    let breach = (camp & overrun) - position.occupied_by(attacker.color);
    let enters = |squares: Bitboard| u32::from(squares.intersects(breach));
    let entrants = [
        enters(by_pawn),
        enters(by_minor),
        enters(attacker.by[Movement::Silver]),
        enters(attacker.by[Movement::Bishop] - guard.once),
        enters(attacker.by[Movement::Rook] - guard.once),
    ];
    threats.values(Aspect::Breaches, entrants);

    // A pawn that is pushed no longer supports its new square.
    let droppable =
        if attacker.hand.has(HandKind::Pawn) { attacker.pawn_files } else { Bitboard::EMPTY };
    let drops = droppable & (attack.once | !guard.once);
    let pushes = by_pawn & (attack.twice | !guard.once);
    let dead = Bitboard::dead_squares(attacker.color, PieceKind::Pawn);
    let struck = ((drops | pushes) - position.occupied() - dead).advanced(attacker.color);
    let count = |pieces: Bitboard| (pieces & struck).len();
    threats.values(
        Aspect::PawnStrikes,
        [count(army.minors), count(army.generals), count(army.majors)],
    );

    let safe = !position.occupied() & (!guard.once | (attack.twice - guard.twice));
    let (king, unguarded) = (Bitboard::of(defender.king), pieces - guard.once);
    let golds = army.generals & position.moving_as(Movement::Gold);
    let rooks = army.majors & position.moving_as(Movement::Rook);
    let forkers = [
        forks(position, attacker, HandKind::Knight, king | army.generals | army.majors, safe),
        forks(position, attacker, HandKind::Silver, king | golds | army.majors, safe),
        forks(position, attacker, HandKind::Bishop, king | unguarded | rooks, safe),
        forks(position, attacker, HandKind::Rook, king | unguarded, safe),
    ];
    threats.values(Aspect::Forks, forkers);
}

/// One if `attacker` can drop a `kind` on a `safe` square from which it attacks two `victims`.
#[inline(always)]
fn forks(
    position: &Position,
    attacker: &Side,
    kind: HandKind,
    victims: Bitboard,
    safe: Bitboard,
) -> u32 {
    if !attacker.hand.has(kind) {
        return 0;
    }
    let mut origins = Cover::default();
    for victim in victims {
        origins.add(attacker.origins(kind.on_board(), victim, position.occupied()));
    }
    origins.twice.intersects(safe).into()
}
