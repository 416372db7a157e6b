//! The description of an attack.

use super::pattern::Pattern;
use crate::base::{Ap, Decimal, Refusal, Result};
use crate::settings::{Distance, Relation};
use crate::units::Unit;

/// The reach of an attack. Damage is the game's own business. The default strikes a neighbour after
/// moving.
///
/// ```
/// # use tactical_move_core::*;
/// # let mut board = Board::default();
/// # (0..9).try_for_each(|x| board.set_cell(Cell::new(x, 0), Ground::new("grass", 1.0)?))?;
/// board.add_unit(UnitId(1), Cell::new(0, 0), 5, Profile::default(), 0)?;
/// let artillery = Attack { after_moving: false, ..Attack::ranged(2, 3) };
/// assert_eq!(board.attack_cells(UnitId(1), &artillery)?, [Cell::new(2, 0), Cell::new(3, 0)]);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    /// From the nearest cell of the attacker to the nearest cell of the target.
    pub min_range: u64,
    /// The same, and no less than `min_range`.
    pub max_range: u64,
    /// Whether the unit may move first.
    pub after_moving: bool,
    /// Whether the target must be in sight.
    pub needs_sight: bool,
    /// Whether the target must touch the attacker, with no fence or corner of walls between them.
    pub needs_contact: bool,
    /// The greatest difference in height, or none for any.
    pub max_height: Option<Decimal>,
    /// How the ranges are measured.
    pub distance: Distance,
    /// The directions, or the exact cells, in which the attack can be aimed.
    pub pattern: Pattern,
    /// Whether the attack needs a line of sight that other units can block.
    pub units_block: bool,
    /// The action points that must be left after the move.
    pub ap_cost: Ap,
    /// What `max_range` grows by for each unit of height that the target lies lower, rounded down.
    pub range_per_height: Decimal,
    /// The units that a list of strikes holds.
    pub targets: Targets,
}

/// The units that an attack is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Targets {
    /// The units of enemy teams.
    Enemies,
    /// The units of the attacker's team and of allied teams.
    Allies,
    /// All units, neutral units too.
    Any,
}

impl Targets {
    pub(crate) fn include(self, relation: Relation) -> bool {
        match self {
            Self::Enemies => relation == Relation::Enemy,
            Self::Allies => relation == Relation::Allied,
            Self::Any => true,
        }
    }
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            needs_contact: true,
            max_height: Some(Decimal::ONE),
            ..Self::ranged(1, 1)
        }
    }
}

impl Attack {
    /// A shot: it needs sight but no contact, and reaches any height.
    pub fn ranged(min_range: u64, max_range: u64) -> Self {
        Self {
            min_range,
            max_range,
            after_moving: true,
            needs_sight: true,
            needs_contact: false,
            max_height: None,
            distance: Distance::Steps,
            pattern: Pattern::Any,
            units_block: false,
            ap_cost: 0,
            range_per_height: Decimal::ZERO,
            targets: Targets::Enemies,
        }
    }

    /// False if the attack cannot follow a move, and the unit has already moved this turn.
    pub(crate) fn is_usable_by(&self, unit: &Unit) -> bool {
        self.after_moving || !unit.has_moved
    }

    /// The attack's greatest range at a target that is `drop` millionths lower.
    pub(super) fn range_with_drop(&self, drop: i64) -> u64 {
        let product = drop.max(0) as u128 * u128::from(self.range_per_height.millionths());
        let bonus = product / u128::from(Decimal::SCALE).pow(2);
        self.max_range.saturating_add(bonus as u64)
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self {
            min_range,
            max_range,
            ..
        } = self;
        if min_range > max_range {
            return Err(Refusal::invalid(format!(
                "an attack's min_range, {min_range}, must not pass its max_range, {max_range}"
            )));
        }
        Ok(())
    }
}
