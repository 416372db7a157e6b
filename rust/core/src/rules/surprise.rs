//! What hidden units do to a move that is legal as far as its team knows.

use std::collections::BTreeSet;

use crate::base::{Cell, UnitId};
use crate::state::{Ambush, Relation, State};
use crate::units::Unit;

/// The first thing that a path meets and that its unit could not have known of.
pub(crate) struct Surprise {
    /// The index in the path of the last cell that is entered.
    pub reached: usize,
    /// By ascending id.
    pub revealed: Vec<UnitId>,
    /// Whether it takes all the unit's action points.
    pub is_ambush: bool,
}

/// Walks `path` on the true board. Only the units that `stands` accepts are where the board has
/// them.
pub(crate) fn first_surprise(
    state: &State,
    unit: &Unit,
    path: &[Cell],
    stands: impl Fn(UnitId) -> bool,
    may_pass: impl Fn(UnitId) -> bool,
) -> Option<Surprise> {
    let roster = &state.roster;
    if !roster.has_hidden() {
        return None;
    }
    let body_on = |cell| roster.owner(cell).filter(|&id| stands(id));
    let is_enemy = |id: &UnitId| {
        roster
            .get(*id)
            .is_some_and(|other| state.relation(unit.team, other.team) == Relation::Enemy)
    };
    let surprise = |mut met: BTreeSet<UnitId>, reached, is_ambush| {
        met.retain(|&id| roster.is_hidden(id, unit.team));
        (!met.is_empty()).then(|| Surprise {
            reached,
            revealed: met.into_iter().collect(),
            is_ambush,
        })
    };
    (1..path.len())
        .filter(|&step| path[step] != path[step - 1])
        .find_map(|step| {
            let footprint = state.grid().footprint(path[step], unit.size());
            let is_destination = step + 1 == path.len() && path[step] != unit.cell;
            let mut in_the_way = BTreeSet::new();
            let mut beside = BTreeSet::new();
            for &cell in &footprint {
                in_the_way.extend(body_on(cell).filter(|&id| is_destination || !may_pass(id)));
                if is_destination {
                    in_the_way.extend(roster.reservers(cell));
                }
                if state.rules.ambush == Ambush::Adjacent {
                    let around = state.grid().around(cell, state.rules.allow_diagonals());
                    beside.extend(around.filter_map(body_on).filter(is_enemy));
                }
            }
            surprise(in_the_way, step - 1, false).or_else(|| surprise(beside, step, true))
        })
}
