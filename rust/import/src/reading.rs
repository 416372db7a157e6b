//! Applying a mapping to a scene: what each tile means, and which cells each tile counts on.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use tactical_move_core::{
    Cell, EntryCost, Grid, Ground, Height, Overlap, PaintedTile, Painting, Refusal, Result,
    TerrainName, TileId,
};

use crate::columns::{self, Item};
use crate::fields::{Fields, TileValues};
use crate::finding::Finding;
use crate::mapping::{Entries, Mapping, Surface};
use crate::scene::{Layer, Offsets, Scene, Tile, shifted};
use crate::value::Value;

/// A scene, interpreted through a mapping.
pub struct Reading<'a> {
    pub scene: &'a Scene,
    pub mapping: Mapping<'a>,
    /// The layers that are read, bottom first.
    pub layers: Vec<ReadLayer<'a>>,
    /// For GridMaps, the items that are not ignored, sorted.
    pub items: Vec<Item>,
    pub grid: Grid,
    pub painting: Painting,
    /// The terrains of the painted tiles.
    pub terrains: BTreeSet<TerrainName>,
}

pub struct ReadLayer<'a> {
    pub layer: &'a Layer,
    /// The layer's index in the scene, and the name or index by which a mapping refers to the
    /// layer.
    pub index: usize,
    pub label: Value,
    pub fields: Fields,
    /// The reading of each tile in `layer.tiles`, in the same order.
    pub tiles: Vec<ReadTile<'a>>,
    /// The cells that the tiles count on, each with an index into `tiles`.
    pub cells: Cow<'a, [(Cell, usize)]>,
}

pub struct ReadTile<'a> {
    pub tile: &'a Tile,
    pub id: TileId,
    pub values: TileValues,
    pub meaning: PaintedTile,
    /// The cost from the tile's data or from the mapping. A 0 in the data is taken to be unset.
    pub stated_cost: Option<EntryCost>,
    /// Whether `stated_cost` comes from the mapping.
    pub is_priced_by_mapping: bool,
    /// The tile's key in `tile_costs`, if the tile is listed there.
    pub listed_as: Option<TerrainName>,
    /// Whether the tile would be a wall without its entry in `tile_costs`.
    pub is_wall_unless_listed: bool,
}

impl ReadLayer<'_> {
    /// A finding about this layer. `cause` follows the layer's name in its sentence.
    pub fn finding(&self, kind: &str, cause: &str) -> Finding {
        let name = format!("{kind}:{}", self.layer.name());
        Finding::new(name, format!("Layer {} {cause}", self.label))
    }
}

impl ReadTile<'_> {
    pub fn is_wall(&self) -> bool {
        self.meaning.ground.cost == EntryCost::Blocked
    }
}

impl<'a> Reading<'a> {
    pub fn new(scene: &'a Scene, entries: &'a Entries) -> Result<Self> {
        let mapping = Mapping::new(entries, scene)?;
        let is_read = |&index: &usize| {
            scene.layers[index].grid.is_some() && !mapping.ignored_layers.contains(&index)
        };
        let indices: Vec<_> = (0..scene.layers.len()).filter(is_read).collect();
        let values = indices
            .iter()
            .map(|&index| tile_values(scene, &mapping, index));
        let values = values.collect::<Result<Vec<_>>>()?;
        let all_values = values.iter().flat_map(|(_, tiles)| tiles);
        let mut reading = Self {
            scene,
            grid: shared_grid(scene, &indices)?,
            terrains: all_values.map(|values| values.terrain.clone()).collect(),
            painting: Painting::new(mapping.stacking, mapping.region, mapping.needs_navigation),
            mapping,
            layers: Vec::new(),
            items: Vec::new(),
        };
        for (index, (fields, values)) in indices.into_iter().zip(values) {
            reading.add_layer(index, fields, values)?;
        }
        if reading.has_levels() {
            reading.painting.use_levels(Overlap::Buried);
        }
        if scene.is_3d {
            reading.choose_items();
        }
        for layer in &reading.layers {
            for &(cell, tile) in layer.cells.iter() {
                reading.painting.paint(cell, layer.tiles[tile].id);
            }
        }
        Ok(reading)
    }

