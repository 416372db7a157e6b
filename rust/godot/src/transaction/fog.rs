//! Hidden units, sight and attacks.

use godot::prelude::*;
use tactical_move_core::{Refusal, UnitId};

use super::MoveTransaction;
use crate::args::{self, attacks};
use crate::key::Key;
use crate::payload::{cell_array, results};
use crate::session::{BoardAccess, Session};
use crate::threats::TacticalMoveThreats;

#[godot_api(secondary)]
impl MoveTransaction {
    /// Hides a unit from another team, or shows it again. Every question about that team's units is
    /// then answered as if it were not there, and a move that runs into it stops and reveals it.
    ///
    /// Example: `moves.set_hidden(spy_id, 0, not moves.has_sight(hero_cell, spy_cell))`
    #[func(gd_self)]
    fn set_hidden(this: Gd<Self>, unit_id: i64, team: i64, hidden: bool) -> VarDictionary {
        this.write(|board| board.set_hidden(UnitId(unit_id), team, hidden))
    }

    /// Whether the unit is hidden from `team`.
    ///
    /// Example: `sprite.visible = not moves.is_hidden(spy_id, 0)`
    #[func(gd_self)]
    fn is_hidden(this: Gd<Self>, unit_id: i64, team: i64) -> bool {
        this.value(|board| board.is_hidden(UnitId(unit_id), team))
            .unwrap_or(false)
    }

    /// [method duplicate_board] without the units hidden from `team`, or their claims and routes,
    /// and without saying whom other teams' units are hidden from. It is
    /// for an AI that does not cheat, or a save to send to a client.
    ///
    /// Example: `var text := moves.duplicate_board_for(0).save_state()`
    #[func(gd_self)]
    fn duplicate_board_for(this: Gd<Self>, team: i64) -> Gd<Self> {
        Self::on(Session::new(this.read(|board| board.duplicate_for(team))))
    }

    /// Whether `to` can be seen from `from`. Walls, shut doors, thin walls and high ground
    /// block sight, and units do not. See the rules `opaque_terrains`, `clear_terrains` and
    /// `eye_height`.
    ///
    /// Example: `var can_shoot := moves.has_sight(archer_cell, target_cell)`
    #[func(gd_self)]
    fn has_sight(this: Gd<Self>, from: Vector2i, to: Vector2i) -> bool {
        this.read(|board| board.has_sight(args::cell(from), args::cell(to)))
    }

    /// The cells in sight within `radius` grid steps of `from`, with the opaque ones that are seen.
    ///
    /// Example: `for cell in moves.visible_cells(hero_cell, 6): $Fog.erase_cell(cell)`
    #[func(gd_self)]
    fn visible_cells(this: Gd<Self>, from: Vector2i, radius: i64) -> Array<Vector2i> {
        let cells = this.value(|board| {
            Ok(board.visible_cells(args::cell(from), args::count(radius, "radius")?))
        });
        cell_array(&cells.unwrap_or_default())
    }

    /// The cells that the unit could strike with the action points that it has now. An `attack` is
    /// a Dictionary that may have `min_range` (1), `max_range` (1), `after_moving` (true),
    /// `needs_sight` (true), `needs_contact` (true if `max_range` is 1) and `max_height` (1 with
    /// contact, and otherwise no limit).
    ///
    /// Example: `var red_cells := moves.attack_cells(1, {"min_range": 2, "max_range": 3})`
    #[func(gd_self)]
    fn attack_cells(this: Gd<Self>, unit_id: i64, attack: Variant) -> Array<Vector2i> {
        let cells =
            this.value(|board| board.attack_cells(UnitId(unit_id), &attacks::attack(&attack)?));
        cell_array(&cells.unwrap_or_default())
    }

    /// The cells of the unit's range from which it could strike `target`, cheapest first.
    ///
    /// Example: `var places := moves.attack_origins(1, enemy_cell, {})`
    #[func(gd_self)]
    fn attack_origins(
        this: Gd<Self>,
        unit_id: i64,
        target: Vector2i,
        attack: Variant,
    ) -> Array<Vector2i> {
        let cells = this.value(|board| {
            board.attack_origins(
                UnitId(unit_id),
                args::cell(target),
                &attacks::attack(&attack)?,
            )
        });
        cell_array(&cells.unwrap_or_default())
    }

    /// The quote for this turn's move of the best trip to a cell from which the unit could strike
    /// `target`, with the trip's `turns` added. If only units bar the way, it goes as far as it can
    /// along the route that ignores them, and adds `blocked_by`. If the map bars it, it goes as
    /// near as it can, with `turns` 0.
    ///
    /// Example: `moves.confirm_move(enemy_id, moves.quote_approach(enemy_id, hero_cell, {}))`
    #[func(gd_self)]
    fn quote_approach(
        this: Gd<Self>,
        unit_id: i64,
        target: Vector2i,
        attack: Variant,
    ) -> VarDictionary {
        this.query(|board| {
            let approach = board.quote_approach(
                UnitId(unit_id),
                args::cell(target),
                &attacks::attack(&attack)?,
            )?;
            Ok(results::quote(&approach.quote)
                .with(Key::turns, approach.turns)
                .with_some(Key::blocked_by, approach.blocked_by))
        })
    }

    /// The danger zone of the unit `viewer_id`: what others could strike on their next turn, once
    /// it has moved, as far as its team knows.
    ///
    /// `attacks` maps unit ids to attacks. Its key `"all"` gives an attack to every known enemy
    /// that is not listed. Units that are hidden or not on the board are left out.
    ///
    /// Example: `var threats := moves.get_threats({"all": {}, archer_id: {"max_range": 4}}, 1)`
    #[func(gd_self)]
    fn get_threats(this: Gd<Self>, attacks: Variant, viewer_id: i64) -> Gd<TacticalMoveThreats> {
        TacticalMoveThreats::wrap(this.value(|board| {
            let viewer = UnitId(viewer_id);
            board.unit(viewer).map_err(|_| {
                Refusal::invalid(format!(
                    "viewer_id must name a unit on the board, not a team, and no unit has the id \
                     {viewer}"
                ))
            })?;
            let (listed, for_all) = attacks::attacks(&attacks)?;
            board.threats(viewer, &listed, for_all.as_ref())
        }))
    }
}
