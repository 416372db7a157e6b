//! Every size limit. Past one, the answer is [`Refusal::LimitExceeded`].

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

/// Refuses a cell so far out that arithmetic near it could overflow.
pub(crate) fn check_cell(cell: Cell) -> Result<()> {
    LEVEL.check(cell.level.unsigned_abs().into())?;
    COORDINATE.check(cell.x.unsigned_abs().max(cell.y.unsigned_abs()).into())
}

/// Cells in the rectangle around the painted map, counted again for each level.
pub const BOARD_AREA: Limit = Limit::new("The board's area in cells", 2048 * 2048);
/// Cells along one side of that rectangle.
pub const BOARD_SIDE: Limit = Limit::new("The board's side in cells", 32_768);
/// Levels from a map's lowest to its highest.
pub const LEVELS: Limit = Limit::new("The board's number of levels", 64);
/// A cell's level, without its sign.
pub const LEVEL: Limit = Limit::new("A cell's level", 1000);
/// Either coordinate of a painted or reserved cell, without its sign.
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
/// An initiative without its sign, or the cost of a turn.
pub const INITIATIVE: Limit = Limit::new("An initiative or a turn's cost", 1_000_000_000);
/// A unit's charge, without its sign.
pub const CHARGE: Limit = Limit::new("A charge", 2 * INITIATIVE.max);
/// The turns that one call foretells.
pub const NEXT_TURNS: Limit = Limit::new("The number of turns to foretell", 1000);
/// A terrain name, in UTF-8.
pub const NAME_BYTES: Limit = Limit::new("A terrain name's length in bytes", 1024);
/// A radius of vision.
pub const RADIUS: Limit = Limit::new("A radius of vision", i32::MAX as u64);
/// A key of the game's data, in UTF-8.
pub const DATA_KEY: Limit = Limit::new("A data key's length in bytes", 1024);
/// Arrays and Dictionaries inside one another in one value.
pub const DATA_DEPTH: Limit = Limit::new(
    "A value's nesting depth, which has no end if it holds itself,",
    24,
);
/// One value of the game's data, counted at the most that it could take in a save.
pub const DATA_VALUE: Limit = Limit::new("A value's size in bytes", 8 << 20);
/// All of the game's data, counted in the same way.
pub const DATA_TOTAL: Limit = Limit::new("The size in bytes of all the game's data", 64 << 20);
/// What a save lists one by one: units, links, relations, terrain names, kinds of ground, the
/// game's data and explored cells.
pub const CONTENTS: Limit = Limit::new(
    "The size in bytes of the board's units, links, data and kinds of ground",
    192 << 20,
);
/// A save, in UTF-8. No board reaches it: the largest map takes under 240 MiB, the reserved routes
/// under 60 MiB, and the rest is held to [`CONTENTS`].
pub const SAVE_BYTES: Limit = Limit::new("A save's size in bytes", 512 << 20);
/// The memory that a board's history holds. The oldest entries are dropped to stay within it. Open
/// groups cannot be dropped, so a write that would take those past the limit is refused.
pub const HISTORY_BYTES: Limit = Limit::new("The size in bytes of the open groups", 256 << 20);
/// The writes and events that a feed keeps for its next take. Past this, that take is a whole copy.
pub const FEED_WRITES: Limit = Limit::new("The number of writes in a take", 20_000);
/// The same for the memory of those writes.
pub const FEED_BYTES: Limit = Limit::new("The size in bytes of a feed's writes", 64 << 20);
/// Arrays and objects inside one another in a save.
pub const SAVE_DEPTH: Limit = Limit::new("A save's nesting depth", 32);
/// Ways of reaching a cell that one search for the safest move compares.
pub const SAFEST_ROUTES: Limit = Limit::new("The number of routes compared", 500_000);
/// The danger of one cell.
pub const DANGER: Limit = Limit::new("A cell's danger", u32::MAX as u64);
