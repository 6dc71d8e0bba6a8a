//! The plan of each opening, and which of them a style may use. The plans are model-written.

use shogi_core::{
    Game, Piece,
    PieceKind::{Bishop, Gold, King, Lance, Pawn, Rook, Silver},
    Position,
    Square::{self, *},
};

use super::{
    plan::{
        Condition::{self, Enemy, NoEnemy, NoOwn, Own},
        Plan, Route, keep, play,
    },
    style::OpeningStyle,
};

/// Where a ranging rook goes.
const RANGING_SQUARES: [Square; 4] = [S5h, S6h, S7h, S8h];

/// The opponent's rook pawn is about to be exchanged on the eighth file.
const ROOK_PAWN_COMES: &[Condition] = &[Enemy(Pawn, S8e)];
const ROOK_HAS_RANGED: &[Condition] = &[NoOwn(Rook, S2h)];

/// Opens the bishop's diagonal, and closes it again rather than have the bishops exchanged.
const CLOSED_DIAGONAL: &[Route] =
    &[play(Pawn, &[S7g, S7f]), play(Pawn, &[S6g, S6f]).when(&[Enemy(Pawn, S3d), Own(Pawn, S7f)])];

const BISHOP_GUARD: &[Route] = &[play(Bishop, &[S8h, S7g]).when(ROOK_PAWN_COMES)];

/// What static rook does once its king is safe.
const RIGHT_WING: &[Route] = &[
    keep(Rook, &[S2h]),
    play(Pawn, &[S2g, S2f, S2e]),
    play(Silver, &[S3i, S4h]),
    play(Pawn, &[S5g, S5f]),
    play(Pawn, &[S3g, S3f]).when(&[Own(Silver, S4h)]),
];

const YAGURA: Plan = Plan(&[
    CLOSED_DIAGONAL,
    &[
        keep(Silver, &[S7i, S7h, S8h, S6h, S7g]).when(ROOK_PAWN_COMES),
        keep(Silver, &[S7i, S7h, S8h, S6h, S7g]),
        keep(Gold, &[S6i, S6h, S7h]),
        play(Pawn, &[S2g, S2f]),
        play(Pawn, &[S6g, S6f]),
        play(King, &[S5i, S6i]),
        keep(Gold, &[S4i, S5h, S6g]),
        play(Bishop, &[S8h, S7i, S6h]).when(&[Own(Silver, S7g)]),
        play(Bishop, &[S7g, S5i, S6h]),
        keep(King, &[S5i, S6h, S6i, S7i, S8h]).when(&[NoOwn(Bishop, S8h), NoOwn(Bishop, S7i)]),
    ],
    RIGHT_WING,
]);

const GANGI: Plan = Plan(&[
    CLOSED_DIAGONAL,
    BISHOP_GUARD,
    &[
        play(Pawn, &[S6g, S6f]),
        keep(Silver, &[S7i, S8h, S7g, S7h, S6h, S6g]),
        keep(Gold, &[S6i, S6h, S7h]),
        play(Pawn, &[S2g, S2f]),
        play(Silver, &[S3i, S4h]),
        keep(King, &[S5i, S6i]),
        keep(Gold, &[S4i, S5h]),
    ],
    RIGHT_WING,
]);

const CLIMBING_SILVER: Plan = Plan(&[
    &[
        keep(Gold, &[S6i, S7h]).when(ROOK_PAWN_COMES),
        play(Pawn, &[S2g, S2f, S2e]),
        keep(Gold, &[S6i, S7h]),
        play(Silver, &[S3i, S4h, S3h, S3g, S2g, S2f]),
        keep(Rook, &[S2h]),
        keep(King, &[S5i, S6i]),
    ],
    CLOSED_DIAGONAL,
    &[keep(Silver, &[S7i, S8h, S6h, S7g]).when(&[Own(Pawn, S7f)]), keep(Gold, &[S4i, S5h])],
]);

