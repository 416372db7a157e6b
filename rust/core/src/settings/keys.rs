//! The macros that declare settings, and the types through which other code reaches them by name.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Decimal, EntryCost, Radius};
use crate::grid::Size;
use crate::map::TerrainName;

/// A struct whose fields can be listed by name, so that one reader serves every key.
///
/// ```
/// # use tactical_move_core::*;
/// let mut profile = Profile::default();
/// for (key, setting) in profile.entries() {
///     if let ("pass_enemies", Setting::Flag(value)) = (key, setting) {
///         *value = true;
///     }
/// }
/// assert!(profile.pass_enemies);
/// ```
pub trait Settings: Clone + Default {
    /// Each key with its value, in the order of declaration.
    fn entries(&mut self) -> Vec<(&'static str, Setting<'_>)>;
}

/// A value chosen from a few names.
pub trait Choice {
    /// The names of all the possible values.
    fn names(&self) -> &'static [&'static str];

    /// The name of the present value.
    fn name(&self) -> &'static str;

    /// Takes the value at this position in [`Self::names`].
    fn choose(&mut self, position: usize);
}

/// A field of some [`Settings`], classified by the field's kind of value.
pub enum Setting<'a> {
    /// On or off.
    Flag(&'a mut bool),
    /// A number from zero up.
    Amount(&'a mut Decimal),
    /// A number from zero up, or no limit.
    Limit(&'a mut Option<Decimal>),
    /// A whole distance.
    Radius(&'a mut Radius),
    /// A whole distance, or none to leave the choice to a rule.
    OwnRadius(&'a mut Option<Radius>),
    /// A choice among a few names.
    Choice(&'a mut dyn Choice),
    /// A footprint.
    Size(&'a mut Size),
    /// Some terrains.
    Terrains(&'a mut BTreeSet<TerrainName>),
    /// A cost for each of some terrains.
    Costs(&'a mut BTreeMap<TerrainName, EntryCost>),
    /// A number from zero up for each of some terrains.
    Amounts(&'a mut BTreeMap<TerrainName, Decimal>),
}

macro_rules! kinds {
    ($($kind:ident: $type:ty,)*) => {$(
        impl<'a> From<&'a mut $type> for Setting<'a> {
            fn from(value: &'a mut $type) -> Self {
                Self::$kind(value)
            }
        }
    )*};
}

kinds! {
    Flag: bool,
    Amount: Decimal,
    Limit: Option<Decimal>,
    Size: Size,
    Terrains: BTreeSet<TerrainName>,
    Costs: BTreeMap<TerrainName, EntryCost>,
    Amounts: BTreeMap<TerrainName, Decimal>,
    Radius: Radius,
    OwnRadius: Option<Radius>,
}

/// A type of setting that a save can hold.
pub(super) trait Saved {
    /// For a list, the most bytes that the items take.
    fn list_bytes(&self) -> u64 {
        0
    }
}

impl Saved for bool {}
impl Saved for Decimal {}
impl Saved for Option<Decimal> {}
impl Saved for Radius {}
impl Saved for Option<Radius> {}
impl Saved for Size {}

impl Saved for BTreeSet<TerrainName> {
    fn list_bytes(&self) -> u64 {
        self.iter().map(TerrainName::saved_bytes).sum()
    }
}

impl<T> Saved for BTreeMap<TerrainName, T> {
    fn list_bytes(&self) -> u64 {
        const NUMBER_BYTES: u64 = 13;
        self.keys()
            .map(|name| name.saved_bytes() + NUMBER_BYTES)
            .sum()
    }
}

/// Declares a struct of [`Settings`] from a list of `key: Type = default`.
///
/// A type with no [`Setting`] or no saved form does not compile. A key missing from a save takes
/// its default, so a new key needs no new version of the format.
macro_rules! settings {
    (
        $(#[$about:meta])*
        pub struct $name:ident { $($(#[$doc:meta])* $key:ident: $type:ty = $default:expr,)* }
    ) => {
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        $(#[$about])*
        #[serde(default)]
        pub struct $name {
            $($(#[$doc])* pub $key: $type,)*
        }

        impl $name {
            /// The most bytes that the lists in these settings take in a save. The other keys have
            /// a fixed worst case.
            pub(crate) fn saved_bytes(&self) -> u64 {
                0 $(+ $crate::settings::keys::Saved::list_bytes(&self.$key))*
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl $crate::settings::keys::Settings for $name {
            fn entries(&mut self) -> Vec<(&'static str, $crate::settings::keys::Setting<'_>)> {
                vec![$((stringify!($key), (&mut self.$key).into()),)*]
            }
        }
    };
}

/// Declares an enum that is a [`Choice`], from a list of `Variant = "name"`.
macro_rules! choices {
    (
        $(#[$about:meta])*
        pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $text)] $variant,)*
        }

        impl $crate::settings::keys::Choice for $name {
            fn names(&self) -> &'static [&'static str] {
                &[$($text),*]
            }

            fn name(&self) -> &'static str {
                self.names()[*self as usize]
            }

            fn choose(&mut self, position: usize) {
                *self = [$(Self::$variant),*][position];
            }
        }

        impl $crate::settings::keys::Saved for $name {}

        impl<'a> From<&'a mut $name> for $crate::settings::keys::Setting<'a> {
            fn from(value: &'a mut $name) -> Self {
                Self::Choice(value)
            }
        }
    };
}

pub(super) use {choices, settings};
