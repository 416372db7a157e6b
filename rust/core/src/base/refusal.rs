//! Why a query or command said no.

use super::cell::Cell;
use super::cost::{Ap, Cost};
use super::id::UnitId;
use super::reason::Reason;

/// The answer to anything that can be refused.
pub type Result<T> = std::result::Result<T, Refusal>;

/// What stands in the way of a step or a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the variant's description")]
pub enum Cause {
    #[error("the unit is not on the board")]
    UnknownUnit,
    #[error("the path is empty")]
    EmptyPath,
    #[error("the unit does not stand there")]
    WrongStart,
    #[error("it is not next to the cell before it")]
    NotAdjacent,
    #[error("it is off the map")]
    OffMap,
    #[error("its terrain is impassable")]
    Terrain,
    #[error("it is blocked")]
    Blocked,
    #[error("a thin wall is in the way")]
    Wall,
    #[error("the step would cut a corner")]
    Corner,
    #[error("there is no way through")]
    Unreachable,
    #[error(
        "every route there has a step, or a stretch with no place to stop, that costs more than a \
         whole turn"
    )]
    BeyondATurn,
    #[error("unit {0} may not be passed")]
    Unit(UnitId),
    #[error("the zone of control of unit {0} ends the route")]
    ZoneOfControl(UnitId),
    #[error("it is too high to climb")]
    TooHigh,
    #[error("it is too far to drop")]
    TooLow,
    /// The opening between two floors is too low, or there is none.
    #[error("there is not enough headroom")]
    NoHeadroom,
    #[error("a move may not end on its terrain")]
    NoStop,
    #[error("its terrain ends the move")]
    HaltTerrain,
    #[error("every way there has a step too high to climb or too far to drop")]
    Cliff,
    #[error("no target is known")]
    NoTarget,
}

impl Cause {
    /// The name that results carry as `cause`.
    pub fn name(self) -> &'static str {
        match self {
            Self::UnknownUnit => "unknown_unit",
            Self::EmptyPath => "empty_path",
            Self::WrongStart => "wrong_start",
            Self::NotAdjacent => "not_adjacent",
            Self::OffMap => "off_map",
            Self::Terrain | Self::HaltTerrain => "terrain",
            Self::Blocked => "blocked",
            Self::Wall => "wall",
            Self::Corner => "corner",
            Self::Unreachable | Self::BeyondATurn | Self::Cliff => "unreachable",
            Self::Unit(_) => "unit",
            Self::ZoneOfControl(_) => "zone_of_control",
            Self::TooHigh => "too_high",
            Self::TooLow => "too_low",
            Self::NoHeadroom => "no_headroom",
            Self::NoStop => "no_stop",
            Self::NoTarget => "no_target",
        }
    }

    /// The unit responsible, if any.
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Self::Unit(id) | Self::ZoneOfControl(id) => Some(id),
            _ => None,
        }
    }
}

/// Why the player may not take a move back. No message names a unit, since the unit could be
/// hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the variant's description")]
pub enum Bar {
    #[error("a unit's AP have been spent, set or refreshed since")]
    Ap,
    #[error("a unit has been placed or pushed since")]
    Placed,
    #[error("a unit has been removed since")]
    Removed,
    #[error("a hidden unit has been revealed")]
    Revealed,
    #[error("new cells have come into view")]
    Scouted,
    #[error("the game's data has been written since")]
    Data,
    #[error("another team has moved since")]
    OtherTeam,
    #[error("a new turn has begun since")]
    Turn,
}

/// A documented maximum and what it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// What is counted, as the start of a sentence.
    pub what: &'static str,
    /// The largest value allowed.
    pub max: u64,
}

/// Where and when a unit would run into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The cell being held or entered.
    pub at: Cell,
    /// Ticks from now.
    pub tick: u32,
    /// The other unit.
    pub by: UnitId,
}

