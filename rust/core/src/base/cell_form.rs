//! How the caller on this thread writes its cells.
//!
//! A cell on level 0 is the same on every board. A message should still write the cell as the game
//! does, and messages are made far from any board. So a caller sets the form once, around a whole
//! call.

thread_local! {
    static CURRENT: std::cell::Cell<CellForm> = const { std::cell::Cell::new(CellForm::Flat) };
}

/// The two ways to write a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellForm {
    /// (x, y).
    Flat,
    /// (x, level, y).
    WithLevel,
}

/// A guard that restores the earlier [`CellForm`] when dropped.
#[must_use]
pub struct CellFormScope(CellForm);

impl CellForm {
    /// The form that this thread uses now.
    #[inline]
    pub fn current() -> Self {
        CURRENT.get()
    }

    /// Uses this form on this thread, until the result is dropped.
    #[inline]
    pub fn enter(self) -> CellFormScope {
        CellFormScope(CURRENT.replace(self))
    }
}

impl Drop for CellFormScope {
    #[inline]
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}
