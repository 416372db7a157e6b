//! Reasons to doubt how one tile was read.

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tactical_move_core::{Decision, EntryCost, Stacking, TileId};

use crate::import::layer::Layer;
use crate::import::mapping::{Mapping, TerrainFrom};
use crate::import::reading::{ReadLayer, ReadTile, Reading};
use crate::import::tile::{DataField, Tile};
use crate::import::words;

/// A warning, and the test for whether it holds on a cell that the tile is painted on.
pub struct Doubt<'a> {
    pub text: String,
    pub holds: Box<dyn Fn(Decision) -> bool + 'a>,
}

fn doubt<'a>(text: impl Into<String>, holds: impl Fn(Decision) -> bool + 'a) -> Doubt<'a> {
    Doubt {
        text: text.into(),
        holds: Box::new(holds),
    }
}

fn is_open(cell: Decision) -> bool {
    cell.cost != EntryCost::Blocked
}

fn is_left_open_by(tile: TileId) -> impl Fn(Decision) -> bool + Copy {
    move |cell| cell.tile == Some(tile) && is_open(cell)
}

pub struct Doubter<'a> {
    reading: &'a Reading<'a>,
    /// Each tile, with its layer's position in the reading.
    tiles: FxHashMap<TileId, (usize, &'a ReadTile)>,
    has_navigation: bool,
}

impl<'a> Doubter<'a> {
    pub fn new(reading: &'a Reading<'a>) -> Self {
        let layers = reading.layers.iter().enumerate();
        let tiles = layers.flat_map(|(position, read)| {
            read.tiles
                .iter()
                .map(move |tile| (tile.id, (position, tile)))
        });
        let has_navigation = reading
            .layers
            .iter()
            .flat_map(|read| &read.layer.tiles)
            .any(|tile| tile.has_navigation);
        Self {
            reading,
            tiles: tiles.collect(),
            has_navigation,
        }
    }

