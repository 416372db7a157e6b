//! The buffers of the overlays' marks, with an instance for each marked cell.

use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tactical_move_core::{Board, Cell, Height, TerrainName};

use super::TacticalMoveNodeTools;
use super::drawing::cells_in;
use crate::cells::CellVector;
use crate::session::BoardAccess;
use crate::transaction::MoveTransaction3i;

/// The data needed to draw a marked cell.
struct Mark {
    along_axes: [i64; 2],
    surface: (Height, Option<TerrainName>),
    /// A bit for each side where the marked area ends, or meets a cliff.
    outer_sides: u8,
    /// The steps to the cells before and after this cell in the list, for a route.
    steps: [u8; 2],
    /// How far the side of the cell reaches down.
    cliff: f64,
}

/// Encodes a step along the axes for `mark.gdshaderinc`. A long step keeps only its direction.
fn step_code(from: [i64; 2], to: [i64; 2]) -> u8 {
    let step = [to[0] - from[0], to[1] - from[1]];
    let longest = step[0].abs().max(step[1].abs()).max(2) as f64;
    let [a, b] = step.map(|length| (2.0 + 2.0 * length as f64 / longest).round() as u8);
    5 * a + b
}

fn marks(board: &Board, cells: &[Cell]) -> Vec<Mark> {
    let marked: FxHashSet<_> = cells.iter().copied().collect();
    let height = |cell: Cell| board.height(cell).unwrap_or(Height::of_level(cell.level));
    let (lowest, _) = board.height_range();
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
            cliff: height(cell).to_f64() - board.base(cell).unwrap_or(lowest).max(lowest).to_f64(),
            outer_sides: sides
                .map(|(side, beside)| u8::from(is_outer(beside)) << side)
                .sum(),
        }
    };
    cells.iter().enumerate().map(mark).collect()
}

#[godot_api(secondary)]
impl TacticalMoveNodeTools {
    // MultiMesh buffers with an instance on each cell up to `top_level`, along the grid's axes. The
    // custom data is the outer sides, the two steps and the cliff. `lift` takes a height and a
    // terrain to the offset of such a cell. `batch_of` takes a cell to the key of its buffer. If
    // `batch_of` is unset, the only key is null.
    #[func]
    fn instances(
        moves: Gd<MoveTransaction3i>,
        cells: Variant,
        lift: Callable,
        batch_of: Callable,
        is_3d: bool,
        top_level: i64,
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
        let is_drawn = |(_, cell): &(_, Cell)| i64::from(cell.level) <= top_level;
        for (mark, cell) in marks.iter().zip(cells).filter(is_drawn) {
            let (height, terrain) = &mark.surface;
            let up: Vector3 = *lifts.entry(&mark.surface).or_insert_with(|| {
                let terrain = terrain.as_ref().map_or("", TerrainName::as_str);
                let lift = lift.call(&[height.to_f64().to_variant(), terrain.to_variant()]);
                lift.try_to().unwrap_or_default()
            });
            let position = only.unwrap_or_else(|| {
                position_of(batch_of.call(&[Vector3i::from_cell(cell).to_variant()]))
            });
            buffers.resize_with(buffers.len().max(position + 1), Vec::new);
            let buffer = &mut buffers[position];
            let [a, b] = mark.along_axes.map(|position| position as f32);
            if is_3d {
                buffer.extend([1.0, 0.0, 0.0, a, 0.0, 1.0, 0.0, up.y, 0.0, 0.0, 1.0, b]);
            } else {
                buffer.extend([1.0, 0.0, 0.0, a + up.x, 0.0, 1.0, 0.0, b + up.y]);
            }
            buffer.extend([mark.outer_sides, mark.steps[0], mark.steps[1]].map(f32::from));
            buffer.push(mark.cliff as f32);
        }
        let packed = buffers
            .iter()
            .map(|buffer| PackedFloat32Array::from(buffer.as_slice()).to_variant());
        positions.keys_array().iter_shared().zip(packed).collect()
    }
}
