//! `MovementProfile`.

use std::sync::Mutex;

use godot::prelude::*;

use super::accessors::{List, Table, accessors};
use crate::args::Arg;

/// How a kind of unit moves: its costs, its blocked terrains and its size.
///
/// Give the profile to [method MoveTransaction.add_unit] or [method MoveTransaction.set_profile],
/// which store a copy.
///
/// ```gdscript
/// var cavalry := MovementProfile.new()
/// cavalry.blocked_terrains = ["swamp"]
/// cavalry.cost_overrides = {"forest": 3}
/// moves.add_unit(1, Vector2i(0, 0), 8, cavalry)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct MovementProfile {
    /// The terrains that this unit cannot enter.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    blocked_terrains: PhantomVar<List>,
    /// Maps a terrain's name to the action points that this unit pays to enter the terrain. An
    /// override can open a wall that is not solid, as water for a swimmer. A negative override
    /// blocks.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:;3:", usage_flags = [DEFAULT])]
    cost_overrides: PhantomVar<Table>,
    /// Scales the cost of every step: under 1 for haste, over 1 for slow. Must be above 0.
    #[export(range = (0.01, 4.0, 0.000001, or_greater))]
    #[var(get, set)]
    cost_multiplier: PhantomVar<f64>,
    /// An int or a Vector2i: the cells covered from the unit's top-left cell. On a hex grid only
    /// an int, where n covers the cells within n - 1 steps.
    #[var(get, set, usage_flags = [STORAGE, NIL_IS_VARIANT])]
    size: PhantomVar<Variant>,
    /// `size`, as the inspector edits it. On a hex grid both numbers must be equal, and n covers
    /// the cells within n - 1 steps.
    #[var(
        get = get_footprint,
        set = set_footprint,
        hint = RANGE,
        hint_string = "1,16,1,suffix:cells",
        usage_flags = [EDITOR]
    )]
    footprint: PhantomVar<Vector2i>,
    /// Whether this unit may walk through units of its own and allied teams. Nobody may stop on
    /// another unit.
    #[export]
    #[var(get, set)]
    pass_allies: PhantomVar<bool>,
    /// Whether this unit may walk through the units of enemy teams.
    #[export]
    #[var(get, set)]
    pass_enemies: PhantomVar<bool>,
    /// Whether the cells beside this unit are a zone of control for enemies.
    #[export]
    #[var(get, set)]
    exerts_zoc: PhantomVar<bool>,
    /// Whether this unit ignores enemy zones of control, both the stop and the extra cost.
    #[export]
    #[var(get, set)]
    ignores_zoc: PhantomVar<bool>,
    /// The most that one step may rise, or -1 for no limit.
    #[export(range = (-1.0, 10.0, 0.001, or_greater))]
    #[var(get, set)]
    max_climb: PhantomVar<f64>,
    /// The most that one step may fall, or -1 for no limit.
    #[export(range = (-1.0, 10.0, 0.001, or_greater))]
    #[var(get, set)]
    max_drop: PhantomVar<f64>,
    /// The extra action points for each unit of height that a step rises.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "AP"))]
    #[var(get, set)]
    climb_cost: PhantomVar<f64>,
    /// The extra action points for each unit of height that a step falls.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "AP"))]
    #[var(get, set)]
    drop_cost: PhantomVar<f64>,
    /// On a board with levels, the lowest opening between two floors that this unit fits through.
    #[export(range = (0.0, 10.0, 0.001, or_greater))]
    #[var(get, set)]
    headroom: PhantomVar<f64>,
    /// The terrains that this unit may pass over but not end a move on, as water for a flyer. An
    /// interrupted move falls back past these terrains. A plan may wait on them, and a push may end
    /// on them.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    no_stop_terrains: PhantomVar<List>,
    /// The terrains that end this unit's move on entry, as quicksand does. Distance fields and
    /// [method MoveTransaction.path_cost] stand for many turns, and ignore this list.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    halt_terrains: PhantomVar<List>,
    /// How far this unit sees under fog. At -1 the unit uses the rule `vision`.
    /// [method MoveTransaction.set_vision] overrides both.
    #[export(range = (-1.0, 30.0, 1.0, or_greater, suffix = "cells"))]
    #[var(get, set)]
    vision: PhantomVar<i64>,
    values: Mutex<Values>,
    base: Base<Resource>,
}

accessors!(MovementProfile {
    blocked_terrains: List = List::default() => get_blocked_terrains, set_blocked_terrains;
    cost_overrides: Table = Table::default() => get_cost_overrides, set_cost_overrides;
    cost_multiplier: f64 = 1.0 => get_cost_multiplier, set_cost_multiplier;
    size: Variant = 1.to_variant() => get_size, set_size;
    pass_allies: bool = true => get_pass_allies, set_pass_allies;
    pass_enemies: bool = false => get_pass_enemies, set_pass_enemies;
    exerts_zoc: bool = true => get_exerts_zoc, set_exerts_zoc;
    ignores_zoc: bool = false => get_ignores_zoc, set_ignores_zoc;
    max_climb: f64 = 1.0 => get_max_climb, set_max_climb;
    max_drop: f64 = 1.0 => get_max_drop, set_max_drop;
    climb_cost: f64 = 0.0 => get_climb_cost, set_climb_cost;
    drop_cost: f64 = 0.0 => get_drop_cost, set_drop_cost;
    headroom: f64 = 0.0 => get_headroom, set_headroom;
    no_stop_terrains: List = List::default() => get_no_stop_terrains, set_no_stop_terrains;
    halt_terrains: List = List::default() => get_halt_terrains, set_halt_terrains;
    vision: i64 = -1 => get_vision, set_vision;
}
    /// `size` as a Vector2i.
    ///
    /// Example: `print(profile.footprint.x)`
    #[func]
    fn get_footprint(&self) -> Vector2i {
        let size = self.get_size();
        match Arg::new(&size, "size").pair() {
            Ok(sides) => Vector2i::new(sides.x, sides.y),
            Err(_) => Vector2i::splat(size.try_to_relaxed().unwrap_or(1)),
        }
    }

    /// Sets `size`, as an int if both sides are equal.
    ///
    /// Example: `profile.footprint = Vector2i(2, 1)`
    #[func]
    fn set_footprint(&self, footprint: Vector2i) {
        let is_square = footprint.x == footprint.y;
        self.set_size(if is_square { footprint.x.to_variant() } else { footprint.to_variant() });
    }
);
