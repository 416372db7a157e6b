//! Lists of requests and orders.

use godot::prelude::*;
use tactical_move_core::{Order, Priority, Refusal, Request, Result, UnitId, Walk};

use super::{Arg, OtherKeys, Record};
use crate::key::Key;

fn priority(record: &Record) -> Result<Priority> {
    Ok(Priority {
        initiative: record.or(Key::initiative, 0, Arg::int)?,
        sequence: record.or(Key::sequence, 0, Arg::int)?,
    })
}

pub fn requests(value: &Variant) -> Result<Vec<Request>> {
    use Key::*;
    let mut total = 0;
    Arg::new(value, "requests").list(|arg| {
        let record = arg.record(
            &[agent_id, to_cell, candidates, initiative, sequence],
            OtherKeys::Dropped,
        )?;
        let wanted = match (record.get(to_cell), record.get(candidates)) {
            (Some(one), None) => vec![one.cell()?],
            (None, Some(many)) => many.cells_within(&mut total)?,
            _ => {
                return Err(Refusal::invalid(format!(
                    "{} needs either \"to_cell\" or \"candidates\"",
                    arg.name
                )));
            }
        };
        Ok(Request {
            id: UnitId(record.require(agent_id)?.int()?),
            candidates: wanted,
            priority: priority(&record)?,
        })
    })
}

/// Reads orders that say where to go under the key `way`.
fn orders_by<T>(
    value: &Variant,
    way: Key,
    mut read: impl FnMut(UnitId, Arg, Priority) -> Result<T>,
) -> Result<Vec<T>> {
    Arg::new(value, "orders").list(|arg| {
        let record = arg.record(
            &[Key::unit_id, way, Key::initiative, Key::sequence],
            OtherKeys::Dropped,
        )?;
        read(
            UnitId(record.require(Key::unit_id)?.int()?),
            record.require(way)?,
            priority(&record)?,
        )
    })
}

pub fn walks(value: &Variant) -> Result<Vec<Walk>> {
    let mut total = 0;
    orders_by(value, Key::path, |id, path, priority| {
        Ok(Walk {
            id,
            path: path.cells_within(&mut total)?,
            priority,
        })
    })
}

pub fn orders(value: &Variant) -> Result<Vec<Order>> {
    orders_by(value, Key::target_cell, |id, target, priority| {
        Ok(Order {
            id,
            target: target.cell()?,
            priority,
        })
    })
}
