//! What the teams learn from a write.
//!
//! No command works out what the teams learn. A [`PendingKnowledge`] is begun before a write is
//! applied and finished afterwards, and the resulting changes become part of the write. So the
//! changes are undone with the write, and are worked out again if the write is repeated on another
//! board.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::eyes::Eyes;
use super::gaps::{self, Gap};
use super::last_seen::{self, Glimpse};
use super::sight_log::SightLog;
use crate::base::{Cell, UnitId};
use crate::state::action::Action;
use crate::state::bounds::Bounds;
use crate::state::change::{Belief, Change, Edit, Fact};
use crate::state::journal::{Applied, SeenInWrite};
use crate::state::knowledge::{Explored, Teams};
use crate::state::state::State;
use crate::units::Unit;

/// What has to be noted before a write is applied.
#[derive(Default)]
pub(in crate::state) struct PendingKnowledge {
    /// None if there was no fog.
    sight_log: Option<SightLog>,
    /// The teams that could have known any unit through the fog.
    watching: Teams,
    /// Pairs of a team and a unit, where the team knew the unit and no longer has the unit on the
    /// team's board.
    lost: Vec<(i64, UnitId)>,
}

impl PendingKnowledge {
    /// Adds to `changes` the changes that must be applied with them, so each unit is shown or
    /// hidden at most once.
    pub fn begin(state: &State, action: &Action, changes: &mut Vec<Change>) -> Self {
        let mut pending = Self::default();
        if state.bounds != Bounds::Map {
            return pending;
        }
        if let (Action::Remove, Some(&Change::Unit(id, None))) = (action, changes.last()) {
            let mut teams = state.teams();
            teams.extend(state.found.teams(id).iter().copied());
            let knowing = teams.iter().filter(|&team| !state.is_hidden(id, team));
            pending.lost.extend(knowing.map(|team| (team, id)));
            changes.splice(..0, forget_found(state, id));
        }
        if !state.has_play_begun && matches!(action, Action::Moves(_) | Action::Turn(..)) {
            changes.push(Change::PlayBegun(true));
        }
        if state.rules.sight.fog {
            pending.sight_log = Some(SightLog::along_steps(state, action));
            pending.watching = state.vision.teams.clone();
            changes.extend(finds(state, action));
        }
        pending
    }

    /// The changes that store what was learnt, now that the write has been applied.
    pub fn finish(
        mut self,
        state: &State,
        action: &mut Action,
        applied: &Applied,
    ) -> (Vec<Change>, SeenInWrite) {
        let had_fog = self.sight_log.is_some();
        let mut changes = Vec::new();
        let mut seen_in_write = SeenInWrite::default();
        if matches!(
            action,
            Action::Moves(_) | Action::Shift(..) | Action::Remove
        ) {
            let hidden = applied
                .sightings
                .iter()
                .filter(|sighting| !sighting.is_shown);
            self.lost
                .extend(hidden.map(|sighting| (sighting.team, sighting.unit)));
        }
        if state.rules.sight.fog {
            let mut sight_log = self.sight_log.take().unwrap_or_default();
            sight_log.look_at_the_end(state, action, &applied.changed_viewers);
            changes.extend(sight_log.explored(state));
            changes.extend(beliefs(state, action, &applied.edits, &sight_log));
            changes.extend(entries_ended(state, action, applied));
            let glimpses = self.glimpses(state, action, applied, &sight_log);
            self.lost.extend(sight_log.glimpses().keys());
            let mut paths = action.paths();
            paths.sort_unstable_by_key(|&(id, _)| id);
            changes.extend(last_seen::changes(
                state,
                glimpses,
                &paths,
                &applied.changed_viewers,
            ));
            if let Action::Moves(moves) = action {
                moves
                    .iter_mut()
                    .for_each(|made| sight_log.add_spotted(made));
            }
            seen_in_write = sight_log.seen_in_write;
        } else if had_fog {
            changes = state.all_memories_dropped();
        }
        changes.extend(self.highest_lost_ids(state));
        (changes, seen_in_write)
    }

