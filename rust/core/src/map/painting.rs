//! From tiles painted in layers to one ground per cell.

use std::cmp::Reverse;

use super::ground::Ground;
use super::heights::Heights;
use super::palette::Palette;
use super::storage::Map;
use super::terrain_name::TerrainName;
use super::tile::Tile;
use crate::base::{Cell, Decimal, EntryCost, Height, Rect, Result};
use crate::grid::{Frame, Grid};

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
    /// The cheapest open tile, so that a cell is a wall only if all of its tiles are.
    Lowest,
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
///
/// Using it with another painting is a bug in the caller, and may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId(u32);

#[derive(Debug)]
struct PaintedTile {
    ground: Ground,
    says_something: bool,
    /// Whether it decides its cells whatever the stacking.
    prevails: bool,
    height: Height,
    has_navigation: bool,
    is_door: bool,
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
}

/// What one cell of a [`Painting`] comes to.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// The tile that decides it. None for an unpainted cell of the region.
    pub tile: Option<TileId>,
    /// What it costs to enter.
    pub cost: EntryCost,
    /// Whether any of its tiles has a navigation polygon.
    pub has_navigation: bool,
}

/// What every cell of a [`Painting`] comes to.
pub struct Decisions<'a> {
    painting: &'a Painting,
    frame: Frame,
    /// For each slot of the frame, the deciding tile and whether any has a navigation polygon.
    slots: Vec<(Option<TileId>, bool)>,
}

impl Decisions<'_> {
    /// None for a cell that is off the map.
    pub fn at(&self, cell: Cell) -> Option<Decision> {
        let (tile, has_navigation) = self.slots[self.frame.locate(cell)?.index];
        let cost = match tile {
            None if self.painting.region.is_none() => return None,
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

    /// The cells of the map, by row and then by column.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Decision)> {
        self.frame
            .cells()
            .filter_map(|cell| Some((cell, self.at(cell)?)))
    }
}

/// The ground of a tile that something other than its cost makes a wall. It is solid, unless its
/// cost says that it is a wall too, as that of water does.
fn wall_on(terrain: TerrainName, own_cost: Option<EntryCost>) -> Ground {
    match own_cost {
        Some(EntryCost::Blocked) => Ground::costing(terrain, EntryCost::Blocked),
        _ => Ground::solid(terrain),
    }
}

impl Painting {
    /// An empty painting whose layers combine by `stacking`.
    pub fn new(stacking: Stacking) -> Self {
        Self {
            stacking,
            ..Self::default()
        }
    }

    /// Makes the map exactly this rectangle, with floor at cost 1 where nothing is painted.
    pub fn set_region(&mut self, region: Rect) {
        self.region = Some(region);
    }

    /// Makes a wall of every cell on which no tile has [navigation](Self::give_navigation).
    pub fn require_navigation(&mut self) {
        self.needs_navigation = true;
    }

    /// Adds a tile that means exactly `ground`.
    pub fn add_tile(&mut self, ground: Ground) -> TileId {
        self.push(ground, true)
    }

    /// Adds a tile from a TileSet's custom data.
    pub fn add_authored_tile(&mut self, values: TileValues, habits: WallHabits) -> TileId {
        let wall_cost = values.cost.is_some_and(|cost| {
            habits
                .blocked_at_cost
                .is_some_and(|wall| cost >= EntryCost::Open(wall))
                || (habits.zero_is_blocked && cost == EntryCost::ZERO)
        });
        let cost = if values.flagged_blocked || wall_cost {
            Some(EntryCost::Blocked)
        } else {
            values
                .cost
                .filter(|&cost| values.terrain_is_set || cost != EntryCost::ZERO)
        };
        let ground = if values.flagged_blocked {
            wall_on(values.terrain, values.cost)
        } else {
            Ground::costing(values.terrain, cost.unwrap_or(EntryCost::ONE))
        };
        self.push(ground, values.terrain_is_set || cost.is_some())
    }

    /// Adds a tile that makes a wall of its cells, whatever else is painted on them.
    pub fn add_wall_tile(&mut self, values: TileValues) -> TileId {
        let id = self.add_tile(wall_on(values.terrain, values.cost));
        self.tiles[id.0 as usize].prevails = true;
        id
    }

    /// Sets the height of the cells that a tile decides.
    pub fn give_height(&mut self, tile: TileId, height: Height) {
        self.tiles[tile.0 as usize].height = height;
    }

    /// Closes the cells that a tile decides, as [`Board::set_blocked`](crate::Board::set_blocked)
    /// would.
    pub fn shut(&mut self, tile: TileId) {
        self.tiles[tile.0 as usize].is_door = true;
    }

    /// Notes that a tile has a navigation polygon.
    pub fn give_navigation(&mut self, tile: TileId) {
        self.tiles[tile.0 as usize].has_navigation = true;
    }

    fn push(&mut self, ground: Ground, says_something: bool) -> TileId {
        self.tiles.push(PaintedTile {
            ground,
            says_something,
            prevails: false,
            height: Height::ZERO,
            has_navigation: false,
            is_door: false,
        });
        TileId(self.tiles.len() as u32 - 1)
    }

    fn tile(&self, id: TileId) -> &PaintedTile {
        &self.tiles[id.0 as usize]
    }

    /// Whether the tile is a wall for profiles that do not override it.
    pub fn blocks(&self, tile: TileId) -> bool {
        self.cost(tile) == EntryCost::Blocked
    }

    /// What the cells that a tile decides cost.
    pub fn cost(&self, tile: TileId) -> EntryCost {
        self.tile(tile).ground.cost
    }

    /// Whether a tile has a terrain or a cost, or is a wall.
    pub fn says_something(&self, tile: TileId) -> bool {
        self.tile(tile).says_something
    }

    /// Paints a cell, above whatever is there already.
    pub fn paint(&mut self, cell: Cell, tile: TileId) {
        self.strokes.push((cell, tile));
    }

    /// For each of `tiles`, the first cell that it decides, if any.
    pub fn first_cells_decided(&self, tiles: &[TileId]) -> Result<Vec<Option<Cell>>> {
        let mut first = vec![None; self.tiles.len()];
        for (cell, decision) in self.decide()?.iter() {
            if let Some(tile) = decision.tile {
                first[tile.0 as usize].get_or_insert(cell);
            }
        }
        Ok(tiles.iter().map(|tile| first[tile.0 as usize]).collect())
    }

    /// Works out which tile decides each cell. Refuses a map that is too large.
    pub fn decide(&self) -> Result<Decisions<'_>> {
        let area = self
            .region
            .or_else(|| Rect::around(self.strokes.iter().map(|&(cell, _)| cell)));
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
        Ok(Decisions {
            painting: self,
            frame,
            slots,
        })
    }

    /// Whether a tile decides a cell in place of one that is painted below it.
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
        // The kind of each tile, and first of no tile: as it is painted, and as a wall.
        let mut kinds = vec![[None; 2]; self.tiles.len() + 1];
        let mut tiles = vec![Tile::default(); frame.len()];
        let mut heights = Heights::default();
        for (cell, Decision { tile, cost, .. }) in decisions.iter() {
            let kinds = &mut kinds[tile.map_or(0, |tile| tile.0 as usize + 1)];
            let kind = *kinds[usize::from(cost == EntryCost::Blocked)].get_or_insert_with(|| {
                let floor = Ground::costing(TerrainName::default(), EntryCost::ONE);
                let ground = tile.map_or(floor, |tile| self.tile(tile).ground.clone());
                // Only missing navigation makes a cell's cost differ from that of its tile.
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
        Ok(Map::new(grid, frame, palette, tiles, heights))
    }
}
