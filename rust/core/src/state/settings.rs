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
    /// Eight neighbours, where at least one side cell could be entered.
    NoSqueezing,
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

/// Whether a unit may take a last step that it cannot pay for in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastStep {
    /// Never.
    Strict,
    /// If it has anything left before that step.
    Overdraft,
    /// If that is its only step, and it has all its action points.
    OneStep,
}

/// What a hidden enemy does to a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ambush {
    /// It stops a move that runs into it.
    Bump,
    /// It also stops a move that enters a cell beside it, and takes all the mover's action points.
    Adjacent,
}

/// How two teams stand toward each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// They pass each other as one team does.
    Allied,
    /// They block each other as enemies do, and have no zones of control.
    Neutral,
    /// The default.
    Enemy,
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
    /// Whether a move may end with a step that cannot be paid for.
    pub last_step: LastStep,
    /// What a hidden enemy does to a move.
    pub ambush: Ambush,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            diagonals: Diagonals::Never,
            diagonal_cost: Decimal::SQRT_2,
            free_zero_cost: false,
            zone_of_control: ZoneOfControl::Off,
            zoc_cost: Decimal::ZERO,
            last_step: LastStep::Strict,
            ambush: Ambush::Bump,
        }
    }
}

impl Rules {
    pub(crate) fn allow_diagonals(&self) -> bool {
        self.diagonals != Diagonals::Never
    }

    /// How many of the two cells beside a diagonal step must be open.
    pub(crate) fn open_sides_needed(&self) -> u8 {
        match self.diagonals {
            Diagonals::Never | Diagonals::Always => 0,
            Diagonals::NoSqueezing => 1,
            Diagonals::NoCornerCutting => 2,
        }
    }
}
