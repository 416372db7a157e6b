//! A feed's copy of the board, and the items waiting for the next take.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::differ;
use super::report::{seen_moves, seen_walks};
use crate::base::{Cell, UnitId, limits};
use crate::data::{DataKey, DataValue, Owner};
use crate::state::action::Action;
use crate::state::change::{Change, Edit};
use crate::state::fog::{Eyes, Viewer};
use crate::state::journal::{Played, Record, SeenInWrite, Write};
use crate::state::report::{Report, SeenWalk};
use crate::state::state::State;
use crate::units::Unit;

/// How many writes are searched for a unit's arrival when the game hides the unit. Also, how many
/// removed units a posted event may still name.
const LOOK_BACK: usize = 64;

/// An event of the game's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Posted {
    /// The unit that acts.
    pub unit: Option<UnitId>,
    /// The unit acted on.
    pub target: Option<UnitId>,
    /// The cell where the event happens.
    pub cell: Option<Cell>,
    /// The event's other keys, including the event's kind.
    pub entries: Vec<(DataKey, DataValue)>,
    /// The keys whose values cannot be held as data.
    pub left_out: Vec<String>,
    /// The poster's number for the event, or 0 if the event came from a take.
    pub serial: u64,
}

/// An item reported by a feed.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Copy(Box<State>),
    /// A write with a [`Report`], and the board's revision after the write.
    Write(Record, u64),
    Posted(Posted),
}

#[derive(Debug)]
pub(crate) struct Tracker {
    viewer: Viewer,
    pub is_live: bool,
    /// The viewer's copy after all `items`. The copy is used only for comparison, so its derived
    /// data is not kept up to date. None while a whole copy is due.
    copy: Option<State>,
    items: Vec<Item>,
    /// For each open group, how many items came before the group. None if the group is older than
    /// `copy`.
    groups: Vec<Option<usize>>,
    waiting_bytes: u64,
    /// The units whose removal the viewer has seen, latest first.
    fallen: VecDeque<UnitId>,
    /// The id of the latest take.
    pub last_take: Option<u64>,
    /// On a client's board, the team that the board's writes were reported to.
    reported_to: Option<i64>,
}

impl Tracker {
    pub(super) fn new(state: &State, viewer: Viewer, is_live: bool, open_groups: usize) -> Self {
        let mut tracker = Self {
            viewer,
            is_live,
            copy: None,
            items: Vec::new(),
            groups: Vec::new(),
            waiting_bytes: 0,
            fallen: VecDeque::new(),
            last_take: None,
            reported_to: None,
        };
        tracker.restart(state, open_groups);
        tracker
    }

    pub fn team(&self) -> Option<i64> {
        self.viewer.team.or(self.reported_to)
    }

    /// Whether no item is waiting, not even in an open group.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Drops the waiting items, so the next item is a whole copy.
    pub fn restart(&mut self, state: &State, open_groups: usize) {
        (self.copy, self.items, self.waiting_bytes) = (None, Vec::new(), 0);
        self.groups = vec![None; open_groups];
        if self.is_live {
            self.copy_whole(state);
        }
    }

    fn copy_whole(&mut self, state: &State) {
        let copy = state.copy_for(&self.viewer);
        self.items.push(Item::Copy(Box::new(copy.clone())));
        self.copy = Some(copy);
    }

    /// Removes and returns what has happened outside the open groups.
    pub fn drain(&mut self, state: &State) -> Vec<Item> {
        if self.copy.is_none() && self.groups.is_empty() {
            self.copy_whole(state);
        }
        let closed = self
            .groups
            .iter()
            .flatten()
            .next()
            .copied()
            .unwrap_or(self.items.len());
        self.groups
            .iter_mut()
            .flatten()
            .for_each(|start| *start -= closed);
        self.waiting_bytes = 0;
        self.items.drain(..closed).collect()
    }

    pub fn begin_group(&mut self) {
        self.groups
            .push(self.copy.is_some().then_some(self.items.len()));
    }

    pub fn end_group(&mut self) {
        self.groups.pop();
    }

    /// Makes the writes in the open groups permanent.
    pub fn keep_open_groups(&mut self) {
        self.groups
            .fill(self.copy.is_some().then_some(self.items.len()));
    }

    pub fn cancel_group(&mut self, state: &State) {
        match self.groups.pop().flatten() {
            Some(start) => drop(self.take_back_from(start)),
            None => self.restart(state, self.groups.len()),
        }
    }

    /// Removes the latest items, and takes their writes back on the copy.
    fn take_back_from(&mut self, start: usize) -> Vec<Arc<Write>> {
        let mut writes = Vec::new();
        for item in self.items.drain(start..).rev() {
            if let (Item::Write(record, _), Some(copy)) = (item, &mut self.copy) {
                let write = &record.played[0].write;
                for (old, _) in record.replacements(write).into_iter().rev() {
                    old.clone().apply(copy);
                }
                writes.push(write.clone());
            }
        }
        writes
    }

