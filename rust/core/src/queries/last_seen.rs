//! Trips that keep clear of the units which a team has lost sight of.
//!
//! Without this, a unit would turn back as soon as the enemy in its way was out of sight, see the
//! enemy again, and go to and fro for ever.

use crate::base::Result;
use crate::rules::Actor;

/// Plans with each remembered unit standing where it was last seen. If the `shortfall` is then
/// worse than with all remembered units ignored, as few as possible are ignored, oldest first.
///
/// Remembered units only ever stand in the way, so a planned move is also legal without them. The
/// move's price may be lower, so the caller must quote the move again.
pub(super) fn around_last_seen<T>(
    actor: &Actor,
    plan: impl Fn(&Actor) -> Result<T>,
    shortfall: impl Fn(&T) -> u64,
) -> Result<T> {
    let count = actor.view.last_seen_count();
    let ignoring = |oldest| {
        let view = &actor.view;
        view.among_last_seen(oldest, |view| plan(&Actor::new(view, actor.id)?))
    };
    let gap = |planned: &Result<T>| planned.as_ref().map_or(u64::MAX, &shortfall);
    let wary = ignoring(0);
    if count == 0 || gap(&wary) == 0 {
        return wary;
    }
    let mut best = ignoring(count);
    let least = gap(&best);
    if least == u64::MAX {
        return best;
    }
    if gap(&wary) <= least {
        return wary;
    }
    let (mut too_few, mut enough) = (0, count);
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        match ignoring(middle) {
            planned if gap(&planned) <= least => (enough, best) = (middle, planned),
            _ => too_few = middle,
        }
    }
    best
}
