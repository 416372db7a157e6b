//! Who holds which cell now.

use godot::prelude::*;
use tactical_move_core::{Reason, Refusal, Result, Size, UnitId};
use tactical_move_twin::twinned;

use super::{ReservationTable, ReservationTable3i};
use crate::args::{self, Arg};
use crate::key::Key;
use crate::payload::{Payload, cell_array, results};
use crate::raw::WithDefault;
use crate::session::BoardAccess;

/// Reads a `size` argument: a Vector2i, or whatever Godot would convert to an int.
fn footprint_size(size: &Variant) -> Result<Size> {
    size.try_to_relaxed()
        .map_or_else(|_| Arg::new(size, "size").size(), Size::uniform)
}

#[twinned]
#[godot_api(secondary)]
impl ReservationTable {
    /// The id that means nobody.
    #[constant]
    const EMPTY: i64 = 0;

    /// Confines a standalone table to `rect`. Refuses with `OUT_OF_BOUNDS` if something is reserved
    /// outside `rect`. A board's table is bounded by the map, and always refuses.
    ///
    /// Example: `table.set_bounds($Ground.get_used_rect())`
    #[func(gd_self)]
    fn set_bounds(this: Gd<Self>, rect: Rect2i) -> VarDictionary {
        this.write(|board| board.set_bounds(args::rect(rect, "rect")?))
    }

    /// The agent whose footprint covers `cell`, or [constant EMPTY]. For claims see
    /// [method claimed_by].
    ///
    /// Example: `var free := table.reserved_by(cell) == ReservationTable.EMPTY`
    #[func(gd_self)]
    fn reserved_by(this: Gd<Self>, cell: Vector2i) -> i64 {
        let this = this.with_cells();
        this.read(|board| board.unit_at(args::cell(cell)))
            .map_or(Self::EMPTY, |id| id.0)
    }

    /// Places an agent, whose `size` is an int or a Vector2i. On a board's table the agent becomes
    /// a unit of team 0 with no action points. Repeating the call changes nothing.
    ///
    /// Returns `agent_id`, `at_cell` and `reserved_by`. Refuses with `INVALID_AGENT`,
    /// `ALREADY_PLACED` (the agent has a different start), `OUT_OF_BOUNDS` or `TARGET_OCCUPIED`.
    ///
    /// Example: `table.reserve_start(7, Vector2i(2, 2), 2)`
    #[func(gd_self)]
    fn reserve_start(
        this: Gd<Self>,
        agent_id: i64,
        cell: Vector2i,
        #[opt(default = godot::meta::owned_into_arg(WithDefault::from(1)))] size: WithDefault,
    ) -> VarDictionary {
        let this = this.with_cells();
        let id = UnitId(agent_id);
        let cell = args::cell(cell);
        this.write(|board| {
            board
                .reserve_start(id, cell, footprint_size(size.variant())?)
                .map(|()| results::reserved(id, cell))
        })
    }

    /// Asks whether an agent anchored on `from_cell` could move to `to_cell`, and changes nothing.
    ///
    /// Returns `from_cell`, `to_cell` and `reserved_by`. Checks in this order: the id
    /// (`INVALID_AGENT`), the start (`INVALID_START`), the bounds (`OUT_OF_BOUNDS`), and the target
    /// (`TARGET_OCCUPIED` or `CELL_CONFLICT`).
    ///
    /// Example:
    /// `marker.modulate = Color.WHITE if table.preview_move(7, here, hovered).ok else Color.RED`
    #[func(gd_self)]
    fn preview_move(
        this: Gd<Self>,
        agent_id: i64,
        from_cell: Vector2i,
        to_cell: Vector2i,
    ) -> VarDictionary {
        let this = this.with_cells();
        let from = args::cell(from_cell);
        let to = args::cell(to_cell);
        this.query(|board| {
            board.preview_jump(UnitId(agent_id), from, to)?;
            Ok(Payload::ok()
                .with(Key::from_cell, from)
                .with(Key::to_cell, to)
                .with(Key::reserved_by, board.unit_at(to)))
        })
    }

