//! Asking the step rule about every step out of a cell, or into it.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::cell_rule::CellRule;
use super::{Mover, NO_STEP};
use crate::grid::{Frame, Spot};
use crate::{Cost, Grid};

/// How a step reaches its cell: by a direction, or by a link from some index.
///
/// The order ranks steps into one cell: straight ones, diagonals, then links by their origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Via(u32);

impl Via {
    const FIRST_LINK: u32 = 8;

    fn link_from(origin: Spot) -> Self {
        Self(Self::FIRST_LINK + origin.index as u32)
    }

    /// Where a step that reached `to` in this way began.
    pub fn origin(self, frame: &Frame, grid: &Grid, to: Spot) -> Spot {
        match self.0.checked_sub(Self::FIRST_LINK) {
            Some(index) => frame.at(index as usize),
            None => frame.step(grid, to, self.0 as usize ^ 1),
        }
    }
}

/// One step, seen from one of its ends.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step {
    /// The other end.
    pub index: usize,
    /// [`NO_STEP`] if it cannot be taken.
    pub cost: Cost,
    pub via: Via,
}

/// A mover's steps, with what every cell needs looked up once.
#[derive(Clone, Copy)]
pub(crate) struct Stepper<'a> {
    mover: &'a Mover<'a>,
    cells: CellRule<'a>,
    offsets: &'a [[isize; 8]; 2],
    staggered: bool,
    /// The number of directions if the mover is plain, otherwise 0.
    plain: usize,
}

impl<'a> Stepper<'a> {
    /// The length of the frame. A table cut to it shares the map's bounds tests.
    #[inline(always)]
    pub fn cell_count(self) -> usize {
        self.cells.tiles.len()
    }

    /// Whether the terrain lets the footprint be at `index`.
    #[inline(always)]
    pub fn fits(self, index: usize) -> bool {
        if self.plain > 0 {
            !self.cells.price(index).is_blocked()
        } else {
            self.mover.fits(self.mover.terrain.frame.at(index))
        }
    }

    /// Visits the steps out of a painted cell, or into it, that `wanted` accepts, in [`Via`] order.
    ///
    /// `wanted` is also shown steps that cannot be taken, and must refuse them. It is asked about
    /// all before any is visited, so that it can answer without a branch that the map decides.
    #[inline(always)]
    pub fn select<const INWARD: bool, S: ?Sized>(
        self,
        here: usize,
        state: &mut S,
        wanted: impl Fn(&S, Step) -> bool,
        mut visit: impl FnMut(&mut S, Step),
    ) {
        if !self.is_plain_at(here) {
            for step in self.mover.any_steps::<INWARD>(here) {
                if wanted(state, step) {
                    visit(state, step);
                }
            }
            return;
        }
        let (offsets, mut costs, mut chosen) = (self.offsets_at(here), [0; 8], 0_u32);
        self.plain_steps::<INWARD>(
            here,
            offsets,
            #[inline(always)]
            |step| {
                costs[step.via.0 as usize] = step.cost;
                chosen |= u32::from(wanted(state, step)) << step.via.0;
            },
        );
        while chosen != 0 {
            let direction = chosen.trailing_zeros() as usize & 7;
            chosen &= chosen - 1;
            let index = here.wrapping_add_signed(offsets[direction ^ usize::from(INWARD)]);
            visit(state, Step { index, cost: costs[direction], via: Via(direction as u32) });
        }
    }

    /// Visits the steps out of a painted cell, or into it, along with some that cannot be taken.
    #[inline(always)]
    pub fn each<const INWARD: bool>(self, here: usize, visit: impl FnMut(Step)) {
        if self.is_plain_at(here) {
            self.plain_steps::<INWARD>(here, self.offsets_at(here), visit);
        } else {
            self.mover.any_steps::<INWARD>(here).into_iter().for_each(visit);
        }
    }

    #[inline(always)]
    fn is_plain_at(self, here: usize) -> bool {
        self.plain > 0 && !self.cells.tiles[here].is_linked()
    }

