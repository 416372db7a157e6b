//! The layers that an import is given, and finding one by its name or index.

use godot::prelude::*;
use tactical_move_core::{Refusal, Result};

use super::layer::Layer;
use super::mapping::LayerChoice;
use super::tile::TileSet;
use super::words::folded;
use crate::args::Arg;
use crate::engine_object::EngineObject;
use crate::key::Key;

#[derive(Default)]
pub struct Source {
    /// Bottom first.
    pub layers: Vec<Layer>,
    /// The index and name of each layer that has no TileSet, and so no tiles.
    pub without_tile_set: Vec<(usize, String)>,
}

impl Source {
    /// Reads a TileMapLayer, a TileMap or an Array of them.
    pub fn read(value: &Variant) -> Result<Self> {
        let mut source = Self::default();
        let arg = Arg::new(value, "source");
        if value.get_type() == VariantType::ARRAY {
            arg.list(|item| source.add(item))?;
        } else {
            source.add(arg)?;
        }
        if source.layers.is_empty() {
            return Err(Refusal::invalid("source has no layer with a TileSet"));
        }
        Ok(source)
    }

    fn add(&mut self, arg: Arg) -> Result<()> {
        let of_class = |class| EngineObject::of_class(arg.value, class);
        let (node, legacy_indices, getter) = if let Some(layer) = of_class("TileMapLayer") {
            (layer, vec![None], "get_tile_set")
        } else if let Some(map) = of_class("TileMap") {
            let indices = (0..map.call("get_layers_count", &[])).map(Some).collect();
            (map, indices, "get_tileset")
        } else {
            return Err(arg.expected("a TileMapLayer or a TileMap"));
        };
        let tile_set = node.call_for("TileSet", getter, &[]).map(TileSet::new);
        for legacy_index in legacy_indices {
            let index = self.len();
            match tile_set.clone() {
                Some(tile_set) => {
                    self.layers
                        .push(Layer::read(node.clone(), legacy_index, index, tile_set))
                }
                None => self
                    .without_tile_set
                    .push((index, node.call::<StringName>("get_name", &[]).to_string())),
            }
        }
        Ok(())
    }

    /// How many layers there are, with a TileSet or without.
    pub fn len(&self) -> usize {
        self.layers.len() + self.without_tile_set.len()
    }

    /// The indices of the layers that the mapping lists under `key`.
    pub fn find(&self, choices: &[LayerChoice], key: Key) -> Result<Vec<usize>> {
        let mut indices = Vec::new();
        for choice in choices {
            let (found, shown) = match choice {
                LayerChoice::Index(index) => (self.at(*index), index.to_string()),
                LayerChoice::Name(name) => (self.named(name), format!("\"{name:.80}\"")),
            };
            if found.is_empty() {
                let available: Vec<_> = self
                    .layers
                    .iter()
                    .map(|layer| layer.name().to_owned())
                    .collect();
                let message = format!(
                    "mapping.{} has {shown}, but the layers given (a board's Layers) are \
                     {available:?}, counted from 0",
                    key.name()
                );
                return Err(Refusal::UnfitMapping { message, available });
            }
            indices.extend(found);
        }
        Ok(indices)
    }

    fn at(&self, index: i64) -> Vec<usize> {
        usize::try_from(index)
            .into_iter()
            .filter(|&index| index < self.len())
            .collect()
    }

    /// The layers of exactly that name, or else of nearly that name, or else at that index, since
    /// the inspector holds every item as text.
    pub fn named(&self, wanted: &str) -> Vec<usize> {
        let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let painted = self
                .layers
                .iter()
                .filter(|layer| layer.names.iter().any(|name| matches(name)));
            let bare = self
                .without_tile_set
                .iter()
                .filter(|(_, name)| matches(name));
            painted
                .map(|layer| layer.index)
                .chain(bare.map(|&(index, _)| index))
                .collect()
        };
        let attempts = [
            matching(&|name| name == wanted),
            matching(&|name| folded(name) == folded(wanted)),
            wanted.parse().map_or(Vec::new(), |index| self.at(index)),
        ];
        attempts
            .into_iter()
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }
}
