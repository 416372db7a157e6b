//! Finding a cell from which an attack reaches a target, among hundreds, without trying them all.
//!
//! The cells are halved again and again into boxes. The search skips a whole box that is out of
//! range, at the wrong height or behind a ridge.

use super::striker::Striker;
use crate::base::{Cell, Height};
use crate::grid::{Extent, IndexedCell, Lattice};

/// A box with no more cells than this is not halved.
const LEAF_SIZE: usize = 4;

/// The cells that an attacker covers on any of some anchors.
pub(super) struct Vantages<'a> {
    striker: &'a Striker<'a>,
    /// In order.
    anchors: &'a [Cell],
    root: Group,
    /// The last cell to strike a target. The same cell usually strikes the target's neighbour too.
    latest: Cell,
}

struct Group {
    extent: Extent,
    lowest: Height,
    highest: Height,
    contents: Contents,
}

enum Contents {
    Cells([Option<Cell>; LEAF_SIZE]),
    Halves(Box<[Group; 2]>),
}

impl Group {
    fn new(cells: &mut [(Lattice, Height, Cell)]) -> Option<Self> {
        let extent = Extent::around(cells.iter().map(|&(place, ..)| place))?;
        let heights = || cells.iter().map(|&(_, height, _)| height);
        let (lowest, highest) = (heights().min()?, heights().max()?);
        let contents = if cells.len() <= LEAF_SIZE {
            Contents::Cells(std::array::from_fn(|position| Some(cells.get(position)?.2)))
        } else {
            let (one, other) = extent.halve(cells, |&(place, ..)| place);
            Contents::Halves(Box::new([Self::new(one)?, Self::new(other)?]))
        };
        Some(Self {
            extent,
            lowest,
            highest,
            contents,
        })
    }
}

impl<'a> Vantages<'a> {
    /// None if there are no anchors.
    pub fn new(striker: &'a Striker<'a>, anchors: &'a [Cell]) -> Option<Self> {
        let map = striker.map;
        let covered = |&anchor: &Cell| map.grid.footprint(anchor, striker.size);
        let mut cells = Vec::from_iter(anchors.iter().flat_map(covered));
        cells.sort_unstable();
        cells.dedup();
        let described = |&cell: &Cell| (map.grid.lattice(cell), map.height(cell), cell);
        Some(Self {
            striker,
            anchors,
            root: Group::new(&mut Vec::from_iter(cells.iter().map(described)))?,
            latest: cells[0],
        })
    }

    /// Whether the attack [strikes](Striker::strikes) a painted cell from any of the anchors.
    pub fn strike(&mut self, target: IndexedCell) -> bool {
        if self.strikes_from(self.latest, target.cell) {
            return true;
        }
        let place = self.striker.map.grid.lattice(target.cell);
        let found = self.search(&self.root, target, place, &mut false);
        self.latest = found.unwrap_or(self.latest);
        found.is_some()
    }

    /// Most targets are struck from the first cell that is tried. So ridges are looked for only
    /// once a cell `has_failed`.
    fn search(
        &self,
        group: &Group,
        target: IndexedCell,
        place: Lattice,
        has_failed: &mut bool,
    ) -> Option<Cell> {
        let striker = self.striker;
        let is_screened = || {
            let sight = striker.sight.as_ref();
            sight.is_some_and(|sight| sight.is_screened(target, &group.extent, group.highest))
        };
        if !self.is_in_reach(group, target, place) || (*has_failed && is_screened()) {
            return None;
        }
        match &group.contents {
            Contents::Cells(cells) => {
                let mut cells = cells.iter().flatten().copied();
                let found = cells.find(|&from| self.strikes_from(from, target.cell));
                *has_failed = true;
                found
            }
            Contents::Halves(halves) => {
                let steps = |half: &Group| striker.map.grid.steps_from(&half.extent, place, false);
                let nearer = usize::from(steps(&halves[1]) < steps(&halves[0]));
                let mut in_turn = [nearer, 1 - nearer].into_iter();
                in_turn.find_map(|half| self.search(&halves[half], target, place, has_failed))
            }
        }
    }

    /// False only if the whole box is too far, too near, too high or too low.
    #[inline]
    fn is_in_reach(&self, group: &Group, target: IndexedCell, place: Lattice) -> bool {
        let Striker {
            map,
            ruler,
            min_range,
            max_range,
            ..
        } = *self.striker;
        let is_too_near = |corner| {
            ruler
                .compare(map.grid.cell(corner, 0), target.cell, min_range)
                .is_lt()
        };
        let height = map.heights().at(target.index);
        let gap = group
            .highest
            .rise_to(height)
            .max(height.rise_to(group.lowest));
        ruler.reaches(place, &group.extent, max_range)
            && (self.striker.max_height).is_none_or(|most| gap <= most as i64)
            && (min_range <= 1 || !group.extent.corners().into_iter().all(is_too_near))
    }

    #[inline]
    fn strikes_from(&self, from: Cell, target: Cell) -> bool {
        let striker = self.striker;
        let grid = &striker.map.grid;
        let is_far_enough = |anchor: &Cell| {
            self.anchors.binary_search(anchor).is_ok()
                && !striker.is_too_near(&grid.footprint(*anchor, striker.size), target)
        };
        let has_anchor = || match striker.size.is_single() {
            true => !striker.is_too_near(&[from], target),
            false => (grid.anchors_covering(from, striker.size).iter()).any(is_far_enough),
        };
        striker.is_in_shape(from, target) && striker.is_unhindered(from, target) && has_anchor()
    }
}
