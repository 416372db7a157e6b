//! Writes to a board. Each command reads a `&State`, and returns a refusal or what to commit.
//!
//! Nothing here changes the state, so a refused command never leaves half-finished work behind.

mod data_edits;
mod map_edits;
mod moves;
mod repaint;
mod reservations;
mod surprise;
mod turns;
mod unit_edits;
mod whole_unit;

pub(crate) use data_edits::{check_entry, require_owner, set_data};
pub(crate) use map_edits::{
    edge_between, link_between, paint_cell, reveal, set_blocked, set_edge, set_height, set_link,
    set_relation, set_rules, set_wall, wall_between,
};
pub(crate) use moves::{
    check_revision, commit_of, confirm, interrupted, jump_to, move_along, quoted_actor, verify,
};
pub(crate) use repaint::{cells_unlike, clear_cell, erase_cell, repaint};
pub(crate) use reservations::{
    advance, check_jump, claim, clear_claims, release_claim, reserve_route, reserve_start,
    set_bounds,
};
pub(crate) use surprise::{Surprise, first_changed_step, first_surprise};
pub(crate) use turns::{face, next_turn, set_initiative};
pub(crate) use unit_edits::{
    on_open_ground, place_unit, push_unit, refresh_ap, refresh_team, set_ap, set_hidden,
    set_max_ap, set_profile, set_team, set_vision, spend_ap, store, swap_units,
};
pub use whole_unit::UnitRecord;
pub(crate) use whole_unit::{add_unit, next_id, remove_unit};