    /// The doubts about each tile of the layer at `position`.
    pub fn about_tiles(&self, position: usize) -> Vec<Vec<Doubt<'_>>> {
        let read = &self.reading.layers[position];
        let mut unread = read.layer.fields();
        unread.retain(|field| !read.fields.reads(field));
        let mut doubts: Vec<_> = (read.layer.tiles.iter().zip(&read.tiles))
            .map(|(tile, as_read)| {
                let mut doubts = self.of_unread_walls(read, tile, as_read, &unread);
                doubts.extend(of_cost(read, tile, as_read));
                doubts.extend(self.of_overruled_bridge(position, tile, as_read));
                doubts.extend(self.of_covered_price(as_read));
                doubts
            })
            .collect();
        self.add_layer_doubts(position, &mut doubts);
        doubts
    }

    /// The doubts about the cells that each tile is drawn over without counting on them.
    pub fn about_big_tiles(&self, position: usize) -> Vec<Vec<Doubt<'_>>> {
        let painting = &self.reading.painting;
        let read = &self.reading.layers[position];
        let text = "A tile that spans several cells counts only on the cell that it is painted \
                    on; set cover_big_tiles to count it on all";
        let doubts = read
            .layer
            .tiles
            .iter()
            .zip(&read.tiles)
            .map(|(tile, as_read)| {
                let cost = painting.cost(as_read.id);
                let matters = tile.big_extent.is_some() && painting.says_something(as_read.id);
                Vec::from_iter(matters.then(|| doubt(text, move |cell| cell.cost != cost)))
            });
        doubts.collect()
    }

    /// Signs that a tile is a wall, which the mapping does not read.
    fn of_unread_walls(
        &self,
        read: &ReadLayer,
        tile: &Tile,
        as_read: &ReadTile,
        unread: &[DataField],
    ) -> Vec<Doubt<'_>> {
        let mapping = self.reading.mapping;
        let mut doubts = Vec::new();
        if self.reading.painting.blocks(as_read.id) {
            return doubts;
        }
        if !tile.has_data {
            let text = "Scene tiles and missing tiles have no custom data, so they neither block \
                        nor cost extra; put their layer in wall_layers or ignored_layers";
            doubts.push(doubt(text, is_open));
        }
        if tile.has_collision && read.layer.collides() {
            let text =
                "Tiles with a collision polygon are open; set collision_blocks to make them walls";
            doubts.push(doubt(text, is_open));
        }
        if self.has_navigation {
            let text = "Some cells have a navigation polygon, and others are open without one; \
                        set needs_navigation to make those walls";
            let is_left_open = is_left_open_by(as_read.id);
            doubts.push(doubt(text, move |cell| {
                is_left_open(cell) && !cell.has_navigation
            }));
        }
        for field in unread {
            if let Some(label) = tile.text(field).filter(|label| words::is_wall(label)) {
                let text = format!(
                    "Tiles whose \"{}\" is \"{label}\" are open; name that data as terrain_layer, \
                     and give \"{label}\" -1 in terrain_costs",
                    field.name
                );
                doubts.push(doubt(text, is_open));
            }
        }
        if mapping.terrain_from != TerrainFrom::TerrainSet && words::is_wall(&tile.autotile_terrain)
        {
            let text = format!(
                "Tiles of the autotile terrain \"{}\" are open; set terrain_from to \
                 \"terrain_set\", and give it -1 in terrain_costs",
                tile.autotile_terrain
            );
            doubts.push(doubt(text, is_open));
        }
        doubts
    }

    /// A flag alone does not make a tile say something, so a bridge loses to the water under it.
    fn of_overruled_bridge(
        &self,
        position: usize,
        tile: &Tile,
        as_read: &ReadTile,
    ) -> Option<Doubt<'_>> {
        let reading = self.reading;
        let may_be_bridge = reading.mapping.stacking == Stacking::Top
            && reading.layers[position].fields.has_flag()
            && tile.has_data
            && !reading.painting.says_something(as_read.id);
        let text = "Tiles that their flag leaves open lie over tiles that it closes, and those \
                    cells are walls; set stacking to \"lowest\" or \"top_painted\" for bridges, \
                    or to \"highest\" to keep the walls";
        let is_closed_from_below = move |cell: Decision| {
            self.decider(cell)
                .is_some_and(|(layer, decider)| layer < position && decider.values.flagged_blocked)
        };
        may_be_bridge.then(|| doubt(text, is_closed_from_below))
    }

    /// By its atlas coordinates every tile has a terrain, so a flower wins over the mud under it.
    fn of_covered_price(&self, as_read: &ReadTile) -> Option<Doubt<'_>> {
        let is_priced = self.reading.mapping.terrain_from == TerrainFrom::AtlasCoords
            && as_read.is_priced_by_terrain;
        let price = self.reading.painting.cost(as_read.id);
        let text = "Tiles that are not in terrain_costs lie over some that are, and make those \
                    cells cost 1; put a layer of decoration in ignored_layers, or give a bridge a \
                    cost";
        let is_covered = move |cell: Decision| {
            is_open(cell)
                && cell.cost != price
                && self
                    .decider(cell)
                    .is_some_and(|(_, decider)| decider.values.cost.is_none())
        };
        is_priced.then(|| doubt(text, is_covered))
    }

    /// Adds the doubts that come from the layer rather than from its tiles.
    fn add_layer_doubts<'s>(&'s self, position: usize, doubts: &mut [Vec<Doubt<'s>>]) {
        let reading = self.reading;
        let painting = &self.reading.painting;
        let read = &reading.layers[position];
        let title = read.layer.title();
        let silence = self.silence(position);
        let misplacement = misplacement(read.layer, reading.layers[0].layer, reading.mapping);
        let is_disabled = !read.is_wall_layer && !read.layer.is_enabled();
        let stacks_by_order = matches!(
            reading.mapping.stacking,
            Stacking::Top | Stacking::TopPainted
        );
        let drawn_under: Vec<_> = (position + 1..reading.layers.len())
            .filter(|&later| stacks_by_order && !reading.layers[later].is_wall_layer)
            .filter(|&later| read.layer.is_drawn_over(reading.layers[later].layer))
            .collect();

        for (tile, doubts) in read.tiles.iter().map(|tile| tile.id).zip(doubts) {
            let decides = move |cell: Decision| cell.tile == Some(tile);
            if let Some(text) = silence.as_ref().filter(|_| !painting.says_something(tile)) {
                doubts.push(doubt(text, is_open));
            }
            doubts.extend(misplacement.iter().map(|text| doubt(text, decides)));
            if is_disabled {
                let text = format!(
                    "Layer {title} is disabled and is still read; put it in ignored_layers"
                );
                doubts.push(doubt(text, decides));
            }
            if !painting.says_something(tile) && reading.mapping.stacking == Stacking::Top {
                continue;
            }
            for &later in &drawn_under {
                let text = format!(
                    "Layer {title} is drawn over {} but listed before it, and so loses to it; \
                     list the layers bottom first, or set stacking to \"highest\"",
                    reading.layers[later].layer.title()
                );
                doubts.push(doubt(text, move |cell| {
                    cell.cost != painting.cost(tile)
                        && self.decider(cell).is_some_and(|(layer, _)| layer == later)
                }));
            }
        }
    }

    /// A warning for a layer that may well hold walls, though none of its tiles is one.
    fn silence(&self, position: usize) -> Option<String> {
        let reading = self.reading;
        let read = &reading.layers[position];
        let covers_data = read.fields.is_empty()
            && !reading.mapping.works_without_data()
            && reading.layers[..position]
                .iter()
                .any(|below| !below.fields.is_empty());
        let evidence = if read
            .tiles
            .iter()
            .any(|tile| reading.painting.blocks(tile.id))
        {
            return None;
        } else if words::is_wall(read.layer.name()) {
            "is named like walls, but its tiles say nothing"
        } else if covers_data {
            "has a TileSet with no data that is read"
        } else {
            return None;
        };
        Some(format!(
            "Layer {} {evidence}, so its cells are open; put it in wall_layers or ignored_layers",
            read.layer.title()
        ))
    }

    fn decider(&self, cell: Decision) -> Option<(usize, &ReadTile)> {
        self.tiles.get(&cell.tile?).copied()
    }
}

