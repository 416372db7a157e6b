//! Every size limit. Exceeding a limit gives [`Refusal::LimitExceeded`].

use super::cell::Cell;
pub use super::refusal::Limit;
use super::refusal::{Refusal, Result};

impl Limit {
    const fn new(what: &'static str, max: u64) -> Self {
        Self { what, max }
    }

    /// Refuses a value above the maximum.
    pub fn check(self, value: u64) -> Result<()> {
        if value > self.max {
            return Err(Refusal::LimitExceeded { limit: self, value });
        }
        Ok(())
    }
}

/// Reads the count, tick or amount called `name`, which cannot be negative.
pub fn count(value: i64, name: &str) -> Result<u64> {
    u64::try_from(value)
        .map_err(|_| Refusal::invalid(format!("{name} must not be negative, and is {value}")))
}

/// Refuses a cell so far from the origin that arithmetic on nearby cells could overflow.
pub(crate) fn check_cell(cell: Cell) -> Result<()> {
    LEVEL.check(cell.level.unsigned_abs().into())?;
    COORDINATE.check(cell.x.unsigned_abs().max(cell.y.unsigned_abs()).into())
}

/// Cells in the rectangle around the painted map, counted again for each level.
pub const BOARD_AREA: Limit = Limit::new("The board's area in cells", 2048 * 2048);
/// Cells along a side of the rectangle around the painted map.
pub const BOARD_SIDE: Limit = Limit::new("The board's side in cells", 32_768);
/// The number of levels, from a map's lowest level to the highest.
pub const LEVELS: Limit = Limit::new("The board's number of levels", 64);
/// The absolute value of a cell's level.
pub const LEVEL: Limit = Limit::new("A cell's level", 1000);
/// The absolute value of either coordinate of a painted or reserved cell.
pub const COORDINATE: Limit = Limit::new("A cell's distance from the origin", 1_000_000_000);
/// Either side of a footprint, or its size on a hex grid.
pub const FOOTPRINT: Limit = Limit::new("A footprint's size", 16);
/// Items in a path or any other list handed in.
pub const LIST_LENGTH: Limit = Limit::new("A path's or list's length", BOARD_AREA.max);
/// The columns of a level that is read by ray casts.
pub const CAST_COLUMNS: Limit = Limit::new("The number of columns within the bounds", 512 * 512);
/// The last tick of a reserved route or a plan.
pub const TICKS: Limit = Limit::new("A route's last tick", 65_535);
/// Footprint cells over all units, counted again for each tick of a reserved route.
pub const RESERVED_CELLS: Limit = Limit::new("The number of reserved cells", 2_097_152);
/// A unit's action points.
pub const AP: Limit = Limit::new("An amount of AP", i32::MAX as u64);
/// The absolute value of an initiative, or the cost of a turn.
pub const INITIATIVE: Limit = Limit::new("An initiative or a turn's cost", 1_000_000_000);
/// The absolute value of a unit's charge.
pub const CHARGE: Limit = Limit::new("A charge", 2 * INITIATIVE.max);
/// The number of turns predicted by a single call.
pub const NEXT_TURNS: Limit = Limit::new("The number of turns to foretell", 1000);
/// A terrain name, in UTF-8.
pub const NAME_BYTES: Limit = Limit::new("A terrain name's length in bytes", 1024);
/// A radius of vision.
pub const RADIUS: Limit = Limit::new("A radius of vision", i32::MAX as u64);
/// A key of the game's data, in UTF-8.
pub const DATA_KEY: Limit = Limit::new("A data key's length in bytes", 1024);
/// The nesting depth of Arrays and Dictionaries in a value.
pub const DATA_DEPTH: Limit = Limit::new(
    "A value's nesting depth, which has no end if it holds itself,",
    24,
);
/// A single value of the game's data, counted at the value's largest possible size in a save.
pub const DATA_VALUE: Limit = Limit::new("A value's size in bytes", 8 << 20);
/// All of the game's data, counted in the same way.
pub const DATA_TOTAL: Limit = Limit::new("The size in bytes of all the game's data", 64 << 20);
/// What a save lists item by item: units, links, relations, terrain names, kinds of ground, the
/// game's data and explored cells.
pub const CONTENTS: Limit = Limit::new(
    "The size in bytes of the board's units, links, data and kinds of ground",
    192 << 20,
);
/// A save, in UTF-8. No board reaches this limit: the largest map takes under 240 MiB, the reserved
/// routes under 60 MiB, and the rest is held to [`CONTENTS`].
pub const SAVE_BYTES: Limit = Limit::new("A save's size in bytes", 512 << 20);
/// The memory held by a board's history. The oldest entries are dropped to stay within the limit.
/// Open groups cannot be dropped, so a write that would take the open groups past the limit is
/// refused.
pub const HISTORY_BYTES: Limit = Limit::new("The size in bytes of the open groups", 256 << 20);
/// The writes and events that a feed keeps for the next take. Past this limit, the next take is a
/// whole copy.
pub const FEED_WRITES: Limit = Limit::new("The number of writes in a take", 20_000);
/// The memory of a feed's waiting writes. Past this limit too, the next take is a whole copy.
pub const FEED_BYTES: Limit = Limit::new("The size in bytes of a feed's writes", 64 << 20);
/// The nesting depth of arrays and objects in a save.
pub const SAVE_DEPTH: Limit = Limit::new("A save's nesting depth", 32);
/// The ways of reaching a cell compared by a single search for the safest move.
pub const SAFEST_ROUTES: Limit = Limit::new("The number of routes compared", 500_000);
/// The danger of one cell.
pub const DANGER: Limit = Limit::new("A cell's danger", u32::MAX as u64);
