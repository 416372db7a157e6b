//! Units and their action points.

use godot::prelude::*;
use tactical_move_core::{Board, Choice, Owner, Relation, Result, UnitId, UnitRecord};
use tactical_move_twin::twinned;

use super::{MoveTransaction, MoveTransaction3i};
use crate::args::{self, Arg};
use crate::cells::CellVector;
use crate::key::Key;
use crate::payload::{Payload, data_dictionary, packed_ids};
use crate::session::BoardAccess;
use crate::settings;
use crate::unit_record;

/// A command that edits a unit, and returns the unit's new cell and action points.
pub(super) fn edit_unit(
    id: i64,
    edit: impl FnOnce(&mut Board, UnitId) -> Result<()>,
) -> impl FnOnce(&mut Board) -> Result<Payload> {
    move |board| edit(board, UnitId(id)).and_then(|()| edited(board, UnitId(id)))
}

fn edited(board: &Board, id: UnitId) -> Result<Payload> {
    let unit = board.unit(id)?;
    Ok(Payload::ok()
        .with(Key::unit_id, id)
        .with(Key::cell, unit.cell)
        .with(Key::remaining_ap, unit.ap))
}

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// Adds a unit at full action points. `unit_id` is any positive int, such as a Node's instance
    /// id (a RefCounted's is negative). `profile` is a [MovementProfile], a Dictionary of its
    /// properties, or null. Other teams are enemies, unless they are allied.
    ///
    /// Like every unit edit, returns `unit_id`, `cell` and `remaining_ap`. Refuses with
    /// `ALREADY_PLACED`, `OUT_OF_BOUNDS`, `TARGET_OCCUPIED`, or `TERRAIN_FORBIDDEN` for a cell that
    /// the unit could not enter. `force` allows such a cell, as for a turret on a wall.
    ///
    /// Example: `moves.add_unit(1, Vector2i(0, 0), 5, {"blocked_terrains": ["water"]})`
    #[func(gd_self)]
    fn add_unit(
        this: Gd<Self>,
        unit_id: i64,
        cell: Vector2i,
        max_ap: i64,
        profile: Variant,
        #[opt(default = 0)] team: i64,
        #[opt(default = false)] force: bool,
    ) -> VarDictionary {
        let this = this.with_cells();
        let profile = settings::check_team(&profile, team).and(settings::profile(&profile));
        this.write(edit_unit(unit_id, |board, id| {
            let record = UnitRecord::new(args::cell(cell), max_ap, profile?, team);
            board.add_unit_from(Some(id), record, force).map(drop)
        }))
    }

    /// Adds a whole unit as one write. `record` has any of the keys of [method get_unit], and needs
    /// `cell` and `max_ap`. With no `unit_id`, the unit gets an id above every id that the board
    /// has had, though an undo gives the id back. The rest is as for [method add_unit].
    ///
    /// Example: `moves.add_unit_from({"cell": door, "max_ap": 5, "team": 1, "data": {"hp": 8}})`
    #[func(gd_self)]
    fn add_unit_from(
        this: Gd<Self>,
        record: Variant,
        #[opt(default = false)] force: bool,
    ) -> VarDictionary {
        let this = this.with_cells();
        let record = unit_record::read(&record);
        this.write(|board| {
            let (id, record) = record?;
            let id = board.add_unit_from(id, record, force)?;
            edited(board, id)
        })
    }

    /// Takes a unit off the board, with its claim, route and data. [method undo] brings the unit
    /// back.
    ///
    /// Example: `moves.remove_unit(fallen_id)`
    #[func(gd_self)]
    fn remove_unit(this: Gd<Self>, unit_id: i64) -> VarDictionary {
        this.write(|board| {
            board
                .remove_unit(UnitId(unit_id))
                .map(|()| Payload::ok().with(Key::unit_id, unit_id))
        })
    }

    /// Returns `unit_id`, `cell`, `cells`, `ap`, `max_ap`, `team`, `profile` and `data`, or refuses
    /// with `UNKNOWN_UNIT`. The result also has:
    ///
    /// - `vision`: what [method set_vision] set, or -1
    /// - `has_moved`: whether the unit has walked since its action points were refreshed or raised
    /// - `prepaid`: the cost that an interrupted or paused move paid for and did not use
    /// - `facing`: one of the four or six sides, counted clockwise from the side nearest to east
    /// - `initiative`, `charge` and `had_turn`, which decide when the unit's turn comes
    /// - `hidden_from`: the teams from which [method set_hidden] hides the unit
    ///
    /// [method add_unit_from] takes this result, and puts the same unit back.
    ///
    /// Example: `print(moves.get_unit(1).profile)`
    #[func(gd_self)]
    fn get_unit(this: Gd<Self>, unit_id: i64) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            let unit = board.unit(UnitId(unit_id))?;
            Ok(Payload::ok()
                .with(Key::unit_id, unit_id)
                .with(Key::cell, unit.cell)
                .with(Key::cells, board.cells_of(UnitId(unit_id))?.as_slice())
                .with(Key::ap, unit.ap)
                .with(Key::max_ap, unit.max_ap)
                .with(Key::team, unit.team)
                .with(
                    Key::profile,
                    settings::describe(&*unit.profile).to_variant(),
                )
                .with(Key::vision, unit.vision)
                .with(Key::has_moved, unit.has_moved)
                .with(Key::prepaid, unit.prepaid)
                .with(Key::facing, i64::from(unit.facing))
                .with(Key::initiative, unit.pace.initiative)
                .with(Key::charge, unit.pace.charge)
                .with(Key::had_turn, unit.pace.had_turn)
                .with(
                    Key::hidden_from,
                    PackedInt64Array::from(board.hidden_from(UnitId(unit_id))).to_variant(),
                )
                .with(
                    Key::data,
                    data_dictionary(board.data_of(Owner::Unit(UnitId(unit_id)))),
                ))
        })
    }

    /// The ids of all units, ascending. Hidden units are included.
    ///
    /// Example: `print(moves.get_unit_ids())`
    #[func(gd_self)]
    fn get_unit_ids(this: Gd<Self>) -> PackedInt64Array {
        packed_ids(this.read(Board::unit_ids))
    }

    /// The ids of a team's units, ascending. Hidden units are included.
    ///
    /// Example: `var has_lost := moves.get_team_units(0).is_empty()`
    #[func(gd_self)]
    fn get_team_units(this: Gd<Self>, team: i64) -> PackedInt64Array {
        packed_ids(this.read(|board| board.team_units(team)))
    }

    /// Whether the unit is on the board. Much cheaper than [method get_unit].
    ///
    /// Example: `if moves.has_unit(1): print("still standing")`
    #[func(gd_self)]
    fn has_unit(this: Gd<Self>, unit_id: i64) -> bool {
        this.read(|board| board.unit(UnitId(unit_id)).is_ok())
    }

    /// The unit's anchor cell. Much cheaper than [method get_unit]. For an unknown unit, logs an
    /// error and returns `Vector2i.MIN`, which is on no map.
    ///
    /// Example: `var cell := moves.get_unit_cell(1)`
    #[func(gd_self)]
    fn get_unit_cell(this: Gd<Self>, unit_id: i64) -> Vector2i {
        let this = this.with_cells();
        let cell = this.value(|board| Ok(board.unit(UnitId(unit_id))?.cell));
        cell.map_or(Vector2i::MIN, Vector2i::from_cell)
    }

    /// The unit's remaining action points. Much cheaper than [method get_unit]. For an unknown
    /// unit, logs an error and returns 0.
    ///
    /// Example: `label.text = "%d AP" % moves.get_unit_ap(1)`
    #[func(gd_self)]
    fn get_unit_ap(this: Gd<Self>, unit_id: i64) -> i64 {
        this.value(|board| Ok(board.unit(UnitId(unit_id))?.ap as i64))
            .unwrap_or(0)
    }

    /// The unit's team. Much cheaper than [method get_unit]. For an unknown unit, logs an error and
    /// returns -1.
    ///
    /// Example: `var is_ours := moves.get_unit_team(1) == 0`
    #[func(gd_self)]
    fn get_unit_team(this: Gd<Self>, unit_id: i64) -> i64 {
        this.value(|board| Ok(board.unit(UnitId(unit_id))?.team))
            .unwrap_or(-1)
    }

    /// The unit whose footprint covers `cell`, or 0. The unit may be hidden, so for a click use
    /// [method known_unit_at].
    ///
    /// Example: `var is_free := moves.unit_at(clicked) == 0`
    #[func(gd_self)]
    fn unit_at(this: Gd<Self>, cell: Vector2i) -> i64 {
        let this = this.with_cells();
        this.read(|board| board.unit_at(args::cell(cell)))
            .map_or(0, |id| id.0)
    }

    /// Spends action points on something other than a move. Refuses with `INSUFFICIENT_AP`,
    /// `required_ap` and `available_ap`.
    ///
    /// Example: `if moves.spend_ap(1, 2).ok: attack()`
    #[func(gd_self)]
    fn spend_ap(this: Gd<Self>, unit_id: i64, amount: i64) -> VarDictionary {
        this.write(edit_unit(unit_id, |board, id| board.spend_ap(id, amount)))
    }

    /// Sets a unit's action points, which may exceed the unit's maximum.
    ///
    /// Example: `moves.set_ap(1, 0)`
    #[func(gd_self)]
    fn set_ap(this: Gd<Self>, unit_id: i64, ap: i64) -> VarDictionary {
        this.write(edit_unit(unit_id, |board, id| board.set_ap(id, ap)))
    }

    /// Sets a unit's action points to its maximum.
    ///
    /// Example: `moves.refresh_ap(1)`
    #[func(gd_self)]
    fn refresh_ap(this: Gd<Self>, unit_id: i64) -> VarDictionary {
        this.write(edit_unit(unit_id, |board, id| board.refresh_ap(id)))
    }

    /// [method refresh_ap] for each unit of a team, as one history entry.
    ///
    /// Example: `moves.refresh_team(0)`
    #[func(gd_self)]
    fn refresh_team(this: Gd<Self>, team: i64) -> VarDictionary {
        this.write(|board| board.refresh_team(team))
    }

    /// Sets a unit's maximum action points. The remaining action points do not change.
    ///
    /// Example: `moves.set_max_ap(1, 7)`
    #[func(gd_self)]
    fn set_max_ap(this: Gd<Self>, unit_id: i64, max_ap: i64) -> VarDictionary {
        this.write(edit_unit(unit_id, |board, id| board.set_max_ap(id, max_ap)))
    }

    /// Replaces a unit's whole profile. To change a single key, start from the current profile. A
    /// new `size` must fit where the unit stands, and ends the unit's claim and route.
    ///
    /// Example:
    /// `moves.set_profile(1, moves.get_unit(1).profile.merged({"cost_multiplier": 0.5}, true))`
    #[func(gd_self)]
    fn set_profile(this: Gd<Self>, unit_id: i64, profile: Variant) -> VarDictionary {
        let read = settings::profile(&profile);
        this.write(edit_unit(unit_id, |board, id| {
            let read = read?;
            settings::check_team(&profile, board.unit(id)?.team)?;
            board.set_profile(id, read)
        }))
    }

    /// Moves a unit to another team. The remaining action points do not change.
    ///
    /// Example: `moves.set_team(recruit_id, 0)`
    #[func(gd_self)]
    fn set_team(this: Gd<Self>, unit_id: i64, team: i64) -> VarDictionary {
        this.write(edit_unit(unit_id, |board, id| board.set_team(id, team)))
    }

    /// Makes two teams `"allied"`, `"neutral"` or `"enemy"`, both ways. Allies pass each other as
    /// teammates do. Neutrals block as enemies do, and have no zone of control.
    ///
    /// Example: `moves.set_relation(0, 2, "allied")`
    #[func(gd_self)]
    fn set_relation(this: Gd<Self>, team_a: i64, team_b: i64, relation: Variant) -> VarDictionary {
        this.write(|board| {
            let mut chosen = Relation::Enemy;
            chosen.choose(Arg::new(&relation, "relation").position_among(chosen.names())?);
            board.set_relation(team_a, team_b, chosen)
        })
    }

    /// The relation between two teams. Teams are enemies until you say otherwise, and each team is
    /// its own ally.
    ///
    /// Example: `var may_attack := moves.get_relation(0, 2) == "enemy"`
    #[func(gd_self)]
    fn get_relation(this: Gd<Self>, team_a: i64, team_b: i64) -> GString {
        this.read(|board| board.relation(team_a, team_b))
            .name()
            .into()
    }

    /// Teleports a unit, free of charge, but never onto another unit or onto another unit's claim
    /// or route. Unless `force` is on, refuses a cell that the unit could not enter with
    /// `TERRAIN_FORBIDDEN`.
    ///
    /// Example: `moves.place_unit(1, portal_exit)`
    #[func(gd_self)]
    fn place_unit(
        this: Gd<Self>,
        unit_id: i64,
        cell: Vector2i,
        #[opt(default = false)] force: bool,
    ) -> VarDictionary {
        let this = this.with_cells();
        let place = if force {
            Board::place_unit_anywhere
        } else {
            Board::place_unit
        };
        this.write(edit_unit(unit_id, |board, id| {
            place(board, id, args::cell(cell))
        }))
    }

    /// Exchanges the cells of two units, under the rules of [method place_unit].
    ///
    /// Example: `moves.swap_units(1, 2)`
    #[func(gd_self)]
    fn swap_units(this: Gd<Self>, a: i64, b: i64) -> VarDictionary {
        this.write(|board| board.swap_units(UnitId(a), UnitId(b)))
    }
}
