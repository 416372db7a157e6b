//! The work that searches have done without a landmark, which pays for the next one.

use std::sync::{Mutex, PoisonError};

/// The cells settled since the last lane was built. An edit that opens the map up forfeits them.
#[derive(Default)]
pub(super) struct Credit(Mutex<Balance>);

#[derive(Default)]
struct Balance {
    settled: usize,
    /// How many openings the map had had when they were counted.
    openings: u64,
}

impl Credit {
    /// Adds some settled cells, and spends them all if they have reached `price`.
    pub fn pay(&self, openings: u64, settled: usize, price: usize) -> bool {
        let mut balance = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if balance.openings != openings {
            *balance = Balance {
                settled: 0,
                openings,
            };
        }
        balance.settled += settled;
        let is_paid = balance.settled >= price;
        if is_paid {
            balance.settled = 0;
        }
        is_paid
    }
}

/// A map that goes its own way earns its own credit.
impl Clone for Credit {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credit_adds_up_and_is_spent_once() {
        let credit = Credit::default();
        assert_eq!(
            [6, 6, 6].map(|settled| credit.pay(0, settled, 10)),
            [false, true, false]
        );
    }

    #[test]
    fn neither_a_copy_nor_an_opened_map_inherits_it() {
        let credit = Credit::default();
        assert!(!credit.pay(0, 9, 10));
        assert!(!credit.clone().pay(0, 9, 10));
        assert!(!credit.pay(1, 9, 10));
    }
}
