//! How much work a plan may take, and calling it off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::{Decimal, Refusal, Result};

/// How hard the planner tries to improve the first plan that it finds. The default is 1.
///
/// Clones share one [`Self::cancel`], so another thread can call the work off.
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

    /// Makes a plan that is being made with this effort end soon, as [`Refusal::Cancelled`].
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Refuses once it has been cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            Err(Refusal::Cancelled)
        } else {
            Ok(())
        }
    }

    /// An amount of work at this effort.
    pub(super) fn of(&self, work: u64) -> u64 {
        work * self.scale.millionths() / Decimal::SCALE
    }

    /// A margin that is good enough, which narrows as the effort rises above 1.
    pub(super) fn narrow(&self, margin: u64) -> u64 {
        margin * Decimal::SCALE / self.scale.max(Decimal::ONE).millionths()
    }
}
