//! A single simultaneous step: who gets which cell.
//!
//! Each bidder takes the best candidate not held by a stronger bidder, and pushes weaker bidders on
//! to their next candidates. A bidder with no candidates left stays. No priority can beat staying,
//! so a blocked leader stops the whole column. Nobody tries a candidate twice in a round, so a
//! round's work is linear.
//!
//! A bid that beat another and was then turned back should have beaten nobody. So the bidders left
//! standing bid again, with the failed bid forbidden.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::base::{Cell, Refusal, Result, UnitId};
use crate::grid::{Grid, Size};
use crate::units::{Forbidden, Stride, Traffic, collisions};

/// The most rounds of bidding. The limit bounds the work on contrived batches.
const ROUNDS: usize = 16;

/// A unit and the cells it bids for, best first. Only other bidders can block these cells.
pub(super) struct Bid {
    pub id: UnitId,
    pub size: Size,
    pub origin: Cell,
    pub candidates: SmallVec<[Cell; 2]>,
}

/// Bidders are known by their positions in `bids`, so a lower position is a stronger bid.
struct Contest<'a> {
    grid: &'a Grid,
    bids: &'a [Bid],
    forbidden: Forbidden,
    /// The bidder that starts on each cell.
    origins: FxHashMap<Cell, usize>,
    /// The bidder that would end on each cell.
    cells: FxHashMap<Cell, usize>,
    /// The bidder whose diagonal step would cross each corner.
    corners: FxHashMap<Cell, usize>,
    /// Where each bidder would end. A bidder that stays ends on the bid's origin.
    ends: Vec<Option<Cell>>,
}

/// For each bidder, the cell won, or else the reason for losing the first choice. `bids` must be
/// sorted strongest first.
pub(super) fn settle(grid: &Grid, bids: &[Bid], forbidden: Forbidden) -> Vec<Option<Result<Cell>>> {
    let origins = bids.iter().enumerate().flat_map(|(bidder, bid)| {
        grid.footprint(bid.origin, bid.size)
            .into_iter()
            .map(move |cell| (cell, bidder))
    });
    let mut contest = Contest {
        grid,
        bids,
        forbidden,
        origins: origins.collect(),
        cells: FxHashMap::default(),
        corners: FxHashMap::default(),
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
    (0..bids.len())
        .map(|bidder| contest.outcome(bidder))
        .collect()
}

impl Contest<'_> {
    /// Runs a round among the bidders with no move yet. `spoilers` gathers the bids that beat
    /// another bid and then lost. Such bids may not be made again.
    fn bid(&mut self, spoilers: &mut FxHashSet<(usize, Cell)>) {
        let count = self.bids.len();
        let has_won: Vec<_> = (0..count)
            .map(|bidder| self.ends[bidder].is_some() && !self.stays(bidder))
            .collect();
        let mut waiting: Vec<_> = (0..count)
            .rev()
            .filter(|&bidder| !has_won[bidder])
            .collect();
        waiting
            .iter()
            .for_each(|&bidder| self.set_end(bidder, None));
        let mut tried = vec![0; count];
        let mut beat_another = vec![false; count];
        while let Some(bidder) = waiting.pop() {
            let bid = &self.bids[bidder];
            let target = bid
                .candidates
                .get(tried[bidder])
                .copied()
                .unwrap_or(bid.origin);
            tried[bidder] += 1;
            let rivals = self.rivals(bidder, target);
            let stronger = rivals
                .iter()
                .find(|&&(_, rival)| rival < bidder || has_won[rival] || self.stays(rival));
            if target != bid.origin && (stronger.is_some() || spoilers.contains(&(bidder, target)))
            {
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
                let mut wanted = bid
                    .candidates
                    .iter()
                    .copied()
                    .take_while(|&cell| cell != bid.origin);
                if self.stays(bidder)
                    && let Some(target) = wanted.find(|&cell| self.rivals(bidder, cell).is_empty())
                {
                    self.set_end(bidder, Some(target));
                    moved = true;
                }
            }
        }
    }

    /// The cell won, or the reason for losing the first choice. None if there was no choice.
    fn outcome(&self, bidder: usize) -> Option<Result<Cell>> {
        let bid = &self.bids[bidder];
        if let Some(end) = self.ends[bidder].filter(|end| bid.candidates.contains(end)) {
            return Some(Ok(end));
        }
        let &target = bid.candidates.first()?;
        let (at, rival) = self
            .rivals(bidder, target)
            .into_iter()
            .min_by_key(|&(_, rival)| !self.stays(rival))?;
        let by = self.bids[rival].id;
        Some(Err(if self.stays(rival) {
            Refusal::TargetOccupied {
                target,
                at,
                by,
                claimed: false,
            }
        } else {
            Refusal::LostContest { at, by }
        }))
    }

    fn stays(&self, bidder: usize) -> bool {
        self.ends[bidder] == Some(self.bids[bidder].origin)
    }

    /// The other bidders whose ends rule out `target`, each with the cell concerned.
    fn rivals(&self, bidder: usize, target: Cell) -> SmallVec<[(Cell, usize); 4]> {
        let bid = &self.bids[bidder];
        let stride = Stride {
            from: bid.origin,
            to: target,
            size: bid.size,
        };
        let mut rivals = SmallVec::new();
        collisions(
            self.grid,
            self,
            (bidder, stride),
            self.forbidden,
            |cell, rival| rivals.push((cell, rival)),
        );
        rivals
    }

    /// Sets a bidder's end, and updates `cells` and `corners` to match.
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

impl Traffic for Contest<'_> {
    type Id = usize;

    fn before(&self, cell: Cell) -> Option<usize> {
        self.origins.get(&cell).copied()
    }

    fn after(&self, cell: Cell) -> Option<usize> {
        self.cells.get(&cell).copied()
    }

    fn passing(&self, corner: Cell) -> Option<usize> {
        self.corners.get(&corner).copied()
    }
}
