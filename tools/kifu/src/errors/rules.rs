//! What is wrong with a move or a position.

use shogi_core::{Game, GameError, IllegalMove, SetupError, SfenError};
use shogi_formats::japanese::{NotationError, piece_symbol};

use crate::{language::t, words};

pub(super) fn notation(error: &NotationError) -> String {
    match *error {
        NotationError::NotAMove => t!("error-not-a-move"),
        NotationError::NoPreviousMove => t!("error-no-previous-move"),
        NotationError::OutOfTurn(color) => t!("error-out-of-turn", side = words::side(color)),
        NotationError::NotThere { piece, from } => t!(
            "error-not-there",
            side = words::side(piece.color()),
            piece = piece_symbol(piece.kind()).to_string(),
            square = words::square(from),
        ),
        NotationError::NoneReaches { piece, to } => t!(
            "error-none-reaches",
            side = words::side(piece.color()),
            piece = piece_symbol(piece.kind()).to_string(),
            square = words::square(to),
        ),
        NotationError::Ambiguous(kind) => {
            t!("error-ambiguous", piece = piece_symbol(kind).to_string())
        }
        NotationError::Illegal(ref reason) => illegal_move(reason),
        _ => error.to_string(),
    }
}

pub(super) fn illegal_move(error: &IllegalMove) -> String {
    match error {
        IllegalMove::NoPiece => t!("error-no-piece"),
        IllegalMove::OpponentsPiece => t!("error-opponents-piece"),
        IllegalMove::Unreachable => t!("error-unreachable"),
        IllegalMove::Occupied => t!("error-occupied"),
        IllegalMove::CannotPromote => t!("error-cannot-promote"),
        IllegalMove::DeadPiece => t!("error-dead-piece"),
        IllegalMove::NotInHand => t!("error-not-in-hand"),
        IllegalMove::TwoPawns => t!("error-two-pawns"),
        IllegalMove::PawnDropMate => t!("error-pawn-drop-mate"),
        IllegalMove::KingInCheck => t!("error-king-in-check"),
        _ => error.to_string(),
    }
}

pub(super) fn setup(error: &SetupError) -> String {
    match *error {
        SetupError::TooMany(kind) => {
            t!(
                "error-too-many",
                piece = piece_symbol(kind.on_board()).to_string(),
                most = kind.limit()
            )
        }
        SetupError::SeveralKings(color) => t!("error-several-kings", side = words::side(color)),
        SetupError::TwoPawns { color, file } => {
            t!("error-pawns-on-file", side = words::side(color), file = file)
        }
        SetupError::DeadPiece { piece, square } => t!(
            "error-stuck-piece",
            piece = piece_symbol(piece.kind()).to_string(),
            square = words::square(square),
        ),
        SetupError::KingCapturable(color) => t!("error-king-capturable", side = words::side(color)),
        _ => error.to_string(),
    }
}

fn sfen(error: &SfenError) -> String {
    match *error {
        SfenError::Missing(_) => t!("error-sfen-short"),
        SfenError::RankCount(count) => t!("error-rows", count = count),
        SfenError::FileCount(rank) => t!("error-sfen-files", rank = rank),
        SfenError::UnknownPiece { letter, rank } => {
            t!("error-sfen-piece", letter = letter.escape_debug().to_string(), rank = rank)
        }
        SfenError::BadPromotion(rank) => t!("error-sfen-promotion", rank = rank),
        SfenError::SideToMove => t!("error-sfen-side"),
        SfenError::UnknownHandPiece(letter) => {
            t!("error-sfen-hand-piece", letter = letter.escape_debug().to_string())
        }
        SfenError::HandCount => t!("error-sfen-hand-count"),
        SfenError::MoveNumber => t!("error-sfen-move-number"),
        SfenError::TrailingText => t!("error-sfen-long"),
        SfenError::Impossible(ref cause) => t!("error-impossible", cause = setup(cause)),
        _ => error.to_string(),
    }
}

pub(super) fn game(error: &GameError) -> String {
    match error {
        GameError::NoStart => t!("error-usi-start"),
        GameError::NoMovesWord => t!("error-usi-moves"),
        GameError::Sfen(cause) => sfen(cause),
        GameError::NotAMove { number, text } => {
            t!("error-usi-move", number = number, text = text.escape_debug().to_string())
        }
        GameError::Illegal { number, mv, reason } => {
            t!(
                "error-unplayable",
                number = number,
                text = mv.to_string(),
                reason = illegal_move(reason)
            )
        }
        GameError::TooLong => t!("error-too-many-moves", most = Game::MAX_PARSED_MOVES),
        _ => error.to_string(),
    }
}
