//! Batches of requests for destinations.

use rustc_hash::FxHashSet;

use super::contest::{self, Bid};
use super::priority::{Priority, ranking};
use crate::base::{Cell, Refusal, Result, UnitId};
use crate::commands::jump_to;
use crate::grid::Size;
use crate::rules::Actor;
use crate::state::{Move, State};
use crate::units::{Forbidden, Unit};

/// An agent's wish to be somewhere else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// Who asks.
    pub id: UnitId,
    /// The cells that the agent would accept, best first.
    pub candidates: Vec<Cell>,
    /// The request's rank in a contest.
    pub priority: Priority,
}

/// Which of these requests would win: the lowest id for each cell, and each agent only once.
///
/// The agents need not be placed, and every occupied cell is assumed to stay occupied.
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
            && state
                .whole()
                .check_free(target, size, |other| other == id)
                .is_ok()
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
    let check = |agent: &Actor, target| agent.may_jump(target, |other| asking.contains(&other));

    let mut results = vec![Err(Refusal::NO_CELLS); requests.len()];
    let mut bidders = Vec::new();
    let mut bids = Vec::new();
    for position in order {
        let Request {
            id, ref candidates, ..
        } = requests[position];
        match state
            .roster
            .agent(id)
            .and_then(|_| Actor::new(state.whole(), id))
        {
            Err(refusal) => results[position] = Err(refusal),
            Ok(agent) => {
                let open = candidates
                    .iter()
                    .copied()
                    .filter(|&cell| check(&agent, cell).is_ok());
                bids.push(Bid {
                    id,
                    size: agent.unit.size(),
                    origin: agent.unit.cell,
                    candidates: open.collect(),
                });
                bidders.push((position, agent));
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
    for ((position, agent), outcome) in bidders.into_iter().zip(outcomes) {
        let candidates = &requests[position].candidates;
        // A loser gets the refusal for the first choice, whether the board or a rival denied the
        // cell.
        let won = outcome.unwrap_or(Err(Refusal::NO_CELLS)).or_else(|lost| {
            candidates
                .first()
                .map_or(Ok(()), |&first| check(&agent, first))?;
            Err(lost)
        });
        results[position] = won.map(|target| jump_to(&agent, target));
    }
    Ok(results)
}
