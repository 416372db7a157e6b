//! The game's own data and events.

use std::sync::atomic::{AtomicU64, Ordering};

use godot::meta::owned_into_arg;
use godot::prelude::*;
use tactical_move_core::{Board, Owner, Result, UnitId};
use tactical_move_twin::twinned;

use super::{MoveTransaction, MoveTransaction3i};
use crate::args::{self, Arg};
use crate::payload::{Payload, Value, cell_array};
use crate::raw::WithDefault;
use crate::session::{BoardAccess, Handle};
use crate::signals::News;
use crate::{events, recent};

#[twinned]
impl MoveTransaction {
    fn set_data(
        board: &mut Board,
        owner: Owner,
        key: &Variant,
        value: &Variant,
    ) -> Result<Payload> {
        board.set_data(
            owner,
            &Arg::new(key, "key").text()?,
            args::data::value(value)?,
        )?;
        Ok(events::with_owner(Payload::ok(), owner))
    }

    /// A cell off the map has no data, and asking for its data is not an error.
    fn get_data(board: &Board, owner: Owner, key: &GString) -> Result<Option<Variant>> {
        match board.data(owner, &key.to_string()) {
            Err(_) if matches!(owner, Owner::Cell(_)) => Ok(None),
            found => Ok(found?.map(Value::variant)),
        }
    }
}

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// Stores a value of the game's own on a unit, such as hit points. The value is undone, saved,
    /// hashed and copied with the board. Removing the unit removes its data, and an undo brings
    /// both back.
    ///
    /// `key` is text. `value` is a bool, an int, a finite float, text, a 2D or 3D integer vector,
    /// an Array or a text-keyed Dictionary of such values, or a packed array of ints or text. The
    /// board stores a copy. A `value` of null erases the key.
    ///
    /// Writing data after a move, outside the move's group, bars [method undo_last_move].
    ///
    /// Example: `moves.set_unit_data(1, "hp", 10)`
    #[func(gd_self)]
    fn set_unit_data(this: Gd<Self>, unit_id: i64, key: Variant, value: Variant) -> VarDictionary {
        this.write(|board| Self::set_data(board, Owner::Unit(UnitId(unit_id)), &key, &value))
    }

    /// A copy of what [method set_unit_data] stored, or `default`.
    ///
    /// Example: `var poison: int = moves.get_unit_data(1, "poison", 0)`
    #[func(gd_self)]
    fn get_unit_data(
        this: Gd<Self>,
        unit_id: i64,
        key: GString,
        #[opt(default = owned_into_arg(WithDefault::null()))] default: WithDefault,
    ) -> Variant {
        let value = this.value(|board| Self::get_data(board, Owner::Unit(UnitId(unit_id)), &key));
        value.flatten().unwrap_or_else(|| default.variant().clone())
    }

    /// [method set_unit_data] for a painted cell, as for fire, loot or an owner. Repainting the
    /// cell keeps the data.
    ///
    /// Example: `moves.set_cell_data(clicked, "fire", 3)`
    #[func(gd_self)]
    fn set_cell_data(
        this: Gd<Self>,
        cell: Vector2i,
        key: Variant,
        value: Variant,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.write(|board| Self::set_data(board, Owner::Cell(args::cell(cell)), &key, &value))
    }

    /// A copy of what [method set_cell_data] stored, or else `default`. A cell off the map also
    /// gives `default`.
    ///
    /// Example: `var is_burning := moves.get_cell_data(hovered, "fire") != null`
    #[func(gd_self)]
    fn get_cell_data(
        this: Gd<Self>,
        cell: Vector2i,
        key: GString,
        #[opt(default = owned_into_arg(WithDefault::null()))] default: WithDefault,
    ) -> Variant {
        let this = this.with_cells();
        let value = this.value(|board| Self::get_data(board, Owner::Cell(args::cell(cell)), &key));
        value.flatten().unwrap_or_else(|| default.variant().clone())
    }

    /// The cells that have a value under `key`, by row and then by column.
    ///
    /// Example: `for cell in moves.get_cells_with_data("fire"): highlight(cell)`
    #[func(gd_self)]
    fn get_cells_with_data(this: Gd<Self>, key: GString) -> Array<Vector2i> {
        let this = this.with_cells();
        cell_array(&this.read(|board| board.cells_with_data(&key.to_string())))
    }

    /// [method set_unit_data] for the game as a whole, such as the turn or the score.
    ///
    /// Example: `moves.set_board_data("gold", 10)`
    #[func(gd_self)]
    fn set_board_data(this: Gd<Self>, key: Variant, value: Variant) -> VarDictionary {
        this.write(|board| Self::set_data(board, Owner::Board, &key, &value))
    }

    /// A copy of what [method set_board_data] stored, or `default`.
    ///
    /// Example: `print(moves.get_board_data("gold"))`
    #[func(gd_self)]
    fn get_board_data(
        this: Gd<Self>,
        key: GString,
        #[opt(default = owned_into_arg(WithDefault::null()))] default: WithDefault,
    ) -> Variant {
        let value = this.value(|board| Self::get_data(board, Owner::Board, &key));
        value.flatten().unwrap_or_else(|| default.variant().clone())
    }

    /// Sends an event of the game's own through [signal board_events], in order with the board's
    /// events. `event` is a Dictionary with a `kind` that the board does not use. Posting changes
    /// nothing, so no undo or redo repeats the event.
    ///
    /// A team's walker and feeds get the event if the team sees any of the event's `unit_id`,
    /// `target_id` and `cell`. Of these three keys, the team gets only the keys that it sees.
    ///
    /// Example: `moves.post_event({"kind": "miss", "unit_id": 1})`
    #[func(gd_self)]
    fn post_event(this: Gd<Self>, event: Variant) -> VarDictionary {
        let session = recent::contents(&this, Self::session);
        let event = session
            .check_writable()
            .and_then(|()| events::posted(&event));
        Self::STYLE.finish(event.map(|event| {
            let fed = session.read(Board::has_feeds).then(|| {
                static SERIAL: AtomicU64 = AtomicU64::new(1);
                let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
                let arguments = [serial.variant(), event.duplicate_shallow().to_variant()];
                for (mut handle, _) in session
                    .listeners
                    .emitters(this.clone().upcast(), Self::KIND)
                {
                    handle.emit_signal("_posting", &arguments);
                }
                let posted = events::for_feeds(&event, serial);
                session.read(|board| board.post(&posted));
                News::Fed
            });
            let news = fed.into_iter().chain([News::Posted(event)]);
            session.listeners.announce(&this, Self::KIND, news);
            Payload::ok()
        }))
    }
}
