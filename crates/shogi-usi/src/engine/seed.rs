//! Where the engine's chance comes from.

use rand::{TryRngCore, rngs::OsRng};

/// A seed that differs from run to run, so that games do.
pub(super) fn fresh_seed() -> u64 {
    OsRng.try_next_u64().unwrap_or_else(|_| std::process::id().into())
}
