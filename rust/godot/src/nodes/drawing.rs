//! The queries that the helper nodes need to draw a board. These functions hold no rules, and are
//! here only because a loop over thousands of cells is too slow in GDScript.

use std::collections::BTreeSet;

use godot::prelude::*;
use rustc_hash::FxHashSet;
use tactical_move_core::{Board, Cell, Profile, Relation, Size, UnitId};

use super::TacticalMoveNodeTools;
use crate::args::{self, Arg};
use crate::payload::{cell_array, vector};
use crate::session::{BoardAccess, Session};
use crate::settings;
use crate::transaction::{MoveTransaction, MoveTransaction3i};

pub fn cells_in(list: &Variant) -> Vec<Cell> {
    Arg::new(list, "cells").any_cells().unwrap_or_default()
}

fn without_walls(board: &Board, mut cells: Vec<Cell>, id: UnitId) -> Vec<Cell> {
    let own = board.unit(id).map(|unit| (*unit.profile).clone());
    let profile = Profile {
        size: Size::ONE,
        ..own.unwrap_or_default()
    };
    let mut is_open = board
        .open_among(&cells, profile)
        .unwrap_or_default()
        .into_iter();
    cells.retain(|&cell| is_open.next() == Some(true) || board.unit_at(cell).is_some());
    cells
}

#[godot_api(secondary)]
impl TacticalMoveNodeTools {
    // The board's tile shape, layout and offset axis.
    #[func]
    fn get_grid(moves: Gd<MoveTransaction3i>) -> Vector3i {
        Vector3i::from_array(moves.read(|board| board.grid().settings()).map(i32::from))
    }

    // Changes whenever the map does, and not when a unit does. A copy of the board has the same
    // version.
    #[func]
    fn get_map_version(moves: Gd<MoveTransaction3i>) -> i64 {
        moves.read(Board::map_version) as i64
    }

    // Changes with the board's revision, except when only the game's data is written.
    #[func]
    fn get_revision_without_data(moves: Gd<MoveTransaction3i>) -> i64 {
        moves.read(Board::revision_without_data) as i64
    }

    // The rule `fog`, without the Dictionary of all the rules.
    #[func]
    fn has_fog(moves: Gd<MoveTransaction3i>) -> bool {
        moves.read(|board| board.rules().sight.fog)
    }

    // The `size` of a unit's profile, or 1 for no unit.
    #[func]
    fn size_of(moves: Gd<MoveTransaction3i>, unit_id: i64) -> Variant {
        let size = moves.read(|board| board.unit(UnitId(unit_id)).map(|unit| unit.profile.size));
        settings::describe_size(size.unwrap_or(Size::ONE))
    }

    #[func]
    fn cell_at_axes(moves: Gd<MoveTransaction3i>, position: Vector2i) -> Vector2i {
        vector(moves.read(|board| board.grid().at_axes(position.to_array())))
    }

    // A copy of the board with as much of a team's knowledge as ranges and routes need. A
    // spectator's team is null.
    #[func]
    fn copy_to_draw(moves: Gd<MoveTransaction3i>, team: Variant) -> Gd<MoveTransaction> {
        let copy = moves.read(|board| match team.try_to() {
            Ok(team) => board.duplicate_to_draw(team),
            Err(_) => board.duplicate(),
        });
        MoveTransaction::on(Session::new(copy))
    }

    // Removes the cells that a unit cannot enter. Occupied cells stay. For no unit, the default
    // profile is asked.
    #[func]
    fn without_walls(
        moves: Gd<MoveTransaction3i>,
        cells: Variant,
        unit_id: i64,
    ) -> Array<Vector3i> {
        cell_array(&moves.read(|board| without_walls(board, cells_in(&cells), UnitId(unit_id))))
    }

    // The units that cover any cell within `steps` of `cell` along both axes, on the same level.
    #[func]
    fn units_near(moves: Gd<MoveTransaction3i>, cell: Vector3i, steps: u8) -> PackedInt64Array {
        let offsets = || -i32::from(steps)..=i32::from(steps);
        moves.read(|board| {
            let [a, b] = board
                .grid()
                .to_axes(args::cell(cell))
                .map(|position| position as i32);
            let near = offsets()
                .flat_map(|x| offsets().map(move |y| [a.saturating_add(x), b.saturating_add(y)]));
            let ids = near.filter_map(|position| {
                board.unit_at(board.grid().at_axes(position).on_level(cell.y))
            });
            BTreeSet::from_iter(ids)
                .into_iter()
                .map(|id| id.0)
                .collect()
        })
    }

    // The two cells beside each thin wall, as consecutive items.
    #[func]
    fn thin_walls(moves: Gd<MoveTransaction3i>) -> Array<Vector3i> {
        cell_array(moves.read(Board::thin_walls).as_flattened())
    }

    // The terrain of the river or road between two cells, or "".
    #[func]
    fn edge_terrain(moves: Gd<MoveTransaction3i>, a: Vector3i, b: Vector3i) -> GString {
        moves.read(|board| {
            let edge = board.edge(args::cell(a), args::cell(b));
            GString::from(edge.map_or("", |edge| edge.ground.terrain.as_str()))
        })
    }

    // The cells that `get_threats` has for any unit of a team.
    #[func]
    fn team_danger(moves: Gd<MoveTransaction3i>, attacks: Variant, team: i64) -> Array<Vector3i> {
        let attacks = args::attacks::attacks(&attacks);
        let cells = moves.value(|board| {
            let (listed, for_all) = attacks?;
            let mut cells = BTreeSet::new();
            for (position, id) in board.team_units(team).into_iter().enumerate() {
                // A unit outside the danger and not beside it blocks no enemy, so its query is
                // skipped.
                let mut around = board
                    .cells_of(id)?
                    .into_iter()
                    .flat_map(|cell| board.grid().neighbours(cell));
                if position == 0 || around.any(|cell| cells.contains(&cell)) {
                    let threats = board.threats(id, &listed, for_all.as_ref())?;
                    cells.extend(threats.counts().into_iter().map(|(cell, _)| cell));
                }
            }
            Ok(without_walls(board, Vec::from_iter(cells), UnitId(0)))
        });
        cell_array(&cells.unwrap_or_default())
    }

    // Filters the cells that a unit could strike. Removes the unit's range, the cells of its own
    // and allied units, and unoccupied walls.
    #[func]
    fn worth_striking(
        moves: Gd<MoveTransaction3i>,
        cells: Variant,
        unit_id: i64,
        range: Variant,
    ) -> Array<Vector3i> {
        let range = FxHashSet::from_iter(cells_in(&range));
        cell_array(&moves.read(|board| {
            let team_of = |id| Some(board.unit(id).ok()?.team);
            let is_friend = |cell| {
                let teams = team_of(UnitId(unit_id)).zip(board.unit_at(cell).and_then(team_of));
                teams.is_some_and(|(own, other)| board.relation(own, other) == Relation::Allied)
            };
            let mut cells = without_walls(board, cells_in(&cells), UnitId(0));
            cells.retain(|&cell| !range.contains(&cell) && !is_friend(cell));
            cells
        }))
    }
}
