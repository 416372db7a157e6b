//! From the text of a take to changes that are known to fit a board.
//!
//! A take comes from a network or a disk, so the take's contents are not trusted. Each step is
//! tried on a scratch copy, through the commands that check a save.

use super::read::{self, Format};
use super::take_format::{self as text, Cause, Part, Walk};
use super::v1::Point;
use super::values::{read_cell, read_integer};
use super::{data_values, memories, rebuild};
use crate::base::{Cell, Refusal, Result, UnitId, limits};
use crate::commands::{self, UnitRecord};
use crate::data::{DataKey, DataValue, Owner};
use crate::state::{
    Action, Bounds, Change, Event, Explored, Fact, How, Move, Posted, Report, SeenWalk, State,
};
use crate::units::{Turn, Unit};

/// A take that has been parsed, but not yet checked.
pub(crate) struct Take(text::Take<'static>);

/// A step that has been checked.
pub(crate) enum Step {
    Write {
        action: Action,
        changes: Vec<Change>,
        report: Report,
        is_undo: bool,
    },
    Posted(Posted),
}

fn read_id(text: &str) -> Result<UnitId> {
    read_integer(text).map(UnitId)
}

fn read_ids(texts: &[String]) -> Result<Vec<UnitId>> {
    texts.iter().map(|text| read_id(text)).collect()
}

impl Take {
    pub fn parse(source: &str) -> Result<Self> {
        let format = Format {
            name: text::NAME,
            writer: "take()",
            version: text::VERSION,
        };
        let (source, _) = read::header(source, &format)?;
        read::parse(source).map(Self)
    }

    /// The take's id, and the id of the take that must come just before.
    pub fn ids(&self) -> Result<(u64, Option<u64>)> {
        let read = |id: &str| {
            u64::from_str_radix(id, 16).map_err(|_| read::damaged("the id of the take is damaged"))
        };
        Ok((
            read(&self.0.id)?,
            self.0.after.as_deref().map(read).transpose()?,
        ))
    }

    /// The take's whole copy of the board, if any, and the checked steps. The steps go on from the
    /// copy or, without a copy, from `state`.
    pub fn check(self, state: &State) -> Result<(Option<State>, Vec<Step>)> {
        let text::Take {
            copy,
            steps,
            team,
            after,
            ..
        } = self.0;
        let check = || {
            let team = team.as_deref().map(read_integer).transpose()?;
            let copy = copy.map(|save| rebuild::state_of(*save)).transpose()?;
            let mut scratch = copy.as_ref().unwrap_or(state).clone();
            if scratch.bounds != Bounds::Map || (copy.is_none() && after.is_none()) {
                return Err(Refusal::invalid(
                    "a feed's first take must hold a whole board",
                ));
            }
            scratch.check_size()?;
            limits::FEED_WRITES.check(steps.len() as u64)?;
            let steps = steps
                .into_iter()
                .map(|step| read_step(&mut scratch, step, team));
            Ok((copy, steps.collect::<Result<_>>()?))
        };
        check().map_err(read::as_damage)
    }
}

fn read_step(state: &mut State, step: text::Step, team: Option<i64>) -> Result<Step> {
    match step {
        text::Step::Posted {
            unit,
            target,
            cell,
            entries,
        } => Ok(Step::Posted(Posted {
            unit: unit.as_deref().map(read_id).transpose()?,
            target: target.as_deref().map(read_id).transpose()?,
            cell: cell.map(read_cell).transpose()?,
            entries: read_posted(&entries)?,
            ..Posted::default()
        })),
        text::Step::Write {
            cause,
            changes,
            undone,
            walks,
            passers_by,
            by_sight,
        } => {
            let seen = walks.iter().map(|walk| read_walk(state, walk, team));
            let seen = seen.collect::<Result<Vec<_>>>()?;
            let changes = read_changes(state, changes)?;
            let moves = || {
                walks
                    .iter()
                    .zip(&seen)
                    .map(|(walk, seen)| read_move(state, walk, seen, undone))
            };
            let action = match cause {
                Cause::Move => Action::Moves(moves().collect::<Result<_>>()?),
                Cause::Walk => Action::Shift(How::Walk, Vec::new()),
                Cause::Push => Action::Shift(How::Push, Vec::new()),
                Cause::Place => Action::Shift(How::Place, Vec::new()),
                Cause::Turn => Action::Turn(state.turn, state.turn),
                Cause::Units => Action::Add,
                Cause::Edit => Action::Edit,
            };
            let passers_by = read_passers_by(state, passers_by)?;
            let report = Report {
                team,
                walks: seen,
                passers_by,
                by_sight: read_ids(&by_sight)?,
            };
            Ok(Step::Write {
                action,
                changes,
                report,
                is_undo: undone,
            })
        }
    }
}

fn read_posted(entries: &[data_values::Entries]) -> Result<Vec<(DataKey, DataValue)>> {
    let mut read = Vec::new();
    for entry in entries {
        let (key, value) = data_values::read_entry(entry)?;
        commands::check_entry(&key, value.as_ref())?;
        read.extend(value.map(|value| (key, value)));
    }
    // Listeners rely on the board's own kinds.
    let mut kinds = read.iter().filter(|(key, _)| &**key == "kind");
    match (kinds.next(), kinds.next()) {
        (Some((_, DataValue::Text(kind) | DataValue::Name(kind))), None)
            if !Event::KINDS.contains(&&**kind) =>
        {
            Ok(read)
        }
        _ => Err(Refusal::invalid(
            "a posted event needs a kind of the game's own",
        )),
    }
}

/// A spectator sees every step, and every step must be on the map.
fn read_walk(state: &State, walk: &Walk, team: Option<i64>) -> Result<SeenWalk> {
    let read = |point: &Option<_>| {
        let cell = point.map(read_cell).transpose()?;
        match (cell, team) {
            (Some(cell), None) => state.map.require(cell).map(drop)?,
            (Some(cell), Some(_)) => limits::check_cell(cell)?,
            (None, None) => return Err(Refusal::invalid("a walk has a gap")),
            (None, Some(_)) => {}
        }
        Ok(cell)
    };
    let cells: Vec<Option<Cell>> = walk.cells.iter().map(read).collect::<Result<_>>()?;
    if cells.iter().all(Option::is_none) {
        return Err(Refusal::NO_CELLS);
    }
    Ok(SeenWalk {
        id: read_id(&walk.id)?,
        cells,
    })
}

fn read_move(state: &State, walk: &Walk, seen: &SeenWalk, is_undo: bool) -> Result<Move> {
    Ok(Move {
        cost: limits::count(walk.cost.0, "cost")?,
        spent_ap: limits::count(walk.spent_ap.0, "spent_ap")?,
        interrupted: walk.interrupted,
        revealed: read_ids(&walk.revealed)?,
        ..seen.as_move(is_undo, state).ok_or(Refusal::NO_CELLS)?
    })
}

/// Passers-by are never on a board for good, so they may overlap anybody.
fn read_passers_by(state: &State, parts: Vec<Part>) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for part in parts {
        changes.push(match part {
            Part::Unit(saved) => {
                let missing = || Refusal::invalid("a passer-by has no profile");
                let profile = saved.profile.clone().ok_or_else(missing)?.into_owned();
                let record = rebuild::record_of(&saved, profile)?;
                limits::check_cell(record.cell)?;
                Change::Unit(read_id(&saved.id)?, Some(record.to_unit(state.grid())?))
            }
            Part::Data(Some(id), entry) => read_data(Owner::Unit(read_id(&id)?), &entry)?,
            _ => return Err(Refusal::invalid("a passer-by must be a unit")),
        });
    }
    Ok(changes)
}