    /// Keeps an event if the viewer sees any of the units or the cell that the event names.
    pub fn post(&mut self, state: &State, event: &Posted) {
        let mut seen = event.clone();
        if let Some(team) = self.viewer.team {
            let has_fog = state.rules.sight.fog;
            let is_known = |&id: &UnitId| match state.roster.get(id) {
                Some(_) => !state.is_hidden(id, team),
                None => self.fallen.contains(&id),
            };
            seen.unit = event.unit.filter(is_known);
            seen.target = event.target.filter(is_known);
            let is_in_view = |&cell: &Cell| Eyes::new(state).teams_that_see(cell).contains(&team);
            seen.cell = event.cell.filter(|cell| !has_fog || is_in_view(cell));
        }
        let names_nothing =
            |event: &Posted| event.unit.or(event.target).is_none() && event.cell.is_none();
        if self.copy.is_some() && (names_nothing(event) || !names_nothing(&seen)) {
            let bytes = seen.entries.iter().map(|(_, value)| value.memory()).sum();
            self.keep(state, Item::Posted(seen), bytes);
        }
    }

    fn keep(&mut self, state: &State, item: Item, bytes: u64) {
        self.items.push(item);
        self.waiting_bytes += bytes;
        if self.items.len() as u64 > limits::FEED_WRITES.max
            || self.waiting_bytes > limits::FEED_BYTES.max
        {
            self.restart(state, self.groups.len());
        }
    }

    /// Follows a write that has just been made or undone. `revision` is the board's revision once
    /// the current call ends.
    pub fn follow(&mut self, state: &State, played: &Played, is_undo: bool, revision: u64) {
        let earlier = self.take_back_arrival(&played.write);
        let Some(copy) = &mut self.copy else {
            return;
        };
        let write = &*played.write;
        // A feed of everything on a client's board can tell only what the client's team was told.
        let reported_to = write
            .seen_in_write
            .report
            .as_ref()
            .and_then(|report| report.team);
        self.reported_to = reported_to.or(self.reported_to);
        let team = self.viewer.team.or(reported_to);
        let walks = seen_walks(write, is_undo, copy, team);
        let all_edits = || {
            earlier
                .iter()
                .map(|write| &**write)
                .chain([write])
                .flat_map(|write| &write.edits)
        };
        let touched = Vec::from_iter(all_edits().map(|edit| &edit.after));
        let ours = played
            .sightings
            .iter()
            .filter(|sighting| Some(sighting.team) == team);
        let mut sighted = Vec::from_iter(ours.map(|sighting| sighting.unit));
        sighted.extend(all_edits().filter_map(changed_team));
        let edits = differ::update(copy, state, &self.viewer, &touched, &sighted);
        if edits.is_empty() && walks.is_empty() && !matches!(write.action, Action::Turn(..)) {
            return;
        }
        let by_sight = match team {
            Some(_) => by_sight(&edits, earlier.iter().map(|write| &**write).chain([write])),
            None => Vec::new(),
        };
        for id in edits.iter().filter_map(changed_presence) {
            self.fallen.retain(|&other| other != id);
            if copy.roster.get(id).is_none() && !by_sight.contains(&id) {
                self.fallen.truncate(LOOK_BACK - 1);
                self.fallen.push_front(id);
            }
        }
        let comes_or_goes =
            |edit: &Edit| changed_presence(edit).is_some_and(|id| !by_sight.contains(&id));
        let action = match &write.action {
            Action::Moves(_) if !walks.is_empty() => {
                Action::Moves(seen_moves(write, is_undo, &walks, copy, team))
            }
            Action::Shift(how, _) if !walks.is_empty() => Action::Shift(*how, Vec::new()),
            Action::Turn(..) => Action::Turn(copy.turn, copy.turn),
            _ if edits.iter().any(comes_or_goes) => Action::Add,
            _ => Action::Edit,
        };
        let passers_by = passers_by(state, copy, &self.viewer, write, &walks, &edits, is_undo);
        let report = Report {
            team,
            walks,
            passers_by,
            by_sight,
        };
        let sightings = if team.is_none() {
            played.sightings.clone()
        } else {
            Vec::new()
        };
        let record = Record::reported(
            action,
            edits,
            SeenInWrite::default(),
            report,
            sightings,
            is_undo,
        );
        let bytes = record.played[0].write.memory();
        self.keep(state, Item::Write(record, revision), bytes);
    }

