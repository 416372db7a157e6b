//! The rules that hold for every unit on a board.

use crate::base::Decimal;

/// When a unit may step diagonally. Hex grids ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonals {
    /// Four neighbours.
    Never,
    /// Eight neighbours, even between two blocked cells.
    Always,
    /// Eight neighbours, where both side cells could be entered.
    NoCornerCutting,
}

/// What entering a cell beside an enemy does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneOfControl {
    /// Nothing, apart from any [`Rules::zoc_cost`].
    Off,
    /// It ends the route.
    Stop,
    /// It ends the route and spends the remaining action points.
    Exhaust,
}

/// Board-wide movement rules.
///
/// ```
/// # use tactical_move_core::*;
/// let mut board = Board::default();
/// board.set_rules(Rules { diagonals: Diagonals::NoCornerCutting, ..board.rules() })?;
/// assert_eq!(board.rules().diagonal_cost.to_f64(), 1.414214);
/// # Ok::<(), Refusal>(())
/// ```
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
