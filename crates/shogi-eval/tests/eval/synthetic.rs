//! Networks with seeded random weights, and their files.

use std::{fs, path::Path};

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) type Random = Xoshiro256PlusPlus;

pub(crate) const PROGRESS_ENTRIES: usize = 81 * 1548;
pub(crate) const COMPRESSED: &[u8] = b"COMPRESSED_LEB128";

/// Where the transformer's weights start in a file made here with the usual description.
pub(crate) const HEADER_BYTES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inputs {
    Kp,
    HalfKp,
    Ka2,
    HalfKa2,
    HalfKaHm2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stacks {
    /// Not an SFNN.
    Classic,
    KingRanks,
    Progress,
    ProgressOrEnteringKings,
}

/// How large the weights are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    /// Like those of a trained network: they fit in a byte, but for a few.
    Usual,
    /// As large as a file can hold, so that sums wrap and saturate.
    Extreme,
}

#[derive(Clone)]
pub(crate) struct Layer {
    pub(crate) biases: Vec<i32>,
    pub(crate) rows: Vec<Vec<i8>>,
}

pub(crate) struct Synthetic {
    pub(crate) inputs: Inputs,
    pub(crate) rule: Stacks,
    /// The first layer's outputs, not counting a shortcut.
    pub(crate) hidden: usize,
    pub(crate) bias: Vec<i16>,
    pub(crate) weights: Vec<i16>,
    pub(crate) stacks: Vec<[Layer; 3]>,
    pub(crate) progress: Vec<i32>,
    pub(crate) progress_bias: i32,
    pub(crate) description: String,
    /// What fills each row of a dense layer up to a multiple of 32.
    pub(crate) padding: u8,
}

impl Synthetic {
    /// The sizes are those in a network's name, such as 256, 32 and 32.
    pub(crate) fn new(inputs: Inputs, sizes: [usize; 3], rule: Stacks, spread: Spread) -> Self {
        let [width, hidden, second] = sizes;
        let random = &mut Random::seed_from_u64((width + hidden + second) as u64);
        let rows = match inputs {
            Inputs::Kp => 1710,
            Inputs::HalfKp => 125_388,
            Inputs::Ka2 => 1791,
            Inputs::HalfKa2 => 131_949,
            Inputs::HalfKaHm2 => 73_305,
        };
        let bias = (0..width).map(|_| random.random_range(0..100)).collect();
        let weight = |_| match random.random::<u32>() {
            bits if spread == Spread::Extreme => bits as i16,
            bits if bits >> 23 == 0 => bits as i16 >> 6,
            bits => bits as i16 % 13,
        };
        let weights = (0..rows * width).map(weight).collect();

        let (count, sizes) = match rule {
            Stacks::Classic => (1, [(2 * width, hidden), (hidden, second), (second, 1)]),
            _ => (
                if rule == Stacks::Progress { 8 } else { 9 },
                [(width, hidden.next_multiple_of(8)), (2 * hidden, second), (second, 1)],
            ),
        };
        let stack = |_| sizes.map(|(inputs, outputs)| Layer::new(random, inputs, outputs, spread));
        let stacks = (0..count).map(stack).collect();
        let progress =
            (0..PROGRESS_ENTRIES).map(|_| random.random_range(-21_000..21_000)).collect();
        let description = "test".to_owned();
        Self {
            inputs,
            rule,
            hidden,
            bias,
            weights,
            stacks,
            progress,
            progress_bias: 0,
            description,
            padding: 0,
        }
    }

    pub(crate) fn small_classic() -> Self {
        Self::new(Inputs::Kp, [32, 8, 32], Stacks::Classic, Spread::Usual)
    }

    pub(crate) fn small_sfnn(rule: Stacks) -> Self {
        Self::new(Inputs::Ka2, [32, 8, 32], rule, Spread::Usual)
    }

    pub(crate) fn described(self, description: &str) -> Self {
        Self { description: description.to_owned(), ..self }
    }

    /// An `nn.bin` without a progress table. Its hashes are those of no shape.
    pub(crate) fn file(&self) -> Vec<u8> {
        self.file_with(&self.transformer(), &[])
    }

    pub(crate) fn file_with_progress(&self) -> Vec<u8> {
        let table = [0x6F50_524F, self.progress_bias].into_iter().chain(self.progress.clone());
        self.file_with(&self.transformer(), &table.flat_map(i32::to_le_bytes).collect::<Vec<_>>())
    }

    pub(crate) fn file_with(&self, transformer: &[u8], progress: &[u8]) -> Vec<u8> {
        let header = [0x7AF3_2F16, 1, self.description.len() as u32].map(u32::to_le_bytes);
        let (description, hash) = (self.description.as_bytes(), &2_u32.to_le_bytes());
        let mut bytes = [header.as_flattened(), description, hash, transformer, progress].concat();
        for stack in &self.stacks {
            bytes.extend(0x6333_718A_u32.to_le_bytes());
            for layer in stack {
                bytes.extend(layer.biases.iter().flat_map(|bias| bias.to_le_bytes()));
                for row in &layer.rows {
                    let end = bytes.len() + row.len().next_multiple_of(32);
                    bytes.extend(row.iter().map(|&weight| weight as u8));
                    bytes.resize(end, self.padding);
                }
            }
        }
        bytes
    }

    /// Writes the network as its author would hand it out.
    pub(crate) fn write(&self, folder: &Path) {
        fs::write(folder.join("nn.bin"), self.file()).unwrap();
        if matches!(self.rule, Stacks::Progress | Stacks::ProgressOrEnteringKings) {
            // Each entry is half way to the next value towards zero, and must round away from it.
            let entry = |&weight: &i32| f64::from(2 * weight - weight.signum()) / 131_072.0;
            let bytes: Vec<_> =
                self.progress.iter().map(entry).flat_map(f64::to_le_bytes).collect();
            fs::write(folder.join("progress.bin"), bytes).unwrap();
        }
        if self.rule == Stacks::ProgressOrEnteringKings {
            fs::write(folder.join("eval_options.txt"), "LS_BUCKET_MODE progress8ek\n").unwrap();
        }
    }

    fn transformer(&self) -> Vec<u8> {
        if self.rule == Stacks::Classic {
            self.bias.iter().chain(&self.weights).flat_map(|value| value.to_le_bytes()).collect()
        } else {
            [compress(&self.bias), compress(&self.weights)].concat()
        }
    }
}

impl Layer {
    fn new(random: &mut Random, inputs: usize, outputs: usize, spread: Spread) -> Self {
        let weight = |random: &mut Random| match spread {
            Spread::Usual => random.random_range(-24..=24),
            Spread::Extreme => [i8::MIN, i8::MAX][usize::from(random.random::<bool>())],
        };
        let rows = (0..outputs).map(|_| (0..inputs).map(|_| weight(random)).collect()).collect();
        Self { rows, biases: (0..outputs).map(|_| random.random_range(-2000..6000)).collect() }
    }
}

/// A block of signed LEB128.
pub(crate) fn compress(values: &[i16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &(mut value) in values {
        while !(-64..64).contains(&value) {
            bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        bytes.push(value as u8 & 0x7f);
    }
    [COMPRESSED, &(bytes.len() as u32).to_le_bytes(), &bytes].concat()
}
