//! The core's tests: random boards against a naive model that shares no code with it, and fixed cases.

mod batches;
mod commands;
mod generate;
mod model;
mod naive;
mod plans;
mod reasons;
mod released_api;
mod saves;
mod search;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run. `PROPTEST_CASES` asks for more.
fn cases(count: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|text| text.parse().ok()).unwrap_or(count);
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
