//! Editing a map one value at a time, which may grow the map's frame and outdate its caches.

use super::edges::Edge;
use super::ground::Ground;
use super::map::{Map, new_version};
use super::tile::Tile;
use crate::base::{Cell, Height, Rect, Refusal, Result};
use crate::grid::{Direction, Frame};

impl Map {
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
