//! Writes to a board. Each reads a `&State`, and returns a refusal or what to commit.
//!
//! Nothing here changes anything. That is why a refused command never leaves half of its work
//! behind.

mod data_edits;
mod map_edits;
mod moves;
mod repaint;
mod surprise;
mod table;
mod unit_edits;

pub(crate) use data_edits::{erase_data, require_owner, set_data};
pub(crate) use map_edits::{
    set_blocked, set_cell, set_edge, set_height, set_link, set_relation, set_rules, set_wall,
};
pub(crate) use moves::{
    check_revision, commit_of, confirm, interrupted, jump_to, move_along, quoted_actor, verify,
};
pub(crate) use repaint::{cells_unlike, repaint};
pub(crate) use surprise::{Surprise, first_surprise};
pub(crate) use table::{
    advance, check_jump, claim, clear_claims, release_claim, reserve_route, reserve_start,
    set_bounds,
};
pub(crate) use unit_edits::{
    add_unit, on_open_ground, place_unit, push_unit, refresh_ap, refresh_team, remove_unit, set_ap,
    set_hidden, set_max_ap, set_profile, set_progress, set_team, set_vision, spend_ap, store,
    swap_units,
};
