//! The map: ground, heights, edges, doors, thin walls and links, in a flat array.

use std::collections::{BTreeMap, BTreeSet};

use super::edges::{Edge, Edges};
use super::ground::{Ground, TerrainName};
use super::heights::Heights;
use super::openings::Openings;
use super::palette::Palette;
use super::pool::Pool;
use super::tables::Tables;
use super::tile::Tile;
use crate::base::{Cell, EntryCost, Height, Rect, Refusal, Result};
use crate::grid::{Direction, Frame, Grid, IndexedCell, Size};

/// The map. Its setters expect cells that a command has checked, and return the old value.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub grid: Grid,
    pub frame: Frame,
    /// [`Frame::offsets`] for this grid.
    pub offsets: [[isize; 8]; 2],
    pub palette: Palette<Ground>,
    /// Tables with a row for each kind of ground or edge, or with offsets in the frame. They stay
    /// right while kinds are only added and the frame is kept.
    pub by_kind: Tables,
    /// Tables of lower bounds, which check themselves against the `openings`.
    pub lower_bounds: Tables,
    /// Tables of the cells that can reach one another, which do the same.
    pub regions: Tables,
    pub openings: Openings,
    /// How many edits there have been, of any kind.
    pub edits: u64,
    /// Tables of links. They are dropped when a link is edited.
    pub link_tables: Tables,
    /// The map as it is saved. Every edit drops it.
    pub saved: Tables,
    /// Working memory for searches.
    pub scratch: Pool,
    heights: Heights,
    edges: Edges,
    tiles: Vec<Tile>,
    /// How many cells of the frame have each kind, unpainted ones included.
    uses: Vec<u32>,
    thin_walls: usize,
    links: BTreeMap<(Cell, Cell), EntryCost>,
    /// The keys of `links`, destination first.
    backlinks: BTreeSet<(Cell, Cell)>,
}

impl Default for Map {
    fn default() -> Self {
        let frame = Frame::default();
        Self::new(
            Grid::default(),
            frame,
            Palette::default(),
            vec![Tile::default(); frame.len()],
            Heights::default(),
        )
    }
}

/// No key of a link table that begins with `cell` comes before this.
fn first_key(cell: Cell) -> (Cell, Cell) {
    (cell, Cell::new(i32::MIN, i32::MIN))
}

impl Map {
    pub fn new(
        grid: Grid,
        frame: Frame,
        palette: Palette<Ground>,
        tiles: Vec<Tile>,
        heights: Heights,
    ) -> Self {
        let uses = count_kinds(&tiles, &palette);
        Self {
            offsets: frame.offsets(&grid),
            grid,
            frame,
            palette,
            lower_bounds: Tables::default(),
            regions: Tables::default(),
            openings: Openings::default(),
            edits: 0,
            link_tables: Tables::default(),
            saved: Tables::default(),
            scratch: Pool::default(),
            by_kind: Tables::default(),
            edges: Edges::default(),
            thin_walls: 0,
            heights,
            tiles,
            uses,
            links: BTreeMap::new(),
            backlinks: BTreeSet::new(),
        }
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn heights(&self) -> &Heights {
        &self.heights
    }

    pub fn has_thin_walls(&self) -> bool {
        self.thin_walls > 0
    }

    pub fn edges(&self) -> &Edges {
        &self.edges
    }

    /// Zero for a cell that is not painted.
    #[inline]
    pub fn height(&self, cell: Cell) -> Height {
        self.frame
            .locate(cell)
            .map_or(Height::ZERO, |place| self.heights.at(place.index))
    }

    /// How many cells are painted.
    pub fn painted(&self) -> usize {
        self.tiles.len() - self.uses[0] as usize
    }

    /// A tile of each kind that is on the map now. The palette may also hold kinds that once were.
    pub fn kinds_in_use(&self) -> impl Iterator<Item = Tile> {
        (0..)
            .zip(&self.uses)
            .filter(|&(_, &uses)| uses > 0)
            .map(|(kind, _)| Tile::of_kind(kind))
    }

    /// The place of a painted cell.
    #[inline]
    pub fn locate(&self, cell: Cell) -> Option<IndexedCell> {
        self.frame
            .locate(cell)
            .filter(|place| self.tiles[place.index].is_painted())
    }

    pub fn require(&self, cell: Cell) -> Result<IndexedCell> {
        self.locate(cell).ok_or(Refusal::OutOfBounds(cell))
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.frame
            .locate(cell)
            .map_or(Tile::default(), |place| self.tiles[place.index])
    }

    pub fn ground(&self, cell: Cell) -> Option<&Ground> {
        self.palette.get(self.tile(cell).kind())
    }

    /// Whether any cell of a footprint has one of `terrains`.
    #[inline(always)]
    pub fn has_terrain(&self, anchor: Cell, size: Size, terrains: &BTreeSet<TerrainName>) -> bool {
        let is_listed = |&cell: &Cell| {
            self.ground(cell)
                .is_some_and(|ground| terrains.contains(&ground.terrain))
        };
        !terrains.is_empty() && self.grid.footprint(anchor, size).iter().any(is_listed)
    }

    /// The painted cells, in order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let painted = self
            .tiles
            .iter()
            .enumerate()
            .filter(|(_, tile)| tile.is_painted());
        painted.map(|(index, &tile)| (self.frame.at(index).cell, tile))
    }

    /// The rectangle around the painted cells.
    pub fn area(&self) -> Option<Rect> {
        Rect::around(self.cells().map(|(cell, _)| cell))
    }

