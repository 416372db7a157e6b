//! A limit on memory, shared by the whole process.

use std::sync::atomic::{AtomicUsize, Ordering};

/// A cap on the bytes that one kind of cache may take, over every map in the process.
pub(crate) struct MemoryBudget {
    free: AtomicUsize,
}

/// Bytes taken from a [`MemoryBudget`]. Dropping the lease gives the bytes back.
pub(crate) struct MemoryLease {
    budget: &'static MemoryBudget,
    bytes: usize,
}

impl MemoryBudget {
    pub const fn new(bytes: usize) -> Self {
        Self {
            free: AtomicUsize::new(bytes),
        }
    }

    pub fn take(&'static self, bytes: usize) -> Option<MemoryLease> {
        let taken = self
            .free
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |free| {
                free.checked_sub(bytes)
            });
        taken.ok().map(|_| MemoryLease {
            budget: self,
            bytes,
        })
    }
}

impl Drop for MemoryLease {
    fn drop(&mut self) {
        self.budget.free.fetch_add(self.bytes, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quota_is_never_overdrawn_and_gets_its_bytes_back() {
        static MEMORY: MemoryBudget = MemoryBudget::new(10);
        let first = MEMORY.take(7);
        assert!(first.is_some() && MEMORY.take(4).is_none());
        drop(first);
        assert!(MEMORY.take(10).is_some());
    }
}
