//! From tiles painted in layers to one ground per cell.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::floors::check_room;
use super::ground::Ground;
use super::heights::Heights;
use super::map::Map;
use super::palette::Palette;
use super::terrain_name::TerrainName;
use super::tile::Tile;
use crate::base::{Cell, CellForm, EntryCost, Height, Rect, Refusal, Result};
use crate::grid::{Direction, Frame, Grid};

/// Which tile decides a cell that is painted in several layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stacking {
    /// The top tile that is not mere decoration. See [`PaintedTile::says_something`].
    #[default]
    Top,
    /// The top tile, even if the tile is decoration.
    TopPainted,
    /// The dearest tile; any block blocks.
    Highest,
    /// The cheapest open tile. A cell is then a wall only if all its tiles are walls.
    Lowest,
}

/// What a [`Painting`] with levels does about two cells of a column that have no room between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    /// The painting is refused.
    Refused,
    /// The lower cell becomes a part of the upper cell, as in a stack of blocks.
    Buried,
}

/// A tile added to a [`Painting`].
///
/// Using the id with another painting is a bug in the caller, and may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId(u32);

/// What a tile does to the cells where it is the deciding tile.
#[derive(Clone, Debug)]
pub struct PaintedTile {
    /// Their terrain and cost.
    pub ground: Ground,
    /// Their height.
    pub height: Height,
    /// Whether they begin closed, as by [`Board::set_blocked`](crate::Board::set_blocked).
    pub is_door: bool,
    /// False for decoration, which leaves a cell to the tiles below.
    pub says_something: bool,
    /// Whether the tile decides its cells, whatever the stacking.
    pub prevails: bool,
    /// Whether the tile overrules the tiles below, whatever the stacking, unless they prevail.
    pub covers_lower_tiles: bool,
    /// Whether the tile has a navigation polygon.
    pub has_navigation: bool,
}

impl From<Ground> for PaintedTile {
    fn from(ground: Ground) -> Self {
        Self {
            ground,
            height: Height::ZERO,
            is_door: false,
            says_something: true,
            prevails: false,
            covers_lower_tiles: false,
            has_navigation: false,
        }
    }
}

/// A map being described: tiles, and the cells they are painted on from the bottom layer up.
///
/// ```
/// # use tactical_move_core::*;
/// let mut painting = Painting::default();
/// let water = painting.add_tile(Ground::new("water", -1.0)?);
/// let bridge = painting.add_tile(Ground::new("bridge", 1.0)?);
/// painting.paint(Cell::new(0, 0), water);
/// painting.paint(Cell::new(0, 0), bridge);
///
/// let mut board = Board::default();
/// board.setup(Grid::default(), &painting)?;
/// assert_eq!(board.ground(Cell::new(0, 0))?.terrain.as_str(), "bridge");
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Debug, Default)]
pub struct Painting {
    stacking: Stacking,
    region: Option<Rect>,
    needs_navigation: bool,
    tiles: Vec<PaintedTile>,
    strokes: Vec<(Cell, TileId)>,
    /// None for a map with no levels.
    overlap: Option<Overlap>,
    bases: FxHashMap<Cell, Height>,
    walls: Vec<(Cell, Direction)>,
}

/// The outcome for a cell of a [`Painting`], once the layers are combined.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// The deciding tile. None for an unpainted cell of the region.
    pub tile: Option<TileId>,
    /// The cost of entering the cell.
    pub cost: EntryCost,
    /// Whether any of the cell's tiles has a navigation polygon.
    pub has_navigation: bool,
}

/// What every cell of a [`Painting`] comes to.
pub struct Decisions<'a> {
    painting: &'a Painting,
    frame: Frame,
    /// For each slot of the frame, the deciding tile and whether any has a navigation polygon.
    slots: Vec<(Option<TileId>, bool)>,
    /// With levels, each cell's base, and which slots lie inside a higher cell.
    bases: Heights,
    is_buried: Vec<bool>,
}

