//! The single test of whether an attack reaches a target, shared by every call that takes an
//! attack.
//!
//! The test has two parts. The shape depends only on the target's offset from the attacker, so the
//! shape can be worked out once and laid on many anchors. The hindrances depend on the board:
//! heights, contact, sight and units in the way. Hindrances that cannot matter on this map are not
//! tested at all.

use std::cell::OnceCell;

use super::attack::Attack;
use super::attack_shape::AttackShape;
use super::pattern::Pattern;
use super::target::Aim;
use crate::base::{Cell, Decimal, Result};
use crate::grid::Size;
use crate::map::Map;
use crate::rules::Actor;
use crate::settings::Distance;
use crate::sight::{Ruler, Sight};

/// An attack as made by a particular unit.
pub(crate) struct Striker<'a> {
    actor: Actor<'a>,
    pub(super) map: &'a Map,
    pub(super) attack: &'a Attack,
    pub(super) size: Size,
    pub(super) ruler: Ruler<'a>,
    pub(super) min_range: u64,
    /// The greatest range that heights or offsets could give the attack on this map.
    pub(super) max_range: u64,
    /// None if the attack needs no sight, or nothing on this map could block sight.
    pub(super) sight: Option<Sight<'a>>,
    /// False if the attack needs no contact, or every cell in range has contact.
    tests_contact: bool,
    /// Whether the attack's range depends on heights.
    tests_drop: bool,
    /// In millionths. None if no two cells of this map are further apart in height.
    pub(super) max_height: Option<u64>,
    shape: OnceCell<AttackShape>,
}

impl<'a> Striker<'a> {
    pub fn new(actor: &Actor<'a>, attack: &'a Attack) -> Result<Self> {
        attack.check()?;
        let (map, rules) = (actor.view.map(), actor.view.rules());
        let ruler = |distance| Ruler::new(&map.grid, &rules.movement, distance);
        let (lowest, highest) = map.heights().range();
        let own_range = attack.pattern.own_range();
        let max_range = own_range.unwrap_or(attack.range_with_drop(lowest.rise_to(highest)));
        let needs_sight = attack.needs_sight || attack.units_block;
        let tests_sight =
            needs_sight && (max_range > 1 || map.has_thin_walls() || map.has_levels());
        let has_fences = map.has_thin_walls() || !map.edges().as_slice().is_empty();
        let reaches_corners = ruler(attack.distance).reaches_corners(max_range);
        let max_height = attack.max_height.map(|most| most.millionths());
        // The shape has the last word on range, so a look only has to take all of the shape in.
        let look_distance = if attack.needs_contact {
            Distance::Chebyshev
        } else {
            attack.distance
        };
        Ok(Self {
            actor: *actor,
            map,
            attack,
            size: actor.unit.size(),
            ruler: ruler(attack.distance),
            min_range: own_range.map_or(attack.min_range, |_| 0),
            max_range,
            sight: tests_sight.then(|| Sight::new(map, rules).with_ruler(ruler(look_distance))),
            tests_contact: attack.needs_contact
                && (has_fences || reaches_corners || map.has_levels()),
            tests_drop: own_range.is_none() && attack.range_per_height > Decimal::ZERO,
            max_height: max_height.filter(|&most| most < lowest.rise_to(highest) as u64),
            shape: OnceCell::new(),
        })
    }

    /// Whether this striker also serves for an attack by another unit in the same view.
    pub fn is_for(&self, actor: &Actor, attack: &Attack) -> bool {
        (self.size, self.attack) == (actor.unit.size(), attack) && !attack.units_block
    }

    /// The greatest distance along either axis from an attacking cell to a struck cell.
    pub(super) fn reach(&self) -> u64 {
        if self.attack.needs_contact {
            self.max_range.min(1)
        } else {
            self.max_range
        }
    }

    /// The greatest distance along either axis from the anchor to a struck cell.
    pub fn radius(&self) -> u64 {
        self.reach().saturating_add(self.size.extent())
    }

    /// The radius, or less if no two cells of the map are as far apart.
    pub(super) fn radius_on_map(&self) -> u64 {
        let area = self.map.frame.inner();
        self.radius().min(area.width() + area.height())
    }

    /// An upper bound on the grid steps from the anchor to a struck cell.
    pub fn most_steps(&self) -> u64 {
        let diagonals = self.actor.view.rules().movement.allow_diagonals();
        let has_short_cuts = diagonals || self.map.grid.is_hex();
        let across_corner = |length: u64| length.saturating_mul(if has_short_cuts { 1 } else { 2 });
        let by_ruler = self.ruler.most_straight_steps(self.max_range);
        let steps = by_ruler.min(across_corner(self.reach()));
        steps.saturating_add(across_corner(self.size.extent()))
    }

