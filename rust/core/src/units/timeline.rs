//! Who holds each cell at each tick, and the check that every route and plan must pass.
//!
//! A track is stored as a span for each stay on a cell, so a long wait costs no more than a step.
//! Stored tracks never collide, so the spans of a cell do not overlap. Spans sorted by their first
//! tick are therefore also sorted by their last tick, and a binary search finds the holder at any
//! tick.
//!
//! Ticks are stored on a clock of the timeline's own. When time passes the clock moves on, and only
//! the stays that have ended are touched.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::collision::{Forbidden, Stride, Traffic, collisions};
use crate::base::{Cell, Conflict, Refusal, Result, UnitId};
use crate::grid::{Grid, Size};

/// The last tick of a cell that is never left.
pub(crate) const FOREVER: u32 = u32::MAX;

/// A unit's hold on a cell, from `first` to `last` inclusive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub first: u32,
    pub last: u32,
    pub id: UnitId,
}

impl Span {
    /// The same hold, shifted by `ticks`. The addition wraps round, so a hold can also shift back.
    /// A last tick of [`FOREVER`] is not shifted.
    #[inline]
    fn later(self, ticks: u32) -> Self {
        let last = if self.last == FOREVER {
            FOREVER
        } else {
            self.last.wrapping_add(ticks)
        };
        Self {
            first: self.first.wrapping_add(ticks),
            last,
            id: self.id,
        }
    }
}

/// A unit with its anchor at each tick. The unit stays on the last anchor for ever.
#[derive(Clone, Copy)]
pub(crate) struct Track<'a> {
    pub grid: &'a Grid,
    pub id: UnitId,
    pub size: Size,
    pub path: &'a [Cell],
}

impl Track<'_> {
    /// Each stay, as the previous anchor, the stay's anchor and the stay's span.
    fn stays(&self) -> impl Iterator<Item = (Cell, Cell, Span)> {
        let mut next = 0_usize;
        self.path.chunk_by(|a, b| a == b).map(move |stay| {
            let first = next;
            next += stay.len();
            let last = if next == self.path.len() {
                FOREVER
            } else {
                next as u32 - 1
            };
            (
                self.path[first.saturating_sub(1)],
                stay[0],
                Span {
                    first: first as u32,
                    last,
                    id: self.id,
                },
            )
        })
    }
}

/// A timed path without the waits after its last step.
pub(crate) fn trimmed(path: &[Cell]) -> &[Cell] {
    let last_step = path.windows(2).rposition(|pair| pair[0] != pair[1]);
    &path[..last_step.map_or(path.len().min(1), |step| step + 2)]
}

/// Tracks that do not collide with one another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timeline {
    /// In order of time.
    spans: FxHashMap<Cell, SmallVec<[Span; 4]>>,
    /// The corners passed by diagonal steps, by the tick of arrival.
    corners: FxHashMap<(Cell, u32), UnitId>,
    /// The stored tick that callers know as 0.
    now: u32,
}

