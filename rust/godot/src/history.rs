//! The signals, history and saves that both classes have.

use std::sync::atomic::Ordering;

use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use tactical_move_core::{Board, Record, Result};

use crate::payload::{Payload, results};
use crate::session::{Handle, Session};
use crate::{log, recent};

/// Schedules a single check, at the start of the next frame, for a group that is still open. Only
/// the main thread is watched, since a group on another thread may rightly last for many frames.
pub fn watch_group<C: Handle>(handle: &Gd<C>) {
    let session = recent::contents(handle, C::session);
    if !godot::init::is_main_thread() || session.is_watching_groups.swap(true, Ordering::Relaxed) {
        return;
    }
    let tree = Engine::singleton().get_main_loop();
    if let Some(mut tree) = tree.filter(|tree| tree.has_signal("process_frame")) {
        let look = handle.callable("_warn_of_open_group");
        tree.connect_flags("process_frame", &look, ConnectFlags::ONE_SHOT);
    }
}

pub fn warn_of_open_group(session: &Session) {
    session.is_watching_groups.store(false, Ordering::Relaxed);
    if session.read(Board::open_groups) > 0 {
        log::warning(
            "a frame has ended with a group still open. Nothing can be undone until end_group() \
             or cancel_group() closes the group, so call one of them before any return or await",
        );
    }
}

/// Runs an undo, a redo or the like, and returns the changed cells and units.
pub fn replay(board: &mut Board, run: fn(&mut Board) -> Result<Record>) -> Result<Payload> {
    let record = run(board)?;
    Ok(results::with_changes(Payload::ok(), board, &record))
}

