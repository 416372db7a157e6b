//! From painted TileMapLayers, or a [`grid_map`], to a map.
//!
//! [`layer`] gathers what is painted, with no mapping in mind. [`reading`] applies a mapping to
//! that, [`warnings`] compares the outcome with the evidence that it left unread, and [`suggest`]
//! turns the same evidence into a mapping.

mod big_tiles;
mod data_fields;
pub mod grid_map;
mod layer;
mod mapping;
mod outcome;
mod reading;
mod source;
mod suggest;
mod tile;
mod warnings;
mod words;

use godot::prelude::*;
use tactical_move_core::Result;

use mapping::Mapping;
pub use outcome::Import;
use reading::Reading;
use source::Source;
pub use suggest::suggest;
pub use warnings::Warnings;

pub fn read(source: &Variant, mapping: &Variant) -> Result<Import> {
    let mapping = Mapping::read(mapping)?;
    let source = Source::read(source)?;
    let reading = Reading::new(&source, &mapping)?;
    let warnings = Warnings::about(&reading)?;
    Ok(Import {
        grid: reading.grid,
        painting: reading.painting,
        warnings,
    })
}