impl Decisions<'_> {
    /// The decision for a cell, or none for a cell off the map.
    pub fn at(&self, cell: Cell) -> Option<Decision> {
        let slot = self.frame.locate(cell)?.index;
        let (tile, has_navigation) = self.slots[slot];
        let cost = match tile {
            None if self.painting.region.is_none() || cell.level != 0 => return None,
            _ if self.is_buried.get(slot) == Some(&true) => return None,
            _ if self.painting.needs_navigation && !has_navigation => EntryCost::Blocked,
            None => EntryCost::ONE,
            Some(tile) => self.painting.tile(tile).ground.cost,
        };
        Some(Decision {
            tile,
            cost,
            has_navigation,
        })
    }

    /// Gives each cell its base, from the lowest level up.
    fn stack(&mut self, overlap: Overlap) -> Result<()> {
        let (painting, frame) = (self.painting, self.frame);
        self.is_buried = vec![false; frame.len()];
        let lowest = frame.inner().min.level;
        for column in frame.cells().take_while(|cell| cell.level == lowest) {
            let mut below: Vec<(Cell, Height, Height)> = Vec::new();
            for cell in frame.inner().levels().map(|level| column.on_level(level)) {
                let Some(decision) = self.at(cell) else {
                    continue;
                };
                let height = decision
                    .tile
                    .map_or(Height::ZERO, |tile| painting.tile(tile).height);
                let usual = Height::of_level(cell.level - 1).min(height);
                let mut base = painting.bases.get(&cell).copied().unwrap_or(usual);
                if base > height && overlap == Overlap::Refused {
                    return Err(Refusal::invalid(format!(
                        "the base of {cell} is above its height"
                    )));
                }
                base = base.min(height);
                while let Some((lower, lower_base, top)) =
                    below.pop_if(|&mut (.., top)| top >= base)
                {
                    if overlap == Overlap::Refused {
                        check_room([lower, cell], top, base)?;
                    }
                    base = base.min(lower_base);
                    self.is_buried[frame.place(lower).index] = true;
                }
                below.push((cell, base, height));
            }
            for (cell, base, _) in below {
                self.bases.replace(&frame, cell, base);
            }
        }
        Ok(())
    }

    /// The cells of the map, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Decision)> {
        self.frame
            .cells()
            .filter_map(|cell| Some((cell, self.at(cell)?)))
    }
}

impl Painting {
    /// An empty painting whose layers combine by `stacking`.
    ///
    /// With a `region`, the map is exactly that rectangle, with floor at cost 1 where nothing is
    /// painted. With `needs_navigation`, a cell on which no tile has navigation is a wall.
    pub fn new(stacking: Stacking, region: Option<Rect>, needs_navigation: bool) -> Self {
        Self {
            stacking,
            region,
            needs_navigation,
            ..Self::default()
        }
    }

    /// Makes this a map with levels. A tile's height is still counted from 0, and not from the
    /// cell's level.
    pub fn use_levels(&mut self, overlap: Overlap) {
        self.overlap = Some(overlap);
    }

    /// The form that can name every cell of this map.
    pub fn cell_form(&self) -> CellForm {
        self.overlap.map_or(CellForm::Flat, |_| CellForm::WithLevel)
    }

    /// Sets the height where a cell of a map with levels starts to be solid. The default is one
    /// level below the cell's own level.
    pub fn set_base(&mut self, cell: Cell, base: Height) {
        self.bases.insert(cell, base);
    }

    /// Raises a thin wall on a cell's level, on the side that faces a neighbouring column. The wall
    /// is left out unless it parts two cells.
    pub fn add_wall(&mut self, grid: &Grid, cell: Cell, beyond: Cell) {
        let side = grid.direction(cell, beyond, grid.side_count());
        self.walls.extend(side.map(|side| (cell, side)));
    }

    /// Adds a tile to paint with.
    pub fn add_tile(&mut self, tile: impl Into<PaintedTile>) -> TileId {
        self.tiles.push(tile.into());
        TileId(self.tiles.len() as u32 - 1)
    }

    fn tile(&self, id: TileId) -> &PaintedTile {
        &self.tiles[id.0 as usize]
    }

    /// Paints a cell, above whatever is there already.
    pub fn paint(&mut self, cell: Cell, tile: TileId) {
        self.strokes.push((cell, tile));
    }

