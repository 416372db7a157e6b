//! The rules that hold for every unit on a board.

use serde::{Deserialize, Serialize};

use super::{Board, Change};
use crate::{Decimal, Refusal, Result};

/// When a unit may step diagonally. Hex grids ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Diagonals {
    /// Four neighbours.
    Never,
    /// Eight neighbours, even between two blocked cells.
    Always,
    /// Eight neighbours, where both side cells could be entered.
    NoCornerCutting,
}

/// What entering a cell beside an enemy does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ZoneOfControl {
    /// Nothing, apart from any [`Rules::zoc_cost`].
    Off,
    /// It ends the route.
    Stop,
    /// It ends the route and spends the remaining action points.
    Exhaust,
}

/// Board-wide movement rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// When diagonal steps are allowed.
    pub diagonals: Diagonals,
    /// Multiplies the entry cost of a diagonal step. Above zero.
    pub diagonal_cost: Decimal,
    /// Whether a cost of zero is free rather than one.
    pub free_zero_cost: bool,
    /// What entering a cell beside an enemy does.
    pub zone_of_control: ZoneOfControl,
    /// The extra cost of entering a cell beside an enemy.
    pub zoc_cost: Decimal,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            diagonals: Diagonals::Never,
            diagonal_cost: Decimal::SQRT_2,
            free_zero_cost: false,
            zone_of_control: ZoneOfControl::Off,
            zoc_cost: Decimal::ZERO,
        }
    }
}

impl Rules {
    pub(crate) fn allow_diagonals(&self) -> bool {
        self.diagonals != Diagonals::Never
    }
}

impl Board {
    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.state.rules
    }

    /// Replaces the rules.
    pub fn set_rules(&mut self, rules: Rules) -> Result<()> {
        if rules.diagonal_cost == Decimal::ZERO {
            return Err(Refusal::invalid("diagonal_cost must be above 0"));
        }
        self.commit([Change::Rules(rules)], Vec::new());
        Ok(())
    }
}
