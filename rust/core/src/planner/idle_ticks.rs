//! Taking the ticks on which nobody moves out of a finished plan.
//!
//! Repairs add random waits, and a wait can outlive the conflict that it was for. If every agent
//! waits on the same tick, dropping that tick keeps them in step with one another, so it cannot
//! make them collide. It can still make one meet a reserved route, which is why that is checked.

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
    // Later ticks go first, so that the earlier ones keep their numbers.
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
