//! A map given as a Dictionary of cells.

use godot::prelude::*;
use tactical_move_core::{EntryCost, Grid, Ground, Painting, Result, TerrainName};

use super::{Arg, OtherKeys};
use crate::engine_object::EngineObject;
use crate::key::Key;

pub fn painting(cells: &Variant) -> Result<Painting> {
    let mut painting = Painting::default();
    Arg::new(cells, "cells").entries(|cell, record| {
        let cell = cell.cell()?;
        let record = record.record(&[Key::terrain, Key::move_cost], OtherKeys::Dropped)?;
        let tile = painting.add_tile(Ground {
            terrain: record.or(Key::terrain, TerrainName::default(), Arg::terrain)?,
            cost: record.or(Key::move_cost, EntryCost::ONE, Arg::entry_cost)?,
        });
        painting.paint(cell, tile);
        Ok(())
    })?;
    Ok(painting)
}

/// A grid from TileSet's three settings, or from a TileSet.
pub fn grid(value: &Variant) -> Result<Grid> {
    let arg = Arg::new(value, "grid");
    if let Some(tile_set) = EngineObject::of_class(value, "TileSet") {
        return grid_of(&tile_set);
    }
    let keys = [Key::tile_shape, Key::tile_layout, Key::tile_offset_axis];
    let record = arg.record(&keys, OtherKeys::Refused)?;
    let [shape, layout, axis] = keys.map(|key| record.or(key, 0, Arg::int));
    Grid::new(shape?, layout?, axis?)
}

pub fn grid_of(tile_set: &EngineObject) -> Result<Grid> {
    let getters = ["get_tile_shape", "get_tile_layout", "get_tile_offset_axis"];
    let [shape, layout, axis] = getters.map(|getter| tile_set.call(getter, &[]));
    Grid::new(shape, layout, axis)
}