    /// Works out which tile decides each cell. Refuses a map that is too large.
    pub fn decide(&self) -> Result<Decisions<'_>> {
        let painted = self.strokes.iter().map(|&(cell, _)| cell);
        let area = match self.region {
            None => Rect::around(painted),
            Some(region) if self.overlap.is_none() => Some(region),
            Some(region) => Rect::around(
                painted
                    .map(|cell| region.min.on_level(cell.level))
                    .chain(region.corners()),
            ),
        };
        let frame = area.map(Frame::new).transpose()?.unwrap_or_default();
        let mut slots = vec![(None, false); frame.len()];
        for &(cell, upper) in &self.strokes {
            let Some(place) = frame.locate(cell) else {
                continue;
            };
            let (decider, has_navigation) = &mut slots[place.index];
            if decider.is_none_or(|lower| self.overrules(upper, lower)) {
                *decider = Some(upper);
            }
            *has_navigation |= self.tile(upper).has_navigation;
        }
        let mut decisions = Decisions {
            painting: self,
            frame,
            slots,
            bases: Heights::default(),
            is_buried: Vec::new(),
        };
        self.overlap
            .map(|overlap| decisions.stack(overlap))
            .transpose()?;
        Ok(decisions)
    }

    /// Whether the tile `upper` decides a cell in place of the tile `lower`, which is painted
    /// below.
    fn overrules(&self, upper: TileId, lower: TileId) -> bool {
        let [upper, lower] = [upper, lower].map(|id| self.tile(id));
        if upper.prevails || lower.prevails {
            let strength = |tile: &PaintedTile| (tile.prevails, tile.ground.is_solid);
            return strength(upper) >= strength(lower);
        }
        let cost = |tile: &PaintedTile| (tile.ground.cost.never_free(), tile.ground.is_solid);
        let dearness = |tile: &PaintedTile| (tile.says_something, cost(tile));
        // A tile that says nothing can open a wall, but makes no ground cheaper.
        let cheapness = |tile: &PaintedTile| {
            (
                !tile.ground.is_wall(),
                tile.says_something,
                Reverse(cost(tile)),
            )
        };
        match self.stacking {
            _ if upper.covers_lower_tiles => true,
            Stacking::TopPainted => true,
            Stacking::Top => upper.says_something >= lower.says_something,
            Stacking::Highest => dearness(upper) >= dearness(lower),
            Stacking::Lowest => cheapness(upper) >= cheapness(lower),
        }
    }

    pub(crate) fn to_map(&self, grid: Grid) -> Result<Map> {
        let decisions = self.decide()?;
        let frame = decisions.frame;
        // Only what decides a cell is kept, so the palette is never larger than the map.
        let mut palette = Palette::default();
        // The kinds of each tile: as painted, and as a wall. The first pair is for cells with no
        // tile.
        let mut kinds = vec![[None; 2]; self.tiles.len() + 1];
        let mut tiles = vec![Tile::default(); frame.len()];
        let mut heights = Heights::default();
        for (cell, Decision { tile, cost, .. }) in decisions.iter() {
            let kinds = &mut kinds[tile.map_or(0, |tile| tile.0 as usize + 1)];
            let kind = *kinds[usize::from(cost == EntryCost::Blocked)].get_or_insert_with(|| {
                let floor = Ground::costing(TerrainName::default(), EntryCost::ONE);
                let ground = tile.map_or(floor, |tile| self.tile(tile).ground.clone());
                // Only missing navigation makes a cell's cost differ from the cost of the cell's
                // tile.
                if cost == ground.cost {
                    palette.intern(&ground)
                } else {
                    palette.intern(&Ground::solid(ground.terrain))
                }
            });
            let slot = &mut tiles[frame.place(cell).index];
            *slot = Tile::of_kind(kind);
            if let Some(tile) = tile {
                slot.replace(Tile::BLOCKED, self.tile(tile).is_door);
                heights.replace(&frame, cell, self.tile(tile).height);
            }
        }
        let mut map = Map::new(grid, frame, palette, tiles, heights);
        if self.overlap.is_some() {
            map.stack(decisions.bases);
        }
        for &(cell, side) in &self.walls {
            if map.parts_two_cells(cell, side, None) {
                map.set_wall(cell, side, true);
            }
        }
        Ok(map)
    }
}
