//! Warnings about tiles that were probably not meant to read as they do.

use tactical_move_core::{Cell, Painting, Result, TileId};

use super::source::Layer;

/// Cells named in one warning.
const EXAMPLES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    NoData,
    BlankAlternative,
    /// Worth a warning only where the tile decides a cell: decorations are often left blank.
    UnsetCost,
}

/// One cell of each doubtful tile.
#[derive(Default)]
pub struct Doubts(Vec<(Doubt, TileId, String, Cell)>);

impl Doubts {
    pub fn add(&mut self, doubt: Doubt, tile: TileId, layer: &Layer, cell: Cell) {
        self.0.push((doubt, tile, layer.name.clone(), cell));
    }

    pub fn warnings(&self, painting: &Painting) -> Result<Vec<String>> {
        let decided =
            painting.first_cells_decided(&self.0.iter().map(|&(_, tile, ..)| tile).collect::<Vec<_>>())?;
        let texts = [
            (
                Doubt::NoData,
                "Scene tiles and missing tiles have no custom data, so they neither block nor cost extra",
            ),
            (
                Doubt::BlankAlternative,
                "Alternative tiles do not inherit custom data, and these have their cost unset",
            ),
            (
                Doubt::UnsetCost,
                "Tiles whose cost is unset or 0 cost 1, unless they have a terrain and free_zero_cost is on",
            ),
        ];
        let warning = |(doubt, text): (Doubt, &str)| {
            let tiles = self.0.iter().zip(&decided).filter(|((kind, ..), _)| *kind == doubt);
            let places = tiles.filter_map(|((_, _, layer, cell), &decided)| {
                Some(format!("{} in {layer}", if doubt == Doubt::UnsetCost { decided? } else { *cell }))
            });
            let mut places: Vec<_> = places.collect();
            if places.len() > EXAMPLES {
                let more = format!("and {} more tiles", places.len() - EXAMPLES);
                places.splice(EXAMPLES.., [more]);
            }
            (!places.is_empty()).then(|| format!("{text}: {}", places.join(", ")))
        };
        Ok(texts.into_iter().filter_map(warning).collect())
    }
}
