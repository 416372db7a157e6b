//! Levels: ceilings, openings, and a look between floors.

use tactical_move_core::Cell;

use super::{FOREST, Milli, World};

const SKY: Milli = 1 << 40;

/// The key of a thin wall or an edge: its two columns, on the level of the higher cell.
pub fn pair(a: Cell, b: Cell) -> (Cell, Cell) {
    let [a, b] = [a, b].map(|cell| cell.on_level(a.level.max(b.level)));
    (a.min(b), a.max(b))
}

impl World {
    pub fn height(&self, cell: Cell) -> Milli {
        self.heights.get(&cell).copied().unwrap_or(0)
    }

    pub fn base(&self, cell: Cell) -> Milli {
        self.bases.get(&cell).copied().unwrap_or(0)
    }

    /// The painted cells above and below a cell, lowest first.
    pub fn column(&self, cell: Cell) -> Vec<Cell> {
        let levels = if self.has_levels { -4..9 } else { 0..1 };
        let cells = levels.map(|level| cell.on_level(level));
        cells
            .filter(|cell| self.ground.contains_key(cell))
            .collect()
    }

    pub fn ceiling(&self, cell: Cell) -> Milli {
        let above = self
            .column(cell)
            .into_iter()
            .find(|other| other.level > cell.level);
        above.map_or(SKY, |above| self.base(above))
    }

    pub fn opening(&self, a: Cell, b: Cell) -> Milli {
        self.ceiling(a).min(self.ceiling(b)) - self.height(a).max(self.height(b))
    }

    pub fn has_headroom(&self, id: i64, a: Cell, b: Cell) -> bool {
        let opening = self.opening(a, b);
        opening > 0 && opening >= self.units[&id].profile.headroom
    }

    /// Whether a cell that is solid between two heights leaves room above and below itself.
    pub fn has_room_for(&self, cell: Cell, base: Milli, height: Milli) -> bool {
        self.column(cell).into_iter().all(|other| {
            (other.level >= cell.level || self.height(other) < base)
                && (other.level <= cell.level || self.base(other) > height)
        })
    }

    /// Two cells that a thin wall or an edge lies between, if there are any.
    pub fn parted_by(&self, key: (Cell, Cell)) -> Option<(Cell, Cell)> {
        let pairs = |a| self.column(key.1).into_iter().map(move |b| (a, b));
        let mut pairs = self.column(key.0).into_iter().flat_map(pairs);
        pairs.find(|&(a, b)| pair(a, b) == key)
    }

    pub fn set_slab(&mut self, cell: Cell, base: Milli, height: Milli) {
        self.heights.insert(cell, height);
        self.bases
            .insert(cell, if self.has_levels { base } else { 0 });
        for values in [&mut self.heights, &mut self.bases] {
            values.retain(|_, value| *value != 0);
        }
    }

    pub fn erase(&mut self, cell: Cell) {
        let before = self.clone();
        self.ground.remove(&cell);
        self.blocked.remove(&cell);
        self.set_slab(cell, 0, 0);
        self.links
            .retain(|&(from, to), _| from != cell && to != cell);
        let after = self.clone();
        let stays =
            |&key: &(Cell, Cell)| after.parted_by(key).is_some() || before.parted_by(key).is_none();
        self.walls.retain(stays);
        self.edges.retain(|key, _| stays(key));
    }

    /// The contract's rule of sight on a board with levels, in floating point. The numbers are
    /// small enough for a tie to be exact.
    pub fn has_line_between_floors(&self, from: Cell, to: Cell, taken: &[Cell]) -> bool {
        let eye = |cell| {
            let halfway = self.opening(cell, cell) as f64 / 2.0;
            self.height(cell) as f64 + halfway.min(self.rules.eye_height.unwrap_or(1000) as f64)
        };
        let steps = self.geometry.steps(from, to, true) as usize;
        let floor_at = |(step, column): (usize, Cell)| {
            if step == 0 || step == steps {
                return Some(if step == 0 { from } else { to });
            }
            let line = (eye(from) * (steps - step) as f64 + eye(to) * step as f64) / steps as f64;
            let holds_line =
                |&cell: &Cell| self.height(cell) as f64 <= line && line < self.ceiling(cell) as f64;
            let cell = self.column(column).into_iter().rfind(holds_line)?;
            let is_forest = self.ground[&cell].0 == FOREST;
            let trees = self
                .rules
                .eye_height
                .and(self.rules.forest_height)
                .filter(|_| is_forest);
            let is_clear = (self.height(cell) + trees.unwrap_or(0)) as f64 <= line;
            (is_clear && !self.is_opaque(cell) && !taken.contains(&cell)).then_some(cell)
        };
        let is_clear = |shift| {
            let columns = self.geometry.line(from, to, shift).into_iter().enumerate();
            let is_open = |ends: &[Cell]| {
                self.opening(ends[0], ends[1]) > 0 && !self.is_walled(ends[0], ends[1])
            };
            let cells = columns.map(floor_at).collect::<Option<Vec<_>>>();
            cells.is_some_and(|cells| cells.windows(2).all(is_open))
        };
        from == to || (steps > 0 && [-1e-4, 1e-4].into_iter().any(is_clear))
    }
}
