//! Where units may be.

use crate::base::Rect;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Bounds {
    /// On painted cells.
    #[default]
    Map,
    /// Anywhere.
    None,
    /// Inside a rectangle.
    Rect(Rect),
}
