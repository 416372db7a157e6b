//! Walking given paths at the same time, one step a tick.
//!
//! Each tick is a [`contest`](super::contest), and a unit that loses stops for good. If the unit
//! may not stop on that cell, the unit's path is cut shorter and the whole turn is played again.
//! Paths only ever get shorter, so the replays end.

use rustc_hash::{FxHashMap, FxHashSet};

use super::contest::{self, Bid};
use super::plan::{Plan, PlannedMove, check_among_standing, plan_of, planned};
use super::priority::{Priority, ranking};
use crate::base::{Cell, Refusal, Result, UnitId, limits};
use crate::rules::{Actor, EVERYBODY};
use crate::state::View;
use crate::units::{Forbidden, trimmed};

/// An order to walk a path. A repeated cell is a wait.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    /// Who walks.
    pub id: UnitId,
    /// The unit's anchors, from the start.
    pub path: Vec<Cell>,
    /// The order's rank when two units want the same cell.
    pub priority: Priority,
}

/// A walking unit. The path is cut shorter whenever something stops the unit.
#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub actor: Actor<'a>,
    /// The part of the ordered path that the unit may still walk.
    pub path: &'a [Cell],
    /// The other unit that last cut the path short. None if no unit was the cause.
    pub blocked_by: Option<UnitId>,
}

impl<'a> Walker<'a> {
    pub fn new(actor: Actor<'a>, path: &'a [Cell]) -> Self {
        Self {
            actor,
            path,
            blocked_by: None,
        }
    }

    /// Ends the path on the tick before `tick`. The start is always kept.
    fn stop_before(&mut self, tick: usize, by: Option<UnitId>) {
        self.path = trimmed(&self.path[..tick.max(1)]);
        self.blocked_by = by;
    }
}

/// Walks every path at once. A unit that loses a cell stops on the last cell it can hold.
pub(crate) fn resolve_moves(view: View, orders: &[Walk]) -> Result<Plan> {
    let order = ranking(orders.iter().map(|walk| (walk.id, walk.priority)), "orders")?;
    orders
        .iter()
        .try_for_each(|walk| limits::TICKS.check(walk.path.len().saturating_sub(1) as u64))?;
    // Each order is priced as the confirm will price it: on the map known to the unit's team.
    let actor = |id| Actor::new(view.on_map_known_to(id)?, id);
    let mut outcomes: Vec<_> = orders
        .iter()
        .map(|walk| planned(&actor(walk.id)?, trimmed(&walk.path).to_vec()))
        .collect();

    // An order that is illegal by itself takes no part, and so cannot block another order.
    let starting: Vec<_> = order
        .into_iter()
        .filter(|&position| outcomes[position].is_ok())
        .collect();
    let walkers = starting.iter().map(|&position| {
        let Walk { id, ref path, .. } = orders[position];
        Ok(Walker::new(actor(id)?, trimmed(path)))
    });
    for (&position, walker) in starting
        .iter()
        .zip(walk_together(view, walkers.collect::<Result<_>>()?))
    {
        if walker.path.len() < trimmed(&orders[position].path).len() {
            let stopped = planned(&walker.actor, walker.path.to_vec());
            outcomes[position] = stopped.map(|planned| PlannedMove {
                partial: true,
                blocked_by: walker.blocked_by,
                ..planned
            });
        }
    }
    Ok(plan_of(
        view,
        orders.iter().map(|walk| walk.id).zip(outcomes),
    ))
}

/// Returns each walker with the path really walked. `walkers` must be sorted strongest first.
pub(super) fn walk_together<'a>(view: View, mut walkers: Vec<Walker<'a>>) -> Vec<Walker<'a>> {
    let moving = walkers.iter().map(|walker| walker.actor.id).collect();
    for walker in &mut walkers {
        back_off(walker, &moving);
    }
    // A loser may stop on a claim or a reserved route. The loser must then stop earlier, which can
    // change what happened to the others. So the turn is played again with the shorter path.
    loop {
        let mut played = play(view, walkers.clone());
        let mut settled = true;
        for (walker, result) in walkers.iter_mut().zip(&mut played) {
            let length = result.path.len();
            let blocked_by = result.blocked_by;
            back_off(result, &moving);
            if result.path.len() < length {
                *walker = Walker {
                    blocked_by,
                    ..*result
                };
                settled = false;
            }
        }
        if settled {
            return played;
        }
    }
}

/// Shortens a walker's path until only other walkers can be in the way.
fn back_off(walker: &mut Walker, moving: &FxHashSet<UnitId>) {
    let mut first_blocker = None;
    while walker.path.len() > 1
        && let Err(refusal) = check_among_standing(&walker.actor, walker.path, moving)
    {
        let last = walker.path.len() - 1;
        let tick = match refusal {
            Refusal::CellConflict(conflict) | Refusal::EdgeConflict(conflict) => {
                last.min(conflict.tick as usize)
            }
            _ => last,
        };
        first_blocker = first_blocker.or(refusal.blocker());
        let shorter = walker
            .actor
            .up_to_last_stop(&walker.path[..tick.max(1)], EVERYBODY);
        walker.stop_before(shorter.len(), first_blocker);
    }
}

/// Plays the turn once, tick by tick. A unit whose path has ended holds the last cells for good,
/// and the other units bid for their next cells.
fn play<'a>(view: View, mut walkers: Vec<Walker<'a>>) -> Vec<Walker<'a>> {
    let mut resting = FxHashMap::default();
    let mut active: Vec<_> = (0..walkers.len()).collect();
    let mut tick = 0;
    while !active.is_empty() {
        tick += 1;
        active.retain(|&index| {
            let Walker { actor, path, .. } = &walkers[index];
            if path.len() <= tick {
                let cells = view
                    .grid()
                    .footprint(path[path.len() - 1], actor.unit.size());
                resting.extend(cells.into_iter().map(|cell| (cell, actor.id)));
            }
            path.len() > tick
        });
        let in_the_way = |walker: &Walker| {
            view.first_in(walker.path[tick], walker.actor.unit.size(), |cell| {
                resting.get(&cell).copied()
            })
        };
        let bid = |&index: &usize| {
            let walker = &walkers[index];
            let candidates = in_the_way(walker)
                .is_none()
                .then_some(walker.path[tick])
                .into_iter()
                .collect();
            Bid {
                id: walker.actor.id,
                size: walker.actor.unit.size(),
                origin: walker.path[tick - 1],
                candidates,
            }
        };
        let bids: Vec<_> = active.iter().map(bid).collect();
        let outcomes = contest::settle(view.grid(), &bids, Forbidden::ALL);
        for (&index, outcome) in active.iter().zip(outcomes) {
            let walker = &mut walkers[index];
            match outcome {
                Some(Ok(_)) => {}
                Some(Err(refusal)) => walker.stop_before(tick, refusal.blocker()),
                None => walker.stop_before(tick, in_the_way(walker).map(|(_, id)| id)),
            }
        }
    }
    walkers
}
