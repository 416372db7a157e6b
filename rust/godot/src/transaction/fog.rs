//! Sight, fog and hidden units.

use godot::prelude::*;
use tactical_move_core::UnitId;
use tactical_move_twin::twinned;

use super::units::edit_unit;
use super::{MoveTransaction, MoveTransaction3i};
use crate::args::{self, Arg};
use crate::log;
use crate::payload::{Value, cell_array, packed_ids};
use crate::raw::WithDefault;
use crate::session::{BoardAccess, Session};

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// Hides a unit from another team, or shows the unit again. This is stealth, and works with or
    /// without the rule `fog`: the unit is hidden even in plain sight.
    ///
    /// Every query about that team's units is answered as if the hidden unit were not there. A move
    /// that bumps into the hidden unit, or is ambushed, stops and reveals the unit.
    ///
    /// Example: `moves.set_hidden(spy_id, 0, true)`
    #[func(gd_self)]
    fn set_hidden(this: Gd<Self>, unit_id: i64, team: i64, hidden: bool) -> VarDictionary {
        this.write(|board| board.set_hidden(UnitId(unit_id), team, hidden))
    }

    /// Whether the unit is hidden from `team`, by [method set_hidden] or by the rule `fog`.
    ///
    /// Example: `sprite.visible = not moves.is_hidden(spy_id, 0)`
    #[func(gd_self)]
    fn is_hidden(this: Gd<Self>, unit_id: i64, team: i64) -> bool {
        this.value(|board| board.is_hidden(UnitId(unit_id), team))
            .unwrap_or(false)
    }

    /// The ids of the enemies that are not hidden from `team`, ascending.
    ///
    /// Example: `var targets := moves.get_known_enemies(1)`
    #[func(gd_self)]
    fn get_known_enemies(this: Gd<Self>, team: i64) -> PackedInt64Array {
        packed_ids(this.read(|board| board.known_enemies(team)))
    }

    /// The unit whose footprint covers `cell`, or 0 if the cell is empty or the unit is hidden from
    /// `team`. Use this method for clicks and for an AI.
    ///
    /// Example: `selected = moves.known_unit_at(clicked, 0)`
    #[func(gd_self)]
    fn known_unit_at(this: Gd<Self>, cell: Vector2i, team: i64) -> i64 {
        let this = this.with_cells();
        this.read(|board| board.known_unit_at(args::cell(cell), team))
            .map_or(0, |id| id.0)
    }

    /// Where `team` last saw the units that are now out of sight, as a Dictionary from unit ids to
    /// cells. An entry is removed when the team sees the unit, or would see the unit if it were
    /// still there. Trips and approaches keep clear of these cells where they can.
    ///
    /// Example: `for cell: Vector2i in moves.get_last_seen(0).values(): highlight(cell)`
    #[func(gd_self)]
    fn get_last_seen(this: Gd<Self>, team: i64) -> VarDictionary {
        let this = this.with_cells();
        let entries = this.read(|board| board.last_seen(team)).into_iter();
        entries
            .map(|(id, cell)| (id.0.to_variant(), cell.variant()))
            .collect()
    }

    /// Gives `team` and its allies a look at `cells`, as for a flare or a shot from the dark. Under
    /// the rule `fog` the cells are explored and known as they are now. Each unit on the cells
    /// stays known until its next move, unless [method set_hidden] hides the unit.
    ///
    /// Example: `moves.reveal(0, moves.get_unit(archer_id).cells)`
    #[func(gd_self)]
    fn reveal(this: Gd<Self>, team: i64, cells: Variant) -> VarDictionary {
        let this = this.with_cells();
        let cells = Arg::new(&cells, "cells").cells();
        this.write(|board| board.reveal(team, &cells?))
    }

    /// Sets how far a unit sees. At -1 the unit uses its profile's `vision`, or else the rule
    /// `vision`.
    ///
    /// Example: `moves.set_vision(1, 8)`
    #[func(gd_self)]
    fn set_vision(this: Gd<Self>, unit_id: i64, radius: i64) -> VarDictionary {
        let radius = Arg::new(&radius.to_variant(), "radius").own_radius();
        this.write(edit_unit(unit_id, |board, id| {
            board.set_vision(id, radius?)
        }))
    }

    /// The cells that the units of `team` and of its allies see now, by row and then by column.
    ///
    /// Example: `for cell in moves.get_seen_cells(0): highlight(cell)`
    #[func(gd_self)]
    fn get_seen_cells(this: Gd<Self>, team: i64) -> Array<Vector2i> {
        let this = this.with_cells();
        cell_array(&this.read(|board| board.seen_cells(team)))
    }

    /// Every cell that `team` has seen while the rule `fog` was on, by row and then by column.
    /// Includes the cells seen from each step of a move, the cells that allies saw for the team,
    /// and the cells given to [method reveal]. An erased cell stays in the list until the team has
    /// seen the gap.
    ///
    /// A copy from [method duplicate_board_for] has only its own team's explored cells.
    ///
    /// Example: `print(moves.get_explored_cells(0).size())`
    #[func(gd_self)]
    fn get_explored_cells(this: Gd<Self>, team: i64) -> Array<Vector2i> {
        let this = this.with_cells();
        cell_array(&this.read(|board| board.explored_cells(team)))
    }

    /// [method duplicate_board] with only what `team` knows, for an AI that does not cheat, or a
    /// save to send to a client.
    ///
    /// The copy lacks the units that are hidden from the team, and has each cell as the team last
    /// saw it. The copy does not say what other teams see or remember. The data of the team's own
    /// and allied units stays. Of all other data, only the keys in the Array `public_keys` stay.
    ///
    /// Example: `var text := moves.duplicate_board_for(0, ["hp"]).save_state()`
    #[func(gd_self)]
    fn duplicate_board_for(
        this: Gd<Self>,
        team: i64,
        #[opt(default = godot::meta::owned_into_arg(WithDefault::no_items()))]
        public_keys: WithDefault,
    ) -> Gd<Self> {
        let keys = Arg::new(public_keys.variant(), "public_keys").list(|key| key.text());
        let keys = log::if_refused(keys).unwrap_or_default();
        Self::on(Session::new(
            this.read(|board| board.duplicate_for(team, &keys)),
        ))
    }

    /// Whether `to` can be seen from `from`. Walls, shut doors, thin walls and high ground
    /// block sight, and units do not. See the rules `opaque_terrains`, `clear_terrains`,
    /// `eye_height` and `obstacle_heights`.
    ///
    /// Example: `var can_shoot := moves.has_sight(archer_cell, target_cell)`
    #[func(gd_self)]
    fn has_sight(this: Gd<Self>, from: Vector2i, to: Vector2i) -> bool {
        let this = this.with_cells();
        this.read(|board| board.has_sight(args::cell(from), args::cell(to)))
    }

    /// The cells in sight within `radius` of `from`, including the opaque cells that are seen. The
    /// rule `sight_distance` says how the radius is measured.
    ///
    /// Example: `for cell in moves.visible_cells(hero_cell, 6): $Fog.erase_cell(cell)`
    #[func(gd_self)]
    fn visible_cells(this: Gd<Self>, from: Vector2i, radius: i64) -> Array<Vector2i> {
        let this = this.with_cells();
        let cells = this.value(|board| {
            Ok(board.visible_cells(args::cell(from), args::count(radius, "radius")?))
        });
        cell_array(&cells.unwrap_or_default())
    }

    /// The fewest steps between two cells on an empty grid, with diagonals if the rules allow them.
    ///
    /// Example: `var is_near := moves.get_distance(hero_cell, enemy_cell) <= 3`
    #[func(gd_self)]
    fn get_distance(this: Gd<Self>, from: Vector2i, to: Vector2i) -> i64 {
        let this = this.with_cells();
        this.read(|board| board.distance(args::cell(from), args::cell(to))) as i64
    }

    /// The cells of a straight line, ends included, whatever is on them.
    ///
    /// Example: `show_route(moves.get_line(archer_cell, target_cell))`
    #[func(gd_self)]
    fn get_line(this: Gd<Self>, from: Vector2i, to: Vector2i) -> Array<Vector2i> {
        let this = this.with_cells();
        let cells = this.value(|board| board.line(args::cell(from), args::cell(to)));
        cell_array(&cells.unwrap_or_default())
    }
}
