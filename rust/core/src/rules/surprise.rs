//! What hidden units do to a move that is legal as far as its team knows.

use std::collections::BTreeSet;

use super::other_units::OtherUnits;
use crate::base::{Cell, UnitId};
use crate::settings::Ambush;

/// The first thing that a path meets and that its unit could not have known of.
pub(crate) struct Surprise {
    /// The index in the path of the last cell that is entered.
    pub reached: usize,
    /// By ascending id.
    pub revealed: Vec<UnitId>,
    /// Whether it takes all the unit's action points.
    pub is_ambush: bool,
}

/// Walks `path` among `others`, which must be those of the true board. Only the units that `stands`
/// accepts are still where the board has them.
pub(crate) fn first_surprise(
    others: &OtherUnits,
    path: &[Cell],
    is_hidden: impl Fn(UnitId) -> bool,
    stands: impl Fn(UnitId) -> bool,
) -> Option<Surprise> {
    let view = &others.actor.view;
    let unit = others.actor.unit;
    let surprise = |mut met: BTreeSet<UnitId>, reached, is_ambush| {
        met.retain(|&id| is_hidden(id));
        (!met.is_empty()).then(|| Surprise {
            reached,
            revealed: met.into_iter().collect(),
            is_ambush,
        })
    };
    let mut steps = (1..path.len()).filter(|&step| path[step] != path[step - 1]);
    steps.find_map(|step| {
        let is_destination = step + 1 == path.len() && path[step] != unit.cell;
        let mut in_the_way = BTreeSet::new();
        for &cell in &view.grid().footprint(path[step], unit.size()) {
            let body = view.owner(cell).filter(|&id| stands(id));
            in_the_way.extend(body.filter(|&id| is_destination || !others.may_pass(id)));
            if is_destination {
                in_the_way.extend(view.reservers(cell));
            }
        }
        let mut beside = BTreeSet::new();
        if view.rules().sight.ambush == Ambush::Adjacent {
            others.enemies_beside(path[step], |id, _| beside.extend(stands(id).then_some(id)));
        }
        surprise(in_the_way, step - 1, false).or_else(|| surprise(beside, step, true))
    })
}
