//! The two types that a game writes cells in. A Vector3i is (x, level, row).

use godot::meta::Element;
use godot::prelude::*;
use godot::sys::GodotFfi;
use tactical_move_core::{Board, Cell, CellForm};

/// Vector2i or Vector3i.
pub trait CellVector: Copy + Default + Element + GodotFfi {
    const FORM: CellForm;

    fn to_cell(self) -> Cell;

    fn from_cell(cell: Cell) -> Self;
}

impl CellVector for Vector2i {
    const FORM: CellForm = CellForm::Flat;

    fn to_cell(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    fn from_cell(cell: Cell) -> Self {
        Self::new(cell.x, cell.y)
    }
}

impl CellVector for Vector3i {
    const FORM: CellForm = CellForm::WithLevel;

    fn to_cell(self) -> Cell {
        Cell::new(self.x, self.z).on_level(self.y)
    }

    fn from_cell(cell: Cell) -> Self {
        Self::new(cell.x, cell.level, cell.y)
    }
}

/// The simplest form that can name every cell of a board.
pub fn form_of(board: &Board) -> CellForm {
    match board.has_levels() {
        true => CellForm::WithLevel,
        false => CellForm::Flat,
    }
}
