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

/// The text of a file or a line, without its byte-order mark. Bytes that mean nothing in its
/// encoding become U+FFFD.
///
/// Only the bytes are trusted: files are often converted and keep their old extension, and the
/// first line that names their old encoding. A text whose only Japanese is a few half-width
/// katakana is valid EUC-JP too, and may be read as that.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    detect(bytes).decode(bytes).0
}

/// The name of the encoding that [`decode`] uses, if it is neither Unicode nor Japanese. Damage near
/// the start of a file leads to one of these, so tell the user.
pub fn unusual_encoding(bytes: &[u8]) -> Option<&'static str> {
    let encoding = Encoding::for_bom(bytes).map_or_else(|| detect(bytes), |_| UTF_8);
    (![UTF_8, SHIFT_JIS, EUC_JP].contains(&encoding)).then(|| encoding.name())
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(Some(b"jp"), Utf8Detection::Allow)
}

/// The text in Shift_JIS (as Windows extends it, CP932), if [`decode`] would give it back.
pub fn to_shift_jis(text: &str) -> Option<Vec<u8>> {
    // The encoder's own report is not enough: it replaces a few characters by look-alikes.
    let (bytes, _, _) = SHIFT_JIS.encode(text);
    (decode(&bytes) == text).then(|| bytes.to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADING: &str = "手合割：平手\n先手：東\n後手：西\n";

    #[test]
    fn short_lines_of_the_protocol_are_read() {
        let words = "将棋 表 ソ 能 水匠 水匠5 技巧 振電 狸 やねうら王 たぬきち 白ビール 妖怪惑星 評価関数 \
                     定跡 デスクトップ 新しいフォルダー 山田 髙橋 齋藤 渡邊 棋譜① 名人コブラ ｼｮｳｷﾞ 将棋ﾃﾞｰﾀ";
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
    fn a_file_may_be_in_euc_jp_or_have_a_byte_order_mark() {
        let marked = format!("\u{feff}{HEADING}");
        for bytes in [
            EUC_JP.encode(HEADING).0.into_owned(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ] {
            assert_eq!((&*decode(&bytes), unusual_encoding(&bytes)), (HEADING, None));
        }
    }

    #[test]
    fn a_damaged_byte_far_into_a_file_spoils_only_itself() {
        let text = HEADING.repeat(12);
        for encoding in [SHIFT_JIS, UTF_8, EUC_JP] {
            let bytes = [&encoding.encode(&text).0[..], b"\xff\n"].concat();
            assert_eq!(decode(&bytes), format!("{text}\u{fffd}\n"));
        }
    }

    #[test]
    fn text_that_shift_jis_would_change_is_not_encoded() {
        assert_eq!(to_shift_jis("表").unwrap(), b"\x95\x5c");
        assert_eq!([to_shift_jis("☗"), to_shift_jis("¥")], [None, None]);
    }
}
