//! A refusal's numbers as keys.

use tactical_move_core::Refusal;

use super::builder::Payload;
use crate::key::Key;

pub fn with_numbers(payload: Payload, refusal: &Refusal) -> Payload {
    match *refusal {
        Refusal::LimitExceeded { limit, .. } => payload.with(Key::limit, limit.max),
        Refusal::UnknownLayer { ref available, .. } => {
            payload.with(Key::available_layers, available.as_slice())
        }
        Refusal::UnknownUnit(id)
        | Refusal::OutOfTurn(id)
        | Refusal::UndoBarred { id, .. }
        | Refusal::WrongUnit { id, .. }
        | Refusal::NoPlanFound { id, .. } => payload.with(Key::unit_id, id),
        Refusal::FileError { error, .. } => payload.with(Key::error, error),
        Refusal::NoPath { cause, .. } => payload.with(Key::cause, cause.name()),
        Refusal::TerrainForbidden { cause, step, .. }
        | Refusal::PathBlocked { cause, step, .. } => {
            payload.with(Key::cause, cause.name()).with(Key::step, step)
        }
        Refusal::InsufficientAp {
            id,
            required,
            available,
            cost,
            ref path,
        } => {
            let payload = payload
                .with(Key::unit_id, id)
                .with(Key::required_ap, required)
                .with(Key::available_ap, available);
            match path.last() {
                Some(&target) => payload
                    .with(Key::target_cell, target)
                    .with(Key::cost, cost)
                    .with(Key::path, path.as_slice()),
                None => payload,
            }
        }
        Refusal::TargetOccupied {
            target, claimed, ..
        } => payload
            .with(Key::target_cell, target)
            .with(Key::claimed, claimed),
        Refusal::UnitMoved {
            id,
            expected,
            actual,
        } => payload
            .with(Key::unit_id, id)
            .with(Key::expected_cell, expected)
            .with(Key::actual_cell, actual),
        Refusal::StalePreview { quoted, current } => payload
            .with(Key::quoted_revision, quoted)
            .with(Key::board_revision, current),
        Refusal::CellConflict(conflict) | Refusal::EdgeConflict(conflict) => payload
            .with(Key::tick, i64::from(conflict.tick))
            .with(Key::reserved_by, conflict.by),
        Refusal::UndoStateMismatch {
            id,
            expected,
            actual,
        } => payload
            .with(Key::unit_id, id)
            .with(Key::agent_id, id)
            .with(Key::expected_cell, expected)
            .with_some(Key::actual_cell, actual)
            .with(Key::history_preserved, true),
        _ => payload,
    }
}
