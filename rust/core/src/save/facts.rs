//! The value of a fact about a cell, as saves and feeds write it.

use super::data_values;
use super::v1::Whole;
use super::v4::{self, FactValue};
use super::values::{read_cell, write_point};
use crate::base::{EntryCost, Height, Refusal, Result};
use crate::commands;
use crate::data::Owner;
use crate::grid::Grid;
use crate::map::{Edge, Ground};
use crate::state::{Bounds, Change, State};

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
    /// The value set by a change. None if the change is not about a cell.
    pub(super) fn of(change: &Change, grid: &Grid) -> Option<Self> {
        let beside = |cell, direction| write_point(grid.step(cell, direction));
        Some(match *change {
            Change::Ground(cell, ref ground) => {
                Self::Ground(write_point(cell), ground.as_ref().map(v4::Ground::of))
            }
            Change::Height(cell, height) => {
                Self::Height(write_point(cell), Whole(height.millionths().into()))
            }
            Change::Base(cell, base) => {
                Self::Base(write_point(cell), Whole(base.millionths().into()))
            }
            Change::Blocked(cell, on) => Self::Blocked(write_point(cell), on),
            Change::Wall(cell, side, on) => Self::Wall(write_point(cell), beside(cell, side), on),
            Change::Edge(cell, way, ref edge) => Self::Edge(
                write_point(cell),
                beside(cell, way),
                edge.as_ref().map(v4::EdgeKind::of),
            ),
            Change::Link(from, to, ref link) => Self::Link(
                write_point(from),
                write_point(to),
                link.as_ref().map(v4::Ground::of),
            ),
            Change::Data(Owner::Cell(cell), ref key, ref value) => Self::Data(
                write_point(cell),
                data_values::write_entry(key, value.as_ref()),
            ),
            _ => return None,
        })
    }

    /// The change that sets the value, checked by the command that a game would use.
    pub(super) fn read(&self, state: &State) -> Result<Change> {
        let change = self.read_as_belief(state)?;
        check_cells_exist(state, &change).map(|()| change)
    }

    /// A team may believe in a cell that has been erased, so the cells need only fit the limits.
    pub(super) fn read_as_belief(&self, state: &State) -> Result<Change> {
        let cell = |at| {
            let cell = read_cell(at)?;
            state.map.frame_to_add(cell).map(|_| cell)
        };
        let height = |Whole(millionths)| {
            Height::from_millionths(i32::try_from(millionths).unwrap_or(i32::MAX))
        };
        let ground = |saved: &Option<v4::Ground>| saved.as_ref().map(v4::Ground::read).transpose();
        if state.bounds != Bounds::Map {
            return Err(Refusal::invalid("a standalone table has no map"));
        }
        match *self {
            Self::Ground(at, ref saved) => Ok(Change::Ground(cell(at)?, ground(saved)?)),
            Self::Height(at, saved) => Ok(Change::Height(cell(at)?, height(saved)?)),
            Self::Base(at, saved) => Ok(Change::Base(cell(at)?, height(saved)?)),
            Self::Blocked(at, on) => Ok(Change::Blocked(cell(at)?, on)),
            Self::Wall(a, b, on) => commands::wall_between(state.grid(), cell(a)?, cell(b)?, on),
            Self::Edge(a, b, ref edge) => commands::edge_between(
                state.grid(),
                cell(a)?,
                cell(b)?,
                edge.as_ref().map(v4::EdgeKind::read),
            ),
            Self::Link(from, to, ref link) => {
                commands::link_between(cell(from)?, cell(to)?, ground(link)?)
            }
            Self::Data(at, ref entry) => {
                let (key, value) = data_values::read_entry(entry)?;
                commands::check_entry(&key, value.as_ref())?;
                Ok(Change::Data(Owner::Cell(cell(at)?), key, value))
            }
        }
    }
}

/// Refuses a change that puts anything on an unpainted cell. With levels, a thin wall or an edge
/// may lie on a slot with no cell.
pub(super) fn check_cells_exist(state: &State, change: &Change) -> Result<()> {
    let map = &state.map;
    let cells = match *change {
        Change::Height(_, Height::ZERO) | Change::Base(_, Height::ZERO) => Vec::new(),
        Change::Base(cell, _) if !map.has_levels() => {
            return Err(Refusal::invalid(format!(
                "{cell} has a base, on a map with no levels"
            )));
        }
        Change::Wall(..) | Change::Edge(..) if map.has_levels() => Vec::new(),
        Change::Height(..)
        | Change::Base(..)
        | Change::Blocked(_, true)
        | Change::Wall(.., true)
        | Change::Edge(.., Some(_))
        | Change::Link(.., Some(_)) => change.map_cells(&map.grid),
        Change::Data(Owner::Cell(cell), _, Some(_)) => vec![cell],
        _ => Vec::new(),
    };
    cells
        .into_iter()
        .try_for_each(|cell| map.require(cell).map(drop))
}
