//! One simultaneous step: who gets which cell.
//!
//! Each bidder takes its best candidate that no stronger bidder holds, pushing weaker ones on to
//! their next. One that runs out stays, which no priority can beat, so a blocked leader stops its
//! whole column. Nobody tries a candidate twice in a round, so a round's work is linear.
//!
//! A bid that beat another and was then turned back should have beaten nobody, so those left
//! standing bid again without it.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{Cell, Grid, Refusal, Result, Size, UnitId};

const ROUNDS: usize = 16;

/// A unit and where it would go, best first. Only other bidders can stand in its way there.
pub(super) struct Bid {
    pub id: UnitId,
    pub size: Size,
    pub origin: Cell,
    pub candidates: SmallVec<[Cell; 2]>,
}

/// What bidders may do besides following one another.
#[derive(Clone, Copy)]
pub(super) struct Manners {
    /// Two may exchange places.
    pub swap: bool,
    /// Two diagonal steps may cross.
    pub cross: bool,
}

struct Contest<'a> {
    grid: &'a Grid,
    bids: &'a [Bid],
    manners: Manners,
    origins: FxHashMap<Cell, usize>,
    cells: FxHashMap<Cell, usize>,
    corners: FxHashMap<Cell, usize>,
    /// Where each bidder would end. Its origin means that it stays.
    ends: Vec<Option<Cell>>,
}

/// The cell that each bidder wins or, failing that, why it lost its first. Strongest bid first.
pub(super) fn settle(grid: &Grid, bids: &[Bid], manners: Manners) -> Vec<Option<Result<Cell>>> {
    let origins = bids.iter().enumerate().flat_map(|(bidder, bid)| {
        grid.footprint(bid.origin, bid.size).into_iter().map(move |cell| (cell, bidder))
    });
    let (cells, corners) = Default::default();
    let mut contest = Contest {
        grid,
        bids,
        manners,
        origins: origins.collect(),
        cells,
        corners,
        ends: vec![None; bids.len()],
    };
    let mut spoilers = FxHashSet::default();
    for _ in 0..ROUNDS {
        let known = spoilers.len();
        contest.bid(&mut spoilers);
        if spoilers.len() == known {
            break;
        }
    }
    contest.fill_gaps();
    (0..bids.len()).map(|bidder| contest.outcome(bidder)).collect()
}

impl Contest<'_> {
    /// One round among those who are not yet moving. It adds to the bids that may not be made again.
    fn bid(&mut self, spoilers: &mut FxHashSet<(usize, Cell)>) {
        let count = self.bids.len();
        let has_won: Vec<_> =
            (0..count).map(|bidder| self.ends[bidder].is_some() && !self.stays(bidder)).collect();
        let mut waiting: Vec<_> = (0..count).rev().filter(|&bidder| !has_won[bidder]).collect();
        waiting.iter().for_each(|&bidder| self.set_end(bidder, None));
        let (mut tried, mut beat_another) = (vec![0; count], vec![false; count]);
        while let Some(bidder) = waiting.pop() {
            let bid = &self.bids[bidder];
            let target = bid.candidates.get(tried[bidder]).copied().unwrap_or(bid.origin);
            tried[bidder] += 1;
            let rivals = self.rivals(bidder, target);
            let stronger =
                rivals.iter().find(|&&(_, rival)| rival < bidder || has_won[rival] || self.stays(rival));
            if target != bid.origin && (stronger.is_some() || spoilers.contains(&(bidder, target))) {
                if let Some(&(_, rival)) = stronger {
                    beat_another[rival] = true;
                }
                waiting.push(bidder);
                continue;
            }
            beat_another[bidder] = !rivals.is_empty();
            for (_, rival) in rivals {
                if let Some(lost) = self.ends[rival] {
                    spoilers.extend(beat_another[rival].then_some((rival, lost)));
                    self.set_end(rival, None);
                    waiting.push(rival);
                }
            }
            self.set_end(bidder, Some(target));
        }
    }

    /// Gives losers any candidate that has ended up free.
    fn fill_gaps(&mut self) {
        let mut moved = true;
        while std::mem::take(&mut moved) {
            for (bidder, bid) in self.bids.iter().enumerate() {
                let mut wanted = bid.candidates.iter().copied().take_while(|&cell| cell != bid.origin);
                if self.stays(bidder)
                    && let Some(target) = wanted.find(|&cell| self.rivals(bidder, cell).is_empty())
                {
                    self.set_end(bidder, Some(target));
                    moved = true;
                }
            }
        }
    }

    fn outcome(&self, bidder: usize) -> Option<Result<Cell>> {
        let bid = &self.bids[bidder];
        if let Some(end) = self.ends[bidder].filter(|end| bid.candidates.contains(end)) {
            return Some(Ok(end));
        }
        let &target = bid.candidates.first()?;
        let (at, rival) =
            self.rivals(bidder, target).into_iter().min_by_key(|&(_, rival)| !self.stays(rival))?;
        let by = self.bids[rival].id;
        Some(Err(if self.stays(rival) {
            Refusal::TargetOccupied { target, at, by, claimed: false }
        } else {
            Refusal::LostContest { at, by }
        }))
    }

    fn stays(&self, bidder: usize) -> bool {
        self.ends[bidder] == Some(self.bids[bidder].origin)
    }

    /// The other bidders whose ends rule out `target`, each with the cell concerned.
    fn rivals(&self, bidder: usize, target: Cell) -> SmallVec<[(Cell, usize); 4]> {
        let (grid, bid) = (self.grid, &self.bids[bidder]);
        let comes_here = |&other: &usize| {
            let cells = self.ends[other].map(|end| grid.footprint(end, self.bids[other].size));
            cells.is_some_and(|cells| cells.iter().any(|&cell| grid.covers(bid.origin, bid.size, cell)))
        };
        let mut rivals = SmallVec::<[_; 4]>::new();
        for cell in grid.footprint(target, bid.size) {
            let head_on =
                self.origins.get(&cell).copied().filter(|other| !self.manners.swap && comes_here(other));
            rivals
                .extend(self.cells.get(&cell).copied().into_iter().chain(head_on).map(|rival| (cell, rival)));
        }
        if !self.manners.cross {
            let corners = grid.corners_crossed(bid.origin, target, bid.size);
            rivals.extend(corners.iter().filter_map(|corner| Some((target, *self.corners.get(corner)?))));
        }
        rivals.retain(|&mut (_, rival)| rival != bidder);
        rivals
    }

    fn set_end(&mut self, bidder: usize, end: Option<Cell>) {
        let bid = &self.bids[bidder];
        let old = std::mem::replace(&mut self.ends[bidder], end);
        for (target, held) in [(old, false), (end, true)] {
            let Some(target) = target else { continue };
            let cells = self.grid.footprint(target, bid.size);
            let corners = self.grid.corners_crossed(bid.origin, target, bid.size);
            for (index, keys) in [(&mut self.cells, cells), (&mut self.corners, corners)] {
                for key in keys {
                    if held {
                        index.insert(key, bidder)
                    } else {
                        index.remove(&key)
                    };
                }
            }
        }
    }
}
