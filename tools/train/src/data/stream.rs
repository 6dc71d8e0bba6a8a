//! Samples in a random order, of which only a few million are in memory at a time.
//!
//! Each pass shuffles the chunks and deals them into buffers, and each buffer is shuffled as it is
//! read. All of it follows from the seed, so the order can be taken up at any point.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::sample::Sample;

/// Samples that can be read a chunk at a time.
pub(crate) trait Source: Sync {
    fn chunk_sizes(&self) -> Vec<usize>;

    fn read_chunk(&self, number: usize) -> Result<Vec<Sample>>;
}

/// Samples that are in memory already.
impl Source for Vec<Sample> {
    fn chunk_sizes(&self) -> Vec<usize> {
        self.chunks(1000).map(<[_]>::len).collect()
    }

    fn read_chunk(&self, number: usize) -> Result<Vec<Sample>> {
        Ok(self.chunks(1000).nth(number).unwrap_or_default().to_vec())
    }
}

/// A source's samples over and over, each once in every pass.
pub(crate) struct Shuffled<'a> {
    source: &'a dyn Source,
    sizes: Vec<usize>,
    capacity: usize,
    random: Xoshiro256PlusPlus,
    /// The chunks that this pass has still to read.
    unread: VecDeque<usize>,
    buffer: Vec<Vec<Sample>>,
    /// The places in the buffer that are still to come, the next one last.
    order: Vec<(u32, u32)>,
    to_skip: u64,
}

impl<'a> Shuffled<'a> {
    /// The order without its first `skipped` samples. A buffer has at most `capacity` samples, or
    /// one chunk. The source must not be empty.
    pub(crate) fn new(source: &'a dyn Source, capacity: usize, seed: u64, skipped: u64) -> Self {
        Self {
            source,
            sizes: source.chunk_sizes(),
            capacity,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            unread: VecDeque::new(),
            buffer: Vec::new(),
            order: Vec::new(),
            to_skip: skipped,
        }
    }

    /// Replaces `batch` with the next `count` samples.
    pub(crate) fn fill(&mut self, batch: &mut Vec<Sample>, count: usize) -> Result<()> {
        batch.clear();
        while batch.len() < count {
            match self.order.pop() {
                Some((chunk, place)) => batch.push(self.buffer[chunk as usize][place as usize]),
                None => self.next_buffer()?,
            }
        }
        Ok(())
    }

    fn next_buffer(&mut self) -> Result<()> {
        let (chunks, size) = self.next_chunks();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.random.random());
        if self.to_skip >= size as u64 {
            self.to_skip -= size as u64;
            return Ok(());
        }
        // Data that fits in one buffer need be read only once.
        if self.buffer.len() < self.sizes.len() {
            self.buffer.clear();
            check_memory_for(size)?;
            let read = chunks.par_iter().map(|&number| self.source.read_chunk(number));
            self.buffer = read.collect::<Result<_>>()?;
        }
        for (chunk, samples) in (0..).zip(&self.buffer) {
            self.order.extend((0..samples.len() as u32).map(|place| (chunk, place)));
        }
        self.order.shuffle(&mut random);
        self.order.truncate(size - std::mem::take(&mut self.to_skip) as usize);
        Ok(())
    }

    /// The chunks of the next buffer, in the order of their files, and their samples. A pass's
    /// buffers are about equal, since a small last one would hold few games.
    fn next_chunks(&mut self) -> (Vec<usize>, usize) {
        if self.unread.is_empty() {
            self.unread.extend(0..self.sizes.len());
            self.unread.make_contiguous().shuffle(&mut self.random);
        }
        let left: usize = self.unread.iter().map(|&number| self.sizes[number]).sum();
        let wanted = left.div_ceil(left.div_ceil(self.capacity).max(1));
        let (mut chunks, mut size) = (Vec::new(), 0);
        while let Some(&number) = self.unread.front() {
            if size > 0
                && (size + self.sizes[number] > self.capacity || size >= wanted && size < left)
            {
                break;
            }
            size += self.sizes[number];
            chunks.extend(self.unread.pop_front());
        }
        chunks.sort_unstable();
        (chunks, size)
    }
}

/// A buffer is many small allocations, any of which would abort the program if it failed. So the
/// whole is asked for first, with room for the work on a batch.
fn check_memory_for(samples: usize) -> Result<()> {
    const ROOM: usize = 64 << 20;
    let bytes = samples * (size_of::<Sample>() + size_of::<(u32, u32)>()) + ROOM;
    let mut trial = Vec::<u8>::new();
    ensure!(
        trial.try_reserve_exact(bytes).is_ok(),
        "there is not enough memory for {samples} samples at once ({} MB); lower --max-samples",
        bytes >> 20
    );
    // An allocation that is never seen could be optimised away.
    std::hint::black_box(trial);
    Ok(())
}

#[cfg(test)]
mod tests {
    use shogi_core::Position;

    use super::*;

    /// Takes samples whose targets are their numbers, and returns those.
    fn take(length: usize, capacity: usize, skipped: u64, count: usize) -> Vec<usize> {
        let first = Sample::new(&Position::start(), 0.0);
        let mut source = vec![first; length];
        source.iter_mut().enumerate().for_each(|(number, sample)| sample.target = number as f32);
        let mut batch = Vec::new();
        Shuffled::new(&source, capacity, 7, skipped).fill(&mut batch, count).unwrap();
        batch.iter().map(|sample| sample.target as usize).collect()
    }

    #[test]
    fn every_pass_has_every_sample_once_in_a_new_order() {
        for (length, capacity) in [(5500, 1), (5500, 2500), (5500, 10_000), (90, 50)] {
            let numbers = take(length, capacity, 0, 2 * length);
            assert_ne!(numbers[..length], numbers[length..]);
            for pass in numbers.chunks(length) {
                let mut pass = pass.to_vec();
                pass.sort_unstable();
                assert!(pass.into_iter().eq(0..length), "{length} samples, {capacity} at a time");
            }
        }
    }

    #[test]
    fn the_order_can_be_taken_up_anywhere() {
        for capacity in [2500, 10_000] {
            assert_eq!(take(5500, capacity, 9000, 4000), take(5500, capacity, 0, 13_000)[9000..]);
        }
    }
}