    /// The units that a team saw before or during the write, and does not see now.
    fn glimpses(
        &self,
        state: &State,
        action: &Action,
        applied: &Applied,
        sight_log: &SightLog,
    ) -> Vec<Glimpse> {
        let mut ticks = sight_log.glimpses();
        ticks.retain(|&(team, id), _| state.is_hidden(id, team));
        let mut hidden = applied
            .sightings
            .iter()
            .filter(|sighting| !sighting.is_shown)
            .peekable();
        if ticks.is_empty() && hidden.peek().is_none() {
            return Vec::new();
        }
        let paths = BTreeMap::from_iter(action.paths());
        for sighting in hidden.filter(|sighting| self.watching.contains(sighting.team)) {
            ticks.entry((sighting.team, sighting.unit)).or_default();
        }
        let old_units =
            BTreeMap::from_iter(
                applied
                    .edits
                    .iter()
                    .rev()
                    .filter_map(|edit| match &edit.before {
                        Change::Unit(id, old) => Some((*id, old.as_ref())),
                        _ => None,
                    }),
            );
        let glimpse = |((team, id), tick): ((i64, UnitId), usize)| {
            // A unit that has just been added was never seen.
            let old = old_units
                .get(&id)
                .copied()
                .unwrap_or(state.roster.get(id))?;
            let (cell, tick) = match paths.get(&id) {
                Some(path) if tick + 1 < path.len() => (path[tick], tick),
                _ => (state.roster.get(id)?.cell, usize::MAX - 1),
            };
            let unit = Unit::standing(cell, old.team, old.profile.clone());
            Some(Glimpse {
                team,
                id,
                unit,
                tick,
            })
        };
        ticks.into_iter().filter_map(glimpse).collect()
    }

    fn highest_lost_ids(&self, state: &State) -> Vec<Change> {
        let mut raised = BTreeMap::new();
        for &(team, UnitId(id)) in &self.lost {
            let highest = raised.get(&team).or(state.highest_lost_ids.get(&team));
            if highest.is_none_or(|&highest| id > highest) {
                raised.insert(team, id);
            }
        }
        let raised = raised.into_iter();
        raised
            .map(|(team, id)| Change::HighestLostId(team, id))
            .collect()
    }
}

fn forget_found(state: &State, id: UnitId) -> impl Iterator<Item = Change> {
    let teams = state.found.teams(id).iter();
    teams.map(move |&team| Change::Found(id, team, false))
}

/// The changes to which units are found. A team finds a unit when the unit cuts a move short, or
/// stands on a revealed cell. The unit stays found until it moves.
fn finds(state: &State, action: &Action) -> Vec<Change> {
    let mut changes = Vec::new();
    if state.found.len() > 0 {
        let moving = action.paths().into_iter();
        changes.extend(moving.flat_map(|(id, _)| forget_found(state, id)));
    }
    let mut find = |id: UnitId, teams: &Teams| {
        let own = state.roster.get(id).map(|unit| unit.team);
        let others = teams
            .iter()
            .filter(|&team| own.is_some_and(|own| own != team));
        changes.extend(others.map(|team| Change::Found(id, team, true)));
    };
    for made in action.moves() {
        for &id in &made.discovery.units {
            find(id, &state.informed_teams(made.unit));
        }
    }
    if let Action::Reveal(team, cells) = action {
        for id in cells.iter().filter_map(|&cell| state.roster.owner(cell)) {
            let side = state.side_of(*team);
            find(
                id,
                &side
                    .iter()
                    .filter(|&team| !state.hiding.contains(id, team))
                    .collect(),
            );
        }
    }
    changes
}

