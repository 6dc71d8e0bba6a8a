//! Networks that people download, and the settings that their authors give for them.
//!
//! The scales are from release notes and the authors' own programs. The digests are from the notes
//! of projects that use these networks; only the K-P one has been checked against its file.

use std::num::NonZeroU8;

use sha2::{Digest, Sha256};

use super::layers::StackRule::{self, KingRanks, Progress};

pub(super) struct Published {
    pub(super) name: &'static str,
    /// For an SFNN only the inputs, since one author's sizes share a scale.
    shape: &'static str,
    pub(super) scale: NonZeroU8,
    pub(super) rule: Option<StackRule>,
    /// The first eight bytes of the SHA-256 of `nn.bin`.
    digest: Option<u64>,
}

#[rustfmt::skip]
static PUBLISHED: [Published; 9] = [
    network("YaneuraOu's K-P of 2019", "K-P 256x2-32-32", 16, None, Some(0xcf76_45f6_4bf6_baa5)),
    network("Hao", "HalfKP 256x2-32-32", 20, None, Some(0x1141_d275_bcee_c911)),
    network("Suisho5", "HalfKP 256x2-32-32", 24, None, Some(0x7680_68f0_d534_a060)),
    network("Li", "HalfKP 1024x2-8-32", 20, None, None),
    network("Shinden3", "HalfKP 512x2-8-64", 40, None, Some(0xf6e8_0802_5b9b_a54e)),
    network("AobaNNUE", "HalfKP 768x2-16-64", 40, None, Some(0xf8ee_839a_e8c0_8537)),
    network("TsuyouraOu11 micro", "SFNN ka2", 24, Some(Progress), Some(0x7f95_45db_f73b_87ac)),
    network("NAGISA V3", "SFNN halfkahm2", 28, Some(Progress), Some(0xe6b0_b6ac_99e9_5922)),
    network("Suisho 11", "SFNN halfka2", 40, Some(KingRanks), Some(0xa78b_7f88_9843_037d)),
];

const fn network(
    name: &'static str,
    shape: &'static str,
    scale: u8,
    rule: Option<StackRule>,
    digest: Option<u64>,
) -> Published {
    Published { name, shape, scale: NonZeroU8::new(scale).unwrap(), rule, digest }
}

fn with_shape(shape: &str) -> impl Iterator<Item = &'static Published> {
    PUBLISHED.iter().filter(move |network| network.shape == shape)
}

/// The network that `file` is.
pub(super) fn identify(shape: &str, file: &[u8]) -> Option<&'static Published> {
    // A large file takes a while to digest, so that is done only if it might be known.
    with_shape(shape).find_map(|network| network.digest)?;
    let digest = u64::from_be_bytes(*Sha256::digest(file).first_chunk()?);
    with_digest(shape, digest)
}

pub(super) fn with_digest(shape: &str, digest: u64) -> Option<&'static Published> {
    with_shape(shape).find(|network| network.digest == Some(digest))
}

/// A network of this shape, unless those that have it differ in scale.
pub(super) fn typical(shape: &str) -> Option<&'static Published> {
    let first = with_shape(shape).next()?;
    with_shape(shape).all(|network| network.scale == first.scale).then_some(first)
}
