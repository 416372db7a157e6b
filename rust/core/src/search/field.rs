//! The snapshot that a range or a distance field is returned as.

use super::distances::Distances;
use super::range::Range;
use crate::{Board, COST_ONE, Cell, Cost, Profile, Result, UnitId};

#[derive(Clone, Debug, Default)]
enum Content {
    #[default]
    Empty,
    Range(Range),
    Distances(Distances),
}

/// Costs and routes as they were at one revision. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct Field {
    content: Content,
    revision: u64,
}

impl Field {
    /// The board's revision when the field was made.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Something made from each cell and its cost, by row and then by column.
    pub fn map<T>(&self, convert: impl Fn(Cell, Cost) -> T) -> Vec<T> {
        let convert = |(cell, cost)| convert(cell, cost);
        match &self.content {
            Content::Empty => Vec::new(),
            Content::Range(range) => {
                let mut converted = Vec::with_capacity(range.len());
                converted.extend(range.entries().map(convert));
                converted
            }
            Content::Distances(distances) => distances.entries().map(convert).collect(),
        }
    }

    /// The cost of a cell in the field.
    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        match &self.content {
            Content::Empty => None,
            Content::Range(range) => range.cost(cell),
            Content::Distances(distances) => distances.cost(cell),
        }
    }

    /// In walking order: from the unit to `cell`, or from `cell` to its nearest goal. Empty if absent.
    pub fn path(&self, cell: Cell) -> Vec<Cell> {
        match &self.content {
            Content::Empty => Vec::new(),
            Content::Range(range) => range.path(cell),
            Content::Distances(distances) => distances.path(cell),
        }
    }

    /// The steps that lead nearer a goal, best first. In a range, the one cell back toward the unit.
    pub fn next_cells(&self, cell: Cell) -> Vec<Cell> {
        match &self.content {
            Content::Empty => Vec::new(),
            Content::Range(range) => range.previous(cell).into_iter().collect(),
            Content::Distances(distances) => distances.next_cells(cell),
        }
    }
}

impl Board {
    /// Everywhere a unit can stop with its action points, its own cell included.
    pub fn movement_range(&self, id: UnitId) -> Result<Field> {
        let unit = self.unit(id)?;
        let range = Range::new(self, id, unit, unit.ap * COST_ONE)?;
        Ok(Field { content: Content::Range(range), revision: self.revision() })
    }

    /// The cost from every cell that the profile can enter to the nearest such goal, units ignored.
    pub fn distance_field(&self, goals: &[Cell], profile: Profile) -> Result<Field> {
        let distances = Distances::new(self.state(), goals, profile.on(self.grid())?);
        Ok(Field { content: Content::Distances(distances), revision: self.revision() })
    }
}
