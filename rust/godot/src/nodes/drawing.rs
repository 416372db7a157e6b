//! Buffers for the helper nodes to draw from. They hold no rules, and are here only because a loop
//! over thousands of cells is too slow in GDScript.

use std::collections::BTreeSet;

use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tactical_move_core::{Board, Cell, Height, Profile, Rect, Relation, Size, TerrainName, UnitId};

use super::TacticalMoveNodeTools;
use crate::args::{self, Arg};
use crate::payload::{cell_array, vector};
use crate::session::{BoardAccess, Session};
use crate::settings;
use crate::transaction::MoveTransaction;

/// What a fog texture holds for a cell. `fog.gdshaderinc` has the same numbers.
#[derive(Clone, Copy)]
enum Fog {
    OffMap = 0,
    Seen = 1,
    Explored = 2,
    Unexplored = 3,
}

/// A cell as it is drawn.
struct Mark {
    along_axes: [i64; 2],
    surface: (Height, Option<TerrainName>),
    /// A bit for each side where the marked area ends, or meets a cliff.
    outer_sides: u8,
    /// The steps to the cells before and after this cell in the list, for a route.
    steps: [u8; 2],
}

/// A step along the axes as `mark.gdshaderinc` reads it. A long step keeps only its direction.
fn step_code(from: [i64; 2], to: [i64; 2]) -> u8 {
    let step = [to[0] - from[0], to[1] - from[1]];
    let longest = step[0].abs().max(step[1].abs()).max(2) as f64;
    let [a, b] = step.map(|length| (2.0 + 2.0 * length as f64 / longest).round() as u8);
    5 * a + b
}

fn marks(board: &Board, cells: &[Cell]) -> Vec<Mark> {
    let marked: FxHashSet<_> = cells.iter().copied().collect();
    let height = |cell| board.height(cell).unwrap_or_default();
    let axes = |position: usize| board.grid().to_axes(cells[position.min(cells.len() - 1)]);
    let mark = |(position, &cell): (usize, &Cell)| {
        let is_outer = |beside| !marked.contains(&beside) || height(beside) != height(cell);
        let sides = board.grid().neighbours(cell).enumerate();
        Mark {
            along_axes: axes(position),
            steps: [position.saturating_sub(1), position + 1]
                .map(|other| step_code(axes(position), axes(other))),
            surface: (
                height(cell),
                board.ground(cell).ok().map(|ground| ground.terrain.clone()),
            ),
            outer_sides: sides
                .map(|(side, beside)| u8::from(is_outer(beside)) << side)
                .sum(),
        }
    };
    cells.iter().enumerate().map(mark).collect()
}