const STATIC_ANAGUMA: Plan = Plan(&[
    CLOSED_DIAGONAL,
    BISHOP_GUARD,
    &[
        play(Pawn, &[S2g, S2f]),
        play(Bishop, &[S8h, S7g]),
        // A silver that has taken a bishop on 8h stands in the king's way.
        play(Silver, &[S8h, S7g]).when(&[NoOwn(King, S9i)]),
        keep(King, &[S5i, S6i, S6h, S7i, S7h, S8h, S9i]),
        keep(Lance, &[S9i, S9h]),
        keep(Silver, &[S6h, S7i, S7g, S8h]).when(&[Own(King, S9i)]),
        keep(Gold, &[S6i, S7h]).when(&[Own(King, S9i)]),
        play(Gold, &[S4i, S5h]),
    ],
    RIGHT_WING,
]);

/// The quick castle against a ranging rook (funagakoi).
const BOAT: Plan = Plan(&[
    &[
        play(Pawn, &[S7g, S7f]),
        play(Pawn, &[S2g, S2f]),
        play(Silver, &[S3i, S4h]),
        keep(King, &[S5i, S6h, S7h]),
        keep(Gold, &[S4i, S5h]),
        keep(Gold, &[S6i]),
        play(Pawn, &[S9g, S9f]),
    ],
    RIGHT_WING,
]);

const MINO: &[Route] = &[
    keep(King, &[S5i, S4h, S3i, S3h, S2h]).when(ROOK_HAS_RANGED),
    keep(Silver, &[S4h, S3i, S3h]).when(&[Own(King, S2h)]),
    keep(Gold, &[S4i]),
    play(Pawn, &[S1g, S1f]).when(&[Own(Silver, S3h)]),
];

/// What ranging rook does once its king is safe.
const LEFT_WING: &[Route] = &[
    play(Bishop, &[S8h, S7g]),
    play(Silver, &[S7i, S7h, S6h, S6g]).when(ROOK_HAS_RANGED),
    play(Gold, &[S6i, S5h]).when(ROOK_HAS_RANGED),
];

const FOURTH_FILE: &[Route] = &[play(Pawn, &[S6g, S6f]), keep(Rook, &[S2h, S6h])];

const CENTRAL_ROOK: Plan = Plan(&[
    CLOSED_DIAGONAL,
    BISHOP_GUARD,
    &[play(Pawn, &[S5g, S5f]), keep(Rook, &[S2h, S5h])],
    MINO,
    LEFT_WING,
    &[play(Gold, &[S6i, S7h]).when(&[Own(Silver, S6g)])],
]);

const FOURTH_FILE_ROOK: Plan = Plan(&[CLOSED_DIAGONAL, BISHOP_GUARD, FOURTH_FILE, MINO, LEFT_WING]);

const THIRD_FILE_ROOK: Plan =
    Plan(&[CLOSED_DIAGONAL, BISHOP_GUARD, &[keep(Rook, &[S2h, S7h])], MINO, LEFT_WING]);

/// Third-file rook, lifted to 7f if the opponent leaves the time for it.
const ISHIDA: Plan = Plan(&[
    CLOSED_DIAGONAL,
    &[
        keep(Rook, &[S2h, S7h, S7f]),
        play(Bishop, &[S8h, S7g]).when(&[Enemy(Pawn, S8e), NoOwn(Rook, S7f)]),
        play(Pawn, &[S7f, S7e]).when(&[Own(Rook, S7h), NoEnemy(Pawn, S8e)]),
    ],
    MINO,
    LEFT_WING,
]);

const OPPOSING_ROOK: Plan = Plan(&[
    CLOSED_DIAGONAL,
    &[
        play(Bishop, &[S8h, S7g]),
        // A silver that has taken a bishop on 8h stands in the rook's way.
        play(Silver, &[S8h, S7g]),
        keep(Rook, &[S2h, S8h]),
    ],
    MINO,
    LEFT_WING,
]);

const RANGING_ANAGUMA: Plan = Plan(&[
    CLOSED_DIAGONAL,
    BISHOP_GUARD,
    FOURTH_FILE,
    &[
        keep(King, &[S5i, S4h, S3i, S3h, S2h, S1i]).when(ROOK_HAS_RANGED),
        keep(Lance, &[S1i, S1h]).when(ROOK_HAS_RANGED),
        keep(Silver, &[S4h, S3i, S2h]).when(&[Own(King, S1i)]),
        keep(Gold, &[S4i, S3i]).when(&[Own(Silver, S2h)]),
    ],
    LEFT_WING,
]);

