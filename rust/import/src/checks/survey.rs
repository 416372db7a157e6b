//! A reading with the final decision for each cell, and the helpers that the checks use to search
//! the cells.

use rustc_hash::FxHashMap;
use tactical_move_core::{Cell, Decision, Decisions, EntryCost, Result, TileId};

use crate::fields;
use crate::finding::Finding;
use crate::mapping::Mapping;
use crate::reading::{ReadLayer, ReadTile, Reading};

pub struct Survey<'a> {
    pub reading: &'a Reading<'a>,
    pub mapping: &'a Mapping<'a>,
    pub layers: &'a [ReadLayer<'a>],
    pub decisions: Decisions<'a>,
    tiles: FxHashMap<TileId, (&'a ReadLayer<'a>, &'a ReadTile<'a>)>,
}

pub fn is_open(cell: Decision) -> bool {
    cell.cost != EntryCost::Blocked
}

/// The usual tests for [`Survey::about_tiles`].
pub fn on_open_cell(_: &ReadTile, cell: Decision) -> bool {
    is_open(cell)
}

pub fn decides(tile: &ReadTile, cell: Decision) -> bool {
    cell.tile == Some(tile.id)
}

pub fn leaves_open(tile: &ReadTile, cell: Decision) -> bool {
    decides(tile, cell) && is_open(cell)
}

impl<'a> Survey<'a> {
    pub fn new(reading: &'a Reading<'a>) -> Result<Self> {
        let of_layer =
            |layer: &'a ReadLayer| layer.tiles.iter().map(move |tile| (tile.id, (layer, tile)));
        Ok(Self {
            reading,
            mapping: &reading.mapping,
            layers: &reading.layers,
            decisions: reading.painting.decide()?,
            tiles: reading.layers.iter().flat_map(of_layer).collect(),
        })
    }

    pub fn tiles(&self) -> impl Iterator<Item = &'a ReadTile<'a>> + Clone + use<'a> {
        self.layers.iter().flat_map(|layer| &layer.tiles)
    }

    pub fn decider(&self, cell: Decision) -> Option<(&'a ReadLayer<'a>, &'a ReadTile<'a>)> {
        self.tiles.get(&cell.tile?).copied()
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.decisions.at(cell).is_some_and(is_open)
    }

    /// How many cells each tile decides.
    pub fn decided_counts(&self) -> FxHashMap<TileId, usize> {
        let mut counts = FxHashMap::default();
        for tile in self.decisions.iter().filter_map(|(_, cell)| cell.tile) {
            *counts.entry(tile).or_default() += 1;
        }
        counts
    }

    pub fn reads_terrain(&self) -> bool {
        self.tiles().any(|tile| tile.values.has_terrain)
    }

    pub fn custom_data(&self) -> Vec<String> {
        fields::custom_data(self.layers.iter().map(|read| read.layer))
    }

    /// The custom data and metadata that no layer reads, each once.
    pub fn unread_fields(&self) -> Vec<&'a str> {
        let is_read = |field: &String| {
            self.layers
                .iter()
                .any(|layer| layer.fields.all().any(|read| read == field))
        };
        let mut unread = Vec::new();
        for read in self.layers {
            for field in read.layer.custom_data.iter().chain(&read.layer.metadata) {
                if !is_read(field) && !unread.contains(&field.as_str()) {
                    unread.push(field.as_str());
                }
            }
        }
        unread
    }

    /// Asks `check` about each distinct tile that is neither a wall nor in `tile_costs`. A finding
    /// is kept if `holds` is true on some cells of the tile. The cells of a layer with no finding
    /// are never visited.
    pub fn about_tiles(
        &self,
        holds: impl Fn(&ReadTile, Decision) -> bool,
        check: impl Fn(&ReadLayer, &ReadTile) -> Option<Finding>,
    ) -> Vec<Finding> {
        let about_layer = |layer: &ReadLayer| {
            let check = |tile: &ReadTile| match tile.is_wall() || tile.listed_as.is_some() {
                true => None,
                false => check(layer, tile),
            };
            self.about_cells(layer, &layer.cells, &holds, check)
        };
        self.layers.iter().flat_map(about_layer).collect()
    }

    /// Like [`Self::about_tiles`], but for every tile of a single layer, and on the given `cells`.
    pub fn about_cells(
        &self,
        layer: &ReadLayer,
        cells: &[(Cell, usize)],
        holds: impl Fn(&ReadTile, Decision) -> bool,
        check: impl Fn(&ReadTile) -> Option<Finding>,
    ) -> Vec<Finding> {
        let mut findings: Vec<_> = layer.tiles.iter().map(check).collect();
        if findings.iter().any(Option::is_some) {
            for &(cell, tile) in cells {
                if let Some(finding) = &mut findings[tile]
                    && self
                        .decisions
                        .at(cell)
                        .is_some_and(|decision| holds(&layer.tiles[tile], decision))
                {
                    finding.cells.push(cell);
                }
            }
        }
        findings
            .into_iter()
            .flatten()
            .filter(|finding| !finding.cells.is_empty())
            .collect()
    }
}