fn cells_in(list: &Variant) -> Vec<Cell> {
    Arg::new(list, "cells").cells().unwrap_or_default()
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

/// The rectangle around some cells.
fn rect_around(cells: &[Cell]) -> Rect2i {
    Rect::around(cells.iter().copied()).map_or(Rect2i::default(), |rect| {
        let [first, last] = rect.corners().map(vector);
        Rect2i::new(first, last - first + Vector2i::ONE)
    })
}

/// The index of a cell's texel, in a texture that covers a rectangle around it.
fn texel_of(rect: Rect2i, cell: Cell) -> usize {
    let offset = vector(cell) - rect.position;
    (offset.y * rect.size.x + offset.x) as usize
}

fn cover(fog: &mut [u8], rect: Rect2i, cells: &[Cell], with: Fog) {
    let inside = cells
        .iter()
        .filter(|&&cell| rect.contains_point(vector(cell)));
    for &cell in inside {
        if let Some(texel) = fog.get_mut(texel_of(rect, cell)) {
            *texel = with as u8;
        }
    }
}

#[godot_api(secondary)]
impl TacticalMoveNodeTools {
    // The board's tile shape, layout and offset axis.
    #[func]
    fn get_grid(moves: Gd<MoveTransaction>) -> Vector3i {
        Vector3i::from_array(moves.read(|board| board.grid().settings()).map(i32::from))
    }

    // Changes whenever the map does, and not when a unit does. A copy has the same.
    #[func]
    fn get_map_version(moves: Gd<MoveTransaction>) -> i64 {
        moves.read(Board::map_version) as i64
    }

    // Changes with the board's revision, except when only the game's data is written.
    #[func]
    fn get_revision_without_data(moves: Gd<MoveTransaction>) -> i64 {
        moves.read(Board::revision_without_data) as i64
    }

    // The rule `fog`, without the Dictionary of all the rules.
    #[func]
    fn has_fog(moves: Gd<MoveTransaction>) -> bool {
        moves.read(|board| board.rules().sight.fog)
    }

    // The `size` of a unit's profile, or 1 for no unit.
    #[func]
    fn size_of(moves: Gd<MoveTransaction>, unit_id: i64) -> Variant {
        let size = moves.read(|board| board.unit(UnitId(unit_id)).map(|unit| unit.profile.size));
        settings::describe_size(size.unwrap_or(Size::ONE))
    }

    #[func]
    fn cell_at_axes(moves: Gd<MoveTransaction>, position: Vector2i) -> Vector2i {
        vector(moves.read(|board| board.grid().at_axes(position.to_array())))
    }

    // What a team knows, as far as ranges and routes depend on it. A spectator's team is null.
    #[func]
    fn copy_to_draw(moves: Gd<MoveTransaction>, team: Variant) -> Gd<MoveTransaction> {
        let copy = moves.read(|board| match team.try_to() {
            Ok(team) => board.duplicate_to_draw(team),
            Err(_) => board.duplicate(),
        });
        MoveTransaction::on(Session::new(copy))
    }

    // Removes the cells that a unit cannot enter. Occupied cells stay. For no unit, the default
    // profile is asked.
    #[func]
    fn without_walls(moves: Gd<MoveTransaction>, cells: Variant, unit_id: i64) -> Array<Vector2i> {
        cell_array(&moves.read(|board| without_walls(board, cells_in(&cells), UnitId(unit_id))))
    }

    // The units that cover any cell within some steps of a cell along both axes.
    #[func]
    fn units_near(moves: Gd<MoveTransaction>, cell: Vector2i, steps: u8) -> PackedInt64Array {
        let offsets = || -i32::from(steps)..=i32::from(steps);
        moves.read(|board| {
            let [a, b] = board
                .grid()
                .to_axes(args::cell(cell))
                .map(|position| position as i32);
            let near = offsets()
                .flat_map(|x| offsets().map(move |y| [a.saturating_add(x), b.saturating_add(y)]));
            let ids = near.filter_map(|position| board.unit_at(board.grid().at_axes(position)));
            BTreeSet::from_iter(ids)
                .into_iter()
                .map(|id| id.0)
                .collect()
        })
    }

    // The terrain of the river or road between two cells, or "".
    #[func]
    fn edge_terrain(moves: Gd<MoveTransaction>, a: Vector2i, b: Vector2i) -> GString {
        moves.read(|board| {
            let edge = board.edge(args::cell(a), args::cell(b));
            GString::from(edge.map_or("", |edge| edge.ground.terrain.as_str()))
        })
    }

    // The cells that `get_threats` has for any unit of a team.
    #[func]
    fn team_danger(moves: Gd<MoveTransaction>, attacks: Variant, team: i64) -> Array<Vector2i> {
        let attacks = args::attacks::attacks(&attacks);
        let cells = moves.value(|board| {
            let (listed, for_all) = attacks?;
            let mut cells = BTreeSet::new();
            for (position, id) in board.team_units(team).into_iter().enumerate() {
                // A unit that stands well clear of the danger holds no enemy back.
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

    // Removes from the cells that a unit could strike its range, its own side's units and bare walls.
    #[func]
    fn worth_striking(
        moves: Gd<MoveTransaction>,
        cells: Variant,
        unit_id: i64,
        range: Variant,
    ) -> Array<Vector2i> {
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

    // MultiMesh buffers with an instance on each cell, along the grid's axes. The custom data is the
    // outer sides, the two steps and the height. `lift` takes a height and a terrain to the offset of such a cell.
    // `batch_of` takes a cell to the key of its buffer. If that is unset, the one key is null.
    #[func]
    fn instances(
        moves: Gd<MoveTransaction>,
        cells: Variant,
        lift: Callable,
        batch_of: Callable,
        is_3d: bool,
    ) -> VarDictionary {
        let cells = cells_in(&cells);
        let marks = moves.read(|board| marks(board, &cells));
        let mut lifts = FxHashMap::default();
        let (mut positions, mut buffers) = (VarDictionary::new(), Vec::<Vec<f32>>::new());
        let mut position_of = |key: Variant| {
            positions
                .get_or_insert(&key, positions.len() as i64)
                .to::<i64>() as usize
        };
        let only = batch_of.is_null().then(|| position_of(Variant::nil()));
        for (mark, cell) in marks.iter().zip(cells) {
            let (height, terrain) = &mark.surface;
            let up: Vector3 = *lifts.entry(&mark.surface).or_insert_with(|| {
                let terrain = terrain.as_ref().map_or("", TerrainName::as_str);
                let lift = lift.call(&[height.to_f64().to_variant(), terrain.to_variant()]);
                lift.try_to().unwrap_or_default()
            });
            let position =
                only.unwrap_or_else(|| position_of(batch_of.call(&[vector(cell).to_variant()])));
            buffers.resize_with(buffers.len().max(position + 1), Vec::new);
            let buffer = &mut buffers[position];
            let [a, b] = mark.along_axes.map(|position| position as f32);
            if is_3d {
                buffer.extend([1.0, 0.0, 0.0, a, 0.0, 1.0, 0.0, up.y, 0.0, 0.0, 1.0, b]);
            } else {
                buffer.extend([1.0, 0.0, 0.0, a + up.x, 0.0, 1.0, 0.0, b + up.y]);
            }
            buffer.extend([mark.outer_sides, mark.steps[0], mark.steps[1]].map(f32::from));
            buffer.push(height.to_f64() as f32);
        }
        let packed = buffers
            .iter()
            .map(|buffer| PackedFloat32Array::from(buffer.as_slice()).to_variant());
        positions.keys_array().iter_shared().zip(packed).collect()
    }

    // The map's rectangle, a byte of fog for each cell in it as if nothing had been explored and,
    // unless the map is flat, a height.
    #[func]
    fn map_texels(moves: Gd<MoveTransaction>) -> VarArray {
        moves.read(|board| {
            let cells = board.cells();
            let rect = rect_around(&cells);
            let mut fog = vec![Fog::OffMap as u8; rect.area() as usize];
            cover(&mut fog, rect, &cells, Fog::Unexplored);
            let mut heights = Vec::new();
            if board.height_range() != (Height::ZERO, Height::ZERO) {
                heights.resize(fog.len(), 0.0);
                for &cell in &cells {
                    let height = board.height(cell).unwrap_or_default();
                    heights[texel_of(rect, cell)] = height.to_f64() as f32;
                }
            }
            let heights = PackedFloat32Array::from(heights.as_slice());
            varray![rect, &PackedByteArray::from(fog.as_slice()), &heights]
        })
    }

    // The uniforms with which the fog's shaders find a point's texel, in a texture of a rectangle.
    #[func]
    fn texel_uniforms(moves: Gd<MoveTransaction>, rect: Rect2i) -> VarDictionary {
        let grid = moves.read(|board| *board.grid());
        let cell_at = |position| vector(grid.at_axes(position)).to_vector2();
        // On staggered layouts two steps along an axis are one cell, so these are halves. The quarter
        // keeps the sums away from the whole numbers that they are rounded down to.
        let (along, across) = (cell_at([2, 0]) / 2.0, cell_at([0, 2]) / 2.0);
        let rounding = (cell_at([1, 0]) - along).coord_max(Vector2::ZERO);
        vdict! {
            "texel_along" => along,
            "texel_across" => across,
            "texel_origin" => rounding + Vector2::splat(0.25) - rect.position.to_vector2(),
        }
    }

    // Takes the rectangle and the fog from `map_texels`, and marks what a team sees and has
    // explored. `seen_cells` is null, or the game's own list in place of the team's.
    #[func]
    fn fog_texels(
        moves: Gd<MoveTransaction>,
        rect: Rect2i,
        mut texels: PackedByteArray,
        team: i64,
        seen_cells: Variant,
    ) -> PackedByteArray {
        let fog = texels.as_mut_slice();
        if seen_cells.is_nil() {
            moves.read(|board| {
                cover(fog, rect, &board.explored_cells(team), Fog::Explored);
                cover(fog, rect, &board.seen_cells(team), Fog::Seen);
            });
        } else {
            let on_map = fog.iter_mut().filter(|texel| **texel != Fog::OffMap as u8);
            on_map.for_each(|texel| *texel = Fog::Explored as u8);
            let mut seen = cells_in(&seen_cells);
            moves.read(|board| seen.retain(|&cell| board.ground(cell).is_ok()));
            cover(fog, rect, &seen, Fog::Seen);
        }
        texels
    }
}
