//! A guess at a map's mapping, from its data, names and polygons.
//!
//! The data is settled first. Each later step looks at what the mapping so far leaves open, and
//! adds an entry only if that would close more.

use godot::prelude::*;
use rustc_hash::FxHashSet;
use tactical_move_core::{Cell, Decision, EntryCost, Result};

use super::data_fields;
use super::layer::Layer;
use super::mapping::{Mapping, TerrainFrom};
use super::reading::{ReadTile, Reading};
use super::source::Source;
use super::tile::{DataField, Tile};
use super::{big_tiles, words};
use crate::key::Key;
use crate::payload::vector;

#[derive(Default)]
pub struct Suggestion {
    pub mapping: VarDictionary,
    pub notes: Vec<String>,
}

pub fn suggest(source: &Variant) -> Result<Suggestion> {
    let source = Source::read(source)?;
    let mut guess = Guess {
        source: &source,
        suggestion: Suggestion::default(),
    };
    guess.data_fields();
    guess.wall_terrains()?;
    guess.polygons()?;
    guess.wall_layers()?;
    guess.region()?;
    guess.stacking_and_big_tiles()?;
    guess.finish()
}

struct Guess<'a> {
    source: &'a Source,
    suggestion: Suggestion,
}

impl Guess<'_> {
    fn set(&mut self, key: Key, value: impl ToGodot, why: String) {
        self.suggestion
            .mapping
            .set(key.variant(), &value.to_variant());
        self.suggestion
            .notes
            .push(format!("{}: {why}.", key.name()));
    }

    fn has(&self, key: Key) -> bool {
        self.suggestion.mapping.contains_key(key.variant())
    }

    /// Looks at the source as the mapping so far reads it.
    fn look<T>(&self, look: impl FnOnce(&Reading) -> Result<T>) -> Result<T> {
        let mut mapping = Mapping::read(&self.suggestion.mapping.to_variant())?;
        if !self.reads_data() && !mapping.works_without_data() {
            mapping.terrain_from = TerrainFrom::Nothing;
        }
        look(&Reading::new(self.source, &mapping)?)
    }

    /// Something found in each painted tile that `find` accepts, among the cells that are still
    /// open.
    fn find_open<T>(
        &self,
        find: impl Fn(&Layer, &Tile, &ReadTile, Decision) -> Option<T>,
    ) -> Result<Vec<T>> {
        self.look(|reading| {
            let decisions = reading.painting.decide()?;
            let mut found = Vec::new();
            for read in &reading.layers {
                let mut is_found = vec![false; read.tiles.len()];
                for &(cell, tile) in &read.layer.cells {
                    let open = decisions
                        .at(cell)
                        .filter(|cell| cell.cost != EntryCost::Blocked && !is_found[tile]);
                    let item = open.and_then(|cell| {
                        find(read.layer, &read.layer.tiles[tile], &read.tiles[tile], cell)
                    });
                    is_found[tile] |= item.is_some();
                    found.extend(item);
                }
            }
            Ok(found)
        })
    }

    fn has_usual_field(&self, name: &str) -> bool {
        self.source
            .layers
            .iter()
            .any(|layer| data_fields::usual(layer, name).is_some())
    }

    fn reads_data(&self) -> bool {
        let named = [
            Key::terrain_layer,
            Key::cost_layer,
            Key::walkable_layer,
            Key::blocked_layer,
        ];
        named.into_iter().any(|key| self.has(key))
            || self.has_usual_field("terrain")
            || self.has_usual_field("move_cost")
    }

    /// The name of the first field that some painted tile has a telling value for.
    fn find_field(&self, tells: impl Fn(&DataField, &Tile) -> bool) -> Option<String> {
        self.source.layers.iter().find_map(|layer| {
            let mut fields = layer.fields().into_iter();
            Some(
                fields
                    .find(|field| layer.tiles.iter().any(|tile| tells(field, tile)))?
                    .name,
            )
        })
    }

    fn data_fields(&mut self) {
        for key in [Key::blocked_layer, Key::walkable_layer] {
            let is_flag = |field: &DataField| {
                field.may_be_flag() && words::flag_key(&field.name) == Some(key)
            };
            if let Some(name) =
                self.find_field(|field, tile| is_flag(field) && tile.has_flag(field))
            {
                self.set(
                    key,
                    name.as_str(),
                    format!("\"{name}\" is named like such a flag, and some tiles set it"),
                );
            }
        }
        let is_cost = |field: &DataField, tile: &Tile| {
            let is_number =
                |value: &Variant| matches!(value.get_type(), VariantType::INT | VariantType::FLOAT);
            words::is_cost_field(&field.name)
                && words::flag_key(&field.name).is_none()
                && tile
                    .value(field)
                    .is_some_and(|value| is_number(value) && value.booleanize())
        };
        if let Some(name) = self
            .find_field(is_cost)
            .filter(|_| !self.has_usual_field("move_cost"))
        {
            self.set(
                Key::cost_layer,
                name.as_str(),
                format!("\"{name}\" holds numbers and is named like a cost"),
            );
        }
        if !self.has_usual_field("terrain") {
            self.terrain_source();
        }
    }

    fn terrain_source(&mut self) {
        let names_a_wall = |field: &DataField, tile: &Tile| {
            tile.text(field).is_some_and(|text| words::is_wall(&text))
        };
        let is_terrain = |field: &DataField, tile: &Tile| {
            let is_name = tile.text(field).is_some()
                || tile
                    .value(field)
                    .is_some_and(|value| value.try_to::<i64>().is_ok());
            words::is_terrain_field(&field.name)
                && !words::is_cost_field(&field.name)
                && is_name
                && tile.has_flag(field)
        };
        let mut tiles = self.source.layers.iter().flat_map(|layer| &layer.tiles);
        if let Some(name) = self.find_field(names_a_wall) {
            self.set(
                Key::terrain_layer,
                name.as_str(),
                format!("\"{name}\" calls some tiles walls"),
            );
        } else if let Some(name) = self.find_field(is_terrain) {
            let why =
                format!("\"{name}\" is named like a terrain; price its values in terrain_costs");
            self.set(Key::terrain_layer, name.as_str(), why);
        } else if tiles
            .any(|tile| !tile.has_collision && words::is_usually_closed(&tile.autotile_terrain))
        {
            self.set(
                Key::terrain_from,
                "terrain_set",
                "an autotile terrain is named like a wall".into(),
            );
        }
    }

    fn wall_terrains(&mut self) -> Result<()> {
        let mut closed = self.find_open(|_, _, tile, _| {
            let terrain = tile.values.terrain.as_str();
            let is_unpriced = tile.values.cost.is_none_or(|cost| cost == EntryCost::ZERO);
            (is_unpriced && words::is_usually_closed(terrain)).then(|| terrain.to_owned())
        })?;
        closed.sort();
        closed.dedup();
        if !closed.is_empty() {
            let costs: VarDictionary = closed
                .iter()
                .map(|name| (name.to_variant(), (-1).to_variant()))
                .collect();
            self.set(
                Key::terrain_costs,
                costs,
                format!("{closed:?} had no cost, and are named like walls, so they get -1"),
            );
        }
        let dear = self.find_open(|_, _, tile, _| {
            tile.values.cost.filter(|&cost| words::is_wall_cost(cost))
        })?;
        if let Some(least) = dear.into_iter().min().map(EntryCost::to_f64) {
            self.set(
                Key::blocked_at_cost,
                least,
                format!("a cost of {least} usually stands for a wall"),
            );
        }
        Ok(())
    }

    fn polygons(&mut self) -> Result<()> {
        if !self
            .find_open(|layer, tile, _, _| (tile.has_collision && layer.collides()).then_some(()))?
            .is_empty()
        {
            self.set(
                Key::collision_blocks,
                true,
                "some tiles have a collision polygon".into(),
            );
        }
        let on_cells =
            |has: bool| self.find_open(|_, _, _, cell| (cell.has_navigation == has).then_some(()));
        if !on_cells(true)?.is_empty() && !on_cells(false)?.is_empty() {
            self.set(
                Key::needs_navigation,
                true,
                "only some cells have a navigation polygon".into(),
            );
        }
        Ok(())
    }

    /// Layers that have no wall yet, and are named like walls or hold nothing but scattered tiles.
    fn wall_layers(&mut self) -> Result<()> {
        let silent = self.look(|reading| {
            let is_silent = |tile: &ReadTile| !reading.painting.says_something(tile.id);
            let layers = reading
                .layers
                .iter()
                .filter(|read| !read.tiles.is_empty() && read.tiles.iter().all(is_silent));
            Ok(layers.map(|read| read.layer.index).collect::<Vec<_>>())
        })?;
        let painted: Vec<_> = self
            .source
            .layers
            .iter()
            .filter(|layer| !layer.cells.is_empty())
            .collect();
        let silent = painted.iter().filter(|layer| silent.contains(&layer.index));
        let (walls, why): (Vec<_>, _) = match painted[..] {
            [only] if !words::is_wall(only.name()) && is_scattered(only) => {
                (silent.collect(), "seemed too scattered to be a floor")
            }
            _ => (
                silent
                    .filter(|layer| words::is_wall(layer.name()))
                    .collect(),
                "seemed to be walls, going by the name",
            ),
        };
        let entry = |layer: &Layer| {
            let is_unique =
                !layer.name().is_empty() && self.source.named(layer.name()) == [layer.index];
            if is_unique {
                layer.name().to_variant()
            } else {
                (layer.index as i64).to_variant()
            }
        };
        if !walls.is_empty() {
            let entries: VarArray = walls.iter().map(|layer| entry(layer)).collect();
            let titles: Vec<_> = walls.iter().map(|layer| layer.title()).collect();
            self.set(
                Key::wall_layers,
                entries,
                format!("{} {why}", titles.join(" and ")),
            );
        }
        Ok(())
    }

    /// Where only walls are painted, the floor is what lies between them.
    fn region(&mut self) -> Result<()> {
        let cells: FxHashSet<_> = self
            .source
            .layers
            .iter()
            .flat_map(|layer| &layer.cells)
            .map(|&(cell, _)| cell)
            .collect();
        let Some(around) = rect_around(&cells) else {
            return Ok(());
        };
        if !self.find_open(|_, _, _, _| Some(()))?.is_empty() {
            return Ok(());
        }
        let last = around.end() - Vector2i::ONE;
        let is_on_edge = |cell: &&Cell| {
            [around.position.x, last.x].contains(&cell.x)
                || [around.position.y, last.y].contains(&cell.y)
        };
        let on_edge = cells.iter().filter(is_on_edge).count();
        let is_enclosed = on_edge as i64 > i64::from(around.size.x) + i64::from(around.size.y);
        let (region, edge) = if is_enclosed {
            (around, "that they enclose")
        } else {
            (around.grow(1), "one cell wider")
        };
        self.set(
            Key::region,
            region,
            format!("only walls are painted, so the floor is a rectangle {edge}; check it"),
        );
        Ok(())
    }

    fn stacking_and_big_tiles(&mut self) -> Result<()> {
        let (has_bridge, has_big_wall) = self.look(|reading| {
            let decisions = reading.painting.decide()?;
            let is_wall = |cell| {
                decisions
                    .at(cell)
                    .map(|cell| cell.cost == EntryCost::Blocked)
            };
            let mut below = FxHashSet::default();
            let mut has_bridge = false;
            let mut has_big_wall = false;
            for read in &reading.layers {
                let blocks = |tile: usize| reading.painting.blocks(read.tiles[tile].id);
                for &(cell, tile) in read.layer.cells.iter().filter(|_| read.fields.has_flag()) {
                    has_bridge |=
                        !blocks(tile) && below.contains(&cell) && is_wall(cell) == Some(true);
                    below.extend(read.tiles[tile].values.flagged_blocked.then_some(cell));
                }
                let mut covered = big_tiles::covered_cells(read.layer).into_iter();
                has_big_wall |=
                    covered.any(|(cell, tile)| blocks(tile) && is_wall(cell) == Some(false));
            }
            Ok((has_bridge, has_big_wall))
        })?;
        if has_bridge && self.has(Key::walkable_layer) {
            self.set(
                Key::stacking,
                "top_painted",
                "walkable tiles lie over others that are not, as bridges do".into(),
            );
        } else if has_bridge {
            let why = "tiles that are not blocked lie over some that are; use \"top_painted\" if \
                       they are bridges";
            self.set(Key::stacking, "highest", why.into());
        }
        if has_big_wall {
            self.set(
                Key::cover_big_tiles,
                true,
                "some walls are drawn over several cells".into(),
            );
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Suggestion> {
        if !self.reads_data()
            && !Mapping::read(&self.suggestion.mapping.to_variant())?.works_without_data()
        {
            let why = "nothing shows which tiles are walls, so all cost 1; if some are, add \
                       their layer to the board's Layers and to wall_layers, or set this to \
                       \"atlas_coords\" and list them in terrain_costs";
            self.set(Key::terrain_from, "nothing", why.into());
        } else if self.suggestion.notes.is_empty() {
            self.suggestion
                .notes
                .push("The custom data \"terrain\" and \"move_cost\" need no mapping.".into());
        }
        Ok(self.suggestion)
    }
}

/// None for no cells, and for cells too far apart to be one map.
fn rect_around(cells: &FxHashSet<Cell>) -> Option<Rect2i> {
    const FARTHEST: u32 = 1 << 29;
    if cells
        .iter()
        .any(|cell| cell.x.unsigned_abs().max(cell.y.unsigned_abs()) > FARTHEST)
    {
        return None;
    }
    cells
        .iter()
        .map(|&cell| Rect2i::new(vector(cell), Vector2i::ONE))
        .reduce(Rect2i::merge)
}

/// Whether a layer fills under half of its rectangle, in three or more separate pieces.
fn is_scattered(layer: &Layer) -> bool {
    let mut cells: FxHashSet<_> = layer.cells.iter().map(|&(cell, _)| cell).collect();
    let area = |rect: Rect2i| i64::from(rect.size.x) * i64::from(rect.size.y);
    if rect_around(&cells).is_none_or(|around| area(around) <= 2 * cells.len() as i64) {
        return false;
    }
    let mut pieces = 0;
    for &(first, _) in &layer.cells {
        let mut waiting = Vec::from_iter(cells.take(&first));
        pieces += waiting.len();
        while let Some(cell) = waiting.pop() {
            let around =
                (-1..=1).flat_map(|y| (-1..=1).map(move |x| Cell::new(cell.x + x, cell.y + y)));
            waiting.extend(around.filter(|beside| cells.remove(beside)));
        }
    }
    pieces >= 3
}
