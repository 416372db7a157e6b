//! What the whole step rule has said of the irregular cells of a map with levels.
//!
//! The whole rule is some twenty times slower than the fast path, and a fifth of a building's cells
//! need the whole rule. So the answers are kept until the map is edited. They are worked out one
//! cell at a time, as searches come to ask, so an edit never causes a stall.

use std::sync::{Arc, OnceLock};

use super::scanned_step::Step;
use super::shortcuts::CacheKey;
use crate::map::Map;
use crate::settings::{MoveRules, Profile};

/// The slots whose room is set aside together.
const CHUNK: usize = 64;

/// For a slot, the steps out and the steps in.
type BothWays = [OnceLock<Box<[Step]>>; 2];

/// The cached steps of the movers that share a [`CacheKey`] and pay no tolls.
pub(super) struct KnownSteps {
    key: CacheKey,
    chunks: Vec<OnceLock<Box<[BothWays; CHUNK]>>>,
}

impl KnownSteps {
    pub fn of(map: &Map, profile: &Arc<Profile>, rules: &MoveRules) -> Arc<Self> {
        let is_ours = |known: &Self| known.key.matches(profile, rules);
        let chunk_count = map.frame.len().div_ceil(CHUNK);
        map.known_steps.find_or_insert(is_ours, || Self {
            key: CacheKey::new(profile, rules),
            chunks: Vec::from_iter(std::iter::repeat_with(OnceLock::new).take(chunk_count)),
        })
    }

    #[inline]
    pub fn at<const INWARD: bool>(
        &self,
        slot: usize,
        work_out: impl FnOnce() -> Box<[Step]>,
    ) -> &[Step] {
        let empty = || Box::new(std::array::from_fn(|_| BothWays::default()));
        let chunk = self.chunks[slot / CHUNK].get_or_init(empty);
        chunk[slot % CHUNK][usize::from(INWARD)].get_or_init(work_out)
    }
}
