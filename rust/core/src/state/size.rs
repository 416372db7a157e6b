//! Keeps every board small enough to save.
//!
//! The limit on a map's area fixes the worst case for the cells and the layers drawn over them.
//! Everything that a save lists item by item is counted here instead, at the largest possible size.
//! A write that could pass [`limits::CONTENTS`] is refused, so saving never has to fail.

use super::change::Change;
use super::state::State;
use crate::base::{Result, limits};
use crate::data::entry_bytes;
use crate::settings::{Relation, Rules};
use crate::units::Unit;

const RELATION_BYTES: u64 = 60;
const HIDDEN_BYTES: u64 = 23;
const TEAM_BYTES: u64 = 48;
const EXPLORED_BYTES: u64 = 72;

impl State {
    /// The total that [`limits::CONTENTS`] bounds.
    fn contents_bytes(&self) -> u64 {
        // Every field is named, so a new field does not compile until the field is counted.
        let Self {
            map,
            rules,
            relations,
            roster,
            hiding,
            data,
            explored,
            found,
            last_seen,
            beliefs,
            unseen_teams,
            highest_lost_ids,
            has_play_begun: _,
            team_maps: _,
            turn: _,
            highest_id: _,
            vision: _,
            bounds: _,
            revision: _,
            data_writes: _,
        } = self;
        map.palette.saved_bytes()
            + map.edges().palette.saved_bytes()
            + map.links().saved_bytes()
            + rules.saved_bytes()
            + RELATION_BYTES * relations.len() as u64
            + roster.saved_bytes()
            + HIDDEN_BYTES * (hiding.len() + found.len()) as u64
            + last_seen.saved_bytes()
            + beliefs.saved_bytes()
            + data.saved_bytes()
            + EXPLORED_BYTES * explored.piece_count() as u64
            + TEAM_BYTES * (unseen_teams.len() + highest_lost_ids.len()) as u64
    }

    /// Refuses a state past the limit. This check is for a state that is already fully built.
    pub fn check_size(&self) -> Result<()> {
        limits::CONTENTS.check(self.contents_bytes())
    }

    /// Refuses changes that could take the board past the limit. Changes that add nothing are
    /// always allowed.
    pub fn check_growth<'c>(&self, changes: impl IntoIterator<Item = &'c Change>) -> Result<()> {
        match changes.into_iter().map(|change| self.growth(change)).sum() {
            0 => Ok(()),
            growth => limits::CONTENTS.check(self.contents_bytes() + growth),
        }
    }

    /// An upper bound on the bytes a change adds to a save.
    fn growth(&self, change: &Change) -> u64 {
        match change {
            Change::Unit(id, new) => {
                let bytes = |unit: Option<&Unit>| unit.map_or(0, Unit::saved_bytes);
                bytes(new.as_ref()).saturating_sub(bytes(self.roster.get(*id)))
            }
            Change::Rules(new) => Rules::saved_bytes(new).saturating_sub(self.rules.saved_bytes()),
            Change::Ground(_, ground) | Change::Link(.., ground) => {
                ground.as_ref().map_or(0, |new| new.saved_bytes())
            }
            Change::Edge(_, _, edge) => edge.as_ref().map_or(0, |new| new.ground.saved_bytes()),
            Change::Hidden(.., is_on) | Change::Found(.., is_on) => {
                u64::from(*is_on) * HIDDEN_BYTES
            }
            Change::LastSeen(.., entry) => {
                entry.as_ref().map_or(0, |entry| entry.unit.saved_bytes())
            }
            Change::Belief(_, belief) => belief.as_ref().map_or(0, |belief| belief.saved_bytes()),

            Change::Relation(_, new) => u64::from(*new != Relation::Enemy) * RELATION_BYTES,
            Change::Data(owner, key, new) => entry_bytes(key, new.as_ref())
                .saturating_sub(entry_bytes(key, self.data.get(*owner, key))),
            Change::Patch(owner, key, patch) => {
                let patched = self.data.get(*owner, key).map(|old| patch.apply(old));
                self.growth(&Change::Data(*owner, key.clone(), patched))
            }
            Change::Explored(team, first, _) => {
                u64::from(self.explored.bits(*team, *first) == 0) * EXPLORED_BYTES
            }
            Change::UnseenTeam(..) | Change::HighestLostId(..) => TEAM_BYTES,
            Change::Height(..)
            | Change::Base(..)
            | Change::Blocked(..)
            | Change::Wall(..)
            | Change::Bounds(_)
            | Change::Turn(_)
            | Change::PlayBegun(_)
            | Change::HighestId(_) => 0,
        }
    }
}
