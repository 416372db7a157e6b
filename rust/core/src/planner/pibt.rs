//! One tick for every agent at once, by priority inheritance with backtracking (PIBT).
//!
//! Agents choose their next cell in order of priority. An agent that wants an occupied cell makes
//! the holder choose first, and the holder may push another agent in turn. If the holder has
//! nowhere to go, the agent tries the next best cell. A tick costs about one look at each agent's
//! neighbours, however dense the crowd.
//!
//! Two agents that meet in a corridor would push each other back and forth for ever. So one agent
//! backs out to a junction, the other follows, and they pass there. This does not help in a
//! corridor with no junction. PIBT looks only one tick ahead, so `lacam` does the searching and
//! calls PIBT for each tick.

use smallvec::SmallVec;

use super::agent::Agent;
use super::distance_table::Distance;
use super::seeded_rng::SeededRng;
use crate::base::{Cell, Cost};
use crate::grid::{IndexedCell, Size};
use crate::map::Map;
use crate::units::{Forbidden, Stride, Traffic, collisions};

/// The longest chain of pushes, and the longest corridor looked down.
const MAX_DEPTH: usize = 400;
const FAR: Distance = Distance {
    cost: Cost::MAX,
    steps: 0,
};

/// An agent's position, and the cost spent to get there.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub index: u32,
    /// Whether the agent has entered a cell that ends the move.
    pub halted: bool,
    pub spent: Cost,
}

pub(super) type Options = SmallVec<[Place; 9]>;

/// Agents are named by their positions in `agents`, and cells by their slots in the frame.
pub(super) struct Pibt<'s, 'a> {
    agents: &'s [&'a Agent<'a>],
    now: Vec<Place>,
    next: Vec<Option<Place>>,
    /// For each cell of the frame, the agent there now and the agent there on the next tick. A slot
    /// holds the agent's index plus 1, or 0 for nobody.
    here_now: Vec<u32>,
    here_next: Vec<u32>,
    pub rng: SeededRng,
    pub work: u64,
}

/// The agent in a slot of `here_now` or `here_next`.
fn occupant(table: &[u32], index: u32) -> Option<usize> {
    (table[index as usize] as usize).checked_sub(1)
}

impl<'s, 'a> Pibt<'s, 'a> {
    pub fn new(agents: &'s [&'a Agent<'a>], cells: usize) -> Self {
        Self {
            agents,
            now: Vec::new(),
            next: Vec::new(),
            here_now: vec![0; cells],
            here_next: vec![0; cells],
            rng: SeededRng::default(),
            work: 0,
        }
    }

