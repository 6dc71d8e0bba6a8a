//! Between the bytes of a record file and its text.

use std::borrow::Cow;

use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_8};

/// The text of a file. Bytes that mean nothing in its encoding become U+FFFD.
///
/// Only the bytes are trusted: files are often converted and keep their old extension, and the
/// first line that names their old encoding.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding.decode_with_bom_removal(bytes).0;
    }
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    // EUC-JP is rare, so it must look clearly better than Shift_JIS.
    let candidates = [(SHIFT_JIS, 0), (UTF_8, 0), (EUC_JP, 8)].map(|(encoding, handicap)| {
        let text = encoding.decode_without_bom_handling(bytes).0;
        (strangeness(&text) + handicap, text)
    });
    candidates.into_iter().min_by_key(|candidate| candidate.0).unwrap_or_default().1
}

/// Text in the wrong encoding is full of undecodable bytes or of half-width katakana.
fn strangeness(text: &str) -> usize {
    let weight = |character| match character {
        char::REPLACEMENT_CHARACTER => 10,
        '\u{ff61}'..='\u{ff9f}' => 1,
        _ => 0,
    };
    text.chars().map(weight).sum()
}

/// The text in Shift_JIS (as Windows extends it, CP932), if it would be read back the same.
pub(crate) fn shift_jis(text: &str) -> Option<Vec<u8>> {
    // The encoder's own report is not enough: it replaces a few characters by look-alikes.
    let (bytes, _, _) = SHIFT_JIS.encode(text);
    (decode(&bytes) == text).then(|| bytes.to_vec())
}
