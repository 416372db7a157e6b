//! `TacticalMovePlayback`, which keeps a board node's `shown`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::cells::{CellVector, form_of};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use tactical_move_core::{Board, CellForm, Cue, Playback, Record, UnitId};

use crate::args::Arg;
use crate::key::Key;
use crate::payload::{Payload, Value, packed_ids};
use crate::session::{Handle, Session};
use crate::signals::News;
use crate::transaction::MoveTransaction;
use crate::{events, log, recent};

/// Used by the helper nodes, to bring a board node's `shown` up to date one write at a time. Games
/// do not need this class, which may change in any release.
#[derive(GodotClass)]
#[class(tool)]
pub struct TacticalMovePlayback {
    shown: Gd<MoveTransaction>,
    source: Mutex<Option<(Arc<Session>, Playback)>>,
    /// Whether a walker applies the writes. Otherwise each write is applied at once.
    is_paced: AtomicBool,
    /// The posted events that have not been pulled, by serial number, with all their keys.
    originals: Mutex<FxHashMap<u64, VarDictionary>>,
    base: Base<RefCounted>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[godot_api]
impl IRefCounted for TacticalMovePlayback {
    fn init(base: Base<RefCounted>) -> Self {
        Self {
            shown: MoveTransaction::on(Session::shown()),
            source: Mutex::default(),
            is_paced: AtomicBool::new(false),
            originals: Mutex::default(),
            base,
        }
    }
}

#[godot_api]
impl TacticalMovePlayback {
    // There may be cues to pull. Fires on the writing thread, and only while paced.
    #[signal]
    fn due();

    // `catch_up` has applied writes that may have changed these units.
    #[signal]
    fn caught_up(unit_ids: PackedInt64Array, was_reset: bool);

    // Starts over with what a team knows of `moves`, or with everything for null.
    #[func(gd_self)]
    fn follow(this: Gd<Self>, mut moves: Gd<MoveTransaction>, team: Variant) {
        let Some(team) = log::if_refused(Arg::new(&team, "team").team()) else {
            return;
        };
        for (signal, method) in [("_fed", "_on_fed"), ("_posting", "_on_posting")] {
            if !moves.is_connected(signal, &this.callable(method)) {
                moves.connect(signal, &this.callable(method));
            }
        }
        let session = recent::contents(&moves, MoveTransaction::session);
        let playback = session.edit(|board| Playback::new(board, team));
        *lock(&this.bind().source) = Some((session, playback));
        Self::catch_up(this);
    }

    #[func]
    fn get_shown(&self) -> Gd<MoveTransaction> {
        self.shown.clone()
    }

    #[func]
    fn is_paced(&self) -> bool {
        self.is_paced.load(Ordering::Relaxed)
    }

    #[func]
    fn set_paced(&self, is_paced: bool) {
        self.is_paced.store(is_paced, Ordering::Relaxed);
    }

    // Whether `shown` has every write so far.
    #[func]
    fn is_up_to_date(&self) -> bool {
        let source = lock(&self.source);
        source
            .as_ref()
            .is_none_or(|(_, playback)| playback.is_up_to_date())
    }

    // A cue for each write or posted event since the last call, with `board_revision`, `events` and
    // `walks`. `walks` maps a unit's id to a Vector3i for each tick, or null while the unit is
    // unseen. A posted event has no revision.
    #[func]
    fn pull(&self) -> Array<VarDictionary> {
        let (mut may_hold_events, mut form) = (false, CellForm::Flat);
        let cues = lock(&self.source).as_mut().map(|(session, playback)| {
            session.read(|board| {
                (may_hold_events, form) = (board.open_groups() > 0, form_of(board));
                playback.pull(board, true)
            })
        });
        let mut originals = std::mem::take(&mut *lock(&self.originals));
        let (cues, _scope) = (cues.into_iter().flatten(), form.enter());
        let described = cues.map(|cue| describe(cue, &mut originals)).collect();
        if may_hold_events {
            lock(&self.originals).extend(originals);
        }
        described
    }

