//! One value of one fact about a cell, as saves and feeds write it.

use serde::{Deserialize, Serialize};

use super::data_values::{self, Entries};
use super::v1::{Point, Whole};
use super::v4;
use super::values::{read_cell, write_point};
use crate::base::{EntryCost, Height, Refusal, Result};
use crate::commands;
use crate::data::Owner;
use crate::grid::Grid;
use crate::map::{Edge, Ground};
use crate::state::{Change, State};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FactValue {
    /// Null for a cell that is off the map.
    Ground(Point, Option<v4::Ground>),
    /// In millionths.
    Height(Point, Whole),
    Blocked(Point, bool),
    Wall(Point, Point, bool),
    Edge(Point, Point, Option<v4::EdgeKind>),
    Link(Point, Point, Option<EntryCost>),
    /// One key, whose value is null if the cell has none.
    Data(Point, Entries),
}

impl v4::Ground {
    pub(super) fn of(
        Ground {
            terrain,
            cost,
            is_solid,
        }: &Ground,
    ) -> Self {
        Self {
            terrain: terrain.clone(),
            cost: *cost,
            solid: *is_solid,
        }
    }

    pub(super) fn read(&self) -> Result<Ground> {
        let terrain = self.terrain.clone();
        match (self.solid, self.cost) {
            (false, cost) => Ok(Ground::costing(terrain, cost)),
            (true, EntryCost::Blocked) => Ok(Ground::solid(terrain)),
            (true, _) => Err(Refusal::invalid("a solid ground must have a cost of -1")),
        }
    }
}

impl v4::EdgeKind {
    pub(super) fn of(Edge { ground, replaces }: &Edge) -> Self {
        Self {
            terrain: ground.terrain.clone(),
            cost: ground.cost,
            replaces: *replaces,
        }
    }

    pub(super) fn read(&self) -> Edge {
        Edge {
            ground: Ground::costing(self.terrain.clone(), self.cost),
            replaces: self.replaces,
        }
    }
}

impl FactValue {
    /// None for a change that is not about a cell.
    pub(super) fn of(change: &Change, grid: &Grid) -> Option<Self> {
        let beside = |cell, direction| write_point(grid.step(cell, direction));
        Some(match *change {
            Change::Ground(cell, ref ground) => {
                Self::Ground(write_point(cell), ground.as_ref().map(v4::Ground::of))
            }
            Change::Height(cell, height) => {
                Self::Height(write_point(cell), Whole(height.millionths().into()))
            }
            Change::Blocked(cell, on) => Self::Blocked(write_point(cell), on),
            Change::Wall(cell, side, on) => Self::Wall(write_point(cell), beside(cell, side), on),
            Change::Edge(cell, way, ref edge) => Self::Edge(
                write_point(cell),
                beside(cell, way),
                edge.as_ref().map(v4::EdgeKind::of),
            ),
            Change::Link(from, to, cost) => Self::Link(write_point(from), write_point(to), cost),
            Change::Data(Owner::Cell(cell), ref key, ref value) => Self::Data(
                write_point(cell),
                data_values::write_entry(key, value.as_ref()),
            ),
            _ => return None,
        })
    }

    /// The change that sets the value, checked by the command that a game would use.
    pub(super) fn read(&self, state: &State) -> Result<Change> {
        match *self {
            Self::Ground(at, Some(ref ground)) => {
                commands::set_cell(state, read_cell(at)?, ground.read()?)
            }
            Self::Ground(at, None) => {
                let place = state.map.require(read_cell(at)?)?;
                Ok(Change::Ground(place.cell, None))
            }
            Self::Height(at, height) => {
                let millionths = i32::try_from(height.0).unwrap_or(i32::MAX);
                commands::set_height(state, read_cell(at)?, Height::from_millionths(millionths)?)
            }
            Self::Blocked(at, on) => commands::set_blocked(state, read_cell(at)?, on),
            Self::Wall(a, b, on) => commands::set_wall(state, read_cell(a)?, read_cell(b)?, on),
            Self::Edge(a, b, ref edge) => commands::set_edge(
                state,
                read_cell(a)?,
                read_cell(b)?,
                edge.as_ref().map(v4::EdgeKind::read),
            ),
            Self::Link(from, to, cost) => {
                commands::set_link(state, read_cell(from)?, read_cell(to)?, cost)
            }
            Self::Data(at, ref entry) => {
                let (owner, (key, value)) =
                    (Owner::Cell(read_cell(at)?), data_values::read_entry(entry)?);
                commands::require_owner(state, owner)?;
                commands::check_entry(&key, value.as_ref())?;
                Ok(Change::Data(owner, key, value))
            }
        }
    }
}