/// A refusal, with its numbers. A refused command has changed nothing.
///
/// ```
/// # use tactical_move_core::*;
/// let refusal = Board::default().undo().unwrap_err();
/// assert_eq!(refusal.reason().name(), "NOTHING_TO_UNDO");
/// assert_eq!(refusal.to_string(), "There is nothing to undo");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum Refusal {
    #[error("{0}")]
    InvalidArgument(String),
    #[error("{} is {value}; the limit is {}", limit.what, limit.max)]
    LimitExceeded { limit: Limit, value: u64 },
    /// A mapping names a layer or some data that its tiles do not have.
    #[error("{message}")]
    UnknownLayer {
        message: String,
        available: Vec<String>,
    },
    #[error("Unit {0} is not on the board")]
    UnknownUnit(UnitId),
    #[error("An agent id {}", id.why_invalid())]
    InvalidAgent { id: UnitId, at: Option<Cell> },
    #[error("Agent {id} is not anchored at {at}")]
    InvalidStart {
        id: UnitId,
        at: Cell,
        owner: Option<UnitId>,
    },
    #[error("Unit {id} is already placed at {at}")]
    AlreadyPlaced { id: UnitId, at: Cell },
    #[error("Cell {0} is outside the board, or has nothing painted on it")]
    OutOfBounds(Cell),
    #[error("The board has no map, since it was never set up or its import was refused")]
    NoMap(Cell),
    #[error("No path{}: {cause}", end_of_path(*cause, *at))]
    NoPath { cause: Cause, at: Option<Cell> },
    #[error("Cannot enter {at}: {cause}")]
    TerrainForbidden { cause: Cause, at: Cell, step: usize },
    #[error("Cannot go on from {at}: {cause}")]
    PathBlocked { cause: Cause, at: Cell, step: usize },
    /// `path` is empty when the points were not for a move.
    #[error("Needs {required} AP; {available} available")]
    InsufficientAp {
        id: UnitId,
        required: Ap,
        available: Ap,
        cost: Cost,
        path: Vec<Cell>,
    },
    #[error("Cell {at} is {} by unit {by}", if *claimed { "claimed" } else { "occupied" })]
    TargetOccupied {
        target: Cell,
        at: Cell,
        by: UnitId,
        claimed: bool,
    },
    #[error("{0}")]
    InvalidQuote(String),
    #[error("The quote is for unit {quoted}, and unit {id} cannot confirm it")]
    WrongUnit { id: UnitId, quoted: UnitId },
    #[error("Unit {id} was quoted from {expected} and now stands at {actual}")]
    UnitMoved {
        id: UnitId,
        expected: Cell,
        actual: Cell,
    },
    #[error("It is not the turn of unit {0}")]
    OutOfTurn(UnitId),
    #[error("The quote no longer holds; ask for a new one")]
    StalePreview { quoted: i64, current: u64 },
    #[error("Unit {by} won the contest for {at}")]
    LostContest { at: Cell, by: UnitId },
    #[error("Unit {} holds {} at tick {}", .0.by, .0.at, .0.tick)]
    CellConflict(Conflict),
    #[error("The step into {} at tick {} crosses unit {}", .0.at, .0.tick, .0.by)]
    EdgeConflict(Conflict),
    #[error("No collision-free route to {target} was found for unit {id}")]
    NoPlanFound {
        id: UnitId,
        target: Cell,
        by: Option<UnitId>,
    },
    #[error("There is nothing to undo")]
    NothingToUndo,
    #[error(
        "That is too long ago to undo. The history keeps only its latest entries, and \
         history_limit is {0}"
    )]
    Forgotten(usize),
    #[error("There is nothing to redo")]
    NothingToRedo,
    /// Players read this message, so the message names no unit and no cell.
    #[error("The move cannot be taken back, because a later change depends on it")]
    UndoStateMismatch {
        id: UnitId,
        expected: Cell,
        actual: Option<Cell>,
    },
    #[error("End or cancel every group before an undo or a redo; {0} still open")]
    GroupOpen(usize),
    #[error("No group is open")]
    NoOpenGroup,
    #[error(
        "This take does not follow the last take that was applied here, or the board has been \
         written to since. Apply each take once and in order, or start a new feed"
    )]
    OutOfStep,
    #[error("The save cannot be loaded: {0}")]
    InvalidSave(String),
    #[error("The save has format version {found}; this release reads up to {supported}")]
    UnsupportedVersion { found: u64, supported: u64 },
    #[error("The move cannot be taken back, because {bar}")]
    UndoBarred { id: UnitId, bar: Bar },
    /// `error` is one of Godot's error codes.
    #[error("{message}")]
    FileError { message: String, error: i64 },
    #[error("The plan was cancelled")]
    Cancelled,
}

