//! The current turn, and the single rule for whose turn is next.

use std::cmp::Reverse;

use crate::base::{UnitId, limits};
use crate::settings::TurnOrder;

/// The charge that a unit needs for a turn, and what a turn usually costs.
pub const FULL_CHARGE: i64 = 100;

/// A turn of a team or of one unit. The default is the time before the first turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// Counted from 1. Under [`TurnOrder::Charge`], a round passes each time the units gain charge.
    pub round: i64,
    /// The team taking the turn. In a unit's turn, this is the unit's team when the turn began.
    pub team: i64,
    /// None in a team's turn. A team's copy of the board has the id 0 for a unit that is hidden.
    pub unit: Option<UnitId>,
}

impl Turn {
    /// Whether the first turn has begun.
    pub fn has_begun(self) -> bool {
        self.round > 0
    }

    /// Whether this turn belongs to a unit, or to the unit's team.
    pub(crate) fn belongs_to(self, id: UnitId, team: i64) -> bool {
        self.unit.map_or(self.team == team, |own| own == id)
    }
}

/// The part of a unit that decides when the unit's turn comes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    /// A unit with a higher initiative goes earlier, or gains charge faster.
    pub initiative: i64,
    /// What the unit has gained toward its next turn, under [`TurnOrder::Charge`].
    pub charge: i64,
    /// Whether the unit has had its turn in this round, under [`TurnOrder::Initiative`].
    pub had_turn: bool,
}

/// A copy of everything the order of turns depends on. Playing turns on the copy predicts the
/// coming turns.
pub(crate) struct Queue {
    pub order: TurnOrder,
    pub turn: Turn,
    /// The teams that have units, in ascending order.
    pub teams: Vec<i64>,
    /// Each unit with its team, in any order.
    pub units: Vec<(UnitId, i64, Pace)>,
}

impl Queue {
    /// Ends the turn at a cost, and begins the next. None if there is nobody to take a turn.
    pub fn advance(&mut self, cost: i64) -> Option<Turn> {
        self.turn = match self.order {
            TurnOrder::Teams => self.next_team()?,
            TurnOrder::Initiative => self.next_by_initiative()?,
            TurnOrder::Charge => self.next_by_charge(cost)?,
        };
        Some(self.turn)
    }

    /// The round after some more rounds have begun.
    fn round_after(&self, rounds: i64) -> i64 {
        self.turn.round.saturating_add(rounds).max(1)
    }

    fn next_team(&self) -> Option<Turn> {
        let is_later = |&&team: &&i64| self.turn.has_begun() && team > self.turn.team;
        let later = self.teams.iter().find(is_later);
        Some(Turn {
            round: self.round_after(later.is_none().into()),
            team: *later.or(self.teams.first())?,
            unit: None,
        })
    }

    fn next_by_initiative(&mut self) -> Option<Turn> {
        let is_new_round = !self.turn.has_begun() || self.paces().all(|pace| pace.had_turn);
        if is_new_round {
            self.paces().for_each(|pace| pace.had_turn = false);
        }
        let round = self.round_after(is_new_round.into());
        let waiting = self.units.iter_mut().filter(|(.., pace)| !pace.had_turn);
        let (id, team, pace) =
            waiting.max_by_key(|(id, _, pace)| (pace.initiative, Reverse(*id)))?;
        pace.had_turn = true;
        Some(Turn {
            round,
            team: *team,
            unit: Some(*id),
        })
    }

    fn next_by_charge(&mut self, cost: i64) -> Option<Turn> {
        let ending = self.turn.unit;
        if let Some((.., pace)) = self.units.iter_mut().find(|(id, ..)| Some(*id) == ending) {
            pace.charge = (pace.charge - cost).max(-(limits::CHARGE.max as i64));
        }
        let gain = |pace: &Pace| pace.initiative.max(1);
        let wait = |pace: &Pace| ((FULL_CHARGE - pace.charge).max(0) + gain(pace) - 1) / gain(pace);
        let rounds = self.paces().map(|pace| wait(pace)).min()?;
        self.paces()
            .for_each(|pace| pace.charge += rounds * gain(pace));
        let units = self.units.iter();
        let &(id, team, _) = units.max_by_key(|(id, _, pace)| (pace.charge, Reverse(*id)))?;
        Some(Turn {
            round: self.round_after(rounds),
            team,
            unit: Some(id),
        })
    }

    fn paces(&mut self) -> impl Iterator<Item = &mut Pace> {
        self.units.iter_mut().map(|(.., pace)| pace)
    }
}
