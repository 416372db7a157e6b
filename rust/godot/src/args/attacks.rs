//! Attacks, their targets, areas and pushes.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use tactical_move_core::{
    Area, Attack, CellForm, Choice, Decimal, Distance, Pattern, Push, Result, Shape, Target,
    Targets, UnitId,
};

use super::{Arg, OtherKeys};
use crate::cells::CellVector;
use crate::key::Key;

pub fn attack(value: &Variant) -> Result<Attack> {
    read(Arg::new(value, "attack"))
}

/// Reads a Dictionary from unit ids to attacks. Also returns the attack under the key `"all"`.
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

/// Advice for a key that a game would expect an attack to read.
fn likely_mistake(key: &str) -> Option<&'static str> {
    match key {
        "range" => Some("did you mean \"max_range\"?"),
        "cost" | "ap" => Some("did you mean \"ap_cost\"?"),
        _ => None,
    }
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
        distance,
        pattern,
        units_block,
        ap_cost,
        range_per_height,
        targets,
    ];
    let record = arg.record(&keys, OtherKeys::DroppedUnless(likely_mistake))?;
    let melee = Attack::default();
    let reach = record.or(max_range, melee.max_range, Arg::count)?;
    let aim = record.or(pattern, melee.pattern, read_pattern)?;
    let bonus = record.or(range_per_height, melee.range_per_height, Arg::decimal)?;
    let is_melee = reach == 1 && bonus == Decimal::ZERO && !matches!(aim, Pattern::Offsets(_));
    let has_contact = record.or(needs_contact, is_melee, Arg::bool)?;
    let usual_height = melee.max_height.filter(|_| has_contact);
    Ok(Attack {
        min_range: record.or(min_range, melee.min_range, Arg::count)?,
        max_range: reach,
        after_moving: record.or(after_moving, melee.after_moving, Arg::bool)?,
        needs_sight: record.or(needs_sight, melee.needs_sight, Arg::bool)?,
        needs_contact: has_contact,
        max_height: record.or(max_height, usual_height, Arg::limit)?,
        distance: record.or(distance, melee.distance, read_distance)?,
        pattern: aim,
        units_block: record.or(units_block, melee.units_block, Arg::bool)?,
        ap_cost: record.or(ap_cost, melee.ap_cost, Arg::count)?,
        range_per_height: bonus,
        targets: record.or(targets, melee.targets, |arg| {
            let chosen = arg.position_among(&["enemies", "allies", "any"])?;
            Ok([Targets::Enemies, Targets::Allies, Targets::Any][chosen])
        })?,
    })
}

fn read_distance(arg: Arg) -> Result<Distance> {
    let mut distance = Distance::Steps;
    distance.choose(arg.position_among(distance.names())?);
    Ok(distance)
}

fn read_pattern(arg: Arg) -> Result<Pattern> {
    match arg.text().as_deref() {
        Ok("any") => Ok(Pattern::Any),
        Ok("straight") => Ok(Pattern::Straight),
        Ok("star") => Ok(Pattern::Star),
        Ok(_) => Err(arg.expected("\"any\", \"straight\", \"star\" or an Array of offsets")),
        Err(_) => Ok(Pattern::Offsets(
            arg.list(|offset| offset.pair())?.into_iter().collect(),
        )),
    }
}

pub fn target(arg: Arg) -> Result<Target> {
    let target = match arg.value.get_type() {
        VariantType::INT | VariantType::FLOAT => arg.int().map(|id| Target::Unit(UnitId(id))),
        _ => arg.cell().map(Target::Cell),
    };
    target.map_err(|_| match CellForm::current() {
        CellForm::Flat => arg.expected("a Vector2i or a unit's id"),
        CellForm::WithLevel => arg.expected("a Vector3i or a unit's id"),
    })
}

pub fn area(value: &Variant) -> Result<Area> {
    use Key::*;
    let record = Arg::new(value, "area").record(
        &[shape, size_, distance, needs_sight, max_height],
        OtherKeys::Refused,
    )?;
    let form = record.or(shape, 0, |arg| {
        arg.position_among(&["blast", "line", "cone"])
    })?;
    Ok(Area {
        shape: [Shape::Blast, Shape::Line, Shape::Cone][form],
        size: record.or(size_, 1, Arg::count)?,
        distance: record.or(distance, Distance::Steps, read_distance)?,
        needs_sight: record.or(needs_sight, true, Arg::bool)?,
        max_height: record.or(max_height, None, Arg::limit)?,
    })
}

pub fn push(away_from: impl CellVector, steps: i64, options: &Variant) -> Result<Push> {
    let record =
        Arg::new(options, "options").record(&[Key::max_climb, Key::into], OtherKeys::Refused)?;
    Ok(Push {
        away_from: super::cell(away_from),
        steps,
        max_climb: record.or(Key::max_climb, Some(Decimal::ZERO), Arg::limit)?,
        into: record.or(Key::into, BTreeSet::new(), Arg::terrains)?,
    })
}
