//! Asking the step rule about every step out of or into a cell.
//!
//! This is the inner loop of every search. Where [`shortcuts`](super::shortcuts) allows, and the
//! cell is regular, the scan asks the [`CellRule`] or, for a large unit, the
//! [`FootprintRule`](super::footprint_rule::FootprintRule). Otherwise the scan asks the whole rule.

use smallvec::SmallVec;

use super::cell_rule::CellRule;
use super::exact_cost::NO_STEP;
use super::scanned_step::{IncomingStep, Step};
use super::step::Mover;
use crate::base::{Cell, Cost};
use crate::grid::{Grid, IndexedCell};

/// A mover's steps, with what every cell needs looked up once.
#[derive(Clone, Copy)]
pub(crate) struct StepScan<'a> {
    pub mover: &'a Mover<'a>,
    cells: CellRule<'a>,
    offsets: &'a [[isize; 8]; 2],
    staggered: bool,
    has_heights_or_edges: bool,
    /// The number of directions if the mover has the fast path, otherwise 0.
    fast_directions: usize,
}

impl<'a> StepScan<'a> {
    /// Whether the scan's steps depend on heights, and whether they depend on edges.
    pub fn needs(self) -> (bool, bool) {
        (
            self.has_heights_or_edges && !self.cells.heights.is_empty(),
            !self.cells.edges.is_empty(),
        )
    }

    /// This scan with only the layers named by [`Self::needs`]. If the flags are constants, the
    /// compiler can then leave out the unused parts of the rule.
    #[inline(always)]
    pub fn narrowed(self, (heights, edges): (bool, bool)) -> Self {
        let cells = CellRule {
            heights: if heights { self.cells.heights } else { &[] },
            edges: if edges { self.cells.edges } else { &[] },
            ..self.cells
        };
        Self {
            cells,
            has_heights_or_edges: heights || edges,
            ..self
        }
    }

    /// The number of slots in the map array, margin included. Slice per-cell arrays to this length
    /// so that the compiler can drop their bounds checks.
    #[inline]
    pub fn cell_count(self) -> usize {
        self.cells.tiles.len()
    }

    /// Whether the terrain lets the footprint be at `index`.
    #[inline(always)]
    pub fn fits(self, index: usize) -> bool {
        if self.fast_directions > 0 {
            !self.cells.price(index).is_blocked()
        } else {
            self.mover.fits(self.mover.map.frame.at(index))
        }
    }

    /// Visits the steps out of or into a painted cell that `wanted` accepts, in [`IncomingStep`]
    /// order.
    ///
    /// `wanted` is also shown forbidden steps, and must refuse them. `wanted` is asked about all
    /// the steps before any is visited, so the answers need no branch that depends on the map's
    /// contents.
    #[inline(always)]
    pub fn select<const INWARD: bool, S: ?Sized>(
        self,
        here: usize,
        state: &mut S,
        wanted: impl Fn(&S, Step) -> bool,
        mut visit: impl FnMut(&mut S, Step),
    ) {
        if !self.is_fast_at(here) {
            for &step in self
                .mover
                .listed_steps::<INWARD>(here, &mut SmallVec::new())
            {
                if wanted(state, step) {
                    visit(state, step);
                }
            }
            return;
        }
        let offsets = self.offsets_at(here);
        let mut costs = [0; 8];
        // A bit for each wanted direction.
        let mut chosen = 0_u32;
        self.fast_steps::<INWARD>(
            here,
            offsets,
            #[inline(always)]
            |step| {
                costs[step.incoming.0 as usize] = step.cost;
                chosen |= u32::from(wanted(state, step)) << step.incoming.0;
            },
        );
        while chosen != 0 {
            let direction = chosen.trailing_zeros() as usize & 7;
            chosen &= chosen - 1;
            let index = here.wrapping_add_signed(offsets[direction ^ usize::from(INWARD)]);
            visit(
                state,
                Step {
                    index,
                    cost: costs[direction],
                    incoming: IncomingStep(direction as u32),
                },
            );
        }
    }

