//! The ways in which the board may differ from what is drawn or collides.
//!
//! Evidence of a wall counts only where the cell has ended up open, so a map whose walls were all
//! read has no findings. The checks run in the order in which a suggestion should try their
//! remedies: the surest evidence first, and guesses from the map's shape last.

mod costs;
mod data;
mod items;
mod layers;
mod placement;
mod shape;
mod survey;
mod walls;

use tactical_move_core::{Grid, Painting, Result};

use crate::finding::Finding;
use crate::mapping::Entries;
use crate::reading::Reading;
use crate::scene::Scene;
pub use survey::Survey;

/// A scene that has been read. A board may be set up from it only if no finding is a doubt.
pub struct Import {
    /// The shape and numbering of the cells.
    pub grid: Grid,
    /// The tiles on each cell.
    pub painting: Painting,
    /// The doubts and warnings that the mapping has not dismissed.
    pub findings: Vec<Finding>,
    /// The names of the TileSets' custom data, if the only doubt is that no custom data is read.
    pub unread_data: Option<Vec<String>>,
}

/// Reads a scene with a mapping. Refuses a mapping that does not fit the scene, and data of a wrong
/// type.
pub fn import(scene: &Scene, entries: &Entries) -> Result<Import> {
    let reading = Reading::new(scene, entries)?;
    let survey = Survey::new(&reading)?;
    let checks = [
        items::thin_walls,
        items::surfaces,
        walls::flags,
        data::named_numbers,
        walls::polygons,
        walls::names,
        costs::prices,
        layers::names,
        placement::displacement,
        walls::reach,
        walls::alternatives,
        layers::bridges,
        layers::order,
        layers::unreadable,
        costs::unmatched_entries,
        items::kinds,
        data::varying,
        shape::all_walls,
        shape::no_walls,
        data::nothing_read,
        shape::guesses,
    ];
    let mut findings: Vec<Finding> = Vec::new();
    for mut finding in checks.iter().flat_map(|check| check(&survey)) {
        finding.is_doubt &= !reading.mapping.unconfirmed.contains(&finding.name);
        let is_same = |known: &&mut Finding| {
            (&known.name, known.is_doubt) == (&finding.name, finding.is_doubt)
        };
        match findings.iter_mut().find(is_same) {
            Some(known) => known.cells.extend(finding.cells),
            None => findings.push(finding),
        }
    }
    let dismissed = &reading.mapping.dismissed;
    findings.retain(|finding| !dismissed.iter().any(|name| finding.is_called(name)));
    for finding in &mut findings {
        finding.cells.sort_unstable();
        finding.cells.dedup();
    }
    let first_doubt = findings.iter().find(|finding| finding.is_doubt);
    let unread_data = first_doubt
        .filter(|doubt| doubt.name == data::NOTHING_READ)
        .map(|_| survey.custom_data());
    Ok(Import {
        grid: reading.grid,
        painting: reading.painting,
        findings,
        unread_data,
    })
}
