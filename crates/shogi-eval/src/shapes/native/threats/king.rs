//! The threats against a king.

use once_cell::sync::Lazy;
use shogi_core::{
    Bitboard, Color, HandKind, Movement, Piece, PieceKind, Position, Square, attacks,
};

use super::{list::ThreatWriter, side::Side, threat::Aspect};

/// By a king's square, those exactly two steps from it.
static APPROACHES: Lazy<[Bitboard; Square::COUNT]> = Lazy::new(|| {
    Square::ALL.map(|king| Bitboard::ALL.filter(|square| square.distance(king) == 2).collect())
});

/// How far from a king's index those of such squares lie at most, and a bit for each of them,
/// counted from the lowest.
const FARTHEST_APPROACH: u32 = 2 * 9 + 2;
const APPROACH_OFFSETS: u64 = 0o037_021_021_021_037;

#[inline(always)]
pub(super) fn survey(
    position: &Position,
    defender: &Side,
    attacker: &Side,
    threats: &mut ThreatWriter,
) {
    let (attack, guard, king) = (attacker.cover, defender.cover, defender.king);
    let (ring, approaches) = (attacks::king(king), APPROACHES[king]);
    let compass = Compass::new(defender);

    let free = !(position.occupied_by(defender.color) | attack.once);
    let flights = ring & free;
    threats.flags(Aspect::Flights, compass.directions(flights));
    threats.values(Aspect::FlightCounts, [flights.len(), (approaches & free).len()]);
    let state = |direction, square| {
        let holds = |squares: Bitboard| u32::from(squares.contains(square));
        let occupant = holds(position.occupied()) + holds(position.occupied_by(attacker.color));
        [direction, occupant, u32::from(attack.twice.contains(square)), guard.count(square)]
    };
    for square in ring & attack.once {
        let direction = compass.directions(Bitboard::of(square)).trailing_zeros();
        threats.item(Aspect::Neighbour, state(direction, square));
    }
    for square in approaches & attack.once {
        let offset = defender.sees(square) + FARTHEST_APPROACH - defender.sees(king);
        let direction = (APPROACH_OFFSETS & ((1 << offset) - 1)).count_ones();
        threats.item(Aspect::Approach, state(direction, square));
    }
    threats.values(Aspect::Room, room(defender, free - attacks::king(attacker.king)));
    let overrun = approaches & attack.outnumbering(guard);
    threats.values(Aspect::Approaches, [(approaches & attack.once).len(), overrun.len()]);
    checks(position, defender, attacker, flights, threats);
}

/// The digits of [`Aspect::Room`], given the squares that are `free` for the king.
#[inline(always)]
fn room(defender: &Side, free: Bitboard) -> [u32; 2] {
    let [top, bottom] =
        Color::ALL.map(|color| Bitboard::dead_squares(color, PieceKind::Pawn).bits());
    let king = Bitboard::of(defender.king).bits();
    let mut reached = king | (attacks::king(defender.king) & free).bits();
    for _ in 1..4 {
        let column = reached | (reached & !top) >> 1 | (reached & !bottom) << 1;
        reached |= (column | column << 9 | column >> 9) & free.bits();
    }
    // All files are laid on the first.
    let mut ranks = (reached | reached >> 45) as u64 & ((1 << 45) - 1);
    ranks |= ranks >> 27;
    let ranks = (ranks | ranks >> 9 | ranks >> 18) as u32 & 0o777;
    let furthest = [8 - ranks.trailing_zeros(), 31 - ranks.leading_zeros()][defender.color];
    [reached.count_ones() / 2, furthest]
}

#[inline(always)]
fn checks(
    position: &Position,
    defender: &Side,
    attacker: &Side,
    flights: Bitboard,
    threats: &mut ThreatWriter,
) {
    let (attack, guard, king) = (attacker.cover, defender.cover, defender.king);
    let (ring, occupied) = (attacks::king(king), position.occupied());
    let safe = !(occupied | guard.once | (ring - attack.once));
    let supported = (attack.once & guard.once) - guard.twice - occupied;

    let mut checks = [Bitboard::EMPTY; HandKind::COUNT];
    let (mut safe_kinds, mut supported_kinds, mut held) = (0, 0, 0);
    for kind in HandKind::ALL {
        checks[kind] = attacker.origins(kind.on_board(), king, occupied);
        if kind == HandKind::Pawn {
            checks[kind] &= attacker.pawn_files;
        }
        safe_kinds |= u32::from(checks[kind].intersects(safe)) << kind.index();
        supported_kinds |= u32::from(checks[kind].intersects(supported)) << kind.index();
        held |= u32::from(attacker.hand.has(kind)) << kind.index();
    }
    threats.flags(Aspect::SafeDrops, safe_kinds & held);
    threats.flags(Aspect::SupportedDrops, supported_kinds & held);

    // A piece that moves beside the king needs another to guard it there.
    let landing = !(position.occupied_by(attacker.color) | guard.once | (ring - attack.twice));
    let can_check = |kind: HandKind, movement: Movement| {
        u32::from((checks[kind] & attacker.by[movement]).intersects(landing))
    };
    let movers = [
        can_check(HandKind::Knight, Movement::Knight),
        can_check(HandKind::Silver, Movement::Silver),
        can_check(HandKind::Gold, Movement::Gold),
        can_check(HandKind::Bishop, Movement::Bishop),
        can_check(HandKind::Rook, Movement::Rook),
    ];
    threats.values(Aspect::SafeChecks, movers);

    let mut fewest = 4;
    for square in safe & ring {
        for kind in [HandKind::Gold, HandKind::Silver, HandKind::Bishop, HandKind::Rook] {
            if attacker.hand.has(kind) && checks[kind].contains(square) {
                let piece = Piece::new(attacker.color, kind.on_board());
                let covered = attacks::of(piece, square, occupied - Bitboard::of(king));
                fewest = (flights - covered).len().min(fewest);
            }
        }
    }
    threats.values(Aspect::MatingNet, [4 - fewest]);
}

/// Names the neighbours of a king by their direction in its owner's view.
#[derive(Clone, Copy)]
struct Compass {
    king: Square,
    directions: &'static [u8; 512],
}

/// By whether files and ranks are reversed, and by the three-by-three block around a king as it lies
/// in a bitboard: the same block turned to the view, without its centre.
static DIRECTIONS: [[u8; 512]; 4] = {
    let (mut table, mut index) = ([[0; 512]; 4], 0);
    while index < 4 * 512 * 9 {
        let (reversal, block, bit) = (index / 9 / 512, index / 9 % 512, index % 9);
        let file = if reversal & 1 == 0 { bit / 3 } else { 2 - bit / 3 };
        let rank = if reversal & 2 == 0 { bit % 3 } else { 2 - bit % 3 };
        let seen = 3 * file + rank;
        if block >> bit & 1 != 0 && seen != 4 {
            table[reversal][block] |= 1 << (seen - (seen > 4) as usize);
        }
        index += 1;
    }
    table
};

impl Compass {
    #[inline(always)]
    fn new(&Side { color, king, mirrored, .. }: &Side) -> Self {
        let turned = color == Color::White;
        let reversal = usize::from(turned != mirrored) + 2 * usize::from(turned);
        Self { king, directions: &DIRECTIONS[reversal] }
    }

    /// A bit for each of `neighbours`, which are all beside the king.
    #[inline(always)]
    fn directions(self, neighbours: Bitboard) -> u32 {
        let near = (neighbours.bits() << 10 >> self.king.index()) as usize;
        self.directions[near & 0o7 | near >> 6 & 0o70 | near >> 12 & 0o700].into()
    }
}
