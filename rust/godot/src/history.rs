//! The signals, history and saves that both classes have.

use tactical_move_core::Replay;

use crate::payload::{Payload, results};
use crate::session::Written;

/// The result of an undo, whose moves are announced as undone.
pub fn rolled_back(payload: Payload, replay: Replay) -> Written {
    Written::undone(results::with_changes(payload, &replay), replay.moves)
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
            /// Example: `board.board_changed.connect(func(_revision: int) -> void: queue_redraw())`
            #[signal]
            fn board_changed(revision: i64);

            /// Fires once per unit moved by a confirm, a batch or a redo, before
            /// [signal board_changed].
            ///
            /// `result` has `unit_id`, `from_cell`, `target_cell`, `path`, `cost`, `spent_ap`,
            /// `remaining_ap` and `board_revision`, and the table's `agent_id` and `to_cell`.
            ///
            /// Example:
            /// `board.move_confirmed.connect(func(result: Dictionary) -> void: print(result.path))`
            #[signal]
            fn move_confirmed(result: VarDictionary);

            /// Fires once per move reversed by an undo or a cancelled group, before
            /// [signal board_changed].
            ///
            /// `result` has `unit_id`, `restored_cell`, `restored_ap`, `board_revision`, and the
            /// move's `path`, `agent_id`, `from_cell` and `to_cell`.
            ///
            /// Example:
            /// `board.move_undone.connect(func(result: Dictionary) -> void: print(result.restored_cell))`
            #[signal]
            fn move_undone(result: VarDictionary);

            /// A number that rises with every write, undo, setup and load, and never falls.
            ///
            /// Example: `var stale: bool = quote.board_revision != board.get_board_revision()`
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
            /// `for change: Dictionary in board.undo().get("changed_units", []): snap(change.unit_id, change.to_cell)`
            #[func(gd_self)]
            fn undo(this: Gd<Self>) -> VarDictionary {
                this.write(|board| Ok($crate::history::rolled_back(Payload::ok(), board.undo()?)))
            }

            /// Repeats what was last undone. Returns the keys of [method undo], or refuses with
            /// `NOTHING_TO_REDO` or `GROUP_OPEN`.
            ///
            /// Example: `if board.can_redo(): board.redo()`
            #[func(gd_self)]
            fn redo(this: Gd<Self>) -> VarDictionary {
                this.write(|board| {
                    let replay = board.redo()?;
                    Ok(Written::confirmed(
                        results::with_changes(Payload::ok(), &replay),
                        replay.moves,
                    ))
                })
            }

            /// Whether [method undo] would succeed.
            ///
            /// Example: `undo_button.disabled = not board.can_undo()`
            #[func(gd_self)]
            fn can_undo(this: Gd<Self>) -> bool {
                this.read(Board::can_undo)
            }

            /// Whether [method redo] would succeed.
            ///
            /// Example: `redo_button.disabled = not board.can_redo()`
            #[func(gd_self)]
            fn can_redo(this: Gd<Self>) -> bool {
                this.read(Board::can_redo)
            }

            /// Starts gathering writes into one history entry. Groups nest, and nothing can be
            /// undone while one is open.
            ///
            /// Example: `board.begin_group(); play_turn(); board.end_group()`
            #[func(gd_self)]
            fn begin_group(this: Gd<Self>) -> VarDictionary {
                this.write(|board| {
                    board.begin_group();
                    Ok(())
                })
            }

            /// Closes the innermost group and keeps its writes. Refuses with `NO_OPEN_GROUP`.
            ///
            /// Example: `board.begin_group(); play_turn(); board.end_group()`
            #[func(gd_self)]
            fn end_group(this: Gd<Self>) -> VarDictionary {
                this.write(|board| board.end_group())
            }

            /// Closes the innermost group and rolls its writes back. Returns the keys of
            /// [method undo], or refuses with `NO_OPEN_GROUP`.
            ///
            /// Example: `if not push.ok: board.cancel_group()`
            #[func(gd_self)]
            fn cancel_group(this: Gd<Self>) -> VarDictionary {
                this.write(|board| {
                    Ok($crate::history::rolled_back(
                        Payload::ok(),
                        board.cancel_group()?,
                    ))
                })
            }

            /// Makes everything so far permanent, the writes in open groups included.
            ///
            /// Example: `roll_dice(); board.clear_history()`
            #[func(gd_self)]
            fn clear_history(this: Gd<Self>) -> VarDictionary {
                this.write(|board| {
                    board.clear_history();
                    Ok(())
                })
            }

            /// The value of [member history_limit].
            ///
            /// Example: `print(board.history_limit)`
            #[func]
            fn get_history_limit(&self) -> i64 {
                self.session.read(Board::history_limit) as i64
            }

            /// Sets [member history_limit]. A negative limit is logged and ignored.
            ///
            /// Example: `board.history_limit = 0`
            #[func]
            fn set_history_limit(&self, limit: i64) {
                if let Some(limit) = log::if_refused(args::count(limit, "history_limit")) {
                    let limit = usize::try_from(limit).unwrap_or(usize::MAX);
                    self.session.edit(|board| board.set_history_limit(limit));
                }
            }

            #[func(rename = _get_state)]
            fn get_state(&self) -> GString {
                GString::from(&log::if_refused(self.session.read(Board::save)).unwrap_or_default())
            }

            #[func(rename = _set_state)]
            fn set_state(&self, text: GString) {
                log::if_refused(self.session.edit(|board| board.load(&text.to_string())));
            }

            /// Everything but the history and the revision, as versioned JSON. Equal boards give
            /// equal text.
            ///
            /// Example:
            /// `FileAccess.open("user://board.json", FileAccess.WRITE).store_string(board.save_state())`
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
            /// `var loaded := board.load_state(FileAccess.get_file_as_string("user://board.json"))`
            #[func(gd_self)]
            fn load_state(this: Gd<Self>, text: Variant) -> VarDictionary {
                this.write(|board| board.load(&Arg::new(&text, "text").text()?))
            }

            /// 32 hexadecimal digits that are equal for equal boards, on every platform.
            ///
            /// Example: `assert(board.state_hash() == hash_from_peer)`
            #[func(gd_self)]
            fn state_hash(this: Gd<Self>) -> GString {
                GString::from(&this.read(Board::state_hash))
            }

            /// An independent copy with an empty history and no signal connections. It shares the
            /// map until one side edits it.
            ///
            /// Example: `var what_if := board.duplicate_board()`
            #[func(gd_self)]
            fn duplicate_board(this: Gd<Self>) -> Gd<$class> {
                Self::on(Session::new(this.read(Board::duplicate)))
            }
        }
    };
}

pub(crate) use history_api;
