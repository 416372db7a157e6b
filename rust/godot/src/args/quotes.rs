//! Quotes and plans that are handed back to be confirmed.

use godot::prelude::*;
use tactical_move_core::{PlanTerms, Refusal, Result, Terms, UnitId};

use super::{Arg, OtherKeys, Record};
use crate::key::Key;
use crate::raw;

/// A copy of `value` if the value is a failed result, which a confirm returns unchanged.
pub fn echo(value: &Variant) -> Option<VarDictionary> {
    let arg = Arg::new(value, "result");
    let record = arg
        .record(&[Key::ok, Key::reason], OtherKeys::Ignored)
        .ok()?;
    if record.get(Key::ok)?.bool().ok()? || record.get(Key::reason)?.text().ok()?.starts_with("OK")
    {
        return None;
    }
    // Copying one level deep covers every array in a result, and terminates even if a Dictionary
    // contains itself.
    let mut copy = VarDictionary::new();
    let copied = arg.entries(|key, entry| {
        let array = (entry.value.get_type() == VariantType::ARRAY)
            .then(|| entry.value.call("duplicate", &[]));
        copy.set(key.value, array.as_ref().unwrap_or(entry.value));
        Ok(())
    });
    copied.ok().map(|()| copy)
}

/// Reads a successful quote or plan. Any fault in the form is refused as an invalid quote.
fn successful<T>(arg: Arg, keys: &[Key], read: impl FnOnce(&Record) -> Result<T>) -> Result<T> {
    let terms = arg.record(keys, OtherKeys::Ignored).and_then(|record| {
        let ok = record
            .require(Key::ok)
            .map_err(|missing| match arg.dictionary() {
                Ok(given) if given.is_empty() => Refusal::invalid(format!(
                    "{} is empty, as an overlay's is while it shows no route or its Board or \
                     unit_id is wrong",
                    arg.name
                )),
                _ => missing,
            })?;
        if ok.bool()? {
            read(&record)
        } else {
            Err(ok.expected("true"))
        }
    });
    terms.map_err(|refusal| match refusal {
        Refusal::InvalidArgument(message) => Refusal::InvalidQuote(message),
        other => other,
    })
}

/// The keys that a quote and a planned move share. The start is taken from the path.
fn terms(record: &Record, revision: i64, total: &mut u64) -> Result<Terms> {
    let path = record.require(Key::path)?.cells_within(total)?;
    Ok(Terms {
        unit: UnitId(record.require(Key::unit_id)?.int()?),
        from: path.first().copied().unwrap_or_default(),
        target: record.require(Key::target_cell)?.cell()?,
        path,
        cost: record.require(Key::cost)?.int()?,
        required_ap: record.require(Key::required_ap)?.int()?,
        revision,
    })
}

/// Reads a quote, or a trip's quote for this turn.
pub fn quote(value: &Variant) -> Result<Terms> {
    use Key::*;
    let is_dictionary = value.get_type() == VariantType::DICTIONARY;
    let of_trip = is_dictionary
        .then(|| raw::value_at(value, quote.variant()))
        .flatten();
    let value = of_trip.as_ref().unwrap_or(value);
    let keys = [
        ok,
        unit_id,
        from_cell,
        target_cell,
        path,
        cost,
        required_ap,
        board_revision,
    ];
    successful(Arg::new(value, "quote"), &keys, |record| {
        let from = record.require(from_cell)?.cell()?;
        Ok(Terms {
            from,
            ..terms(record, record.require(board_revision)?.int()?, &mut 0)?
        })
    })
}

pub fn plan(value: &Variant) -> Result<PlanTerms> {
    use Key::*;
    successful(
        Arg::new(value, "plan"),
        &[ok, board_revision, moves, checksum],
        |record| {
            let revision = record.require(board_revision)?.int()?;
            let keys = [unit_id, path, target_cell, cost, required_ap];
            let mut total = 0;
            let planned = |arg: Arg| {
                terms(
                    &arg.record(&keys, OtherKeys::Ignored)?,
                    revision,
                    &mut total,
                )
            };
            let hexadecimal = |arg: Arg| {
                u64::from_str_radix(&arg.text()?, 16).map_err(|_| arg.expected("hexadecimal"))
            };
            Ok(PlanTerms {
                revision,
                moves: record.require(moves)?.list(planned)?,
                checksum: record.get(checksum).map(hexadecimal).transpose()?,
            })
        },
    )
}
