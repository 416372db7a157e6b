//! The distinct kinds of ground on a map.

use rustc_hash::FxHashMap;

use super::ground::Ground;
use super::tables::Tables;

/// Numbers each [`Ground`] from 1, so that a cell stores only the number. 0 is unpainted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Palette {
    grounds: Vec<Ground>,
    kinds: FxHashMap<Ground, u32>,
    /// Tables with a row for each kind. They stay right while kinds are only appended.
    pub tables: Tables,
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
