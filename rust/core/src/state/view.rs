//! The board, limited to what a team knows.
//!
//! A [`View`] is the only form in which the rules, the searches and the queries get the board. A
//! view keeps the state private, uses the team's own map, and leaves hidden units out of every
//! answer about units. So a query has no way to read a secret, and cannot give a secret away.
//! Nothing is copied: the test for a hidden unit is made only when a look-up has found a unit.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::bounds::Bounds;
use super::fog::{Eyes, Viewpoint};
use super::state::State;
use crate::base::{Cell, Refusal, Result, UnitId};
use crate::grid::Grid;
use crate::map::Map;
use crate::settings::{Relation, Rules, TurnOrder};
use crate::units::{FOREVER, Queue, Span, Timeline, Track, Turn, Unit};

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    state: &'a State,
    map: &'a Arc<Map>,
    /// The team whose knowledge the view shows. None for the referee, who knows everything.
    team: Option<i64>,
    exception: Exception<'a>,
}

/// How a view differs from the team's knowledge.
#[derive(Clone, Copy)]
enum Exception<'a> {
    None,
    Without(UnitId),
    Only(UnitId),
    With(&'a FxHashSet<UnitId>),
}

impl State {
    /// The true board, hidden units and all.
    pub fn whole(&self) -> View<'_> {
        View {
            state: self,
            map: &self.map,
            team: None,
            exception: Exception::None,
        }
    }

    pub fn known_to(&self, team: i64) -> View<'_> {
        View {
            team: Some(team),
            map: self.map_of(team),
            ..self.whole()
        }
    }

    /// The board as known to a unit's team.
    pub fn seen_by(&self, id: UnitId) -> Result<View<'_>> {
        Ok(self.known_to(self.roster.require(id)?.team))
    }
}

impl<'a> View<'a> {
    /// The units of this view on the true map.
    pub fn on_true_map(self) -> Self {
        let map = &self.state.map;
        Self { map, ..self }
    }

    /// The units of this view on the map that a unit's team knows.
    pub fn on_map_known_to(self, id: UnitId) -> Result<Self> {
        let map = self.state.map_of(self.unit(id)?.team);
        Ok(Self { map, ..self })
    }

    /// How many units the team has lost sight of, and remembers.
    pub fn last_seen_count(&self) -> usize {
        self.team
            .map_or(0, |team| self.state.last_seen.of(team).count())
    }

    /// Calls `ask` with a view in which the remembered units stand where they were last seen. The
    /// `ignored` oldest entries are left out.
    pub fn among_last_seen<T>(&self, ignored: usize, ask: impl FnOnce(View) -> T) -> T {
        let Some(team) = self.team.filter(|_| ignored < self.last_seen_count()) else {
            return ask(*self);
        };
        let entries = self.state.last_seen.oldest_first(team);
        ask(self
            .state
            .with_last_seen(team, &entries[ignored..])
            .known_to(team))
    }

    /// This view as if the unit `id` had left the board.
    pub fn without(self, id: UnitId) -> Self {
        let exception = Exception::Without(id);
        Self { exception, ..self }
    }

    /// This view as if all units but `id` had left the board.
    pub fn with_only(self, id: UnitId) -> Self {
        let exception = Exception::Only(id);
        Self { exception, ..self }
    }

    /// This view with the units `ids` included, even if they are hidden.
    pub fn with(self, ids: &'a FxHashSet<UnitId>) -> Self {
        let exception = Exception::With(ids);
        Self { exception, ..self }
    }

