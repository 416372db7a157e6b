//! Dictionary keys and reasons, each turned into a Godot String only once.

use std::sync::LazyLock;

use godot::prelude::*;
use tactical_move_core::Reason;

use crate::raw::SharedString;

macro_rules! keys {
    ($($name:ident)*) => {
        /// A key of an argument or a result, spelled as in GDScript. A trailing underscore is not
        /// part of the key, and only avoids a clash with a common variable name.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Key { $($name),* }

        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

keys! {
    actual_cell added after_moving agent_id all_arrived ap ap_cost at_cell available_ap
    available_layers blocked blocked_by board_revision candidates cause cell cell_count cells
    changed_cells changed_units checksum claimed code cost crossed_routes danger data distance
    doubts error expected_cell fall from_ from_cell has_moved height heights history_preserved how initiative
    interrupted into key_ kind limit mapping max_ap max_climb max_height max_range message
    min_range move_cost moves name needs_contact needs_sight notes occupied_by ok partial path
    pattern prepaid profile quote quoted_revision range_per_height reason released_cells released_claims
    remaining_ap removed required_ap reserved_by restored_ap restored_cell results revealed
    seen_steps sequence shape size_ solid spent_ap step stopped_by target_ target_cell target_id
    target_occupied team terrain tick tile_layout tile_offset_axis tile_shape to_ to_cell
    base replaces charge events facing had_turn walks hidden_from round side targets
    together turn_ends turns undone unit_id units_block vision warning_cells warnings
}

/// The keys, then the reasons.
static STRINGS: LazyLock<Vec<SharedString>> = LazyLock::new(|| {
    let reasons = Reason::ALL.iter().map(|reason| reason.name());
    NAMES
        .iter()
        .map(|name| name.trim_end_matches('_'))
        .chain(reasons)
        .map(SharedString::new)
        .collect()
});

impl Key {
    pub fn name(self) -> &'static str {
        NAMES[self as usize].trim_end_matches('_')
    }

    pub fn variant(self) -> &'static Variant {
        STRINGS[self as usize].variant()
    }
}

pub fn reason_variant(reason: Reason) -> &'static Variant {
    STRINGS[NAMES.len() + reason as usize].variant()
}
