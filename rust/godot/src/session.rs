//! The board that a `MoveTransaction` and its `ReservationTable` share, from any thread.
//!
//! Calls take turns on the session's lock. No script runs while the lock is held. Arguments that
//! could run a script are read before locking. Errors are logged and signals emitted after
//! unlocking.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, PoisonError, RwLock};

use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;
use tactical_move_core::{Board, CellForm, CellFormScope, Refusal, Result};

use crate::cells::form_of;

use crate::key::Key;
use crate::log;
use crate::payload::{Payload, ResultStyle};
use crate::recent;
use crate::signals::{HandleKind, Listeners, News};

pub struct Session {
    board: RwLock<Board>,
    pub listeners: Listeners,
    /// Whether the board will look for an open group when the next frame begins.
    pub is_watching_groups: AtomicBool,
    /// Whether this board is a board node's `shown`, which only the node's playback changes.
    is_shown: bool,
}

// gdext lets any thread call a class without requiring `Send + Sync`, so check both here.
const _: () = {
    const fn may_be_shared<T: Send + Sync>() {}
    may_be_shared::<Session>();
};

impl Session {
    pub fn new(board: Board) -> Arc<Self> {
        Self::of(board, false)
    }

    /// An empty board that refuses writes.
    pub fn shown() -> Arc<Self> {
        Self::of(Board::default(), true)
    }

    pub fn check_writable(&self) -> Result<()> {
        match self.is_shown {
            true => Err(Refusal::invalid(
                "shown can only be read; write to the board node's moves instead",
            )),
            false => Ok(()),
        }
    }

    fn of(board: Board, is_shown: bool) -> Arc<Self> {
        Arc::new(Self {
            is_shown,
            board: RwLock::new(board),
            listeners: Listeners::default(),
            is_watching_groups: AtomicBool::new(false),
        })
    }

    pub fn read<T>(&self, read: impl FnOnce(&Board) -> T) -> T {
        read(&self.board.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Changes the board and emits nothing.
    pub fn edit<T>(&self, edit: impl FnOnce(&mut Board) -> T) -> T {
        edit(&mut self.board.write().unwrap_or_else(PoisonError::into_inner))
    }
}

/// A class that is a handle on a board.
pub trait Handle: GodotClass + Inherits<Object> + Bounds<Declarer = DeclUser> {
    const STYLE: ResultStyle;
    const FORM: CellForm;
    const KIND: HandleKind = (Self::STYLE, Self::FORM);

    fn session(&self) -> &Arc<Session>;
}

/// The four ways in which a method reaches its board.
///
/// Methods take a `Gd<Self>` rather than `&self`. This avoids gdext's borrow of the object, and
/// lets a signal's handler drop the object.
pub trait BoardAccess: Sized {
    /// The access for a method that takes or returns cells. Call this on the method's first line.
    fn with_cells(self) -> WithCells<Self>;
    /// Answers with a value that cannot be refused.
    fn read<T>(&self, read: impl FnOnce(&Board) -> T) -> T;

    /// Answers with a result Dictionary.
    fn query(&self, read: impl FnOnce(&Board) -> Result<Payload>) -> VarDictionary;

    /// Answers with a plain value. On a refusal, logs the message and returns None.
    fn value<T>(&self, read: impl FnOnce(&Board) -> Result<T>) -> Option<T> {
        log::if_refused(self.read(read))
    }

    /// Runs a command, lets go of the board, and only then emits signals.
    fn write<W: Into<Payload>>(
        &self,
        command: impl FnOnce(&mut Board) -> Result<W>,
    ) -> VarDictionary;
}

/// Selects the form of cells for a call: the handle's own form or, if the board has levels,
/// Vector3i.
fn enter_form<C: Handle>(board: &Board) -> CellFormScope {
    C::FORM.max(form_of(board)).enter()
}

impl<C: Handle> BoardAccess for Gd<C> {
    fn with_cells(self) -> WithCells<Self> {
        WithCells {
            handle: self,
            _scope: C::FORM.enter(),
        }
    }

    fn read<T>(&self, read: impl FnOnce(&Board) -> T) -> T {
        recent::contents(self, C::session).read(|board| {
            let _scope = enter_form::<C>(board);
            read(board)
        })
    }

    fn query(&self, read: impl FnOnce(&Board) -> Result<Payload>) -> VarDictionary {
        self.read(|board| C::STYLE.finish(read(board)))
    }

    fn write<W: Into<Payload>>(
        &self,
        command: impl FnOnce(&mut Board) -> Result<W>,
    ) -> VarDictionary {
        let session = recent::contents(self, C::session);
        if let Err(refusal) = session.check_writable() {
            return C::STYLE.finish(Err(refusal));
        }
        let (result, news) = session.edit(|board| {
            let (_scope, before) = (enter_form::<C>(board), board.revision());
            let outcome = command(board).map(W::into);
            let revision = board.revision();
            // The end of a group writes nothing, and yet releases what the feeds have held back.
            let fed = (outcome.is_ok() && board.has_playbacks()).then_some(News::Fed);
            let written = (revision != before).then(|| News::latest(board));
            let outcome = outcome.map(|payload| payload.with(Key::board_revision, revision));
            (C::STYLE.finish(outcome), fed.into_iter().chain(written))
        });
        session.listeners.announce(self, C::KIND, news);
        result
    }
}

/// A handle in a call that takes or returns cells. On a board with levels, a Vector2i class refuses
/// every such call.
pub struct WithCells<H> {
    pub handle: H,
    _scope: CellFormScope,
}

impl<C: Handle> WithCells<Gd<C>> {
    pub fn check(board: &Board) -> Result<()> {
        match C::FORM >= form_of(board) {
            true => Ok(()),
            false => Err(Refusal::invalid(
                "this board has levels, so its cells are Vector3i; make the call on moves.as_3i(), \
                 or on the board node's moves_3i",
            )),
        }
    }

    /// A refusal is logged, and the answer is then empty.
    pub fn read<T: Default>(&self, read: impl FnOnce(&Board) -> T) -> T {
        self.value(|board| Ok(read(board))).unwrap_or_default()
    }

    pub fn query(&self, read: impl FnOnce(&Board) -> Result<Payload>) -> VarDictionary {
        self.handle
            .query(|board| Self::check(board).and_then(|()| read(board)))
    }

    pub fn value<T>(&self, read: impl FnOnce(&Board) -> Result<T>) -> Option<T> {
        self.handle
            .value(|board| Self::check(board).and_then(|()| read(board)))
    }

    pub fn write<W: Into<Payload>>(
        &self,
        command: impl FnOnce(&mut Board) -> Result<W>,
    ) -> VarDictionary {
        self.handle
            .write(|board| Self::check(board).and_then(|()| command(board)))
    }
}