    /// A unit that is added and then hidden, with nothing done in between, must never be seen. So
    /// the writes since the unit's arrival are taken back, to be reported again as a single write.
    fn take_back_arrival(&mut self, write: &Write) -> Vec<Arc<Write>> {
        let (
            [
                Edit {
                    after: Change::Hidden(id, from, true),
                    ..
                },
                ..,
            ],
            Action::Edit,
        ) = (&write.edits[..], &write.action)
        else {
            return Vec::new();
        };
        let first = self.groups.last().copied().flatten().unwrap_or(0);
        let latest = self
            .items
            .iter()
            .enumerate()
            .skip(first)
            .rev()
            .take(LOOK_BACK);
        let mut quiet = latest.map_while(|(position, item)| match item {
            Item::Write(record, _) if !record.is_undo && self.viewer.team == Some(*from) => {
                let write = &record.played[0].write;
                matches!(write.action, Action::Add | Action::Edit).then_some((position, write))
            }
            _ => None,
        });
        let arrival = quiet.find(|(_, write)| {
            write
                .edits
                .iter()
                .any(|edit| edit.before == Change::Unit(*id, None))
        });
        match arrival.filter(|(_, write)| matches!(write.action, Action::Add)) {
            Some((position, _)) => self.take_back_from(position),
            None => Vec::new(),
        }
    }
}

/// The unit that an edit puts on the board or takes off.
fn changed_presence(edit: &Edit) -> Option<UnitId> {
    match (&edit.before, &edit.after) {
        (Change::Unit(id, old), Change::Unit(_, new)) if old.is_some() != new.is_some() => {
            Some(*id)
        }
        _ => None,
    }
}

/// The unit that an edit puts on the board, takes off or moves to another team.
fn changed_team(edit: &Edit) -> Option<UnitId> {
    let team = |unit: &Option<Unit>| unit.as_ref().map(|unit| unit.team);
    match (&edit.before, &edit.after) {
        (Change::Unit(id, old), Change::Unit(_, new)) if team(old) != team(new) => Some(*id),
        _ => None,
    }
}

/// The units that enter or leave a copy in `edits` through sight alone, with no write adding or
/// removing them.
fn by_sight<'w>(edits: &[Edit], writes: impl Iterator<Item = &'w Write>) -> Vec<UnitId> {
    let mut ids = Vec::from_iter(edits.iter().filter_map(changed_presence));
    for write in writes {
        let sighted = write
            .seen_in_write
            .report
            .as_ref()
            .map_or(&[][..], |report| &report.by_sight);
        if !ids.is_empty() {
            let changed = write.edits.iter().filter_map(changed_presence);
            let added_or_removed = BTreeSet::from_iter(changed.filter(|id| !sighted.contains(id)));
            ids.retain(|id| !added_or_removed.contains(id));
        }
    }
    ids
}

/// The units that were seen during some walks, and are in the copy neither before nor after.
fn passers_by(
    state: &State,
    copy: &State,
    viewer: &Viewer,
    write: &Write,
    walks: &[SeenWalk],
    edits: &[Edit],
    is_undo: bool,
) -> Vec<Change> {
    let report = write.seen_in_write.report.as_ref();
    if let Some(report) = report.filter(|report| report.team.is_some() && !walks.is_empty()) {
        return report.passers_by.clone();
    }
    let Some(team) = viewer.team.filter(|_| !walks.is_empty()) else {
        return Vec::new();
    };
    let glimpsed = write
        .seen_in_write
        .glimpsed
        .keys()
        .filter(|pair| pair.0 == team && !is_undo);
    let mut ids = Vec::from_iter(
        walks
            .iter()
            .map(|walk| walk.id)
            .chain(glimpsed.map(|pair| pair.1)),
    );
    ids.retain(|&id| {
        copy.roster.get(id).is_none()
            && !edits.iter().any(|edit| changed_presence(edit) == Some(id))
    });
    ids.sort_unstable();
    ids.dedup();
    let mut changes = Vec::new();
    for (id, unit) in ids
        .into_iter()
        .filter_map(|id| Some((id, state.roster.get(id)?)))
    {
        let seen_on = walks
            .iter()
            .find(|walk| walk.id == id)
            .and_then(|walk| walk.cells.iter().flatten().next());
        // A unit's spent action points and facing would give away unseen steps.
        let standing = Unit::standing(
            seen_on.copied().unwrap_or(unit.cell),
            unit.team,
            unit.profile.clone(),
        );
        changes.push(Change::Unit(
            id,
            Some(Unit {
                max_ap: unit.max_ap,
                ..standing
            }),
        ));
        let public = state
            .data
            .entries(Owner::Unit(id))
            .filter(|(key, _)| viewer.is_public(key));
        changes.extend(
            public.map(|(key, value)| {
                Change::Data(Owner::Unit(id), key.clone(), Some(value.clone()))
            }),
        );
    }
    changes
}