    /// Whether a target can be struck from an anchor.
    pub fn strikes_target(&self, anchor: Cell, aim: &Aim) -> bool {
        self.strikes(anchor, &aim.cells) && aim.holds_from(&self.actor, anchor)
    }

    /// Whether the attack reaches, from an anchor, a target that covers the painted cells in
    /// `target`.
    pub(super) fn strikes(&self, anchor: Cell, target: &[Cell]) -> bool {
        let footprint = self.map.grid.footprint(anchor, self.size);
        let reaches = |&to: &Cell| {
            footprint
                .iter()
                .any(|&from| self.is_in_shape(from, to) && self.is_unhindered(from, to))
        };
        !target.iter().any(|&to| self.is_too_near(&footprint, to)) && target.iter().any(reaches)
    }

    /// Whether any cell of a footprint is inside the least range.
    #[inline]
    pub(super) fn is_too_near(&self, footprint: &[Cell], target: Cell) -> bool {
        let is_too_near = |&own: &Cell| self.ruler.compare(own, target, self.min_range).is_lt();
        footprint.iter().any(is_too_near)
    }

    #[inline]
    pub(super) fn is_in_shape(&self, from: Cell, target: Cell) -> bool {
        let grid = &self.map.grid;
        self.ruler.is_within(from, target, self.max_range)
            && (!self.attack.needs_contact || grid.steps_between(from, target, true) <= 1)
            && (self.attack.pattern == Pattern::Any
                || self.attack.pattern.allows(grid, from, target))
    }

    /// The cells that the attack would strike on an empty, flat map.
    pub(super) fn shape(&self) -> &AttackShape {
        let grid = &self.map.grid;
        self.shape.get_or_init(|| {
            AttackShape::new(grid, self.radius_on_map() as i64, |anchor, target| {
                let footprint = grid.footprint(anchor, self.size);
                !self.is_too_near(&footprint, target)
                    && footprint.iter().any(|&from| self.is_in_shape(from, target))
            })
        })
    }

    /// Whether [`Self::is_unhindered`] can be false on this map.
    pub(super) fn has_hindrances(&self) -> bool {
        self.sight.is_some() || self.tests_contact || self.tests_drop || self.max_height.is_some()
    }

    /// Whether the attack comes from a single cell, and strikes everything in range and in sight.
    pub(super) fn is_plain_shot(&self) -> bool {
        let attack = self.attack;
        let has_plain_shape = self.size.is_single() && attack.pattern == Pattern::Any;
        let depends_on_heights = self.tests_drop || self.max_height.is_some();
        has_plain_shape && !depends_on_heights && !attack.needs_contact && !attack.units_block
    }

    /// Whether the board lets the attack pass between two cells that the attack's shape allows.
    #[inline]
    pub(super) fn is_unhindered(&self, from: Cell, target: Cell) -> bool {
        self.has_height(from, target)
            && (!self.tests_contact || self.has_contact(from, target))
            && (self.sight.as_ref()).is_none_or(|sight| self.has_sight(sight, from, target))
    }

    #[inline]
    pub(super) fn has_height(&self, from: Cell, target: Cell) -> bool {
        let drop = || self.map.height(target).rise_to(self.map.height(from));
        self.max_height
            .is_none_or(|most| drop().unsigned_abs() <= most)
            && (!self.tests_drop
                || self
                    .ruler
                    .is_within(from, target, self.attack.range_with_drop(drop())))
    }

    #[inline]
    fn has_contact(&self, from: Cell, target: Cell) -> bool {
        let Map { grid, frame, .. } = self.map;
        let may_squeeze = self.actor.view.rules().movement.allow_squeezing();
        match grid.direction(from, target, grid.directions(true)) {
            Some(direction) => (self.map).has_contact(
                [from, target].map(|cell| frame.place(cell)),
                direction,
                may_squeeze,
            ),
            None => from == target,
        }
    }

    #[inline]
    fn has_sight(&self, sight: &Sight, from: Cell, target: Cell) -> bool {
        if !self.attack.units_block {
            return sight.sees(from, target);
        }
        let Actor { view, id, unit, .. } = &self.actor;
        let aimed_at = view.owner(target);
        // A danger zone can have a unit in view that the attacker itself does not see.
        let is_known = |other| {
            view.unit(other)
                .is_ok_and(|them| !view.may_be_hidden(other, them, unit.team))
        };
        let is_in_the_way = |other| other != *id && Some(other) != aimed_at && is_known(other);
        sight.sees_past(from, target, |cell| {
            view.owner(cell).is_some_and(is_in_the_way)
        })
    }
}
