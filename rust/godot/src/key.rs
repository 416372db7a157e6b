//! Dictionary keys and reasons, each turned into a Godot String only once.

use std::sync::LazyLock;

use godot::prelude::*;
use tactical_move_core::Reason;

use crate::raw::SharedString;

macro_rules! keys {
    ($($name:ident)*) => {
        /// A key of an argument or a result, spelled as GDScript sees it.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Key { $($name),* }

        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

keys! {
    actual_cell added after_moving agent_id all_arrived ambush ap at_cell available_ap
    available_layers blocked blocked_at_cost blocked_by blocked_layer blocked_terrains
    board_revision candidates cause cell cell_count cells changed_cells changed_units checksum
    claimed climb_cost code collision_blocks cost cost_layer cost_multiplier cost_overrides
    cover_big_tiles crossed_routes danger diagonal_cost diagonals drop_cost exerts_zoc expected_cell
    free_zero_cost from_cell halt_terrains height height_layer heights history_preserved
    ignored_layers ignored_terrains ignores_zoc initiative interrupted last_step layer_heights limit
    mapping max_ap max_climb max_drop max_height max_range message min_range move_cost moves
    needs_navigation needs_sight no_stop_terrains notes occupied_by ok opaque_terrains partial
    pass_allies pass_enemies path profile quote quoted_revision reason region released_cells
    released_claims remaining_ap removed required_ap reserved_by restored_ap restored_cell results
    revealed sequence size spent_ap stacking step target_cell target_occupied team terrain
    terrain_costs terrain_from terrain_heights terrain_layer tick tile_layout tile_offset_axis
    tile_shape to_cell turn_ends turns unit_id walkable_layer wall_layers warning_cells warnings
    zero_is_blocked zoc_cost zone_of_control
}

/// The keys, then the reasons.
static STRINGS: LazyLock<Vec<SharedString>> = LazyLock::new(|| {
    let reasons = Reason::ALL.iter().map(|reason| reason.name());
    NAMES
        .iter()
        .copied()
        .chain(reasons)
        .map(SharedString::new)
        .collect()
});

impl Key {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    pub fn variant(self) -> &'static Variant {
        STRINGS[self as usize].variant()
    }
}

pub fn reason_variant(reason: Reason) -> &'static Variant {
    STRINGS[NAMES.len() + reason as usize].variant()
}
