//! The caller's thread and its helpers, which persist between searches.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::STACK_SIZE;

/// By default there is only the caller's thread.
#[derive(Default)]
pub(crate) struct Threads {
    helpers: Option<ThreadPool>,
}

impl Threads {
    /// `count` threads, of which the caller's is one.
    pub(crate) fn new(count: usize) -> Result<Self, ThreadPoolBuildError> {
        let pool = |helpers| {
            ThreadPoolBuilder::new()
                .num_threads(helpers)
                .stack_size(STACK_SIZE)
                .thread_name(|index| format!("search-{}", index + 1))
                .start_handler(move |index| shogi_memory::place_thread(index + 1, count))
                .build()
        };
        Ok(Self { helpers: (count > 1).then(|| pool(count - 1)).transpose()? })
    }

    /// What `make` gives on each helper's own thread, in the helpers' order.
    pub(crate) fn for_helpers<T: Send>(&self, make: impl Fn() -> T + Sync) -> Vec<T> {
        self.helpers.as_ref().map_or_else(Vec::new, |pool| pool.broadcast(|_| make()))
    }

    /// Runs `main` here while every helper runs `help` with its index, and waits for them all.
    pub(crate) fn run<T>(&self, help: impl Fn(usize) + Sync, main: impl FnOnce() -> T) -> T {
        let Some(pool) = &self.helpers else { return main() };
        // A broadcast gives each thread one job. Ordinary jobs could queue behind each other.
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| help(thread.index()));
            main()
        })
    }

    /// Sets every one of `items` to `value()`, on all the threads.
    ///
    /// The system puts a page in the memory nearest to the thread that first writes it. On a
    /// machine with several memory nodes, this therefore also spreads a new table over them.
    pub(crate) fn fill<T: Send>(&self, items: &mut [T], value: impl Fn() -> T + Sync) {
        /// A few huge pages: the threads seldom meet in one, and all finish together.
        const BLOCK_BYTES: usize = 8 << 20;
        let blocks = Mutex::new(items.chunks_mut(BLOCK_BYTES.div_ceil(size_of::<T>())));
        let next = || lock(&blocks).next();
        let work = || std::iter::from_fn(next).for_each(|block| block.fill_with(&value));
        self.run(|_| work(), work);
    }
}

/// A panic in one thread reaches the caller anyway, so poison can be ignored.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::{
        collections::HashSet,
        sync::Barrier,
        thread::{self, ThreadId},
    };

    use super::*;

    #[test]
    fn every_thread_takes_a_share_of_the_filling() {
        /// Large, so that a few of them make a block.
        type Item = (Option<ThreadId>, [u8; 1 << 16]);
        let mut items: Vec<Item> = vec![(None, [0; _]); 400];
        let (writers, all_have_begun) = (Mutex::new(HashSet::new()), Barrier::new(3));
        Threads::new(3).unwrap().fill(&mut items, || {
            let writer = thread::current().id();
            if lock(&writers).insert(writer) {
                all_have_begun.wait();
            }
            (Some(writer), [0; _])
        });
        let writers: HashSet<_> = items.iter().map(|item| item.0.unwrap()).collect();
        assert_eq!(writers.len(), 3);
    }
}