    fn map(&self) -> &'a Map {
        self.agents[0].mover.map
    }

    fn locate(&self, index: u32) -> IndexedCell {
        self.map().frame.at(index as usize)
    }

    /// The distance from a slot to an agent's goal. [`FAR`] if the agent cannot afford the goal
    /// from there.
    fn distance(&mut self, agent: usize, index: u32) -> Distance {
        let located = self.locate(index);
        self.agents[agent]
            .distance(located, &mut self.work)
            .unwrap_or(FAR)
    }

    /// The places where an agent could be on the next tick and still afford the goal, best first.
    pub fn options(&mut self, index: usize, from: Place) -> Options {
        let agent = &self.agents[index];
        let here = self.locate(from.index);
        let mut ranked = SmallVec::<[_; 9]>::new();
        ranked.push((self.distance(index, from.index), from));
        if !from.halted {
            agent.mover.steps_from(here, |to, cost| {
                let open = agent.may_enter(to)
                    && agent
                        .reserved()
                        .spans_from(to.cell, 0)
                        .all(|span| span.id == agent.id);
                let rest = open.then(|| agent.distance(to, &mut self.work)).flatten();
                if let Some(rest) =
                    rest.filter(|rest| agent.budget.allows(here, to, from.spent, cost, rest.cost))
                {
                    let halted = to == agent.goal && agent.halts_on(to);
                    let place = Place {
                        index: to.index as u32,
                        halted,
                        spent: from.spent + cost,
                    };
                    ranked.push((
                        Distance {
                            cost: cost + rest.cost,
                            ..rest
                        },
                        place,
                    ));
                }
            });
        }
        // Equally good cells come in a random order, so that the search does not repeat itself.
        self.rng.shuffle(&mut ranked);
        ranked.sort_by_key(|&(distance, _)| distance);
        for equals in ranked
            .chunk_by_mut(|a, b| a.0 == b.0)
            .filter(|equals| equals.len() > 1)
        {
            self.put_least_hindrance_first(here, equals);
        }
        ranked.into_iter().map(|(_, place)| place).collect()
    }

    /// Sorts steps from `here` by how many of the agents around would still find them in their way.
    fn put_least_hindrance_first(&mut self, here: IndexedCell, steps: &mut [(Distance, Place)]) {
        let Map { grid, frame, .. } = self.map();
        let mut ranked: SmallVec<[_; 9]> = steps.iter().map(|&step| (0, step)).collect();
        for side in 0..grid.side_count() {
            let beside = frame.step(grid, here, side).index as u32;
            if let Some(other) = occupant(&self.here_now, beside) {
                let from_here = self.distance(other, here.index as u32);
                for (hindered, (_, place)) in &mut ranked {
                    *hindered += u8::from(
                        place.index != beside && self.distance(other, place.index) < from_here,
                    );
                }
            }
        }
        ranked.sort_by_key(|&(hindered, _)| hindered);
        for (step, (_, sorted)) in steps.iter_mut().zip(ranked) {
            *step = sorted;
        }
    }

    /// The places after one tick in which the `fixed` steps are taken and the rest go in `order`.
    pub fn tick(
        &mut self,
        now: &[Place],
        order: &[u32],
        mut fixed: impl Iterator<Item = (usize, Place)>,
    ) -> Option<Vec<Place>> {
        // Only the slots used on the last tick are cleared, since the map may be huge.
        for (place, next) in self.now.iter().zip(&self.next) {
            self.here_now[place.index as usize] = 0;
            self.here_next[next.unwrap_or(*place).index as usize] = 0;
        }
        now.clone_into(&mut self.now);
        self.next = vec![None; now.len()];
        for (agent, place) in now.iter().enumerate() {
            self.here_now[place.index as usize] = agent as u32 + 1;
        }
        self.work += now.len() as u64;
        let placed = fixed.all(|(agent, place)| self.try_take(agent, place))
            && order
                .iter()
                .all(|&agent| self.next[agent as usize].is_some() || self.push(agent as usize, 0));
        // A failed push can leave two agents on the same cell, if either was fixed there.
        let places: Vec<_> = self
            .next
            .iter()
            .copied()
            .collect::<Option<_>>()
            .filter(|_| placed)?;
        places
            .iter()
            .enumerate()
            .all(|(agent, place)| occupant(&self.here_next, place.index) == Some(agent))
            .then_some(places)
    }

    fn take(&mut self, agent: usize, place: Place) {
        self.next[agent] = Some(place);
        self.here_next[place.index as usize] = agent as u32 + 1;
    }

    /// Takes a place, unless the step would share a cell, swap with the holder or cross a diagonal.
    fn try_take(&mut self, agent: usize, place: Place) -> bool {
        let map = self.map();
        let stride = Stride {
            from: self.locate(self.now[agent].index).cell,
            to: self.locate(place.index).cell,
            size: Size::ONE,
        };
        let mut is_free = true;
        collisions(
            &map.grid,
            &*self,
            (agent, stride),
            Forbidden::ALL,
            |_, _| is_free = false,
        );
        if is_free {
            self.take(agent, place);
        }
        is_free
    }

    /// Finds an agent's next place, and pushes away whoever is there. False if the agent must stay.
    fn push(&mut self, agent: usize, depth: usize) -> bool {
        let origin = self.now[agent];
        // Most of a crowd is home for most of the search, and has nothing to decide.
        if origin.index as usize == self.agents[agent].goal.index && self.try_take(agent, origin) {
            return true;
        }
        let mut options = if depth < MAX_DEPTH {
            self.options(agent, origin)
        } else {
            Options::new()
        };
        let partner = options
            .first()
            .and_then(|best| self.swap_partner(agent, best.index));
        // To swap, the agent backs away from the goal, so the worst cell is tried first.
        if partner.is_some() {
            options.reverse();
        }
        for (rank, place) in options.into_iter().enumerate() {
            if !self.try_take(agent, place) {
                continue;
            }
            let holder =
                occupant(&self.here_now, place.index).filter(|&holder| self.next[holder].is_none());
            if holder.is_some_and(|holder| !self.push(holder, depth + 1)) {
                continue;
            }
            // The partner follows into the cell that the agent has left.
            if let Some(partner) =
                partner.filter(|&partner| rank == 0 && self.next[partner].is_none())
                && let Some(&after) = self
                    .options(partner, self.now[partner])
                    .iter()
                    .find(|after| after.index == origin.index)
            {
                self.try_take(partner, after);
            }
            return true;
        }
        self.take(agent, origin);
        false
    }

    /// The neighbour that has to change places with `agent`, whose best cell is `wanted`.
    fn swap_partner(&mut self, agent: usize, wanted: u32) -> Option<usize> {
        let origin = self.now[agent].index;
        if wanted == origin {
            return None;
        }
        let ahead = occupant(&self.here_now, wanted).filter(|&other| self.next[other].is_none());
        let partner = ahead
            .filter(|&other| self.must_swap(agent, other, origin, wanted))
            .or_else(|| {
                let beside = self
                    .neighbours(agent, origin)
                    .into_iter()
                    .filter(|&cell| cell != wanted);
                let behind: SmallVec<[_; 8]> = beside
                    .filter_map(|cell| occupant(&self.here_now, cell))
                    .collect();
                behind
                    .into_iter()
                    .find(|&other| self.must_swap(other, agent, origin, wanted))
            })?;
        self.reaches_junction(agent, wanted, origin)
            .then_some(partner)
    }

    /// Whether pushing `pushed` on from `front` only drives `pushed` down a corridor, with no way
    /// to its goal but back.
    fn must_swap(&mut self, pusher: usize, pushed: usize, mut back: u32, mut front: u32) -> bool {
        while self.distance(pusher, front) < self.distance(pusher, back) {
            match *self.exits(pusher, back, front) {
                [] => break,
                [only] => (back, front) = (front, only),
                _ => return false,
            }
        }
        let pusher_insists = back as usize == self.agents[pusher].goal.index
            || self.distance(pusher, front) < self.distance(pusher, back);
        pusher_insists && self.distance(pushed, back) < self.distance(pushed, front)
    }

    /// Whether going from `back` to `front` and on leads to a place where two can pass.
    fn reaches_junction(&mut self, agent: usize, mut back: u32, mut front: u32) -> bool {
        let first = back;
        for _ in 0..MAX_DEPTH {
            match *self.exits(agent, back, front) {
                [only] if only != first => (back, front) = (front, only),
                [_, _, ..] => return true,
                _ => break,
            }
        }
        false
    }

    /// The ways on from `front`, leaving out dead ends where an agent is already home.
    fn exits(&mut self, agent: usize, back: u32, front: u32) -> SmallVec<[u32; 8]> {
        self.work += 1;
        let mut exits = self.neighbours(agent, front);
        exits.retain(|&mut cell| {
            let home = occupant(&self.here_now, cell)
                .is_some_and(|other| self.agents[other].goal.index == cell as usize);
            cell != back && !(home && self.neighbours(agent, cell).len() == 1)
        });
        exits
    }

    /// The slots that an agent could step to from `index` if nobody else were moving.
    fn neighbours(&self, agent: usize, index: u32) -> SmallVec<[u32; 8]> {
        let agent = &self.agents[agent];
        let mut cells = SmallVec::new();
        agent.mover.steps_from(self.locate(index), |to, _| {
            cells.extend(agent.may_enter(to).then_some(to.index as u32))
        });
        cells
    }
}

impl Traffic for Pibt<'_, '_> {
    type Id = usize;

    fn before(&self, cell: Cell) -> Option<usize> {
        occupant(&self.here_now, self.map().frame.place(cell).index as u32)
    }

    fn after(&self, cell: Cell) -> Option<usize> {
        occupant(&self.here_next, self.map().frame.place(cell).index as u32)
    }

    /// Whoever passes a corner starts on one of the four cells around it.
    fn passing(&self, corner: Cell) -> Option<usize> {
        let map = self.map();
        map.grid.around_corner(corner).into_iter().find_map(|cell| {
            let agent = occupant(&self.here_now, map.frame.locate(cell)?.index as u32)?;
            let next = self.locate(self.next[agent]?.index);
            (map.grid.corner(cell, next.cell) == Some(corner)).then_some(agent)
        })
    }
}
