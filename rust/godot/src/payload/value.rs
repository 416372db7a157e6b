//! How the core's values appear in GDScript.

use godot::prelude::*;
use tactical_move_core::{Cell, Cost, Radius, Reason, UnitId};

use crate::key;
use crate::raw::cell_array;

pub fn vector(cell: Cell) -> Vector2i {
    Vector2i::new(cell.x, cell.y)
}

/// The cost of what cannot be entered.
pub const BLOCKED_COST: i64 = -1;

pub fn cost_or_blocked(cost: Option<Cost>) -> i64 {
    cost.map_or(BLOCKED_COST, |cost| cost as i64)
}

pub fn packed_ids(ids: Vec<UnitId>) -> PackedInt64Array {
    ids.into_iter().map(|id| id.0).collect()
}

/// Something that can be a result's value.
pub trait Value {
    fn variant(self) -> Variant;
}

macro_rules! values {
    ($($type:ty: |$value:ident| $converted:expr;)*) => {$(
        impl Value for $type {
            fn variant(self) -> Variant {
                let $value = self;
                $converted.to_variant()
            }
        }
    )*};
}

impl Value for Reason {
    fn variant(self) -> Variant {
        key::reason_variant(self).clone()
    }
}

impl Value for Variant {
    fn variant(self) -> Variant {
        self
    }
}

values! {
    bool: |value| value;
    i64: |value| value;
    f64: |value| value;
    &str: |value| value;
    u64: |value| i64::try_from(value).unwrap_or(i64::MAX);
    usize: |value| value as i64;
    UnitId: |id| id.0;
    Option<UnitId>: |id| id.map_or(0, |id| id.0);
    &[UnitId]: |ids| ids.iter().map(|id| id.0).collect::<Array<i64>>();
    Option<Radius>: |radius| radius.map_or(-1, |radius| radius.get() as i64);
    Cell: |cell| vector(cell);
    &[Cell]: |cells| cell_array(cells);
    &[String]: |texts| texts.iter().map(GString::from).collect::<Array<GString>>();
}
