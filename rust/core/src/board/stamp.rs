//! Identities that tell a cache which data it was built from.

use std::sync::{Arc, Weak};

/// The identity of one version of some data. A copy may diverge, so cloning makes a new identity.
#[derive(Debug, Default)]
pub(crate) struct Stamp(Arc<()>);

impl Clone for Stamp {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Stamp {
    pub fn downgrade(&self) -> WeakStamp {
        WeakStamp(Arc::downgrade(&self.0))
    }
}

/// A cache's hold on a [`Stamp`].
pub(crate) struct WeakStamp(Weak<()>);

impl WeakStamp {
    pub fn is(&self, stamp: &Stamp) -> bool {
        self.0.as_ptr() == Arc::as_ptr(&stamp.0)
    }

    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
