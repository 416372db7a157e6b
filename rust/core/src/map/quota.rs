//! A limit on memory that the whole process shares.

use std::sync::atomic::{AtomicUsize, Ordering};

/// A cap on the bytes that one kind of table may take, over every map in the process.
pub(crate) struct Quota {
    free: AtomicUsize,
}

/// Bytes taken from a [`Quota`]. Dropping it gives them back.
pub(crate) struct Allowance {
    quota: &'static Quota,
    bytes: usize,
}

impl Quota {
    pub const fn new(bytes: usize) -> Self {
        Self {
            free: AtomicUsize::new(bytes),
        }
    }

    pub fn take(&'static self, bytes: usize) -> Option<Allowance> {
        let taken = self
            .free
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |free| {
                free.checked_sub(bytes)
            });
        taken.ok().map(|_| Allowance { quota: self, bytes })
    }
}

impl Drop for Allowance {
    fn drop(&mut self) {
        self.quota.free.fetch_add(self.bytes, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quota_is_never_overdrawn_and_gets_its_bytes_back() {
        static QUOTA: Quota = Quota::new(10);
        let first = QUOTA.take(7);
        assert!(first.is_some() && QUOTA.take(4).is_none());
        drop(first);
        assert!(QUOTA.take(10).is_some());
    }
}
