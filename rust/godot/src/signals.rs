//! Emitting the signals of each write, on the writing thread and in the order of the writes.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tactical_move_core::{Board, CellForm, Grid, Posted, Record};

use crate::cells::form_of;

use crate::key::Key;
use crate::payload::{ResultStyle, results};
use crate::{events, log, raw};

/// The most writes that handlers may make in answer to a single write. A longer chain is taken to
/// be a loop.
const MAX_CHAIN: usize = 10_000;

/// Making a StringName takes as long as emitting a signal does, so each board caches the names. A
/// static would outlive the engine.
struct SignalNames {
    fed: StringName,
    board_changed: StringName,
    board_events: StringName,
    move_confirmed: StringName,
    move_undone: StringName,
}

impl SignalNames {
    fn new() -> Self {
        Self {
            fed: "_fed".into(),
            board_changed: "board_changed".into(),
            board_events: "board_events".into(),
            move_confirmed: "move_confirmed".into(),
            move_undone: "move_undone".into(),
        }
    }
}

/// The signals of one write, waiting for their turn.
struct Pending {
    emitters: Emitters,
    news: News,
}

/// Something to announce through signals.
pub enum News {
    Write(Written),
    /// An event of the game's own.
    Posted(VarDictionary),
    /// A posted event as a feed delivers it, and the form of the board's cells.
    Told(Posted, CellForm),
    /// The board's feeds may have something new.
    Fed,
}

/// What one call did, and what the board was afterwards.
pub struct Written {
    pub record: Record,
    pub revision: u64,
    pub grid: Grid,
    pub form: CellForm,
}

/// Tells the four classes of handle apart. A board has at most one handle of each kind.
pub type HandleKind = (ResultStyle, CellForm);

/// The objects that emit a board's signals.
type Emitters = Vec<(Gd<Object>, HandleKind)>;

thread_local! {
    /// The queue of signals for each board whose signals this thread is emitting.
    static PENDING: RefCell<FxHashMap<*const Listeners, VecDeque<Pending>>> =
        RefCell::default();
}

/// A board's handles, once the board has several. The handles are stored as ids, so the board keeps
/// none alive.
#[derive(Default)]
pub struct Listeners {
    handles: Mutex<Vec<(InstanceId, HandleKind)>>,
    names: OnceLock<SignalNames>,
}

impl Listeners {
    fn lock(&self) -> MutexGuard<'_, Vec<(InstanceId, HandleKind)>> {
        self.handles.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Registers a handle, and the new handle made from it.
    pub fn add(&self, new: [(InstanceId, HandleKind); 2]) {
        let mut handles = self.lock();
        handles.retain(|handle| !new.contains(handle));
        handles.extend(new);
    }

    /// Forgets a handle. Each handle calls this method when dropped.
    pub fn remove(&self, kind: HandleKind) {
        self.lock().retain(|&(_, other)| other != kind);
    }

    /// Emits a write's signals from `writer` and from the board's other handles.
    ///
    /// A handler's own write takes effect at once, but the new signals wait for the signals of the
    /// write before. Otherwise a second handler would hear of the later move first.
    pub fn announce<C: Inherits<Object>>(
        &self,
        writer: &Gd<C>,
        kind: HandleKind,
        news: impl IntoIterator<Item = News>,
    ) {
        let mut news = news.into_iter();
        let Some(first) = news.next() else {
            return;
        };
        let board = std::ptr::from_ref(self);
        let pending = |news| Pending {
            emitters: self.emitters(writer.clone().upcast(), kind),
            news,
        };
        let (first, rest) = (pending(first), VecDeque::from_iter(news.map(pending)));
        let limit = MAX_CHAIN + rest.len();
        let first = PENDING.with_borrow_mut(|pending| match pending.entry(board) {
            Entry::Occupied(waiting) => {
                waiting.into_mut().extend([first].into_iter().chain(rest));
                None
            }
            Entry::Vacant(idle) => {
                idle.insert(rest);
                Some(first)
            }
        });
        if first.is_none() {
            return;
        }
        let next = || PENDING.with_borrow_mut(|pending| pending.get_mut(&board)?.pop_front());
        let mut all = first.into_iter().chain(std::iter::from_fn(next));
        let mut count = 0;
        while let Some(signals) = (count < limit).then(|| all.next()).flatten() {
            count += usize::from(!matches!(signals.news, News::Fed));
            signals.emit(self.names.get_or_init(SignalNames::new));
        }
        let left = PENDING.with_borrow_mut(|pending| pending.remove(&board));
        if left.is_some_and(|left| !left.is_empty()) {
            log::error(&format!(
                "signal handlers answered one write with {MAX_CHAIN} more, so the rest of their \
                 signals were dropped"
            ));
        }
    }

