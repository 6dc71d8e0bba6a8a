//! Between the bytes of a record file and its text.

use encoding_rs::SHIFT_JIS;

/// The text in Shift_JIS (as Windows extends it, CP932), if that keeps every character.
pub(crate) fn shift_jis(text: &str) -> Option<Vec<u8>> {
    let (bytes, _, _) = SHIFT_JIS.encode(text);
    // The encoder replaces a few characters by look-alikes without saying so.
    let (read_back, _) = SHIFT_JIS.decode_without_bom_handling(&bytes);
    (read_back == text).then(|| bytes.to_vec())
}
