//! The distinct kinds of ground on a map.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Stamp;
use crate::{EntryCost, Refusal, Result, limits};

/// A terrain's name, in any script. The default is the empty name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerrainName(Arc<str>);

impl TerrainName {
    /// Refuses the control characters that Godot's JSON writer would corrupt in a save.
    pub fn new(name: &str) -> Result<Self> {
        limits::NAME_BYTES.check(name.len() as u64)?;
        if name.chars().any(|c| c < ' ' && !matches!(c, '\t' | '\n' | '\r')) {
            return Err(Refusal::invalid(format!("terrain {name:?} has a control character")));
        }
        Ok(Self(name.into()))
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// What is painted on a cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ground {
    /// The name that profiles refer to.
    pub terrain: TerrainName,
    /// The cost for a profile that does not override the terrain.
    pub cost: EntryCost,
}

impl Ground {
    /// Reads a name and a cost in action points.
    pub fn new(terrain: &str, cost: f64) -> Result<Self> {
        Ok(Self { terrain: TerrainName::new(terrain)?, cost: EntryCost::new(cost, "move_cost")? })
    }
}

/// Numbers each [`Ground`] from 1, so that a cell stores only the number. 0 is unpainted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Palette {
    grounds: Vec<Ground>,
    kinds: FxHashMap<Ground, u32>,
    /// Lasts while kinds are only appended.
    pub stamp: Stamp,
}

impl Palette {
    pub fn intern(&mut self, ground: &Ground) -> u32 {
        if let Some(&kind) = self.kinds.get(ground) {
            return kind;
        }
        self.grounds.push(ground.clone());
        let kind = self.grounds.len() as u32;
        self.kinds.insert(ground.clone(), kind);
        kind
    }

    pub fn get(&self, kind: u32) -> Option<&Ground> {
        self.grounds.get((kind as usize).checked_sub(1)?)
    }

    /// The grounds of kinds 1 and up.
    pub fn grounds(&self) -> &[Ground] {
        &self.grounds
    }
}
