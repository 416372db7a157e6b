//! Version 2 of the save format: version 1 with one more key, `additions`.
//!
//! It is written only for a board that version 1 cannot hold. Like that version, it imports no live
//! type, and its field order and spelling are part of the state hash.

use serde::{Deserialize, Serialize};

use super::v1::{self, Whole};

pub const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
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
    pub fn join(base: v1::Save, additions: Additions) -> Self {
        let v1::Save {
            format,
            version: _,
            rules,
            space,
            units,
        } = base;
        Self {
            format,
            version: Whole(VERSION as i64),
            rules,
            space,
            units,
            additions,
        }
    }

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
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Additions {
    /// Rows as those of the map, in millionths. Empty for a flat map.
    pub heights: Vec<String>,
    /// Only the units that have something to add.
    pub units: Vec<Unit>,
}

impl Additions {
    pub fn is_empty(&self) -> bool {
        let Self { heights, units } = self;
        heights.is_empty() && units.is_empty()
    }
}

#[derive(Serialize, Deserialize)]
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
}

impl Unit {
    pub fn is_empty(&self) -> bool {
        let Self {
            id: _,
            max_climb,
            max_drop,
            climb_cost,
            drop_cost,
        } = self;
        max_climb.is_none() && max_drop.is_none() && climb_cost.0 == 0 && drop_cost.0 == 0
    }
}
