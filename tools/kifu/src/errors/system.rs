//! What is wrong with a file, an argument, a network or another engine.

use std::{error::Error, io, num::ParseIntError};

use shogi_core::{Handicap, UnknownHandicap};
use shogi_eval::{Fault, NetworkError};
use shogi_search::{OpeningStyle, ResourceError, UnknownLevel, UnknownStyle};

use crate::language::t;

pub(super) fn input_output(error: &io::Error) -> Option<String> {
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

pub(super) fn resource(error: &ResourceError) -> Option<String> {
    Some(match error {
        ResourceError::Memory => t!("error-memory"),
        ResourceError::Thread(cause) => t!("error-thread", cause = cause),
        _ => return None,
    })
}

pub(super) fn argument(error: &(dyn Error + 'static)) -> Option<String> {
    if error.is::<UnknownLevel>() {
        Some(t!("error-level"))
    } else if error.is::<UnknownStyle>() {
        let names: Vec<_> = OpeningStyle::ALL.iter().map(|style| style.japanese_name()).collect();
        Some(t!("error-name", names = names.join(", ")))
    } else if error.is::<UnknownHandicap>() {
        Some(t!("error-name", names = Handicap::ALL.map(Handicap::japanese_name).join(", ")))
    } else {
        error.is::<ParseIntError>().then(|| t!("error-number"))
    }
}

/// The details of a file's layout stay in English, which is how a bug report needs them.
pub(super) fn network(error: &NetworkError) -> Option<String> {
    let fault = match error.fault() {
        Fault::Unreadable(cause) => input_output(cause).unwrap_or_else(|| cause.to_string()),
        Fault::SeveralNetworks(_) => t!("error-network-several"),
        Fault::NotANetwork => t!("error-network-none"),
        Fault::Truncated { length, .. } => t!("error-network-short", length = length),
        Fault::MissingProgress => t!("error-network-progress"),
        Fault::OutOfMemory { .. } => t!("error-memory"),
        fault @ Fault::Damaged { .. } => t!("error-network-damaged", detail = fault.to_string()),
        fault => t!("error-network-unusable", detail = fault.to_string()),
    };
    Some(format!("{}: {fault}", error.file()?.display()))
}

pub(super) fn engine(error: &shogi_client::Error) -> Option<String> {
    use shogi_client::Error;
    Some(match error {
        Error::Ended(detail) => t!("error-engine-ended", detail = detail),
        Error::Timeout { awaited, patience } => {
            t!("error-engine-silent", word = *awaited, seconds = patience.as_secs())
        }
        Error::BadOption(name) => t!("error-engine-option", name = name.escape_debug().to_string()),
        _ => return None,
    })
}
