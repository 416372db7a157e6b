//! Which cells a team could strike after moving.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Cell, Result};
use crate::rules::Budget;
use crate::search::Range;
use crate::state::State;

/// For each painted cell in order, how many of a team's units could, at full action points,
/// stop within `attack_range` grid steps of it. Walls do not shield; zero counts are left out.
pub(crate) fn threat_map(state: &State, team: i64, attack_range: u64) -> Result<Vec<(Cell, u32)>> {
    let mut counts = FxHashMap::<Cell, u32>::default();
    for (id, unit) in state.roster.select(|unit| unit.team == team) {
        let range = Range::new(state, id, unit, Budget::refreshed(unit, &state.rules))?;
        let covered = range
            .entries()
            .flat_map(|(anchor, _)| state.grid().footprint(anchor, unit.size()));
        for cell in within_steps(state, covered.collect(), attack_range) {
            if state.map.locate(cell).is_some() {
                *counts.entry(cell).or_default() += 1;
            }
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable();
    Ok(counts)
}

/// `cells` grown by `steps` rings, across gaps in the map and no farther than its margin.
fn within_steps(state: &State, mut cells: FxHashSet<Cell>, steps: u64) -> FxHashSet<Cell> {
    let grid = state.grid();
    let frame = &state.map.frame;
    let diagonals = state.rules.allow_diagonals();
    let mut ring: Vec<_> = cells.iter().copied().collect();
    for _ in 0..steps {
        let around = ring.iter().flat_map(|&cell| grid.around(cell, diagonals));
        ring = around
            .filter(|&cell| frame.is_near(cell) && cells.insert(cell))
            .collect();
        if ring.is_empty() {
            break;
        }
    }
    cells
}
