//! A depth-first search over whole configurations (LaCAM), for when routing in turn fails.
//!
//! A configuration is the position of every agent at one tick. A configuration has far too many
//! successors to list, so they are generated on demand. The first successor is whatever [`Pibt`]
//! does unaided, which is usually good. Each time the search comes back to a configuration, the
//! search fixes more steps (of one agent, then of two, and so on) and lets PIBT fill in the rest.
//! In the end every successor is tried.
//!
//! LaCAM solves dense crowds and corridors that defeat routing in turn. The paths wander, and need
//! improving afterwards. Proving that no plan exists would mean visiting every configuration, so
//! the work is capped.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::agent::Agent;
use super::pibt::{Pibt, Place};
use crate::base::{Cell, UnitId, limits};
use crate::map::Map;
use crate::units::trimmed;

/// The work charged for each successor, on top of the agents' steps.
const WORK_PER_TRY: u64 = 4;
/// On meeting a known configuration, the search restarts with odds of 1 in this many. A restart
/// gets the search out of a deep rut.
const RESTART_ODDS: usize = 1000;

/// An agent's fixed step, added to the fixed steps of `parent`.
#[derive(Clone, Copy)]
struct Constraint {
    parent: Option<u32>,
    depth: u32,
    place: Place,
}

/// A configuration that has been reached.
struct Node {
    places: Vec<Place>,
    /// The ticks since each agent was last on its goal.
    waited: Vec<u16>,
    /// Longest waiting first.
    order: Vec<u32>,
    /// The sets of fixed steps still to be tried here. Each set is the index of its last
    /// constraint.
    untried: VecDeque<Option<u32>>,
    /// The nodes reached from this node in a single tick.
    successors: Vec<u32>,
    parent: usize,
}

/// A timed path for each unit.
pub(super) type Paths = FxHashMap<UnitId, Vec<Cell>>;

/// Why a search failed to bring every agent to the goal.
pub(super) enum Failure {
    /// The search ran out of configurations. A plan may still exist: each configuration is tried at
    /// a single price, and cells reserved by other units are avoided at every tick.
    Exhausted,
    OutOfWork,
}

impl Node {
    fn new(agents: &[&Agent], places: Vec<Place>, before: &[u16], parent: usize) -> Self {
        let home = |agent: usize| places[agent].index as usize == agents[agent].goal.index;
        let waited: Vec<_> = (0..agents.len())
            .map(|agent| {
                if home(agent) {
                    0
                } else {
                    before[agent].saturating_add(1)
                }
            })
            .collect();
        let mut order: Vec<_> = (0..agents.len() as u32).collect();
        order.sort_by_key(|&agent| {
            Reverse((
                waited[agent as usize],
                agents[agent as usize].errand.lone_cost,
            ))
        });
        Self {
            places,
            waited,
            order,
            untried: VecDeque::from([None]),
            successors: Vec::new(),
            parent,
        }
    }

    /// The key that identifies a configuration. The cost so far is left out, since otherwise hardly
    /// any two configurations would be equal.
    fn key(places: &[Place]) -> Box<[u32]> {
        places
            .iter()
            .map(|place| place.index << 1 | u32::from(place.halted))
            .collect()
    }
}

/// Moves single-cell agents to their goals. `max_work` counts agent-steps and bounds memory too.
pub(super) fn search<'a>(
    map: &'a Map,
    agents: &[&'a Agent<'a>],
    max_work: u64,
) -> Result<Paths, Failure> {
    let mut pibt = Pibt::new(agents, map.frame.len());
    let start: Vec<_> = agents
        .iter()
        .map(|agent| Place {
            index: agent.start.index as u32,
            halted: false,
            spent: 0,
        })
        .collect();
    let mut known = FxHashMap::from_iter([(Node::key(&start), 0)]);
    let mut nodes = vec![Node::new(agents, start, &vec![0; agents.len()], 0)];
    let mut constraints = Vec::<Constraint>::new();
    let mut stack = vec![0];

    while let Some(&current) = stack.last() {
        if pibt.work >= max_work || agents.first().is_some_and(|agent| agent.is_cancelled()) {
            return Err(Failure::OutOfWork);
        }
        let node = &mut nodes[current];
        if node.waited.iter().all(|&ticks| ticks == 0) {
            return paths(agents, &nodes, current).ok_or(Failure::OutOfWork);
        }
        let Some(tried) = node.untried.pop_front() else {
            stack.pop();
            continue;
        };
        pibt.work += WORK_PER_TRY;
        // Each way to fix one more agent's step is queued for a later visit.
        let depth = tried.map_or(0, |index| constraints[index as usize].depth);
        if let Some(&agent) = node.order.get(depth as usize) {
            let mut options = pibt.options(agent as usize, node.places[agent as usize]);
            pibt.rng.shuffle(&mut options);
            for place in options {
                node.untried.push_back(Some(constraints.len() as u32));
                constraints.push(Constraint {
                    parent: tried,
                    depth: depth + 1,
                    place,
                });
            }
        }

        let lookup = |index: Option<u32>| index.map(|index| constraints[index as usize]);
        let chain = std::iter::successors(lookup(tried), |constraint| lookup(constraint.parent));
        let fixed = chain.map(|constraint| {
            (
                node.order[constraint.depth as usize - 1] as usize,
                constraint.place,
            )
        });
        let Some(places) = pibt.tick(&node.places, &node.order, fixed) else {
            continue;
        };
        let fresh = nodes.len();
        let next = *known.entry(Node::key(&places)).or_insert(fresh);
        nodes[current].successors.push(next as u32);
        if next == fresh {
            nodes.push(Node::new(agents, places, &nodes[current].waited, current));
        }
        stack.push(if next != fresh && pibt.rng.below(RESTART_ODDS) == 0 {
            0
        } else {
            next
        });
    }
    Err(Failure::Exhausted)
}

/// The agents' paths along the shortest known chain of nodes to `goal`. If those paths break a
/// budget, the chain by which the search first found `goal` is used.
fn paths(agents: &[&Agent], nodes: &[Node], goal: usize) -> Option<Paths> {
    let mut shortest = vec![usize::MAX; nodes.len()];
    let mut frontier = VecDeque::from([0]);
    while let Some(node) = frontier.pop_front() {
        for next in nodes[node].successors.iter().map(|&next| next as usize) {
            if shortest[next] == usize::MAX {
                shortest[next] = node;
                frontier.push_back(next);
            }
        }
    }
    [shortest, nodes.iter().map(|node| node.parent).collect()]
        .into_iter()
        .find_map(|parents| {
            let chain: Vec<_> =
                std::iter::successors(Some(goal), |&node| (node != 0).then(|| parents[node]))
                    .collect();
            limits::TICKS.check(chain.len() as u64 - 1).ok()?;
            let path = |(index, agent): (usize, &&Agent)| {
                let cell = |&node: &usize| {
                    agent
                        .mover
                        .map
                        .frame
                        .at(nodes[node].places[index].index as usize)
                        .cell
                };
                let path = trimmed(&chain.iter().rev().map(cell).collect::<Vec<_>>()).to_vec();
                agent.score(&path).map(|_| (agent.id, path))
            };
            agents.iter().enumerate().map(path).collect()
        })
}
