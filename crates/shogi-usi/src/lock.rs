//! Locking without regard to poison.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Nothing here is left half changed under a lock, so poison can be ignored.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