    /// Visits the steps out of or into a painted cell, including some forbidden steps.
    #[inline(always)]
    pub fn each<const INWARD: bool>(self, here: usize, visit: impl FnMut(Step)) {
        if self.is_fast_at(here) {
            self.fast_steps::<INWARD>(here, self.offsets_at(here), visit);
        } else {
            let mut room = SmallVec::new();
            let steps = self.mover.listed_steps::<INWARD>(here, &mut room);
            steps.iter().copied().for_each(visit);
        }
    }

    /// A link or another level replaces or adds steps, which only the whole rule knows about.
    #[inline]
    fn is_fast_at(self, here: usize) -> bool {
        self.fast_directions > 0 && !self.cells.tiles[here].is_irregular()
    }

    /// The slot offset of each direction. On a staggered grid they differ between even and odd
    /// rows.
    #[inline(always)]
    fn offsets_at(self, here: usize) -> &'a [isize; 8] {
        let map = self.mover.map;
        &self.offsets[if self.staggered {
            map.grid.parity(map.frame.at(here).cell)
        } else {
            0
        }]
    }

    /// Every step of a cell by the [`CellRule`], possible or not.
    #[inline(always)]
    fn fast_steps<const INWARD: bool>(
        self,
        here: usize,
        offsets: &[isize; 8],
        mut visit: impl FnMut(Step),
    ) {
        // Spelled out, so that each direction is a constant where the rule is inlined.
        macro_rules! ask {
            ($rough:literal, $diagonal:literal: $($direction:literal)*) => {{$(
                visit(self.fast_step::<INWARD, $rough>(here, offsets, $direction, $diagonal));
            )*}};
            ($rough:literal) => {{
                ask!($rough, false: 0 1 2 3);
                match self.fast_directions {
                    6 => ask!($rough, false: 4 5),
                    8 => ask!($rough, true: 4 5 6 7),
                    _ => {}
                }
            }};
        }
        if self.has_heights_or_edges {
            ask!(true)
        } else {
            ask!(false)
        }
    }

    /// A step by the [`CellRule`]. `INWARD` asks about the step that arrives at `here` by moving in
    /// `direction`.
    #[inline(always)]
    fn fast_step<const INWARD: bool, const ROUGH: bool>(
        self,
        here: usize,
        offsets: &[isize; 8],
        direction: usize,
        diagonal: bool,
    ) -> Step {
        let beside =
            |direction: usize| here.wrapping_add_signed(offsets[direction ^ usize::from(INWARD)]);
        let index = beside(direction);
        let (from, to) = if INWARD { (index, here) } else { (here, index) };
        // Seen from the far end of a diagonal, the two side cells have changed places.
        let [a, b] = Grid::sides(direction);
        let side = |edge| beside(if INWARD { a + b - edge } else { edge });
        let cost = self
            .cells
            .cost::<ROUGH>(from, to, direction, diagonal, side);
        Step {
            index,
            cost,
            incoming: IncomingStep(direction as u32),
        }
    }
}

