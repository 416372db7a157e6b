//! Reading a map for a board node: again, in part, or for the editor's list of tiles and preview.

use godot::prelude::*;
use tactical_move_core::{Board, Grid, Result};
use tactical_move_import::{Finding, ListedTile, import, list_tiles, merged};

use super::TacticalMoveNodeTools;
use crate::args::Arg;
use crate::import::{Accepts, Part, dictionary, entries, scene_in_part, variant};
use crate::payload::{ResultStyle, Value, vector};
use crate::session::{BoardAccess, Session};
use crate::transaction::MoveTransaction;
use crate::transaction::setup::{self, read};

fn tile_row((key, listed): (&String, &ListedTile)) -> VarDictionary {
    let (tile, layer) = listed.first;
    let costs = PackedFloat64Array::from_iter(listed.cells.keys().map(|cost| cost.to_f64()));
    vdict! {
        "key" => key.as_str(),
        "layer" => layer as i64,
        "source" => tile.source,
        "atlas_coords" => vector(tile.atlas_coords),
        "cell_count" => listed.cells.values().sum::<usize>() as i64,
        "costs" => &costs,
        "terrain" => listed.terrain.as_str(),
        "is_wall_unless_listed" => listed.is_wall_unless_listed,
    }
}

fn survey(
    moves: &Gd<MoveTransaction>,
    source: &Variant,
    mapping: &Variant,
) -> Result<VarDictionary> {
    let (scene, entries) = read(source, Accepts::Either, mapping)?;
    let (import, list) = (import(&scene, &entries)?, list_tiles(&scene, &entries)?);
    let _scope = import.painting.cell_form().enter();
    let finding = |finding: &Finding| {
        let remedied = merged(&entries, &finding.remedy).filter(|all| *all != entries);
        vdict! {
            "name" => finding.name.as_str(),
            "cause" => finding.cause.as_str(),
            "is_doubt" => finding.is_doubt,
            "cells" => &finding.cells.as_slice().variant(),
            "remedied" => &remedied.as_ref().map_or(Variant::nil(), dictionary),
        }
    };
    let layers = (list.layers.iter()).map(|(label, usage)| varray![&variant(label), *usage]);
    let mut result = moves.write(|board| board.setup(import.grid, &import.painting));
    result.set("layers", &Array::from_iter(layers));
    result.set("tiles", &Array::from_iter(list.tiles.iter().map(tile_row)));
    result.set(
        "findings",
        &Array::from_iter(import.findings.iter().map(finding)),
    );
    let cells = list.cells.values().map(|cells| cells.as_slice().variant());
    result.set("cells_by_cost", &VarArray::from_iter(cells));
    Ok(result)
}

/// Reads the columns around `cells`. None if the import has a doubt, which only the whole map can
/// settle.
fn read_columns(source: &Variant, mapping: &Variant, cells: &Variant) -> Option<Board> {
    let cells = Arg::new(cells, "cells").any_cells().ok()?;
    let (grid, entries) = (Grid::default(), entries(mapping).ok()?);
    // A thin wall is read from the columns on both of its sides.
    let columns = cells.into_iter().map(|cell| cell.on_level(0));
    let part = Part::from_iter(columns.flat_map(|cell| grid.neighbours(cell).chain([cell])));
    let scene = scene_in_part(source, Accepts::GridMaps, &entries, Some(&part)).ok()?;
    let import = import(&scene, &entries).ok()?;
    let mut board = Board::default();
    board.setup(import.grid, &import.painting).ok()?;
    (!import.findings.iter().any(|finding| finding.is_doubt)).then_some(board)
}

#[godot_api(secondary)]
impl TacticalMoveNodeTools {
    // A board that has what a 3D map says of some cells, or null if the map must be read whole.
    #[func]
    fn read_columns(
        source: Variant,
        mapping: Variant,
        cells: Variant,
    ) -> Option<Gd<MoveTransaction>> {
        read_columns(&source, &mapping, &cells)
            .map(|board| MoveTransaction::on(Session::new(board)))
    }
    // For the board nodes in the editor: sets the board up in spite of any doubts. Returns the
    // `layers`, the `tiles`, the `findings` and the `cells_by_cost`.
    #[func]
    fn survey(moves: Gd<MoveTransaction>, source: Variant, mapping: Variant) -> VarDictionary {
        survey(&moves, &source, &mapping)
            .unwrap_or_else(|refusal| ResultStyle::Transaction.finish(Err(refusal)))
    }

    // `suggest_mapping`, starting from what the user has set.
    #[func]
    fn complete_mapping(source: Variant, mapping: Variant) -> VarDictionary {
        setup::complete_mapping(&source, &mapping)
    }

    // Gives some columns the cells that `source` has, and the thin walls that have changed since
    // `earlier`. If `cells` is null, repaints the columns in which `source` and `earlier` differ.
    #[func]
    fn repaint(
        moves: Gd<MoveTransaction>,
        source: Gd<MoveTransaction>,
        earlier: Gd<MoveTransaction>,
        cells: Variant,
    ) -> VarDictionary {
        let [source, earlier] = [source, earlier].map(|board| board.read(Board::duplicate));
        let cells = match cells.is_nil() {
            true => Ok(earlier.cells_unlike(&source)),
            false => Arg::new(&cells, "cells").any_cells(),
        };
        moves.write(|board| board.repaint(&source, &earlier, &cells?))
    }
}
