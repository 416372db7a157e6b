//! Attacks.

use std::collections::BTreeMap;

use godot::prelude::*;
use tactical_move_core::{Attack, Result, UnitId};

use super::{Arg, OtherKeys};
use crate::key::Key;

pub fn attack(value: &Variant) -> Result<Attack> {
    read(Arg::new(value, "attack"))
}

/// A Dictionary from unit ids to attacks, and the attack that it has under `"all"`.
pub fn attacks(value: &Variant) -> Result<(BTreeMap<UnitId, Attack>, Option<Attack>)> {
    let mut by_unit = BTreeMap::new();
    let mut for_all = None;
    Arg::new(value, "attacks").entries(|key, attack| {
        if key.text().is_ok_and(|text| text == "all") {
            for_all = Some(read(attack)?);
        } else {
            let id = key
                .int()
                .map_err(|_| key.expected("a unit's id or \"all\""))?;
            by_unit.insert(UnitId(id), read(attack)?);
        }
        Ok(())
    })?;
    Ok((by_unit, for_all))
}

fn read(arg: Arg) -> Result<Attack> {
    use Key::*;
    let keys = [
        max_range,
        min_range,
        after_moving,
        needs_sight,
        needs_contact,
        max_height,
    ];
    let record = arg.record(&keys, OtherKeys::Refused)?;
    let melee = Attack::default();
    let reach = record.or(max_range, melee.max_range, Arg::count)?;
    let has_contact = record.or(needs_contact, reach == 1, Arg::bool)?;
    let usual_height = melee.max_height.filter(|_| has_contact);
    Ok(Attack {
        min_range: record.or(min_range, melee.min_range, Arg::count)?,
        max_range: reach,
        after_moving: record.or(after_moving, melee.after_moving, Arg::bool)?,
        needs_sight: record.or(needs_sight, melee.needs_sight, Arg::bool)?,
        needs_contact: has_contact,
        max_height: record.or(max_height, usual_height, Arg::limit)?,
    })
}
