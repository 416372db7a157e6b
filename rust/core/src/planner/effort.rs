//! How much work planning may take, and how to cancel planning.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::{Decimal, Refusal, Result};

/// How hard the planner tries to improve the first plan found. The default is 1.
///
/// Clones share the flag that [`Self::cancel`] sets, so another thread can cancel the work.
#[derive(Clone, Debug)]
pub struct Effort {
    scale: Decimal,
    is_cancelled: Arc<AtomicBool>,
}

impl Default for Effort {
    fn default() -> Self {
        Self {
            scale: Decimal::ONE,
            is_cancelled: Arc::default(),
        }
    }
}

impl Effort {
    const MAX: f64 = 100.0;

    /// Scales the work spent on improving. At 0, the first plan is returned.
    pub fn new(scale: f64) -> Result<Self> {
        if !(0.0..=Self::MAX).contains(&scale) {
            return Err(Refusal::invalid(format!(
                "effort must be from 0 to {}, not {scale:?}",
                Self::MAX
            )));
        }
        Ok(Self {
            scale: Decimal::new(scale, "effort")?,
            ..Self::default()
        })
    }

    /// Stops any planning that uses this effort. The planner soon returns [`Refusal::Cancelled`].
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Returns [`Refusal::Cancelled`] once the effort has been cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            Err(Refusal::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Scales an amount of work by this effort.
    pub(super) fn of(&self, work: u64) -> u64 {
        work * self.scale.millionths() / Decimal::SCALE
    }

    /// Narrows the margin for a good enough total as the effort rises above 1.
    pub(super) fn narrow(&self, margin: u64) -> u64 {
        margin * Decimal::SCALE / self.scale.max(Decimal::ONE).millionths()
    }
}
