//! The words of shogi that every command needs.

use shogi_core::{Color, Square};
use shogi_formats::{Termination, japanese};

use crate::language::t;

/// Black or White; 先手 or 後手.
pub(crate) fn side(color: Color) -> String {
    match color {
        Color::Black => t!("black"),
        Color::White => t!("white"),
    }
}

/// Such as ７六.
pub(crate) fn square(square: Square) -> String {
    let file = char::from_u32(u32::from('０') + u32::from(square.file())).unwrap_or('?');
    format!("{file}{}", japanese::numeral(square.rank()))
}

/// Such as `resignation` or 投了.
pub(crate) fn termination(termination: Termination) -> String {
    match termination {
        Termination::Resignation => t!("by-resignation"),
        Termination::Checkmate => t!("by-checkmate"),
        Termination::TimeLoss => t!("by-time"),
        Termination::Declaration => t!("by-declaration"),
        Termination::Try => t!("by-try"),
        Termination::Foul { .. } => t!("by-foul"),
        Termination::PerpetualCheck { .. } => t!("by-perpetual-check"),
        Termination::Forfeit { .. } => t!("by-forfeit"),
        Termination::Repetition => t!("by-repetition"),
        Termination::Impasse => t!("by-impasse"),
        Termination::MoveLimit => t!("by-move-limit"),
        Termination::Draw => t!("by-draw"),
        Termination::Interruption => t!("by-interruption"),
        Termination::SealedMove => t!("by-sealed-move"),
        Termination::NoMate => t!("by-no-mate"),
        other => other.to_string(),
    }
}
