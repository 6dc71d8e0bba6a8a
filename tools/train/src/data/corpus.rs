//! Where the training data lies. Files are checked and counted once, and then read again a chunk
//! at a time, so that memory sets no limit on their size.

use std::{
    cell::Cell,
    collections::VecDeque,
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use shogi_core::Position;
use shogi_formats::training::{GameReader, GameWriter, PackedReader, TrainingError};

use super::{labels, sample::Sample, stream::Source};
use crate::console;

/// A chunk ends with the first record that takes it past this: some 100 games.
const CHUNK_BYTES: u64 = 1 << 15;

/// One game in this many is held out, to measure the loss on positions that were never learnt.
const HOLD_OUT_ONE_IN: u64 = 64;

/// Packed records do not say which game they are from, so they are held out in runs of this many.
const PACKED_RUN: u64 = 256;

/// Only the newest of the held-out samples are kept.
const MOST_HELD_OUT: usize = 100_000;

#[derive(Clone, Copy)]
enum Kind {
    Games,
    Packed,
}

/// Some whole records of one file.
struct Chunk {
    path: Arc<PathBuf>,
    kind: Kind,
    bytes: Range<u64>,
    /// How many records come before it in the file.
    first_record: u64,
    samples: usize,
}

/// Files of games and of packed positions, oldest first.
pub(crate) struct Corpus {
    chunks: VecDeque<Chunk>,
    held_out: VecDeque<Sample>,
    digest: crc32fast::Hasher,
    lambda: f32,
}

/// What reading a record yields.
enum Event<'a> {
    Sample {
        position: &'a Position,
        target: f32,
        held_out: bool,
    },
    /// The end of a record, with how many scored positions it had.
    End {
        positions: u64,
    },
}

impl Corpus {
    pub(crate) fn new(lambda: f32) -> Self {
        let digest = crc32fast::Hasher::new();
        Self { chunks: VecDeque::new(), held_out: VecDeque::new(), digest, lambda }
    }

    /// Adds a file, and returns how many scored positions it has.
    pub(crate) fn add(&mut self, path: &Path) -> Result<u64> {
        let mut positions = 0;
        if let Err(error) = self.index(path, &mut positions) {
            match error.downcast_ref() {
                Some(TrainingError::Truncated { .. }) => {
                    console::note(format!("{}: {error}, and is left out", path.display()));
                }
                _ => return Err(error).with_context(|| path.display().to_string()),
            }
        }
        Ok(positions)
    }

    fn index(&mut self, path: &Path, total: &mut u64) -> Result<()> {
        let file = File::open(path)?;
        ensure!(file.metadata()?.is_file(), "not a plain file, so it cannot be read twice");
        let mut input = BufReader::with_capacity(1 << 16, file);
        let kind = if GameReader::recognises(&mut input)? { Kind::Games } else { Kind::Packed };
        let path = Arc::new(path.to_owned());
        let chunk_at = |start, first_record| Chunk {
            path: Arc::clone(&path),
            kind,
            bytes: start..start,
            first_record,
            samples: 0,
        };
        let (offset, mut records, mut chunk) = (Cell::new(0), 0, chunk_at(0, 0));
        let outcome = read(Counted(input, &offset), kind, 0, self.lambda, |event| match event {
            Event::Sample { position, target, held_out: true } => {
                self.held_out.drain(..(self.held_out.len() + 1).saturating_sub(MOST_HELD_OUT));
                self.held_out.push_back(Sample::new(position, target));
            }
            Event::Sample { target, .. } => {
                self.digest.update(&target.to_le_bytes());
                chunk.samples += 1;
            }
            Event::End { positions } => {
                (*total, records, chunk.bytes.end) =
                    (*total + positions, records + 1, offset.get());
                if chunk.bytes.end - chunk.bytes.start >= CHUNK_BYTES {
                    let next = chunk_at(chunk.bytes.end, records);
                    self.chunks.push_back(std::mem::replace(&mut chunk, next));
                }
            }
        });
        self.chunks.push_back(chunk);
        match (kind, records) {
            (Kind::Packed, 0) => {
                outcome.context("neither self-play games nor PackedSfenValue records")
            }
            _ => Ok(outcome?),
        }
    }