    pub fn has_levels(&self) -> bool {
        self.mapping.surface == Some(Surface::All)
    }

    /// Whether the mapping's `edge_items` has an item.
    pub fn is_edge(&self, tile: &ReadTile) -> bool {
        self.look_up(&self.mapping.edge_items, &tile.values.terrain)
            .is_some()
    }

    /// What a table of the mapping holds for a terrain.
    pub fn look_up<T: Copy>(
        &self,
        table: &BTreeMap<TerrainName, T>,
        terrain: &TerrainName,
    ) -> Option<T> {
        terrain
            .find_in(table, |name| self.terrains.contains(name))
            .copied()
    }

    /// Whether a tile has a polygon on a physics layer that the mapping counts.
    pub fn collides(&self, tile: &Tile) -> bool {
        let is_counted = |layer: &u32| {
            self.mapping
                .collision_mask
                .is_none_or(|mask| layer & mask != 0)
        };
        tile.collision
            .as_ref()
            .is_some_and(|collision| collision.layers.iter().any(is_counted))
    }

    /// The cells that a tile counts on under `cover_big_tiles`. If a collision polygon makes the
    /// tile a wall, only the polygon's cells count, so the crown of a tree closes nothing.
    pub fn extent(&self, tile: &'a Tile) -> &'a Offsets {
        match &tile.collision {
            Some(collision) if self.mapping.collision_blocks && self.collides(tile) => {
                &collision.covers
            }
            _ => &tile.drawn_over,
        }
    }

    fn add_layer(&mut self, index: usize, fields: Fields, values: Vec<TileValues>) -> Result<()> {
        let layer = &self.scene.layers[index];
        let tiles = layer.tiles.iter().zip(values);
        let tiles = tiles
            .map(|(tile, values)| self.add_tile(index, tile, values))
            .collect::<Result<_>>()?;
        let mut cells = Cow::from(&layer.cells);
        if self.mapping.cover_big_tiles {
            // The spread cells come last, since a big tile lies over the other tiles of its own
            // layer.
            cells
                .to_mut()
                .extend(spread(layer, |tile| Some(self.extent(&layer.tiles[tile]))));
        }
        let offset = self.mapping.layer_offsets[index];
        let level = self.level_of_layer(index)?;
        if offset != Cell::default() || level != 0 {
            (cells.to_mut().iter_mut())
                .for_each(|(cell, _)| *cell = shifted(*cell, offset).on_level(level));
        }
        let label = self.scene.label(index);
        self.layers.push(ReadLayer {
            layer,
            index,
            label,
            fields,
            tiles,
            cells,
        });
        Ok(())
    }

    fn level_of_layer(&self, index: usize) -> Result<i32> {
        let height = self.mapping.layer_heights[index].to_f64();
        match self.has_levels() {
            false => Ok(0),
            true if height.fract() == 0.0 => Ok(height as i32),
            true => Err(Refusal::invalid(format!(
                "with the surface \"all\", mapping.layer_heights are the levels, so they must be whole numbers, not {height}"
            ))),
        }
    }

    fn add_tile(
        &mut self,
        index: usize,
        tile: &'a Tile,
        values: TileValues,
    ) -> Result<ReadTile<'a>> {
        let mapping = &self.mapping;
        let by_terrain = self
            .look_up(&mapping.terrain_costs, &values.terrain)
            .filter(|_| !tile.is_blank);
        let by_layer = mapping.layer_costs.get(&index).copied();
        let own = values.cost.map(|cost| {
            let is_too_dear = mapping
                .blocked_at_cost
                .is_some_and(|wall| cost >= EntryCost::Open(wall));
            let is_wall = is_too_dear || (mapping.zero_is_blocked && cost == EntryCost::ZERO);
            if is_wall { EntryCost::Blocked } else { cost }
        });
        let given = by_terrain.or(by_layer);
        let stated_cost = given.or(own.filter(|&cost| cost != EntryCost::ZERO));
        // With a terrain, a 0 is kept for the rule `free_zero_cost`.
        let cost = stated_cost.or(own.filter(|_| values.has_terrain));

        // A tile with no terrain takes the name of a priced layer, such as Water, so profiles and
        // sight rules can refer to the tile.
        let terrain = match by_layer {
            Some(_) if !values.has_terrain => TerrainName::new(self.scene.layers[index].name())?,
            _ => values.terrain.clone(),
        };
        let prevails = mapping.wall_layers.contains(&index)
            || (mapping.collision_blocks && self.collides(tile));
        let is_closed = prevails || values.is_closed_by_flag;
        let is_wall_unless_listed = is_closed || cost == Some(EntryCost::Blocked);
        let (listed_as, listed) = self.listing(index, tile).unzip();
        // A wall that also costs -1, as water does, can still be opened by a profile.
        let ground = match listed.or(cost).unwrap_or(EntryCost::ONE) {
            EntryCost::Open(_) if is_closed && listed.is_none() => Ground::solid(terrain),
            cost => Ground::costing(terrain, cost),
        };
        let level = match tile.measured {
            Some([_, height]) => height,
            None => Height::new(tile.level.into(), "the y index of a GridMap's cell")?,
        };
        let extra = self
            .look_up(&mapping.terrain_heights, &values.terrain)
            .unwrap_or(values.height);
        let meaning = PaintedTile {
            says_something: is_closed || values.has_terrain || listed.or(cost).is_some(),
            prevails: prevails && listed.is_none_or(|cost| cost == EntryCost::Blocked),
            covers_lower_tiles: listed.is_some(),
            height: mapping.layer_heights[index].plus(level)?.plus(extra)?,
            has_navigation: tile.has_navigation || listed.is_some(),
            ..ground.into()
        };
        Ok(ReadTile {
            tile,
            id: self.painting.add_tile(meaning.clone()),
            values,
            meaning,
            stated_cost: listed.or(stated_cost),
            is_priced_by_mapping: listed.or(given).is_some(),
            listed_as,
            is_wall_unless_listed,
        })
    }

