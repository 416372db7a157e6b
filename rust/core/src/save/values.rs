//! Single values, to and from their form in a save.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::v1::{self, Whole};
use crate::base::{Cell, Decimal, EntryCost, Radius, Refusal, Result};
use crate::grid::Size;
use crate::map::TerrainName;

/// Gives a type the saved form of another, by a function each way.
macro_rules! saved_as {
    ($type:ty, $saved:ty, $write:expr, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                $write(self).serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                $read(<$saved>::deserialize(from)?).map_err(D::Error::custom)
            }
        }
    };
}

saved_as!(Decimal, Whole, write_decimal, read_decimal);
saved_as!(EntryCost, Whole, write_cost, read_cost);
saved_as!(
    Radius,
    Whole,
    |radius: &Radius| Whole(radius.get() as i64),
    |Whole(radius)| Radius::new(radius, "a radius")
);
saved_as!(Size, [Whole; 2], write_size, read_size);
saved_as!(TerrainName, String, TerrainName::as_str, |name: String| {
    TerrainName::new(&name)
});

pub(super) fn read_cell(v1::Point(x, y, level): v1::Point) -> Result<Cell> {
    match [level, y, x].map(|Whole(number)| i32::try_from(number)) {
        [Ok(level), Ok(y), Ok(x)] => Ok(Cell { level, y, x }),
        _ => Err(Refusal::invalid(format!(
            "({}, {}) on level {} is not a cell",
            x.0, y.0, level.0
        ))),
    }
}

pub(super) fn read_integer(text: &str) -> Result<i64> {
    text.parse()
        .map_err(|_| Refusal::invalid(format!("\"{text:.24}\" is not a 64-bit integer")))
}

pub(super) fn read_decimal(Whole(millionths): Whole) -> Result<Decimal> {
    let value = u64::try_from(millionths)
        .ok()
        .and_then(Decimal::from_millionths);
    value.ok_or_else(|| {
        Refusal::invalid(format!("a cost of {millionths} millionths is out of range"))
    })
}

pub(super) fn read_cost(value: Whole) -> Result<EntryCost> {
    if value.0 == v1::BLOCKED {
        Ok(EntryCost::Blocked)
    } else {
        read_decimal(value).map(EntryCost::Open)
    }
}

pub(super) fn read_size([Whole(width), Whole(height)]: [Whole; 2]) -> Result<Size> {
    if width == height {
        Size::uniform(width)
    } else {
        Size::rect(width, height)
    }
}

pub(super) fn write_point(cell: Cell) -> v1::Point {
    v1::Point(
        Whole(cell.x.into()),
        Whole(cell.y.into()),
        Whole(cell.level.into()),
    )
}

fn write_decimal(value: &Decimal) -> Whole {
    Whole(value.millionths() as i64)
}

fn write_cost(cost: &EntryCost) -> Whole {
    match cost {
        EntryCost::Open(value) => write_decimal(value),
        EntryCost::Blocked => Whole(v1::BLOCKED),
    }
}

fn write_size(size: &Size) -> [Whole; 2] {
    <[u8; 2]>::from(size.sides()).map(|side| Whole(side.into()))
}

/// Says which part of the save a refusal is about.
pub(super) fn within<T>(part: &str, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().map_err(|refusal| match refusal {
        Refusal::LimitExceeded { .. } => refusal,
        _ => Refusal::invalid(format!("{part}: {refusal}")),
    })
}
