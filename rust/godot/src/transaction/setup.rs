//! Setting up the map, from a Dictionary, from tiles or from a GridMap.

use godot::prelude::*;
use tactical_move_core::{Board, Grid, Painting, Result};

use super::MoveTransaction;
use crate::args;
use crate::import::{self, Import, Warnings};
use crate::key::Key;
use crate::payload::{Payload, ResultStyle};
use crate::session::BoardAccess;

fn set_up(
    board: &mut Board,
    grid: Grid,
    painting: &Painting,
    warnings: &Warnings,
) -> Result<Payload> {
    board.setup(grid, painting)?;
    Ok(Payload::ok()
        .with(Key::cell_count, board.cell_count())
        .with(Key::warnings, warnings.texts.as_slice())
        .with(Key::warning_cells, warnings.cells.as_slice()))
}

fn set_up_from(this: &Gd<MoveTransaction>, import: Result<Import>) -> VarDictionary {
    this.write(|board| {
        import.and_then(|import| set_up(board, import.grid, &import.painting, &import.warnings))
    })
}

#[godot_api(secondary)]
impl MoveTransaction {
    /// Builds a square map from a Dictionary of cells, each with any of `terrain`, `move_cost`,
    /// `height` and `blocked`. Clears the units and the history, and keeps the rules. Returns `cell_count`.
    ///
    /// Example: `moves.setup({Vector2i(0, 0): {"terrain": "grass", "move_cost": 1}})`
    #[func(gd_self)]
    fn setup(this: Gd<Self>, cells: Variant) -> VarDictionary {
        this.write(|board| {
            set_up(
                board,
                Grid::default(),
                &args::map::painting(&cells, true)?,
                &Warnings::default(),
            )
        })
    }

    /// [method setup] on any grid. `grid` is a TileSet, or a Dictionary with its `tile_shape`,
    /// `tile_layout` and `tile_offset_axis`. With `"heights": false` in it, a cell's `height` is
    /// taken to be your own key, and is not read.
    ///
    /// Example: `moves.setup_with(cells, {"tile_shape": TileSet.TILE_SHAPE_HEXAGON})`
    #[func(gd_self)]
    fn setup_with(this: Gd<Self>, cells: Variant, grid: Variant) -> VarDictionary {
        this.write(|board| {
            let (grid, with_heights) = args::map::grid(&grid)?;
            set_up(
                board,
                grid,
                &args::map::painting(&cells, with_heights)?,
                &Warnings::default(),
            )
        })
    }

    /// Reads the custom data `terrain` and `move_cost` from a TileMapLayer, an Array of them
    /// (bottom first) or a TileMap. Clears the units and the history.
    ///
    /// Returns `cell_count`, `warnings` and the `warning_cells` that those concern, or refuses with
    /// `UNKNOWN_LAYER` and `available_layers`.
    ///
    /// Example: `print(moves.setup_from_tilemap([$Ground, $Walls]).warnings)`
    #[func(gd_self)]
    fn setup_from_tilemap(this: Gd<Self>, source: Variant) -> VarDictionary {
        Self::setup_from_tilemap_with(this, source, Variant::nil())
    }

    /// [method setup_from_tilemap] for maps that mark their walls and costs in other ways.
    /// `mapping` is a [TerrainMapping], or a Dictionary of its properties.
    ///
    /// Example: `moves.setup_from_tilemap_with($Ground, {"walkable_layer": "walkable"})`
    #[func(gd_self)]
    fn setup_from_tilemap_with(this: Gd<Self>, source: Variant, mapping: Variant) -> VarDictionary {
        set_up_from(&this, import::read(&source, &mapping))
    }

    /// Reads a GridMap as cells (x, z). The top item of each column gives the terrain, by its name,
    /// and the height, by its y index. `mapping` may have `terrain_costs`, `ignored_terrains` and
    /// `terrain_heights`. Clears the units and the history, and returns the keys of
    /// [method setup_from_tilemap].
    ///
    /// Example: `moves.setup_from_gridmap($GridMap, {"terrain_costs": {"water": -1}})`
    #[func(gd_self)]
    fn setup_from_gridmap(this: Gd<Self>, grid_map: Variant, mapping: Variant) -> VarDictionary {
        set_up_from(&this, import::grid_map::read(&grid_map, &mapping))
    }

    /// Guesses how `source` marks its walls and costs, and changes nothing. Returns a `mapping` for
    /// [method setup_from_tilemap_with], and `notes`, a sentence for each choice.
    ///
    /// Example: `print(moves.suggest_mapping([$Ground, $Walls]))`
    #[func]
    fn suggest_mapping(&self, source: Variant) -> VarDictionary {
        ResultStyle::Transaction.finish(import::suggest(&source).map(|suggestion| {
            Payload::ok()
                .with(Key::mapping, suggestion.mapping.to_variant())
                .with(Key::notes, suggestion.notes.as_slice())
        }))
    }
}