    /// Forgets the oldest chunks, as long as `count` samples are left, and held-out ones in proportion.
    pub(crate) fn keep_newest(&mut self, count: u64) {
        let mut spare = self.samples().saturating_sub(count);
        while let Some(oldest) = self.chunks.front().filter(|chunk| chunk.samples as u64 <= spare) {
            spare -= oldest.samples as u64;
            self.chunks.pop_front();
        }
        let held_out = (count / HOLD_OUT_ONE_IN) as usize;
        self.held_out.drain(..self.held_out.len().saturating_sub(held_out));
    }

    /// How many samples there are to learn from.
    pub(crate) fn samples(&self) -> u64 {
        self.chunks.iter().map(|chunk| chunk.samples as u64).sum()
    }

    pub(crate) fn held_out(&self) -> Vec<Sample> {
        self.held_out.iter().copied().collect()
    }

    /// Tells this data from other data.
    pub(crate) fn digest(&self) -> u32 {
        self.digest.clone().finalize()
    }
}

impl Source for Corpus {
    fn chunk_sizes(&self) -> Vec<usize> {
        self.chunks.iter().map(|chunk| chunk.samples).collect()
    }

    fn read_chunk(&self, number: usize) -> Result<Vec<Sample>> {
        let chunk = &self.chunks[number];
        chunk.read(self.lambda).with_context(|| chunk.path.display().to_string())
    }
}

impl Chunk {
    fn read(&self, lambda: f32) -> Result<Vec<Sample>> {
        let mut bytes = Vec::new();
        if let Kind::Games = self.kind {
            // Away from the start of its file, a chunk has no header.
            GameWriter::new(&mut bytes)?;
        }
        let mut file = File::open(&*self.path)?;
        file.seek(SeekFrom::Start(self.bytes.start))?;
        file.take(self.bytes.end - self.bytes.start).read_to_end(&mut bytes)?;

        let mut samples = Vec::with_capacity(self.samples);
        let outcome = read(bytes.as_slice(), self.kind, self.first_record, lambda, |event| {
            if let Event::Sample { position, target, held_out: false } = event {
                samples.push(Sample::new(position, target));
            }
        });
        ensure!(outcome.is_ok() && samples.len() == self.samples, "it changed during the fit");
        Ok(samples)
    }
}

/// Reads records up to the end of `input`. The first is number `first_record` of its file.
fn read(
    input: impl BufRead,
    kind: Kind,
    first_record: u64,
    lambda: f32,
    mut visit: impl FnMut(Event),
) -> Result<(), TrainingError> {
    match kind {
        Kind::Games => {
            for game in GameReader::new(input) {
                let game = game?;
                // The game itself decides, so that it falls on the same side in every run.
                let digest: u64 =
                    game.moves.iter().map(|played| u64::from(played.mv.to_bits())).sum();
                let held_out = digest.is_multiple_of(HOLD_OUT_ONE_IN);
                labels::of_game(&game, lambda, |position, target| {
                    visit(Event::Sample { position, target, held_out });
                });
                let positions = game.moves.iter().filter(|played| played.score.is_some()).count();
                visit(Event::End { positions: positions as u64 });
            }
        }
        Kind::Packed => {
            for (number, record) in (first_record..).zip(PackedReader::new(input)) {
                let record = record?;
                if let Some(target) = labels::of_record(&record) {
                    let held_out = (number / PACKED_RUN + 1).is_multiple_of(HOLD_OUT_ONE_IN);
                    visit(Event::Sample { position: &record.position, target, held_out });
                }
                visit(Event::End { positions: 1 });
            }
        }
    }
    Ok(())
}

/// A reader that shows how far it has come while something else owns it.
struct Counted<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.set(self.1.get() + count as u64))
    }
}

impl<R: BufRead> BufRead for Counted<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.0.consume(count);
        self.1.set(self.1.get() + count as u64);
    }
}
