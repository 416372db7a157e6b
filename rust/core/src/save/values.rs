//! Single values, to and from their form in a save.

use std::collections::BTreeSet;

use super::v1;
use crate::base::{Cell, Decimal, EntryCost, Refusal, Result};
use crate::map::{Ground, TerrainName};

pub(super) fn read_cell([x, y]: v1::Point) -> Result<Cell> {
    let coordinates = i32::try_from(x.0).ok().zip(i32::try_from(y.0).ok());
    let (x, y) =
        coordinates.ok_or_else(|| Refusal::invalid(format!("({}, {}) is not a cell", x.0, y.0)))?;
    Ok(Cell::new(x, y))
}

pub(super) fn read_integer(text: &str) -> Result<i64> {
    text.parse()
        .map_err(|_| Refusal::invalid(format!("\"{text:.24}\" is not a 64-bit integer")))
}

pub(super) fn read_decimal(v1::Whole(millionths): v1::Whole) -> Result<Decimal> {
    let value = u64::try_from(millionths)
        .ok()
        .and_then(Decimal::from_millionths);
    value.ok_or_else(|| {
        Refusal::invalid(format!("a cost of {millionths} millionths is out of range"))
    })
}

pub(super) fn read_cost(value: v1::Whole) -> Result<EntryCost> {
    if value.0 == v1::BLOCKED {
        Ok(EntryCost::Blocked)
    } else {
        read_decimal(value).map(EntryCost::Open)
    }
}

pub(super) fn read_ground(saved: &v1::Ground) -> Result<Ground> {
    Ok(Ground {
        terrain: TerrainName::new(&saved.terrain)?,
        cost: read_cost(saved.cost)?,
    })
}

pub(super) fn write_point(cell: Cell) -> v1::Point {
    [v1::Whole(cell.x.into()), v1::Whole(cell.y.into())]
}

pub(super) fn write_decimal(value: Decimal) -> v1::Whole {
    v1::Whole(value.millionths() as i64)
}

pub(super) fn write_cost(cost: EntryCost) -> v1::Whole {
    match cost {
        EntryCost::Open(value) => write_decimal(value),
        EntryCost::Blocked => v1::Whole(v1::BLOCKED),
    }
}

pub(super) fn write_ground(terrain: &TerrainName, entry: EntryCost) -> v1::Ground {
    v1::Ground {
        terrain: terrain.as_str().into(),
        cost: write_cost(entry),
    }
}

pub(super) fn read_terrains(names: &[String]) -> Result<BTreeSet<TerrainName>> {
    names.iter().map(|name| TerrainName::new(name)).collect()
}

pub(super) fn write_terrains(terrains: &BTreeSet<TerrainName>) -> Vec<String> {
    terrains.iter().map(|name| name.as_str().into()).collect()
}
