//! Version 4 of the save format. Every save is written in this version.
//!
//! The rules and the profiles are saved as their `settings!` tables declare them. Any of their keys
//! may be missing, and so may every field here that has a `default`. The golden saves in the tests
//! fail if a key changes by accident.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::data_values::Entries;
use super::v1::{Point, Whole};
use crate::base::{EntryCost, Radius};
use crate::map::TerrainName;
use crate::settings::{Profile, Relation, Rules};

pub const VERSION: u64 = 4;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A value for each cell of the map's rectangle, as a string for each row. A layer with no value at
/// all has no rows.
pub type Layer = Vec<String>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save<'a> {
    pub format: String,
    pub version: Whole,
    pub rules: Cow<'a, Rules>,
    /// Two teams, as text, that are not enemies.
    pub relations: Vec<(String, String, Relation)>,
    pub space: Space,
    pub units: Vec<Unit<Cow<'a, Profile>>>,
    pub data: Data,
    /// A team, the first of 64 cells in a row, and a bit for each of the 64 cells, in hexadecimal.
    pub explored: Vec<(String, Point, String)>,
    /// Missing before the first turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<Turn>,
    /// The highest id that the board has ever had. Missing while a unit on the board has the id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub highest_id: Option<String>,
    /// A team, and the highest id among the units that the team knew and has lost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub highest_lost_ids: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_play_begun: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_seen: Vec<LastSeen<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub beliefs: Vec<Belief>,
}

/// A unit as last seen by the team `by`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastSeen<'a> {
    pub by: String,
    pub id: String,
    pub team: String,
    pub cell: Point,
    /// Higher for a later entry of the same team.
    pub age_rank: Whole,
    pub profile: Cow<'a, Profile>,
}

/// What the teams believe about one thing that has changed on a cell.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Belief {
    pub usual: FactValue,
    pub by_team: Vec<(String, FactValue)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub round: String,
    pub team: String,
    /// Null in a team's turn.
    #[serde(deserialize_with = "Option::deserialize")]
    pub unit: Option<String>,
    /// On a team's copy, the teams whose units are all hidden.
    pub unseen_teams: Vec<String>,
}

/// The game's own data.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Data {
    pub board: Entries,
    pub units: Vec<(String, Entries)>,
    pub cells: Vec<(Point, Entries)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Space {
    Map(Box<Map>),
    Unbounded,
    /// The first and the last cell.
    Bounded([Point; 2]),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub tile_shape: Whole,
    pub tile_layout: Whole,
    pub tile_offset_axis: Whole,
    pub origin: Point,
    pub grounds: Vec<Ground>,
    /// Positions in `grounds`.
    pub rows: Layer,
    /// In millionths.
    pub heights: Layer,
    /// 1 for a shut door.
    pub blocked: Layer,
    /// For each even direction that crosses a side, 1 for a thin wall on that side.
    pub walls: [Layer; 3],
    pub edge_kinds: Vec<EdgeKind>,
    /// For each even direction, positions in `edge_kinds`.
    pub edges: [Layer; 4],
    /// From, to, and the cost.
    pub links: Vec<Link>,
    /// Only on a map with levels. Every layer then has the rows of each level in turn, from the
    /// level of the origin up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub floors: Option<Floors>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Floors {
    pub levels: Whole,
    /// In millionths, and empty where zero.
    pub bases: Layer,
}

/// The start, the end, the cost, and the terrain, if any.
#[derive(Serialize, Deserialize)]
pub struct Link(
    pub Point,
    pub Point,
    pub EntryCost,
    #[serde(default, skip_serializing_if = "is_default")] pub TerrainName,
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub terrain: TerrainName,
    pub cost: EntryCost,
    pub solid: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EdgeKind {
    pub terrain: TerrainName,
    pub cost: EntryCost,
    pub replaces: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit<P> {
    /// Text, like every team, because a float cannot hold 64 bits.
    pub id: String,
    pub team: String,
    pub cell: Point,
    pub ap: Whole,
    pub max_ap: Whole,
    pub profile: P,
    /// Null when there is none, as for `claim`; a missing key is damage.
    #[serde(deserialize_with = "Option::deserialize")]
    pub vision: Option<Radius>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub claim: Option<Point>,
    pub route: Vec<Point>,
    pub hidden_from: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub found_by: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_moved: bool,
    /// In 1024ths of an action point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prepaid: Whole,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Whole,
    #[serde(default, skip_serializing_if = "is_default")]
    pub initiative: Whole,
    #[serde(default, skip_serializing_if = "is_default")]
    pub charge: Whole,
    #[serde(default, skip_serializing_if = "is_default")]
    pub had_turn: bool,
}

/// The value of a fact about a cell.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FactValue {
    /// Null for a cell off the map.
    Ground(Point, Option<Ground>),
    /// In millionths.
    Height(Point, Whole),
    Base(Point, Whole),
    Blocked(Point, bool),
    Wall(Point, Point, bool),
    Edge(Point, Point, Option<EdgeKind>),
    Link(Point, Point, Option<Ground>),
    /// A single key, whose value is null if the cell has no value for the key.
    Data(Point, Entries),
}
