//! The rules of tactical_move, with no engine attached.
//!
//! A [`Board`] holds terrain, units and history. Queries read it; commands either refuse with a
//! [`Refusal`] and change nothing, or commit as one undoable entry.
//!
//! ```
//! use tactical_move_core::*;
//!
//! let mut painting = Painting::default();
//! let forest = painting.add_tile(Ground::new("forest", 2.0)?);
//! (0..4).for_each(|x| painting.paint(Cell::new(x, 0), forest));
//! let mut board = Board::default();
//! board.setup(Grid::default(), &painting)?;
//! board.add_unit(UnitId(1), Cell::new(0, 0), 5, Profile::default(), 0)?;
//!
//! let refusal = board.quote_to(UnitId(1), Cell::new(3, 0)).unwrap_err();
//! assert_eq!(refusal.to_string(), "Needs 6 AP; 5 available");
//! let quote = board.quote_to(UnitId(1), Cell::new(2, 0))?;
//! assert_eq!(board.confirm(UnitId(1), &quote.terms)?.remaining_ap, 1);
//! # Ok::<(), Refusal>(())
//! ```
#![forbid(unsafe_code)]

mod board;
mod cost;
mod grid;
pub mod limits;
mod movement;
mod refusal;
mod search;
mod simultaneous;

pub use board::{
    Board, CellInfo, Decision, Decisions, Diagonals, Ground, Move, Painting, Profile, Replay, Rules,
    Stacking, TerrainName, TileId, TileValues, Unit, UnitChange, UnitId, WallHabits, ZoneOfControl,
};
pub use cost::{Ap, COST_ONE, Cost, Decimal, EntryCost, cost_to_ap};
pub use grid::{Cell, Grid, Rect, Size};
pub use movement::{Quote, Terms};
pub use refusal::{Cause, Conflict, Reason, Refusal, Result};
pub use search::Field;
pub use simultaneous::{Order, Plan, PlanTerms, PlannedMove, Priority, Request, Walk};
