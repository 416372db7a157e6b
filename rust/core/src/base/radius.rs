//! How far a unit sees.

use super::limits;
use super::refusal::Result;

/// A whole distance from zero up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Radius(pub(crate) u32);

impl Radius {
    /// Reads the radius called `name`, refusing anything out of range.
    pub fn new(value: i64, name: &str) -> Result<Self> {
        limits::RADIUS.check(limits::count(value, name)?)?;
        Ok(Self(value as u32))
    }

    /// The distance.
    pub fn get(self) -> u64 {
        self.0.into()
    }
}
