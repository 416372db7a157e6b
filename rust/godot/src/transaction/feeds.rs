//! Feeds, which send this board's changes to another board.

use godot::meta::owned_into_arg;
use godot::prelude::*;
use tactical_move_core::{self as core, Viewer};
use tactical_move_twin::twinned;

use super::{MoveTransaction, MoveTransaction3i};
use crate::args::Arg;
use crate::cells::form_of;
use crate::feed::TacticalMoveFeed;
use crate::key::Key;
use crate::payload::Payload;
use crate::raw::WithDefault;
use crate::session::Handle;
use crate::signals::News;
use crate::{log, recent};

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// A feed of what happens on this board, limited to what `team` may know. With a `team` of
    /// null, the feed tells everything. `public_keys` is as for [method duplicate_board_for].
    ///
    /// Example: `var told := moves.make_feed(0, ["hp"])`
    #[func(gd_self)]
    fn make_feed(
        this: Gd<Self>,
        team: Variant,
        #[opt(default = owned_into_arg(WithDefault::no_items()))] public_keys: WithDefault,
    ) -> Gd<TacticalMoveFeed> {
        let keys = Arg::new(public_keys.variant(), "public_keys").list(|key| key.text());
        let public_keys = Some(log::if_refused(keys).unwrap_or_default());
        let session = recent::contents(&this, Self::session);
        let feed = log::if_refused(Arg::new(&team, "team").team()).map(|team| {
            let feed = session.edit(|board| board.make_feed(Viewer { team, public_keys }));
            (session, feed)
        });
        TacticalMoveFeed::wrap(feed)
    }

    /// Applies the text of [method TacticalMoveFeed.take] to this board, whole or not at all, and
    /// then emits the signals of each write in order. Clears the history. Empty text does nothing.
    ///
    /// Refuses with `OUT_OF_STEP` if the take is repeated or out of order, or if this board was
    /// written to since the take before. A feed's first take always applies. Damaged text is
    /// refused as by [method load_state].
    ///
    /// Example: `MoveTransaction.new().apply_changes(feed.take())`
    #[func(gd_self)]
    fn apply_changes(this: Gd<Self>, text: Variant) -> VarDictionary {
        let session = recent::contents(&this, Self::session);
        let text = session
            .check_writable()
            .and_then(|()| Arg::new(&text, "text").text());
        let applied = session.edit(|board| {
            let told = board
                .apply_take(&text?)?
                .into_iter()
                .map(|news| match news {
                    core::News::Write(record, revision) => News::of(record, revision, board),
                    core::News::Posted(event) => News::Told(event, form_of(board)),
                });
            let fed = board.has_playbacks().then_some(News::Fed);
            Ok((
                Vec::from_iter(fed.into_iter().chain(told)),
                board.revision(),
            ))
        });
        Self::STYLE.finish(applied.map(|(news, revision)| {
            session.listeners.announce(&this, Self::KIND, news);
            Payload::ok().with(Key::board_revision, revision)
        }))
    }
}