impl Timeline {
    /// An empty timeline with room for holds on this many different cells.
    pub fn with_capacity(cells: usize) -> Self {
        Self {
            spans: FxHashMap::with_capacity_and_hasher(cells, Default::default()),
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Whether the clock has room to move on by some ticks, or back.
    pub fn can_move_on(&self, ticks: i32) -> bool {
        self.now
            .checked_add_signed(ticks)
            .is_some_and(|now| now < FOREVER / 2)
    }

    /// Moves the clock. The stays that this would put in the past must have been removed.
    pub fn move_on(&mut self, ticks: i32) {
        self.now = self.now.wrapping_add_signed(ticks);
    }

    /// Adds the stays of a track that begin no later than the tick `until`.
    pub fn insert(&mut self, track: Track, until: u32) {
        for (from, to, span) in track.stays().take_while(|(_, _, span)| span.first <= until) {
            let span = span.later(self.now);
            for cell in track.grid.footprint(to, track.size) {
                let spans = self.spans.entry(cell).or_default();
                spans.insert(
                    spans.partition_point(|other| other.first < span.first),
                    span,
                );
            }
            for corner in track.grid.corners_crossed(from, to, track.size) {
                self.corners.insert((corner, span.first), track.id);
            }
        }
    }

    /// The reverse of [`Self::insert`].
    pub fn remove(&mut self, track: Track, until: u32) {
        let end = until.saturating_add(self.now);
        for (from, to, span) in track.stays().take_while(|(_, _, span)| span.first <= until) {
            let first = span.first + self.now;
            for cell in track.grid.footprint(to, track.size) {
                // All of the track's holds on a cell go at once, so later visits find nothing to
                // do.
                let is_there = |spans: &&mut SmallVec<[Span; 4]>| {
                    let from_then = &spans[spans.partition_point(|other| other.first < first)..];
                    from_then
                        .iter()
                        .take_while(|other| other.first == first)
                        .any(|other| other.id == track.id)
                };
                if let Some(spans) = self.spans.get_mut(&cell).filter(is_there) {
                    spans.retain(|other| other.id != track.id || other.first > end);
                    if spans.is_empty() {
                        self.spans.remove(&cell);
                    }
                }
            }
            for corner in track.grid.corners_crossed(from, to, track.size) {
                if self.corners.get(&(corner, first)) == Some(&track.id) {
                    self.corners.remove(&(corner, first));
                }
            }
        }
    }

    /// The holds on `cell`, in stored ticks. Stored ticks equal the callers' ticks until the clock
    /// moves.
    #[inline]
    pub fn stored_spans(&self, cell: Cell) -> &[Span] {
        self.spans.get(&cell).map_or(&[], |spans| spans)
    }

    /// The holds on `cell` that last until `tick` or beyond.
    #[inline]
    pub fn spans_from(&self, cell: Cell, tick: u32) -> impl Iterator<Item = Span> + use<'_> {
        let spans = self.stored_spans(cell);
        let tick = tick.saturating_add(self.now);
        spans[spans.partition_point(|span| span.last < tick)..]
            .iter()
            .map(|span| span.later(self.now.wrapping_neg()))
    }

    #[inline]
    pub fn holder(&self, cell: Cell, tick: u32) -> Option<UnitId> {
        self.spans_from(cell, tick)
            .next()
            .filter(|span| span.first <= tick)
            .map(|span| span.id)
    }

    /// The unit that a step arriving at `tick` would meet head-on or cross diagonally. Only units
    /// accepted by `counts` are considered.
    #[inline]
    pub fn crossed(
        &self,
        track: &Track,
        [from, to]: [Cell; 2],
        tick: u32,
        counts: impl Fn(UnitId) -> bool,
    ) -> Option<UnitId> {
        // Shared cells are found a whole stay at a time, by comparing spans.
        let forbidden = Forbidden {
            sharing: false,
            swapping: true,
            crossing: !self.corners.is_empty(),
        };
        let stride = Stride {
            from,
            to,
            size: track.size,
        };
        let mut first = None;
        collisions(
            track.grid,
            &Tick(self, tick),
            (track.id, stride),
            forbidden,
            |_, other| first = first.or(counts(other).then_some(other)),
        );
        first
    }

    /// Refuses a track at its first collision with these tracks.
    pub fn check(&self, track: Track) -> Result<()> {
        self.check_among(track, |_| true, |_| None)
    }

    /// Refuses a track at the first collision with a `standing` unit, or with the track of a unit
    /// accepted by `counts`.
    pub fn check_among(
        &self,
        track: Track,
        counts: impl Fn(UnitId) -> bool,
        standing: impl Fn(Cell) -> Option<UnitId>,
    ) -> Result<()> {
        for (from, to, stay) in track.stays() {
            let held = track
                .grid
                .footprint(to, track.size)
                .into_iter()
                .filter_map(|at| {
                    if let Some(by) = standing(at).filter(|&by| by != track.id) {
                        return Some(Conflict {
                            at,
                            tick: stay.first,
                            by,
                        });
                    }
                    let mut during = self
                        .spans_from(at, stay.first)
                        .take_while(|span| span.first <= stay.last);
                    let span = during.find(|span| span.id != track.id && counts(span.id))?;
                    Some(Conflict {
                        at,
                        tick: span.first.max(stay.first),
                        by: span.id,
                    })
                });
            let held = held.min_by_key(|conflict| conflict.tick);
            if from != to
                && held.is_none_or(|conflict| conflict.tick > stay.first)
                && let Some(by) = self.crossed(&track, [from, to], stay.first, &counts)
            {
                return Err(Refusal::EdgeConflict(Conflict {
                    at: to,
                    tick: stay.first,
                    by,
                }));
            }
            if let Some(conflict) = held {
                return Err(Refusal::CellConflict(conflict));
            }
        }
        Ok(())
    }
}

/// The steps of a timeline that arrive at one tick.
struct Tick<'a>(&'a Timeline, u32);