    #[inline(always)]
    fn offsets_at(self, here: usize) -> &'a [isize; 8] {
        let terrain = self.mover.terrain;
        &self.offsets[if self.staggered { terrain.grid.parity(terrain.frame.at(here).cell) } else { 0 }]
    }

    #[inline(always)]
    fn plain_steps<const INWARD: bool>(self, here: usize, offsets: &[isize; 8], mut visit: impl FnMut(Step)) {
        // Spelled out, so that each direction is a constant where the rule is inlined.
        macro_rules! ask {
            ($diagonal:literal: $($direction:literal)*) => {{$(
                visit(self.plain_step::<INWARD>(here, offsets, $direction, $diagonal));
            )*}};
        }
        ask!(false: 0 1 2 3);
        match self.plain {
            6 => ask!(false: 4 5),
            8 => ask!(true: 4 5 6 7),
            _ => {}
        }
    }

    #[inline(always)]
    fn plain_step<const INWARD: bool>(
        self,
        here: usize,
        offsets: &[isize; 8],
        direction: usize,
        diagonal: bool,
    ) -> Step {
        let beside = |direction: usize| here.wrapping_add_signed(offsets[direction ^ usize::from(INWARD)]);
        let index = beside(direction);
        let (from, to) = if INWARD { (index, here) } else { (here, index) };
        // From either end, the side cells of a diagonal are the same two.
        let barred = self.cells.is_barred(from, to, direction, diagonal, beside);
        let cost = select_unpredictable(barred, NO_STEP, self.cells.price(to).step[usize::from(diagonal)]);
        Step { index, cost, via: Via(direction as u32) }
    }
}

impl Mover<'_> {
    #[inline(always)]
    pub fn stepper(&self) -> Stepper<'_> {
        let (offsets, staggered) = (&self.terrain.offsets, self.terrain.grid.is_staggered());
        Stepper {
            mover: self,
            cells: self.cells(),
            offsets,
            staggered,
            plain: if self.is_plain() { self.directions } else { 0 },
        }
    }

    /// Visits every legal step out of a painted cell.
    #[inline(always)]
    pub fn steps_from(&self, from: Spot, visit: impl FnMut(Spot, Cost)) {
        self.each_legal::<false>(from, visit);
    }

    /// Visits every legal step into a painted cell.
    #[inline(always)]
    pub fn steps_into(&self, to: Spot, visit: impl FnMut(Spot, Cost)) {
        self.each_legal::<true>(to, visit);
    }

    #[inline(always)]
    fn each_legal<const INWARD: bool>(&self, here: Spot, mut visit: impl FnMut(Spot, Cost)) {
        let terrain = self.terrain;
        self.stepper().select::<INWARD, _>(
            here.index,
            &mut (),
            |(), step| (step.cost != NO_STEP) & (!INWARD || terrain.tiles()[step.index].is_painted()),
            #[inline(always)]
            |(), step| visit(terrain.frame.at(step.index), step.cost),
        );
    }

    /// The steps of a mover that is not plain, or at a link, which replaces the step that it lies on.
    #[inline(never)]
    fn any_steps<const INWARD: bool>(&self, here: usize) -> SmallVec<[Step; 8]> {
        let (terrain, here, mut steps) = (self.terrain, self.terrain.frame.at(here), SmallVec::new());
        let ends = |other| if INWARD { (other, here) } else { (here, other) };
        for direction in 0..self.directions {
            let other = terrain.frame.step(&terrain.grid, here, direction ^ usize::from(INWARD));
            let (from, to) = ends(other);
            if terrain.tiles()[other.index].is_painted() && !self.is_link(from, to) {
                steps.push(Step {
                    index: other.index,
                    cost: self.walk(from, to, direction),
                    via: Via(direction as u32),
                });
            }
        }
        if terrain.tiles()[here.index].is_linked() {
            let linked: Vec<_> = if INWARD {
                terrain.links_into(here.cell).collect()
            } else {
                terrain.links_from(here.cell).collect()
            };
            steps.extend(linked.into_iter().filter_map(|cell| {
                let other = terrain.spot(cell)?;
                let (from, to) = ends(other);
                Some(Step {
                    index: other.index,
                    cost: self.follow_link(from, to).ok()?,
                    via: Via::link_from(from),
                })
            }));
        }
        steps
    }
}