fn read_data(owner: Owner, entry: &data_values::Entries) -> Result<Change> {
    let (key, value) = data_values::read_entry(entry)?;
    commands::check_entry(&key, value.as_ref())?;
    Ok(Change::Data(owner, key, value))
}

/// Reads the changes of one write, and makes them on `state`.
fn read_changes(state: &mut State, parts: Vec<Part>) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    let mut parts = parts.into_iter().peekable();
    while let Some(part) = parts.next() {
        let is_unit = |part: &Part| matches!(part, Part::Unit(_) | Part::NoUnit(_));
        if is_unit(&part) {
            let others = std::iter::from_fn(|| parts.next_if(is_unit));
            changes.extend(read_units(
                state,
                [part].into_iter().chain(others).collect(),
            )?);
        } else {
            let more = read_part(state, part)?;
            state.apply(more.clone());
            changes.extend(more);
        }
    }
    check_whole(state, &changes)?;
    Ok(changes)
}

/// Units may take each other's cells in one write, so all are taken off before any is put back.
fn read_units(state: &mut State, parts: Vec<Part>) -> Result<Vec<Change>> {
    let mut ids = Vec::new();
    let mut placed = Vec::new();
    for part in parts {
        if let Part::NoUnit(id) = &part {
            ids.push(read_id(id)?);
        } else if let Part::Unit(saved) = part {
            let id = read_id(&saved.id)?;
            let kept = || Ok((*state.roster.require(id)?.profile).clone());
            let profile = saved
                .profile
                .clone()
                .map_or_else(kept, |given| Ok(given.into_owned()))?;
            ids.push(id);
            placed.push((id, rebuild::record_of(&saved, profile)?, saved));
        }
    }
    let highest_id = state.highest_id;
    state.apply(ids.iter().map(|&id| Change::Unit(id, None)));
    // A unit with a route may stand on a cell that is reserved for later.
    let reserving = reserving_units(state);
    let bare = |(id, unit): &(UnitId, Unit)| {
        Change::Unit(
            *id,
            Some(Unit {
                claim: None,
                route: None,
                ..unit.clone()
            }),
        )
    };
    state.apply(reserving.iter().map(bare));
    for (id, record, _) in &placed {
        let record = UnitRecord {
            hidden_from: Vec::new(),
            ..record.clone()
        };
        rebuild::run(state, |state| commands::add_unit(state, *id, record))?;
    }
    state.apply([Change::HighestId(highest_id)]);
    state.apply(
        reserving
            .into_iter()
            .map(|(id, unit)| Change::Unit(id, Some(unit))),
    );
    for stage in [rebuild::store_route, rebuild::check_reservations] {
        placed
            .iter()
            .try_for_each(|(id, _, saved)| stage(state, *id, saved))?;
    }
    Ok(ids
        .into_iter()
        .map(|id| Change::Unit(id, state.roster.get(id).cloned()))
        .collect())
}

