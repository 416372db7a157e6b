//! How the core's values appear in GDScript.

use crate::cells::CellVector;
use godot::prelude::*;
use tactical_move_core::{Cell, CellForm, Cost, Radius, Reason, UnitId};

use crate::key;
use crate::raw::cell_array;

/// The column of a cell, or any other pair of numbers.
pub fn vector(cell: Cell) -> Vector2i {
    Vector2i::from_cell(cell)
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

impl Value for Cell {
    fn variant(self) -> Variant {
        match CellForm::current() {
            CellForm::Flat => Vector2i::from_cell(self).to_variant(),
            CellForm::WithLevel => Vector3i::from_cell(self).to_variant(),
        }
    }
}

impl Value for &[Cell] {
    fn variant(self) -> Variant {
        match CellForm::current() {
            CellForm::Flat => cell_array::<Vector2i>(self).to_variant(),
            CellForm::WithLevel => cell_array::<Vector3i>(self).to_variant(),
        }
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

    &[String]: |texts| texts.iter().map(GString::from).collect::<Array<GString>>();
}
