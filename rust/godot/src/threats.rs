//! `TacticalMoveThreats`.

use std::sync::Arc;

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tactical_move_core::{Cell, Result, Threats, limits};
use tactical_move_twin::twinned;

use crate::args::{self, Arg};
use crate::payload::cell_array;
use crate::{log, recent};

/// A snapshot of the cells that some units could strike on their next turn.
///
/// [method MoveTransaction.get_threats] makes the snapshot. Give it to
/// [method MoveTransaction.quote_safest_move], or to an overlay to draw.
///
/// ```gdscript
/// var threats := moves.get_threats({"all": {}, 2: {"max_range": 3}}, 1)
/// print(threats.get_attackers(Vector2i(4, 2)))
/// ```
#[twinned]
#[derive(GodotClass)]
#[class(init, tool)]
pub struct TacticalMoveThreats {
    // `var_to_bytes_with_objects()` and the like read this property, which logs an error.
    #[var(rename = _state, get = get_state, no_set, usage_flags = [STORAGE, INTERNAL])]
    state: PhantomVar<GString>,
    threats: Arc<Threats>,
}

#[twinned]
#[godot_api]
impl TacticalMoveThreats {
    /// The cells that at least one unit could strike, by row and then by column.
    ///
    /// Example: `for cell in threats.get_cells(): highlight(cell)`
    #[func(gd_self)]
    fn get_cells(this: Gd<Self>) -> Array<Vector2i> {
        cell_array(&Vec::from_iter(
            Self::threats(&this)
                .counts()
                .into_iter()
                .map(|(cell, _)| cell),
        ))
    }

    /// How many units could strike each of [method get_cells], in the same order.
    ///
    /// Example: `var worst: int = Array(threats.get_counts()).max()`
    #[func(gd_self)]
    fn get_counts(this: Gd<Self>) -> PackedInt64Array {
        Self::threats(&this)
            .counts()
            .into_iter()
            .map(|(_, count)| i64::from(count))
            .collect()
    }

    /// How many units could strike `cell`.
    ///
    /// Example: `var is_safe := threats.get_count(hovered) == 0`
    #[func(gd_self)]
    fn get_count(this: Gd<Self>, cell: Vector2i) -> i64 {
        Self::threats(&this).count(args::cell(cell)).into()
    }

    /// The ids of the units that could strike `cell`, ascending.
    ///
    /// Example: `for id in threats.get_attackers(hovered): flash(id)`
    #[func(gd_self)]
    fn get_attackers(this: Gd<Self>, cell: Vector2i) -> Array<i64> {
        Self::threats(&this)
            .attackers(args::cell(cell))
            .into_iter()
            .map(|id| id.0)
            .collect()
    }

    #[func(rename = _get_state)]
    fn get_state(&self) -> GString {
        log::cannot_store("TacticalMoveThreats", self.threats.counts().is_empty());
        GString::new()
    }
}

#[twinned]
impl TacticalMoveThreats {
    /// The object's threats, which are empty if the query was refused.
    fn threats(this: &Gd<Self>) -> Arc<Threats> {
        recent::contents(this, |object| &object.threats)
    }

    pub fn wrap(threats: Option<Threats>) -> Gd<Self> {
        Gd::from_object(Self {
            state: PhantomVar::default(),
            threats: Arc::new(threats.unwrap_or_default()),
        })
    }
}

/// How dangerous each cell is.
pub enum Dangers {
    Threats(Arc<Threats>),
    Listed(FxHashMap<Cell, u32>),
}

impl Dangers {
    pub fn at(&self, cell: Cell) -> u32 {
        match self {
            Self::Threats(threats) => threats.count(cell),
            Self::Listed(by_cell) => by_cell.get(&cell).copied().unwrap_or(0),
        }
    }
}

/// Reads a `TacticalMoveThreats`, or a Dictionary from cells to amounts.
pub fn dangers(value: &Variant) -> Result<Dangers> {
    let arg = Arg::new(value, "dangers");
    let flat = arg
        .object()
        .map(|object| TacticalMoveThreats::threats(&object));
    if let Some(threats) = flat.or_else(|| Some(TacticalMoveThreats3i::threats(&arg.object()?))) {
        return Ok(Dangers::Threats(threats));
    }
    let mut by_cell = FxHashMap::default();
    arg.entries(|cell, danger| {
        let amount = danger.count()?;
        limits::DANGER.check(amount)?;
        by_cell.insert(cell.cell()?, amount as u32);
        Ok(())
    })?;
    Ok(Dangers::Listed(by_cell))
}
