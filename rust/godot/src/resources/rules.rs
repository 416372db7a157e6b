//! `MovementRules`.

use godot::prelude::*;

/// The movement rules of a whole board: diagonals, free cells and zones of control.
///
/// Give it to `MoveTransaction.set_rules()`, which copies it.
///
/// ```gdscript
/// var rules := MovementRules.new()
/// rules.zone_of_control = "stop"
/// moves.set_rules(rules)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct MovementRules {
    /// Whether units step diagonally: `never`, `always`, or `no_corner_cutting`, which needs both side cells to be enterable. Hex grids ignore it.
    #[export]
    #[var(hint = ENUM, hint_string = "never,always,no_corner_cutting")]
    #[init(val = "never".into())]
    diagonals: GString,
    /// Multiplies the cost of a cell that is entered diagonally.
    #[export(range = (0.5, 4.0, 0.000001, or_greater, or_less))]
    #[init(val = tactical_move_core::Rules::default().diagonal_cost.to_f64())]
    diagonal_cost: f64,
    /// Makes a cost of 0 free, for roads and portals. Otherwise a 0 counts as 1.
    #[export]
    free_zero_cost: bool,
    /// What entering a cell beside an enemy does: nothing (`off`), end the route (`stop`), or also spend the remaining action points (`exhaust`).
    #[export]
    #[var(hint = ENUM, hint_string = "off,stop,exhaust")]
    #[init(val = "off".into())]
    zone_of_control: GString,
    /// The extra action points for entering a cell beside an enemy, whatever `zone_of_control` is.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "AP"))]
    zoc_cost: f64,
}
