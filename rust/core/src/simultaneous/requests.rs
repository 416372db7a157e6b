//! Batches of requests for destinations.

use rustc_hash::FxHashSet;

use super::contest::{self, Bid};
use super::priority::{Priority, ranking};
use crate::base::{Cell, Refusal, Result, UnitId};
use crate::commands::jump_to;
use crate::grid::Size;
use crate::rules::may_jump;
use crate::state::{Change, Move, State};
use crate::units::{Forbidden, Unit};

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

/// Which of these requests would win: the lowest id for each cell, and each agent only once.
///
/// The agents need not be placed, and nobody is assumed to leave the cell that it holds.
pub(crate) fn resolve_single_cells(state: &State, requests: &[(UnitId, Cell)]) -> Vec<bool> {
    let mut order: Vec<_> = requests
        .iter()
        .enumerate()
        .map(|(position, &(id, _))| (id, position))
        .collect();
    order.sort_unstable();
    let mut winners = vec![false; requests.len()];
    let mut taken = FxHashSet::with_capacity_and_hasher(requests.len(), Default::default());
    // Sorted by id, an agent's requests are adjacent, and ids that are not positive come first.
    let mut last_winner = UnitId(0);
    for (id, position) in order {
        let target = requests[position].1;
        let size = state.roster.get(id).map_or(Size::ONE, Unit::size);
        let cells = state.grid().footprint(target, size);
        if id > last_winner
            && !cells.iter().any(|cell| taken.contains(cell))
            && state.check_free(target, size, |other| other == id).is_ok()
        {
            taken.extend(cells.iter().copied());
            winners[position] = true;
            last_winner = id;
        }
    }
    winners
}

/// Each request's move or refusal, in input order. Input order never affects them.
pub(crate) fn resolve_requests(
    state: &State,
    requests: &[Request],
    allow_swap: bool,
) -> Result<Vec<Result<Move>>> {
    let order = ranking(
        requests
            .iter()
            .map(|request| (request.id, request.priority)),
        "requests",
    )?;
    let asking: FxHashSet<_> = requests.iter().map(|request| request.id).collect();
    let check = |id, unit: &Unit, target| {
        may_jump(state, (id, unit), target, |other| asking.contains(&other))
    };

    let mut results = vec![Err(Refusal::NO_CELLS); requests.len()];
    let mut bidders = Vec::new();
    let mut bids = Vec::new();
    for position in order {
        let Request {
            id, ref candidates, ..
        } = requests[position];
        match state.roster.agent(id) {
            Err(refusal) => results[position] = Err(refusal),
            Ok(unit) => {
                let open = candidates
                    .iter()
                    .copied()
                    .filter(|&cell| check(id, unit, cell).is_ok());
                bids.push(Bid {
                    id,
                    size: unit.size(),
                    origin: unit.cell,
                    candidates: open.collect(),
                });
                bidders.push((position, unit));
            }
        }
    }

    // A request is a jump, which passes no corner.
    let forbidden = Forbidden {
        sharing: true,
        swapping: !allow_swap,
        crossing: false,
    };
    let outcomes = contest::settle(state.grid(), &bids, forbidden);
    for ((position, unit), outcome) in bidders.into_iter().zip(outcomes) {
        let Request {
            id, ref candidates, ..
        } = requests[position];
        // A loser is told about its first choice, whether the board or a rival denied it.
        let won = outcome.unwrap_or(Err(Refusal::NO_CELLS)).or_else(|lost| {
            candidates
                .first()
                .map_or(Ok(()), |&first| check(id, unit, first))?;
            Err(lost)
        });
        results[position] = won.map(|target| jump_to(id, unit, target).1);
    }
    Ok(results)
}

/// The moves of those who won a cell other than their own.
pub(crate) fn winners_moves(
    state: &State,
    results: &[Result<Move>],
) -> Result<Vec<(Change, Move)>> {
    let movers = results
        .iter()
        .flatten()
        .filter(|made| made.from() != made.to());
    movers
        .map(|made| {
            Ok(jump_to(
                made.unit,
                state.roster.require(made.unit)?,
                made.to(),
            ))
        })
        .collect()
}
