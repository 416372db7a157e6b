//! Ranges, routes and fields.

use godot::prelude::*;
use tactical_move_core::UnitId;

use super::MoveTransaction;
use crate::args::{self, Arg};
use crate::field::MovementField;
use crate::key::Key;
use crate::payload::{cell_array, results, vector};
use crate::session::BoardAccess;
use crate::settings;

#[godot_api(secondary)]
impl MoveTransaction {
    /// `quote_move()` of the cheapest legal route to `target`.
    ///
    /// Refuses with `NO_PATH` only if there is no route at any price, and otherwise with
    /// `INSUFFICIENT_AP` and the `path`.
    ///
    /// Example: `var quote := moves.quote_move_to(1, hovered)`
    #[func(gd_self)]
    fn quote_move_to(this: Gd<Self>, unit_id: i64, target: Vector2i) -> VarDictionary {
        this.query(|board| {
            Ok(results::quote(
                &board.quote_to(UnitId(unit_id), args::cell(target))?,
            ))
        })
    }

    /// The quote for as much of the way to `target` as the unit can afford and stop on. With no
    /// route, it heads for the nearest cell that it can reach.
    ///
    /// Returns the keys of `quote_move()` and `partial`.
    ///
    /// Example: `moves.confirm_move(enemy_id, moves.quote_move_toward(enemy_id, hero_cell))`
    #[func(gd_self)]
    fn quote_move_toward(this: Gd<Self>, unit_id: i64, target: Vector2i) -> VarDictionary {
        this.query(|board| {
            let quote = board.quote_toward(UnitId(unit_id), args::cell(target))?;
            Ok(results::quote(&quote).with(Key::partial, quote.terms.target != args::cell(target)))
        })
    }

    /// The cheapest route whatever it costs, with both ends, or an empty Array. With no `unit_id`,
    /// it uses the default profile and ignores units.
    ///
    /// Example: `var route := moves.find_path(Vector2i(0, 0), Vector2i(8, 4))`
    #[func(gd_self)]
    fn find_path(
        this: Gd<Self>,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = 0)] unit_id: i64,
    ) -> Array<Vector2i> {
        let unit = (unit_id != 0).then_some(UnitId(unit_id));
        cell_array(
            &this
                .value(|board| board.find_path(args::cell(from), args::cell(to), unit))
                .unwrap_or_default(),
        )
    }

    /// Everywhere the unit can go with its action points. A cell is in it exactly when confirming
    /// `quote_move_to()` would succeed, at the same cost and by the same route.
    ///
    /// Example: `for cell in moves.movement_range(1).get_cells(): highlight(cell)`
    #[func(gd_self)]
    fn movement_range(this: Gd<Self>, unit_id: i64) -> Gd<MovementField> {
        MovementField::wrap(this.value(|board| board.movement_range(UnitId(unit_id))))
    }

    /// The cost from every cell that `profile` can enter to the nearest of `goals`, with units
    /// ignored.
    ///
    /// Example: `var steps := moves.distance_field([hero_cell], {}).get_next_cells(chaser_cell)`
    #[func(gd_self)]
    fn distance_field(this: Gd<Self>, goals: Variant, profile: Variant) -> Gd<MovementField> {
        let profile = settings::profile::read(&profile);
        MovementField::wrap(
            this.value(|board| board.distance_field(&Arg::new(&goals, "goals").cells()?, profile?)),
        )
    }

    /// Maps each cell to the number of `team`'s units that, at full action points, can stop within
    /// `attack_range` grid steps of it. Walls do not shield, and safe cells are left out.
    ///
    /// Example: `var danger: int = moves.threat_map(ENEMY_TEAM, 1).get(cell, 0)`
    #[func(gd_self)]
    fn threat_map(
        this: Gd<Self>,
        team: i64,
        #[opt(default = 0)] attack_range: i64,
    ) -> VarDictionary {
        let counts =
            this.value(|board| board.threat_map(team, args::count(attack_range, "attack_range")?));
        counts
            .into_iter()
            .flatten()
            .map(|(cell, count)| (vector(cell).to_variant(), count.to_variant()))
            .collect()
    }
}
