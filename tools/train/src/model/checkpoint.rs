//! A model at full precision with its optimiser's state, from which a run that was killed goes on.
//!
//! The file is [`MAGIC`]; the version, job, progress, positions, width and threat width as 64-bit
//! numbers; for each slice its steps, weights, means and squares; and a CRC-32. Numbers are
//! little-endian. Version 1 has no threat width.

use std::{fs, io::Read, num::NonZeroU64, path::Path};

use anyhow::{Context, Result, ensure};
use shogi_eval::native::Weights;

use super::{Model, lanes::Lanes, slice::Slice};
use crate::files;

const MAGIC: &[u8; 8] = b"NRGMCKPT";
const VERSION: u64 = 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Checkpoint {
    pub(crate) model: Model,
    /// Tells one fit from another. A loop needs none, and version 1 reckoned it otherwise.
    pub(crate) job: Option<NonZeroU64>,
    /// How far that run had come, in steps or rounds.
    pub(crate) progress: u64,
}

impl Checkpoint {
    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        let Self { model, job, progress } = self;
        let mut bytes = MAGIC.to_vec();
        let widths = [model.width() as u64, model.threat_width() as u64];
        for number in
            [VERSION, job.map_or(0, u64::from), *progress, model.positions].iter().chain(&widths)
        {
            bytes.extend(number.to_le_bytes());
        }
        for slice in &model.slices {
            bytes.extend(slice.steps.to_le_bytes());
            for row in slice.weights.iter().chain(&slice.means).chain(&slice.squares) {
                bytes.extend_from_slice(row.0.map(f32::to_le_bytes).as_flattened());
            }
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        files::replace(path, &bytes)
    }

    /// The checkpoint at `path`, unless there is no such file.
    pub(crate) fn load(path: &Path) -> Result<Option<Self>> {
        let read = || Self::parse(&fs::read(path)?);
        path.exists().then(read).transpose().with_context(|| path.display().to_string())
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.starts_with(MAGIC), "not a checkpoint");
        let (content, checksum) = bytes.split_at(bytes.len() - 4);
        ensure!(crc32fast::hash(content).to_le_bytes() == checksum, "the checkpoint is damaged");
        let input = &mut content.get(MAGIC.len()..).unwrap_or_default();
        let mut number = || take(input).map(u64::from_le_bytes);
        let version = number()?;
        ensure!(
            (1..=VERSION).contains(&version),
            "checkpoint format {version} needs a later release"
        );
        let (job, progress, positions, width) = (number()?, number()?, number()?, number()?);
        let (job, threat_width) =
            if version == 1 { (None, 0) } else { (NonZeroU64::new(job), number()?) };
        let (width, threat_width) = (width.try_into()?, threat_width.try_into()?);
        Weights::zeroed(width)
            .and_then(|network| network.with_threats(threat_width))
            .context("its width is impossible")?;

        let firsts = (0..width).step_by(Lanes::COUNT);
        let mut slices: Vec<_> = firsts.map(|first| Slice::zeroed(first < threat_width)).collect();
        for slice in &mut slices {
            slice.steps = u64::from_le_bytes(take(input)?);
            for row in slice.weights.iter_mut().chain(&mut slice.means).chain(&mut slice.squares) {
                for value in &mut row.0 {
                    *value = f32::from_le_bytes(take(input)?);
                }
            }
            slice.fold();
        }
        ensure!(input.is_empty(), "the checkpoint is too long");
        Ok(Self { model: Model { slices, positions }, job, progress })
    }
}

fn take<const LENGTH: usize>(input: &mut &[u8]) -> Result<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    input.read_exact(&mut bytes).context("the checkpoint is too short")?;
    Ok(bytes)
}