/// The end of a missing path that `cause` is about, for a message.
fn end_of_path(cause: Cause, at: Option<Cell>) -> String {
    let side = if cause == Cause::WrongStart {
        "from"
    } else {
        "to"
    };
    at.map(|at| format!(" {side} {at}")).unwrap_or_default()
}

impl Refusal {
    /// The refusal for an empty path, or an empty choice of cells.
    pub(crate) const NO_CELLS: Self = Self::NoPath {
        cause: Cause::EmptyPath,
        at: None,
    };

    /// An [`Refusal::InvalidArgument`]; the message names the argument.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::InvalidArgument(message.into())
    }

    /// The stable name of this kind of refusal.
    pub fn reason(&self) -> Reason {
        match self {
            Self::InvalidArgument(_) => Reason::InvalidArgument,
            Self::LimitExceeded { .. } => Reason::LimitExceeded,
            Self::UnknownLayer { .. } => Reason::UnknownLayer,
            Self::UnknownUnit(_) => Reason::UnknownUnit,
            Self::InvalidAgent { .. } => Reason::InvalidAgent,
            Self::InvalidStart { .. } => Reason::InvalidStart,
            Self::AlreadyPlaced { .. } => Reason::AlreadyPlaced,
            Self::OutOfBounds(_) | Self::NoMap(_) => Reason::OutOfBounds,
            Self::NoPath { .. } => Reason::NoPath,
            Self::TerrainForbidden { .. } => Reason::TerrainForbidden,
            Self::PathBlocked { .. } => Reason::PathBlocked,
            Self::InsufficientAp { .. } => Reason::InsufficientAp,
            Self::TargetOccupied { .. } => Reason::TargetOccupied,
            Self::InvalidQuote(_) => Reason::InvalidQuote,
            Self::WrongUnit { .. } => Reason::WrongUnit,
            Self::UnitMoved { .. } => Reason::UnitMoved,
            Self::OutOfTurn(_) => Reason::OutOfTurn,
            Self::OutOfStep => Reason::OutOfStep,
            Self::StalePreview { .. } => Reason::StalePreview,
            Self::LostContest { .. } => Reason::LostContest,
            Self::CellConflict(_) => Reason::CellConflict,
            Self::EdgeConflict(_) => Reason::EdgeConflict,
            Self::NoPlanFound { .. } => Reason::NoPlanFound,
            Self::FileError { .. } => Reason::FileError,
            Self::NothingToUndo | Self::Forgotten(_) => Reason::NothingToUndo,
            Self::NothingToRedo => Reason::NothingToRedo,
            Self::UndoStateMismatch { .. } => Reason::UndoStateMismatch,
            Self::GroupOpen(_) => Reason::GroupOpen,
            Self::NoOpenGroup => Reason::NoOpenGroup,
            Self::InvalidSave(_) => Reason::InvalidSave,
            Self::UnsupportedVersion { .. } => Reason::UnsupportedVersion,
            Self::UndoBarred { .. } => Reason::UndoBarred,
            Self::Cancelled => Reason::Cancelled,
        }
    }

    /// The cell at fault, if any.
    pub fn at_cell(&self) -> Option<Cell> {
        match *self {
            Self::InvalidStart { at, .. }
            | Self::AlreadyPlaced { at, .. }
            | Self::OutOfBounds(at)
            | Self::NoMap(at)
            | Self::TerrainForbidden { at, .. }
            | Self::PathBlocked { at, .. }
            | Self::TargetOccupied { at, .. }
            | Self::LostContest { at, .. }
            | Self::CellConflict(Conflict { at, .. })
            | Self::EdgeConflict(Conflict { at, .. }) => Some(at),
            Self::InvalidAgent { at, .. } | Self::NoPath { at, .. } => at,
            _ => None,
        }
    }

    /// The unit in the way, if any.
    pub fn blocker(&self) -> Option<UnitId> {
        match *self {
            Self::AlreadyPlaced { id: by, .. }
            | Self::TargetOccupied { by, .. }
            | Self::LostContest { by, .. }
            | Self::CellConflict(Conflict { by, .. })
            | Self::EdgeConflict(Conflict { by, .. }) => Some(by),
            Self::InvalidStart { owner: by, .. } | Self::NoPlanFound { by, .. } => by,
            Self::PathBlocked { cause, .. } => cause.unit(),
            _ => None,
        }
    }
}
