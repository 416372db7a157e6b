//! A second board that shows what a viewer knows, at the pace of an animation.
//!
//! A [`Playback`] is a feed with no text. The caller pulls what has happened as [`Cue`]s and
//! animates them in order. When the animation reaches a cue, the caller applies the cue to the
//! shown board.

use std::collections::VecDeque;

use super::Board;
use crate::base::{Cell, UnitId};
use crate::data::Owner;
use crate::state::{Change, Event, Explored, Eyes, Feed, How, Item, Posted, State, Viewer};
use crate::units::Unit;

/// What an animation needs to show a write or a posted event.
#[derive(Clone, Debug, Default)]
pub struct Cue {
    /// The revision of the board after the write.
    pub revision: u64,
    /// Whether an undo caused the write.
    pub is_undo: bool,
    /// The write's events. For a team, the events that show and hide units are left out, since
    /// [`Playback::show_walks`] and [`Playback::apply_next`] report when units appear and
    /// disappear.
    pub events: Vec<Event>,
    /// Each walking unit, with its anchor on each tick. The anchor is none while the unit is out of
    /// sight.
    pub walks: Vec<(UnitId, Vec<Option<Cell>>)>,
    /// The game's own event, if this cue is for a posted event.
    pub posted: Option<Posted>,
}

/// See the module's description.
#[derive(Debug)]
pub struct Playback {
    feed: Feed,
    team: Option<i64>,
    /// What has been pulled and not yet applied.
    pulled: VecDeque<Item>,
    /// The shown board's real state, kept here while the shown board displays walks in progress.
    at_rest: Option<State>,
}

impl Playback {
    /// Starts to follow a board. The first cue is a reset. A team is shown all the data of the
    /// units and cells in its sight. With no `team`, the viewer is a spectator.
    pub fn new(board: &mut Board, team: Option<i64>) -> Self {
        let (viewer, open_groups) = (
            Viewer {
                team,
                public_keys: None,
            },
            board.open_groups(),
        );
        let feed = board.feeds.add(&board.state, viewer, true, open_groups);
        Self {
            feed,
            team,
            pulled: VecDeque::new(),
            at_rest: None,
        }
    }

    /// The cues for what has happened on `board` since the last call. If `describes` is false, each
    /// cue is blank, which suits a caller that applies all the cues at once.
    pub fn pull(&mut self, board: &Board, describes: bool) -> Vec<Cue> {
        let items = self.feed.lock().drain(&board.state);
        let cue = |item| {
            if describes {
                self.cue(board, item)
            } else {
                Cue::default()
            }
        };
        let cues = items.iter().map(cue).collect();
        self.pulled.extend(items);
        cues
    }

    /// Whether any pulled cue is still waiting to be applied.
    pub fn has_pulled(&self) -> bool {
        !self.pulled.is_empty()
    }

    /// Whether the next cue to be applied replaces the whole board.
    pub fn is_reset_next(&self) -> bool {
        matches!(self.pulled.front(), Some(Item::Copy(_)))
    }

    /// The game's own event in the next cue to be applied, if the cue is for a posted event.
    pub fn next_posted(&self) -> Option<&Posted> {
        match self.pulled.front()? {
            Item::Posted(event) => Some(event),
            _ => None,
        }
    }

    /// Whether every cue so far has been pulled and applied.
    pub fn is_up_to_date(&self) -> bool {
        self.pulled.is_empty() && self.feed.lock().is_empty()
    }

    fn cue(&self, board: &Board, item: &Item) -> Cue {
        match item {
            Item::Copy(state) => Cue {
                revision: state.revision,
                events: vec![Event::Reset],
                ..Cue::default()
            },
            Item::Posted(event) => Cue {
                revision: board.revision(),
                posted: Some(event.clone()),
                ..Cue::default()
            },
            Item::Write(record, revision) => {
                let mut events = record.events(board.grid());
                events.retain(|event| {
                    self.team.is_none() || !matches!(event, Event::Appeared(..) | Event::Hidden(..))
                });
                let walked = record
                    .as_reported()
                    .filter(|(action, ..)| action.how() != How::Place);
                let walks = walked.iter().flat_map(|(.., report)| &report.walks);
                Cue {
                    revision: *revision,
                    is_undo: record.is_undo(),
                    events,
                    walks: walks.map(|walk| (walk.id, walk.cells.clone())).collect(),
                    posted: None,
                }
            }
        }
    }

