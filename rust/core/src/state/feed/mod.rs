//! Following a board, limited to what a single viewer may know.
//!
//! A [`Feed`] keeps the viewer's copy of the board. After each write, the feed works out what the
//! copy should now hold for the touched parts, and stores the differences as a new write. So a
//! write that the viewer did not see leaves no trace, and commands need not know about feeds.

mod differ;
mod report;
mod tracker;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

pub use tracker::Posted;
pub(crate) use tracker::{Item, Tracker};

use super::fog::Viewer;
use super::journal::{Played, Record};
use super::state::State;

/// What has happened on a board since the last take, limited to what a single viewer may know.
///
/// ```
/// # use tactical_move_core::*;
/// # let mut server = Board::default();
/// # server.set_cell(Cell::new(0, 0), Ground::new("grass", 1.0)?)?;
/// let feed = server.make_feed(Viewer { team: Some(0), public_keys: None });
/// let mut client = Board::default();
/// client.apply_take(&server.take(&feed))?;
/// server.add_unit(UnitId(1), Cell::new(0, 0), 5, Profile::default(), 0)?;
/// client.apply_take(&server.take(&feed))?;
/// assert_eq!(client.unit_ids(), [UnitId(1)]);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Debug)]
pub struct Feed(Arc<Mutex<Tracker>>);

impl Feed {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Tracker> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The feeds of a board. A feed that nobody holds any more is dropped.
#[derive(Debug, Default)]
pub(crate) struct Feeds(Vec<Weak<Mutex<Tracker>>>);

/// A clone of a board is another board, which these feeds do not follow.
impl Clone for Feeds {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Feeds {
    /// With `is_live`, the feed also keeps the writes that follow a whole copy.
    pub fn add(
        &mut self,
        state: &State,
        viewer: Viewer,
        is_live: bool,
        open_groups: usize,
    ) -> Feed {
        let tracker = Arc::new(Mutex::new(Tracker::new(
            state,
            viewer,
            is_live,
            open_groups,
        )));
        self.0.retain(|feed| feed.strong_count() > 0);
        self.0.push(Arc::downgrade(&tracker));
        Feed(tracker)
    }

    /// Whether any of the feeds is live, as a playback's feed is.
    pub fn any_is_live(&self) -> bool {
        let mut feeds = self.0.iter().filter_map(Weak::upgrade);
        feeds.any(|feed| Feed(feed).lock().is_live)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|feed| feed.strong_count() == 0)
    }

    /// Passes a write to every feed, just after the write was made or undone. The current call must
    /// not have raised the revision yet.
    pub(in crate::state) fn follow(&self, state: &State, played: Played, is_undo: bool) -> Played {
        self.each(|feed| feed.follow(state, &played, is_undo, state.revision + 1));
        played
    }

    /// Passes a record's writes to every feed, after the call has raised the revision.
    pub fn follow_record(&self, state: &State, record: &Record) {
        for played in &record.played {
            self.each(|feed| feed.follow(state, played, record.is_undo, state.revision));
        }
    }

    pub fn each(&self, mut tell: impl FnMut(&mut Tracker)) {
        for feed in self.0.iter().filter_map(Weak::upgrade) {
            tell(&mut Feed(feed).lock());
        }
    }
}
