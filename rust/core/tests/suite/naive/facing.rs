//! Facing and sides, from the angles at which Godot draws cells.

use tactical_move_core::Cell;

use super::{Geometry, World};

const TINY: f64 = 1e-6;

fn apart(a: f64, b: f64) -> f64 {
    ((a - b + 540.0) % 360.0 - 180.0).abs()
}

impl Geometry {
    /// Where a cell is on the screen, with regular tiles.
    fn on_screen(self, cell: Cell) -> [f64; 2] {
        let (u, v) = self.centre(cell);
        let across = f64::from(v) * if self.is_hex() { 3_f64.sqrt() } else { 1.0 };
        match self {
            Self(0, ..) => [cell.x.into(), cell.y.into()],
            Self(_, _, 0) => [u.into(), across],
            _ => [across, u.into()],
        }
    }

    /// The distance and the clockwise angle from the middle of some cells to a cell.
    pub fn bearing(self, body: &[Cell], to: Cell) -> (f64, f64) {
        let middle = |axis: usize| {
            body.iter()
                .map(|&cell| self.on_screen(cell)[axis])
                .sum::<f64>()
                / body.len() as f64
        };
        let [x, y] = [0, 1].map(|axis| self.on_screen(to)[axis] - middle(axis));
        (
            x.hypot(y),
            (y.atan2(x).to_degrees() + 360.0 + TINY / 2.0) % 360.0,
        )
    }

    /// The angle of each facing.
    fn facings(self) -> Vec<f64> {
        let origin = Cell::new(0, 0);
        let angle = |&edge| self.bearing(&[origin], self.shifted(origin, edge)).1;
        let mut angles = Vec::from_iter(self.edges().iter().map(angle));
        angles.sort_by(f64::total_cmp);
        angles
    }

    pub fn facing_toward(self, body: &[Cell], to: Cell) -> Option<u8> {
        let (distance, angle) = self.bearing(body, to);
        let gaps = Vec::from_iter(self.facings().into_iter().map(|side| apart(side, angle)));
        let least = gaps.iter().copied().fold(f64::MAX, f64::min);
        let first = gaps.iter().position(|&gap| gap < least + TINY)?;
        (distance > TINY).then_some(first as u8)
    }

    pub fn side(self, body: &[Cell], facing: u8, from: Cell) -> &'static str {
        let (distance, angle) = self.bearing(body, from);
        match apart(self.facings()[usize::from(facing)], angle) {
            gap if distance < TINY || gap < 45.0 + TINY => "front",
            gap if gap > 135.0 + TINY => "back",
            _ => "side",
        }
    }
}

impl World {
    /// The facing that a walk leaves, if the walk has an ordinary step.
    pub fn facing_after(&self, path: &[Cell]) -> Option<u8> {
        let is_ordinary = |step: &&[Cell]| !self.links.contains_key(&(step[0], step[1]));
        let steps = path.windows(2).filter(is_ordinary);
        steps
            .filter_map(|step| self.geometry.facing_toward(&step[..1], step[1]))
            .next_back()
    }
}
