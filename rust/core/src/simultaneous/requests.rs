//! Batches of requests for destinations.

use rustc_hash::FxHashSet;

use super::contest::{self, Bid, Manners};
use super::priority::{Priority, ranking};
use crate::{Board, Cell, Move, Refusal, Result, Size, Unit, UnitId};

/// An agent's wish to be somewhere else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// Who asks.
    pub id: UnitId,
    /// The cells it would take, best first.
    pub candidates: Vec<Cell>,
    /// Its rank in a contest.
    pub priority: Priority,
}

impl Board {
    /// Which of these requests would win: the lowest id for each cell, and each agent only once.
    ///
    /// The agents need not be placed, and nobody is assumed to leave the cell that it holds.
    pub fn resolve_single_cells(&self, requests: &[(UnitId, Cell)]) -> Vec<bool> {
        let state = self.state();
        let mut order: Vec<_> =
            requests.iter().enumerate().map(|(position, &(id, _))| (id, position)).collect();
        order.sort_unstable();
        let mut winners = vec![false; requests.len()];
        let mut taken = FxHashSet::with_capacity_and_hasher(requests.len(), Default::default());
        // Sorted by id, an agent's requests are adjacent, and ids that are not positive come first.
        let mut last_winner = UnitId(0);
        for (id, position) in order {
            let (target, size) = (requests[position].1, state.roster.get(id).map_or(Size::ONE, Unit::size));
            let cells = state.grid().footprint(target, size);
            if id > last_winner
                && !cells.iter().any(|cell| taken.contains(cell))
                && state.check_free(target, size, |other| other == id).is_ok()
            {
                taken.extend(cells.iter().copied());
                (winners[position], last_winner) = (true, id);
            }
        }
        winners
    }

    /// Each request's move or refusal, in input order. Input order never affects them.
    pub fn resolve_requests(&self, requests: &[Request], allow_swap: bool) -> Result<Vec<Result<Move>>> {
        let state = self.state();
        let order = ranking(requests.iter().map(|request| (request.id, request.priority)), "requests")?;
        let asking: FxHashSet<_> = requests.iter().map(|request| request.id).collect();
        let check = |id, unit: &Unit, target| {
            if target == unit.cell {
                return Ok(());
            }
            state.check_within(state.bounds, target, unit.size())?;
            state.check_unowned(target, unit.size(), |other| asking.contains(&other))?;
            state.check_unreserved(target, unit.size(), |other| other == id)
        };

        let mut results = vec![Err(Refusal::NO_CELLS); requests.len()];
        let (mut bidders, mut bids) = (Vec::new(), Vec::new());
        for position in order {
            let Request { id, ref candidates, .. } = requests[position];
            match self.agent(id) {
                Err(refusal) => results[position] = Err(refusal),
                Ok(unit) => {
                    let open = candidates.iter().copied().filter(|&cell| check(id, unit, cell).is_ok());
                    bids.push(Bid { id, size: unit.size(), origin: unit.cell, candidates: open.collect() });
                    bidders.push((position, unit));
                }
            }
        }

        let outcomes = contest::settle(self.grid(), &bids, Manners { swap: allow_swap, cross: true });
        for ((position, unit), outcome) in bidders.into_iter().zip(outcomes) {
            let Request { id, ref candidates, .. } = requests[position];
            // A loser is told about its first choice, whether the board or a rival denied it.
            let won = outcome.unwrap_or(Err(Refusal::NO_CELLS)).or_else(|lost| {
                candidates.first().map_or(Ok(()), |&first| check(id, unit, first))?;
                Err(lost)
            });
            results[position] = won.map(|target| unit.jump(id, target).1);
        }
        Ok(results)
    }

    /// Resolves requests and commits the winners as one entry. If nobody moves, nothing is written.
    ///
    /// Returns each request's result, and the moves made by ascending id.
    pub fn confirm_requests(
        &mut self,
        requests: &[Request],
        allow_swap: bool,
    ) -> Result<(Vec<Result<Move>>, Vec<Move>)> {
        let results = self.resolve_requests(requests, allow_swap)?;
        let movers = results.iter().flatten().filter(|made| made.from() != made.to());
        let moves = movers.map(|made| Ok(self.unit(made.unit)?.jump(made.unit, made.to())));
        let made = self.commit_batch(moves.collect::<Result<_>>()?);
        Ok((results, made))
    }
}
