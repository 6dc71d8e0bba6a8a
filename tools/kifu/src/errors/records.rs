//! What is wrong or odd about a record file.

use shogi_formats::{Cause, Concern, Expected, ReadError, Warning};

use super::rules;
use crate::{language::t, words};

pub(super) fn failure(error: &ReadError) -> String {
    let text = cause(error.kind());
    error.line().map_or_else(|| text.clone(), |line| t!("error-on-line", line = line, text = &text))
}

pub(super) fn warning(warning: &Warning) -> String {
    t!("error-on-line", line = warning.line(), text = concern(warning.kind()))
}

fn cause(cause: &Cause) -> String {
    match cause {
        Cause::TooLarge { mebibytes } => t!("error-too-large", most = mebibytes),
        Cause::TooManyMoves { limit } => t!("error-too-many-moves", most = limit),
        Cause::TooDeep { limit } => t!("error-too-deep", most = limit),
        Cause::Empty => t!("error-empty"),
        Cause::NotText => t!("error-not-text"),
        Cause::OtherEncoding(name) => t!("error-other-encoding", name = *name),
        Cause::NotARecord => t!("error-not-a-record"),
        Cause::NoPosition => t!("error-no-position"),
        Cause::Malformed { text, expected } => {
            t!("error-malformed", text = text.as_str(), expected = expectation(*expected))
        }
        Cause::RowCount(count) => t!("error-rows", count = count),
        Cause::UnknownHandicap(name) => t!("error-unknown-handicap", name = name.as_str()),
        Cause::Impossible(cause) => t!("error-impossible", cause = rules::setup(cause)),
        Cause::Unplayable { number, text, reason } => {
            t!(
                "error-unplayable",
                number = number,
                text = text.as_str(),
                reason = rules::notation(reason)
            )
        }
        Cause::OutOfSequence { found, expected } => {
            t!("error-out-of-sequence", found = found, expected = expected)
        }
        Cause::AfterTheEnd(text) => t!("error-after-the-end", text = text.as_str()),
        Cause::NoSuchBranch(number) => t!("error-no-such-branch", number = number),
        Cause::Usi(cause) => rules::game(cause),
        Cause::Json { column, detail } => t!("error-json", column = column, detail = detail),
        _ => cause.to_string(),
    }
}

fn expectation(expected: Expected) -> String {
    match expected {
        Expected::KifMove => t!("error-expected-kif-move"),
        Expected::KifVariation => t!("error-expected-kif-variation"),
        Expected::KifHandTitle => t!("error-expected-kif-hand-title"),
        Expected::KifHand => t!("error-expected-kif-hand"),
        Expected::Row => t!("error-expected-row"),
        Expected::CsaMove => t!("error-expected-csa-move"),
        Expected::CsaHandicap => t!("error-expected-csa-handicap"),
        Expected::CsaPieces => t!("error-expected-csa-pieces"),
        Expected::UsiMove => t!("error-expected-usi-move"),
        Expected::UsenLine => t!("error-expected-usen-line"),
        Expected::UsenMove => t!("error-expected-usen-move"),
        Expected::JkfMove => t!("error-expected-jkf-move"),
        Expected::JkfPiece => t!("error-expected-jkf-piece"),
        _ => expected.to_string(),
    }
}

fn concern(concern: &Concern) -> String {
    match concern {
        Concern::Foul { loser, number, text, reason } => t!(
            "error-foul",
            side = words::side(*loser),
            number = number,
            text = text,
            reason = rules::notation(reason),
        ),
        Concern::PlayedOn { number, text, reason } => {
            t!("error-played-on", number = number, text = text, reason = rules::notation(reason))
        }
        Concern::UnknownEnding(text) => t!("error-unknown-ending", text = text.as_str()),
        Concern::Skipped(text) => t!("error-skipped", text = text.as_str()),
        Concern::AnotherGame => t!("error-another-game"),
        Concern::LateStart(number) => t!("error-late-start", number = number),
        Concern::MoveCount { claimed, found } => {
            t!("error-move-count", claimed = claimed, found = found)
        }
        Concern::OtherWinner => t!("error-other-winner"),
        Concern::Undecodable => t!("error-undecodable"),
        Concern::OtherEncoding(name) => t!("error-read-as", name = *name),
        _ => concern.to_string(),
    }
}
