//! Routes for a squad, with waits, on which nobody collides.
//!
//! Units are routed one after another through space and time. Where that fails, as in corridors
//! and crowds, a search over whole configurations (LaCAM) takes over. Small groups are then routed
//! again while that lowers the total. All work is bounded by counts and all chance is seeded, so
//! every machine gives the same plan.

mod agent;
mod fallback;
mod frontier;
mod improve;
mod lacam;
mod pibt;
mod prioritised;
mod remaining;
mod schedule;
mod screen;
mod sipp;

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Plan;
use super::priority::{Priority, ranking};
use crate::{Board, Cell, Refusal, Result, UnitId};
use agent::{Agent, Trip};
use schedule::Schedule;

/// An order to get somewhere by whatever route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// Who goes.
    pub id: UnitId,
    /// Where its anchor should end.
    pub target: Cell,
    /// It wins a target that two want, and is routed before those of lower initiative.
    pub priority: Priority,
}

/// The seeded source of every random choice (SplitMix64).
#[derive(Default)]
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((mixed >> 32) * bound as u64) >> 32) as usize
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl Board {
    /// Finds routes that keep the sum of terrain cost, plus one action point per tick waited, low.
    ///
    /// An order that cannot be met fails alone, and its unit stays where it is.
    pub fn plan_moves(&self, orders: &[Order]) -> Result<Plan> {
        let order = ranking(orders.iter().map(|order| (order.id, order.priority)), "orders")?;
        let (trips, mut refusals) = screen::screen(self, orders, &order);
        let moving = trips.iter().map(|trip| trip.order.id).collect();
        let mut paths = solve(self, &trips, &moving);

        let outcomes = orders.iter().map(|order| {
            let outcome = match (refusals.remove(&order.id), paths.remove(&order.id)) {
                (Some(refusal), _) => Err(refusal),
                (None, Some(path)) if path.last() == Some(&order.target) => self.planned(order.id, path),
                (None, Some(_)) => Err(Refusal::NoPlanFound { id: order.id, target: order.target, by: None }),
                (None, None) => Err(Refusal::UnknownUnit(order.id)),
            };
            (order.id, outcome)
        });
        Ok(self.plan_of(outcomes))
    }
}

fn solve(board: &Board, trips: &[Trip], moving: &FxHashSet<UnitId>) -> FxHashMap<UnitId, Vec<Cell>> {
    let agents: Vec<_> = trips.iter().map(|trip| Agent::new(board, trip, moving)).collect();
    let mut schedule = Schedule::new(board, &agents);
    if !prioritised::route_all(&mut schedule) {
        schedule = fallback::rescue(board, schedule);
    }
    improve::improve(&mut schedule);
    agents.iter().map(|agent| agent.id).zip(schedule.into_paths()).collect()
}
