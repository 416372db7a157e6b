//! The vertical extent of each drawn cell, for picking and for the fog.

use godot::prelude::*;
use tactical_move_core::{Board, Cell};

use super::TacticalMoveNodeTools;
use crate::cells::CellVector;
use crate::session::BoardAccess;
use crate::transaction::MoveTransaction3i;

/// The foot of a cell on a board with no levels.
const BOTTOMLESS: f32 = -1e6;
/// The least thickness of a cell, so that a point on a thin floor is within that floor.
const SKIN: f32 = 0.05;

/// The heights at which a cell's foot and top are drawn. `lifts` raises the tops of some terrains.
pub fn slab(board: &Board, cell: Cell, lifts: &VarDictionary) -> [f32; 2] {
    let ground = board.ground(cell).ok().filter(|_| !lifts.is_empty());
    let lift = ground.and_then(|ground| lifts.get(ground.terrain.as_str())?.try_to().ok());
    let top = board.height(cell).unwrap_or_default().to_f64() as f32 + lift.unwrap_or(0.0);
    let foot = board
        .base(cell)
        .map_or(BOTTOMLESS, |base| (base.to_f64() as f32).min(top - SKIN));
    [foot, top]
}

#[godot_api(secondary)]
impl TacticalMoveNodeTools {
    // The cells of a column, up to a level, that are drawn anywhere between two heights. The
    // highest cell is first.
    #[func]
    fn cells_between(
        moves: Gd<MoveTransaction3i>,
        column: Vector2i,
        heights: Vector2,
        lifts: VarDictionary,
        top_level: i64,
    ) -> Array<Vector3i> {
        moves.read(|board| {
            let is_met = |&cell: &Cell| {
                let [foot, top] = slab(board, cell, &lifts);
                i64::from(cell.level) <= top_level && foot <= heights.y && top >= heights.x
            };
            let cells = board.column(column.to_cell()).into_iter().rev();
            cells.filter(is_met).map(Vector3i::from_cell).collect()
        })
    }
}