    pub fn emitters(&self, writer: Gd<Object>, kind: HandleKind) -> Emitters {
        let handles = self.lock();
        if handles.is_empty() {
            return vec![(writer, kind)];
        }
        // SAFETY: a handle that is being freed waits in `remove` for the lock that is held here.
        #[allow(unsafe_code)]
        let hold = |&(id, kind): &(InstanceId, _)| Some((unsafe { raw::hold(id) }?, kind));
        handles.iter().filter_map(hold).collect()
    }
}

/// Results and events take longer to build than the write did, so they are built only for a
/// listener.
fn has_listener(emitter: &Gd<Object>, signal: &StringName) -> bool {
    !emitter.get_signal_connection_list(signal).is_empty()
}

impl Pending {
    fn emit(mut self, names: &SignalNames) {
        if let News::Fed = self.news {
            for (emitter, _) in &mut self.emitters {
                emitter.emit_signal(&names.fed, &[]);
            }
            return;
        }
        if let News::Write(written) = &self.news {
            written.emit_moves(&mut self.emitters, names);
            let revision = (written.revision as i64).to_variant();
            for (emitter, _) in &mut self.emitters {
                emitter.emit_signal(&names.board_changed, std::slice::from_ref(&revision));
            }
        }
        for (emitter, (_, form)) in &mut self.emitters {
            if has_listener(emitter, &names.board_events) {
                emitter.emit_signal(&names.board_events, &[self.news.events(*form).to_variant()]);
            }
        }
    }
}

impl News {
    /// What the latest call did on a board.
    pub fn latest(board: &Board) -> Self {
        Self::of(board.latest().clone(), board.revision(), board)
    }

    pub fn of(record: Record, revision: u64, board: &Board) -> Self {
        Self::Write(Written {
            record,
            revision,
            grid: *board.grid(),
            form: form_of(board),
        })
    }
    fn events(&self, form: CellForm) -> Array<VarDictionary> {
        match self {
            Self::Write(written) => {
                let _scope = form.max(written.form).enter();
                events::of_record(&written.record, &written.grid)
            }
            Self::Told(event, least) => {
                let _scope = form.max(*least).enter();
                array![&events::as_told(event, None)]
            }
            Self::Posted(event) => array![event],
            Self::Fed => Array::new(),
        }
    }
}

impl Written {
    fn emit_moves(&self, emitters: &mut Emitters, names: &SignalNames) {
        let moves = self.record.moves();
        if moves.is_empty() {
            return;
        }
        let is_undo = self.record.is_undo();
        let signal = if is_undo {
            &names.move_undone
        } else {
            &names.move_confirmed
        };
        let describe = if is_undo {
            results::undone
        } else {
            results::confirmed
        };
        for made in moves {
            for (emitter, (style, form)) in emitters.iter_mut() {
                if has_listener(emitter, signal) {
                    let _scope = self.form.max(*form).enter();
                    let payload = describe(made).with(Key::board_revision, self.revision);
                    let result = style.finish(Ok(results::with_agent(payload, made)));
                    emitter.emit_signal(signal, &[result.to_variant()]);
                }
            }
        }
    }
}
