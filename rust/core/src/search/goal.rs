//! Where a trip may end.

use super::clusters::{Centre, Clusters};
use super::regions::Region;
use crate::base::Cell;
use crate::grid::{Grid, IndexedCell, Lattice};
use crate::rules::{Actor, Mover};

/// The most cells that are looked at before a search, unless a known region makes more worthwhile.
const MOST_LISTED: usize = 512;
/// No two cells of a map are further apart.
const MOST_STEPS: u64 = 1 << 20;

/// The anchors that a trip should reach, and what to do if none can be reached.
pub(crate) struct Goal<'a> {
    /// The cells that the trip is about.
    pub(super) clusters: Clusters,
    /// An anchor can count as an arrival at a centre only within this many grid steps of the
    /// centre.
    pub(super) steps: u64,
    /// Takes an anchor and the number of a centre. With none, the centres are the arrivals.
    is_arrival: Option<&'a dyn Fn(Cell, usize) -> bool>,
    /// Whether a trip that cannot arrive should end with the least [shortfall](Grid::shortfall).
    accepts_nearest: bool,
}

impl<'a> Goal<'a> {
    /// The anchors within `steps` of a centre that `is_arrival` accepts for the same centre.
    pub fn near(
        actor: &Actor,
        centres: &[Cell],
        steps: u64,
        is_arrival: &'a dyn Fn(Cell, usize) -> bool,
    ) -> Self {
        Self {
            clusters: Clusters::new(actor.view.grid(), centres, actor.unit.cell),
            steps: steps.min(MOST_STEPS),
            is_arrival: Some(is_arrival),
            accepts_nearest: false,
        }
    }

    /// Any of some cells.
    pub fn on(actor: &Actor, cells: &[Cell], accepts_nearest: bool) -> Self {
        Self {
            clusters: Clusters::new(actor.view.grid(), cells, actor.unit.cell),
            steps: 0,
            is_arrival: None,
            accepts_nearest,
        }
    }

    /// How far an anchor falls short: 0 for an arrival. None if the trip may not end there.
    #[inline]
    pub(super) fn gap(&self, mover: &Mover, anchor: Cell) -> Option<u64> {
        let (grid, diagonals) = (&mover.map.grid, mover.has_diagonals());
        let place = grid.lattice(anchor);
        let mut least = if self.accepts_nearest {
            u64::MAX
        } else {
            self.steps + 1
        };
        for (extent, centres) in self.clusters.iter() {
            if grid.steps_from(extent, place, diagonals) >= least {
                continue;
            }
            for centre in centres {
                let steps = steps_between(grid, place, centre.place, diagonals);
                if steps <= self.steps
                    && self
                        .is_arrival
                        .is_some_and(|arrives| arrives(anchor, centre.number))
                {
                    return Some(0);
                }
                let shortfall = steps + u64::from(anchor.level.abs_diff(centre.level));
                if self.accepts_nearest {
                    least = least.min(shortfall);
                } else if shortfall == 0 && self.is_arrival.is_none() {
                    return Some(0);
                }
            }
        }
        self.accepts_nearest.then_some(least)
    }

    /// A lower bound on the [gap](Self::gap) at the end of any trip. None if the trip certainly has
    /// nowhere to end. The unit cannot leave `region`.
    pub(super) fn least_gap(
        &self,
        mover: &Mover,
        actor: &Actor,
        region: Option<&Region>,
    ) -> Option<u64> {
        // A unit may stay in place, even on a cell where the unit does not fit.
        let mut least = self.gap(mover, actor.unit.cell);
        let mut cells_left = region.map_or(0, |region| region.len).max(MOST_LISTED);
        for ring in 0..=if self.accepts_nearest {
            MOST_STEPS
        } else {
            self.steps
        } {
            // No cell of a ring is fewer steps from the ring's centre than the ring's number.
            let least_to_come = ring.saturating_sub(self.steps);
            for centre in self.clusters.centres() {
                if least.is_some_and(|least| least <= least_to_come) {
                    return least;
                }
                let Some(left) = cells_left.checked_sub(8 * ring as usize + 1) else {
                    return Some(least_to_come);
                };
                cells_left = left;
                let ends = open_places(mover, region, centre.place.ring(ring as i64));
                let stops = ends.filter(|end| actor.can_stop(end.cell));
                for gap in stops.filter_map(|end| self.gap(mover, end.cell)) {
                    if gap == 0 {
                        return Some(0);
                    }
                    least = least.min(Some(gap));
                }
            }
        }
        least
    }

    /// The places where the unit may stop that have a smaller gap than `gap`. None if finding them
    /// would mean looking at more than `most` cells.
    pub(super) fn nearer_than(
        &self,
        mover: &Mover,
        actor: &Actor,
        gap: Option<u64>,
        most: usize,
    ) -> Option<Vec<IndexedCell>> {
        let steps = self.steps.max(gap.map_or(0, |gap| gap - 1));
        let is_nearer = |place: &IndexedCell| {
            let own = self.gap(mover, place.cell);
            own.is_some_and(|own| gap.is_none_or(|gap| own < gap)) && actor.can_stop(place.cell)
        };
        let around = |centre| places_around(mover, None, centre, steps).filter(is_nearer);
        (self.cells_within(steps) <= most as u64)
            .then(|| self.clusters.centres().flat_map(around).collect())
    }

    /// How many cells must be looked at to list the places within some steps of the centres.
    pub(super) fn cells_within(&self, steps: u64) -> u64 {
        let area = steps.saturating_mul(2).saturating_add(1).saturating_pow(2);
        area.saturating_mul(self.clusters.centre_count() as u64)
    }
}

#[inline]
fn steps_between(grid: &Grid, from: Lattice, to: Lattice, diagonals: bool) -> u64 {
    let (straight, diagonal) = grid.separation(from, to, diagonals);
    straight + diagonal
}

/// The places of a region that the mover fits on, within some steps of a centre.
pub(super) fn places_around(
    mover: &Mover,
    region: Option<&Region>,
    centre: &Centre,
    steps: u64,
) -> impl Iterator<Item = IndexedCell> {
    let is_near = move |&place: &Lattice| {
        steps_between(&mover.map.grid, place, centre.place, mover.has_diagonals()) <= steps
    };
    open_places(
        mover,
        region,
        centre.place.square(steps as i64).filter(is_near),
    )
}

fn open_places(
    mover: &Mover,
    region: Option<&Region>,
    places: impl Iterator<Item = Lattice>,
) -> impl Iterator<Item = IndexedCell> {
    let painted = places.flat_map(|place| mover.map.column(mover.map.grid.cell(place, 0)));
    painted.filter(move |&place| {
        region.is_none_or(|region| region.slots.contains(place.index)) && mover.fits(place)
    })
}
