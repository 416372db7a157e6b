//! `MovementField`.

use godot::prelude::*;
use tactical_move_core::Field;

use crate::args;
use crate::payload::cell_array;
use crate::transaction::cost_or_blocked;

/// A snapshot of a unit's range, or of the distances to some goals.
///
/// `MoveTransaction.movement_range()` and `distance_field()` make one. It never changes, so compare
/// `get_board_revision()` with the board's to know when to ask for another.
///
/// ```gdscript
/// var reach := moves.movement_range(1)
/// for cell in reach.get_cells():
///     print(cell, " costs ", MoveTransaction.cost_to_ap(reach.get_cost(cell)), " AP")
/// ```
#[derive(GodotClass)]
#[class(init, tool)]
pub struct MovementField {
    field: Field,
}

#[godot_api]
impl MovementField {
    /// The field's cells, by row and then by column. For a range: where the unit may stop, its own cell included.
    ///
    /// Example: `overlay.cells = reach.get_cells()`
    #[func]
    fn get_cells(&self) -> Array<Vector2i> {
        cell_array(&self.field.map(|cell, _| cell))
    }

    /// The cost of each of `get_cells()`, in the same order. 1024 is one action point.
    ///
    /// Example: `var dearest: int = Array(reach.get_costs()).max()`
    #[func]
    fn get_costs(&self) -> PackedInt64Array {
        self.field.map(|_, cost| cost as i64).into()
    }

    /// Whether `cell` is one of `get_cells()`.
    ///
    /// Example: `if reach.has_cell(hovered): show_route(hovered)`
    #[func]
    fn has_cell(&self, cell: Vector2i) -> bool {
        self.field.cost(args::cell(cell)).is_some()
    }

    /// The cost of `cell`, or `MoveTransaction.BLOCKED_COST` if it is not in the field.
    ///
    /// Example: `var ap := MoveTransaction.cost_to_ap(reach.get_cost(hovered))`
    #[func]
    fn get_cost(&self, cell: Vector2i) -> i64 {
        cost_or_blocked(self.field.cost(args::cell(cell)))
    }

    /// The route in walking order: from the unit to `cell`, or from `cell` to its nearest goal. Empty if `cell` is not in the field.
    ///
    /// Example: `var quote := moves.quote_move(1, reach.get_path(hovered))`
    #[func]
    fn get_path(&self, cell: Vector2i) -> Array<Vector2i> {
        cell_array(&self.field.path(args::cell(cell)))
    }

    /// The steps from `cell` that lead nearer a goal, best first. In a range: the one cell back toward the unit.
    ///
    /// Example: `table.claim_first_free(id, field.get_next_cells(here))`
    #[func]
    fn get_next_cells(&self, cell: Vector2i) -> Array<Vector2i> {
        cell_array(&self.field.next_cells(args::cell(cell)))
    }

    /// The board's revision when the field was made.
    ///
    /// Example: `var stale := reach.get_board_revision() != moves.get_board_revision()`
    #[func]
    fn get_board_revision(&self) -> i64 {
        self.field.revision() as i64
    }
}

impl MovementField {
    /// The object for a field, which is empty if the query was refused.
    pub fn wrap(field: Option<Field>) -> Gd<Self> {
        Gd::from_object(Self { field: field.unwrap_or_default() })
    }
}
