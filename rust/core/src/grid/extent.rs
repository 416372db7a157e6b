//! A box around some cells, for bounds that hold for all of the cells at once.

use super::topology::{Grid, Lattice};

/// The least and the greatest position along the grid's two axes, and along the third axis of
/// hexes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    min: [i64; 3],
    max: [i64; 3],
}

#[inline]
fn on_three_axes(Lattice { a, b }: Lattice) -> [i64; 3] {
    [a, b, a + b]
}

impl Extent {
    #[inline]
    pub fn of(place: Lattice) -> Self {
        let position = on_three_axes(place);
        Self {
            min: position,
            max: position,
        }
    }

    /// None if there are no places.
    pub fn around(places: impl IntoIterator<Item = Lattice>) -> Option<Self> {
        places.into_iter().map(Self::of).reduce(|all, one| Self {
            min: std::array::from_fn(|axis| all.min[axis].min(one.min[axis])),
            max: std::array::from_fn(|axis| all.max[axis].max(one.max[axis])),
        })
    }

    /// The corner with the least position along both axes comes first.
    #[inline]
    pub fn corners(&self) -> [Lattice; 4] {
        let Self { min, max } = self;
        [(min, min), (max, min), (min, max), (max, max)].map(|(a, b)| Lattice { a: a[0], b: b[1] })
    }

    /// The steps across the box along each of the two axes.
    pub fn sides(&self) -> [u64; 2] {
        [0, 1].map(|axis| self.max[axis].abs_diff(self.min[axis]))
    }

    /// How far a place is outside the box along each axis.
    #[inline(always)]
    pub fn gaps(&self, place: Lattice) -> [u64; 3] {
        let position = on_three_axes(place);
        std::array::from_fn(|axis| {
            let beyond = (self.min[axis] - position[axis]).max(position[axis] - self.max[axis]);
            beyond.max(0) as u64
        })
    }

    /// Cuts the items in the box into two equal halves, across the box's longer side.
    pub fn halve<'t, T>(
        &self,
        items: &'t mut [T],
        place: impl Fn(&T) -> Lattice,
    ) -> (&'t mut [T], &'t mut [T]) {
        let [across, down] = self.sides();
        let axis = usize::from(down > across);
        let middle = items.len() / 2;
        items.select_nth_unstable_by_key(middle, |item| on_three_axes(place(item))[axis]);
        items.split_at_mut(middle)
    }
}

impl Grid {
    /// The fewest straight and diagonal steps that could bring a place within `margin` steps of a
    /// box, on an empty grid.
    #[inline(always)]
    pub(crate) fn separation_from(
        &self,
        extent: &Extent,
        margin: u64,
        place: Lattice,
        diagonals: bool,
    ) -> (u64, u64) {
        let [a, b, c] = extent.gaps(place);
        if self.is_hex() {
            (a.max(b).max(c).saturating_sub(margin), 0)
        } else if diagonals {
            let [a, b] = [a, b].map(|gap| gap.saturating_sub(margin));
            (a.abs_diff(b), a.min(b))
        } else {
            ((a + b).saturating_sub(margin), 0)
        }
    }

    /// No cell in a box is fewer steps from a place than this.
    #[inline]
    pub(crate) fn steps_from(&self, extent: &Extent, place: Lattice, diagonals: bool) -> u64 {
        let (straight, diagonal) = self.separation_from(extent, 0, place, diagonals);
        straight + diagonal
    }
}
