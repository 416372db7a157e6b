//! Ranges, routes and fields.

use godot::prelude::*;
use tactical_move_core::UnitId;
use tactical_move_twin::twinned;

use super::{MoveTransaction, MoveTransaction3i};
use crate::args::{self, Arg};
use crate::field::{MovementField, MovementField3i};
use crate::key::Key;
use crate::payload::{Value, cell_array, results};
use crate::session::BoardAccess;
use crate::{settings, threats};

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// [method quote_move] of the cheapest legal route to `target`. If the rule `last_step` lets
    /// the unit pay only for another route, quotes the other route.
    ///
    /// Refuses with `NO_PATH` only if there is no route at any price, and otherwise with
    /// `INSUFFICIENT_AP` and the `path`.
    ///
    /// Example: `var quote := moves.quote_move_to(1, hovered)`
    #[func(gd_self)]
    fn quote_move_to(this: Gd<Self>, unit_id: i64, target: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            Ok(results::quote(
                &board.quote_to(UnitId(unit_id), args::cell(target))?,
            ))
        })
    }

    /// The quote for this turn's move of the best trip to `target`. With no such trip, the unit
    /// heads for the nearest cell to which a trip exists. Ask again each turn, and the unit
    /// arrives.
    ///
    /// Returns the keys of [method quote_move] and `partial`.
    ///
    /// Example: `moves.confirm_move(enemy_id, moves.quote_move_toward(enemy_id, hero_cell))`
    #[func(gd_self)]
    fn quote_move_toward(this: Gd<Self>, unit_id: i64, target: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            let quote = board.quote_toward(UnitId(unit_id), args::cell(target))?;
            Ok(results::quote(&quote).with(Key::partial, quote.terms.target != args::cell(target)))
        })
    }

    /// The way to `target` in the fewest turns, and then with the most action points left. Each
    /// turn is one move, the first with the unit's action points and the rest with its maximum.
    ///
    /// Returns `turns`, `remaining_ap`, `path`, `turn_ends` (an index into the path for each turn)
    /// and `quote`, this turn's move. Refuses with `NO_PATH`, also if the unit may not stop there.
    ///
    /// Example: `moves.confirm_move(1, moves.quote_trip(1, far_away))`
    #[func(gd_self)]
    fn quote_trip(this: Gd<Self>, unit_id: i64, target: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            Ok(results::trip(
                &board.quote_trip(UnitId(unit_id), args::cell(target))?,
            ))
        })
    }

    /// The quote for the affordable route that enters the least danger. Among equally safe routes,
    /// the cheapest wins. `dangers` is a [TacticalMoveThreats], or maps cells to whole numbers of 0
    /// or more. A large unit counts the danger of each newly covered cell.
    ///
    /// Returns the keys of [method quote_move] and the total `danger`. Refuses as
    /// [method quote_move_to] does, or with `LIMIT_EXCEEDED` if the search would compare more than
    /// 500,000 routes.
    ///
    /// Example: `var quote := moves.quote_safest_move(1, hovered, moves.get_threats({"all": {}},
    /// 1))`
    #[func(gd_self)]
    fn quote_safest_move(
        this: Gd<Self>,
        unit_id: i64,
        target: Vector2i,
        dangers: Variant,
    ) -> VarDictionary {
        let this = this.with_cells();
        let dangers = threats::dangers(&dangers);
        this.query(|board| {
            let dangers = dangers?;
            let danger_at = |cell| dangers.at(cell);
            let (quote, danger) =
                board.quote_safest(UnitId(unit_id), args::cell(target), danger_at)?;
            Ok(results::quote(&quote).with(Key::danger, danger))
        })
    }

    /// Maps each cell that the unit could step to from `cell` to the step's cost. Does not check
    /// whether the unit could pay, stop there or go on.
    ///
    /// Example: `var can_step := moves.get_steps(1, here).has(there)`
    #[func(gd_self)]
    fn get_steps(this: Gd<Self>, unit_id: i64, cell: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        let steps = this.value(|board| board.steps(UnitId(unit_id), args::cell(cell)));
        steps
            .into_iter()
            .flatten()
            .map(|(cell, cost)| (cell.variant(), (cost as i64).to_variant()))
            .collect()
    }

    /// The cells that this unit could enter where an enemy's zone of control would stop the unit or
    /// add to the cost.
    ///
    /// Example: `for cell in moves.get_zone_cells(1): highlight(cell)`
    #[func(gd_self)]
    fn get_zone_cells(this: Gd<Self>, unit_id: i64) -> Array<Vector2i> {
        let this = this.with_cells();
        cell_array(
            &this
                .value(|board| board.zone_cells(UnitId(unit_id)))
                .unwrap_or_default(),
        )
    }

    /// The cheapest route, with both ends, or an empty Array if there is no route. Action points
    /// are ignored. With no `unit_id`, the search uses the default profile and ignores units.
    ///
    /// Example: `var route := moves.find_path(Vector2i(0, 0), Vector2i(8, 4))`
    #[func(gd_self)]
    fn find_path(
        this: Gd<Self>,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = 0)] unit_id: i64,
    ) -> Array<Vector2i> {
        let this = this.with_cells();
        let unit = (unit_id != 0).then_some(UnitId(unit_id));
        cell_array(
            &this
                .value(|board| board.find_path(args::cell(from), args::cell(to), unit))
                .unwrap_or_default(),
        )
    }

    /// Everywhere the unit can stop with its action points, including the cell where it stands. A
    /// cell is in the range exactly when confirming [method quote_move_to] would succeed, at the
    /// same cost and by the same route.
    ///
    /// Example: `for cell in moves.movement_range(1).get_cells(): highlight(cell)`
    #[func(gd_self)]
    fn movement_range(this: Gd<Self>, unit_id: i64) -> Gd<MovementField> {
        let this = this.with_cells();
        MovementField::wrap(this.value(|board| board.movement_range(UnitId(unit_id))))
    }

    /// The cost from every cell to the nearest of `goals`, with units ignored. Cells and goals that
    /// `profile` cannot enter are left out.
    ///
    /// Example: `var steps := moves.distance_field([hero_cell], {}).get_next_cells(chaser_cell)`
    #[func(gd_self)]
    fn distance_field(this: Gd<Self>, goals: Variant, profile: Variant) -> Gd<MovementField> {
        let this = this.with_cells();
        let profile = settings::profile(&profile);
        MovementField::wrap(
            this.value(|board| board.distance_field(&Arg::new(&goals, "goals").cells()?, profile?)),
        )
    }
}
