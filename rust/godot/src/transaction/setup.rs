//! Setting up the map, from a Dictionary, from tiles or from a GridMap.

use godot::prelude::*;
use tactical_move_core::{Board, Cell, Grid, Painting, Reason, Result};
use tactical_move_import::{Entries, Finding, Import, Scene, suggest};
use tactical_move_twin::twinned;

use super::{MoveTransaction, MoveTransaction3i};
use crate::args;
use crate::cells::form_of;
use crate::import::{self, Accepts};
use crate::key::Key;
use crate::payload::{Payload, ResultStyle};
use crate::session::{BoardAccess, Handle};

fn set_up<C: Handle>(
    board: &mut Board,
    grid: Grid,
    painting: &Painting,
    warnings: &[Finding],
) -> Result<Payload> {
    board.setup(grid, painting)?;
    let _scope = C::FORM.max(form_of(board)).enter();
    Ok(with_warnings(
        Payload::ok().with(Key::cell_count, board.cell_count()),
        warnings,
    ))
}

fn with_warnings(payload: Payload, findings: &[Finding]) -> Payload {
    let warnings = || findings.iter().filter(|finding| !finding.is_doubt);
    let messages: Vec<_> = warnings().map(Finding::message).collect();
    let mut cells: Vec<Cell> = warnings()
        .flat_map(|warning| warning.cells.clone())
        .collect();
    cells.sort_unstable();
    cells.dedup();
    payload
        .with(Key::warnings, messages.as_slice())
        .with(Key::warning_cells, cells.as_slice())
}

pub fn read(source: &Variant, accepts: Accepts, mapping: &Variant) -> Result<(Scene, Entries)> {
    let entries = import::entries(mapping)?;
    Ok((import::scene(source, accepts, &entries)?, entries))
}

fn set_up_from<C: Handle>(
    this: &Gd<C>,
    source: &Variant,
    accepts: Accepts,
    mapping: &Variant,
) -> VarDictionary {
    let outcome = read(source, accepts, mapping).and_then(|(scene, entries)| {
        let import = tactical_move_import::import(&scene, &entries)?;
        let _scope = C::FORM.max(import.painting.cell_form()).enter();
        Ok(
            match import.findings.iter().find(|finding| finding.is_doubt) {
                Some(doubt) => refusal(&scene, &entries, &import, doubt)?.into_dictionary(),
                None => this.write(|board| {
                    set_up::<C>(board, import.grid, &import.painting, &import.findings)
                }),
            },
        )
    });
    outcome.unwrap_or_else(|refusal| ResultStyle::Transaction.finish(Err(refusal)))
}

/// The result of an import with doubts. The message ends with every missing mapping entry.
fn refusal(scene: &Scene, entries: &Entries, import: &Import, first: &Finding) -> Result<Payload> {
    let suggestion = suggest(scene, entries)?;
    let describe = |doubt: &Finding| {
        Payload::plain()
            .with(Key::name, doubt.name.as_str())
            .with(Key::message, doubt.message().as_str())
            .with(Key::cells, doubt.cells.as_slice())
    };
    let doubts = import.findings.iter().filter(|finding| finding.is_doubt);
    let reason = match import.unread_data {
        Some(_) => Reason::UnknownLayer,
        None => Reason::AmbiguousMap,
    };
    let payload = Payload::of(reason)
        .with(Key::message, first.message_with(&suggestion.added).as_str())
        .with(Key::mapping, import::dictionary(&suggestion.mapping))
        .with(Key::doubts, doubts.map(describe).collect::<Vec<_>>())
        .with_some(Key::available_layers, import.unread_data.as_deref());
    Ok(with_warnings(payload, &import.findings))
}

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// Builds a square map from a Dictionary that maps cells to records. A record has any of
    /// `terrain`, `move_cost`, `height` and `blocked`. Clears the units and the history, and keeps
    /// the rules. Returns `cell_count`.
    ///
    /// Keys of the form Vector3i(x, level, z) make a board with levels. A record's `height` then
    /// defaults to the level, and the record may also have a `base`: the cell is solid from `base`
    /// up to `height`. All keys must be of the same type.
    ///
    /// Example: `moves.setup({Vector2i(0, 0): {"terrain": "grass", "move_cost": 1}})`
    #[func(gd_self)]
    fn setup(this: Gd<Self>, cells: Variant) -> VarDictionary {
        this.write(|board| {
            set_up::<Self>(
                board,
                Grid::default(),
                &args::map::painting(&cells, true)?,
                &[],
            )
        })
    }

    /// [method setup] on any grid. `grid` is a TileSet, or a Dictionary with a TileSet's
    /// `tile_shape`, `tile_layout` and `tile_offset_axis`. If the Dictionary has
    /// `"heights": false`, a cell's `height` is taken to be your own key, and is not read.
    ///
    /// Example: `moves.setup_with(cells, {"tile_shape": TileSet.TILE_SHAPE_HEXAGON})`
    #[func(gd_self)]
    fn setup_with(this: Gd<Self>, cells: Variant, grid: Variant) -> VarDictionary {
        this.write(|board| {
            let (grid, with_heights) = args::map::grid(&grid)?;
            set_up::<Self>(
                board,
                grid,
                &args::map::painting(&cells, with_heights)?,
                &[],
            )
        })
    }

    /// Reads the custom data `terrain` and `move_cost` from a TileMapLayer, an Array of them
    /// (bottom first) or a TileMap. Clears the units and the history.
    ///
    /// Returns `cell_count`, `warnings`, and the `warning_cells` that the warnings concern. If the
    /// map seems to have walls that were not read, refuses with `AMBIGUOUS_MAP`, the `doubts`, and
    /// a `mapping` that reads the walls.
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
        set_up_from(&this, &source, Accepts::Tiles, &mapping)
    }

    /// Reads a GridMap, or an Array of them, as cells (x, z). In each column, the top item's name
    /// gives the terrain, and its y index gives the height. Clears the units and the history, and
    /// returns the keys of [method setup_from_tilemap].
    ///
    /// If the mapping's `surface` is `"all"`, the board has levels instead. Each cell is then a
    /// Vector3i: the item's own coordinates in the GridMap.
    ///
    /// Example: `moves.setup_from_gridmap($GridMap, {"terrain_costs": {"water": -1}})`
    #[func(gd_self)]
    fn setup_from_gridmap(this: Gd<Self>, grid_map: Variant, mapping: Variant) -> VarDictionary {
        set_up_from(&this, &grid_map, Accepts::GridMaps, &mapping)
    }

    /// Guesses how layers or GridMaps mark their walls and costs, and changes nothing. Returns a
    /// `mapping` that imports them, and `notes`: the reason for each choice, and then the warnings
    /// that are left to check.
    ///
    /// Example: `print(moves.suggest_mapping([$Ground, $Walls]))`
    #[func]
    fn suggest_mapping(&self, source: Variant) -> VarDictionary {
        complete_mapping(&source, &Variant::nil())
    }
}

/// A suggested mapping that starts from what the user has set.
pub fn complete_mapping(source: &Variant, mapping: &Variant) -> VarDictionary {
    let read = read(source, Accepts::Either, mapping);
    let suggestion = read.and_then(|(scene, entries)| suggest(&scene, &entries));
    ResultStyle::Transaction.finish(suggestion.map(|suggestion| {
        Payload::ok()
            .with(Key::mapping, import::dictionary(&suggestion.mapping))
            .with(Key::notes, suggestion.notes.as_slice())
    }))
}
