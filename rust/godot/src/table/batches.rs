//! Claims and contested batches.

use godot::prelude::*;
use tactical_move_core::UnitId;
use tactical_move_twin::twinned;

use super::{ReservationTable, ReservationTable3i};
use crate::args::{self, Arg};
use crate::key::Key;
use crate::log;
use crate::payload::{Payload, results};
use crate::session::BoardAccess;

#[twinned]
#[godot_api(secondary)]
impl ReservationTable {
    /// Queues a destination, replacing the agent's earlier claim. Other agents may pass through the
    /// cell, but stopping there gives `TARGET_OCCUPIED`. Moving ends the claim.
    ///
    /// Returns `agent_id`, the claimed cell as `at_cell`, and `reserved_by`. A claim is a write, so
    /// every earlier quote becomes stale.
    ///
    /// Example: `table.claim(7, Vector2i(4, 2))`
    #[func(gd_self)]
    fn claim(this: Gd<Self>, agent_id: i64, cell: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        let id = UnitId(agent_id);
        this.write(|board| Ok(results::reserved(id, board.claim(id, &[args::cell(cell)])?)))
    }

    /// Claims the first free cell of `cells`, and returns the cell as `at_cell`. If no cell is
    /// free, the refusal is the first cell's, or `NO_PATH` for an empty list.
    ///
    /// Example: `var next := table.claim_first_free(7, field.get_next_cells(here))`
    #[func(gd_self)]
    fn claim_first_free(this: Gd<Self>, agent_id: i64, cells: Variant) -> VarDictionary {
        let this = this.with_cells();
        let id = UnitId(agent_id);
        this.write(|board| {
            Ok(results::reserved(
                id,
                board.claim(id, &Arg::new(&cells, "cells").cells()?)?,
            ))
        })
    }

    /// The agent whose claim covers `cell`, or [constant EMPTY].
    ///
    /// Example: `if table.claimed_by(cell) != ReservationTable.EMPTY: draw_marker(cell)`
    #[func(gd_self)]
    fn claimed_by(this: Gd<Self>, cell: Vector2i) -> i64 {
        let this = this.with_cells();
        this.read(|board| board.claimed_by(args::cell(cell)))
            .map_or(0, |id| id.0)
    }

    /// Ends an agent's claim, if any.
    ///
    /// Example: `table.release_claim(7)`
    #[func(gd_self)]
    fn release_claim(this: Gd<Self>, agent_id: i64) -> VarDictionary {
        this.write(|board| board.release_claim(UnitId(agent_id)))
    }

    /// Ends every claim. Returns how many as `released_claims`.
    ///
    /// Example: `table.clear_claims()`
    #[func(gd_self)]
    fn clear_claims(this: Gd<Self>) -> VarDictionary {
        this.write(|board| Ok(Payload::ok().with(Key::released_claims, board.clear_claims()?)))
    }

    /// Which requests would win their cell, as 1 or 0 in input order. The lowest id wins a cell
    /// that is free now, an agent wins at most once, and an invalid request defeats nobody. The
    /// agents need not be placed. Changes nothing.
    ///
    /// Example: `var winners := table.resolve_single_cell_requests([10, 20], [cell, cell])`
    #[func(gd_self)]
    fn resolve_single_cell_requests(
        this: Gd<Self>,
        agent_ids: Variant,
        target_cells: Variant,
    ) -> PackedByteArray {
        let this = this.with_cells();
        let ids = Arg::new(&agent_ids, "agent_ids").ints();
        let lists = ids.and_then(|ids| Ok((ids, Arg::new(&target_cells, "target_cells").cells()?)));
        let (ids, cells) = log::if_refused(lists).unwrap_or_default();
        if ids.len() != cells.len() {
            log::error(&format!(
                "agent_ids has {} items and target_cells has {}, so nobody wins",
                ids.len(),
                cells.len()
            ));
            return vec![0; ids.len()].into();
        }
        let requests: Vec<_> = ids.into_iter().map(UnitId).zip(cells).collect();
        let winners = this.read(|board| board.resolve_single_cells(&requests));
        winners.into_iter().map(u8::from).collect::<Vec<_>>().into()
    }

    /// Decides a batch of moves without changing anything. A request is
    /// `{agent_id, to_cell or candidates, initiative, sequence}`; higher initiative wins, then
    /// lower sequence, then lower id.
    ///
    /// An agent may move into a cell that another agent leaves in the same batch, and rings of
    /// three or more rotate. Two agents swap only with `allow_swap`.
    ///
    /// Returns `results`, with an entry for each request, in input order. Each entry has
    /// `agent_id`. A winner's entry also has `from_cell` and `to_cell`. Any other entry is the
    /// refusal of the request's first choice, such as `LOST_CONTEST` or `TARGET_OCCUPIED` with
    /// `reserved_by`.
    ///
    /// Example:
    /// `var results: Array = table.resolve_requests([{"agent_id": 7, "to_cell": cell}]).results`
    #[func(gd_self)]
    fn resolve_requests(
        this: Gd<Self>,
        requests: Variant,
        #[opt(default = false)] allow_swap: bool,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            let requests = args::batches::requests(&requests)?;
            let outcomes = board.resolve_requests(&requests, allow_swap)?;
            Ok(
                results::requests(requests.iter().map(|request| request.id), &outcomes)
                    .with(Key::board_revision, board.revision()),
            )
        })
    }

    /// [method resolve_requests], then commits the winners as one history entry. If nobody moves,
    /// nothing is written.
    ///
    /// Example:
    /// `table.confirm_requests([{"agent_id": 7, "candidates": [near, far], "initiative": 3}])`
    #[func(gd_self)]
    fn confirm_requests(
        this: Gd<Self>,
        requests: Variant,
        #[opt(default = false)] allow_swap: bool,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.write(|board| {
            let requests = args::batches::requests(&requests)?;
            let outcomes = board.confirm_requests(&requests, allow_swap)?;
            Ok(results::requests(
                requests.iter().map(|request| request.id),
                &outcomes,
            ))
        })
    }
}
