//! A map given as a Dictionary of cells.

use godot::prelude::*;
use tactical_move_core::{
    CellForm, EntryCost, Grid, Ground, Height, Overlap, PaintedTile, Painting, Result, TerrainName,
};

use super::{Arg, OtherKeys};
use crate::engine_object::EngineObject;
use crate::key::Key;

/// Unless `with_heights`, a record's `height` is taken to be the game's own key.
pub fn painting(cells: &Variant, with_heights: bool) -> Result<Painting> {
    let all_keys = [
        Key::terrain,
        Key::move_cost,
        Key::blocked,
        Key::height,
        Key::base,
    ];
    let mut painting = Painting::default();
    let mut first_form = None;
    Arg::new(cells, "cells").entries(|key, record| {
        let (cell, form) = key.any_cell()?;
        if *first_form.get_or_insert(form) != form {
            return Err(key.expected("of the same type as the other keys"));
        }
        let has_levels = form == CellForm::WithLevel;
        let keys = &all_keys[..if with_heights {
            4 + usize::from(has_levels)
        } else {
            3
        }];
        let record = record.record(keys, OtherKeys::Dropped)?;
        let ground = Ground::costing(
            record.or(Key::terrain, TerrainName::default(), Arg::terrain)?,
            record.or(Key::move_cost, EntryCost::ONE, Arg::entry_cost)?,
        );
        if has_levels {
            painting.use_levels(Overlap::Refused);
            if let Some(base) = record.or(Key::base, None, |base| base.height().map(Some))? {
                painting.set_base(cell, base);
            }
        }
        let tile = painting.add_tile(PaintedTile {
            is_door: record.or(Key::blocked, false, Arg::bool)?,
            height: record.or(Key::height, Height::of_level(cell.level), Arg::height)?,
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
