//! Version 1 of the text of a take. The format is described in `docs/save-format.md`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::data_values::Entries;
use super::v1::{Point, Whole};
use super::v4::{self, FactValue, is_default};
use crate::settings::{Profile, Relation, Rules};

pub const NAME: &str = "tactical_move_take";
pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Take<'a> {
    pub format: String,
    pub version: Whole,
    /// A hash of this take and all earlier takes, in hexadecimal.
    pub id: String,
    /// The id of the take before, or null for a feed's first take.
    #[serde(deserialize_with = "Option::deserialize")]
    pub after: Option<String>,
    /// Null if everything is told.
    #[serde(deserialize_with = "Option::deserialize")]
    pub team: Option<String>,
    /// A whole board, from which the steps go on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copy: Option<Box<v4::Save<'a>>>,
    pub steps: Vec<Step<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Step<'a> {
    Write {
        cause: Cause,
        changes: Vec<Part<'a>>,
        #[serde(default, skip_serializing_if = "is_default")]
        undone: bool,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        walks: Vec<Walk>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        passers_by: Vec<Part<'a>>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        by_sight: Vec<String>,
    },
    Posted {
        unit: Option<String>,
        target: Option<String>,
        cell: Option<Point>,
        /// Each entry holds a single key, so the keys keep their order.
        entries: Vec<Entries>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Move,
    Walk,
    Push,
    Place,
    Turn,
    /// Units were added or removed.
    Units,
    Edit,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    pub id: String,
    /// Null while the unit is out of sight.
    pub cells: Vec<Option<Point>>,
    /// In 1024ths of an action point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Whole,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent_ap: Whole,
    #[serde(default, skip_serializing_if = "is_default")]
    pub interrupted: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revealed: Vec<String>,
}

/// The new value of one part of a board. Ids and teams are text, as in a save.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part<'a> {
    Rules(Box<Rules>),
    Relation(String, String, Relation),
    Cell(FactValue),
    /// The profile is null if the unit's profile is unchanged.
    Unit(Box<v4::Unit<Option<Cow<'a, Profile>>>>),
    NoUnit(String),
    /// A unit, a team, and whether the game hides the unit from the team.
    Hidden(String, String, bool),
    Found(String, String, bool),
    /// One key of a unit's data or, with null for the unit, of the board's data.
    Data(Option<String>, Entries),
    PlayBegun(bool),
    /// The round, the team and the unit.
    Turn(String, String, Option<String>),
    UnseenTeam(String, bool),
    HighestId(String),
    HighestLostId(String, String),
    LastSeen(Box<v4::LastSeen<'a>>),
    NotLastSeen(String, String),
    Belief(v4::Belief),
    /// Any value of the fact that no longer has a belief.
    NoBelief(FactValue),
    /// A team, and the cells whose explored state has flipped for the team. Each piece of a row
    /// gives the first flipped cell, and then a bit for each cell from there on, in hexadecimal.
    Explored(String, Vec<(Point, String)>),
}