/// The changes that drop last-seen entries, for units known again and for revealed cells.
fn entries_ended(state: &State, action: &Action, applied: &Applied) -> Vec<Change> {
    if state.last_seen.is_empty() {
        return Vec::new();
    }
    let mut pairs = Vec::new();
    let shown = applied
        .sightings
        .iter()
        .filter(|sighting| sighting.is_shown);
    pairs.extend(shown.map(|sighting| (sighting.team, sighting.unit)));
    for edit in &applied.edits {
        if let Change::Unit(id, None) = edit.before {
            let knowing = state
                .last_seen
                .teams()
                .filter(|&team| !state.is_hidden(id, team));
            pairs.extend(knowing.map(|team| (team, id)));
        }
    }
    if let Action::Reveal(team, cells) = action {
        for team in state.side_of(*team).iter() {
            for (id, entry) in state.last_seen.of(team) {
                let body = state.grid().footprint(entry.unit.cell, entry.unit.size());
                pairs.extend(
                    body.iter()
                        .any(|cell| cells.binary_search(cell).is_ok())
                        .then_some((team, id)),
                );
            }
        }
    }
    pairs
        .into_iter()
        .map(|(team, id)| Change::LastSeen(team, id, None))
        .collect()
}

/// Beliefs as they are being edited.
struct Draft<'a> {
    state: &'a State,
    /// None for a fact that everybody has come to know.
    edited: BTreeMap<Fact, Option<Belief>>,
}

impl Draft<'_> {
    fn get(&self, fact: &Fact) -> Option<&Belief> {
        let stored = || self.state.beliefs.get(fact).map(|belief| &**belief);
        self.edited.get(fact).map_or_else(stored, Option::as_ref)
    }

    fn truth(&self, fact: &Fact) -> Change {
        fact.value_on(&self.state.map, &self.state.data)
    }

    fn learn(&mut self, team: i64, fact: &Fact) {
        let truth = self.truth(fact);
        if let Some(mut belief) = self
            .get(fact)
            .filter(|belief| *belief.of(team) != truth)
            .cloned()
        {
            belief.set(team, &truth);
            self.edited.insert(fact.clone(), Some(belief));
        }
        // A link proves there is a cell at both ends. On a map with no levels, so does a wall or an
        // edge.
        let shows_its_ends = match truth {
            Change::Wall(.., true) | Change::Edge(.., Some(_)) => !self.state.map.has_levels(),
            _ => matches!(truth, Change::Link(.., Some(_))),
        };
        if shows_its_ends {
            for cell in fact.cells(self.state.grid()) {
                self.learn_if_unpainted(team, cell);
            }
        }
    }

    /// The erased cells that a team may still believe in, each with the changes to restore the cell
    /// as the team remembers it.
    fn erased_cells(&self) -> Vec<Gap> {
        if self.state.beliefs.is_empty() && self.edited.is_empty() {
            return Vec::new();
        }
        let edited = self.edited.keys().flat_map(|fact| match *fact {
            Fact::Ground(cell) => Some(cell),
            _ => None,
        });
        let mut cells = BTreeSet::from_iter(self.state.beliefs.doubted_grounds().chain(edited));
        cells.retain(|&cell| self.state.map.locate(cell).is_none());
        let gap = |(cell, team): (Cell, i64)| {
            let believed = |fact| Some(self.get(&fact)?.of(team).clone());
            let facts = [Fact::Ground(cell), Fact::Height(cell), Fact::Base(cell)];
            let changes = Vec::from_iter(facts.into_iter().filter_map(believed));
            matches!(changes.first(), Some(Change::Ground(_, Some(_)))).then_some(Gap {
                team,
                cell,
                changes,
            })
        };
        let teams = &self.state.vision.teams;
        let pairs = cells
            .into_iter()
            .flat_map(|cell| teams.iter().map(move |team| (cell, team)));
        pairs.filter_map(gap).collect()
    }

    fn learn_all_about(&mut self, team: i64, cell: Cell) {
        let stored = self.state.beliefs.between(cell, cell).map(|(_, fact)| fact);
        let grid = self.state.grid();
        let edited = self
            .edited
            .keys()
            .filter(|fact| fact.cells(grid).contains(&cell));
        for fact in Vec::from_iter(stored.chain(edited).cloned()) {
            self.learn(team, &fact);
        }
    }

    fn learn_if_unpainted(&mut self, team: i64, cell: Cell) {
        let fact = Fact::Ground(cell);
        if self
            .get(&fact)
            .is_some_and(|belief| matches!(belief.of(team), Change::Ground(_, None)))
        {
            self.learn(team, &fact);
            // Without these, the cell would be a ceiling at the wrong height.
            if self.state.map.has_levels() {
                self.learn(team, &Fact::Height(cell));
                self.learn(team, &Fact::Base(cell));
            }
        }
    }

    /// Teaches each team the cells under the units it knows. A known unit must be on the team's
    /// map, and so must the unit's claim and route.
    fn learn_cells_of_known_units(&mut self) {
        let (state, view) = (self.state, self.state.whole());
        for cell in state.beliefs.unpainted() {
            for id in view.owner(cell).into_iter().chain(view.reservers(cell)) {
                let knowing = state
                    .vision
                    .seen_by
                    .get(&id)
                    .into_iter()
                    .flat_map(Teams::iter);
                for team in knowing.filter(|&team| !state.is_hidden(id, team)) {
                    self.learn_if_unpainted(team, cell);
                }
            }
        }
    }

    fn into_changes(mut self) -> Vec<Change> {
        let edited = std::mem::take(&mut self.edited);
        let change = |(fact, belief): (Fact, Option<Belief>)| {
            let is_needed =
                |belief: &Belief| !belief.by_team.is_empty() || belief.usual != self.truth(&fact);
            let belief = belief.filter(is_needed).map(Arc::new);
            Change::Belief(fact, belief)
        };
        edited.into_iter().map(change).collect()
    }
}

