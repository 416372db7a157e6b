//! Taking the ticks on which nobody moves out of a finished plan.
//!
//! Repairs add random waits, and a wait can remain after the conflict is gone. If every agent waits
//! on the same tick, dropping the tick keeps the agents in step, so they cannot collide with each
//! other. An agent could still meet a reserved route, so reserved routes are checked.

use super::agent::Agent;
use crate::base::Cell;

/// `paths` has a timed path for each agent.
pub(super) fn remove(agents: &[Agent], paths: &mut [Vec<Cell>]) {
    let mut is_idle = vec![true; paths.iter().map(Vec::len).max().unwrap_or(0)];
    for path in paths.iter() {
        for (tick, &cell) in path.iter().enumerate() {
            is_idle[tick] &= tick > 0 && cell == path[tick - 1];
        }
    }
    // Later ticks are removed first, so the earlier ticks keep their numbers.
    let mut end = is_idle.len();
    for run in is_idle.chunk_by(|a, b| a == b).rev() {
        let start = end - run.len();
        let without_run = |path: &Vec<Cell>| {
            let length = path.len();
            [&path[..start.min(length)], &path[end.min(length)..]].concat()
        };
        if run[0] {
            let shorter: Vec<_> = paths.iter().map(without_run).collect();
            let is_clear = |(agent, path): (&Agent, &Vec<Cell>)| {
                path.len() <= start || agent.reserved().check(agent.track(path)).is_ok()
            };
            if agents.iter().zip(&shorter).all(is_clear) {
                paths.clone_from_slice(&shorter);
            }
        }
        end = start;
    }
}
