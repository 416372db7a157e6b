//! How hidden units, and cells changed out of sight, affect a move that is legal as far as the
//! mover's team knows.

use std::collections::BTreeSet;

use crate::base::{Cell, UnitId};
use crate::rules::{Actor, Mover, OtherUnits};
use crate::settings::{Ambush, Relation};
use crate::state::{Discovery, Eyes, State, Viewpoint};

/// The first thing on a path that the moving unit could not have known of.
pub(crate) struct Surprise {
    /// The index in the path of the last cell entered.
    pub reached: usize,
    pub discovery: Discovery,
    /// Whether the surprise takes all the unit's action points.
    pub is_ambush: bool,
}

impl Surprise {
    /// None if nobody was met.
    fn of(met: BTreeSet<UnitId>, reached: usize, is_ambush: bool) -> Option<Self> {
        (!met.is_empty()).then(|| Self {
            reached,
            discovery: Discovery {
                units: met.into_iter().collect(),
                cells: Vec::new(),
            },
            is_ambush,
        })
    }
}

/// The first step of a path that the true map forbids, or prices differently from the map known to
/// the unit's team. `rule` is the step rule by which the path was quoted.
pub(crate) fn first_changed_step<'a>(
    state: &State,
    actor: &Actor<'a>,
    rule: impl Fn(&Actor<'a>) -> Mover<'a>,
    path: &[Cell],
) -> Option<Surprise> {
    if actor.view.map().version == state.map.version {
        return None;
    }
    let in_truth = actor.in_view(actor.view.on_true_map());
    let (quoted, real) = (rule(actor), rule(&in_truth));
    let terms = |mover: &Mover, step: usize| {
        let (_, cost) = mover
            .step(mover.map.locate(path[step - 1])?, path[step])
            .ok()?;
        Some((cost, mover.exhausts_at(path[step])))
    };
    let steps = Vec::from_iter((1..path.len()).filter(|&step| path[step] != path[step - 1]));
    let is_changed = |&&step: &&usize| {
        let is_halted = step > steps[0] && real.after_entering(path[step - 1]).is_some();
        let has_no_footing =
            Some(&step) == steps.last() && in_truth.check_footing(path[step], step).is_err();
        is_halted || has_no_footing || terms(&quoted, step) != terms(&real, step)
    };
    let step = *steps.iter().find(is_changed)?;
    let cells = cells_of_step(state, actor, path[step - 1], path[step]);
    Some(Surprise {
        reached: step - 1,
        discovery: Discovery {
            units: Vec::new(),
            cells,
        },
        is_ambush: false,
    })
}

/// The cells that explain why a step differs from the quote. These are the cells the unit leaves
/// and enters. If none of them has changed, nearby changed cells are added, such as a ceiling or
/// the corners of a diagonal.
fn cells_of_step(state: &State, actor: &Actor, from: Cell, to: Cell) -> Vec<Cell> {
    let grid = state.grid();
    let outdated = BTreeSet::from_iter(state.outdated_cells(actor.unit.team));
    let footprints = [from, to].map(|anchor| grid.footprint(anchor, actor.unit.size()));
    let mut cells = BTreeSet::from_iter(footprints.into_iter().flatten());
    if cells.is_disjoint(&outdated) {
        let is_near = |changed: &Cell| {
            cells
                .iter()
                .any(|&cell| grid.steps_between(cell, *changed, true) <= 1)
        };
        let mut changed = Vec::from_iter(outdated.iter().copied().filter(is_near));
        // Only a far terrain that takes over a name in the unit's profile can act from further off.
        if changed.is_empty() {
            changed.extend(outdated);
        }
        cells.extend(changed);
    }
    cells.into_iter().collect()
}

/// Walks `path` among `others`, which must be the units of the true board. Only the units accepted
/// by `stands` are still where the board has them.
///
/// On each step the unit may meet the `changed_step`, or else bump into somebody, or else be
/// ambushed, or else sight an enemy.
pub(crate) fn first_surprise(
    state: &State,
    others: &OtherUnits,
    path: &[Cell],
    stands: impl Fn(UnitId) -> bool,
    changed_step: Option<Surprise>,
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
    let ambushers = |mover: Viewpoint| {
        let mut met = BTreeSet::new();
        if rules.ambush == Ambush::Adjacent {
            others.enemies_beside(mover.anchor, |other, _| met.extend([other]));
        }
        let sees_it = |eyes: &Eyes, other| {
            eyes.viewpoint(other)
                .is_some_and(|them| eyes.sees(them, mover))
        };
        met.retain(|&other| {
            stands(other) && is_hidden(other) && eyes.iter().all(|eyes| sees_it(eyes, other))
        });
        met
    };
    let sighted = |mover: Viewpoint| {
        let spotted = eyes
            .iter()
            .filter(|_| rules.stop_on_sighting)
            .flat_map(|eyes| eyes.spotted_by(mover));
        let is_enemy =
            |other: &Viewpoint| view.relation(unit.team, other.unit.team) == Relation::Enemy;
        spotted
            .filter(is_enemy)
            .map(|other| other.id)
            .filter(|&other| stands(other))
            .collect()
    };
    let last = changed_step
        .as_ref()
        .map_or(path.len() - 1, |changed| changed.reached);
    let mut steps = (1..=last).filter(|&step| path[step] != path[step - 1]);
    let by_unit = steps.find_map(|step| {
        let mover = Viewpoint {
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
    });
    by_unit.or(changed_step)
}
