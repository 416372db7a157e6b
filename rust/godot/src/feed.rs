//! `TacticalMoveFeed`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::prelude::*;
use tactical_move_core::Feed;

use crate::log;
use crate::session::Session;

/// A stream of a board's changes, limited to what a team may know, for a client or a replay.
///
/// [method MoveTransaction.make_feed] makes a feed. Apply each take to another board. The other
/// board then equals the team's copy, and has emitted the ordinary signals. A write that the team
/// does not see adds nothing to the text.
///
/// ```gdscript
/// var told := moves.make_feed(0, ["hp"])
/// var client := MoveTransaction.new()
/// client.apply_changes(told.take())
/// moves.confirm_move(1, quote)
/// client.apply_changes(told.take())
/// ```
#[derive(GodotClass)]
#[class(init, tool)]
pub struct TacticalMoveFeed {
    // `var_to_bytes_with_objects()` and the like read this property, which logs an error.
    #[var(rename = _state, get = get_state, no_set, usage_flags = [STORAGE, INTERNAL])]
    state: PhantomVar<GString>,
    source: Option<(Arc<Session>, Feed)>,
    has_warned: AtomicBool,
}

#[godot_api]
impl TacticalMoveFeed {
    /// All that the team has seen happen since the last take, as one line of text for
    /// [method MoveTransaction.apply_changes], or `""`. Open groups are left for a later take.
    ///
    /// The first take is the team's whole copy. So is the take after a setup or a load, or after
    /// more than 20,000 writes or 64 MiB have waited.
    ///
    /// Example: `var text := feed.take()`
    #[func]
    fn take(&self) -> GString {
        let Some((session, feed)) = &self.source else {
            return GString::new();
        };
        let mut left_out = Vec::new();
        let text = session.read(|board| board.take_noting(feed, &mut left_out));
        if let Some(key) = left_out.first()
            && !self.has_warned.swap(true, Ordering::Relaxed)
        {
            log::warning(&format!(
                "a take leaves out the key {key} of a posted event. It carries only the values \
                 that set_unit_data() accepts"
            ));
        }
        GString::from(&text)
    }

    #[func(rename = _get_state)]
    fn get_state(&self) -> GString {
        log::cannot_store("TacticalMoveFeed", self.source.is_none());
        GString::new()
    }
}

impl TacticalMoveFeed {
    /// Wraps a feed in an object. If the request was refused, every take is empty.
    pub fn wrap(source: Option<(Arc<Session>, Feed)>) -> Gd<Self> {
        Gd::from_object(Self {
            state: PhantomVar::default(),
            source,
            has_warned: AtomicBool::new(false),
        })
    }
}