/// Declares the primary `#[godot_api]` block of a [`Handle`](crate::session::Handle).
macro_rules! history_api {
    ($class:ident) => {
        #[godot_api]
        impl $class {
            /// Fires whenever the revision rises: after every write, undo, redo, setup and load,
            /// through either class. A handler may call any method. If a handler writes, the new
            /// signals follow the signals of the original write.
            ///
            /// Example: `moves.board_changed.connect(func(_revision: int) -> void: queue_redraw())`
            #[signal]
            fn board_changed(revision: i64);

            /// Fires after [signal board_changed], once for each write, undo, redo, cancelled group
            /// or load, with what happened. Hidden units are included.
            ///
            /// Each event has a `kind`, and `undone`, which is true if an undo or a cancelled group
            /// caused the event. The other keys depend on the kind:
            ///
            /// - `"moved"`: `unit_id`, `path`, `how` (`"walk"`, `"push"` or `"place"`), and
            ///   `together`, which is true if the move starts with the move before. Under fog,
            ///   `seen_steps` maps each other team to the indices of `path` that the team saw
            /// - `"added"` and `"removed"`: `unit_id` and `cell`. The unit's data comes and goes
            ///   with the unit
            /// - `"unit_changed"`: `unit_id`, `from`, `to` and `key`. The key is `"ap"`,
            ///   `"max_ap"`, `"team"`, `"profile"`, `"vision"`, `"has_moved"`, `"prepaid"`,
            ///   `"facing"`, `"initiative"`, `"charge"` or `"had_turn"`
            /// - `"data_changed"`: `key`, `from`, `to`, and `unit_id` or `cell` unless the data is
            ///   the board's
            /// - `"cell_changed"`: `cell`
            /// - `"shown"` and `"hidden"`: `unit_id` and `team`
            /// - `"turn"`: the keys of [method MoveTransaction.get_turn]. After an undo, they
            ///   describe the turn that the board is back in
            /// - `"reset"`: no keys. Follows a setup or a load, so read everything again
            ///
            /// Example:
            /// `moves.board_events.connect(func(events: Array[Dictionary]) -> void: print(events))`
            #[signal]
            fn board_events(events: Array<VarDictionary>);

            /// Fires once per unit moved by a confirm, a batch or a redo, before
            /// [signal board_changed].
            ///
            /// `result` has `unit_id`, `from_cell`, `target_cell`, `path`, `cost`, `spent_ap`,
            /// `remaining_ap`, `interrupted`, `revealed` and `board_revision`, and the table's
            /// `agent_id` and `to_cell`.
            ///
            /// Example:
            /// `moves.move_confirmed.connect(func(result: Dictionary) -> void: print(result.path))`
            #[signal]
            fn move_confirmed(result: VarDictionary);

            /// Fires once per move reversed by an undo or a cancelled group, before
            /// [signal board_changed].
            ///
            /// `result` has `unit_id`, `restored_cell`, `restored_ap`, `board_revision`, and the
            /// move's `path`, `agent_id`, `from_cell` and `to_cell`.
            ///
            /// Example:
            /// `moves.move_undone.connect(func(result: Dictionary) -> void:
            /// print(result.restored_cell))`
            #[signal]
            fn move_undone(result: VarDictionary);

            // The board's feeds may have something new.
            #[signal(internal)]
            fn fed();

            // An event is about to enter the board's feeds, which keep only its serial number and
            // the values that data can hold.
            #[signal(internal)]
            fn posting(serial: i64, event: VarDictionary);

            /// A number that rises with every write, undo, setup and load, and never falls.
            ///
            /// Example: `var stale: bool = quote.board_revision != moves.get_board_revision()`
            #[func(gd_self)]
            fn get_board_revision(this: Gd<Self>) -> i64 {
                this.read(Board::revision) as i64
            }

            /// Reverses the latest write or group exactly. Refuses with `NOTHING_TO_UNDO` or
            /// `GROUP_OPEN`.
            ///
            /// Returns `changed_cells` and `changed_units`. Each changed unit has `unit_id`,
            /// `from_cell`, `to_cell`, `added` and `removed`.
            ///
            /// Example:
            /// `for change: Dictionary in moves.undo().get("changed_units", []):
            /// snap(change.unit_id, change.to_cell)`
            #[func(gd_self)]
            fn undo(this: Gd<Self>) -> VarDictionary {
                this.write(|board| $crate::history::replay(board, Board::undo))
            }

            /// Repeats what was last undone. Returns the keys of [method undo], or refuses with
            /// `NOTHING_TO_REDO` or `GROUP_OPEN`.
            ///
            /// Example: `if moves.can_redo(): moves.redo()`
            #[func(gd_self)]
            fn redo(this: Gd<Self>) -> VarDictionary {
                this.write(|board| $crate::history::replay(board, Board::redo))
            }

            /// Whether [method undo] would succeed.
            ///
            /// Example: `if moves.can_undo(): moves.undo()`
            #[func(gd_self)]
            fn can_undo(this: Gd<Self>) -> bool {
                this.read(Board::can_undo)
            }

            /// Whether the player's undo button would take a move back:
            /// [method MoveTransaction.undo_last_move], or [method ReservationTable.undo_last].
            /// `team` means the same as in `undo_last_move`.
            ///
            /// Example: `undo_button.disabled = not moves.can_undo_last_move(0)`
            #[func(gd_self)]
            fn can_undo_last_move(
                this: Gd<Self>,
                #[opt(default = godot::meta::owned_into_arg(WithDefault::null()))]
                team: WithDefault,
            ) -> bool {
                let team = Arg::new(team.variant(), "team").team();
                this.value(|board| Ok(board.can_undo_last_move(team?)))
                    .unwrap_or(false)
            }

            /// Whether [method redo] would succeed.
            ///
            /// Example: `redo_button.disabled = not moves.can_redo()`
            #[func(gd_self)]
            fn can_redo(this: Gd<Self>) -> bool {
                this.read(Board::can_redo)
            }

            /// Starts gathering writes into one history entry. Groups nest. While a group is open,
            /// undo and redo refuse with `GROUP_OPEN`. A group that is still open when a frame ends
            /// logs a warning.
            ///
            /// With `is_move`, the player's undo button takes the entry back even if no unit moves
            /// in the group, as for a shot.
            ///
            /// Example: `moves.begin_group(); play_turn(); moves.end_group()`
            #[func(gd_self)]
            fn begin_group(this: Gd<Self>, #[opt(default = false)] is_move: bool) -> VarDictionary {
                let mut is_outermost = false;
                let result = this.write(|board| {
                    is_outermost = board.open_groups() == 0;
                    board.begin_group(is_move);
                    Ok(())
                });
                if is_outermost {
                    $crate::history::watch_group(&this);
                }
                result
            }

            #[func]
            fn _warn_of_open_group(&self) {
                $crate::history::warn_of_open_group(&self.session);
            }

            /// Closes the innermost group and keeps its writes. Refuses with `NO_OPEN_GROUP`.
            ///
            /// Example: `moves.begin_group(); play_turn(); moves.end_group()`
            #[func(gd_self)]
            fn end_group(this: Gd<Self>) -> VarDictionary {
                this.write(|board| board.end_group())
            }

            /// Closes the innermost group and rolls its writes back. Returns the keys of
            /// [method undo], or refuses with `NO_OPEN_GROUP`.
            ///
            /// Example: `if not push.ok: moves.cancel_group()`
            #[func(gd_self)]
            fn cancel_group(this: Gd<Self>) -> VarDictionary {
                this.write(|board| $crate::history::replay(board, Board::cancel_group))
            }

            /// Forgets every undo and redo, which makes all writes so far permanent, even the
            /// writes in open groups. Open groups stay open, and start again from here.
            ///
            /// Example: `roll_dice(); moves.clear_history()`
            #[func(gd_self)]
            fn clear_history(this: Gd<Self>) -> VarDictionary {
                this.write(|board| {
                    board.clear_history();
                    Ok(())
                })
            }

            /// The value of [member history_limit].
            ///
            /// Example: `print(moves.history_limit)`
            #[func]
            fn get_history_limit(&self) -> i64 {
                self.session.read(Board::history_limit) as i64
            }

            /// Sets [member history_limit]. A negative limit is logged and ignored.
            ///
            /// Example: `moves.history_limit = 0`
            #[func]
            fn set_history_limit(&self, limit: i64) {
                if let Some(limit) = log::if_refused(args::count(limit, "history_limit")) {
                    let limit = usize::try_from(limit).unwrap_or(usize::MAX);
                    self.session.edit(|board| board.set_history_limit(limit));
                }
            }

            #[func(rename = _get_state)]
            fn get_state(&self) -> GString {
                GString::from(&self.session.read(Board::save))
            }

            #[func(rename = _set_state)]
            fn set_state(&self, text: GString) {
                let load = |()| self.session.edit(|board| board.load(&text.to_string()));
                log::if_refused(self.session.check_writable().and_then(load));
            }

            /// Everything but the history and the revision, as versioned JSON. Equal boards give
            /// equal text. To write a file, use [method save_to_file].
            ///
            /// Example: `var checkpoint := moves.save_state()`
            #[func(gd_self)]
            fn save_state(this: Gd<Self>) -> GString {
                this.bind().get_state()
            }

            /// Checks the whole save, then replaces the board and clears the history.
            ///
            /// Refuses with `INVALID_SAVE`, `UNSUPPORTED_VERSION` or `LIMIT_EXCEEDED`, and a
            /// `message` that names the cause. A refused save leaves the board unchanged.
            ///
            /// Example: `moves.load_state(moves.save_state())`
            #[func(gd_self)]
            fn load_state(this: Gd<Self>, text: Variant) -> VarDictionary {
                this.write(|board| board.load(&Arg::new(&text, "text").text()?))
            }

            /// Writes [method save_state] to a file. An old file at `path` is replaced only once
            /// the new file is complete, so a full disk loses nothing. Refuses with `FILE_ERROR`
            /// and Godot's `error`.
            ///
            /// Example: `var saved := moves.save_to_file("user://game.json")`
            #[func(gd_self)]
            fn save_to_file(this: Gd<Self>, path: Variant) -> VarDictionary {
                let path = Arg::new(&path, "path").text();
                let written = path.and_then(|path| files::write(&path, &this.read(Board::save)));
                Self::STYLE.finish(written.map(Into::into))
            }

            /// [method load_state] of a file's text. A file that cannot be read is `FILE_ERROR`,
            /// with Godot's `error`.
            ///
            /// Example: `var loaded := moves.load_from_file("user://game.json")`
            #[func(gd_self)]
            fn load_from_file(this: Gd<Self>, path: Variant) -> VarDictionary {
                let text = Arg::new(&path, "path")
                    .text()
                    .and_then(|path| files::read(&path));
                this.write(|board| board.load(&text?))
            }

            /// 32 hexadecimal digits that are equal for equal boards, on every platform, within the
            /// same release.
            ///
            /// Example: `assert(moves.state_hash() == hash_from_peer)`
            #[func(gd_self)]
            fn state_hash(this: Gd<Self>) -> GString {
                GString::from(&this.read(Board::state_hash))
            }

            /// A cheap, independent copy, on which an AI can try things. The copy has an empty
            /// history and no signal connections. Both boards share the map's memory until either
            /// edits the map.
            ///
            /// Example: `var what_if := moves.duplicate_board()`
            #[func(gd_self)]
            fn duplicate_board(this: Gd<Self>) -> Gd<$class> {
                Self::on(Session::new(this.read(Board::duplicate)))
            }
        }
    };
}

pub(crate) use history_api;
