//! From what a feed has seen to the text of a take.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use super::take_format::{Cause, NAME, Part, Step, Take, VERSION, Walk};
use super::v1::Whole;
use super::v4::FactValue;
use super::values::write_point;
use super::write::{self, json};
use super::{data_values, memories};
use crate::base::UnitId;
use crate::data::Owner;
use crate::grid::Grid;
use crate::state::{Action, Change, How, Item, Posted, Record, SeenWalk};

/// The text of a take, and the take's id. Only the first item can be a whole copy.
pub(crate) fn write_take(
    items: &[Item],
    grid: &Grid,
    team: Option<i64>,
    after: Option<u64>,
) -> (String, u64) {
    let step = |item| match item {
        &Item::Copy(_) => None,
        Item::Write(record, _) => write_step(record, grid),
        Item::Posted(event) => Some(posted(event)),
    };
    let take = Take {
        format: NAME.into(),
        version: Whole(VERSION as i64),
        id: String::new(),
        after: after.map(|id| format!("{id:x}")),
        team: team.map(|team| team.to_string()),
        copy: match items.first() {
            Some(Item::Copy(state)) => Some(Box::new(write::whole(state))),
            _ => None,
        },
        steps: items.iter().filter_map(step).collect(),
    };
    // The id is a hash of the rest, which is written once and so with an empty id.
    let text = json(&take);
    let id = xxh3_64(text.as_bytes());
    (
        text.replacen(r#""id":"""#, &format!(r#""id":"{id:x}""#), 1),
        id,
    )
}

fn texts(ids: &[UnitId]) -> Vec<String> {
    ids.iter().map(UnitId::to_string).collect()
}

fn posted(event: &Posted) -> Step<'_> {
    let entries = event.entries.iter();
    Step::Posted {
        unit: event.unit.map(|id| id.to_string()),
        target: event.target.map(|id| id.to_string()),
        cell: event.cell.map(write_point),
        entries: entries
            .map(|(key, value)| data_values::write_entry(key, Some(value)))
            .collect(),
    }
}

fn write_step<'a>(record: &'a Record, grid: &Grid) -> Option<Step<'a>> {
    let (action, _, report) = record.as_reported()?;
    let mut moves = action.moves().iter().peekable();
    let walk = |SeenWalk { id, cells }: &SeenWalk| {
        let made = moves.next_if(|made| made.unit == *id);
        Walk {
            id: id.to_string(),
            cells: cells.iter().map(|cell| cell.map(write_point)).collect(),
            cost: Whole(made.map_or(0, |made| made.cost as i64)),
            spent_ap: Whole(made.map_or(0, |made| made.spent_ap as i64)),
            interrupted: made.is_some_and(|made| made.interrupted),
            revealed: made.map_or(Vec::new(), |made| texts(&made.revealed)),
        }
    };
    let mut changes: Vec<Part> = Vec::new();
    for part in record
        .all_replacements()
        .filter_map(|(old, new)| part(old, new, grid))
    {
        match (changes.last_mut(), part) {
            (Some(Part::Explored(team, pieces)), Part::Explored(same, more)) if *team == same => {
                pieces.extend(more)
            }
            (_, part) => changes.push(part),
        }
    }
    let nothing = Change::PlayBegun(false);
    Some(Step::Write {
        cause: match action {
            Action::Moves(_) => Cause::Move,
            Action::Shift(How::Walk, _) => Cause::Walk,
            Action::Shift(How::Push, _) => Cause::Push,
            Action::Shift(How::Place, _) => Cause::Place,
            Action::Turn(..) => Cause::Turn,
            Action::Add => Cause::Units,
            _ => Cause::Edit,
        },
        changes,
        undone: record.is_undo(),
        walks: report.walks.iter().map(walk).collect(),
        passers_by: report
            .passers_by
            .iter()
            .filter_map(|new| part(&nothing, new, grid))
            .collect(),
        by_sight: texts(&report.by_sight),
    })
}

/// `old` is the value that is replaced, of which the text need not repeat anything.
fn part<'a>(old: &Change, new: &'a Change, grid: &Grid) -> Option<Part<'a>> {
    let text = |number: &i64| number.to_string();
    Some(match (old, new) {
        (_, Change::Rules(rules)) => Part::Rules(Box::new((**rules).clone())),
        (_, Change::Relation((a, b), relation)) => Part::Relation(text(a), text(b), *relation),
        (_, Change::Unit(id, Some(unit))) => {
            let is_known = matches!(old, Change::Unit(_, Some(old)) if old.profile == unit.profile);
            let profile = (!is_known).then(|| Cow::Borrowed(&*unit.profile));
            Part::Unit(Box::new(write::unit(*id, unit, profile, &[], &[])))
        }
        (_, Change::Unit(id, None)) => Part::NoUnit(text(&id.0)),
        (_, Change::Hidden(id, team, on)) => Part::Hidden(text(&id.0), text(team), *on),
        (_, Change::Found(id, team, on)) => Part::Found(text(&id.0), text(team), *on),
        (_, Change::Data(Owner::Board, key, value)) => {
            Part::Data(None, data_values::write_entry(key, value.as_ref()))
        }
        (_, Change::Data(Owner::Unit(id), key, value)) => Part::Data(
            Some(text(&id.0)),
            data_values::write_entry(key, value.as_ref()),
        ),
        (_, Change::PlayBegun(on)) => Part::PlayBegun(*on),
        (_, Change::Turn(turn)) => Part::Turn(
            text(&turn.round),
            text(&turn.team),
            turn.unit.map(|id| text(&id.0)),
        ),
        (_, Change::UnseenTeam(team, on)) => Part::UnseenTeam(text(team), *on),
        (_, Change::HighestId(id)) => Part::HighestId(text(id)),
        (_, Change::HighestLostId(team, id)) => Part::HighestLostId(text(team), text(id)),
        (_, Change::LastSeen(team, id, Some(entry))) => {
            Part::LastSeen(Box::new(memories::write_entry(*team, *id, entry)))
        }
        (_, Change::LastSeen(team, id, None)) => Part::NotLastSeen(text(team), text(&id.0)),
        (_, Change::Belief(_, Some(belief))) => Part::Belief(memories::write_belief(belief, grid)?),
        (Change::Belief(_, Some(belief)), Change::Belief(_, None)) => {
            Part::NoBelief(FactValue::of(&belief.usual, grid)?)
        }
        (Change::Explored(.., before), Change::Explored(team, first, after)) => {
            let skipped = (before ^ after).trailing_zeros();
            let bits = format!("{:x}", (before ^ after).checked_shr(skipped)?);
            let start = write_point(first.at_x(first.x + skipped as i32));
            Part::Explored(text(team), vec![(start, bits)])
        }
        _ => Part::Cell(FactValue::of(new, grid)?),
    })
}
