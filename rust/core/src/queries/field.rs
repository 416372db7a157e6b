//! The snapshot that a range or a distance field is returned as.

use crate::base::{Cell, Cost, Result};
use crate::rules::Actor;
use crate::search::{Distances, Range};
use crate::settings::Profile;
use crate::state::View;

#[derive(Clone, Debug, Default)]
enum Content {
    #[default]
    Empty,
    Range(Range),
    Distances(Distances),
}

/// Costs and routes as they were at one revision. The default is empty.
///
/// ```
/// # use tactical_move_core::*;
/// # let mut board = Board::default();
/// # (0..9).try_for_each(|x| board.set_cell(Cell::new(x, 0), Ground::new("grass", 1.0)?))?;
/// board.add_unit(UnitId(1), Cell::new(0, 0), 2, Profile::default(), 0)?;
/// let range = board.movement_range(UnitId(1))?;
/// assert_eq!(range.map(|cell, _cost| cell.x), [0, 1, 2]);
/// assert_eq!(range.cost(Cell::new(2, 0)), Some(2 * COST_ONE));
/// # Ok::<(), Refusal>(())
/// ```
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

    /// Calls `convert` with each cell and cost, by row and then by column, and returns the results.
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

    /// The route in walking order: from the unit to `cell`, or from `cell` to the nearest goal.
    /// Empty if `cell` is not in the field.
    pub fn path(&self, cell: Cell) -> Vec<Cell> {
        match &self.content {
            Content::Empty => Vec::new(),
            Content::Range(range) => range.path(cell),
            Content::Distances(distances) => distances.path(cell),
        }
    }

    /// The steps that lead nearer a goal, best first. In a range, just the previous cell on the
    /// route from the unit.
    pub fn next_cells(&self, cell: Cell) -> Vec<Cell> {
        match &self.content {
            Content::Empty => Vec::new(),
            Content::Range(range) => range.previous(cell).into_iter().collect(),
            Content::Distances(distances) => distances.next_cells(cell),
        }
    }
}

pub(crate) fn movement_range(actor: &Actor) -> Result<Field> {
    let range = Range::new(actor, actor.budget())?;
    Ok(Field {
        content: Content::Range(range),
        revision: actor.view.revision(),
    })
}

pub(crate) fn distance_field(view: View, goals: &[Cell], profile: Profile) -> Result<Field> {
    let distances = Distances::new(view, goals, profile.on(view.grid())?);
    Ok(Field {
        content: Content::Distances(distances),
        revision: view.revision(),
    })
}
