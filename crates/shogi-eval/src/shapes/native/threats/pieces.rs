//! The threats against a side's other pieces, and against its camp.

use once_cell::sync::Lazy;
use shogi_core::{
    Bitboard, Color, Coverage, HandKind, Movement, PieceKind, Position, Square, attacks,
};

use super::{list::ThreatWriter, side::Side, threat::Aspect};

/// By a side and a square, the ranks ahead of it.
static AHEAD: Lazy<[[Bitboard; Square::COUNT]; Color::COUNT]> = Lazy::new(|| {
    Color::ALL.map(|color| {
        let rank = |square: Square| square.relative_to(color).rank();
        Square::ALL.map(|from| Bitboard::ALL.filter(|&to| rank(to) < rank(from)).collect())
    })
});

/// By kind: its place among a side's pawns, minor pieces, generals and major pieces.
const CLASSES: [u8; PieceKind::COUNT] = [0, 1, 1, 2, 3, 3, 2, 2, 2, 2, 2, 2, 3, 3];

/// The kinds, with all that move as a gold taken as one.
const GAITS: [u8; PieceKind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9];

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

    let outbid = [Bitboard::EMPTY, by_pawn, by_pawn | by_minor, by_cheap];
    let attacked = |kind: PieceKind, square| {
        let lacks = |class: usize| u32::from(!outbid[class].contains(square));
        let twice = attack.twice.contains(square).into();
        [kind as u32, lacks(1) + lacks(2) + lacks(3), twice, guard.count(square)]
    };
    for square in army.pawns & attack.once {
        threats.item(Aspect::Target, [0, defender.sees(square)]);
        // A pawn that is attacked and well guarded is too common to say more of.
        let digits = attacked(PieceKind::Pawn, square);
        threats.item_if(overrun.contains(square), Aspect::Attacked, digits);
    }
    let refuges = !(own | (attack.once - guard.twice));
    for square in pieces & attack.once {
        let Some(piece) = position.piece_on(square) else { continue };
        let (kind, class) = (piece.kind(), CLASSES[piece.kind()]);
        threats.item(Aspect::Target, [class.into(), defender.sees(square)]);
        threats.item(Aspect::Attacked, attacked(kind, square));
        let cheaper = outbid[usize::from(class & 3)];
        let escapes = (attacks::of(piece, square, position.occupied()) & (refuges - cheaper)).len();
        let [is_outbid, is_guarded] = [cheaper, guard.once].map(|set| set.contains(square).into());
        threats.item(Aspect::Escapes, [kind as u32, escapes, is_outbid, is_guarded]);
    }

    let (ahead, contested) = (&AHEAD[defender.color], (own & attack.once) | (guard.twice - own));
    for &(from, kind, reach) in &defender.majors {
        let major =
            u32::from(kind.unpromoted() == PieceKind::Rook) + 2 * u32::from(kind.is_promoted());
        threats.item(Aspect::Mobility, [major, (reach - own - by_cheap).len()]);
        for square in reach & position.occupied() & ahead[from] {
            let gait = position.piece_on(square).map_or(0, |piece| GAITS[piece.kind()].into());
            let [is_theirs, is_contested] =
                [!own, contested].map(|set| set.contains(square).into());
            let rank = defender.sees(square) % 9 / 2;
            threats.item(Aspect::Blocker, [major, gait, is_theirs, rank, is_contested]);
        }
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
    let mut origins = Coverage::default();
    for victim in victims {
        origins.add(attacker.origins(kind.on_board(), victim, position.occupied()));
    }
    origins.twice.intersects(safe).into()
}
