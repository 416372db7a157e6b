//! The textures of the overlays' fog. A texture has a texel for each cell, stored level by level.

use godot::prelude::*;
use tactical_move_core::{Cell, Height, Rect};

use super::TacticalMoveNodeTools;
use super::drawing::cells_in;
use super::slabs::slab;
use crate::cells::CellVector;
use crate::payload::vector;
use crate::session::BoardAccess;
use crate::transaction::MoveTransaction3i;

/// What a fog texture holds for a cell. `fog.gdshaderinc` has the same numbers.
#[derive(Clone, Copy)]
enum Fog {
    OffMap = 0,
    Seen = 1,
    Explored = 2,
    Unexplored = 3,
}

/// The cells that a texture covers.
#[derive(Clone, Copy)]
struct Volume {
    first: Vector3i,
    size: Vector3i,
}

impl Volume {
    fn around(cells: &[Cell]) -> Self {
        let corners =
            Rect::around(cells.iter().copied()).map(|rect| rect.corners().map(Vector3i::from_cell));
        let [first, last] = corners.unwrap_or([Vector3i::ZERO, -Vector3i::ONE]);
        Self {
            first,
            size: last - first + Vector3i::ONE,
        }
    }

    /// The index of a cell's texel, or None if the cell is outside the volume.
    fn texel_of(self, cell: Cell) -> Option<usize> {
        let [at, first, size] = [Vector3i::from_cell(cell), self.first, self.size]
            .map(|vector| vector.to_array().map(i64::from));
        let along =
            |axis: usize| Some(at[axis] - first[axis]).filter(|at| (0..size[axis]).contains(at));
        Some(((along(1)? * size[2] + along(2)?) * size[0] + along(0)?) as usize)
    }

    /// Sets the fog of `cells`, skipping the cells that are not drawn.
    fn cover(self, fog: &mut [u8], cells: &[Cell], with: Fog) {
        for index in cells.iter().filter_map(|&cell| self.texel_of(cell)) {
            if let Some(texel) = fog
                .get_mut(index)
                .filter(|texel| **texel != Fog::OffMap as u8)
            {
                *texel = with as u8;
            }
        }
    }
}

#[godot_api(secondary)]
impl TacticalMoveNodeTools {
    // The first cell and the size of the drawn part of the map, and a byte of fog for each cell as
    // if nothing had been explored. Unless the map is flat, also returns each cell's foot and top.
    #[func]
    fn map_texels(moves: Gd<MoveTransaction3i>, lifts: VarDictionary, top_level: i64) -> VarArray {
        moves.read(|board| {
            // A tall wall is drawn up to the cut, though its cell is above the cut.
            let is_drawn = |&cell: &Cell| {
                let base = board.base(cell).unwrap_or_default().to_f64();
                i64::from(cell.level) <= top_level || base < top_level as f64
            };
            let cells = Vec::from_iter(board.cells().into_iter().filter(is_drawn));
            let volume = Volume::around(&cells);
            let mut fog =
                vec![Fog::OffMap as u8; volume.size.to_array().iter().product::<i32>() as usize];
            let is_flat =
                !board.has_levels() && board.height_range() == (Height::ZERO, Height::ZERO);
            let mut slabs = vec![[0.0; 2]; if is_flat { 0 } else { fog.len() }];
            for (cell, index) in cells
                .iter()
                .filter_map(|&cell| Some((cell, volume.texel_of(cell)?)))
            {
                fog[index] = Fog::Unexplored as u8;
                if !is_flat {
                    let [foot, top] = slab(board, cell, &lifts);
                    let is_cut = i64::from(cell.level) > top_level;
                    slabs[index] = [foot, if is_cut { top_level as f32 } else { top }];
                }
            }
            let slabs = PackedFloat32Array::from(slabs.as_flattened()).to_byte_array();
            varray![
                volume.first,
                volume.size,
                &PackedByteArray::from(fog.as_slice()),
                &slabs
            ]
        })
    }

    // The uniforms with which the fog's shaders find a point's texel, in a texture that begins with
    // the cell `first`.
    #[func]
    fn texel_uniforms(moves: Gd<MoveTransaction3i>, first: Vector3i) -> VarDictionary {
        let grid = moves.read(|board| *board.grid());
        let cell_at = |position| vector(grid.at_axes(position)).to_vector2();
        // On staggered layouts two steps along an axis make one cell, so the vectors may hold
        // halves. Adding a quarter keeps the sums away from whole numbers, where rounding down is
        // unstable.
        let (along, across) = (cell_at([2, 0]) / 2.0, cell_at([0, 2]) / 2.0);
        let rounding = (cell_at([1, 0]) - along).coord_max(Vector2::ZERO);
        vdict! {
            "texel_along" => along,
            "texel_across" => across,
            "texel_origin" => rounding + Vector2::splat(0.25) - vector(first.to_cell()).to_vector2(),
        }
    }

    // Takes the first cell, the size and the fog from `map_texels`, and marks what a team sees and
    // has explored. `seen_cells` is null, or the game's own list in place of the team's.
    #[func]
    fn fog_texels(
        moves: Gd<MoveTransaction3i>,
        first: Vector3i,
        size: Vector3i,
        mut texels: PackedByteArray,
        team: i64,
        seen_cells: Variant,
    ) -> PackedByteArray {
        let (volume, fog) = (Volume { first, size }, texels.as_mut_slice());
        if seen_cells.is_nil() {
            moves.read(|board| {
                volume.cover(fog, &board.explored_cells(team), Fog::Explored);
                volume.cover(fog, &board.seen_cells(team), Fog::Seen);
            });
        } else {
            let on_map = fog.iter_mut().filter(|texel| **texel != Fog::OffMap as u8);
            on_map.for_each(|texel| *texel = Fog::Explored as u8);
            volume.cover(fog, &cells_in(&seen_cells), Fog::Seen);
        }
        texels
    }
}
