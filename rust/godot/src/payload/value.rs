//! How the core's values appear in GDScript.

use godot::prelude::*;
use tactical_move_core::{Cell, UnitId};

use super::Payload;

pub fn vector(cell: Cell) -> Vector2i {
    Vector2i::new(cell.x, cell.y)
}

pub fn cell_array(cells: &[Cell]) -> Array<Vector2i> {
    // From a slice, the array is sized once; collecting would grow it element by element.
    Array::from(cells.iter().copied().map(vector).collect::<Vec<_>>().as_slice())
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

values! {
    Variant: |value| value;
    bool: |value| value;
    i64: |value| value;
    f64: |value| value;
    &str: |value| value;
    u64: |value| i64::try_from(value).unwrap_or(i64::MAX);
    usize: |value| value as i64;
    UnitId: |id| id.0;
    Option<UnitId>: |id| id.map_or(0, |id| id.0);
    Cell: |cell| vector(cell);
    &[Cell]: |cells| cell_array(cells);
    &[String]: |texts| texts.iter().map(GString::from).collect::<Array<GString>>();
    Payload: |payload| payload.dictionary;
    Vec<Payload>: |list| Array::from(list.into_iter().map(Payload::into_dictionary).collect::<Vec<_>>().as_slice());
}
