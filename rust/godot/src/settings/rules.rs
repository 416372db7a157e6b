//! A board's rules, to and from GDScript.

use godot::prelude::*;
use tactical_move_core::{
    Ambush, Board, Diagonals, LastStep, Relation, Result, Rules, ZoneOfControl,
};

use super::profile::names;
use super::source;
use crate::args::{Arg, OtherKeys};
use crate::key::Key;
use crate::payload::Payload;
use crate::resources::MovementRules;

const DIAGONALS: &[(&str, Diagonals)] = &[
    ("never", Diagonals::Never),
    ("always", Diagonals::Always),
    ("no_corner_cutting", Diagonals::NoCornerCutting),
    ("no_squeezing", Diagonals::NoSqueezing),
];
const ZONES: &[(&str, ZoneOfControl)] = &[
    ("off", ZoneOfControl::Off),
    ("stop", ZoneOfControl::Stop),
    ("exhaust", ZoneOfControl::Exhaust),
];

const LAST_STEPS: &[(&str, LastStep)] = &[
    ("strict", LastStep::Strict),
    ("overdraft", LastStep::Overdraft),
    ("one_step", LastStep::OneStep),
];
const AMBUSHES: &[(&str, Ambush)] = &[("bump", Ambush::Bump), ("adjacent", Ambush::Adjacent)];
pub const RELATIONS: &[(&str, Relation)] = &[
    ("allied", Relation::Allied),
    ("neutral", Relation::Neutral),
    ("enemy", Relation::Enemy),
];

const KEYS: &[Key] = &[
    Key::diagonals,
    Key::diagonal_cost,
    Key::free_zero_cost,
    Key::zone_of_control,
    Key::zoc_cost,
    Key::last_step,
    Key::ambush,
    Key::opaque_terrains,
];

/// The first half of reading rules, which comes before the board is locked.
pub fn dictionary(value: &Variant) -> Result<Variant> {
    if value.is_nil() {
        return Err(Arg::new(value, "rules").expected("a Dictionary or a MovementRules"));
    }
    source::as_dictionary::<MovementRules>(value, "rules", KEYS)
}

/// Sets the rules in `dictionary`. Those that it leaves out stay as they are.
pub fn apply(dictionary: &Variant, board: &mut Board) -> Result<()> {
    use Key::*;
    let old = board.rules();
    let record = Arg::new(dictionary, "rules").record(KEYS, OtherKeys::Refused)?;
    let rules = Rules {
        diagonals: record.or(diagonals, old.diagonals, |arg| arg.choice(DIAGONALS))?,
        diagonal_cost: record.or(diagonal_cost, old.diagonal_cost, Arg::decimal)?,
        free_zero_cost: record.or(free_zero_cost, old.free_zero_cost, Arg::bool)?,
        zone_of_control: record.or(zone_of_control, old.zone_of_control, |arg| {
            arg.choice(ZONES)
        })?,
        zoc_cost: record.or(zoc_cost, old.zoc_cost, Arg::decimal)?,
        last_step: record.or(last_step, old.last_step, |arg| arg.choice(LAST_STEPS))?,
        ambush: record.or(ambush, old.ambush, |arg| arg.choice(AMBUSHES))?,
    };
    let opaque = record.or(
        opaque_terrains,
        board.opaque_terrains().clone(),
        Arg::terrains,
    )?;
    board.set_rules_and_opaque_terrains(rules, opaque)
}

/// The rules as a Dictionary that could be given back.
pub fn describe(board: &Board) -> Payload {
    let rules = board.rules();
    Payload::plain()
        .with_some(Key::diagonals, name(DIAGONALS, rules.diagonals))
        .with(Key::diagonal_cost, rules.diagonal_cost.to_f64())
        .with(Key::free_zero_cost, rules.free_zero_cost)
        .with_some(Key::zone_of_control, name(ZONES, rules.zone_of_control))
        .with(Key::zoc_cost, rules.zoc_cost.to_f64())
        .with_some(Key::last_step, name(LAST_STEPS, rules.last_step))
        .with_some(Key::ambush, name(AMBUSHES, rules.ambush))
        .with(
            Key::opaque_terrains,
            names(board.opaque_terrains()).as_slice(),
        )
}

/// What GDScript calls one of some choices.
pub fn name<T: PartialEq>(choices: &[(&'static str, T)], value: T) -> Option<&'static str> {
    choices
        .iter()
        .find(|(_, choice)| *choice == value)
        .map(|&(name, _)| name)
}
