//! The ways in which the board may differ from what is drawn or collides.
//!
//! Evidence of a wall is worth a warning only where the cell has ended up open, so a map whose
//! walls were all read gets none. Each warning names the mapping entry that would settle it.

mod doubts;
mod whole_map;

use rustc_hash::FxHashMap;
use tactical_move_core::{Cell, Decisions, Result};

use super::big_tiles;
use super::reading::Reading;
use doubts::{Doubt, Doubter};

/// Places named in one warning.
const EXAMPLES: usize = 8;

#[derive(Default)]
pub struct Warnings {
    pub texts: Vec<String>,
    /// Every cell that a warning concerns, by row and then by column.
    pub cells: Vec<Cell>,
}

impl Warnings {
    pub(super) fn about(reading: &Reading) -> Result<Self> {
        let decisions = reading.painting.decide()?;
        let mut warnings = Self {
            texts: whole_map::warnings(reading, &decisions),
            cells: Vec::new(),
        };
        warnings.add_doubtful_tiles(reading, &decisions);
        warnings.cells.sort_unstable();
        warnings.cells.dedup();
        Ok(warnings)
    }

    /// Gives one warning for each text, with one place for each tile that it holds for.
    fn add_doubtful_tiles(&mut self, reading: &Reading, decisions: &Decisions) {
        let doubter = Doubter::new(reading);
        let mut places = Vec::<(String, Vec<String>)>::new();
        for (position, read) in reading.layers.iter().enumerate() {
            let uncovered = if reading.mapping.cover_big_tiles {
                Vec::new()
            } else {
                big_tiles::covered_cells(read.layer)
            };
            let passes: [(&[_], Vec<Vec<Doubt>>); 2] = [
                (&read.layer.cells, doubter.about_tiles(position)),
                (&uncovered, doubter.about_big_tiles(position)),
            ];
            for (cells, doubts) in &passes {
                let mut first_cells = FxHashMap::default();
                for &(cell, tile) in cells.iter() {
                    for (number, doubt) in doubts[tile].iter().enumerate() {
                        if decisions
                            .at(cell)
                            .is_some_and(|decision| (doubt.holds)(decision))
                        {
                            first_cells.entry((tile, number)).or_insert(cell);
                            self.cells.push(cell);
                        }
                    }
                }
                let mut first_cells: Vec<_> = first_cells.into_iter().collect();
                first_cells.sort_unstable();
                for ((tile, number), cell) in first_cells {
                    let text = &doubts[tile][number].text;
                    let place = format!("{cell} in {}", read.layer.title());
                    match places.iter_mut().find(|(known, _)| known == text) {
                        Some((_, places)) => places.push(place),
                        None => places.push((text.clone(), vec![place])),
                    }
                }
            }
        }
        self.texts.extend(
            places
                .into_iter()
                .map(|(text, places)| with_examples(&text, places)),
        );
    }
}

pub(super) fn with_examples(text: &str, mut places: Vec<String>) -> String {
    if places.len() > EXAMPLES {
        let more = format!("and {} more", places.len() - EXAMPLES);
        places.splice(EXAMPLES.., [more]);
    }
    format!("{text}. See {}", places.join(", "))
}