impl Mover<'_> {
    #[inline(always)]
    pub fn scan(&self) -> StepScan<'_> {
        let offsets = &self.map.offsets;
        let staggered = self.map.grid.is_staggered();
        StepScan {
            mover: self,
            cells: self.cell_rule(),
            has_heights_or_edges: self.has_heights_or_edges,
            offsets,
            staggered,
            fast_directions: if self.has_fast_path() {
                self.directions
            } else {
                0
            },
        }
    }

    /// Visits every legal step out of a painted cell.
    #[inline(always)]
    pub fn steps_from(&self, from: IndexedCell, visit: impl FnMut(IndexedCell, Cost)) {
        self.each_legal::<false>(from, visit);
    }

    /// Visits every legal step into a painted cell.
    #[inline(always)]
    pub fn steps_into(&self, to: IndexedCell, visit: impl FnMut(IndexedCell, Cost)) {
        self.each_legal::<true>(to, visit);
    }

    #[inline(always)]
    fn each_legal<const INWARD: bool>(
        &self,
        here: IndexedCell,
        mut visit: impl FnMut(IndexedCell, Cost),
    ) {
        let map = self.map;
        self.scan().select::<INWARD, _>(
            here.index,
            &mut (),
            |(), step| (step.cost != NO_STEP) & (!INWARD || map.tiles()[step.index].is_painted()),
            #[inline(always)]
            |(), step| visit(map.frame.at(step.index), step.cost),
        );
    }

    /// The steps that the [`CellRule`] cannot decide. Unless they are known, they are put in `room`.
    #[inline(never)]
    fn listed_steps<'s, const INWARD: bool>(
        &'s self,
        here: usize,
        room: &'s mut SmallVec<[Step; 8]>,
    ) -> &'s [Step] {
        self.known_steps::<INWARD>(here).unwrap_or_else(|| {
            *room = self.new_steps::<INWARD>(here);
            room
        })
    }

    #[inline]
    fn new_steps<const INWARD: bool>(&self, here: usize) -> SmallVec<[Step; 8]> {
        let map = self.map;
        let anchor = map.frame.at(here);
        let rule = self
            .footprint_rule(anchor)
            .filter(|_| self.has_fast_footprint() && !map.tiles()[here].is_irregular());
        let Some(costs) =
            rule.and_then(|rule| rule.costs::<INWARD>(map.grid.side_count(), self.directions))
        else {
            return self.steps_by_the_whole_rule::<INWARD>(here);
        };
        let offsets = &map.offsets[map.grid.parity(anchor.cell)];
        let steps = std::array::from_fn(|direction| Step {
            index: here.wrapping_add_signed(offsets[direction ^ usize::from(INWARD)]),
            cost: costs[direction],
            incoming: IncomingStep(direction as u32),
        });
        SmallVec::from_buf_and_len(steps, self.directions)
    }

    /// The steps, found without any shortcut. A link replaces the ordinary step between the same
    /// cells.
    #[inline(never)]
    pub(super) fn steps_by_the_whole_rule<const INWARD: bool>(
        &self,
        here: usize,
    ) -> SmallVec<[Step; 8]> {
        let map = self.map;
        let here = self.map.frame.at(here);
        let mut steps = SmallVec::new();
        let ends = |other| if INWARD { (other, here) } else { (here, other) };
        let linked: SmallVec<[Cell; 4]> = match (map.tiles()[here.index].is_irregular(), INWARD) {
            (false, _) => SmallVec::new(),
            (true, true) => map.links().leading_to(here.cell).collect(),
            (true, false) => map.links().from(here.cell).map(|(to, _)| to).collect(),
        };
        for direction in 0..self.directions {
            let beside = map.column_beside(here, direction ^ usize::from(INWARD));
            // A large unit needs an opening only to the cells that the step newly covers.
            let is_open = |other| !self.profile.size.is_single() || map.opening(here, other) > 0;
            for other in beside.filter(|&other| is_open(other) && !linked.contains(&other.cell)) {
                let (from, to) = ends(other);
                steps.push(Step {
                    index: other.index,
                    cost: self
                        .step_to_neighbour(from, to, direction)
                        .unwrap_or(NO_STEP),
                    incoming: match from.cell.level == to.cell.level {
                        true => IncomingStep(direction as u32),
                        false => IncomingStep::link_from(from),
                    },
                });
            }
        }
        for other in linked.into_iter().filter_map(|cell| map.locate(cell)) {
            let (from, to) = ends(other);
            if let Ok(cost) = self.follow_link(from, to) {
                steps.push(Step {
                    index: other.index,
                    cost,
                    incoming: IncomingStep::link_from(from),
                });
            }
        }
        if INWARD && map.has_levels() {
            steps.sort_unstable_by_key(|step: &Step| step.incoming);
        }
        steps
    }
}
