//! Between text and the bytes that shogi programs write.
//!
//! ```
//! assert_eq!(shogi_text::decode(b"id name \x90\x85\x8f\xa0"), "id name 水匠");
//! assert_eq!(shogi_text::decode("id name 水匠".as_bytes()), "id name 水匠");
//! ```

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_8};

/// How much the detector sees past the leading ASCII. It is slow, and one damaged byte makes it
/// rule an encoding out, so it gets a few lines and no more.
const SAMPLE_BYTES: usize = 256;

/// Bytes that are text in UTF-8 and in Shift_JIS, and not in EUC-JP. The detector has no list of
/// encodings to choose from, but it drops any that cannot decode what it has been shown.
const NOT_EUC_JP: &str = "ああ\n";

/// The text of a line or a file in UTF-8, Shift_JIS or UTF-16, without its byte-order mark. Bytes
/// that mean nothing in its encoding become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    detect(NOT_EUC_JP, bytes).decode(bytes).0
}

/// Like [`decode`], for a game record, which may also be in EUC-JP. Half-width katakana are valid
/// EUC-JP too, so a record with no other Japanese may be read as that.
///
/// Only the bytes are trusted: files are often converted and keep their old extension, and the
/// first line that names their old encoding.
pub fn decode_record(bytes: &[u8]) -> Cow<'_, str> {
    detect("", bytes).decode(bytes).0
}

/// The name of the encoding that [`decode_record`] uses, if it is neither Unicode nor Japanese.
/// Damage near the start of a file leads to one of these, so tell the user.
pub fn unusual_encoding(bytes: &[u8]) -> Option<&'static str> {
    let encoding = Encoding::for_bom(bytes).map_or_else(|| detect("", bytes), |_| UTF_8);
    (![UTF_8, SHIFT_JIS, EUC_JP].contains(&encoding)).then(|| encoding.name())
}

/// The encoding of `bytes`, among those in which the `hint` is text too.
fn detect(hint: &str, bytes: &[u8]) -> &'static Encoding {
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(hint.as_bytes(), false);
    detector.feed(&rest[..rest.len().min(SAMPLE_BYTES)], rest.len() <= SAMPLE_BYTES);
    detector.guess(Some(b"jp"), Utf8Detection::Allow)
}

/// The text in Shift_JIS (as Windows extends it, CP932), if [`decode_record`] would give it back.
pub fn to_shift_jis(text: &str) -> Option<Vec<u8>> {
    // The encoder's own report is not enough: it replaces a few characters by look-alikes.
    let (bytes, _, _) = SHIFT_JIS.encode(text);
    (decode_record(&bytes) == text).then(|| bytes.to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADING: &str = "手合割：平手\n先手：東\n後手：西\n";

    #[test]
    fn short_lines_of_the_protocol_are_read() {
        let words = "将棋 表 ソ 能 水匠 水匠5 技巧 振電 狸 やねうら王 たぬきち 白ビール 妖怪惑星 評価関数 \
                     定跡 デスクトップ 新しいフォルダー 山田 髙橋 齋藤 渡邊 棋譜① 名人コブラ ｼｮｳｷﾞ 将棋ﾃﾞｰﾀ \
                     ﾃﾞｽｸﾄｯﾌﾟ ﾃﾞｰﾀ ｴﾝｼﾞﾝ ｿﾌﾄｳｪｱ ﾀﾞｳﾝﾛｰﾄﾞ";
        for word in words.split(' ') {
            for line in [
                format!("setoption name EvalDir value C:\\{word}\\eval"),
                format!("id name {word}"),
                format!("id name {word} 1.0\r\n"),
            ] {
                for encoding in [SHIFT_JIS, UTF_8] {
                    assert_eq!(decode(&encoding.encode(&line).0), line, "{}", encoding.name());
                }
            }
        }
    }

    #[test]
    fn every_letter_of_shift_jis_is_read_alone_in_a_line() {
        let pairs = (0x81..=0xfc).flat_map(|lead| (0x40..=0xfc).map(move |trail| [lead, trail]));
        let mut checked = 0;
        for pair in pairs {
            let bytes = [b"id name ", &pair[..]].concat();
            let text = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(&bytes);
            // A few pairs of half-width katakana are also a letter of UTF-8.
            if let Some(text) = text.filter(|_| str::from_utf8(&bytes).is_err()) {
                assert_eq!(decode(&bytes), text);
                checked += 1;
            }
        }
        assert!(checked > 10_000, "{checked}");
    }

    #[test]
    fn a_record_may_be_in_euc_jp_or_have_a_byte_order_mark() {
        let marked = format!("\u{feff}{HEADING}");
        for bytes in [
            EUC_JP.encode(HEADING).0.into_owned(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ] {
            assert_eq!((&*decode_record(&bytes), unusual_encoding(&bytes)), (HEADING, None));
        }
    }

    #[test]
    fn a_damaged_byte_far_into_a_file_spoils_only_itself() {
        let text = HEADING.repeat(12);
        for encoding in [SHIFT_JIS, UTF_8, EUC_JP] {
            let bytes = [&encoding.encode(&text).0[..], b"\xff\n"].concat();
            assert_eq!(decode_record(&bytes), format!("{text}\u{fffd}\n"));
        }
    }

    #[test]
    fn text_that_shift_jis_would_change_is_not_encoded() {
        assert_eq!(to_shift_jis("表").unwrap(), b"\x95\x5c");
        assert_eq!([to_shift_jis("☗"), to_shift_jis("¥")], [None, None]);
    }
}
