//! What a game can configure: the rules of a board, and the profile of a unit.
//!
//! Each key is declared once, in a `settings!` table. The declaration gives the key a default, a
//! place in the save, and an entry in the list that the Godot binding reads and describes.

mod keys;
mod profile;
mod rules;

pub use keys::{Choice, Setting, Settings};
pub use profile::Profile;
pub use rules::{
    Ambush, Diagonals, Distance, LastStep, MoveRules, Relation, Rules, SightRules, TurnOrder,
    TurnRules, ZoneOfControl,
};
