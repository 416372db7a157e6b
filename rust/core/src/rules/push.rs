//! The push rule: how far a unit slides when pushed or pulled.
//!
//! Each step of a push is put to the ordinary step rule, with a profile that may fall any depth. So
//! a push can never end where a walk could not be, except on the terrains that the game names.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::actor::Actor;
use super::step::Mover;
use crate::base::{Cause, Cell, Decimal, EntryCost, Result, UnitId, limits};
use crate::grid::{Direction, IndexedCell};
use crate::map::TerrainName;
use crate::settings::Profile;

/// A push or a pull.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Push {
    /// The cell that the unit is pushed away from, or pulled toward.
    pub away_from: Cell,
    /// The most steps. A negative number pulls.
    pub steps: i64,
    /// The most that a step may rise, or none for no limit.
    pub max_climb: Option<Decimal>,
    /// Terrains that the unit cannot walk on but may be pushed into. Entering such a terrain ends
    /// the push.
    pub into: BTreeSet<TerrainName>,
}

/// What ended a push early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The unit entered one of the terrains in [`Push::into`].
    Into,
    /// Something barred the next step.
    Barred(Cause),
}

/// Where a push takes a unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    /// The unit's anchors, from the start of the push.
    pub path: Vec<Cell>,
    /// What ended the push early, and on which cell.
    pub stop: Option<(Stop, Cell)>,
    /// The sum of the drops on the way.
    pub fall: f64,
}

impl Actor<'_> {
    pub fn slide(&self, push: &Push) -> Result<Slide> {
        limits::check_cell(push.away_from)?;
        let (map, rules) = (self.view.map(), &self.view.rules().movement);
        let [plain, opened] = self.pushed_profiles(push);
        let [plain, opened] = [&plain, &opened].map(|profile| Mover::alone(map, rules, profile));
        let mut here = map.require(self.unit.cell)?;
        let mut path = vec![here.cell];
        let mut stop = None;
        let direction = self.direction_of(push);
        while let Some(direction) = direction
            && stop.is_none()
            && path.len() as u64 <= push.steps.unsigned_abs()
        {
            let next = self.landing(here, direction, push);
            let step = |mover: &Mover| {
                let to: IndexedCell = map.locate(next).ok_or(Cause::OffMap)?;
                mover.step_to_neighbour(here, to, direction).map(|_| to)
            };
            let is_named = map.is_on_any(next, self.unit.size(), &push.into);
            let is_into = is_named && step(&plain) == Err(Cause::Terrain);
            match (
                step(if is_into { &opened } else { &plain }),
                self.holder_of(next),
            ) {
                (Err(cause), _) => stop = Some((Stop::Barred(cause), next)),
                (Ok(_), Some((at, id))) => stop = Some((Stop::Barred(Cause::Unit(id)), at)),
                (Ok(to), None) => {
                    here = to;
                    path.push(next);
                    stop = is_into.then_some((Stop::Into, next));
                }
            }
        }
        let drops = path
            .windows(2)
            .map(|step| map.height(step[1]).rise_to(map.height(step[0])).max(0));
        let fall = drops.sum::<i64>() as f64 / Decimal::SCALE as f64;
        Ok(Slide { path, stop, fall })
    }

    /// The cell that a push aims for in the next column: the highest cell the unit can be pushed
    /// onto. If there is no such cell, returns the cell that best explains the failure.
    fn landing(&self, from: IndexedCell, direction: Direction, push: &Push) -> Cell {
        let map = self.view.map();
        let rank = |to: &IndexedCell| {
            let is_open = map.opening(from, *to) >= self.unit.profile.least_opening();
            let rise = map.top(*to) - map.top(from);
            let is_low_enough = push
                .max_climb
                .is_none_or(|most| rise <= most.millionths() as i64);
            (
                is_open,
                is_low_enough,
                if is_low_enough { rise } else { -rise },
            )
        };
        let beside = map.column_beside(from, direction);
        let best = beside
            .filter(|_| self.unit.size().is_single())
            .max_by_key(rank);
        best.map_or(map.grid.step(from.cell, direction), |place| place.cell)
    }

    /// The unit's profile during a push, and the same profile with the terrains of `into` open.
    fn pushed_profiles(&self, push: &Push) -> [Arc<Profile>; 2] {
        let plain = Profile {
            max_climb: push.max_climb,
            max_drop: None,
            ..(*self.unit.profile).clone()
        };
        let mut opened = plain.clone();
        for terrain in &push.into {
            opened
                .blocked_terrains
                .retain(|name| !name.equals_in_any_case(terrain));
            opened
                .cost_overrides
                .retain(|name, _| !name.equals_in_any_case(terrain));
        }
        opened.cost_overrides.extend(
            push.into
                .iter()
                .map(|terrain| (terrain.clone(), EntryCost::ONE)),
        );
        [plain, opened].map(Arc::new)
    }

    /// The direction of a push, measured at the unit's cell nearest to `away_from`. None if the
    /// unit stands in the column of `away_from`.
    fn direction_of(&self, push: &Push) -> Option<Direction> {
        let grid = self.view.grid();
        let cells = grid.footprint(self.unit.cell, self.unit.size());
        let offsets = cells.iter().map(|&cell| grid.offset(push.away_from, cell));
        let nearest = offsets.min_by_key(|&offset| grid.twice_dot(offset, offset))?;
        let away = grid.nearest_direction(nearest, self.view.rules().movement.allow_diagonals());
        (!cells.contains(&push.away_from.on_level(self.unit.cell.level)))
            .then_some(away ^ usize::from(push.steps < 0))
    }

    /// Another unit that holds, claims or has a route through the footprint at `anchor`, and where.
    fn holder_of(&self, anchor: Cell) -> Option<(Cell, UnitId)> {
        let view = &self.view;
        let other_on = |cell| {
            view.owner(cell)
                .into_iter()
                .chain(view.reservers(cell))
                .find(|&id| id != self.id)
        };
        view.first_in(anchor, self.unit.size(), other_on)
    }
}