    #[inline]
    pub fn map(&self) -> &'a Arc<Map> {
        self.map
    }

    #[inline]
    pub fn grid(&self) -> &'a Grid {
        self.state.grid()
    }

    #[inline]
    pub fn rules(&self) -> &'a Arc<Rules> {
        &self.state.rules
    }

    pub fn bounds(&self) -> Bounds {
        self.state.bounds
    }

    pub fn revision(&self) -> u64 {
        self.state.revision
    }

    #[inline]
    pub fn relation(&self, a: i64, b: i64) -> Relation {
        self.state.relation(a, b)
    }

    fn knows(&self, id: UnitId) -> bool {
        match self.exception {
            Exception::Without(absent) if id == absent => false,
            Exception::Only(present) if id != present => false,
            Exception::With(ids) if ids.contains(&id) => true,
            _ => self.team.is_none_or(|team| !self.state.is_hidden(id, team)),
        }
    }

    /// Whether a unit could be hidden from `team`, as far as this view can tell.
    ///
    /// A team knows what is hidden from the team itself. With no fog, a team also knows from whom
    /// its own units are hidden. For any other pair, the unit is assumed to be hidden.
    pub fn may_be_hidden(&self, id: UnitId, unit: &Unit, team: i64) -> bool {
        let is_own_doing = |own| own == unit.team && !self.rules().sight.fog;
        let can_tell = self.team.is_none_or(|own| own == team || is_own_doing(own));
        unit.team != team && (!can_tell || self.state.is_hidden(id, team))
    }

    /// Under fog, whether `watcher` would see the known unit `target` from `anchor`.
    pub fn would_see(&self, watcher: UnitId, anchor: Cell, target: UnitId) -> bool {
        let eyes = Eyes::on_map(self.state, self.map);
        let pair = eyes.viewpoint(watcher).zip(eyes.viewpoint(target));
        pair.is_some_and(|(watcher, target)| eyes.sees(Viewpoint { anchor, ..watcher }, target))
    }

    /// Under fog, whether the watcher's team would still know a unit if the watcher saw nothing.
    pub fn knows_without_eyes_of(&self, watcher: UnitId, target: UnitId) -> bool {
        let eyes = Eyes::on_map(self.state, self.map);
        let pair = eyes.viewpoint(watcher).zip(eyes.viewpoint(target));
        pair.is_some_and(|(watcher, target)| {
            let team = watcher.unit.team;
            self.state.found.contains(target.id, team)
                || eyes
                    .seen_by(target, |other| other != watcher.id)
                    .contains(team)
        })
    }

    pub fn unit(&self, id: UnitId) -> Result<&'a Unit> {
        let unit = self.state.roster.get(id).filter(|_| self.knows(id));
        unit.ok_or(Refusal::UnknownUnit(id))
    }

    /// The units that `keep` accepts, by ascending id.
    pub fn units(&self, keep: impl Fn(&Unit) -> bool) -> Vec<(UnitId, &'a Unit)> {
        let mut units = self.state.roster.select(keep);
        units.retain(|&(id, _)| self.knows(id));
        units
    }

    /// The present turn. If the turn belongs to an unknown unit, the unit's id is given as 0.
    pub fn turn(&self) -> Turn {
        let turn = self.state.turn;
        let is_ours = self.team.is_none_or(|team| team == turn.team);
        let is_known =
            |id| self.unit(id).is_ok() || (is_ours && self.state.roster.get(id).is_none());
        let unit = turn
            .unit
            .map(|id| if is_known(id) { id } else { UnitId(0) });
        Turn { unit, ..turn }
    }

    /// What the order of turns depends on. Which teams have units is public.
    pub fn queue(&self) -> Queue {
        let order = self.rules().turns.turn_order;
        let mut units = Vec::new();
        if order != TurnOrder::Teams {
            let known = self
                .state
                .roster
                .unordered()
                .filter(|&(id, _)| self.knows(id));
            units.extend(known.map(|(id, unit)| (id, unit.team, unit.pace)));
        }
        Queue {
            order,
            turn: self.turn(),
            teams: self.state.playing_teams(),
            units,
        }
    }

    /// The enemies of a team, by ascending id.
    pub fn enemies_of(&self, team: i64) -> Vec<(UnitId, &'a Unit)> {
        self.units(|unit| self.relation(team, unit.team) == Relation::Enemy)
    }

    /// An upper bound on the number of units in view. Use the bound only to choose a fast path.
    pub fn most_units(&self) -> usize {
        match self.exception {
            Exception::Only(_) => 1,
            _ => self.state.roster.len(),
        }
    }

    /// True only if no unit is on or beside a cell. A false answer may be due to a hidden unit, or
    /// to no unit at all, so use the answer only to choose a fast path.
    #[inline]
    pub fn is_nobody_near(&self, cell: Cell) -> bool {
        self.state.roster.is_nobody_near(cell)
    }

    /// True only if nobody holds, claims or has a route through a cell. As with
    /// [`Self::is_nobody_near`], a false answer proves nothing.
    #[inline]
    pub fn is_surely_free(&self, cell: Cell) -> bool {
        let roster = &self.state.roster;
        !roster.has_reservations() && (roster.is_nobody_near(cell) || roster.owner(cell).is_none())
    }

    /// The unit that stands on a cell.
    #[inline]
    pub fn owner(&self, cell: Cell) -> Option<UnitId> {
        self.state.roster.owner(cell).filter(|&id| self.knows(id))
    }

    /// The unit standing on a cell, if the unit is an enemy of `team`.
    #[inline]
    pub fn enemy_on(&self, cell: Cell, team: i64) -> Option<(UnitId, &'a Unit)> {
        let id = self.state.roster.owner(cell)?;
        let unit = self.state.roster.get(id)?;
        (self.relation(team, unit.team) == Relation::Enemy && self.knows(id)).then_some((id, unit))
    }

    #[inline]
    pub fn claimant(&self, cell: Cell) -> Option<UnitId> {
        let claimant = self.state.roster.claimant(cell);
        claimant.filter(|&id| self.knows(id))
    }

    /// The stays of reserved routes on a cell that last until `tick` or beyond.
    #[inline]
    pub fn stays_on(&self, cell: Cell, tick: u32) -> impl Iterator<Item = Span> {
        let spans = self.state.roster.routes().spans_from(cell, tick);
        spans.filter(|span| self.knows(span.id))
    }

    /// The units with a claim on a cell or a route through the cell, some more than once.
    #[inline]
    pub fn reservers(&self, cell: Cell) -> impl Iterator<Item = UnitId> {
        let routed = self.stays_on(cell, 0).map(|span| span.id);
        self.claimant(cell).into_iter().chain(routed)
    }

    /// Refuses a track at its first collision with a reserved route, or a unit that is `standing`.
    pub fn check_track(
        &self,
        track: Track,
        standing: impl Fn(Cell) -> Option<UnitId>,
    ) -> Result<()> {
        let routes = self.state.roster.routes();
        routes.check_among(track, |id| self.knows(id), standing)
    }

    /// The reserved routes, for a caller to search through. The routes are copied if any route's
    /// unit is out of view.
    pub fn routes(&self) -> Cow<'a, Timeline> {
        let roster = &self.state.roster;
        let mut routes = Cow::Borrowed(roster.routes());
        if !routes.is_empty() {
            for (id, unit) in roster.select(|unit| unit.route.is_some()) {
                if !self.knows(id) {
                    routes.to_mut().remove(unit.track(self.grid(), id), FOREVER);
                }
            }
        }
        routes
    }
}
