//! Version 2 of the save format: version 1 with one more key, `additions`.
//!
//! Like version 1, version 2 is only read, and this file imports no live type.

use serde::Deserialize;

use super::v1::{self, Point, Whole};

pub const VERSION: u64 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub format: String,
    pub version: Whole,
    pub rules: v1::Rules,
    pub space: v1::Space,
    pub units: Vec<v1::Unit>,
    pub additions: Additions,
}

impl Save {
    pub fn split(self) -> (v1::Save, Additions) {
        let Self {
            format,
            version,
            rules,
            space,
            units,
            additions,
        } = self;
        (
            v1::Save {
                format,
                version,
                rules,
                space,
                units,
            },
            additions,
        )
    }
}

/// What version 1 cannot hold. A version 1 save means the default, which is empty.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Additions {
    pub rules: Rules,
    pub relations: Vec<Relation>,
    pub edges: Vec<Edge>,
    /// Rows in the same form as the map's rows, in millionths. Empty for a flat map.
    pub heights: Vec<String>,
    /// Only the units that have something to add.
    pub units: Vec<Unit>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// Narrows the diagonals, which are then saved as `always`.
    pub no_squeezing: bool,
    pub last_step: LastStep,
    /// Otherwise an ambush is a bump.
    pub adjacent_ambush: bool,
    pub opaque_terrains: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LastStep {
    #[default]
    Strict,
    Overdraft,
    OneStep,
}

/// Two teams that are not enemies.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relation {
    pub teams: [String; 2],
    /// Otherwise they are neutral.
    pub allied: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edge {
    pub cells: [Point; 2],
    pub ground: v1::Ground,
    pub replaces: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub id: String,
    /// Null for no limit; a missing key is damage.
    #[serde(deserialize_with = "Option::deserialize")]
    pub max_climb: Option<Whole>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub max_drop: Option<Whole>,
    pub climb_cost: Whole,
    pub drop_cost: Whole,
    pub no_stop_terrains: Vec<String>,
    pub halt_terrains: Vec<String>,
    /// Teams, as text.
    pub hidden_from: Vec<String>,
}
