//! The three forms that settings come in: a Dictionary, a Resource or null.

use godot::prelude::*;
use tactical_move_core::Result;

use crate::args::{Arg, OtherKeys, Record};
use crate::key::Key;
use crate::payload::Payload;

/// Settings as a Dictionary, given one, null for an empty one, or a Resource of class `R`.
///
/// A Resource's script may run here, so the board must not be locked.
pub(super) fn as_dictionary<R>(value: &Variant, name: &str, keys: &[Key]) -> Result<Variant>
where
    R: GodotClass + Inherits<Object>,
{
    let arg = Arg::new(value, name);
    if let Some(resource) = arg.object::<R>() {
        let resource = resource.upcast::<Object>();
        let properties = keys.iter().fold(Payload::plain(), |all, &key| {
            all.with(key, resource.get(key.name()))
        });
        Ok(properties.into_dictionary().to_variant())
    } else if value.is_nil() {
        Ok(VarDictionary::new().to_variant())
    } else {
        arg.dictionary()
            .map_err(|_| arg.expected(&format!("a Dictionary or a {}", R::class_id())))?;
        Ok(value.clone())
    }
}

/// Reads settings of any of those forms as a record with known keys.
pub fn settings<R, T>(
    value: &Variant,
    name: &str,
    keys: &[Key],
    other_keys: OtherKeys,
    read: impl FnOnce(Record) -> Result<T>,
) -> Result<T>
where
    R: GodotClass + Inherits<Object>,
{
    read(Arg::new(&as_dictionary::<R>(value, name, keys)?, name).record(keys, other_keys)?)
}
