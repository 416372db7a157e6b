//! `MoveTransaction`. Its methods are spread over this module's files by subject.

mod aiming;
mod data;
mod feeds;
mod fog;
mod map;
mod moves;
mod plans;
mod search;
pub mod setup;
mod turns;
mod units;

use std::sync::{Arc, OnceLock};

use crate::cells::CellVector;
use godot::prelude::*;
use tactical_move_core::{Board, CellForm};
use tactical_move_twin::twinned;

use crate::args::{self, Arg};
use crate::history::history_api;
use crate::payload::ResultStyle;
use crate::raw::WithDefault;
use crate::session::{BoardAccess, Handle, Session};
use crate::table::{ReservationTable, ReservationTable3i};
use crate::{files, log, recent};

/// A tactics board: terrain, units and action points, with moves that are quoted, confirmed and
/// undone.
///
/// The range shown, the price quoted and the action points charged all come from one rule, so they
/// never disagree.
///
/// Most methods return a Dictionary with `ok` and `reason` (see [MoveReason]). A refusal also has a
/// `message` and changes nothing. A successful write also has `board_revision`. Any thread may call
/// the methods; calls on the same board take turns.
///
/// A cell is a Vector2i. [method as_3i] gives the handle for a board with levels, whose cells are
/// (x, level, z).
///
/// ```gdscript
/// var moves := MoveTransaction.new()
/// moves.setup_from_tilemap($Ground)
/// moves.add_unit(1, Vector2i(0, 0), 5, {"cost_overrides": {"forest": 1}})
/// var quote := moves.quote_move_to(1, Vector2i(8, 4))
/// if quote.ok:
///     moves.confirm_move(1, quote)
/// else:
///     print(quote.message)
/// ```
#[twinned]
#[derive(GodotClass)]
#[class(init, tool)]
pub struct MoveTransaction {
    /// How many history entries are kept. The default is 1024, and 0 keeps none. The history also
    /// drops its oldest entries to stay within 256 MiB. An open group keeps all its writes.
    #[var(get, set, usage_flags = [STORAGE])]
    history_limit: PhantomVar<i64>,
    // What `var_to_bytes_with_objects()` and the like store of the object.
    #[var(rename = _state, get = get_state, set = set_state, usage_flags = [STORAGE, INTERNAL])]
    state: PhantomVar<GString>,
    #[init(val = Session::new(Board::default()))]
    session: Arc<Session>,
    /// The table is kept alive so that its signal connections last.
    table: OnceLock<Gd<ReservationTable>>,
    /// The handle that `as_3i` has made. A MoveTransaction3i leaves this field empty.
    with_levels: OnceLock<Gd<MoveTransaction3i>>,
    base: Base<RefCounted>,
}

#[twinned]
impl MoveTransaction {
    pub fn on(session: Arc<Session>) -> Gd<Self> {
        let object = Gd::from_init_fn(|base| Self {
            history_limit: PhantomVar::default(),
            state: PhantomVar::default(),
            session: session.clone(),
            table: OnceLock::new(),
            with_levels: OnceLock::new(),
            base,
        });
        recent::remember(object.instance_id_unchecked(), &session);
        object
    }
}

#[twinned]
impl Handle for MoveTransaction {
    const STYLE: ResultStyle = ResultStyle::Transaction;
    const FORM: CellForm = Vector2i::FORM;

    fn session(&self) -> &Arc<Session> {
        &self.session
    }
}

#[twinned]
impl Drop for MoveTransaction {
    fn drop(&mut self) {
        self.session.listeners.remove(Self::KIND);
    }
}

history_api!(MoveTransaction);
history_api!(MoveTransaction3i);
