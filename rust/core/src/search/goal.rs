//! Where a trip may end.

use crate::base::Cell;
use crate::grid::IndexedCell;
use crate::rules::{Actor, Mover};

/// The most cells that are looked at before a search, to list where it could end.
const MOST_LISTED: usize = 512;

/// The anchors that a trip is meant to reach, and what to do if it cannot reach any.
pub(crate) struct Goal<'a> {
    /// The cells that the trip is about.
    pub centres: &'a [Cell],
    /// No anchor further than this from every centre, along either axis of the grid, is an
    /// arrival.
    pub radius: u64,
    pub is_arrival: &'a dyn Fn(Cell) -> bool,
    /// Whether a trip that cannot arrive should end as few grid steps from a centre as it can.
    pub accepts_nearest: bool,
}

/// The best places that a trip could hope to end on.
#[derive(Default)]
pub(super) struct Ends {
    /// No place where the unit may stop has a smaller [gap](Goal::gap).
    pub gap: u64,
    /// The places that have that gap. It is empty if they are not known.
    pub places: Vec<IndexedCell>,
}

impl Goal<'_> {
    /// None if it is certain that the trip can end nowhere.
    pub(super) fn best_ends(
        &self,
        mover: &Mover,
        actor: &Actor,
        start: IndexedCell,
    ) -> Option<Ends> {
        // A unit may stay where it is, even if it does not fit there.
        if self.gap(mover, start.cell) == Some(0) {
            return Some(Ends::default());
        }
        // A trip that accepts the nearest cell usually ends beside its target.
        let last_gap = u64::from(self.accepts_nearest);
        for gap in 0..=last_gap {
            let Some(places) = self.nearer_than(mover, actor, Some(gap + 1), MOST_LISTED) else {
                return Some(Ends::default());
            };
            if !places.is_empty() {
                return Some(Ends { gap, places });
            }
        }
        self.accepts_nearest.then(Ends::default)
    }

    /// How far an anchor falls short: 0 for an arrival. None if the trip may not end there.
    #[inline]
    pub(super) fn gap(&self, mover: &Mover, anchor: Cell) -> Option<u64> {
        let grid = &mover.map.grid;
        let place = grid.lattice(anchor);
        let is_near = |&centre: &Cell| grid.lattice(centre).chebyshev_to(place) <= self.radius;
        if self.centres.iter().any(is_near) && (self.is_arrival)(anchor) {
            return Some(0);
        }
        let diagonals = mover.rules.allow_diagonals();
        let steps = |&centre: &Cell| grid.steps_between(anchor, centre, diagonals);
        self.accepts_nearest
            .then(|| self.centres.iter().map(steps).min())?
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
        let map = mover.map;
        let radius = self.radius.max(gap.map_or(0, |gap| gap - 1));
        let side = radius.saturating_mul(2).saturating_add(1);
        let area = side.saturating_pow(2);
        if area.saturating_mul(self.centres.len() as u64) > most as u64 {
            return None;
        }
        let is_nearer = |place: &IndexedCell| {
            let own = self.gap(mover, place.cell);
            own.is_some_and(|own| gap.is_none_or(|gap| own < gap))
        };
        let around = |&centre: &Cell| map.grid.lattice(centre).square(radius as i64);
        let places = self.centres.iter().flat_map(around);
        let painted = places.filter_map(|place| map.locate(map.grid.cell(place)));
        Some(
            painted
                .filter(|&place| {
                    mover.fits(place) && is_nearer(&place) && actor.can_stop(place.cell)
                })
                .collect(),
        )
    }
}
