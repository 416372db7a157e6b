//! One agent's best path among moving obstacles, by safe-interval path planning (SIPP).
//!
//! The booked paths cut each cell's time into free intervals. An agent that arrives early in an
//! interval can wait there, and so can do whatever a later arrival could. The search therefore
//! needs only a few labels for each interval, rather than a label for each tick: the best-scoring
//! arrival, and some arrivals that are earlier or have spent less. The search ends in the goal's
//! last interval, where the agent can stay for ever.

use super::agent::Agent;
use super::booking::Booking;
use crate::base::{COST_ONE, Cell, Cost, limits};
use crate::grid::IndexedCell;
use crate::search::{CostsToward, Frontier};
use crate::units::{FOREVER, Span, Timeline};

/// How many arrivals an interval keeps besides the best-scoring, for being earlier or cheaper.
const ALTERNATIVES: usize = 3;
/// The most labels in a search. This bounds the search's time and memory.
const MAX_LABELS: usize = 2_000_000;
/// The geometric estimate is raised by one part in this many. The search then finds a path sooner,
/// though the path may rarely have an extra step.
const HASTE: Cost = 8;
const NONE: u32 = u32::MAX;

/// How a search estimates the cost still to come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guide {
    /// By geometry or, where geometry is far too low, by a temporary flood.
    Approximate,
    /// By true distance, which pays off when an agent is routed many times.
    Exact,
}

/// When a search gives up.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// A path must score less than this.
    pub score: Cost,
    /// The most cells to expand.
    pub work: u64,
}

/// A way of arriving in a free interval of a cell.
#[derive(Clone, Copy, Default)]
struct Label {
    place: IndexedCell,
    tick: u32,
    /// The last tick of the interval. This tick identifies the interval.
    until: u32,
    score: Cost,
    /// The score without the waits: what action points pay for.
    spent: Cost,
    /// The estimated score of the best path through this label.
    least: Cost,
    parent: u32,
    /// The previous label on the same cell.
    sibling: u32,
    superseded: bool,
    /// Whether the label has been expanded once, so only the steps that raise the estimate are
    /// left.
    resumed: bool,
}

impl Label {
    /// The last tick at which a step from here can arrive.
    fn last_arrival(&self) -> u32 {
        self.until.saturating_add(1).min(limits::TICKS.max as u32)
    }

    fn beats(&self, other: &Self, query: &Query) -> bool {
        self.tick <= other.tick
            && self.score + Cost::from(other.tick - self.tick) * query.agent.wait <= other.score
            && (!query.thrifty || self.spent <= other.spent)
    }
}

#[derive(Default)]
pub(super) struct Sipp {
    labels: Vec<Label>,
    /// For each cell of the frame, the index of the latest label plus 1, or 0 for none.
    latest: Vec<u32>,
    open: Frontier,
    /// Cells expanded by all searches so far.
    pub work: u64,
}

/// The holds on any cell of the agent's footprint at `anchor`, in order of their first tick.
#[inline(always)]
fn holds<'t>(
    agent: &Agent,
    timelines: [&'t Timeline; 2],
    anchor: Cell,
    merged: &'t mut Vec<Span>,
) -> &'t [Span] {
    let grid = &agent.mover.map.grid;
    let size = agent.errand.actor.unit.size();
    if size.is_single() && timelines[1].is_empty() {
        return timelines[0].stored_spans(anchor);
    }
    merged.clear();
    for cell in grid.footprint(anchor, size) {
        merged.extend(
            timelines
                .iter()
                .flat_map(|timeline| timeline.spans_from(cell, 0))
                .filter(|span| span.id != agent.id),
        );
    }
    merged.sort_unstable_by_key(|span| span.first);
    merged
}

/// The first and last tick of each gap between holds.
#[inline]
fn free_intervals(holds: &[Span]) -> impl Iterator<Item = (u32, u32)> {
    let mut free_from = 0_u64;
    let end_of_time = u64::from(FOREVER) + 1;
    let holds = holds
        .iter()
        .map(|span| (u64::from(span.first), u64::from(span.last)));
    holds
        .chain([(end_of_time, end_of_time)])
        .filter_map(move |(first, last)| {
            let gap = (free_from < first).then(|| (free_from as u32, (first - 1) as u32));
            free_from = free_from.max(last + 1);
            gap
        })
}

