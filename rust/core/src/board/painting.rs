//! From tiles painted in layers to one ground per cell.

use super::palette::Palette;
use super::{Ground, Terrain, TerrainName, Tile};
use crate::grid::Frame;
use crate::{Cell, Decimal, EntryCost, Grid, Rect, Result};

/// Which tile decides a cell that is painted in several layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stacking {
    /// The top tile that says something.
    #[default]
    Top,
    /// The top tile, whatever it says.
    TopPainted,
    /// The dearest tile; any block blocks.
    Highest,
}

/// Ways of writing a wall as a cost, besides a negative one.
#[derive(Clone, Copy, Debug, Default)]
pub struct WallHabits {
    /// Costs from this one up are walls.
    pub blocked_at_cost: Option<Decimal>,
    /// A cost of zero is a wall.
    pub zero_is_blocked: bool,
}

/// A tile's custom data. Godot reads an unset value as zero, so a zero alone says nothing.
#[derive(Clone, Debug, Default)]
pub struct TileValues {
    /// The terrain, or the empty name.
    pub terrain: TerrainName,
    /// Whether the terrain is other than its layer's unset value.
    pub terrain_is_set: bool,
    /// The cost, if a layer holds one.
    pub cost: Option<EntryCost>,
    /// Whether a flag layer makes the tile a wall.
    pub flagged_blocked: bool,
}

/// A tile added to a [`Painting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileId(u32);

#[derive(Debug)]
struct PaintedTile {
    kind: u32,
    cost: EntryCost,
    says_something: bool,
}

/// A map being described: tiles, and the cells they are painted on from the bottom layer up.
#[derive(Debug, Default)]
pub struct Painting {
    stacking: Stacking,
    palette: Palette,
    tiles: Vec<PaintedTile>,
    strokes: Vec<(Cell, TileId)>,
}

impl Painting {
    /// An empty painting whose layers combine by `stacking`.
    pub fn new(stacking: Stacking) -> Self {
        Self { stacking, ..Self::default() }
    }

    /// Adds a tile that means exactly `ground`.
    pub fn add_tile(&mut self, ground: Ground) -> TileId {
        self.push(&ground, true)
    }

    /// Adds a tile from a TileSet's custom data.
    pub fn add_authored_tile(&mut self, values: TileValues, habits: WallHabits) -> TileId {
        let wall_cost = values.cost.is_some_and(|cost| {
            habits.blocked_at_cost.is_some_and(|wall| cost >= EntryCost::Open(wall))
                || (habits.zero_is_blocked && cost == EntryCost::ZERO)
        });
        let cost = if values.flagged_blocked || wall_cost {
            Some(EntryCost::Blocked)
        } else {
            values.cost.filter(|&cost| values.terrain_is_set || cost != EntryCost::ZERO)
        };
        let ground = Ground { terrain: values.terrain, cost: cost.unwrap_or(EntryCost::ONE) };
        self.push(&ground, values.terrain_is_set || cost.is_some())
    }

    fn push(&mut self, ground: &Ground, says_something: bool) -> TileId {
        let kind = self.palette.intern(ground);
        self.tiles.push(PaintedTile { kind, cost: ground.cost, says_something });
        TileId(self.tiles.len() as u32 - 1)
    }

    fn tile(&self, id: TileId) -> &PaintedTile {
        &self.tiles[id.0 as usize]
    }

    /// Whether the tile is a wall for profiles that do not override it.
    pub fn blocks(&self, tile: TileId) -> bool {
        self.tile(tile).cost == EntryCost::Blocked
    }

    /// Paints a cell, above whatever is there already.
    pub fn paint(&mut self, cell: Cell, tile: TileId) {
        self.strokes.push((cell, tile));
    }

    /// For each of `tiles`, the first cell that it decides, if any.
    pub fn first_cells_decided(&self, tiles: &[TileId]) -> Result<Vec<Option<Cell>>> {
        if tiles.is_empty() {
            return Ok(Vec::new());
        }
        let (frame, deciders) = self.deciders()?;
        let mut first = vec![None; self.tiles.len()];
        for (index, tile) in deciders.into_iter().enumerate().rev() {
            if let Some(tile) = tile {
                first[tile.0 as usize] = Some(index);
            }
        }
        Ok(tiles.iter().map(|tile| first[tile.0 as usize].map(|index| frame.at(index).cell)).collect())
    }

    fn deciders(&self) -> Result<(Frame, Vec<Option<TileId>>)> {
        let area = Rect::around(self.strokes.iter().map(|&(cell, _)| cell));
        let frame = area.map(Frame::new).transpose()?.unwrap_or_default();
        let mut deciders = vec![None; frame.len()];
        for (spot, upper) in self.strokes.iter().filter_map(|&(cell, tile)| Some((frame.spot(cell)?, tile))) {
            let decider = &mut deciders[spot.index];
            if decider.is_none_or(|lower| self.rank(upper) >= self.rank(lower)) {
                *decider = Some(upper);
            }
        }
        Ok((frame, deciders))
    }

    /// The tile of highest rank decides its cell, and the upper one among equals.
    fn rank(&self, id: TileId) -> (bool, EntryCost) {
        let tile = self.tile(id);
        match self.stacking {
            Stacking::TopPainted => (true, EntryCost::ONE),
            Stacking::Top => (tile.says_something, EntryCost::ONE),
            Stacking::Highest => (tile.says_something, tile.cost.never_free()),
        }
    }

    pub(super) fn terrain(&self, grid: Grid) -> Result<Terrain> {
        let (frame, deciders) = self.deciders()?;
        // Only what decides a cell is kept, so the palette is never larger than the map.
        let mut palette = Palette::default();
        let mut kinds = vec![0; self.palette.grounds().len()];
        let mut keep = |tile: TileId| {
            let painted = self.tile(tile).kind as usize - 1;
            if kinds[painted] == 0 {
                kinds[painted] = palette.intern(&self.palette.grounds()[painted]);
            }
            kinds[painted]
        };
        let tiles = deciders.iter().map(|tile| Tile::of_kind(tile.map_or(0, &mut keep))).collect();
        Ok(Terrain::new(grid, frame, palette, tiles))
    }
}