    /// The entry of `tile_costs` for a tile. A key that names the tile's layer is tried first.
    fn listing(&self, index: usize, tile: &Tile) -> Option<(TerrainName, EntryCost)> {
        let table = &self.mapping.tile_costs;
        table.first_key_value()?;
        let keys = [self.scene.key_on_layer(index, tile), tile.key.clone()];
        let mut keys = keys.iter().filter_map(|key| TerrainName::new(key).ok());
        keys.find_map(|key| match self.scene.is_3d {
            true => self.look_up(table, &key).map(|cost| (key, cost)),
            false => table.get(&key).map(|&cost| (key, cost)),
        })
    }

    /// Keeps every item of a GridMap on the item's own level. A flat board keeps one item per
    /// column.
    fn choose_items(&mut self) {
        let (mut items, mut edges) = (Vec::new(), Vec::new());
        for (position, layer) in self.layers.iter().enumerate() {
            let is_ignored = |tile: &ReadTile| {
                let entry = self.look_up(&self.mapping.ignored_terrains, &tile.values.terrain);
                entry.is_some() && tile.listed_as.is_none()
            };
            let ignored: Vec<_> = layer.tiles.iter().map(is_ignored).collect();
            edges.extend(&layer.layer.thin_walls);
            let is_edge = Vec::from_iter(layer.tiles.iter().map(|tile| self.is_edge(tile)));
            for &(cell, tile) in layer.cells.iter().filter(|&&(_, tile)| !ignored[tile]) {
                let read = &layer.tiles[tile];
                if is_edge[tile] {
                    edges.extend(
                        read.tile
                            .stands_at
                            .map(|side| (read.tile.level, [cell, shifted(cell, side)])),
                    );
                    continue;
                }
                items.push(Item {
                    cell,
                    level: read.tile.level,
                    layer: position,
                    tile,
                    is_thin_floor: read.tile.measured.is_some()
                        || (read.tile.is_thin && !read.is_wall()),
                    is_on_wall_layer: read.meaning.prevails,
                });
            }
        }
        items.sort_unstable();
        self.layers
            .iter_mut()
            .for_each(|layer| layer.cells = Cow::default());
        for column in columns::columns(&items) {
            if !self.has_levels() {
                let item = columns::decider(column, self.mapping.surface);
                self.layers[item.layer]
                    .cells
                    .to_mut()
                    .push((item.cell, item.tile));
                continue;
            }
            for (position, item) in column.iter().enumerate() {
                let cell = item.cell.on_level(item.level);
                self.layers[item.layer]
                    .cells
                    .to_mut()
                    .push((cell, item.tile));
                // Over another sheet, a sheet has no thickness. Any other item fills its level.
                let below = column[..position]
                    .iter()
                    .rfind(|below| below.level < item.level);
                if let Some([base, _]) = self.layers[item.layer].tiles[item.tile].tile.measured {
                    self.painting.set_base(cell, base);
                } else if item.is_thin_floor && below.is_some_and(|below| below.is_thin_floor) {
                    self.painting.set_base(cell, Height::of_level(item.level));
                }
            }
        }
        for (level, [cell, beyond]) in edges {
            let Some(floor) = columns::floor_under(&items, level, [cell, beyond]) else {
                continue;
            };
            let start = items.partition_point(|item| item.cell < floor.cell);
            let is_walked_on =
                |column| columns::decider(column, self.mapping.surface).level == floor.level;
            if self.has_levels() {
                self.painting
                    .add_wall(&self.grid, cell.on_level(floor.level), beyond);
            } else if columns::columns(&items[start..])
                .next()
                .is_some_and(is_walked_on)
            {
                self.painting.add_wall(&self.grid, cell, beyond);
            }
        }
        self.items = items;
    }
}

