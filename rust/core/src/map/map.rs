//! The map: ground, heights, edges, doors, thin walls and links, in a flat array.
//!
//! A cell takes four bytes, which hold its kind of ground and its flags. Heights and edges have
//! arrays of their own, which stay empty on a map that has none. So a search on a plain map pays
//! nothing for unused features.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::caches::Caches;
use super::edges::{Edge, Edges};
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
use crate::grid::{Direction, Frame, Grid, IndexedCell, Size, SlotSet};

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
    heights: Heights,
    edges: Edges,
    /// A tile for each slot of the frame, margin included.
    tiles: Vec<Tile>,
    thin_walls: usize,
    links: Links,
    /// The rectangle around the cells that have left the map.
    erased: Option<Rect>,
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

fn new_version() -> u64 {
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
    fn has_terrain(&self, terrain: &TerrainName) -> bool {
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

    /// The frame that painting `cell` would need, if the present frame has no room for the cell.
    /// Within the limits, the new frame also holds the cells that have been erased.
    pub fn frame_to_add(&self, cell: Cell) -> Result<Option<Frame>> {
        if self.frame.locate(cell).is_some() {
            return Ok(None);
        }
        if cell.level != 0 && !self.has_levels() {
            return Err(Refusal::invalid(format!(
                "{cell} is not on level 0, and this board has no levels; set it up with Vector3i \
                 keys, or with the surface \"all\""
            )));
        }
        let frame_with = |erased: Option<Rect>| {
            let painted = self.cells().map(|(cell, _)| cell).chain([cell]);
            let needed = Rect::around(painted.chain(erased.into_iter().flat_map(Rect::corners)));
            needed.map(Frame::with_room).transpose()
        };
        frame_with(self.erased).or_else(|_| frame_with(None))
    }

    /// Keeps a slot for an unpainted cell, since a team may remember the cell.
    pub fn keep_room_for(&mut self, cell: Cell) {
        self.erased = Rect::around(
            self.erased
                .into_iter()
                .flat_map(Rect::corners)
                .chain([cell]),
        );
        self.make_room_for(cell);
    }

    /// Grows the arrays if a cell lies outside them, and the limits allow.
    fn make_room_for(&mut self, cell: Cell) {
        if let Ok(Some(frame)) = self.frame_to_add(cell) {
            self.reframe(frame);
        }
    }

    /// Paints a cell, or erases the cell if `ground` is none. The array grows if the cell lies
    /// outside the frame.
    pub fn set_ground(&mut self, cell: Cell, ground: Option<&Ground>) -> Option<Ground> {
        let old = self.ground(cell).cloned();
        let no_cheaper = old
            .as_ref()
            .zip(ground)
            .is_some_and(|(old, new)| new.is_never_cheaper_than(old));
        // Erasing a floor opens the steps under the floor.
        self.edited(
            &[cell],
            (ground.is_some() || self.has_levels()) && !no_cheaper,
        );
        if ground.is_some() {
            self.make_room_for(cell);
        } else if old.is_some() {
            self.keep_room_for(cell);
        }
        let slot = self.frame.locate(cell)?.index;
        let kind = ground.map_or(0, |ground| self.palette.intern(ground));
        let old_kind = self.tiles[slot].kind();
        self.tiles[slot].set_kind(kind);
        if old.is_some() != ground.is_some() {
            self.restack(cell);
            self.mark_irregular_cells(cell);
        }
        let was_new = ground.is_some_and(|new| !self.has_terrain(&new.terrain));
        self.palette.add_use(kind);
        self.palette.remove_use(old_kind);
        self.follow_terrains(old.as_ref(), ground.filter(|_| was_new));
        if self.palette.is_bloated() {
            self.drop_unused_kinds();
        }
        old
    }

    pub fn set_height(&mut self, cell: Cell, height: Height) -> Height {
        let old = self.heights.replace(&self.frame, cell, height);
        self.restack(cell);
        self.edited(&[cell], old != height);
        old
    }

    pub fn set_base(&mut self, cell: Cell, base: Height) -> Height {
        let floors = self.floors.as_mut();
        let old = floors.map_or(base, |floors| floors.bases.replace(&self.frame, cell, base));
        self.restack(cell);
        self.edited(&[cell], old != base);
        old
    }

    pub fn set_blocked(&mut self, cell: Cell, blocked: bool) -> bool {
        let was = self.replace_flag(cell, Tile::BLOCKED, blocked);
        self.edited(&[cell], was && !blocked);
        was
    }

    /// The wall is marked on the cells on both sides, so a step need only read the cell being left.
    pub fn set_wall(&mut self, cell: Cell, edge: Direction, blocked: bool) -> bool {
        let beyond = self.grid.step(cell, edge);
        if self
            .frame
            .locate(cell)
            .and(self.frame.locate(beyond))
            .is_none()
        {
            return false;
        }
        self.replace_flag(beyond, 1 << (edge ^ 1), blocked);
        let was = self.replace_flag(cell, 1 << edge, blocked);
        self.thin_walls = self.thin_walls + usize::from(blocked) - usize::from(was);
        self.edited(&[cell, beyond], was && !blocked);
        was
    }

    pub fn set_edge(
        &mut self,
        cell: Cell,
        direction: Direction,
        edge: Option<&Edge>,
    ) -> Option<Edge> {
        let ground = edge.map(|edge| &edge.ground);
        let new = ground.filter(|new| !self.has_terrain(&new.terrain));
        let old = self.edges.replace(&self.frame, cell, direction, edge);
        self.follow_terrains(old.as_ref().map(|old| &old.ground), new);
        self.edited(
            &[cell, self.grid.step(cell, direction)],
            old.as_ref() != edge,
        );
        if self.edges.palette.is_bloated() {
            self.edges = self.edges.reframed(&self.frame, &self.frame);
            self.by_kind.clear();
        }
        old
    }

    /// Both ends are marked as irregular, which tells a search to leave the fast path there.
    pub fn set_link(&mut self, from: Cell, to: Cell, link: Option<&Ground>) -> Option<Ground> {
        let old = self.links.replace(from, to, link);
        self.mark_irregular_cells(from);
        self.mark_irregular_cells(to);
        // Even a removal can help: the link may have been dearer than the step it replaced.
        self.edited(&[from], old.as_ref() != link);
        self.link_caches.clear();
        old
    }

    /// Drops every cache if the terrain of `removed` has left the map, or the terrain of `added` is
    /// new, and another terrain's name differs only in case. A name in a profile may then mean a
    /// different terrain.
    fn follow_terrains(&mut self, removed: Option<&Ground>, added: Option<&Ground>) {
        let gone = removed.filter(|old| !self.has_terrain(&old.terrain));
        let has_twin = |changed: &Ground| {
            let edges = self.edges.palette.values().iter().map(Edge::as_ref);
            self.palette.values().iter().chain(edges).any(|other| {
                other.terrain != changed.terrain
                    && other.terrain.equals_in_any_case(&changed.terrain)
            })
        };
        if gone.into_iter().chain(added).any(has_twin) {
            self.renamings += 1;
            self.by_kind.clear();
            self.lower_bounds.clear();
            self.link_caches.clear();
            self.regions.clear();
        }
    }

    /// Every setter ends here. If a step at `cells` may have become cheaper, the cells are logged
    /// as openings, which the search caches check before they are used again.
    fn edited(&mut self, cells: &[Cell], may_be_cheaper: bool) {
        self.digest.take();
        if self.has_levels() {
            self.known_steps.clear();
        }
        self.version = new_version();
        if may_be_cheaper {
            cells.iter().for_each(|&cell| self.openings.push(cell));
        }
    }

    /// Returns what the flag was. A cell outside the frame has no flags.
    pub(super) fn replace_flag(&mut self, cell: Cell, flag: u32, on: bool) -> bool {
        let place = self.frame.locate(cell);
        place.is_some_and(|place| self.tiles[place.index].replace(flag, on))
    }

    /// Moves everything into another frame. Slots change, so the caches that hold offsets are
    /// dropped.
    fn reframe(&mut self, frame: Frame) {
        let mut tiles = vec![Tile::default(); frame.len()];
        // Where two levels meet, a thin wall may lie on an unpainted slot.
        for (slot, &tile) in self.tiles.iter().enumerate() {
            if tile != Tile::default()
                && let Some(place) = frame.locate(self.frame.at(slot).cell)
            {
                tiles[place.index] = tile;
            }
        }
        let bases = self
            .floors
            .take()
            .map(|floors| floors.bases.reframed(&self.frame, &frame));
        self.edges = self.edges.reframed(&self.frame, &frame);
        self.known_steps.clear();
        self.by_kind.clear();
        self.heights = self.heights.reframed(&self.frame, &frame);
        self.offsets = frame.offsets(&self.grid);
        self.frame = frame;
        self.tiles = tiles;
        if let Some(bases) = bases {
            self.stack(bases);
        }
    }

    /// Keeps the palette in proportion to the map, however often costs are rewritten.
    fn drop_unused_kinds(&mut self) {
        let old = std::mem::take(&mut self.palette);
        self.by_kind.clear();
        for tile in &mut self.tiles {
            if let Some(ground) = old.get(tile.kind()) {
                tile.set_kind(self.palette.intern(ground));
                self.palette.add_use(tile.kind());
            }
        }
    }
}
