//! What can be painted on a cell.

use std::sync::Arc;

use crate::base::{EntryCost, Refusal, Result, limits};

/// A terrain's name, in any script. The default is the empty name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerrainName(Arc<str>);

impl TerrainName {
    /// Refuses the control characters that Godot's JSON writer would corrupt in a save.
    pub fn new(name: &str) -> Result<Self> {
        limits::NAME_BYTES.check(name.len() as u64)?;
        if name
            .chars()
            .any(|c| c < ' ' && !matches!(c, '\t' | '\n' | '\r'))
        {
            return Err(Refusal::invalid(format!(
                "terrain {name:?} has a control character"
            )));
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
        Ok(Self {
            terrain: TerrainName::new(terrain)?,
            cost: EntryCost::new(cost, "move_cost")?,
        })
    }

    /// Whether no profile, under any rules, could pay less for this ground than for `old`.
    pub(crate) fn is_never_cheaper_than(&self, old: &Self) -> bool {
        // Every field is named, so that a new one does not compile until it is decided here.
        let Self { terrain, cost } = self;
        *terrain == old.terrain && old.cost <= *cost && old.cost.never_free() <= *cost
    }
}
