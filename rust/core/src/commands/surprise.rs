//! What hidden units do to a move that is legal as far as its team knows.

use std::collections::BTreeSet;

use crate::base::{Cell, UnitId};
use crate::rules::{Actor, OtherUnits};
use crate::settings::{Ambush, Relation};
use crate::state::{Eyes, Stance, State};

/// The first thing that a path meets and that its unit could not have known of.
pub(crate) struct Surprise {
    /// The index in the path of the last cell that is entered.
    pub reached: usize,
    /// By ascending id.
    pub revealed: Vec<UnitId>,
    /// Whether it takes all the unit's action points.
    pub is_ambush: bool,
}

impl Surprise {
    /// None if nobody was met.
    fn of(met: BTreeSet<UnitId>, reached: usize, is_ambush: bool) -> Option<Self> {
        (!met.is_empty()).then(|| Self {
            reached,
            revealed: met.into_iter().collect(),
            is_ambush,
        })
    }
}

/// Walks `path` among `others`, which must be those of the true board. Only the units that `stands`
/// accepts are still where the board has them.
///
/// On each step the unit may bump into somebody, or else be ambushed, or else sight an enemy.
pub(crate) fn first_surprise(
    state: &State,
    others: &OtherUnits,
    path: &[Cell],
    stands: impl Fn(UnitId) -> bool,
) -> Option<Surprise> {
    let Actor { view, id, unit, .. } = others.actor;
    let rules = &state.rules.sight;
    let eyes = rules.fog.then(|| Eyes::new(state));
    let is_hidden = |other| state.is_hidden(other, unit.team);
    let bumped = |anchor, is_destination: bool| {
        let mut met = BTreeSet::new();
        for &cell in &view.grid().footprint(anchor, unit.size()) {
            let body = view.owner(cell).filter(|&other| stands(other));
            met.extend(body.filter(|&other| is_destination || !others.may_pass(other)));
            met.extend(view.reservers(cell).filter(|_| is_destination));
        }
        met.retain(|&other| is_hidden(other));
        met
    };
    let ambushers = |mover: Stance| {
        let mut met = BTreeSet::new();
        if rules.ambush == Ambush::Adjacent {
            others.enemies_beside(mover.anchor, |other, _| met.extend([other]));
        }
        let sees_it = |eyes: &Eyes, other| {
            eyes.stance(other)
                .is_some_and(|them| eyes.sees(them, mover))
        };
        met.retain(|&other| {
            stands(other) && is_hidden(other) && eyes.iter().all(|eyes| sees_it(eyes, other))
        });
        met
    };
    let sighted = |mover: Stance| {
        let spotted = eyes
            .iter()
            .filter(|_| rules.stop_on_sighting)
            .flat_map(|eyes| eyes.spotted_by(mover));
        let is_enemy =
            |other: &Stance| view.relation(unit.team, other.unit.team) == Relation::Enemy;
        spotted
            .filter(is_enemy)
            .map(|other| other.id)
            .filter(|&other| stands(other))
            .collect()
    };
    let mut steps = (1..path.len()).filter(|&step| path[step] != path[step - 1]);
    steps.find_map(|step| {
        let mover = Stance {
            id,
            unit,
            anchor: path[step],
        };
        let is_last = step + 1 == path.len();
        Surprise::of(
            bumped(mover.anchor, is_last && mover.anchor != unit.cell),
            step - 1,
            false,
        )
        .or_else(|| Surprise::of(ambushers(mover), step, true))
        .or_else(|| Surprise::of(sighted(mover), step, false).filter(|_| !is_last))
    })
}
