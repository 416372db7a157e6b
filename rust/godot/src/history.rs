//! The signals, history and saves that both classes have.

use tactical_move_core::{Board, Record, Result};

use crate::payload::{Payload, results};

/// Runs an undo, a redo or the like, and answers with what it changed.
pub fn replay(board: &mut Board, run: fn(&mut Board) -> Result<Record>) -> Result<Payload> {
    let record = run(board)?;
    Ok(results::with_changes(Payload::ok(), board, &record))
}

/// Declares the primary `#[godot_api]` block of a [`Handle`](crate::session::Handle).
macro_rules! history_api {
    ($class:ident) => {
        #[godot_api]
        impl $class {
            /// Fires after every write, undo, redo, setup and load, through either class. A handler
            /// may call any method; the signals of its own writes follow those of the write that it
            /// answers.
            ///
            /// Example: `moves.board_changed.connect(func(_revision: int) -> void: queue_redraw())`
            #[signal]
            fn board_changed(revision: i64);

            /// Fires after [signal board_changed], with what happened. Hidden units are included.
            ///
            /// Each event has a `kind`, and `undone` if an undo or a cancelled group caused it:
            ///
            /// - `"moved"`: `unit_id`, `path`, `how` (`"walk"`, `"push"` or `"place"`), `together`
            ///   and, under fog, `seen_steps`
            /// - `"added"` and `"removed"`: `unit_id` and `cell`
            /// - `"unit_changed"`: `unit_id`, `key`, `from` and `to`
            /// - `"data_changed"`: `key`, `from`, `to`, and `unit_id` or `cell` unless it is the
            ///   board's
            /// - `"cell_changed"`: `cell`
            /// - `"shown"` and `"hidden"`: `unit_id` and `team`
            /// - `"reset"`, after a setup or a load
            ///
            /// Example:
            /// `moves.board_events.connect(func(events: Array[Dictionary]) -> void: print(events))`
            #[signal]
            fn board_events(events: Array<VarDictionary>);

            /// Fires once per unit moved by a confirm, a batch or a redo, before
            /// [signal board_changed].
            ///
            /// `result` has `unit_id`, `from_cell`, `target_cell`, `path`, `cost`, `spent_ap`,
            /// `remaining_ap` and `board_revision`, and the table's `agent_id` and `to_cell`.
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
            /// Returns `changed_cells` and `changed_units`, each of those with `unit_id`,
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
            ///
            /// Example: `undo_button.disabled = not moves.can_undo_last_move()`
            #[func(gd_self)]
            fn can_undo_last_move(this: Gd<Self>) -> bool {
                this.read(Board::can_undo_last_move)
            }

            /// Whether [method redo] would succeed.
            ///
            /// Example: `redo_button.disabled = not moves.can_redo()`
            #[func(gd_self)]
            fn can_redo(this: Gd<Self>) -> bool {
                this.read(Board::can_redo)
            }

            /// Starts gathering writes into one history entry. Groups nest, and nothing can be
            /// undone while one is open.
            ///
            /// With `is_move`, the player's undo button takes the entry back even if nobody moves
            /// in it, as for a shot.
            ///
            /// Example: `moves.begin_group(); play_turn(); moves.end_group()`
            #[func(gd_self)]
            fn begin_group(this: Gd<Self>, #[opt(default = false)] is_move: bool) -> VarDictionary {
                this.write(|board| {
                    board.begin_group(is_move);
                    Ok(())
                })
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

            /// Makes everything so far permanent, the writes in open groups included.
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
                log::if_refused(self.session.edit(|board| board.load(&text.to_string())));
            }

            /// Everything but the history and the revision, as versioned JSON. Equal boards give
            /// equal text.
            ///
            /// Example:
            /// `FileAccess.open("user://board.json",
            /// FileAccess.WRITE).store_string(moves.save_state())`
            #[func(gd_self)]
            fn save_state(this: Gd<Self>) -> GString {
                this.bind().get_state()
            }

            /// Checks a save whole, then replaces the board with it and clears the history.
            ///
            /// Refuses with `INVALID_SAVE`, `UNSUPPORTED_VERSION` or `LIMIT_EXCEEDED`, and a
            /// `message` that names the cause.
            ///
            /// Example:
            /// `var loaded := moves.load_state(FileAccess.get_file_as_string("user://board.json"))`
            #[func(gd_self)]
            fn load_state(this: Gd<Self>, text: Variant) -> VarDictionary {
                this.write(|board| board.load(&Arg::new(&text, "text").text()?))
            }

            /// 32 hexadecimal digits that are equal for equal boards, on every platform.
            ///
            /// Example: `assert(moves.state_hash() == hash_from_peer)`
            #[func(gd_self)]
            fn state_hash(this: Gd<Self>) -> GString {
                GString::from(&this.read(Board::state_hash))
            }

            /// An independent copy with an empty history and no signal connections. It shares the
            /// map until one side edits it.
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
