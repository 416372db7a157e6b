//! `MovementField`.

use std::sync::Arc;

use godot::prelude::*;
use tactical_move_core::Field;
use tactical_move_twin::twinned;

use crate::payload::{cell_array, cost_or_blocked};
use crate::{args, log, recent};

/// A snapshot of a unit's range, or of the distances to some goals.
///
/// [method MoveTransaction.movement_range] and [method MoveTransaction.distance_field] make a
/// field. A field never changes, so compare [method get_board_revision] with the board's revision
/// to know when to ask for a new field.
///
/// ```gdscript
/// var reach := moves.movement_range(1)
/// for cell in reach.get_cells():
///     print(cell, " costs ", moves.quote_move(1, reach.get_path(cell)).required_ap, " AP")
/// ```
#[twinned]
#[derive(GodotClass)]
#[class(init, tool)]
pub struct MovementField {
    // `var_to_bytes_with_objects()` and the like read this property, which logs an error.
    #[var(rename = _state, get = get_state, no_set, usage_flags = [STORAGE, INTERNAL])]
    state: PhantomVar<GString>,
    field: Arc<Field>,
}

#[twinned]
#[godot_api]
impl MovementField {
    /// The field's cells, by row and then by column. For a range: where the unit may stop, its own
    /// cell included.
    ///
    /// Example: `for cell in reach.get_cells(): highlight(cell)`
    #[func(gd_self)]
    fn get_cells(this: Gd<Self>) -> Array<Vector2i> {
        cell_array(&Self::field(&this).map(|cell, _| cell))
    }

    /// The cost of each of [method get_cells], in the same order. 1024 is one action point.
    ///
    /// Example: `var dearest: int = Array(reach.get_costs()).max()`
    #[func(gd_self)]
    fn get_costs(this: Gd<Self>) -> PackedInt64Array {
        Self::field(&this).map(|_, cost| cost as i64).into()
    }

    /// Whether `cell` is one of [method get_cells].
    ///
    /// Example: `if reach.has_cell(hovered): show_route(hovered)`
    #[func(gd_self)]
    fn has_cell(this: Gd<Self>, cell: Vector2i) -> bool {
        Self::field(&this).cost(args::cell(cell)).is_some()
    }

    /// The cost of `cell`, or `MoveTransaction.BLOCKED_COST` if the cell is not in the field. The
    /// cost is the full price, whatever the unit has `prepaid`.
    ///
    /// Example: `var is_far := reach.get_cost(hovered) > 3 * MoveTransaction.COST_ONE`
    #[func(gd_self)]
    fn get_cost(this: Gd<Self>, cell: Vector2i) -> i64 {
        cost_or_blocked(Self::field(&this).cost(args::cell(cell)))
    }

    /// The route in walking order: from the unit to `cell`, or from `cell` to its nearest goal.
    /// Empty if `cell` is not in the field.
    ///
    /// Example: `var quote := moves.quote_move(1, reach.get_path(hovered))`
    #[func(gd_self)]
    fn get_path(this: Gd<Self>, cell: Vector2i) -> Array<Vector2i> {
        cell_array(&Self::field(&this).path(args::cell(cell)))
    }

    /// The steps from `cell` that lead nearer a goal, best first. In a range: the one cell back
    /// toward the unit.
    ///
    /// Example: `table.claim_first_free(id, field.get_next_cells(here))`
    #[func(gd_self)]
    fn get_next_cells(this: Gd<Self>, cell: Vector2i) -> Array<Vector2i> {
        cell_array(&Self::field(&this).next_cells(args::cell(cell)))
    }

    /// The board's revision when the field was made.
    ///
    /// Example: `var stale := reach.get_board_revision() != moves.get_board_revision()`
    #[func(gd_self)]
    fn get_board_revision(this: Gd<Self>) -> i64 {
        Self::field(&this).revision() as i64
    }

    #[func(rename = _get_state)]
    fn get_state(&self) -> GString {
        log::cannot_store("MovementField", self.field.revision() == 0);
        GString::new()
    }
}

#[twinned]
impl MovementField {
    /// The object's field, which is empty if the query was refused.
    fn field(this: &Gd<Self>) -> Arc<Field> {
        recent::contents(this, |object| &object.field)
    }

    pub fn wrap(field: Option<Field>) -> Gd<Self> {
        let field = Arc::new(field.unwrap_or_default());
        let object = Gd::from_object(Self {
            state: PhantomVar::default(),
            field: field.clone(),
        });
        recent::remember(object.instance_id_unchecked(), &field);
        object
    }
}
