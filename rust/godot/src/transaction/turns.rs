//! Turns and facing.

use godot::meta::owned_into_arg;
use godot::prelude::*;
use tactical_move_core::{Board, FULL_CHARGE, UnitId};
use tactical_move_twin::twinned;

use super::units::edit_unit;
use super::{MoveTransaction, MoveTransaction3i};
use crate::args::{self, Arg};
use crate::events::with_turn;
use crate::history;
use crate::payload::Payload;
use crate::raw::WithDefault;
use crate::session::BoardAccess;

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// Ends this turn and begins the next, in the order of the rule `turn_order`. Refreshes the
    /// action points of the team or the unit whose turn begins, and returns the keys of
    /// [method get_turn].
    ///
    /// Until the first call, every unit may move. Afterwards, confirming a move outside the unit's
    /// turn is refused with `OUT_OF_TURN`. Under the order `"charge"`, the unit whose turn ends
    /// loses `cost` of its charge.
    ///
    /// Example: `if moves.next_turn().team == 1: play_turn()`
    #[func(gd_self)]
    fn next_turn(this: Gd<Self>, #[opt(default = FULL_CHARGE)] cost: i64) -> VarDictionary {
        this.write(|board| Ok(with_turn(Payload::ok(), board.next_turn(cost)?)))
    }

    /// Returns the `round`, which is 0 before the first turn, the `team` whose turn it is, and the
    /// `unit_id`, which is 0 in a team's turn.
    ///
    /// Example: `label.text = "Round %d" % moves.get_turn().round`
    #[func(gd_self)]
    fn get_turn(this: Gd<Self>) -> VarDictionary {
        this.query(|board| Ok(with_turn(Payload::ok(), board.turn())))
    }

    /// The next `count` turns if nothing changes, each with `round`, `team` and `unit_id`. With a
    /// `team`, the turns of units that are hidden from that team are left out.
    ///
    /// Example: `for turn in moves.get_next_turns(8, 0): print(turn.unit_id)`
    #[func(gd_self)]
    fn get_next_turns(
        this: Gd<Self>,
        count: i64,
        #[opt(default = owned_into_arg(WithDefault::null()))] team: WithDefault,
    ) -> Array<VarDictionary> {
        let team = Arg::new(team.variant(), "team").team();
        let turns = this.value(|board| board.next_turns(args::count(count, "count")?, team?));
        let describe = |turn| with_turn(Payload::plain(), turn).into_dictionary();
        turns.into_iter().flatten().map(describe).collect()
    }

    /// Rewinds to just after the write or the group that began this turn. If the board is there
    /// already, rewinds to the start of the turn before. Returns the keys of [method undo], or
    /// refuses with `NOTHING_TO_UNDO` if the history is too short.
    ///
    /// Example: `undo_button.pressed.connect(moves.undo_turn)`
    #[func(gd_self)]
    fn undo_turn(this: Gd<Self>) -> VarDictionary {
        this.write(|board| history::replay(board, Board::undo_turn))
    }

    /// Sets a unit's initiative, which is 0 by default. A unit with a higher initiative goes
    /// earlier in the turn order `"initiative"`, and more often in the order `"charge"`.
    ///
    /// Example: `moves.set_initiative(1, 12)`
    #[func(gd_self)]
    fn set_initiative(this: Gd<Self>, unit_id: i64, initiative: i64) -> VarDictionary {
        this.write(edit_unit(unit_id, |board, id| {
            board.set_initiative(id, initiative)
        }))
    }

    /// Turns a unit to the side nearest to `toward_cell`. Turning is free, and
    /// [method undo_last_move] takes the new facing back with the unit's move.
    ///
    /// Example: `moves.face(1, moves.get_unit_cell(enemy_id))`
    #[func(gd_self)]
    fn face(this: Gd<Self>, unit_id: i64, toward_cell: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        this.write(edit_unit(unit_id, |board, id| {
            board.face(id, args::cell(toward_cell))
        }))
    }

    /// Where a cell is, as seen from a unit: `"front"` up to 45 degrees from where the unit faces,
    /// `"back"` beyond 135 degrees, and otherwise `"side"`. For an unknown unit, logs an error and
    /// returns an empty String.
    ///
    /// Example: `var is_backstab := moves.get_side(enemy_id, moves.get_unit_cell(1)) == "back"`
    #[func(gd_self)]
    fn get_side(this: Gd<Self>, unit_id: i64, from_cell: Vector2i) -> GString {
        let this = this.with_cells();
        let side = this.value(|board| board.side(UnitId(unit_id), args::cell(from_cell)));
        side.map_or("", |side| side.name()).into()
    }
}