    pub fn link(&self, from: Cell, to: Cell) -> Option<EntryCost> {
        self.links.get(&(from, to)).copied()
    }

    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell, EntryCost)> {
        self.links
            .iter()
            .map(|(&(from, to), &cost)| (from, to, cost))
    }

    pub fn links_from(&self, from: Cell) -> impl Iterator<Item = Cell> {
        self.links
            .range(first_key(from)..)
            .map_while(move |(&(start, to), _)| (start == from).then_some(to))
    }

    pub fn links_into(&self, to: Cell) -> impl Iterator<Item = Cell> {
        self.backlinks
            .range(first_key(to)..)
            .map_while(move |&(end, from)| (end == to).then_some(from))
    }

    /// The frame that painting `cell` would need, if the present one has no room for it.
    pub fn frame_to_add(&self, cell: Cell) -> Result<Option<Frame>> {
        if self.frame.locate(cell).is_some() {
            return Ok(None);
        }
        let needed = Rect::around(self.cells().map(|(cell, _)| cell).chain([cell]));
        needed.map(Frame::with_room).transpose()
    }

    pub fn set_ground(&mut self, cell: Cell, ground: Option<&Ground>) -> Option<Ground> {
        let old = self.ground(cell).cloned();
        let no_cheaper = old
            .as_ref()
            .zip(ground)
            .is_some_and(|(old, new)| new.is_never_cheaper_than(old));
        self.edited(&[cell], ground.is_some() && !no_cheaper);
        if let Ok(Some(frame)) = self.frame_to_add(cell) {
            self.reframe(frame);
        }
        let kind = ground.map_or(0, |ground| self.palette.intern(ground));
        let old_kind = self.tile(cell).kind();
        self.tile_mut(cell).set_kind(kind);
        self.uses.resize(self.palette.values().len() + 1, 0);
        self.uses[old_kind as usize] -= 1;
        self.uses[kind as usize] += 1;
        if self.palette.is_bloated(self.painted()) {
            self.drop_unused_kinds();
        }
        old
    }

    pub fn set_height(&mut self, cell: Cell, height: Height) -> Height {
        let old = self.heights.replace(&self.frame, cell, height);
        self.edited(&[cell], old != height);
        old
    }

    pub fn set_blocked(&mut self, cell: Cell, blocked: bool) -> bool {
        let was = self.tile_mut(cell).replace(Tile::BLOCKED, blocked);
        self.edited(&[cell], was && !blocked);
        was
    }

    pub fn set_wall(&mut self, cell: Cell, edge: Direction, blocked: bool) -> bool {
        self.tile_mut(self.grid.step(cell, edge))
            .replace(1 << (edge ^ 1), blocked);
        let was = self.tile_mut(cell).replace(1 << edge, blocked);
        self.thin_walls = self.thin_walls + usize::from(blocked) - usize::from(was);
        self.edited(&[cell, self.grid.step(cell, edge)], was && !blocked);
        was
    }

    pub fn set_edge(
        &mut self,
        cell: Cell,
        direction: Direction,
        edge: Option<&Edge>,
    ) -> Option<Edge> {
        let old = self.edges.replace(&self.frame, cell, direction, edge);
        self.edited(
            &[cell, self.grid.step(cell, direction)],
            old.as_ref() != edge,
        );
        if self.edges.is_bloated() {
            self.edges = self.edges.reframed(&self.frame, &self.frame);
            self.by_kind.clear();
        }
        old
    }

    pub fn set_link(&mut self, from: Cell, to: Cell, cost: Option<EntryCost>) -> Option<EntryCost> {
        let old = if let Some(cost) = cost {
            self.backlinks.insert((to, from));
            self.links.insert((from, to), cost)
        } else {
            self.backlinks.remove(&(to, from));
            self.links.remove(&(from, to))
        };
        for end in [from, to] {
            let linked = self
                .links_from(end)
                .chain(self.links_into(end))
                .next()
                .is_some();
            self.tile_mut(end).replace(Tile::LINKED, linked);
        }
        // Even a removal can help: the link may have been dearer than the step it replaced.
        self.edited(&[from], old != cost);
        self.link_tables.clear();
        old
    }

    fn edited(&mut self, cells: &[Cell], may_be_cheaper: bool) {
        self.saved.clear();
        self.edits += 1;
        if may_be_cheaper {
            cells.iter().for_each(|&cell| self.openings.push(cell));
        }
    }

    fn tile_mut(&mut self, cell: Cell) -> &mut Tile {
        let place = self
            .frame
            .locate(cell)
            .expect("commands check that the cell fits the map");
        &mut self.tiles[place.index]
    }

    fn reframe(&mut self, frame: Frame) {
        let mut tiles = vec![Tile::default(); frame.len()];
        for (place, tile) in self
            .cells()
            .filter_map(|(cell, tile)| Some((frame.locate(cell)?, tile)))
        {
            tiles[place.index] = tile;
        }
        self.uses = count_kinds(&tiles, &self.palette);
        self.edges = self.edges.reframed(&self.frame, &frame);
        self.by_kind.clear();
        self.heights = self.heights.reframed(&self.frame, &frame);
        self.offsets = frame.offsets(&self.grid);
        self.frame = frame;
        self.tiles = tiles;
    }

    /// Keeps the palette in proportion to the map, however often costs are rewritten.
    fn drop_unused_kinds(&mut self) {
        let old = std::mem::take(&mut self.palette);
        self.by_kind.clear();
        for tile in &mut self.tiles {
            if let Some(ground) = old.get(tile.kind()) {
                tile.set_kind(self.palette.intern(ground));
            }
        }
        self.uses = count_kinds(&self.tiles, &self.palette);
    }
}

fn count_kinds(tiles: &[Tile], palette: &Palette<Ground>) -> Vec<u32> {
    let mut uses = vec![0; palette.values().len() + 1];
    tiles
        .iter()
        .for_each(|tile| uses[tile.kind() as usize] += 1);
    uses
}
