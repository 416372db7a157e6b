//! The map: ground, heights, edges, doors, thin walls and links, in a flat array.
//!
//! A cell takes four bytes, which hold its kind of ground and its flags. Heights and edges have
//! arrays of their own, which stay empty on a map that has none. So a search on a plain map pays
//! nothing for unused features.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::caches::Caches;
use super::edges::Edges;
use super::floor_tables::Floors;
use super::ground::Ground;
use super::heights::Heights;
use super::links::Links;
use super::openings::Openings;
use super::palette::Palette;
use super::pool::Pool;
use super::terrain_name::TerrainName;
use super::tile::Tile;
use crate::base::{Cell, Height, Rect, Refusal, Result};
use crate::grid::{Frame, Grid, IndexedCell, Size, SlotSet};

/// The map. The setters expect cells that a command has checked, and return the old value.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub grid: Grid,
    pub frame: Frame,
    /// [`Frame::offsets`] for this grid.
    pub offsets: [[isize; 8]; 2],
    pub palette: Palette<Ground>,
    /// The cache of entries with a row for each kind of ground or edge, or with offsets in the
    /// frame. The entries stay valid while kinds are only added and the frame is kept.
    pub by_kind: Caches,
    /// The cache of lower bounds. Each entry checks itself against the `openings`.
    pub lower_bounds: Caches,
    /// The cache of regions: sets of cells that can reach each other. These entries also check
    /// themselves against the `openings`.
    pub regions: Caches,
    pub openings: Openings,
    /// Two maps have the same version only if one is a copy of the other, and neither has been
    /// edited since.
    pub version: u64,
    /// How often a name in a profile or a rule may have come to mean another terrain.
    pub renamings: u64,
    /// The cache of data derived from links. Editing a link clears the cache.
    pub link_caches: Caches,
    /// The cache of the steps between levels. Every edit clears the cache.
    pub known_steps: Caches,
    /// The hash of the map's saved form. Every edit drops the hash.
    pub digest: OnceLock<u128>,
    /// Working memory for searches.
    pub scratch: Pool,
    pub(super) heights: Heights,
    pub(super) edges: Edges,
    /// A tile for each slot of the frame, margin included.
    pub(super) tiles: Vec<Tile>,
    pub(super) thin_walls: usize,
    pub(super) links: Links,
    /// The rectangle around the cells that have left the map.
    pub(super) erased: Option<Rect>,
    /// None on a map with no levels.
    pub(super) floors: Option<Floors>,
}

/// Everything drawn on a map, for the save's writer.
pub(crate) struct Layers<'a> {
    pub tiles: &'a [Tile],
    pub grounds: &'a [Ground],
    pub heights: &'a Heights,
    pub edges: &'a Edges,
    pub links: &'a Links,
    /// None on a map with no levels.
    pub bases: Option<&'a Heights>,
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

pub(super) fn new_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Map {
    pub fn new(
        grid: Grid,
        frame: Frame,
        mut palette: Palette<Ground>,
        tiles: Vec<Tile>,
        heights: Heights,
    ) -> Self {
        tiles.iter().for_each(|tile| palette.add_use(tile.kind()));
        Self {
            offsets: frame.offsets(&grid),
            grid,
            frame,
            palette,
            lower_bounds: Caches::default(),
            regions: Caches::default(),
            openings: Openings::default(),
            version: new_version(),
            renamings: 0,
            link_caches: Caches::default(),
            known_steps: Caches::default(),
            digest: OnceLock::new(),
            scratch: Pool::default(),
            by_kind: Caches::default(),
            edges: Edges::default(),
            thin_walls: 0,
            heights,
            tiles,
            links: Links::default(),
            floors: None,
            erased: None,
        }
    }

    pub fn layers(&self) -> Layers<'_> {
        // Every field is named, so a new field does not compile until it is saved, or is found to
        // be derived from the other fields.
        let Self {
            tiles,
            palette,
            heights,
            edges,
            links,
            grid: _,
            frame: _,
            offsets: _,
            thin_walls: _,
            erased: _,
            floors,
            by_kind: _,
            lower_bounds: _,
            regions: _,
            link_caches: _,
            known_steps: _,
            digest: _,
            scratch: _,
            openings: _,
            version: _,
            renamings: _,
        } = self;
        Layers {
            tiles,
            grounds: palette.values(),
            heights,
            edges,
            links,
            bases: floors.as_ref().map(|floors| &floors.bases),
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

    /// A cell's height, or zero for an unpainted cell.
    #[inline]
    pub fn height(&self, cell: Cell) -> Height {
        self.frame
            .locate(cell)
            .map_or(Height::ZERO, |place| self.heights.at(place.index))
    }

    /// How many cells are painted.
    pub fn painted(&self) -> usize {
        self.palette.places()
    }

    /// The place of a painted cell.
    #[inline]
    pub fn locate(&self, cell: Cell) -> Option<IndexedCell> {
        self.frame
            .locate(cell)
            .filter(|place| self.tiles[place.index].is_painted())
    }

    pub fn require(&self, cell: Cell) -> Result<IndexedCell> {
        self.locate(cell).ok_or_else(|| match self.painted() {
            0 => Refusal::NoMap(cell),
            _ => Refusal::OutOfBounds(cell),
        })
    }

    /// A cell's tile. A cell off the map gives an unpainted tile.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.frame
            .locate(cell)
            .map_or(Tile::default(), |place| self.tiles[place.index])
    }

    pub fn ground(&self, cell: Cell) -> Option<&Ground> {
        self.palette.get(self.tile(cell).kind())
    }

    /// Whether any cell or edge has a terrain of exactly this spelling.
    pub(super) fn has_terrain(&self, terrain: &TerrainName) -> bool {
        self.palette.has_terrain(terrain) || self.edges.palette.has_terrain(terrain)
    }

    /// Whether a list of names written by the game includes `terrain`, a terrain of this map.
    pub fn lists(&self, written: &BTreeSet<TerrainName>, terrain: &TerrainName) -> bool {
        let is_on_map = |name: &TerrainName| self.has_terrain(name);
        written
            .iter()
            .any(|name| terrain.is_meant_by(name, is_on_map))
    }

    /// The value for `terrain`, a terrain of this map, in a dictionary written by the game.
    pub fn look_up<'t, T>(
        &self,
        written: &'t BTreeMap<TerrainName, T>,
        terrain: &TerrainName,
    ) -> Option<&'t T> {
        terrain.find_in(written, |name| self.has_terrain(name))
    }

    /// Whether any cell of a footprint has one of `terrains`.
    #[inline]
    pub fn is_on_any(&self, anchor: Cell, size: Size, terrains: &BTreeSet<TerrainName>) -> bool {
        let is_listed = |&cell: &Cell| {
            self.ground(cell)
                .is_some_and(|ground| self.lists(terrains, &ground.terrain))
        };
        !terrains.is_empty() && self.grid.footprint(anchor, size).iter().any(is_listed)
    }

    /// The painted cells among `slots`, in order.
    pub fn painted_among(&self, slots: &SlotSet) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(slots.len());
        slots.for_each(|slot| {
            if self.tiles[slot].is_painted() {
                cells.push(self.frame.at(slot).cell);
            }
        });
        cells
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

    pub fn links(&self) -> &Links {
        &self.links
    }

    pub(super) fn is_end_of_link(&self, cell: Cell) -> bool {
        self.links.from(cell).next().is_some() || self.links.leading_to(cell).next().is_some()
    }
}