/// For the giver of a handicap who has no rook. There is nothing to attack with, so the generals
/// cover both wings and the king stays behind them, free to run either way.
const GIVER: Plan = Plan(&[&[
    keep(Gold, &[S6i, S7h]).when(&[Enemy(Pawn, S3d)]),
    play(Silver, &[S3i, S4h]),
    keep(Gold, &[S6i, S7h]),
    play(Pawn, &[S5g, S5f]),
    play(Silver, &[S4h, S5g]),
    play(Silver, &[S7i, S8h]),
    play(Pawn, &[S4g, S4f]),
    play(Gold, &[S4i, S3h, S4g]),
    play(King, &[S5i, S4h]).when(&[NoOwn(Silver, S3i)]),
    play(Pawn, &[S3g, S3f]),
]]);

const STATIC_PLANS: &[Plan] = &[YAGURA, GANGI, CLIMBING_SILVER, STATIC_ANAGUMA];
/// In step with [`STATIC_PLANS`], so that an Anaguma that has been begun is not given up.
const AGAINST_RANGING_ROOK: &[Plan] = &[BOAT, STATIC_ANAGUMA, BOAT, STATIC_ANAGUMA];
const RANGING_PLANS: &[Plan] =
    &[CENTRAL_ROOK, FOURTH_FILE_ROOK, THIRD_FILE_ROOK, ISHIDA, OPPOSING_ROOK, RANGING_ANAGUMA];

/// The plan of the side to move. Where the style leaves a choice, `lot` settles it, and the same
/// lot keeps to the same choice as the game goes on.
pub(super) fn plan(style: OpeningStyle, game: &Game, lot: u16) -> Plan {
    let position = game.position();
    let rook = Piece::new(position.side_to_move(), Rook);
    if game.start().pieces().all(|(_, piece)| piece != rook) {
        return GIVER;
    }
    let (prefers_ranging, lot) = (lot % 2 == 1, usize::from(lot / 2));
    let plans = match style {
        OpeningStyle::Any if ranges(position).unwrap_or(prefers_ranging) => RANGING_PLANS,
        OpeningStyle::Any | OpeningStyle::StaticRook => static_plans(position),
        OpeningStyle::RangingRook => RANGING_PLANS,
        OpeningStyle::Yagura => &[YAGURA],
        OpeningStyle::Gangi => &[GANGI],
        OpeningStyle::ClimbingSilver => &[CLIMBING_SILVER],
        OpeningStyle::StaticAnaguma => &[STATIC_ANAGUMA],
        OpeningStyle::CentralRook => &[CENTRAL_ROOK],
        OpeningStyle::FourthFileRook => &[FOURTH_FILE_ROOK],
        OpeningStyle::ThirdFileRook => &[THIRD_FILE_ROOK, ISHIDA],
        OpeningStyle::OpposingRook => &[OPPOSING_ROOK],
        OpeningStyle::RangingAnaguma => &[RANGING_ANAGUMA],
    };
    plans[lot % plans.len()]
}

/// Whether the side to move plays ranging rook, if its king or rook shows that already. It may
/// have been handed a game that someone else began.
fn ranges(position: &Position) -> Option<bool> {
    let us = position.side_to_move();
    let king_file = position.king(us)?.relative_to(us).file();
    let rook_has_ranged = RANGING_SQUARES.iter().any(|&square| Own(Rook, square).holds(position));
    if king_file > 5 { Some(false) } else { rook_has_ranged.then_some(true) }
}

/// A ranging rook attacks from the side, where Yagura and Gangi are thin. The castle is changed
/// for it unless the left gold has already gone up to build one of those.
fn static_plans(position: &Position) -> &'static [Plan] {
    let faces_ranging_rook =
        RANGING_SQUARES.iter().any(|square| Enemy(Rook, square.rotated()).holds(position));
    let is_free = Own(Gold, S6i).holds(position) || Own(King, S9i).holds(position);
    if faces_ranging_rook && is_free { AGAINST_RANGING_ROOK } else { STATIC_PLANS }
}
