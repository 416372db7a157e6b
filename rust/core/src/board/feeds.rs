//! Telling a viewer what happens, as text, and playing such text on another board.

use super::Board;
use crate::base::{Refusal, Result};
use crate::data::DataValue;
use crate::state::{Feed, Item, Posted, Record, Viewer};
use crate::{commands, save};

/// A write or an event that resulted from applying a take to a board.
#[derive(Clone, Debug)]
pub enum News {
    /// A write, and the board's revision after the write.
    Write(Record, u64),
    /// An event of the game's own.
    Posted(Posted),
}

impl Posted {
    /// Whether an event's key and value are within the limits on data.
    pub fn may_hold(key: &str, value: &DataValue) -> bool {
        commands::check_entry(key, Some(value)).is_ok()
    }
}

impl Board {
    /// A feed whose first take is a viewer's whole copy of this board.
    pub fn make_feed(&mut self, viewer: Viewer) -> Feed {
        let open_groups = self.open_groups();
        self.feeds.add(&self.state, viewer, false, open_groups)
    }

    /// Whether any feed or playback follows this board.
    pub fn has_feeds(&self) -> bool {
        !self.feeds.is_empty()
    }

    /// Whether any playback follows this board.
    pub fn has_playbacks(&self) -> bool {
        self.feeds.any_is_live()
    }

    /// Puts an event of the game's own into the feeds whose viewers would see the event.
    pub fn post(&self, event: &Posted) {
        self.feeds.each(|feed| feed.post(&self.state, event));
    }

    /// Everything that a feed of this board has seen since the feed's last take. Empty if the feed
    /// has seen nothing.
    pub fn take(&self, feed: &Feed) -> String {
        self.take_noting(feed, &mut Vec::new())
    }

    /// [`Self::take`], which adds to `left_out` the keys of posted events that the text lacks.
    pub fn take_noting(&self, feed: &Feed, left_out: &mut Vec<String>) -> String {
        let mut feed = feed.lock();
        let items = feed.drain(&self.state);
        if items.is_empty() {
            return String::new();
        }
        for item in &items {
            if let Item::Posted(event) = item {
                left_out.extend_from_slice(&event.left_out);
            }
        }
        let (text, id) = save::write_take(&items, self.grid(), feed.team(), feed.last_take);
        feed.last_take = Some(id);
        text
    }

    /// Checks the whole take, then plays the take and clears the history. An empty take does
    /// nothing.
    pub fn apply_take(&mut self, text: &str) -> Result<Vec<News>> {
        if text.is_empty() {
            return Ok(Vec::new());
        }
        let take = save::Take::parse(text)?;
        let (id, after) = take.ids()?;
        if after.is_some_and(|after| self.last_take != Some((after, self.revision()))) {
            return Err(Refusal::OutOfStep);
        }
        let (copy, steps) = take.check(&self.state)?;
        let mut news = Vec::new();
        if let Some(copy) = copy {
            self.restart(copy)?;
            news.push(News::Write(self.latest.clone(), self.revision()));
        }
        for step in steps {
            news.push(match step {
                save::Step::Posted(event) => {
                    self.post(&event);
                    News::Posted(event)
                }
                save::Step::Write {
                    action,
                    changes,
                    report,
                    is_undo,
                } => {
                    self.latest = self.state.play_reported(action, changes, report, is_undo);
                    self.feeds.follow_record(&self.state, &self.latest);
                    News::Write(self.latest.clone(), self.revision())
                }
            });
        }
        self.clear_history();
        self.last_take = Some((id, self.revision()));
        Ok(news)
    }
}
