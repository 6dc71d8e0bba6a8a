//! From notation to the move that it means.

use shogi_core::{Bitboard, Color, IllegalMove, Move, Piece, PieceKind, Position, Square};

use super::{
    kanji::{PASS, color_of_mark, digit, take_char, take_piece},
    qualifier::{Flank, Motion, Qualifier, origins},
};

/// Why a text is not a legal move in Japanese notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NotationError {
    #[error("it is not a move such as ７六歩, 同銀 or ５八金右")]
    NotAMove,
    #[error("同 needs a move before it")]
    NoPreviousMove,
    #[error("it is {0}'s turn")]
    OutOfTurn(Color),
    #[error("{} has no {} on {from}", .piece.color(), .piece.kind())]
    NotThere { piece: Piece, from: Square },
    #[error("no {} of {}'s can go to {to} that way", .piece.kind(), .piece.color())]
    NoneReaches { piece: Piece, to: Square },
    #[error("more than one {0} can go there; add 右, 左, 直, 上, 引 or 寄")]
    Ambiguous(PieceKind),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// Reads a move in the notation of books (`▲５八金右`) or of KIF (`５八金(49)`).
///
/// The mark is optional, digits may be of any kind, and old spellings such as `行` and `生` are
/// understood. `previous` is the move before it, which `同` refers to.
///
/// # Errors
/// If the text does not mean exactly one legal move.
pub fn parse(
    position: &Position,
    text: &str,
    previous: Option<Move>,
) -> Result<Move, NotationError> {
    let mut rest = text.trim();
    let notation =
        Notation::take(&mut rest).filter(|read| rest.is_empty() && read.action.is_some());
    let previous = previous.filter(|mv| !mv.is_pass()).map(Move::to);
    let mv = notation.ok_or(NotationError::NotAMove)?.resolve(position, previous)?;
    position.check_move(mv)?;
    Ok(mv)
}

/// Where the notation says that the piece comes from.
#[derive(Clone, Copy, Debug)]
enum WrittenOrigin {
    Square(Square),
    Hand,
    /// The board if a piece there fits, and otherwise the hand.
    Implied(Qualifier),
}

/// A move as written, before it has met a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Notation {
    color: Option<Color>,
    /// `None` is a pass.
    action: Option<Action>,
}

/// What a piece does.
#[derive(Clone, Copy, Debug)]
struct Action {
    /// `None` is `同`.
    to: Option<Square>,
    kind: PieceKind,
    source: WrittenOrigin,
    promotes: bool,
}

impl Notation {
    /// Takes one move from the front of `text`, which is left alone if there is none.
    pub(crate) fn take(text: &mut &str) -> Option<Self> {
        let mut rest = *text;
        let color = take_char(&mut rest, color_of_mark);
        rest = rest.trim_start();
        // A header such as パスワード is no pass.
        let goes_on = |c: char| c.is_alphabetic() || "：:".contains(c);
        let action = match rest.strip_prefix(PASS).filter(|after| !after.starts_with(goes_on)) {
            Some(after) => {
                rest = after;
                None
            }
            None => Some(Action::take(&mut rest)?),
        };
        *text = rest;
        Some(Self { color, action })
    }

    /// The destination, if it is spelt out.
    pub(crate) fn to(&self) -> Option<Square> {
        self.action?.to
    }

    /// Whose move this is, as far as its mark or the piece on its starting square tells.
    pub(crate) fn mover(&self, board: &[Option<Piece>; Square::COUNT]) -> Option<Color> {
        match self.action.map(|action| action.source) {
            Some(WrittenOrigin::Square(from)) => self.color.or(board[from].map(Piece::color)),
            _ => self.color,
        }
    }

    /// The move that is meant. It may be illegal, as a move of a real game can be. `previous` is
    /// where the move before it went.
    pub(crate) fn resolve(
        &self,
        position: &Position,
        previous: Option<Square>,
    ) -> Result<Move, NotationError> {
        let us = position.side_to_move();
        if self.color == Some(!us) {
            return Err(NotationError::OutOfTurn(us));
        }
        self.action.map_or(Ok(Move::PASS), |action| action.resolve(position, previous))
    }
}

