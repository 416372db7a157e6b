//! Many units at once.

use godot::prelude::*;
use tactical_move_core::{Board, Effort, UnitId};
use tactical_move_twin::twinned;

use super::{MoveTransaction, MoveTransaction3i};
use crate::args::{self, Arg};
use crate::background::Task;
use crate::job::TacticalMoveJob;
use crate::key::Key;
use crate::payload::{Payload, results};
use crate::session::{BoardAccess, Handle, WithCells};

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// Walks given paths at the same time, one step a tick, without changing the board. A unit that
    /// loses a cell to another unit stops for good, on the last cell that it can hold. A repeated
    /// cell in a path is a wait.
    ///
    /// An order is `{unit_id, path, initiative, sequence}`. Higher initiative wins, then lower
    /// sequence, then lower id.
    ///
    /// Returns a plan: `board_revision`, `all_arrived`, `checksum` and `moves`, with an entry for
    /// each order. Each entry has `ok`, `reason`, `unit_id`, `path` (a cell per tick, from tick 0),
    /// `target_cell` (the path's last cell), `cost`, `required_ap` and `partial`. Waiting is free.
    ///
    /// A move that stops short is `ok` and `partial`, and has `blocked_by` if a unit is the cause.
    /// An order that cannot start fails alone, with the keys of its refusal, and the unit stays
    /// put. With `INSUFFICIENT_AP`, `cost` and `required_ap` are the refused price, and nothing is
    /// charged.
    ///
    /// Example: `moves.confirm_moves(moves.resolve_moves([{"unit_id": 1, "path": route}]))`
    #[func(gd_self)]
    fn resolve_moves(this: Gd<Self>, orders: Variant) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            Ok(results::plan(
                &board.resolve_moves(&args::batches::walks(&orders)?)?,
            ))
        })
    }

    /// Finds routes, with waits, on which nobody collides, without changing the board. Waiting
    /// charges no action points.
    ///
    /// An order is `{unit_id, target_cell, initiative}`. Returns a plan as [method resolve_moves]
    /// does. An order that cannot be met fails alone and its unit stays put; if the planner gave
    /// up, the reason is `NO_PLAN_FOUND`.
    ///
    /// `effort`, from 0 to 100, scales the work spent on improving the first plan found.
    ///
    /// Example: `var plan := moves.plan_moves([{"unit_id": 1, "target_cell": Vector2i(5, 2)}])`
    #[func(gd_self)]
    fn plan_moves(
        this: Gd<Self>,
        orders: Variant,
        #[opt(default = 1.0)] effort: f64,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            Ok(results::plan(&board.plan_moves(
                &args::batches::orders(&orders)?,
                &Effort::new(effort)?,
            )?))
        })
    }

    /// A plan, as [method plan_moves] returns, that moves a group toward `target`. Each unit heads
    /// for a separate cell, as near `target` as can be walked, and goes as far as its action points
    /// allow. Ask again each turn, and the units gather there.
    ///
    /// Example: `moves.confirm_moves(moves.plan_group_move(moves.get_team_units(0), clicked))`
    #[func(gd_self)]
    fn plan_group_move(
        this: Gd<Self>,
        unit_ids: Variant,
        target: Vector2i,
        #[opt(default = 1.0)] effort: f64,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            let ids = Arg::new(&unit_ids, "unit_ids").ints()?;
            let ids: Vec<_> = ids.into_iter().map(UnitId).collect();
            let plan = board.plan_group_move(&ids, args::cell(target), &Effort::new(effort)?)?;
            Ok(results::plan(&plan))
        })
    }

    /// [method plan_moves] in the background, from the board as it is now. The plan is the same,
    /// and is stale if the board changes meanwhile.
    ///
    /// Example: `var plan: Dictionary = await moves.plan_moves_async(orders).wait()`
    #[func(gd_self)]
    fn plan_moves_async(
        this: Gd<Self>,
        orders: Variant,
        #[opt(default = 1.0)] effort: f64,
    ) -> Gd<TacticalMoveJob> {
        let this = this.with_cells();
        let effort = Effort::new(effort);
        let board = this.handle.read(Board::duplicate);
        let orders = WithCells::<Gd<Self>>::check(&board).and(args::batches::orders(&orders));
        let orders = orders.and_then(|orders| effort.clone().map(|_| orders));
        TacticalMoveJob::watching(
            Task::start(board, orders, effort.unwrap_or_default()),
            Self::FORM,
        )
    }

    /// Checks a plan again, then commits every position and all action points as one history entry,
    /// or nothing.
    ///
    /// Returns `moves`: a result of [method confirm_move] for each unit that moved, by ascending
    /// id. Refuses a stale plan with `STALE_PREVIEW`. Refuses an edited plan with `INVALID_QUOTE`,
    /// or with the reason of the broken rule.
    ///
    /// Example: `if plan.all_arrived: moves.confirm_moves(plan)`
    #[func(gd_self)]
    fn confirm_moves(this: Gd<Self>, plan: Variant) -> VarDictionary {
        let this = this.with_cells();
        args::quotes::echo(&plan).unwrap_or_else(|| {
            this.write(|board| {
                let made = board.confirm_plan(&args::quotes::plan(&plan)?)?;
                Ok(Payload::ok().with(
                    Key::moves,
                    made.iter().map(results::confirmed).collect::<Vec<_>>(),
                ))
            })
        })
    }
}