    // Applies the oldest cue that has been pulled. Returns the units that may have changed.
    #[func(gd_self)]
    fn apply_next(this: Gd<Self>) -> PackedInt64Array {
        Self::change(&this, |playback, _, shown, news| {
            apply(playback, shown, news)
        })
    }

    // Shows the walks of the unapplied cues at the given ticks, oldest cue first. Returns the units
    // that have entered or left the view.
    #[func(gd_self)]
    fn show_walks(this: Gd<Self>, ticks: PackedInt64Array) -> PackedInt64Array {
        let ticks = Vec::from_iter(ticks.as_slice().iter().map(|&tick| tick.max(0) as usize));
        Self::change(&this, |playback, _, shown, news| {
            let before = shown.revision();
            let ids = playback.show_walks(shown, &ticks);
            if shown.revision() != before {
                news.push(News::of(Record::default(), shown.revision(), shown));
            }
            ids
        })
    }

    // Applies everything, pulled or not.
    #[func(gd_self)]
    fn catch_up(mut this: Gd<Self>) {
        let mut was_reset = false;
        let ids = Self::change(&this, |playback, source, shown, news| {
            source.read(|board| playback.pull(board, false));
            let mut ids = Vec::new();
            while playback.has_pulled() {
                was_reset |= playback.is_reset_next();
                ids.extend(apply(playback, shown, news));
            }
            ids
        });
        if !ids.is_empty() {
            this.emit_signal("caught_up", &[ids.to_variant(), was_reset.to_variant()]);
        }
    }

    #[func(gd_self)]
    fn _on_fed(mut this: Gd<Self>) {
        let is_paced = this.bind().is_paced();
        match is_paced {
            true => drop(this.emit_signal("due", &[])),
            false if godot::init::is_main_thread() => Self::catch_up(this),
            // The nodes rely on `shown` not changing during a read, so only the main thread writes.
            false => drop(this.call_deferred("_on_fed", &[])),
        }
    }

    #[func]
    fn _on_posting(&self, serial: i64, event: VarDictionary) {
        if self.is_paced() {
            lock(&self.originals).insert(serial as u64, event);
        }
    }
}

impl TacticalMovePlayback {
    /// Changes the shown board, lets go of every lock, and only then emits that board's signals.
    fn change(
        this: &Gd<Self>,
        change: impl FnOnce(&mut Playback, &Session, &mut Board, &mut Vec<News>) -> Vec<UnitId>,
    ) -> PackedInt64Array {
        let shown = this.bind().get_shown();
        let session = recent::contents(&shown, MoveTransaction::session);
        let mut news = Vec::new();
        let ids = lock(&this.bind().source)
            .as_mut()
            .map(|(source, playback)| {
                session.edit(|board| change(playback, source, board, &mut news))
            });
        session
            .listeners
            .announce(&shown, MoveTransaction::KIND, news);
        packed_ids(ids.unwrap_or_default())
    }
}

fn apply(playback: &mut Playback, shown: &mut Board, news: &mut Vec<News>) -> Vec<UnitId> {
    let before = shown.revision();
    news.extend(
        playback
            .next_posted()
            .map(|event| News::Told(event.clone(), form_of(shown))),
    );
    let ids = playback.apply_next(shown);
    news.extend((shown.revision() != before).then(|| News::latest(shown)));
    ids
}

fn describe(cue: Cue, originals: &mut FxHashMap<u64, VarDictionary>) -> VarDictionary {
    let events = match &cue.posted {
        Some(event) => array![&events::as_told(event, originals.remove(&event.serial))],
        None => events::described(cue.events, cue.is_undo),
    };
    let walks = cue.walks.into_iter().map(|(id, cells)| {
        let cells = cells.into_iter().map(|cell| {
            cell.map_or(Variant::nil(), |cell| {
                Vector3i::from_cell(cell).to_variant()
            })
        });
        (id.variant(), VarArray::from_iter(cells).to_variant())
    });
    Payload::plain()
        .with_some(
            Key::board_revision,
            cue.posted.is_none().then_some(cue.revision),
        )
        .with(Key::undone, cue.is_undo)
        .with(Key::events, events.to_variant())
        .with(Key::walks, VarDictionary::from_iter(walks).to_variant())
        .into_dictionary()
}
