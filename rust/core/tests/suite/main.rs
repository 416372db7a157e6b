//! The core's tests: random boards against a naive model that shares no code with it, and fixed
//! cases.

mod aiming;
mod batches;
mod caches;
mod cases;
mod commands;
mod convert;
mod feeds;
mod fog;
mod generate;
mod groups;
mod history;
mod model;
mod naive;
mod plan_quality;
mod plans;
mod play;
mod pushes;
mod reasons;
mod saves;
mod search;
mod sight;
mod trips;
mod turns;
mod vision;

use cases::cases;
