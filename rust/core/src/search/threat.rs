//! Which cells a team could strike after moving.

use rustc_hash::{FxHashMap, FxHashSet};

use super::range::Range;
use crate::{Board, COST_ONE, Cell, Result};

impl Board {
    /// For each painted cell in order, how many of a team's units could, at full action points,
    /// stop within `attack_range` grid steps of it. Walls do not shield; zero counts are left out.
    pub fn threat_map(&self, team: i64, attack_range: u64) -> Result<Vec<(Cell, u32)>> {
        let mut counts = FxHashMap::<Cell, u32>::default();
        for (id, unit) in self.state().roster.select(|unit| unit.team == team) {
            let range = Range::new(self, id, unit, unit.max_ap * COST_ONE)?;
            let covered = range.entries().flat_map(|(anchor, _)| self.grid().footprint(anchor, unit.size()));
            for cell in self.within_steps(covered.collect(), attack_range) {
                if self.state().terrain.spot(cell).is_some() {
                    *counts.entry(cell).or_default() += 1;
                }
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable();
        Ok(counts)
    }

    /// `cells` grown by `steps` rings, across gaps in the map and no farther than its margin.
    fn within_steps(&self, mut cells: FxHashSet<Cell>, steps: u64) -> FxHashSet<Cell> {
        let (grid, frame) = (self.grid(), &self.state().terrain.frame);
        let diagonals = self.rules().allow_diagonals();
        let mut ring: Vec<_> = cells.iter().copied().collect();
        for _ in 0..steps {
            let around = ring.iter().flat_map(|&cell| grid.around(cell, diagonals));
            ring = around.filter(|&cell| frame.is_near(cell) && cells.insert(cell)).collect();
            if ring.is_empty() {
                break;
            }
        }
        cells
    }
}
