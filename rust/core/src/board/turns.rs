//! Whose turn it is, and which way units face.

use super::Board;
use crate::base::{Cell, Result, UnitId, limits};
use crate::commands;
use crate::grid::Side;
use crate::units::{FULL_CHARGE, Turn};

impl Board {
    /// The present turn. Until the first [`Self::next_turn`], every unit may move.
    pub fn turn(&self) -> Turn {
        self.state.turn
    }

    /// Ends this turn and begins the next. The units of the new turn have their action points
    /// refreshed.
    ///
    /// ```
    /// # use tactical_move_core::*;
    /// # let mut board = Board::default();
    /// # (0..2).try_for_each(|x| board.set_cell(Cell::new(x, 0), Ground::new("grass", 1.0)?))?;
    /// board.add_unit(UnitId(1), Cell::new(0, 0), 5, Profile::default(), 0)?;
    /// board.add_unit(UnitId(2), Cell::new(1, 0), 5, Profile::default(), 1)?;
    /// assert_eq!(board.next_turn(FULL_CHARGE)?.team, 0);
    /// assert_eq!(board.next_turn(FULL_CHARGE)?.team, 1);
    /// assert_eq!(board.next_turn(FULL_CHARGE)?.round, 2);
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn next_turn(&mut self, cost: i64) -> Result<Turn> {
        self.commit(commands::next_turn(&self.state, cost)?)?;
        Ok(self.turn())
    }

    /// The turns after the present turn, if nothing changes. With a `team`, hidden units are left
    /// out.
    pub fn next_turns(&self, count: u64, team: Option<i64>) -> Result<Vec<Turn>> {
        limits::NEXT_TURNS.check(count)?;
        let view = team.map_or(self.state.whole(), |team| self.state.known_to(team));
        let mut queue = view.queue();
        Ok((0..count)
            .map_while(|_| queue.advance(FULL_CHARGE))
            .collect())
    }

    /// Sets how early a unit goes, or how fast the unit gains charge.
    pub fn set_initiative(&mut self, id: UnitId, initiative: i64) -> Result<()> {
        self.commit(commands::set_initiative(&self.state, id, initiative)?)
    }

    /// Turns a unit to face a cell as nearly as possible, free of charge.
    pub fn face(&mut self, id: UnitId, toward: Cell) -> Result<()> {
        self.commit(commands::face(&self.state, id, toward)?)
    }

    /// The side of a unit that a cell is on, as seen from the middle of the unit's footprint.
    pub fn side(&self, id: UnitId, from: Cell) -> Result<Side> {
        let unit = self.unit(id)?;
        Ok(self
            .grid()
            .side_of(unit.cell, unit.size(), unit.facing, from))
    }
}
