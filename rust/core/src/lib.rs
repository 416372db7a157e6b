//! The rules of tactical_move, with no engine attached.
//!
//! A [`Board`] holds terrain, units and history. Queries read the board. Commands either refuse
//! with a [`Refusal`] and change nothing, or commit as one undoable entry.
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

// Each module uses only the modules listed before it in docs/architecture.md.
mod aiming;
mod base;
mod board;
mod commands;
mod data;
mod grid;
mod map;
mod planner;
mod queries;
mod rules;
mod save;
mod search;
mod settings;
mod sight;
mod simultaneous;
mod state;
mod units;

pub use aiming::{Area, Attack, Pattern, Shape, Target, Targets};
pub use base::{
    Ap, Bar, COST_ONE, Cause, Cell, CellForm, CellFormScope, Conflict, Cost, Decimal, EntryCost,
    Height, Radius, Reason, Rect, Refusal, Result, UnitId, cost_to_ap, limits,
};
pub use board::Board;
pub use board::feeds::News;
pub use board::playback::{Cue, Playback};
pub use commands::UnitRecord;
pub use data::{DataKey, DataKind, DataValue, Float, ListType, Owner};
pub use grid::{Facing, Grid, Side, Size};
pub use map::{
    Decision, Decisions, Edge, Ground, Overlap, PaintedTile, Painting, Stacking, TerrainName,
    TileId, words,
};
pub use planner::{Effort, Order};
pub use queries::{Approach, Field, Quote, Strike, Terms, Threats, Trip};
pub use rules::{Push, Slide, Stop};
pub use settings::{
    Ambush, Choice, Diagonals, Distance, LastStep, MoveRules, Profile, Relation, Rules, Setting,
    Settings, SightRules, TurnOrder, TurnRules, ZoneOfControl,
};
pub use simultaneous::{Plan, PlanTerms, PlannedMove, Priority, Request, Walk};
pub use state::{
    Differences, Discovery, Event, Feed, How, Move, Posted, Record, UnitChange, UnitField, Viewer,
};
pub use units::{FULL_CHARGE, Pace, Turn, Unit};

// The unit tests share the test suite's random boards, which name this crate as a user would.
#[cfg(test)]
extern crate self as tactical_move_core;
#[cfg(test)]
#[path = "../tests/suite/cases.rs"]
mod cases;
#[cfg(test)]
#[allow(dead_code)]
#[path = "../tests/suite/convert.rs"]
mod convert;
#[cfg(test)]
#[allow(dead_code)]
#[path = "../tests/suite/generate.rs"]
mod generate;
#[cfg(test)]
#[allow(dead_code)]
#[path = "../tests/suite/naive/mod.rs"]
mod naive;
