//! The Dictionaries of the signal `board_events`.

use std::collections::BTreeMap;

use godot::prelude::*;
use tactical_move_core::{
    Event, Grid, How, Owner, Posted, Record, Result, Turn, UnitField, UnitId,
};

use crate::args::{self, Arg, OtherKeys};
use crate::key::Key;
use crate::payload::{Payload, Value};
use crate::settings;

pub fn of_record(record: &Record, grid: &Grid) -> Array<VarDictionary> {
    described(record.events(grid), record.is_undo())
}

pub fn described(events: Vec<Event>, is_undo: bool) -> Array<VarDictionary> {
    let with_undone = |event| describe(event).with(Key::undone, is_undo).into_dictionary();
    events.into_iter().map(with_undone).collect()
}

/// A copy of an event of the game's own. Refuses the board's own kinds, since listeners rely on
/// their keys.
pub fn posted(value: &Variant) -> Result<VarDictionary> {
    let event = Arg::new(value, "event");
    let record = event.record(&[Key::kind], OtherKeys::Ignored)?;
    let kind = record.require(Key::kind)?;
    if Event::KINDS.contains(&kind.text()?.as_str()) {
        return Err(kind.expected("a kind of the game's own"));
    }
    let mut copy = VarDictionary::new();
    copy.set(Key::undone.variant(), false);
    copy.extend(event.dictionary()?.iter_shared());
    Ok(copy)
}

/// A posted event in the form that a feed stores.
pub fn for_feeds(event: &VarDictionary, serial: u64) -> Posted {
    let id = |key: Key| {
        let id = Arg::new(&event.get(key.variant())?, "id").int().ok()?;
        (id > 0).then_some(UnitId(id))
    };
    let cell = event.get(Key::cell.variant());
    let mut posted = Posted {
        unit: id(Key::unit_id),
        target: id(Key::target_id),
        cell: cell.and_then(|cell| Some(Arg::new(&cell, "cell").any_cell().ok()?.0)),
        serial,
        ..Posted::default()
    };
    let subjects = subjects(&posted);
    for (key, value) in event.iter_shared() {
        if subjects
            .iter()
            .any(|(subject, value)| value.is_some() && key == *subject.variant())
        {
            continue;
        }
        match (Arg::new(&key, "key").text(), args::data::value(&value)) {
            (Ok(key), Ok(Some(value))) if Posted::may_hold(&key, &value) => {
                posted.entries.push((key.into(), value));
            }
            _ => posted.left_out.push(args::show(&key)),
        }
    }
    posted
}

/// The keys that decide who is told of a posted event.
fn subjects(posted: &Posted) -> [(Key, Option<Variant>); 3] {
    [
        (Key::unit_id, posted.unit.map(Value::variant)),
        (Key::target_id, posted.target.map(Value::variant)),
        (Key::cell, posted.cell.map(Value::variant)),
    ]
}

/// A posted event as a viewer receives it. Given the `original`, keeps every key except the
/// subjects that the viewer does not see.
pub fn as_told(told: &Posted, original: Option<VarDictionary>) -> VarDictionary {
    let mut event = VarDictionary::new();
    match original {
        Some(original) => {
            event = original.duplicate_shallow();
            for (key, _) in subjects(&for_feeds(&original, 0))
                .iter()
                .filter(|(_, value)| value.is_some())
            {
                event.erase(key.variant());
            }
        }
        None => event.extend(
            told.entries
                .iter()
                .map(|(key, value)| (key.variant(), value.variant())),
        ),
    }
    let subjects = subjects(told).into_iter();
    event.extend(subjects.filter_map(|(key, value)| Some((key.variant().clone(), value?))));
    event
}

fn describe(event: Event) -> Payload {
    let of_kind = |kind: &str| Payload::plain().with(Key::kind, kind);
    match event {
        Event::Moved {
            unit,
            path,
            how,
            together,
            seen_steps,
        } => of_kind("moved")
            .with(Key::unit_id, unit)
            .with(Key::path, path.as_slice())
            .with(Key::how, name_of(how))
            .with(Key::together, together)
            .with_some(Key::seen_steps, seen_steps.map(steps_by_team)),
        Event::Added(unit, cell) => of_kind("added")
            .with(Key::unit_id, unit)
            .with(Key::cell, cell),
        Event::Removed(unit, cell) => of_kind("removed")
            .with(Key::unit_id, unit)
            .with(Key::cell, cell),
        Event::UnitChanged(unit, from, to) => {
            let ((key, from), (_, to)) = (field(from), field(to));
            of_kind("unit_changed")
                .with(Key::unit_id, unit)
                .with(Key::key_, key.name())
                .with(Key::from_, from)
                .with(Key::to_, to)
        }
        Event::DataChanged(owner, key, from, to) => with_owner(of_kind("data_changed"), owner)
            .with(Key::key_, &key)
            .with(Key::from_, from.as_ref())
            .with(Key::to_, to.as_ref()),
        Event::CellChanged(cell) => of_kind("cell_changed").with(Key::cell, cell),
        Event::Shown(unit, team) => of_kind("shown")
            .with(Key::unit_id, unit)
            .with(Key::team, team),
        Event::Appeared(unit, team, cell) => {
            describe(Event::Shown(unit, team)).with(Key::cell, cell)
        }
        Event::Hidden(unit, team) => of_kind("hidden")
            .with(Key::unit_id, unit)
            .with(Key::team, team),
        Event::Turn(turn) => with_turn(of_kind("turn"), turn),
        Event::Reset => of_kind("reset"),
    }
}

fn name_of(how: How) -> &'static str {
    match how {
        How::Walk => "walk",
        How::Push => "push",
        How::Place => "place",
    }
}

fn steps_by_team(seen_steps: BTreeMap<i64, Vec<usize>>) -> Variant {
    let entry = |(team, steps): (i64, Vec<usize>)| {
        let steps: Array<i64> = steps.into_iter().map(|step| step as i64).collect();
        (team.to_variant(), steps.to_variant())
    };
    VarDictionary::from_iter(seen_steps.into_iter().map(entry)).to_variant()
}

fn field(field: UnitField) -> (Key, Variant) {
    match field {
        UnitField::Ap(ap) => (Key::ap, ap.variant()),
        UnitField::MaxAp(max_ap) => (Key::max_ap, max_ap.variant()),
        UnitField::Team(team) => (Key::team, team.variant()),
        UnitField::Profile(profile) => (Key::profile, settings::describe(&*profile).to_variant()),
        UnitField::Vision(radius) => (Key::vision, radius.variant()),
        UnitField::HasMoved(has_moved) => (Key::has_moved, has_moved.variant()),
        UnitField::Prepaid(cost) => (Key::prepaid, cost.variant()),
        UnitField::Facing(facing) => (Key::facing, i64::from(facing).variant()),
        UnitField::Initiative(initiative) => (Key::initiative, initiative.variant()),
        UnitField::Charge(charge) => (Key::charge, charge.variant()),
        UnitField::HadTurn(had_turn) => (Key::had_turn, had_turn.variant()),
    }
}

pub fn with_turn(payload: Payload, turn: Turn) -> Payload {
    payload
        .with(Key::round, turn.round)
        .with(Key::team, turn.team)
        .with(Key::unit_id, turn.unit.map_or(0, |id| id.0))
}

/// Adds the key that names the data's owner. The board's own data gets no such key.
pub fn with_owner(payload: Payload, owner: Owner) -> Payload {
    match owner {
        Owner::Board => payload,
        Owner::Unit(id) => payload.with(Key::unit_id, id),
        Owner::Cell(cell) => payload.with(Key::cell, cell),
    }
}