/// What stays the same throughout one search.
struct Query<'q, 'a> {
    agent: &'q Agent<'a>,
    timelines: [&'q Timeline; 2],
    guide: Guide,
    flood: Option<CostsToward>,
    bound: Cost,
    /// The tick from which the goal is never held again.
    goal_free_at: u32,
    /// What a step of the lone route costs on average.
    pace: Cost,
    /// Whether action points are so short that an arrival is worth keeping just for having spent
    /// less.
    thrifty: bool,
    /// Whether any step can be diagonal.
    slants: bool,
}

impl Query<'_, '_> {
    /// The cost of waiting until the goal's last visitor has left. The number of steps to come is
    /// guessed from their cost.
    ///
    /// The guess is exact where all steps cost the same. Elsewhere a true bound would be so low
    /// that searches would cover the map.
    #[inline(always)]
    fn waiting(&self, tick: u32, to_come: Cost) -> Cost {
        match self.goal_free_at.saturating_sub(tick) {
            0 => 0,
            early => {
                Cost::from(early).saturating_sub(to_come.div_ceil(self.pace)) * self.agent.wait
            }
        }
    }

    /// The first tick at which a step from `from` can enter a free interval of `to`.
    #[inline(always)]
    fn arrival(&self, from: &Label, to: Cell, (first, last): (u32, u32)) -> Option<u32> {
        let track = self.agent.track(&[]);
        let origin = from.place.cell;
        let diagonal = self.slants && track.grid.corner(origin, to).is_some();
        let crosses = |timeline: &Timeline, tick| {
            !timeline.is_empty()
                && timeline
                    .crossed(&track, [origin, to], tick, |_| true)
                    .is_some()
        };
        let is_clear = |&tick: &u32| {
            // A head-on meeting needs one cell to have just been left, and the other to be wanted
            // at once.
            let may_swap = tick == first && tick > from.until;
            !((diagonal || may_swap)
                && self
                    .timelines
                    .iter()
                    .any(|timeline| crosses(timeline, tick)))
        };
        (first.max(from.tick + 1)..last.min(from.last_arrival()) + 1).find(is_clear)
    }
}

impl Sipp {
    /// The best path found that avoids `booked`, is affordable and within `limits`.
    pub fn search(
        &mut self,
        agent: &Agent,
        booked: &Timeline,
        guide: Guide,
        limits: Limits,
    ) -> Option<Booking> {
        let mover = &agent.mover;
        let timelines = [booked, agent.reserved()];
        let mut merged = Vec::new();
        let last_gap = free_intervals(holds(agent, timelines, agent.goal.cell, &mut merged))
            .find(|gap| gap.1 == FOREVER)?;
        let first_gap = free_intervals(holds(agent, timelines, agent.start.cell, &mut merged))
            .find(|gap| gap.0 == 0)?;
        let query = Query {
            agent,
            timelines,
            guide,
            bound: limits.score,
            goal_free_at: last_gap.0,
            flood: (guide == Guide::Approximate)
                .then(|| agent.flood_if_worthwhile(&mut self.work))
                .flatten(),
            pace: (agent.errand.lone_cost / agent.lone_steps().max(1)).max(1),
            thrifty: agent.budget.most < 2 * agent.errand.lone_cost + 16 * COST_ONE,
            slants: mover.rules.allow_diagonals() || !mover.map.links().is_empty(),
        };

        self.reset(mover.map.frame.len());
        self.offer(
            Label {
                place: agent.start,
                until: first_gap.1,
                parent: NONE,
                ..Label::default()
            },
            0,
            &query,
        );
        let last_work = self.work.saturating_add(limits.work);
        while self.labels.len() < MAX_LABELS
            && self.work < last_work
            && let Some(index) = self.open.pop()
        {
            let from = self.labels[index as usize];
            if from.place == agent.goal && from.until == FOREVER {
                return Some(Booking {
                    path: self.path(index),
                    score: from.score,
                });
            }
            let halted =
                from.place == agent.goal && from.parent != NONE && agent.halts_on(from.place);
            if !from.superseded && !halted {
                self.expand(&query, index, &mut merged);
            }
        }
        None
    }

