//! The landmarks that a map keeps for a kind of unit, and checking them after an edit.

use std::sync::Arc;

use super::cost_columns::CostColumns;
use super::cost_row::{CostRow, WideRow};
use super::search_work::SearchWork;
use crate::base::{Cell, Cost};
use crate::grid::Frame;
use crate::map::Map;
use crate::rules::{CacheKey, Mover};
use crate::search::recheck::still_holds;

/// Enough for a map a little over 1024 x 1024. Larger maps are searched without landmarks.
pub(in crate::search) const MAX_BYTES: usize = 72 << 20;

/// Whether exact costs are worth twice the memory. Open ground of uniform cost has many equal
/// routes, and a search must try them all if the bound is even slightly low. On a large map with
/// diagonals, narrow rows give such a low bound, because they round the cost of a diagonal.
pub(in crate::search) fn needs_wide_rows(mover: &Mover) -> bool {
    mover.has_diagonals()
        && (100_000..=MAX_BYTES / size_of::<WideRow>()).contains(&mover.map.frame.len())
        && mover.is_reversible()
}

/// A map's landmarks, shared by the profiles and rules that give the map the same costs.
#[derive(Clone)]
pub(in crate::search) struct Landmarks<R> {
    key: CacheKey,
    pub frame: Frame,
    /// How many of the map's openings the columns are known to survive.
    pub openings: u64,
    pub cells: Vec<Cell>,
    pub to: CostColumns<R>,
    pub from: CostColumns<R>,
    /// A column counts costs in units of this many bits, rounding each step down.
    pub shift: u32,
    pub work: SearchWork,
    /// How many times an edit has made the table useless and forced a rebuild.
    pub rebuilds: u32,
}

impl<R: CostRow> Landmarks<R> {
    /// The mover's landmarks, checked against any edits since they were last used.
    pub fn of(mover: &Mover) -> Arc<Self> {
        let tables = &mover.map.lower_bounds;
        let is_ours = |known: &Self| known.is_for(mover);
        let known = tables.find_or_insert(is_ours, || Self::empty(mover));
        if known.is_current(mover.map) {
            return known;
        }
        drop(known);
        tables
            .update(is_ours, |known| known.catch_up(mover))
            .unwrap_or_else(|| Arc::new(Self::empty(mover)))
    }

    pub fn empty(mover: &Mover) -> Self {
        Self {
            key: CacheKey::new(mover.profile, mover.rules),
            frame: mover.map.frame,
            openings: mover.map.openings.count(),
            cells: Vec::new(),
            to: CostColumns::EMPTY,
            from: CostColumns::EMPTY,
            shift: 0,
            work: SearchWork::default(),
            rebuilds: 0,
        }
    }

    pub fn restarted(&self, mover: &Mover) -> Self {
        Self {
            rebuilds: self.rebuilds.saturating_add(1),
            ..Self::empty(mover)
        }
    }

    pub fn is_for(&self, mover: &Mover) -> bool {
        self.key.matches(mover.profile, mover.rules)
    }

    pub fn is_current(&self, map: &Map) -> bool {
        self.openings == map.openings.count() && self.frame == map.frame
    }

    /// Checks the columns against the latest edits. Broken columns are kept for a while, since the
    /// edit may be a door that shuts again.
    fn catch_up(&mut self, mover: &Mover) {
        let map = mover.map;
        if self.cells.is_empty()
            || map.openings.since(self.openings).is_none()
            || self.reframe(map.frame).is_none()
        {
            *self = Self {
                rebuilds: self.rebuilds,
                ..Self::empty(mover)
            };
            return;
        }
        let holds = |a: usize, b: usize, cost: Cost| {
            let allows = |rows: &[R], a: usize, b: usize| {
                rows.is_empty() || Cost::from(rows[a].excess_over(&rows[b])) <= cost >> self.shift
            };
            allows(self.to.rows(), a, b) && allows(self.from.rows(), b, a)
        };
        if still_holds(mover, self.openings, holds) {
            self.openings = map.openings.count();
        }
    }

    /// None if a landmark is outside the frame, or memory is short.
    fn reframe(&mut self, frame: Frame) -> Option<()> {
        if self.frame != frame {
            self.cells
                .iter()
                .try_for_each(|&cell| frame.locate(cell).map(drop))?;
            self.to = self.to.reframed(&self.frame, &frame)?;
            self.from = self.from.reframed(&self.frame, &frame)?;
            self.frame = frame;
        }
        Some(())
    }
}