/// The cells at some offsets from each painted cell of a layer, with the tile that is painted
/// there.
pub fn spread<'a>(
    layer: &Layer,
    offsets_of: impl Fn(usize) -> Option<&'a Offsets>,
) -> Vec<(Cell, usize)> {
    let offsets =
        (0..layer.tiles.len()).map(|tile| offsets_of(tile).filter(|offsets| !offsets.is_empty()));
    let offsets: Vec<_> = offsets.collect();
    let mut cells = Vec::new();
    for &(cell, tile) in layer
        .cells
        .iter()
        .filter(|&&(_, tile)| offsets[tile].is_some())
    {
        let around = offsets[tile].iter().flat_map(|offsets| offsets.at(cell));
        cells.extend(around.map(|&offset| (shifted(cell, offset), tile)));
    }
    cells
}

fn tile_values(
    scene: &Scene,
    mapping: &Mapping,
    index: usize,
) -> Result<(Fields, Vec<TileValues>)> {
    let layer = &scene.layers[index];
    let fields = Fields::on(layer, scene, mapping)?;
    let read = |(number, tile)| {
        // Searching for the tile's cell is deferred until a refusal needs the cell.
        fields.read(tile, mapping.terrain_from, "").or_else(|_| {
            let painted = layer.cells.iter().find(|&&(_, other)| other == number);
            let (cell, _) = painted.copied().unwrap_or_default();
            fields.read(
                tile,
                mapping.terrain_from,
                &format!("{cell} in layer {}", scene.label(index)),
            )
        })
    };
    let values = layer
        .tiles
        .iter()
        .enumerate()
        .map(read)
        .collect::<Result<_>>()?;
    Ok((fields, values))
}

fn shared_grid(scene: &Scene, indices: &[usize]) -> Result<Grid> {
    let grid_of = |index: usize| &scene.layers[index].grid;
    let Some(grid) = indices.first().and_then(|&first| *grid_of(first)) else {
        return Err(Refusal::invalid(
            "source has no layer with a TileSet that is not in ignored_layers",
        ));
    };
    match indices
        .iter()
        .find(|&&index| grid_of(index) != grid_of(indices[0]))
    {
        Some(&other) => Err(Refusal::invalid(format!(
            "source mixes grids: layers {} and {} differ in tile shape, layout or axis; leave one \
             out, or list it in a mapping's ignored_layers",
            scene.label(indices[0]),
            scene.label(other)
        ))),
        None => Ok(grid),
    }
}
