//! What a board holds, apart from its history.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::bounds::Bounds;
use super::change::{Change, Edit};
use super::knowledge::{Beliefs, Explored, LastSeenUnits, TeamMaps, Teams, UnitTeams, Vision};
use crate::base::{Cell, UnitId};
use crate::data::DataStore;
use crate::grid::Grid;
use crate::map::Map;
use crate::settings::{Relation, Rules};
use crate::units::{Roster, Turn, Unit};

/// A board at a single revision. Commands read the whole state, and queries read only a
/// [`View`](super::View).
///
/// Only a [`Change`](super::Change) writes to the state.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    /// Shared between copies of a board until a copy edits the map.
    pub map: Arc<Map>,
    pub rules: Arc<Rules>,
    /// The teams that are not enemies, the lower of each pair first.
    pub relations: BTreeMap<(i64, i64), Relation>,
    pub bounds: Bounds,
    pub roster: Roster,
    /// The units that the game hides from teams.
    pub hiding: UnitTeams,
    pub data: DataStore,
    pub explored: Explored,
    /// The units that teams know although they may be out of sight.
    pub found: UnitTeams,
    pub last_seen: LastSeenUnits,
    pub beliefs: Beliefs,
    /// Whether a move or a turn has been made. Until then everybody knows every edit of the map.
    pub has_play_begun: bool,
    pub turn: Turn,
    /// On a team's copy, the teams whose units are all hidden. Such teams still take their turns.
    pub unseen_teams: BTreeSet<i64>,
    /// The highest id that a unit of this board has had.
    pub highest_id: i64,
    /// For each team, the highest id among the units that the team knew and has lost.
    pub highest_lost_ids: BTreeMap<i64, i64>,
    /// `vision` and `team_maps` are derived from the other fields, so they are not saved or hashed.
    pub vision: Vision,
    pub team_maps: TeamMaps,
    /// Rises with every write. The revision is not saved or hashed either.
    pub revision: u64,
    /// How many of the writes counted by `revision` changed only the game's data.
    pub data_writes: u64,
}

impl State {
    pub fn grid(&self) -> &Grid {
        &self.map.grid
    }

    /// The map a team believes in.
    #[inline]
    pub fn map_of(&self, team: i64) -> &Arc<Map> {
        self.team_maps.map_of(team).unwrap_or(&self.map)
    }

    /// The cells of the facts a team has wrong. A cell may be listed more than once.
    pub fn outdated_cells(&self, team: i64) -> impl Iterator<Item = Cell> {
        let facts = self.team_maps.outdated(team);
        facts.flat_map(|fact| fact.cells(self.grid()))
    }

    /// Brings the teams' maps up to date with edits that have been made.
    pub(super) fn update_team_maps(&mut self, edits: &[Edit]) {
        self.team_maps.update(edits, &self.beliefs, &self.map);
    }

    /// Raises the revision for a call that has made some edits.
    pub(super) fn count_write<'e>(&mut self, mut edits: impl Iterator<Item = &'e Edit>) {
        let is_data = |edit: &Edit| matches!(edit.after, Change::Data(..));
        self.revision += 1;
        self.data_writes += u64::from(edits.all(is_data));
    }

    /// Whether any unit may be hidden from any team.
    #[inline]
    pub fn has_secrets(&self) -> bool {
        self.rules.sight.fog || self.hiding.len() > 0
    }

    /// Whether the game or the fog hides a unit from a team.
    #[inline]
    pub fn is_hidden(&self, id: UnitId, team: i64) -> bool {
        self.hiding.contains(id, team) || self.vision.hides(id, team)
    }

    /// The teams that have a unit or a relation. Any other team sees nothing through the fog.
    pub fn teams(&self) -> Teams {
        let related = self.relations.keys().flat_map(|&(a, b)| [a, b]);
        self.roster.teams().chain(related).collect()
    }

    /// A team and its allies.
    #[inline]
    pub fn side_of(&self, team: i64) -> Teams {
        if self.relations.is_empty() {
            return Teams::only(team);
        }
        let alliances = self
            .relations
            .iter()
            .filter(|&(_, &relation)| relation == Relation::Allied);
        let allies = alliances.filter(|&(&(a, b), _)| a == team || b == team);
        allies
            .flat_map(|(&(a, b), _)| [a, b])
            .chain([team])
            .collect()
    }

    /// The teams that see what a unit sees. An ally that the unit is hidden from is not among them,
    /// since the view would give away where the unit stands.
    pub fn teams_informed_by(&self, id: UnitId, unit: &Unit) -> Teams {
        let side = self.side_of(unit.team);
        match self.hiding.len() {
            0 => side,
            _ => side
                .iter()
                .filter(|&team| !self.hiding.contains(id, team))
                .collect(),
        }
    }

    /// Like [`Self::teams_informed_by`], but takes only an id. Empty if the unit has left the
    /// board.
    pub fn informed_teams(&self, id: UnitId) -> Teams {
        let unit = self.roster.get(id);
        unit.map(|unit| self.teams_informed_by(id, unit))
            .unwrap_or_default()
    }

    /// The teams that have units, seen or not, in ascending order.
    pub fn playing_teams(&self) -> Vec<i64> {
        let teams: Teams = self
            .roster
            .teams()
            .chain(self.unseen_teams.iter().copied())
            .collect();
        teams.iter().collect()
    }

    /// The relation between two teams. A team is its own ally.
    #[inline]
    pub fn relation(&self, a: i64, b: i64) -> Relation {
        if a == b {
            return Relation::Allied;
        }
        *self
            .relations
            .get(&(a.min(b), a.max(b)))
            .unwrap_or(&Relation::Enemy)
    }
}