    /// Offers a label's steps. Steps that raise the estimate are seldom needed, so they are put off
    /// until a second visit.
    #[inline(always)]
    fn expand(&mut self, query: &Query, index: u32, merged: &mut Vec<Span>) {
        let agent = query.agent;
        let from = self.labels[index as usize];
        let mut put_off = (Cost::MAX, 0);
        self.work += 1;
        agent.mover.steps_from(
            from.place,
            #[inline(always)]
            |place, cost| {
                let to_come = match (query.guide, &query.flood) {
                    (Guide::Approximate, None) => Some(agent.geometry.cost(place.cell)),
                    (Guide::Approximate, Some(flood)) => Some(flood.from(place)),
                    (Guide::Exact, _) => agent
                        .distance(place, &mut self.work)
                        .map(|distance| distance.cost),
                };
                let spent = from.spent + cost;
                let Some(to_come) = to_come.filter(|&to_come| {
                    agent
                        .budget
                        .allows(from.place, place, from.spent, cost, to_come)
                }) else {
                    return;
                };
                let to_come = if query.guide == Guide::Approximate && query.flood.is_none() {
                    to_come + to_come / HASTE
                } else {
                    to_come
                };
                let strays = from.score + cost + to_come > from.least;
                if strays && !from.resumed {
                    put_off = put_off.min((from.score + cost + to_come, to_come));
                }
                if strays != from.resumed || !agent.may_enter(place) {
                    return;
                }
                let gaps = free_intervals(holds(agent, query.timelines, place.cell, merged));
                for gap in gaps.take_while(|gap| gap.0 <= from.last_arrival()) {
                    let Some(tick) = query.arrival(&from, place.cell, gap) else {
                        continue;
                    };
                    let score = from.score + Cost::from(tick - from.tick - 1) * agent.wait + cost;
                    let least = score + to_come + query.waiting(tick, to_come);
                    if least < query.bound {
                        let label = Label {
                            place,
                            tick,
                            until: gap.1,
                            score,
                            spent,
                            least,
                            parent: index,
                            ..Label::default()
                        };
                        self.offer(label, to_come, query);
                    }
                }
            },
        );
        if put_off.0 < query.bound {
            self.labels[index as usize].resumed = true;
            self.open.push(put_off.0, put_off.1, index);
        }
    }

    fn reset(&mut self, cells: usize) {
        if self.latest.is_empty() {
            self.latest = vec![0; cells];
        }
        for label in self.labels.drain(..) {
            self.latest[label.place.index] = 0;
        }
        self.open.clear();
    }

    /// Queues a label unless the interval already has better labels.
    #[inline(always)]
    fn offer(&mut self, label: Label, to_come: Cost, query: &Query) {
        let sibling = self.latest[label.place.index].wrapping_sub(1);
        let mut next = sibling;
        let mut better = 0;
        while let Some(other) = self.labels.get_mut(next as usize) {
            next = other.sibling;
            if other.until != label.until || other.superseded {
                continue;
            }
            better += usize::from(other.score <= label.score);
            if other.beats(&label, query) || better > ALTERNATIVES {
                return;
            }
            other.superseded = label.beats(other, query);
        }
        let index = self.labels.len() as u32;
        self.labels.push(Label { sibling, ..label });
        self.latest[label.place.index] = index + 1;
        self.open.push(label.least, to_come, index);
    }

    fn path(&self, end: u32) -> Vec<Cell> {
        let mut label = &self.labels[end as usize];
        let mut path = vec![label.place.cell; label.tick as usize + 1];
        while let Some(parent) = self.labels.get(label.parent as usize) {
            path[parent.tick as usize..label.tick as usize].fill(parent.place.cell);
            label = parent;
        }
        path
    }
}
