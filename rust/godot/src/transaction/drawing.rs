//! Buffers for the helper nodes to draw from. They hold no rules, and are here only because a loop
//! over thousands of cells is too slow in GDScript. None of these methods is part of the API.

use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tactical_move_core::{Board, Cell, Height, Profile, Rect, Size, TerrainName, UnitId};

use super::MoveTransaction;
use crate::args::Arg;
use crate::payload::{cell_array, vector};
use crate::session::{BoardAccess, Session};
use crate::settings;

/// What a fog texture holds for a cell. The shaders in `shared/shaders.gd` have the same numbers.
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
}

fn marks(board: &Board, cells: &[Cell]) -> Vec<Mark> {
    let marked: FxHashSet<_> = cells.iter().copied().collect();
    let height = |cell| board.height(cell).unwrap_or_default();
    let mark = |&cell: &Cell| {
        let is_outer = |beside| !marked.contains(&beside) || height(beside) != height(cell);
        let sides = board.grid().neighbours(cell).enumerate();
        Mark {
            along_axes: board.grid().to_axes(cell),
            surface: (
                height(cell),
                board.ground(cell).ok().map(|ground| ground.terrain.clone()),
            ),
            outer_sides: sides
                .map(|(side, beside)| u8::from(is_outer(beside)) << side)
                .sum(),
        }
    };
    cells.iter().map(mark).collect()
}

fn cells_in(list: &Variant) -> Vec<Cell> {
    Arg::new(list, "cells").cells().unwrap_or_default()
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
impl MoveTransaction {
    // The board's tile shape, layout and offset axis.
    #[func(gd_self, rename = _get_grid)]
    fn get_grid(this: Gd<Self>) -> Vector3i {
        Vector3i::from_array(this.read(|board| board.grid().settings()).map(i32::from))
    }

    // Changes whenever the map does, and not when a unit does. A copy has the same.
    #[func(gd_self, rename = _get_map_version)]
    fn get_map_version(this: Gd<Self>) -> i64 {
        this.read(Board::map_version) as i64
    }

    // The rule `fog`, without the Dictionary of all the rules.
    #[func(gd_self, rename = _has_fog)]
    fn has_fog(this: Gd<Self>) -> bool {
        this.read(|board| board.rules().sight.fog)
    }

    // The `size` of a unit's profile, or 1 for no unit.
    #[func(gd_self, rename = _size_of)]
    fn size_of(this: Gd<Self>, unit_id: i64) -> Variant {
        let size = this.read(|board| board.unit(UnitId(unit_id)).map(|unit| unit.profile.size));
        settings::describe_size(size.unwrap_or(Size::ONE))
    }

    #[func(gd_self, rename = _cell_at_axes)]
    fn cell_at_axes(this: Gd<Self>, position: Vector2i) -> Vector2i {
        vector(this.read(|board| board.grid().at_axes(position.to_array())))
    }

    // What a team knows, as far as ranges and routes depend on it.
    #[func(gd_self, rename = _copy_to_draw)]
    fn copy_to_draw(this: Gd<Self>, team: i64) -> Gd<Self> {
        Self::on(Session::new(
            this.read(|board| board.duplicate_to_draw(team)),
        ))
    }

    // Those of some cells that have a unit on them, or that one cell of this unit could be on. For
    // no unit, the default profile is asked.
    #[func(gd_self, rename = _without_walls)]
    fn without_walls(this: Gd<Self>, cells: Variant, unit_id: i64) -> Array<Vector2i> {
        let mut cells = cells_in(&cells);
        this.read(|board| {
            let own = board
                .unit(UnitId(unit_id))
                .map(|unit| (*unit.profile).clone());
            let profile = Profile {
                size: Size::ONE,
                ..own.unwrap_or_default()
            };
            let mut is_open = board
                .open_among(&cells, profile)
                .unwrap_or_default()
                .into_iter();
            cells.retain(|&cell| is_open.next() == Some(true) || board.unit_at(cell).is_some());
        });
        cell_array(&cells)
    }

    // A MultiMesh's buffer with one instance on each cell, along the grid's axes, and with its
    // outer sides as custom data. `lift` takes a height and a terrain to the offset of such a
    // cell.
    #[func(gd_self, rename = _instances)]
    fn instances(
        this: Gd<Self>,
        cells: Variant,
        lift: Callable,
        is_3d: bool,
    ) -> PackedFloat32Array {
        let marks = this.read(|board| marks(board, &cells_in(&cells)));
        let mut lifts = FxHashMap::default();
        let mut buffer = Vec::with_capacity(16 * marks.len());
        for Mark {
            along_axes,
            surface,
            outer_sides,
        } in &marks
        {
            let (height, terrain) = surface;
            let up: Vector3 = *lifts.entry(surface).or_insert_with(|| {
                let terrain = terrain.as_ref().map_or("", TerrainName::as_str);
                let lift = lift.call(&[height.to_f64().to_variant(), terrain.to_variant()]);
                lift.try_to().unwrap_or_default()
            });
            let [a, b] = along_axes.map(|position| position as f32);
            if is_3d {
                buffer.extend([1.0, 0.0, 0.0, a, 0.0, 1.0, 0.0, up.y, 0.0, 0.0, 1.0, b]);
            } else {
                buffer.extend([1.0, 0.0, 0.0, a + up.x, 0.0, 1.0, 0.0, b + up.y]);
            }
            buffer.extend([f32::from(*outer_sides), 0.0, 0.0, 0.0]);
        }
        buffer.as_slice().into()
    }

    // The map's rectangle, a byte of fog for each cell in it as if nothing had been explored and,
    // unless the map is flat, a height.
    #[func(gd_self, rename = _map_texels)]
    fn map_texels(this: Gd<Self>) -> VarArray {
        this.read(|board| {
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

    // Takes the rectangle and the fog from `_map_texels`, and marks what a team sees and has
    // explored. `seen_cells` is null, or the game's own list in place of the team's.
    #[func(gd_self, rename = _fog_texels)]
    fn fog_texels(
        this: Gd<Self>,
        rect: Rect2i,
        mut texels: PackedByteArray,
        team: i64,
        seen_cells: Variant,
    ) -> PackedByteArray {
        let fog = texels.as_mut_slice();
        if seen_cells.is_nil() {
            this.read(|board| {
                cover(fog, rect, &board.explored_cells(team), Fog::Explored);
                cover(fog, rect, &board.seen_cells(team), Fog::Seen);
            });
        } else {
            let on_map = fog.iter_mut().filter(|texel| **texel != Fog::OffMap as u8);
            on_map.for_each(|texel| *texel = Fog::Explored as u8);
            let mut seen = cells_in(&seen_cells);
            this.read(|board| seen.retain(|&cell| board.ground(cell).is_ok()));
            cover(fog, rect, &seen, Fog::Seen);
        }
        texels
    }
}
