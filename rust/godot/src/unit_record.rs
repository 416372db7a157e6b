//! A whole unit, as `get_unit` describes it.

use godot::prelude::*;
use tactical_move_core::{Pace, Result, UnitId, UnitRecord};

use crate::args::{self, Arg, OtherKeys};
use crate::key::Key;
use crate::settings;

/// The record's `unit_id`, if any, and the rest of the record.
pub fn read(value: &Variant) -> Result<(Option<UnitId>, UnitRecord)> {
    use Key::*;
    let keys = [
        unit_id,
        cell,
        max_ap,
        ap,
        team,
        profile,
        vision,
        data,
        has_moved,
        prepaid,
        facing,
        initiative,
        charge,
        had_turn,
        hidden_from,
        cells,
        ok,
        reason,
    ];
    let record = Arg::new(value, "record").record(&keys, OtherKeys::Refused)?;
    let most_ap = record.require(max_ap)?.int()?;
    let own_team = record.or(team, 0, Arg::int)?;
    let given_profile = record
        .get(profile)
        .map_or(Variant::nil(), |arg| arg.value.clone());
    settings::check_team(&given_profile, own_team)?;
    let whole = UnitRecord {
        cell: record.require(cell)?.cell()?,
        ap: record.or(ap, most_ap, Arg::int)?,
        max_ap: most_ap,
        prepaid: record.or(prepaid, 0, Arg::int)?,
        has_moved: record.or(has_moved, false, Arg::bool)?,
        team: own_team,
        profile: settings::profile(&given_profile)?,
        vision: record.or(vision, None, Arg::own_radius)?,
        facing: record.or(facing, 0, Arg::int)?,
        pace: Pace {
            initiative: record.or(initiative, 0, Arg::int)?,
            charge: record.or(charge, 0, Arg::int)?,
            had_turn: record.or(had_turn, false, Arg::bool)?,
        },
        hidden_from: record.or(hidden_from, Vec::new(), Arg::ints)?,
        data: record.or(data, Vec::new(), args::data::entries)?,
    };
    let id = record.get(unit_id).map(Arg::int).transpose()?;
    Ok((id.map(UnitId), whole))
}
