//! Adding and removing a unit, with everything that the board keeps about the unit.

use super::data_edits::{check_entry, erase_data};
use super::unit_edits::{action_points, hiding, store};
use crate::base::{COST_ONE, Cell, Radius, Refusal, Result, UnitId, limits};
use crate::data::{DataKey, DataValue, Owner, entry_bytes};
use crate::grid::Grid;
use crate::settings::Profile;
use crate::state::{Action, Bounds, Change, Commit, State};
use crate::units::{Pace, Unit};

/// A whole unit as described by a game or a save, before any checks. The fields match the fields of
/// [`Unit`].
///
/// ```
/// # use tactical_move_core::*;
/// # let mut board = Board::default();
/// # board.set_cell(Cell::new(0, 0), Ground::new("grass", 1.0)?)?;
/// let tired = UnitRecord { ap: 1, ..UnitRecord::new(Cell::new(0, 0), 5, Profile::default(), 0) };
/// let id = board.add_unit_from(None, tired, false)?;
/// assert_eq!((id, board.unit(id)?.ap), (UnitId(1), 1));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each field is described on `Unit`")]
pub struct UnitRecord {
    pub cell: Cell,
    pub ap: i64,
    pub max_ap: i64,
    pub prepaid: i64,
    pub has_moved: bool,
    pub team: i64,
    pub profile: Profile,
    pub vision: Option<Radius>,
    pub facing: i64,
    pub pace: Pace,
    /// The teams from which the game hides the unit.
    pub hidden_from: Vec<i64>,
    /// The game's own data.
    pub data: Vec<(DataKey, DataValue)>,
}

impl UnitRecord {
    /// A unit with all its action points, and nothing else set.
    pub fn new(cell: Cell, max_ap: i64, profile: Profile, team: i64) -> Self {
        Self {
            cell,
            ap: max_ap,
            max_ap,
            prepaid: 0,
            has_moved: false,
            team,
            profile,
            vision: None,
            facing: 0,
            pace: Pace::default(),
            hidden_from: Vec::new(),
            data: Vec::new(),
        }
    }

    /// The unit by itself, with its numbers checked.
    pub(crate) fn to_unit(&self, grid: &Grid) -> Result<Unit> {
        limits::INITIATIVE.check(self.pace.initiative.unsigned_abs())?;
        limits::CHARGE.check(self.pace.charge.unsigned_abs())?;
        Ok(Unit {
            cell: self.cell,
            max_ap: action_points(self.max_ap, "max_ap")?,
            ap: action_points(self.ap, "ap")?,
            prepaid: below(self.prepaid, COST_ONE, "prepaid")?,
            has_moved: self.has_moved,
            team: self.team,
            profile: self.profile.clone().on(grid)?,
            vision: self.vision,
            facing: below(self.facing, grid.side_count() as u64, "facing")? as u8,
            pace: self.pace,
            claim: None,
            route: None,
        })
    }
}

/// Reads the number called `name`, which counts from 0 and stays under `end`.
fn below(value: i64, end: u64, name: &str) -> Result<u64> {
    let number = u64::try_from(value).ok().filter(|&number| number < end);
    let last = end - 1;
    number.ok_or_else(|| Refusal::invalid(format!("{name} must be from 0 to {last}, not {value}")))
}

/// The next unused id, which is 1 above the highest id the board has ever had.
pub(crate) fn next_id(state: &State) -> Result<UnitId> {
    let id = state.highest_id.checked_add(1).map(UnitId);
    id.ok_or_else(|| Refusal::invalid("unit_id is needed, since the highest id has been used"))
}

/// Adds a unit without checking terrain, since both a load and a forced placing must ignore
/// terrain. To check terrain, pass the result through [`on_open_ground`](super::on_open_ground).
pub(crate) fn add_unit(state: &State, id: UnitId, record: UnitRecord) -> Result<Commit> {
    if id.0 <= 0 {
        return Err(Refusal::invalid(format!("unit_id {}", id.why_invalid())));
    }
    let unit = record.to_unit(state.grid())?;
    if let Some(placed) = state.roster.get(id) {
        let at = placed.cell;
        return Err(Refusal::AlreadyPlaced { id, at });
    }
    state
        .whole()
        .check_free(unit.cell, unit.size(), |_| false)?;

    let mut changes = vec![store(state, id, unit)?];
    // A standalone table never chooses an id.
    if id.0 > state.highest_id && state.bounds == Bounds::Map {
        changes.push(Change::HighestId(id.0));
    }
    for team in record.hidden_from {
        changes.push(hiding(id, record.team, team, true)?);
    }
    let mut data_bytes = state.data.saved_bytes();
    for (key, value) in record.data {
        check_entry(&key, Some(&value))?;
        data_bytes += entry_bytes(&key, Some(&value));
        changes.push(Change::Data(Owner::Unit(id), key, Some(value)));
    }
    limits::DATA_TOTAL.check(data_bytes)?;
    Ok(Commit::new(Action::Add, changes))
}

/// Removes a unit. Whatever is kept about the unit elsewhere is removed in the same write, so an
/// undo restores everything.
pub(crate) fn remove_unit(state: &State, id: UnitId) -> Result<Commit> {
    state.roster.require(id)?;
    let teams = state.hiding.teams(id).iter();
    let secrets = teams.map(|&team| Change::Hidden(id, team, false));
    Ok(Commit::new(
        Action::Remove,
        secrets
            .chain(erase_data(state, Owner::Unit(id)))
            .chain([Change::Unit(id, None)]),
    ))
}
