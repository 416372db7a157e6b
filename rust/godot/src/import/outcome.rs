//! What an import comes to.

use tactical_move_core::{Grid, Painting};

use super::warnings::Warnings;

pub struct Import {
    pub grid: Grid,
    pub painting: Painting,
    pub warnings: Warnings,
}
