//! The board that a `MoveTransaction` and its `ReservationTable` share.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;
use tactical_move_core::{Board, Move, Result};

use crate::key::Key;
use crate::payload::{Dialect, Payload};
use crate::signals::{Listener, News, Signals};

pub struct Session {
    pub board: RefCell<Board>,
    /// Both handles, once there are two. Ids, so that the board keeps neither alive.
    pub pair: Cell<Option<[Listener; 2]>>,
    signals: Signals,
}

impl Session {
    pub fn new(board: Board) -> Rc<Self> {
        Rc::new(Self { board: RefCell::new(board), pair: Cell::new(None), signals: Signals::default() })
    }
}

/// A command's result, and the moves to announce.
pub struct Written {
    pub payload: Payload,
    pub confirmed: Vec<Move>,
    pub undone: Vec<Move>,
}

impl Written {
    pub fn confirmed(payload: Payload, confirmed: Vec<Move>) -> Self {
        Self { confirmed, ..payload.into() }
    }

    pub fn undone(payload: Payload, undone: Vec<Move>) -> Self {
        Self { undone, ..payload.into() }
    }
}

impl From<Payload> for Written {
    fn from(payload: Payload) -> Self {
        Self { payload, confirmed: Vec::new(), undone: Vec::new() }
    }
}

impl From<()> for Written {
    fn from((): ()) -> Self {
        Payload::ok().into()
    }
}

/// A class that is a handle on a board.
pub trait Handle: GodotClass + Inherits<Object> + Bounds<Declarer = DeclUser> {
    const DIALECT: Dialect;

    fn session(&self) -> &Rc<Session>;

    /// Answers with a result Dictionary.
    fn query(&self, read: impl FnOnce(&Board) -> Result<Payload>) -> VarDictionary {
        Self::DIALECT.finish(read(&self.session().board.borrow()))
    }

    /// Answers with a plain value or, on a refusal, logs it and answers with nothing.
    fn value<T>(&self, read: impl FnOnce(&Board) -> Result<T>) -> Option<T> {
        let value = read(&self.session().board.borrow());
        value.inspect_err(|refusal| log(&refusal.to_string())).ok()
    }

    /// Runs a command, lets go of the board, and only then emits signals.
    ///
    /// It takes `this` rather than `self` so that a handler may call anything, or drop the object.
    fn write<W: Into<Written>>(
        this: &Gd<Self>,
        command: impl FnOnce(&mut Board) -> Result<W>,
    ) -> VarDictionary {
        let session = this.bind().session().clone();
        let (outcome, before, revision) = {
            let mut board = session.board.borrow_mut();
            let before = board.revision();
            (command(&mut board).map(W::into), before, board.revision())
        };
        Self::DIALECT.finish(outcome.map(|written| {
            if revision != before {
                let listeners =
                    session.pair.get().map_or(vec![(this.instance_id(), Self::DIALECT)], Vec::from);
                session.signals.announce(News {
                    listeners,
                    confirmed: written.confirmed,
                    undone: written.undone,
                    revision,
                });
            }
            written.payload.with(Key::board_revision, revision)
        }))
    }
}

pub fn log(message: &str) {
    godot_error!("tactical_move: {message}");
}
