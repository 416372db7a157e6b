//! The keys of each kind of success.

use godot::prelude::*;
use tactical_move_core::{
    Approach, Board, Cell, Move, Plan, PlannedMove, Quote, Record, Refusal, Result, Slide, Stop,
    Target, Trip, UnitChange, UnitId,
};

use super::{Payload, ResultStyle, Value};
use crate::key::Key;

pub fn quote(
    Quote {
        terms,
        remaining_ap,
        occupied_by,
    }: &Quote,
) -> Payload {
    Payload::ok()
        .with(Key::unit_id, terms.unit)
        .with(Key::from_cell, terms.from)
        .with(Key::target_cell, terms.target)
        .with(Key::path, terms.path.as_slice())
        .with(Key::cost, terms.cost)
        .with(Key::required_ap, terms.required_ap)
        .with(Key::remaining_ap, *remaining_ap)
        .with(Key::board_revision, terms.revision)
        .with(Key::target_occupied, occupied_by.is_some())
        .with(Key::occupied_by, *occupied_by)
}

pub fn trip(trip: &Trip) -> Payload {
    let turn_ends: Array<i64> = trip.turn_ends.iter().map(|&end| end as i64).collect();
    Payload::ok()
        .with(Key::unit_id, trip.quote.terms.unit)
        .with_some(Key::target_cell, trip.path.last().copied())
        .with(Key::turns, trip.turn_ends.len())
        .with(Key::remaining_ap, trip.remaining_ap)
        .with(Key::path, trip.path.as_slice())
        .with(Key::turn_ends, turn_ends.to_variant())
        .with(Key::quote, quote(&trip.quote))
}

pub fn confirmed(made: &Move) -> Payload {
    Payload::ok()
        .with(Key::unit_id, made.unit)
        .with(Key::from_cell, made.from())
        .with(Key::target_cell, made.to())
        .with(Key::path, made.path.as_slice())
        .with(Key::cost, made.cost)
        .with(Key::spent_ap, made.spent_ap)
        .with(Key::remaining_ap, made.remaining_ap)
        .with(Key::interrupted, made.interrupted)
        .with(Key::revealed, made.revealed.as_slice())
}

pub fn undone(made: &Move) -> Payload {
    Payload::ok()
        .with(Key::unit_id, made.unit)
        .with(Key::restored_cell, made.from())
        .with(Key::restored_ap, made.spent_ap)
        .with(Key::path, made.path.as_slice())
}

pub fn approach(approach: &Approach) -> Payload {
    let target = match approach.target {
        Target::Cell(cell) => cell.variant(),
        Target::Unit(id) => id.variant(),
    };
    quote(&approach.quote)
        .with(Key::target_, target)
        .with(Key::turns, approach.turns)
        .with_some(Key::blocked_by, approach.blocked_by)
}

pub fn slide(id: UnitId, slide: &Slide) -> Payload {
    let end = slide.path[slide.path.len() - 1];
    let (stopped_by, at, blocker) = match slide.stop {
        None => ("", end, None),
        Some((Stop::Into, at)) => ("into", at, None),
        Some((Stop::Barred(cause), at)) => (cause.name(), at, cause.unit()),
    };
    Payload::ok()
        .with(Key::unit_id, id)
        .with(Key::path, slide.path.as_slice())
        .with(Key::target_cell, end)
        .with(Key::fall, slide.fall)
        .with(Key::stopped_by, stopped_by)
        .with(Key::at_cell, at)
        .with(Key::occupied_by, blocker)
}

/// Adds the table's names for a move.
pub fn with_agent(payload: Payload, made: &Move) -> Payload {
    payload
        .with(Key::agent_id, made.unit)
        .with(Key::from_cell, made.from())
        .with(Key::to_cell, made.to())
}

/// Adds what the board's latest `record` changed.
pub fn with_changes(payload: Payload, board: &Board, record: &Record) -> Payload {
    let changed = board.differences(record);
    let unit = |change: &UnitChange| {
        Payload::plain()
            .with(Key::unit_id, change.id)
            .with(Key::from_cell, change.from)
            .with(Key::to_cell, change.to)
            .with(Key::added, change.added)
            .with(Key::removed, change.removed)
    };
    let units: Vec<_> = changed.units.iter().map(unit).collect();
    payload
        .with(Key::changed_cells, changed.cells.as_slice())
        .with(Key::changed_units, units)
}

/// A cell that an agent now holds or claims.
pub fn reserved(id: UnitId, cell: Cell) -> Payload {
    Payload::ok()
        .with(Key::agent_id, id)
        .with(Key::at_cell, cell)
        .with(Key::reserved_by, id)
}

pub fn requests(ids: impl Iterator<Item = UnitId>, results: &[Result<Move>]) -> Payload {
    let result = |(id, result): (UnitId, &Result<Move>)| {
        let won = result.as_ref().map(|made| {
            reserved(id, made.to())
                .with(Key::from_cell, made.from())
                .with(Key::to_cell, made.to())
        });
        ResultStyle::Table
            .payload(won.map_err(Refusal::clone))
            .with(Key::agent_id, id)
    };
    Payload::ok().with(
        Key::results,
        ids.zip(results).map(result).collect::<Vec<_>>(),
    )
}

pub fn plan(plan: &Plan) -> Payload {
    Payload::ok()
        .with(Key::board_revision, plan.revision)
        .with(Key::all_arrived, plan.all_arrived())
        .with(Key::checksum, format!("{:016x}", plan.checksum()).as_str())
        .with(
            Key::moves,
            plan.moves.iter().map(planned).collect::<Vec<_>>(),
        )
}

fn planned(planned: &PlannedMove) -> Payload {
    let payload = ResultStyle::Transaction.payload(
        planned
            .refusal
            .clone()
            .map_or_else(|| Ok(Payload::ok()), Err),
    );
    // A move refused for lack of action points reports the refused price.
    let (cost, required_ap) = match planned.refusal {
        Some(Refusal::InsufficientAp { cost, required, .. }) => (cost, required),
        _ => (planned.cost, planned.required_ap),
    };
    payload
        .with(Key::unit_id, planned.unit)
        .with(Key::path, planned.path.as_slice())
        .with(
            Key::target_cell,
            planned.path.last().copied().unwrap_or_default(),
        )
        .with(Key::cost, cost)
        .with(Key::required_ap, required_ap)
        .with(Key::partial, planned.partial)
        .with_some(Key::blocked_by, planned.blocked_by)
}
