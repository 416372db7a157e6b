//! Emitting the signals of each write, in the order of the writes.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::prelude::*;
use tactical_move_core::Move;

use crate::key::Key;
use crate::payload::{Dialect, Payload, results};
use crate::session::log;

/// Writes made by handlers in answer to one write, beyond which they are taken to be a loop.
const MAX_CHAIN: usize = 10_000;

/// A handle on the board, and the keys that its results have.
pub type Listener = (InstanceId, Dialect);

/// What one write has to tell.
pub struct News {
    pub listeners: Vec<Listener>,
    pub confirmed: Vec<Move>,
    pub undone: Vec<Move>,
    pub revision: u64,
}

/// A handler's own write takes effect at once, but its signals wait for those of the write before.
/// Otherwise a second handler would hear of the later move first, and leave a sprite behind.
#[derive(Default)]
pub struct Signals {
    waiting: RefCell<VecDeque<News>>,
    emitting: Cell<bool>,
}

impl Signals {
    pub fn announce(&self, news: News) {
        self.waiting.borrow_mut().push_back(news);
        if self.emitting.replace(true) {
            return;
        }
        std::iter::from_fn(|| self.waiting.borrow_mut().pop_front())
            .take(MAX_CHAIN)
            .for_each(|news| news.emit());
        if !self.waiting.take().is_empty() {
            log(&format!(
                "signal handlers answered one write with {MAX_CHAIN} more, so the rest of their signals were dropped"
            ));
        }
        self.emitting.set(false);
    }
}

impl News {
    fn emit(&self) {
        self.emit_moves("move_confirmed", &self.confirmed, results::confirmed);
        self.emit_moves("move_undone", &self.undone, results::undone);
        self.emit_to_all("board_changed", |_| (self.revision as i64).to_variant());
    }

    fn emit_moves(&self, signal: &str, moves: &[Move], describe: fn(&Move) -> Payload) {
        for made in moves {
            self.emit_to_all(signal, |dialect| {
                let payload = describe(made).with(Key::board_revision, self.revision);
                dialect.finish(Ok(results::with_agent(payload, made))).to_variant()
            });
        }
    }

    fn emit_to_all(&self, signal: &str, argument: impl Fn(Dialect) -> Variant) {
        for &(id, dialect) in &self.listeners {
            if let Ok(mut handle) = Gd::<Object>::try_from_instance_id(id) {
                handle.emit_signal(signal, &[argument(dialect)]);
            }
        }
    }
}