    /// Checks as [method preview_move] does, then moves the agent's whole footprint in one step.
    /// Returns `agent_id`, `from_cell`, `to_cell` and `reserved_by`.
    ///
    /// Example: `if table.confirm_move(7, here, clicked).ok: here = clicked`
    #[func(gd_self)]
    fn confirm_move(
        this: Gd<Self>,
        agent_id: i64,
        from_cell: Vector2i,
        to_cell: Vector2i,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.write(|board| {
            let made =
                board.confirm_jump(UnitId(agent_id), args::cell(from_cell), args::cell(to_cell))?;
            Ok(results::with_agent(Payload::ok(), made).with(Key::reserved_by, agent_id))
        })
    }

    /// Reverses the latest move, with the move's whole group or batch. With no move to reverse,
    /// succeeds with `OK_EMPTY`.
    ///
    /// Returns the move's `agent_id`, `from_cell` and `to_cell`, and the keys of [method undo].
    /// Refuses with `GROUP_OPEN` or `UNDO_STATE_MISMATCH`. A board's table also refuses with
    /// `UNDO_BARRED`, as [method MoveTransaction.undo_last_move] does. Nothing bars a standalone
    /// table.
    ///
    /// Example: `var undone := table.undo_last()`
    #[func(gd_self)]
    fn undo_last(this: Gd<Self>) -> VarDictionary {
        this.write(|board| {
            let record = match board.undo_last_move(None) {
                Err(Refusal::NothingToUndo) => return Ok(Payload::of(Reason::OkEmpty)),
                record => record?,
            };
            let payload = results::with_changes(Payload::ok(), board, &record);
            Ok(match record.as_one_move() {
                Some(made) => results::with_agent(payload, &made),
                None => payload,
            })
        })
    }

    /// Takes an agent off the board, with its claim and route. Returns `agent_id` and the number of
    /// `released_cells`, with `OK_EMPTY` if the agent held no cells.
    ///
    /// Example: `table.release_agent(fallen_id)`
    #[func(gd_self)]
    fn release_agent(this: Gd<Self>, agent_id: i64) -> VarDictionary {
        this.write(|board| {
            let released = board.release_agent(UnitId(agent_id))?;
            let reason = if released > 0 {
                Reason::Ok
            } else {
                Reason::OkEmpty
            };
            Ok(Payload::of(reason)
                .with(Key::agent_id, agent_id)
                .with(Key::released_cells, released))
        })
    }

    /// The cells that an agent of `size`, an int or a Vector2i, would cover from `anchor`, by row
    /// and then by column. On a hex board, the agent covers the cells within `size - 1` steps.
    ///
    /// Example: `assert(table.footprint_cells(Vector2i(0, 0), 2).size() == 4)`
    #[func(gd_self)]
    fn footprint_cells(this: Gd<Self>, anchor: Vector2i, size: Variant) -> Array<Vector2i> {
        let this = this.with_cells();
        cell_array(
            &this
                .value(|board| board.footprint(args::cell(anchor), footprint_size(&size)?))
                .unwrap_or_default(),
        )
    }

    /// The cells that an agent holds, by row and then by column. Empty if the agent is not placed.
    ///
    /// Example: `for cell in table.cells_of(7): highlight(cell)`
    #[func(gd_self)]
    fn cells_of(this: Gd<Self>, agent_id: i64) -> Array<Vector2i> {
        let this = this.with_cells();
        cell_array(
            &this
                .read(|board| board.cells_of(UnitId(agent_id)).ok())
                .unwrap_or_default(),
        )
    }

    /// The cells held by every agent but `except_id`, by row and then by column.
    ///
    /// Example: `for cell in table.get_reserved_cells(7): astar.set_point_solid(cell)`
    #[func(gd_self)]
    fn get_reserved_cells(this: Gd<Self>, #[opt(default = 0)] except_id: i64) -> Array<Vector2i> {
        let this = this.with_cells();
        cell_array(&this.read(|board| board.reserved_cells(UnitId(except_id))))
    }
}
