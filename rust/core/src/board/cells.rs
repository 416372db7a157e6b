//! Reading and editing the map and the rules.

use std::collections::BTreeSet;

use super::Board;
use crate::base::{Cell, Height, Refusal, Result};
use crate::commands;
use crate::grid::Grid;
use crate::map::{Edge, Ground, TerrainName};
use crate::settings::Rules;
use crate::state::Change;

impl Board {
    /// The shape and numbering of the cells.
    pub fn grid(&self) -> &Grid {
        self.state.grid()
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.state.rules
    }

    /// Replaces the rules.
    pub fn set_rules(&mut self, rules: Rules) -> Result<()> {
        self.commit(commands::set_rules(rules)?)
    }

    /// How many cells are painted.
    pub fn cell_count(&self) -> usize {
        self.state.map.painted()
    }

    /// The painted cells, by row and then by column.
    pub fn cells(&self) -> Vec<Cell> {
        self.state.map.cells().map(|(cell, _)| cell).collect()
    }

    /// A number that changes whenever the map changes, so a caller can tell when data derived from
    /// the map is stale. The number differs from run to run.
    pub fn map_version(&self) -> u64 {
        self.state.map.version
    }

    /// The terrains of the painted cells.
    pub fn terrains(&self) -> BTreeSet<TerrainName> {
        self.state.map.palette.terrains().cloned().collect()
    }

    /// The terrain and the authored cost of a painted cell.
    pub fn ground(&self, cell: Cell) -> Result<&Ground> {
        let ground = self.state.map.ground(cell);
        ground.ok_or(Refusal::OutOfBounds(cell))
    }

    /// Whether [`Self::set_blocked`] has closed a cell.
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.state.map.tile(cell).is_blocked()
    }

    /// Repaints a cell, or adds it to the map.
    pub fn set_cell(&mut self, cell: Cell, ground: Ground) -> Result<()> {
        self.commit(commands::paint_cell(&self.state, cell, ground)?)
    }

    /// Takes a cell off the map, with its data, walls, edges and links. The cells above do not
    /// fall. Refuses a cell that a unit holds or has reserved.
    pub fn erase_cell(&mut self, cell: Cell) -> Result<()> {
        self.commit(commands::erase_cell(&self.state, cell)?)
    }

    /// Whether cells may lie over one another. Otherwise every cell is on level 0.
    pub fn has_levels(&self) -> bool {
        self.state.map.has_levels()
    }

    /// The painted cells of a cell's column, lowest first. The cell itself is included if painted.
    pub fn column(&self, cell: Cell) -> Vec<Cell> {
        self.state
            .map
            .column(cell)
            .map(|place| place.cell)
            .collect()
    }

    /// Where a painted cell starts to be solid. None on a board with no levels.
    pub fn base(&self, cell: Cell) -> Option<Height> {
        let map = &self.state.map;
        (map.has_levels() && map.locate(cell).is_some()).then(|| map.base(cell))
    }

    /// The links that start on a cell, each with its destination, sorted by destination.
    pub fn links_from(&self, cell: Cell) -> Vec<(Cell, &Ground)> {
        self.state.map.links().from(cell).collect()
    }

    /// Whether a thin wall stands between two painted cells.
    pub fn has_wall(&self, a: Cell, b: Cell) -> bool {
        let change = commands::set_wall(&self.state, a, b, true);
        matches!(change, Ok(Change::Wall(slot, side, _)) if self.state.map.tile(slot).has_wall(side))
    }

    /// The thin walls. Each wall is given as the slots on its two sides, on the level of the higher
    /// cell.
    pub fn thin_walls(&self) -> Vec<[Cell; 2]> {
        let (map, grid) = (&self.state.map, self.grid());
        let walls_of = |cell: Cell| {
            let sides = (0..grid.side_count()).filter(move |&side| map.tile(cell).has_wall(side));
            sides.map(move |side| [cell, grid.step(cell, side)])
        };
        let walls = map.frame.cells().flat_map(walls_of);
        walls.filter(|[cell, beside]| cell < beside).collect()
    }

    /// Refuses two cells unless they are painted, and their columns are neighbours.
    pub fn check_neighbours(&self, a: Cell, b: Cell) -> Result<()> {
        commands::set_edge(&self.state, a, b, None).map(drop)
    }

    /// The cells that are painted on only one of the two boards, or differ in ground, height or
    /// thin walls.
    pub fn cells_unlike(&self, other: &Self) -> Vec<Cell> {
        commands::cells_unlike(&self.state.map, &other.state.map)
    }

    /// Gives some cells their ground and height from `source`, as one history entry. A cell that
    /// `source` lacks leaves the map. If nothing differs, nothing is written. With levels, the
    /// cells' whole columns are repainted. Their thin walls stay, unless `source` differs in a wall
    /// from `earlier`, which is what was last read.
    pub fn repaint(&mut self, source: &Self, earlier: &Self, cells: &[Cell]) -> Result<()> {
        let commit =
            commands::repaint(&self.state, [&source.state.map, &earlier.state.map], cells)?;
        commit.map_or(Ok(()), |commit| self.commit(commit))
    }

    /// The edge, such as a river or a road, between two cells. None if the cells are not neighbours
    /// or have no edge.
    pub fn edge(&self, a: Cell, b: Cell) -> Option<&Edge> {
        let (map, grid) = (&self.state.map, self.grid());
        let direction = grid.direction(a, b, grid.directions(true))?;
        let [a, b] = map.on_shared_level(map.locate(a)?, map.locate(b)?);
        map.edges().between(a.index, b.index, direction)
    }

    /// The height of a painted cell.
    pub fn height(&self, cell: Cell) -> Result<Height> {
        self.state
            .map
            .require(cell)
            .map(|_| self.state.map.height(cell))
    }

    /// The lowest and the highest height of any cell, widened to include zero.
    pub fn height_range(&self) -> (Height, Height) {
        self.state.map.heights().range()
    }

    /// Raises or lowers a painted cell.
    pub fn set_height(&mut self, cell: Cell, height: Height) -> Result<()> {
        self.commit(commands::set_height(&self.state, cell, height)?)
    }

    /// Closes or opens a cell for every profile. The cell keeps its terrain.
    pub fn set_blocked(&mut self, cell: Cell, blocked: bool) -> Result<()> {
        self.commit(commands::set_blocked(&self.state, cell, blocked)?)
    }

    /// Raises or removes a thin wall between two cells that share a side.
    pub fn set_wall(&mut self, a: Cell, b: Cell, blocked: bool) -> Result<()> {
        self.commit(commands::set_wall(&self.state, a, b, blocked)?)
    }

    /// Sets or clears the edge between two neighbouring cells, which may be diagonal neighbours.
    pub fn set_edge(&mut self, a: Cell, b: Cell, edge: Option<Edge>) -> Result<()> {
        self.commit(commands::set_edge(&self.state, a, b, edge)?)
    }

    /// Adds a one-way link, or removes the link if `link` is none. A link between neighbours
    /// replaces the ordinary step. A profile prices a link's terrain like a cell's terrain.
    pub fn set_link(&mut self, from: Cell, to: Cell, link: Option<Ground>) -> Result<()> {
        self.commit(commands::set_link(&self.state, from, to, link)?)
    }
}