/// Signs that an open tile's cost is not what was meant.
fn of_cost<'a>(read: &ReadLayer, tile: &Tile, as_read: &ReadTile) -> Option<Doubt<'a>> {
    if !tile.has_data || as_read.is_priced_by_terrain {
        return None;
    }
    let terrain = as_read.values.terrain.as_str();
    let text = match as_read.values.cost.filter(|&cost| cost != EntryCost::ZERO) {
        Some(cost) if words::is_wall_cost(cost) => {
            format!(
                "Tiles that cost {} are open; set blocked_at_cost to make them walls",
                cost.to_f64()
            )
        }
        Some(_) => return None,
        None if words::is_usually_closed(terrain) => format!(
            "Terrain \"{terrain}\" has no cost, so it is open; give it one in terrain_costs, \
             where -1 is a wall"
        ),
        None if read.fields.cost.is_none() => return None,
        None if tile.key.alternative() != 0 && !as_read.values.terrain_is_set => {
            let text = "Alternative tiles do not inherit custom data, and these have their cost \
                        unset; paint it";
            return Some(doubt(text, is_open));
        }
        None => format!(
            "Some tiles have a \"{}\" of 0, which counts as 1 unless free_zero_cost is on and they \
             have a terrain; paint it in the TileSet panel, or see terrain_costs and \
             zero_is_blocked",
            read.fields.cost.as_ref()?.name
        ),
    };
    Some(doubt(text, is_left_open_by(as_read.id)))
}

/// A warning if some of a layer's tiles are drawn half a tile or more from the cells they count on.
///
/// A layer of another height may be drawn anywhere, so long as all of it is shifted alike.
fn misplacement(layer: &Layer, base: &Layer, mapping: &Mapping) -> Option<String> {
    if layer.node == base.node {
        return None;
    }
    let [own, base_transform] = [layer.global_transform()?, base.global_transform()?];
    let to_base =
        (base_transform.determinant() != 0.0).then(|| base_transform.affine_inverse() * own)?;
    let half_tile = base
        .tile_set
        .object
        .call::<Vector2i>("get_tile_size", &[])
        .to_vector2()
        / 2.0;
    // The error grows steadily across the layer, so it is greatest at a corner.
    let cells = || layer.cells.iter().map(|&(cell, _)| cell);
    let corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .map(|(x, y)| cells().max_by_key(|cell| x * i64::from(cell.x) + y * i64::from(cell.y)));
    let shifts: Vec<_> = corners
        .into_iter()
        .flatten()
        .map(|cell| to_base * layer.centre(cell) - base.centre(cell))
        .collect();
    let is_tier = mapping.height_of(layer) != mapping.height_of(base);
    let allowed = if is_tier {
        *shifts.first()?
    } else {
        Vector2::ZERO
    };
    let shift = shifts
        .into_iter()
        .map(|shift| shift - allowed)
        .find(|shift| shift.x.abs() >= half_tile.x || shift.y.abs() >= half_tile.y)?;
    Some(format!(
        "Layer {} is drawn ({:.0}, {:.0}) pixels away from the cells that it counts on, which are \
         those of {}; if it is a higher or lower tier, give the mapping layer_heights, and \
         otherwise give both the same position, scale and tile size, or put it in ignored_layers",
        layer.title(),
        shift.x,
        shift.y,
        base.title()
    ))
}