    /// Applies the oldest waiting cue. Returns the units that may have appeared, disappeared or
    /// changed on the shown board. After a reset, every unit is returned.
    pub fn apply_next(&mut self, shown: &mut Board) -> Vec<UnitId> {
        let mut ids = Vec::new();
        let shown_before = self.come_to_rest(shown);
        match self.pulled.pop_front() {
            Some(Item::Copy(state)) => {
                ids = shown.unit_ids();
                // The state is a copy of a board, so it is within the limits.
                let _ = shown.restart(*state);
                ids.extend(shown.unit_ids());
            }
            Some(Item::Write(record, _)) => {
                if let Some((action, changes, report)) = record.as_reported() {
                    ids.extend(changes.iter().filter_map(|change| match change {
                        Change::Unit(id, _) | Change::Data(Owner::Unit(id), ..) => Some(*id),
                        _ => None,
                    }));
                    let changes = changes.into_iter().cloned().collect();
                    shown.latest = (shown.state).play_reported(
                        action.clone(),
                        changes,
                        report.clone(),
                        record.is_undo(),
                    );
                    shown.feeds.follow_record(&shown.state, &shown.latest);
                }
            }
            Some(Item::Posted(_)) | None => {}
        }
        ids.extend(
            shown_before
                .iter()
                .flat_map(|before| come_or_gone(before, &shown.state)),
        );
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Takes the walks off the shown board, and returns the state that showed them.
    fn come_to_rest(&mut self, shown: &mut Board) -> Option<State> {
        let revision = shown.revision();
        let at_rest = State {
            revision,
            ..self.at_rest.take()?
        };
        Some(std::mem::replace(&mut shown.state, at_rest))
    }

    /// Under fog, shows each waiting cue as at the start of its tick in `ticks`, oldest cue first.
    /// Returns the units that have appeared on the shown board or disappeared.
    pub fn show_walks(&mut self, shown: &mut Board, ticks: &[usize]) -> Vec<UnitId> {
        let Some(team) = self.team.filter(|_| shown.rules().sight.fog) else {
            return Vec::new();
        };
        let at_rest = self.at_rest.get_or_insert_with(|| shown.state.clone());
        let mut state = at_rest.clone();
        for (item, &tick) in self.pulled.iter().zip(ticks) {
            show_walk(&mut state, team, item, tick);
        }
        let out_of_view = state
            .roster
            .unordered()
            .filter(|&(id, _)| state.is_hidden(id, team));
        let removals = Vec::from_iter(out_of_view.map(|(id, _)| Change::Unit(id, None)));
        state.apply(removals);
        state.revision = shown.revision() + 1;
        come_or_gone(&std::mem::replace(&mut shown.state, state), &shown.state)
    }
}

fn come_or_gone(a: &State, b: &State) -> Vec<UnitId> {
    let only_in = |a: &State, b: &State| {
        Vec::from_iter(
            a.roster
                .unordered()
                .map(|(id, _)| id)
                .filter(|&id| b.roster.get(id).is_none()),
        )
    };
    let mut ids = [only_in(a, b), only_in(b, a)].concat();
    ids.sort_unstable();
    ids
}

/// Adds to `state` everything that may be seen during a write's walks. Each walker is placed on the
/// cell where it stands as `tick` begins.
fn show_walk(state: &mut State, team: i64, item: &Item, tick: usize) {
    let Item::Write(record, _) = item else { return };
    let Some((_, changes, report)) = record.as_reported() else {
        return;
    };
    let is_new = |change: &&Change| match **change {
        Change::Unit(id, Some(_)) | Change::Data(Owner::Unit(id), _, Some(_)) => {
            state.roster.get(id).is_none()
        }
        _ => false,
    };
    let mut arrivals = Vec::from_iter(
        changes
            .into_iter()
            .chain(&report.passers_by)
            .filter(is_new)
            .cloned(),
    );
    let mut walkers = Vec::new();
    for walk in &report.walks {
        let is_walker = |change: &Change| matches!(change, Change::Unit(id, _) if *id == walk.id);
        let unit = match arrivals
            .iter()
            .position(is_walker)
            .map(|index| arrivals.remove(index))
        {
            Some(Change::Unit(_, unit)) => unit,
            _ => state.roster.get(walk.id).cloned(),
        };
        let next = walk.cells[tick.min(walk.cells.len() - 1)];
        let passed = &walk.cells[..tick.clamp(1, walk.cells.len())];
        let anchor = next.and(passed[passed.len() - 1].or(next));
        let unit = unit.zip(anchor).map(|(unit, cell)| Unit {
            cell,
            claim: None,
            route: None,
            ..unit
        });
        arrivals.extend([
            Change::Found(walk.id, team, unit.is_some()),
            Change::Unit(walk.id, unit),
        ]);
        walkers.push((walk.id, Vec::from_iter(passed.iter().flatten().copied())));
    }
    state.apply(arrivals);
    for (id, passed) in walkers
        .into_iter()
        .filter(|(id, _)| state.informed_teams(*id).contains(team))
        .collect::<Vec<_>>()
    {
        let seen = state
            .roster
            .get(id)
            .map(|unit| Eyes::new(state).view(unit, &passed));
        for (first, bits) in Explored::pieces_of(&seen.unwrap_or_default()) {
            state
                .explored
                .replace(team, first, bits | state.explored.bits(team, first));
        }
    }
}
