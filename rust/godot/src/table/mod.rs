//! `ReservationTable`. Its methods are spread over this module's files by subject.

mod batches;
mod cells;
mod routes;

use std::sync::Arc;

use crate::cells::CellVector;
use godot::prelude::*;
use tactical_move_core::{Board, CellForm};
use tactical_move_twin::twinned;

use crate::args::{self, Arg};
use crate::history::history_api;
use crate::payload::ResultStyle;
use crate::raw::WithDefault;
use crate::session::{BoardAccess, Handle, Session};
use crate::{files, log};

/// Keeps two agents off one cell: now, as queued claims, in contested batches and along timed
/// routes.
///
/// `ReservationTable.new()` stands alone and is unbounded. The table from
/// [method MoveTransaction.get_reservation_table] is a view of that board. Neither kind of table
/// reads terrain or charges action points.
///
/// Most methods return a Dictionary with `ok`, and the same String as `reason` and `code` (see
/// [MoveReason]). A refusal also has `message`, `at_cell` and `reserved_by`, and changes nothing.
/// Any thread may call the methods; calls on the same board take turns.
///
/// ```gdscript
/// var table := ReservationTable.new()
/// table.reserve_start(1, Vector2i(0, 0))
/// table.reserve_start(2, Vector2i(2, 0))
/// table.confirm_move(1, Vector2i(0, 0), Vector2i(1, 0))
/// print(table.confirm_move(2, Vector2i(2, 0), Vector2i(1, 0)).code)  # TARGET_OCCUPIED
/// ```
#[twinned]
#[derive(GodotClass)]
#[class(init, tool)]
pub struct ReservationTable {
    /// How many history entries are kept. The default is 1024, and 0 keeps none. The history also
    /// drops its oldest entries to stay within 256 MiB. An open group keeps all its writes.
    #[var(get, set, usage_flags = [STORAGE])]
    history_limit: PhantomVar<i64>,
    // What `var_to_bytes_with_objects()` and the like store of the object.
    #[var(rename = _state, get = get_state, set = set_state, usage_flags = [STORAGE, INTERNAL])]
    state: PhantomVar<GString>,
    #[init(val = Session::new(Board::table()))]
    session: Arc<Session>,
    base: Base<RefCounted>,
}

#[twinned]
impl ReservationTable {
    pub fn on(session: Arc<Session>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            history_limit: PhantomVar::default(),
            state: PhantomVar::default(),
            session,
            base,
        })
    }
}

#[twinned]
impl Handle for ReservationTable {
    const STYLE: ResultStyle = ResultStyle::Table;
    const FORM: CellForm = Vector2i::FORM;

    fn session(&self) -> &Arc<Session> {
        &self.session
    }
}

#[twinned]
impl Drop for ReservationTable {
    fn drop(&mut self) {
        self.session.listeners.remove(Self::KIND);
    }
}

history_api!(ReservationTable);
history_api!(ReservationTable3i);
