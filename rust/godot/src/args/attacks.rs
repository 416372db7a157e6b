//! Attacks.

use std::collections::BTreeMap;

use godot::prelude::*;
use tactical_move_core::{Attack, Result, UnitId};

use super::{Arg, OtherKeys};
use crate::key::Key;

pub fn attack(value: &Variant) -> Result<Attack> {
    read(Arg::new(value, "attack"))
}

/// A Dictionary from unit ids to attacks.
pub fn attacks(value: &Variant) -> Result<BTreeMap<UnitId, Attack>> {
    let mut by_unit = BTreeMap::new();
    Arg::new(value, "attacks").entries(|id, attack| {
        by_unit.insert(UnitId(id.int()?), read(attack)?);
        Ok(())
    })?;
    Ok(by_unit)
}

fn read(arg: Arg) -> Result<Attack> {
    use Key::*;
    let record = arg.record(
        &[max_range, min_range, after_moving, needs_sight, max_height],
        OtherKeys::Refused,
    )?;
    let default = Attack::default();
    Ok(Attack {
        min_range: record.or(min_range, default.min_range, Arg::count)?,
        max_range: record.or(max_range, default.max_range, Arg::count)?,
        after_moving: record.or(after_moving, default.after_moving, Arg::bool)?,
        needs_sight: record.or(needs_sight, default.needs_sight, Arg::bool)?,
        max_height: record.or(max_height, default.max_height, Arg::limit)?,
    })
}
