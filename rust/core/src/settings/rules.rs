//! The rules that hold for every unit on a board.
//!
//! They are split by subject. Searches and their caches see only the [`MoveRules`], so a change to
//! any other rule never throws a cache away.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::keys::{Setting, Settings, choices, settings};
use crate::base::{Decimal, Radius};
use crate::map::TerrainName;

/// The wall terrains that can be seen across, unless a game gives a different list.
const CLEAR_TERRAINS: [&str; 9] = [
    "water", "river", "lake", "sea", "ocean", "lava", "pit", "hole", "chasm",
];

settings! {
    /// The rules for where a unit may step, and what a step costs.
    #[derive(Copy)]
    pub struct MoveRules {
        /// When diagonal steps are allowed.
        diagonals: Diagonals = Diagonals::Never,
        /// Multiplies the entry cost of a diagonal step. Above zero.
        diagonal_cost: Decimal = Decimal::SQRT_2,
        /// Whether a cell with a cost of zero is free. Otherwise such a cell costs 1 action point.
        free_zero_cost: bool = false,
        /// What entering a cell beside an enemy does.
        zone_of_control: ZoneOfControl = ZoneOfControl::Off,
        /// The extra cost of entering a cell beside an enemy.
        zoc_cost: Decimal = Decimal::ZERO,
        /// Whether a move may end with a step that cannot be paid for.
        last_step: LastStep = LastStep::Strict,
    }
}

settings! {
    /// The rules for what can be seen, and for what hidden units do.
    pub struct SightRules {
        /// What a hidden enemy does to a move.
        ambush: Ambush = Ambush::Bump,
        /// The terrains that block sight, whether or not they are walls.
        opaque_terrains: BTreeSet<TerrainName> = BTreeSet::new(),
        /// The walls that do not block sight. An entry matches any word of a terrain's name.
        clear_terrains: BTreeSet<TerrainName> = CLEAR_TERRAINS.map(TerrainName::trusted).into(),
        /// How far a line of sight runs above the cells at both ends. With none, heights block
        /// nothing.
        eye_height: Option<Decimal> = Some(Decimal::ONE),
        /// How far some opaque terrains stand above their cells, so that they can be seen over.
        obstacle_heights: BTreeMap<TerrainName, Decimal> = BTreeMap::new(),
        /// How a radius of sight is measured.
        sight_distance: Distance = Distance::Steps,
        /// Whether the board works out who sees whom.
        fog: bool = false,
        /// The radius of vision for units without a radius of their own.
        vision: Radius = Radius(5),
        /// A unit standing wholly on these terrains is seen only from one step away.
        concealing_terrains: BTreeSet<TerrainName> = BTreeSet::new(),
        /// Whether a move ends on the step that brings an enemy into view.
        stop_on_sighting: bool = false,
        /// Whether a move that brought only empty cells into view may be undone.
        free_scouting: bool = false,
    }
}

settings! {
    /// The rules for whose turn is next.
    pub struct TurnRules {
        /// Whether teams or single units take turns, and in what order.
        turn_order: TurnOrder = TurnOrder::Teams,
    }
}

/// All the rules of a board. A game and a save see their keys as one list.
///
/// ```
/// # use tactical_move_core::*;
/// let mut board = Board::default();
/// let mut rules = board.rules().clone();
/// rules.movement.diagonals = Diagonals::NoCornerCutting;
/// board.set_rules(rules)?;
/// assert_eq!(board.rules().movement.diagonal_cost.to_f64(), 1.414214);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The rules that searches depend on.
    #[serde(flatten)]
    pub movement: MoveRules,
    /// The rules of sight and fog.
    #[serde(flatten)]
    pub sight: SightRules,
    /// The order of turns.
    #[serde(flatten)]
    pub turns: TurnRules,
}

impl Rules {
    /// The most bytes that the lists in the rules take in a save.
    pub(crate) fn saved_bytes(&self) -> u64 {
        self.movement.saved_bytes() + self.sight.saved_bytes() + self.turns.saved_bytes()
    }
}

impl Settings for Rules {
    fn entries(&mut self) -> Vec<(&'static str, Setting<'_>)> {
        let mut entries = self.movement.entries();
        entries.extend(self.sight.entries());
        entries.extend(self.turns.entries());
        entries
    }
}

choices! {
    /// When a unit may step diagonally. Hex grids ignore this rule.
    pub enum Diagonals {
        /// Four neighbours.
        Never = "never",
        /// Eight neighbours, even between two blocked cells.
        Always = "always",
        /// Eight neighbours, where both side cells could be entered.
        NoCornerCutting = "no_corner_cutting",
        /// Eight neighbours, where at least one side cell could be entered.
        NoSqueezing = "no_squeezing",
    }
}

choices! {
    /// What entering a cell beside an enemy does.
    pub enum ZoneOfControl {
        /// Nothing, apart from any [`MoveRules::zoc_cost`].
        Off = "off",
        /// Entering the cell ends the route.
        Stop = "stop",
        /// Entering the cell ends the route and spends the remaining action points.
        Exhaust = "exhaust",
    }
}

choices! {
    /// Whether a unit may take a last step without paying the full cost.
    pub enum LastStep {
        /// Never.
        Strict = "strict",
        /// Allowed if the unit has any action points left before the last step.
        Overdraft = "overdraft",
        /// Allowed if the step is the move's only step, and the unit has full action points.
        OneStep = "one_step",
    }
}

choices! {
    /// What a hidden enemy does to a move.
    pub enum Ambush {
        /// The hidden enemy stops a move that runs into the enemy.
        Bump = "bump",
        /// The hidden enemy also stops a move that enters a neighbouring cell, and takes all the
        /// mover's action points.
        Adjacent = "adjacent",
    }
}

choices! {
    /// How a distance is measured, along the grid's own axes. On hexes all of them count steps.
    pub enum Distance {
        /// The fewest steps, with diagonals if the rules allow them.
        Steps = "steps",
        /// The sum of the two distances along the axes.
        Manhattan = "manhattan",
        /// The greater of the two distances along the axes.
        Chebyshev = "chebyshev",
        /// The length of the straight line.
        Euclidean = "euclidean",
    }
}

choices! {
    /// Who goes next. In a tie, the unit with the lower id goes first.
    pub enum TurnOrder {
        /// The next higher team that has units.
        Teams = "teams",
        /// The unit with the highest initiative that has not had a turn in this round.
        Initiative = "initiative",
        /// The unit with the highest charge, once any unit has a charge of 100.
        Charge = "charge",
    }
}

choices! {
    /// How two teams stand toward each other.
    pub enum Relation {
        /// The teams' units pass each other as teammates do.
        Allied = "allied",
        /// They block each other as enemies do, and have no zones of control.
        Neutral = "neutral",
        /// The default.
        Enemy = "enemy",
    }
}

impl MoveRules {
    pub(crate) fn allow_diagonals(&self) -> bool {
        self.diagonals != Diagonals::Never
    }

    /// Whether a step, a blow or a zone of control may pass the corner between two walls.
    pub(crate) fn allow_squeezing(&self) -> bool {
        self.diagonals == Diagonals::Always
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
