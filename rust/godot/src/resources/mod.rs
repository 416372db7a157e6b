//! Settings that can be edited in the inspector. They are only read, as Dictionaries are, when
//! given.

mod accessors;
mod mapping;
mod profile;
mod rules;

pub use mapping::TerrainMapping;
pub use profile::MovementProfile;
pub use rules::MovementRules;