/// The changes that keep a write's cell edits secret, and teach each team what the team has seen.
fn beliefs(state: &State, action: &Action, edits: &[Edit], sight_log: &SightLog) -> Vec<Change> {
    let mut draft = Draft {
        state,
        edited: BTreeMap::new(),
    };
    if let Action::Repaint(cells) = action {
        // Painted tiles are on every screen.
        for (cell, fact) in cells
            .iter()
            .flat_map(|&cell| state.beliefs.between(cell, cell))
        {
            if matches!(fact, Fact::Ground(_) | Fact::Height(_) | Fact::Base(_))
                || state.map.locate(*cell).is_none()
            {
                draft.edited.insert(fact.clone(), None);
            }
        }
    } else if state.has_play_begun {
        for edit in edits {
            let Some(fact) = Fact::of(&edit.before) else {
                continue;
            };
            let unseen = || Belief {
                usual: edit.before.clone(),
                by_team: BTreeMap::new(),
            };
            let belief = draft.get(&fact).cloned().unwrap_or_else(unseen);
            draft.edited.insert(fact.clone(), Some(belief));
            let eyes = Eyes::new(state);
            let cells = BTreeSet::from(fact.cells(state.grid()));
            for team in
                Teams::from_iter(cells.into_iter().flat_map(|cell| eyes.teams_that_see(cell)))
                    .iter()
            {
                draft.learn(team, &fact);
            }
        }
    }
    if !state.beliefs.is_empty() {
        for (team, first, bits) in sight_log.seen() {
            let facts = state.beliefs.between(first, first.at_x(first.x + 63));
            for (_, fact) in facts.filter(|(cell, _)| bits & Explored::locate(*cell).1 != 0) {
                draft.learn(team, fact);
            }
        }
        draft.learn_cells_of_known_units();
    }
    for (team, cell) in gaps::noticed(state, action, &draft.erased_cells()) {
        draft.learn_all_about(team, cell);
    }
    draft.into_changes()
}
