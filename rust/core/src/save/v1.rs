//! Version 1 of the save format, which is only read.
//!
//! This file is frozen. The file imports nothing from the crate, so no change to a live type can
//! alter the format.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};

pub const NAME: &str = "tactical_move";
pub const VERSION: u64 = 1;
/// The cost of something impassable.
pub const BLOCKED: i64 = -1;

/// An integer that may have come back from Godot's JSON as a float.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Whole(pub i64);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXACT_IN_A_FLOAT: f64 = (1_u64 << 53) as f64;
        let value = serde_json::Number::deserialize(deserializer)?
            .as_f64()
            .unwrap_or(f64::NAN);
        if value.fract() != 0.0 || value.abs() >= EXACT_IN_A_FLOAT {
            return Err(D::Error::invalid_value(
                Unexpected::Float(value),
                &"a whole number",
            ));
        }
        Ok(Self(value as i64))
    }
}

/// `[x, y]`, or from version 4 on `[x, y, level]` for a cell that is not on level 0.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Point(
    pub Whole,
    pub Whole,
    #[serde(default, skip_serializing_if = "Whole::is_zero")] pub Whole,
);

impl Whole {
    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

/// The fields that every version has.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
pub struct Header {
    pub format: String,
    pub version: Whole,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub format: String,
    pub version: Whole,
    pub rules: Rules,
    pub space: Space,
    pub units: Vec<Unit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub diagonals: Diagonals,
    pub diagonal_cost: Whole,
    pub free_zero_cost: bool,
    pub zone_of_control: ZoneOfControl,
    pub zoc_cost: Whole,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Diagonals {
    Never,
    Always,
    NoCornerCutting,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ZoneOfControl {
    Off,
    Stop,
    Exhaust,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Space {
    Map(Map),
    Unbounded,
    /// The first and the last cell.
    Bounded([Point; 2]),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub tile_shape: Whole,
    pub tile_layout: Whole,
    pub tile_offset_axis: Whole,
    pub grounds: Vec<Ground>,
    pub origin: Point,
    pub rows: Vec<String>,
    pub blocked: Vec<Point>,
    pub walls: Vec<[Point; 2]>,
    pub links: Vec<Link>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub terrain: String,
    pub cost: Whole,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub from: Point,
    pub to: Point,
    pub cost: Whole,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    /// Text, like `team`, because a float cannot hold 64 bits.
    pub id: String,
    pub team: String,
    pub cell: Point,
    pub ap: Whole,
    pub max_ap: Whole,
    pub profile: Profile,
    /// Null when there is none; a missing key is damage.
    #[serde(deserialize_with = "Option::deserialize")]
    pub claim: Option<Point>,
    pub route: Vec<Point>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub blocked_terrains: Vec<String>,
    pub cost_overrides: Vec<Ground>,
    pub cost_multiplier: Whole,
    pub size: [Whole; 2],
    pub pass_allies: bool,
    pub pass_enemies: bool,
    pub exerts_zoc: bool,
    pub ignores_zoc: bool,
}