impl Traffic for Tick<'_> {
    type Id = UnitId;

    fn before(&self, cell: Cell) -> Option<UnitId> {
        self.0.holder(cell, self.1 - 1)
    }

    fn after(&self, cell: Cell) -> Option<UnitId> {
        self.0.holder(cell, self.1)
    }

    fn passing(&self, corner: Cell) -> Option<UnitId> {
        self.0.corners.get(&(corner, self.1 + self.0.now)).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Reason;

    fn cells(path: &[(i32, i32)]) -> Vec<Cell> {
        path.iter().map(|&(x, y)| Cell::new(x, y)).collect()
    }

    fn track<'a>(grid: &'a Grid, id: i64, path: &'a [Cell]) -> Track<'a> {
        Track {
            grid,
            id: UnitId(id),
            size: Size::ONE,
            path,
        }
    }

    fn meeting(stored: &[(i32, i32)], offered: &[(i32, i32)]) -> Option<Reason> {
        let grid = Grid::default();
        let mut timeline = Timeline::default();
        timeline.insert(track(&grid, 1, &cells(stored)), FOREVER);
        let checked = timeline.check(track(&grid, 2, &cells(offered)));
        checked.err().map(|refusal| refusal.reason())
    }

    #[test]
    fn a_cell_is_held_while_waiting_and_the_last_one_for_ever() {
        let grid = Grid::default();
        let path = cells(&[(0, 0), (0, 0), (1, 0)]);
        let mut timeline = Timeline::default();
        timeline.insert(track(&grid, 1, &path), FOREVER);
        let held = |x| [1, 2, FOREVER].map(|tick| timeline.holder(Cell::new(x, 0), tick).is_some());
        assert_eq!(
            [held(0), held(1)],
            [[true, false, false], [false, true, true]]
        );
        timeline.remove(track(&grid, 1, &path), FOREVER);
        assert!(timeline.is_empty());
    }

    #[test]
    fn following_is_allowed_but_sharing_swapping_and_crossing_are_not() {
        assert_eq!(meeting(&[(1, 0), (2, 0)], &[(0, 0), (1, 0)]), None);
        assert_eq!(
            meeting(&[(2, 0), (1, 0)], &[(0, 0), (1, 0)]),
            Some(Reason::CellConflict)
        );
        assert_eq!(
            meeting(&[(1, 0), (0, 0)], &[(0, 0), (1, 0)]),
            Some(Reason::EdgeConflict)
        );
        assert_eq!(
            meeting(&[(1, 0), (0, 1)], &[(0, 0), (1, 1)]),
            Some(Reason::EdgeConflict)
        );
        assert_eq!(meeting(&[(1, 0), (0, 1)], &[(0, 0), (0, 0), (1, 1)]), None);
    }

    #[test]
    fn only_the_waits_after_the_last_step_are_trimmed() {
        let path = cells(&[(0, 0), (0, 0), (1, 0), (1, 0)]);
        assert_eq!(
            [trimmed(&path), trimmed(&path[..2])],
            [&path[..3], &path[..1]]
        );
    }
}
