//! The tables that only a map with levels has. `floors.rs` fills them in.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::heights::Heights;

/// In millionths, the ceiling of a cell under the open sky.
pub(crate) const SKY: i64 = 1 << 60;

/// What only a map with levels stores.
#[derive(Clone, Debug)]
pub(crate) struct Floors {
    pub bases: Heights,
    /// For each painted slot, how many levels higher the next cell is, or 0 if there is none.
    pub(super) levels_to_ceiling: Vec<u8>,
    /// For each slot, the least of the room above the cell and, for a regular cell, the openings
    /// around the cell. [`ROOMY`] if the room has no limit.
    pub(super) rooms: Vec<i32>,
    /// How many slots have each amount of room.
    pub(super) room_counts: BTreeMap<i32, usize>,
}

pub(super) const ROOMY: i32 = i32::MAX;

impl Floors {
    pub(super) fn set_room(&mut self, slot: usize, room: i64) {
        let new = if room > SKY / 2 {
            ROOMY
        } else {
            room.clamp(0, i64::from(ROOMY - 1)) as i32
        };
        let old = std::mem::replace(&mut self.rooms[slot], new);
        if new != ROOMY {
            *self.room_counts.entry(new).or_default() += 1;
        }
        if let Entry::Occupied(mut count) = self.room_counts.entry(old) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}
