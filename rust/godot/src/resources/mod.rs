//! Settings that can be edited in the inspector. Like a Dictionary, a Resource is read only at the
//! call that receives it.

mod accessors;
mod mapping;
mod profile;
mod rules;

pub use mapping::TerrainMapping;
pub use profile::MovementProfile;
pub use rules::MovementRules;