fn reserving_units(state: &State) -> Vec<(UnitId, Unit)> {
    if !state.roster.has_reservations() {
        return Vec::new();
    }
    let units = state
        .roster
        .select(|unit| unit.claim.is_some() || unit.route.is_some());
    units
        .into_iter()
        .map(|(id, unit)| (id, unit.clone()))
        .collect()
}

fn read_part(state: &State, part: Part) -> Result<Vec<Change>> {
    Ok(vec![match part {
        Part::Rules(rules) => commands::set_rules(*rules)?,
        Part::Relation(a, b, relation) => {
            commands::set_relation(read_integer(&a)?, read_integer(&b)?, relation)?
        }
        Part::Cell(value) => {
            let change = value.read(state)?;
            if let Change::Ground(cell, None) = change {
                return Ok([commands::clear_cell(state, cell)?, vec![change]].concat());
            }
            change
        }
        Part::Hidden(id, team, on) => Change::Hidden(read_id(&id)?, read_integer(&team)?, on),
        Part::Found(id, team, on) => Change::Found(read_id(&id)?, read_integer(&team)?, on),
        Part::Data(None, entry) => read_data(Owner::Board, &entry)?,
        Part::Data(Some(id), entry) => read_data(Owner::Unit(read_id(&id)?), &entry)?,
        Part::PlayBegun(on) => Change::PlayBegun(on),
        Part::Turn(round, team, unit) => {
            let turn = rebuild::turn_of(&round, &team, unit.as_deref());
            Change::Turn(if round == "0" { Turn::default() } else { turn? })
        }
        Part::UnseenTeam(team, on) => Change::UnseenTeam(read_integer(&team)?, on),
        Part::HighestId(id) => Change::HighestId(read_integer(&id)?),
        Part::HighestLostId(team, id) => {
            Change::HighestLostId(read_integer(&team)?, read_integer(&id)?)
        }
        Part::LastSeen(saved) => memories::read_entry(state, &saved)?,
        Part::NotLastSeen(team, id) => Change::LastSeen(read_integer(&team)?, read_id(&id)?, None),
        Part::Belief(saved) => memories::read_belief(state, &saved)?,
        Part::NoBelief(value) => {
            return Ok(Vec::from_iter(
                Fact::of(&value.read_as_belief(state)?).map(|fact| Change::Belief(fact, None)),
            ));
        }
        Part::Explored(team, pieces) => {
            return pieces
                .iter()
                .map(|piece| read_explored(state, read_integer(&team)?, piece))
                .collect();
        }
        Part::Unit(_) | Part::NoUnit(_) => return read_units(&mut state.clone(), vec![part]),
    }])
}

fn read_explored(state: &State, team: i64, (start, bits): &(Point, String)) -> Result<Change> {
    let cell = read_cell(*start)?;
    let (first, lowest_bit) = Explored::locate(cell);
    let flipped = u64::from_str_radix(bits, 16)
        .ok()
        .and_then(|bits| bits.checked_mul(lowest_bit));
    let flipped =
        flipped.ok_or_else(|| Refusal::invalid(format!("the cells from {cell} are damaged")))?;
    Ok(Change::Explored(
        team,
        first,
        state.explored.bits(team, first) ^ flipped,
    ))
}

/// Checks what holds only once all the changes of a write have been made.
fn check_whole(state: &State, changes: &[Change]) -> Result<()> {
    for change in changes {
        let (Change::Unit(id, _)
        | Change::Hidden(id, ..)
        | Change::Found(id, ..)
        | Change::Data(Owner::Unit(id), ..)) = *change
        else {
            continue;
        };
        let fits = match state.roster.get(id) {
            Some(unit) => !state.hiding.contains(id, unit.team),
            None => {
                state.hiding.teams(id).is_empty()
                    && state.found.teams(id).is_empty()
                    && state.data.entries(Owner::Unit(id)).next().is_none()
            }
        };
        if !fits {
            return Err(Refusal::invalid(format!(
                "what is kept about unit {id} does not fit it"
            )));
        }
    }
    if state.roster.has_reservations() {
        for (id, unit) in state.roster.select(|unit| unit.route().is_empty()) {
            state
                .whole()
                .check_route(id, unit.size(), &[unit.cell], |_| None)?;
        }
    }
    for (id, unit) in reserving_units(state) {
        let check = |claim| state.whole().check_claim(id, unit.size(), claim);
        unit.claim.map_or(Ok(()), check)?;
    }
    limits::DATA_TOTAL.check(state.data.saved_bytes())?;
    memories::check(state)?;
    state.check_size()
}
