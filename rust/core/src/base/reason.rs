//! The names of outcomes.

macro_rules! reasons {
    ($($variant:ident = $name:literal,)*) => {
        /// The stable name of an outcome, for programs to compare.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reason {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Reason {
            /// Every reason, in declaration order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that results carry.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

reasons! {
    Ok = "OK",
    OkEmpty = "OK_EMPTY",
    InvalidArgument = "INVALID_ARGUMENT",
    LimitExceeded = "LIMIT_EXCEEDED",
    UnknownLayer = "UNKNOWN_LAYER",
    UnknownUnit = "UNKNOWN_UNIT",
    InvalidAgent = "INVALID_AGENT",
    InvalidStart = "INVALID_START",
    AlreadyPlaced = "ALREADY_PLACED",
    OutOfBounds = "OUT_OF_BOUNDS",
    NoPath = "NO_PATH",
    TerrainForbidden = "TERRAIN_FORBIDDEN",
    PathBlocked = "PATH_BLOCKED",
    InsufficientAp = "INSUFFICIENT_AP",
    TargetOccupied = "TARGET_OCCUPIED",
    InvalidQuote = "INVALID_QUOTE",
    WrongUnit = "WRONG_UNIT",
    UnitMoved = "UNIT_MOVED",
    StalePreview = "STALE_PREVIEW",
    LostContest = "LOST_CONTEST",
    CellConflict = "CELL_CONFLICT",
    EdgeConflict = "EDGE_CONFLICT",
    NoPlanFound = "NO_PLAN_FOUND",
    NothingToUndo = "NOTHING_TO_UNDO",
    NothingToRedo = "NOTHING_TO_REDO",
    UndoStateMismatch = "UNDO_STATE_MISMATCH",
    GroupOpen = "GROUP_OPEN",
    NoOpenGroup = "NO_OPEN_GROUP",
    InvalidSave = "INVALID_SAVE",
    UnsupportedVersion = "UNSUPPORTED_VERSION",
    UndoBarred = "UNDO_BARRED",
    Cancelled = "CANCELLED",
    AmbiguousMap = "AMBIGUOUS_MAP",
    FileError = "FILE_ERROR",
    OutOfTurn = "OUT_OF_TURN",
    OutOfStep = "OUT_OF_STEP",
}
