//! How dangerous each cell is.

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tactical_move_core::{Cell, Result, limits};

use super::Arg;

pub fn read(dangers: &Variant) -> Result<FxHashMap<Cell, u32>> {
    let mut by_cell = FxHashMap::default();
    Arg::new(dangers, "dangers").entries(|cell, danger| {
        let amount = u64::try_from(danger.int()?).map_err(|_| danger.expected("0 or more"))?;
        limits::DANGER.check(amount)?;
        by_cell.insert(cell.cell()?, amount as u32);
        Ok(())
    })?;
    Ok(by_cell)
}
