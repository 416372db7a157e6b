//! Deciding when and where to add a landmark, and flooding the map for the landmark's column.

use std::sync::Arc;

use super::cache::{Landmarks, MAX_BYTES};
use super::cost_columns::CostColumns;
use super::cost_row::{CostRow, MAX_LANDMARKS};
use crate::base::Cell;
use crate::grid::IndexedCell;
use crate::rules::Mover;
use crate::search::flood::{UNREACHED, flood};
use crate::search::queue::Queue;
use crate::search::weight::{Scale, Weight};

/// Costs are counted in units of at most a quarter of an action point.
const MAX_SHIFT: u32 = 8;
/// After this many rebuilds, the wait for the next rebuild stops growing.
const MAX_DOUBLINGS: u32 = 6;

impl<R: CostRow> Landmarks<R> {
    /// Notes a search from `start` that settled some cells, and builds a column once enough have.
    pub fn note_search(
        self: Arc<Self>,
        mover: &Mover,
        queue: &mut Queue,
        start: IndexedCell,
        settled: usize,
    ) {
        let openings = mover.map.openings.count();
        if let Some(needed) = self.work_for_column(mover, settled)
            && mover.fits(start)
            && self.work.add(openings, settled, needed)
        {
            // Other units come and go, so they play no part.
            let alone = Mover::alone(mover.map, mover.rules, mover.profile);
            self.build_column(&alone, queue, start);
        }
    }

    /// How many cells searches must settle before the next column. None if no column is wanted, or
    /// if a search of this size is too short to count.
    fn work_for_column(&self, mover: &Mover, settled: usize) -> Option<usize> {
        let slots = mover.map.frame.len();
        let is_current = self.is_current(mover.map);
        let is_complete =
            is_current && self.to.count() == MAX_LANDMARKS && !self.lacks_way_back(mover);
        let has_begun = self.shift > 0 || !self.cells.is_empty();
        // Short searches gain too little to be worth the first flood of a large map.
        let is_trivial = !has_begun && settled < slots / 256;
        if is_complete || is_trivial || slots > MAX_BYTES / size_of::<R>() {
            return None;
        }
        // The first column waits for evidence that the map holds still; the rest follow sooner.
        Some(if is_current && has_begun {
            slots / 32
        } else {
            slots << self.rebuilds.min(MAX_DOUBLINGS)
        })
    }

    /// Whether the mover needs costs from the landmarks too, and some landmark has none yet.
    fn lacks_way_back(&self, mover: &Mover) -> bool {
        !mover.is_reversible() && self.from.count() < self.to.count()
    }

    /// Floods the map, and stores the column in the map's own copy of these landmarks.
    fn build_column(mut self: Arc<Self>, mover: &Mover, queue: &mut Queue, start: IndexedCell) {
        let tables = &mover.map.lower_bounds;
        if !self.is_current(mover.map) {
            tables.remove(|known: &Self| known.is_for(mover));
            self = tables.insert(self.restarted(mover));
        }
        let is_outward = self.lacks_way_back(mover);
        let columns = if is_outward { &self.from } else { &self.to };
        if !columns.has_own_rows() && !CostColumns::<R>::could_fit(mover.map.frame.len()) {
            return tables.drop_idle();
        }
        let column = self.next_column(mover, queue, start, is_outward);
        // Another thread may have added a column meanwhile.
        let built = self.progress();
        drop(self);
        tables.update(
            |known: &Self| known.is_for(mover) && known.progress() == built,
            |known| known.add(column),
        );
    }

    /// Changes whenever a column is added or the table is begun again.
    fn progress(&self) -> (usize, usize, u32, u64) {
        (
            self.to.count(),
            self.from.count(),
            self.shift,
            self.openings,
        )
    }

    /// Floods outward from the oldest landmark with no outward costs, or else toward a new
    /// landmark.
    fn next_column(
        &self,
        mover: &Mover,
        queue: &mut Queue,
        start: IndexedCell,
        is_outward: bool,
    ) -> Column {
        let rounding = !((1 << self.shift) - 1);
        let landmark;
        let weights = if is_outward {
            landmark = self.frame.place(self.cells[self.from.count()]);
            flood::<false>(mover, queue, &[landmark], Scale::CEILING, rounding)
        } else {
            landmark = self.farthest_from_all(mover, start);
            flood::<true>(mover, queue, &[landmark], Scale::CEILING, rounding)
        };
        let scale = Scale::of(mover);
        // The second landmark lies on the rim, so this flood shows how large the costs get.
        if !is_outward && self.to.count() < 2 {
            let shift = shift_for::<R>(&weights, scale);
            if shift > self.shift {
                return Column::TooFine(shift);
            }
        }
        let narrowed = |weight| match weight {
            UNREACHED => R::FAR,
            _ => (scale.cost(weight) >> self.shift).min(R::FAR.into()) as u32,
        };
        let costs = weights.into_iter().map(narrowed).collect();
        if is_outward {
            Column::From(costs)
        } else {
            Column::To(landmark.cell, costs)
        }
    }

    /// Picks the next landmark: the cell farthest from all landmarks. In a region that no landmark
    /// reaches, the first landmark is `start`.
    fn farthest_from_all(&self, mover: &Mover, start: IndexedCell) -> IndexedCell {
        let rows = self.to.rows();
        let nearest = |slot: usize| R::FAR - R::UNREACHED.excess_over(&rows[slot]);
        if rows.is_empty() || nearest(start.index) == R::FAR {
            return start;
        }
        let farthest = (0..rows.len())
            .map(|slot| (nearest(slot), slot))
            .filter(|&(cost, slot)| cost < R::FAR && mover.fits(self.frame.at(slot)))
            .max();
        farthest.map_or(start, |(_, slot)| self.frame.at(slot))
    }

    fn add(&mut self, column: Column) {
        match column {
            Column::To(cell, costs) => self.cells.extend(self.to.push(&costs).map(|()| cell)),
            Column::From(costs) => drop(self.from.push(&costs)),
            Column::TooFine(shift) => {
                self.to = CostColumns::EMPTY;
                self.from = CostColumns::EMPTY;
                self.cells.clear();
                self.shift = shift;
            }
        }
    }
}

/// What one flood found.
enum Column {
    To(Cell, Vec<u32>),
    From(Vec<u32>),
    /// The costs do not fit in a column, so all are built again in a larger unit.
    TooFine(u32),
}

/// The finest unit in which a column can count these costs, apart from a few that are far dearer.
fn shift_for<R: CostRow>(weights: &[Weight], scale: Scale) -> u32 {
    let mut reached: Vec<_> = weights
        .iter()
        .copied()
        .filter(|&weight| weight != UNREACHED)
        .collect();
    let Some(&greatest) = reached.iter().max() else {
        return 0;
    };
    let middle = reached.len() / 2;
    let median = *reached.select_nth_unstable(middle).1;
    let far = scale.cost(greatest.min(median.saturating_mul(3)));
    (0..MAX_SHIFT)
        .find(|shift| far >> shift < R::FAR.into())
        .unwrap_or(MAX_SHIFT)
}
