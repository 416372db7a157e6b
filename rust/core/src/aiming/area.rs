//! The cells that a blast, a line or a cone covers.

use crate::base::{Cell, Decimal, Result, limits};
use crate::grid::{Grid, Lattice};
use crate::map::Map;
use crate::settings::Distance;
use crate::sight::{Ruler, Sight};
use crate::state::View;

/// The form of an [`Area`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Around the target.
    Blast,
    /// From the source, through the target.
    Line,
    /// Around the source, within 45 degrees of the target, or 30 on hexes.
    Cone,
}

/// What an effect covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The area's form.
    pub shape: Shape,
    /// The area's radius, or the number of cells in a line.
    pub size: u64,
    /// How a radius is measured.
    pub distance: Distance,
    /// Whether the area covers only the cells in sight of the origin. The origin is the target of a
    /// blast, and the source of a line or a cone.
    pub needs_sight: bool,
    /// The greatest difference in height from the origin, or none for no limit.
    pub max_height: Option<Decimal>,
}

/// The painted cells of an area. A line's cells come in order from the source, and other shapes by
/// row.
pub(crate) fn area_cells(view: View, from: Cell, target: Cell, area: &Area) -> Result<Vec<Cell>> {
    let (map, grid) = (view.map(), view.grid());
    limits::check_cell(from)?;
    limits::check_cell(target)?;
    let ruler = Ruler::new(grid, &view.rules().movement, area.distance);
    let sight = area
        .needs_sight
        .then(|| Sight::new(map, view.rules()).with_ruler(ruler));
    let around = |centre| match &sight {
        Some(sight) => sight.cells_around(&[centre], area.size),
        None => cells_within(map, ruler, centre, area.size),
    };
    let mut cells = match area.shape {
        Shape::Blast => around(target),
        Shape::Cone => {
            let mut cells = around(from);
            cells.retain(|&cell| is_in_cone(grid, from, target, cell));
            cells
        }
        Shape::Line => {
            // No line across a map is longer than this.
            let length = area.size.min(2 * limits::BOARD_SIDE.max) as usize;
            let cells = grid.ray(from, target).take(length);
            let painted = cells.flat_map(|column| map.column(column).map(|place| place.cell));
            painted
                .filter(|&cell| sight.as_ref().is_none_or(|sight| sight.sees(from, cell)))
                .collect()
        }
    };
    if let Some(most) = area.max_height {
        let source = map.height(if area.shape == Shape::Blast {
            target
        } else {
            from
        });
        cells.retain(|&cell| source.rise_to(map.height(cell)).unsigned_abs() <= most.millionths());
    }
    Ok(cells)
}

/// The painted cells within `radius` of `centre`. Scans the square around `centre` or the whole
/// map, whichever has fewer cells.
fn cells_within(map: &Map, ruler: Ruler, centre: Cell, radius: u64) -> Vec<Cell> {
    let mut cells: Vec<_> = if radius < (map.painted().isqrt() / 2) as u64 {
        let square = map.grid.lattice(centre).square(radius as i64);
        let places = square.flat_map(|place| map.column(map.grid.cell(place, 0)));
        places.map(|place| place.cell).collect()
    } else {
        map.cells().map(|(cell, _)| cell).collect()
    };
    cells.retain(|&cell| ruler.is_within(centre, cell, radius));
    cells.sort_unstable();
    cells
}

fn is_in_cone(grid: &Grid, from: Cell, target: Cell, cell: Cell) -> bool {
    let [aim, offset] = [target, cell].map(|to| grid.offset(from, to));
    let Lattice { a, b } = aim;
    let cross = (i128::from(a) * i128::from(offset.b) - i128::from(b) * i128::from(offset.a)).abs();
    // The angle's tangent is cross / dot, once both are scaled for the grid's axes.
    let limit = if grid.is_hex() { 3 * cross } else { 2 * cross };
    let dot = grid.twice_dot(aim, offset);
    dot > 0 && limit <= dot
}
