//! The errors of the libraries, which display as English, in the user's language.

use std::{error::Error, io, num::ParseIntError};

use shogi_core::{Handicap, IllegalMove, UnknownHandicap};
use shogi_formats::japanese::{NotationError, piece_symbol};
use shogi_search::{OpeningStyle, ResourceError, UnknownLevel, UnknownStyle};

use crate::{
    language::{Language, t},
    words,
};

/// `error` and its causes, on one line.
pub(crate) fn explain(error: &anyhow::Error) -> String {
    error.chain().map(cause).collect::<Vec<_>>().join(": ")
}

/// One error without its causes. A kind that has no translation stays as it is.
pub(crate) fn cause(error: &(dyn Error + 'static)) -> String {
    let is_english = Language::current() == Language::English;
    (!is_english).then(|| translate(error)).flatten().unwrap_or_else(|| error.to_string())
}

fn translate(error: &(dyn Error + 'static)) -> Option<String> {
    None.or_else(|| input_output(error.downcast_ref()?))
        .or_else(|| notation(error.downcast_ref()?))
        .or_else(|| illegal_move(error.downcast_ref()?))
        .or_else(|| resource(error.downcast_ref()?))
        .or_else(|| argument(error))
}

fn input_output(error: &io::Error) -> Option<String> {
    Some(match error.kind() {
        io::ErrorKind::NotFound => t!("error-not-found"),
        io::ErrorKind::PermissionDenied => t!("error-permission"),
        io::ErrorKind::IsADirectory => t!("error-is-folder"),
        io::ErrorKind::NotADirectory => t!("error-not-folder"),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => t!("error-disk-full"),
        io::ErrorKind::ReadOnlyFilesystem => t!("error-read-only"),
        _ => return None,
    })
}

fn resource(error: &ResourceError) -> Option<String> {
    Some(match error {
        ResourceError::Memory => t!("error-memory"),
        ResourceError::Thread(cause) => t!("error-thread", cause = cause),
        _ => return None,
    })
}

fn argument(error: &(dyn Error + 'static)) -> Option<String> {
    if error.is::<UnknownLevel>() {
        Some(t!("error-level"))
    } else if error.is::<UnknownStyle>() {
        let names: Vec<_> = OpeningStyle::ALL.iter().map(|style| style.name()).collect();
        Some(t!("error-name", names = names.join(", ")))
    } else if error.is::<UnknownHandicap>() {
        Some(t!("error-name", names = Handicap::ALL.map(Handicap::japanese_name).join(", ")))
    } else {
        error.is::<ParseIntError>().then(|| t!("error-number"))
    }
}

fn notation(error: &NotationError) -> Option<String> {
    Some(match *error {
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
        NotationError::Illegal(ref reason) => cause(reason),
        _ => return None,
    })
}

fn illegal_move(error: &IllegalMove) -> Option<String> {
    Some(match error {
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
        _ => return None,
    })
}
