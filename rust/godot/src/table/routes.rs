//! Routes in space and time.

use godot::prelude::*;
use tactical_move_core::{Cell, Result, UnitId};
use tactical_move_twin::twinned;

use super::{ReservationTable, ReservationTable3i};
use crate::args::{self, Arg};
use crate::key::Key;
use crate::payload::{Payload, cell_array, results};
use crate::session::BoardAccess;

/// Reads a route's arguments, hands them to `act` and describes the route.
fn route(
    agent_id: i64,
    path: &Variant,
    start_tick: i64,
    act: impl FnOnce(UnitId, &[Cell], u64) -> Result<()>,
) -> Result<Payload> {
    let path = Arg::new(path, "path").cells()?;
    let start_tick = args::count(start_tick, "start_tick")?;
    act(UnitId(agent_id), &path, start_tick)?;
    let arrival = start_tick + path.len() as u64 - 1;
    Ok(Payload::ok()
        .with(Key::agent_id, agent_id)
        .with_some(Key::to_cell, path.last().copied())
        .with(Key::tick, arrival))
}

#[twinned]
#[godot_api(secondary)]
impl ReservationTable {
    /// Asks whether a timed route is clear, and changes nothing. `path` starts on the agent's cell.
    /// The agent holds cell `i` of the path at tick `start_tick + i`, counting from now, and holds
    /// the last cell from then on. A repeated cell is a wait.
    ///
    /// Returns `agent_id`, `to_cell` and the `tick` of arrival. Refuses with `CELL_CONFLICT` or
    /// `EDGE_CONFLICT`, and `tick`, `at_cell` and `reserved_by`.
    ///
    /// Example: `while delay < 10 and not table.preview_route(7, route, delay).ok: delay += 1`
    #[func(gd_self)]
    fn preview_route(
        this: Gd<Self>,
        agent_id: i64,
        path: Variant,
        #[opt(default = 0)] start_tick: i64,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            route(agent_id, &path, start_tick, |id, path, tick| {
                board.preview_route(id, path, tick)
            })
        })
    }

    /// Checks as [method preview_route] does, then reserves the route and returns the same keys.
    /// The new route replaces the agent's old route. Terrain is not checked, so take the path from
    /// a quote or [method MoveTransaction.find_path].
    ///
    /// Example: `table.reserve_route(7, moves.find_path(here, there, 7))`
    #[func(gd_self)]
    fn reserve_route(
        this: Gd<Self>,
        agent_id: i64,
        path: Variant,
        #[opt(default = 0)] start_tick: i64,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.write(|board| {
            route(agent_id, &path, start_tick, |id, path, tick| {
                board.reserve_route(id, path, tick)
            })
        })
    }

    /// What is left of an agent's route, a cell per tick from now. Empty if the agent has no route.
    ///
    /// Example: `var still_walking := not table.get_route(7).is_empty()`
    #[func(gd_self)]
    fn get_route(this: Gd<Self>, agent_id: i64) -> Array<Vector2i> {
        let this = this.with_cells();
        this.read(|board| {
            cell_array(
                board
                    .unit(UnitId(agent_id))
                    .map_or(&[], |unit| unit.route()),
            )
        })
    }

    /// The agent that holds `cell` at `tick`, counting from now, or [constant EMPTY]. An agent with
    /// no route holds its cells at every tick.
    ///
    /// Example: `var next_occupant := table.reserved_at(door, 1)`
    #[func(gd_self)]
    fn reserved_at(this: Gd<Self>, cell: Vector2i, tick: i64) -> i64 {
        let this = this.with_cells();
        this.value(|board| Ok(board.reserved_at(args::cell(cell), args::count(tick, "tick")?)))
            .flatten()
            .map_or(0, |id| id.0)
    }

    /// Ends an agent's route. Refuses with `CELL_CONFLICT` if the agent would then stand on another
    /// agent's route.
    ///
    /// Example: `table.release_route(7)`
    #[func(gd_self)]
    fn release_route(this: Gd<Self>, agent_id: i64) -> VarDictionary {
        this.write(|board| board.release_route(UnitId(agent_id)))
    }

    /// Moves every agent `ticks` along its route, and drops the ticks that have passed. Returns the
    /// keys of [method undo].
    ///
    /// Example:
    /// `for change: Dictionary in table.advance().changed_units: slide(change.unit_id,
    /// change.to_cell)`
    #[func(gd_self)]
    fn advance(this: Gd<Self>, #[opt(default = 1)] ticks: i64) -> VarDictionary {
        this.write(|board| {
            board.advance(args::count(ticks, "ticks")?)?;
            Ok(results::with_changes(Payload::ok(), board, board.latest()))
        })
    }
}
