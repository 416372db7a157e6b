//! Costs, and quoting, confirming and undoing one move.

use godot::meta::owned_into_arg;
use godot::prelude::*;
use tactical_move_core::{self as rules, UnitId};
use tactical_move_twin::twinned;

use super::{MoveTransaction, MoveTransaction3i};
use crate::args::{self, Arg};
use crate::payload::{Payload, cost_or_blocked, results};
use crate::raw::WithDefault;
use crate::session::BoardAccess;
use crate::settings;

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// The cost of one action point. Costs are whole numbers on this scale.
    #[constant]
    const COST_ONE: i64 = rules::COST_ONE as i64;

    /// The cost of what cannot be entered or walked.
    #[constant]
    const BLOCKED_COST: i64 = crate::payload::BLOCKED_COST;

    /// The action points that pay for `cost`, rounded up. 0 for a cost that is not positive.
    ///
    /// Example: `assert(MoveTransaction.cost_to_ap(1536) == 2)`
    #[func]
    fn cost_to_ap(cost: i64) -> i64 {
        rules::cost_to_ap(cost.max(0) as u64) as i64
    }

    /// What `profile` pays to enter `cell` with a straight step, or [constant BLOCKED_COST]. A
    /// large profile pays for the most expensive cell of its footprint there. Units are ignored.
    ///
    /// Example: `var passable := moves.movement_cost_for(cell, {}) != MoveTransaction.BLOCKED_COST`
    #[func(gd_self)]
    fn movement_cost_for(this: Gd<Self>, cell: Vector2i, profile: Variant) -> i64 {
        let this = this.with_cells();
        let profile = settings::profile(&profile);
        cost_or_blocked(
            this.value(|board| board.entry_cost(args::cell(cell), profile?))
                .flatten(),
        )
    }

    /// What `profile` pays to walk `path`, whose first cell is free, or [constant BLOCKED_COST].
    /// Units and their zones of control are ignored.
    ///
    /// Example: `var cost := moves.path_cost([Vector2i(0, 0), Vector2i(1, 0)], {})`
    #[func(gd_self)]
    fn path_cost(this: Gd<Self>, path: Variant, profile: Variant) -> i64 {
        let this = this.with_cells();
        let profile = settings::profile(&profile);
        cost_or_blocked(
            this.value(|board| board.path_cost(&Arg::new(&path, "path").cells()?, profile?))
                .flatten(),
        )
    }

    /// Prices `path`, which starts on the unit's cell, without changing the board. Safe to call on
    /// every hover.
    ///
    /// Returns `unit_id`, `from_cell`, `target_cell`, `path`, `cost`, `required_ap`,
    /// `remaining_ap`, `board_revision`, `target_occupied` and `occupied_by`.
    ///
    /// Refuses with `NO_PATH`, `TERRAIN_FORBIDDEN` or `PATH_BLOCKED` (each with a `cause`), or with
    /// `INSUFFICIENT_AP`, `required_ap` and `available_ap`.
    ///
    /// Example: `var quote := moves.quote_move(1, astar.get_id_path(from, to))`
    #[func(gd_self)]
    fn quote_move(this: Gd<Self>, unit_id: i64, path: Variant) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            Ok(results::quote(&board.quote(
                UnitId(unit_id),
                Arg::new(&path, "path").cells()?,
            )?))
        })
    }

    /// Prices a quote again. If the quote still holds, moves the unit and charges the action points
    /// in one write. Given a result of [method quote_trip], makes this turn's move.
    ///
    /// Returns `unit_id`, `from_cell`, `target_cell`, `path`, `cost`, `spent_ap`, `remaining_ap`,
    /// `interrupted` and `revealed`. `revealed` lists the hidden units that the move ran into or
    /// brought into view.
    ///
    /// A failed quote is returned unchanged. Otherwise refuses with `INVALID_QUOTE`, `WRONG_UNIT`,
    /// `UNIT_MOVED`, `STALE_PREVIEW`, `TARGET_OCCUPIED`, `CELL_CONFLICT` or `INSUFFICIENT_AP`.
    ///
    /// Example: `var result := moves.confirm_move(1, moves.quote_move_to(1, clicked))`
    #[func(gd_self)]
    fn confirm_move(this: Gd<Self>, unit_id: i64, quote: Variant) -> VarDictionary {
        let this = this.with_cells();
        args::quotes::echo(&quote).unwrap_or_else(|| {
            this.write(|board| {
                let made = board.confirm(UnitId(unit_id), &args::quotes::quote(&quote)?)?;
                Ok(results::confirmed(made))
            })
        })
    }

    /// Confirms at most `steps` steps of a quote, and charges only the steps taken. If the unit may
    /// not stop there, the move ends on the last cell where it may. The unit keeps the unused part
    /// of an action point as `prepaid`, so a paused and resumed move costs exactly the quoted
    /// price.
    ///
    /// Returns the keys of [method confirm_move].
    ///
    /// Example: `moves.confirm_move_until(1, quote, 2)`
    #[func(gd_self)]
    fn confirm_move_until(
        this: Gd<Self>,
        unit_id: i64,
        quote: Variant,
        steps: i64,
    ) -> VarDictionary {
        let this = this.with_cells();
        args::quotes::echo(&quote).unwrap_or_else(|| {
            this.write(|board| {
                let terms = args::quotes::quote(&quote)?;
                let steps = usize::try_from(args::count(steps, "steps")?).unwrap_or(usize::MAX);
                let made = board.confirm_until(UnitId(unit_id), &terms, steps)?;
                Ok(results::confirmed(made))
            })
        })
    }

    /// The player's undo button. Reverses the latest move, with the move's whole group or batch.
    /// Later writes that are unrelated to the move stay.
    ///
    /// The undo is barred once the move or a later write has shown the mover's team a hidden unit
    /// or, under fog, a new cell. The undo is also barred once a later write has touched any unit's
    /// action points or the game's data, or has placed, pushed or removed a unit.
    ///
    /// With a `team`, only that team's move is taken back, and the undo is barred once another team
    /// has moved. The result then names no unit of another team.
    ///
    /// Returns `unit_id`, `restored_cell`, `restored_ap` (the refund), `path`, and the keys of
    /// [method undo]. Refuses with `NOTHING_TO_UNDO`, `GROUP_OPEN`, `UNDO_STATE_MISMATCH` or
    /// `UNDO_BARRED`.
    ///
    /// Example: `if event.is_action_pressed("ui_cancel"): moves.undo_last_move(0)`
    #[func(gd_self)]
    fn undo_last_move(
        this: Gd<Self>,
        #[opt(default = owned_into_arg(WithDefault::null()))] team: WithDefault,
    ) -> VarDictionary {
        this.write(|board| {
            let record = board.undo_last_move(Arg::new(team.variant(), "team").team()?)?;
            let payload = record
                .as_one_move()
                .as_ref()
                .map_or_else(Payload::ok, results::undone);
            Ok(results::with_changes(payload, board, &record))
        })
    }
}
