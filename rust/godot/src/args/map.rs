//! A map given as a Dictionary of cells.

use godot::prelude::*;
use tactical_move_core::{
    EntryCost, Grid, Ground, Height, PaintedTile, Painting, Result, TerrainName,
};

use super::{Arg, OtherKeys};
use crate::engine_object::EngineObject;
use crate::key::Key;

/// Unless `with_heights`, a record's `height` is taken to be the game's own key.
pub fn painting(cells: &Variant, with_heights: bool) -> Result<Painting> {
    let keys: &[Key] = if with_heights {
        &[Key::terrain, Key::move_cost, Key::blocked, Key::height]
    } else {
        &[Key::terrain, Key::move_cost, Key::blocked]
    };
    let mut painting = Painting::default();
    Arg::new(cells, "cells").entries(|cell, record| {
        let cell = cell.cell()?;
        let record = record.record(keys, OtherKeys::Dropped)?;
        let ground = Ground::costing(
            record.or(Key::terrain, TerrainName::default(), Arg::terrain)?,
            record.or(Key::move_cost, EntryCost::ONE, Arg::entry_cost)?,
        );
        let tile = painting.add_tile(PaintedTile {
            is_door: record.or(Key::blocked, false, Arg::bool)?,
            height: record.or(Key::height, Height::ZERO, Arg::height)?,
            ..ground.into()
        });
        painting.paint(cell, tile);
        Ok(())
    })?;
    Ok(painting)
}

/// A grid from TileSet's three settings or from a TileSet, and whether its cells have heights.
pub fn grid(value: &Variant) -> Result<(Grid, bool)> {
    if let Some(tile_set) = EngineObject::of_class(value, "TileSet") {
        return Ok((grid_of(&tile_set)?, true));
    }
    let keys = [
        Key::tile_shape,
        Key::tile_layout,
        Key::tile_offset_axis,
        Key::heights,
    ];
    let record = Arg::new(value, "grid").record(&keys, OtherKeys::Refused)?;
    let setting = |key| record.or(key, 0, Arg::int);
    let grid = Grid::new(
        setting(Key::tile_shape)?,
        setting(Key::tile_layout)?,
        setting(Key::tile_offset_axis)?,
    )?;
    Ok((grid, record.or(Key::heights, true, Arg::bool)?))
}

pub fn grid_of(tile_set: &EngineObject) -> Result<Grid> {
    let getters = ["get_tile_shape", "get_tile_layout", "get_tile_offset_axis"];
    let [shape, layout, axis] = getters.map(|getter| tile_set.call(getter, &[]));
    Grid::new(shape, layout, axis)
}