impl Action {
    fn take(text: &mut &str) -> Option<Self> {
        let mut rest = *text;
        let to = take_destination(&mut rest)?;
        let kind = take_piece(&mut rest)?;
        let qualifier = take_qualifier(&mut rest);
        let is_drop = take_any(&mut rest, &["打", "合"]);
        let mut promotes = take_promotion(&mut rest);
        let source = match take_origin(&mut rest) {
            Some((0, 0)) => WrittenOrigin::Hand,
            Some((file, rank)) if !is_drop => WrittenOrigin::Square(Square::new(file, rank)?),
            Some(_) => return None,
            None if is_drop => WrittenOrigin::Hand,
            None => WrittenOrigin::Implied(qualifier),
        };
        promotes |= take_promotion(&mut rest);
        *text = rest;
        Some(Self { to, kind, source, promotes })
    }

    fn resolve(
        &self,
        position: &Position,
        previous: Option<Square>,
    ) -> Result<Move, NotationError> {
        let us = position.side_to_move();
        let to = self.to.or(previous).ok_or(NotationError::NoPreviousMove)?;
        let piece = Piece::new(us, self.kind);
        let in_hand = self.kind.in_hand().filter(|_| !self.kind.is_promoted() && !self.promotes);
        let drop = in_hand.map(|kind| Move::drop(kind, to));
        match self.source {
            WrittenOrigin::Square(from) if position.piece_on(from) != Some(piece) => {
                Err(NotationError::NotThere { piece, from })
            }
            WrittenOrigin::Square(from) if from == to => {
                Err(NotationError::NoneReaches { piece, to })
            }
            WrittenOrigin::Square(from) => Ok(Move::new(from, to, self.promotes)),
            WrittenOrigin::Hand => drop.ok_or(IllegalMove::NotInHand.into()),
            WrittenOrigin::Implied(qualifier) => {
                let is_held = in_hand.is_some_and(|kind| position.hand(us).has(kind));
                let drop = drop.filter(|_| is_held && qualifier == Qualifier::default());
                self.infer(position, qualifier, to, drop)
            }
        }
    }

    /// Some writers count a pinned piece as a rival and some do not, so legal moves are tried first.
    fn infer(
        &self,
        position: &Position,
        qualifier: Qualifier,
        to: Square,
        drop: Option<Move>,
    ) -> Result<Move, NotationError> {
        let piece = Piece::new(position.side_to_move(), self.kind);
        let from_square = |from: Square| Move::new(from, to, self.promotes);
        let select = |origins| qualifier.select(piece.color(), origins, to);
        let fitting = select(origins(position, piece, to, position.occupied()));
        let legal: Bitboard =
            fitting.filter(|&from| position.is_legal(from_square(from))).collect();
        if legal.has_several() {
            return Err(NotationError::Ambiguous(self.kind));
        }
        let legal_move =
            legal.first().map(from_square).or(drop.filter(|&mv| position.is_legal(mv)));
        // Jumping over a piece is a foul that real games have.
        let jump =
            || select(origins(position, piece, to, Bitboard::EMPTY)).first().map(from_square);
        let any_move = legal_move.or(fitting.first().map(from_square)).or(drop).or_else(jump);
        any_move.ok_or(NotationError::NoneReaches { piece, to })
    }
}

/// Takes `７六`, `同` or both. The inner `None` is `同` alone.
fn take_destination(text: &mut &str) -> Option<Option<Square>> {
    let same = ["同", "仝"];
    let is_same = take_any(text, &same);
    *text = text.trim_start();
    let Some(file) = take_char(text, digit) else { return is_same.then_some(None) };
    let square = Square::new(file, take_char(text, digit)?)?;
    take_any(text, &same);
    *text = text.trim_start();
    Some(Some(square))
}

fn take_qualifier(text: &mut &str) -> Qualifier {
    let side = take_char(text, |character| match character {
        '左' => Some(Flank::Left),
        '右' => Some(Flank::Right),
        '直' => Some(Flank::Straight),
        _ => None,
    });
    let motion = take_char(text, |character| match character {
        '上' | '行' | '入' => Some(Motion::Forward),
        '寄' => Some(Motion::Sideways),
        '引' | '下' => Some(Motion::Back),
        _ => None,
    });
    Qualifier { side, motion }
}

fn take_promotion(text: &mut &str) -> bool {
    !take_any(text, &["不成", "生"]) && take_any(text, &["成"])
}

/// Takes `(77)` as a file and a rank.
fn take_origin(text: &mut &str) -> Option<(u8, u8)> {
    let mut rest = text.trim_start().strip_prefix(['(', '（'])?;
    let origin = (take_char(&mut rest, digit)?, take_char(&mut rest, digit)?);
    *text = rest.strip_prefix([')', '）'])?;
    Some(origin)
}

fn take_any(text: &mut &str, words: &[&str]) -> bool {
    words.iter().find_map(|word| text.strip_prefix(word)).map(|rest| *text = rest).is_some()
}
