//! Sending many units to one cell: where each of them should end this turn.
//!
//! The places nearest the target are the group's homes. There are as many homes as units. No home
//! belongs to a particular unit, since the first arrivals would then block the way to the other
//! homes. Instead:
//!
//! 1. A unit on a home moves to a free home further from the units still outside. The free homes
//!    thus stay on the side that the other units come from.
//! 2. A unit outside takes the furthest free home in reach, or else goes as near to a free home as
//!    possible.
//!
//! The units choose in sequence, each avoiding the others, so the moves could always be made in the
//! same sequence. The planner then finds routes on which the units move at the same time.
//!
//! Nothing is remembered between turns. A unit can be stuck for good at a stretch of terrain that
//! allows no stop and is too wide to cross in one turn.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::effort::Effort;
use super::order::Order;
use super::solve::plan_moves;

use crate::base::{Cell, Cost, Refusal, Result, UnitId};
use crate::grid::Size;
use crate::queries::trip_toward;
use crate::rules::{Actor, Mover, OtherUnits};
use crate::search::{Range, WalkingCosts};
use crate::simultaneous::{Plan, Priority, ranking};
use crate::state::State;

/// The work of [`Board::plan_group_move`](crate::Board::plan_group_move).
pub(crate) fn plan_group_move(
    state: &State,
    ids: &[UnitId],
    target: Cell,
    effort: &Effort,
) -> Result<Plan> {
    ranking(ids.iter().map(|&id| (id, Priority::default())), "unit_ids")?;
    let first_team = ids.iter().find_map(|&id| Some(state.roster.get(id)?.team));
    first_team
        .map_or(&state.map, |team| state.map_of(team))
        .require(target)?;
    let members: FxHashSet<_> = ids.iter().copied().collect();
    let mut group = Group::new(state, &members, target)?;
    let ends = group.choose_ends(state)?;
    // A unit that is not on the board gets an order too, which then fails alone.
    let order = |&id: &UnitId| {
        let (turn, target) = ends.get(&id).copied().unwrap_or((0, target));
        let priority = Priority {
            initiative: 0,
            sequence: turn as i64,
        };
        Order {
            id,
            target,
            priority,
        }
    };
    plan_moves(state, &Vec::from_iter(ids.iter().map(order)), effort)
}

/// Units that walk in the same way, and can all get to the same place.
struct Kind<'a> {
    actors: Vec<Actor<'a>>,
    /// The target, or the nearest cell to the target that these units can get to.
    goal: Cell,
    to_goal: WalkingCosts<'a>,
}

struct Group<'a> {
    members: &'a FxHashSet<UnitId>,
    /// The largest first, since they have the least choice.
    kinds: Vec<Kind<'a>>,
    /// For each home's anchor, the size of unit that the home is for.
    homes: FxHashMap<Cell, Size>,
}

/// A mover that may pass the group's members, since they move too, but no other unit.
fn among_outsiders<'a>(actor: &Actor<'a>, members: &'a FxHashSet<UnitId>) -> Mover<'a> {
    Mover::among(OtherUnits::around(actor).passable(false).without(members))
}

/// The costs of walking to `goals`, with the other members of the group ignored.
fn walking_costs<'a>(
    actor: &Actor<'a>,
    members: &'a FxHashSet<UnitId>,
    goals: impl IntoIterator<Item = Cell>,
    askers: impl IntoIterator<Item = Cell>,
) -> WalkingCosts<'a> {
    let budget = actor.best_budget();
    WalkingCosts::new(
        among_outsiders(actor, members).never_halting(),
        budget,
        goals,
        askers,
    )
}

impl<'a> Group<'a> {
    fn new(state: &'a State, members: &'a FxHashSet<UnitId>, target: Cell) -> Result<Self> {
        let mut units = state.roster.select(|_| true);
        units.retain(|(id, _)| members.contains(id));
        units.sort_by_key(|(_, unit)| Reverse(unit.size().sides()));
        let mut group = Self {
            members,
            kinds: Vec::new(),
            homes: FxHashMap::default(),
        };
        let cells = Vec::from_iter(units.iter().map(|(_, unit)| unit.cell));
        for (id, unit) in units {
            group.enrol(
                Actor::new(state.known_to(unit.team).with(members), id)?,
                target,
                &cells,
            )?;
        }
        group.find_homes();
        Ok(group)
    }

    /// Adds a unit to the matching kind, or starts a new kind. A unit that cannot get to the target
    /// heads for the nearest reachable cell.
    fn enrol(&mut self, actor: Actor<'a>, target: Cell, cells_of_group: &[Cell]) -> Result<()> {
        let gait = |actor: &Actor<'a>| (&actor.unit.profile, actor.unit.team, actor.unit.max_ap);
        for kind in &mut self.kinds {
            if gait(&kind.actors[0]) == gait(&actor) && kind.to_goal.from(actor.unit.cell).is_some()
            {
                kind.actors.push(actor);
                return Ok(());
            }
        }
        let costs_to =
            |goal| walking_costs(&actor, self.members, [goal], cells_of_group.iter().copied());
        let (mut goal, mut to_goal) = (target, costs_to(target));
        if to_goal.from(actor.unit.cell).is_none() {
            let trip = trip_toward(&among_outsiders(&actor, self.members), &actor, &[target])?;
            goal = trip.path[trip.path.len() - 1];
            to_goal = costs_to(goal);
        }
        self.kinds.push(Kind {
            actors: vec![actor],
            goal,
            to_goal,
        });
        Ok(())
    }

    fn find_homes(&mut self) {
        let mut taken = FxHashSet::default();
        for Kind { actors, goal, .. } in &self.kinds {
            let actor = actors[0];
            let size = actor.unit.size();
            let mover = Mover::for_unit(&actor);
            let places = walking_costs(&actor, self.members, [*goal], []).nearest_first();
            let homes = places.filter(|&anchor| {
                let cells = actor.view.grid().footprint(anchor, size);
                let is_free = mover.entry_cost(anchor).is_ok()
                    && actor
                        .may_stop_among(anchor, |id| self.members.contains(&id))
                        .is_ok()
                    && !cells.iter().any(|cell| taken.contains(cell));
                taken.extend(cells.into_iter().filter(|_| is_free));
                is_free
            });
            self.homes
                .extend(homes.take(actors.len()).map(|anchor| (anchor, size)));
        }
    }

    fn is_home(&self, actor: &Actor, anchor: Cell) -> bool {
        self.homes.get(&anchor) == Some(&actor.unit.size())
    }

    fn homes_for(&self, actor: &Actor) -> impl Iterator<Item = Cell> {
        self.homes
            .keys()
            .copied()
            .filter(|&home| self.is_home(actor, home))
    }

    /// For each unit, the unit's position in the order of choosing, and the chosen anchor.
    fn choose_ends(&mut self, state: &State) -> Result<FxHashMap<UnitId, (usize, Cell)>> {
        let kinds = self.kinds.iter().enumerate();
        let everybody = kinds
            .flat_map(|(kind, of_kind)| of_kind.actors.iter().map(move |&actor| (actor, kind)));
        let (mut inside, outside): (Vec<_>, Vec<_>) =
            everybody.partition(|(actor, _)| self.is_home(actor, actor.unit.cell));
        let depths = self.depths(&outside);
        let depth = |home: Cell| Reverse(depths.get(&home).copied().unwrap_or(0));
        let mut choices = Choices {
            board: state.clone(),
            members: self.members,
            ends: FxHashMap::default(),
        };
        inside.sort_by_key(|(actor, _)| (depth(actor.unit.cell), actor.id));
        for (actor, _) in &inside {
            choices.choose(actor.id, |anchor| {
                (!self.is_home(actor, anchor), depth(anchor))
            })?;
        }
        self.bring_in(outside, depth, &mut choices)?;
        Ok(choices.ends)
    }

    /// The cost of walking between each home and the nearest unit that is outside.
    fn depths(&self, outside: &[(Actor, usize)]) -> FxHashMap<Cell, Cost> {
        let mut depths = FxHashMap::default();
        for Kind { actors, .. } in &self.kinds {
            let homes = Vec::from_iter(
                self.homes_for(&actors[0])
                    .filter(|home| !depths.contains_key(home)),
            );
            // Depths only rank the homes.
            if homes.is_empty() || self.homes.len() == 1 {
                continue;
            }
            let newcomers = outside.iter().map(|(actor, _)| actor.unit.cell);
            let mut to_newcomers =
                walking_costs(&actors[0], self.members, newcomers, homes.clone());
            for home in homes {
                if let Some(depth) = to_newcomers.from(home) {
                    depths.entry(home).or_insert(depth);
                }
            }
        }
        depths
    }

    /// Lets the units outside choose their ends, starting with the unit nearest to a free home.
    fn bring_in(
        &mut self,
        mut outside: Vec<(Actor, usize)>,
        depth: impl Fn(Cell) -> Reverse<Cost>,
        choices: &mut Choices,
    ) -> Result<()> {
        let held: FxHashSet<_> = choices.ends.values().map(|&(_, end)| end).collect();
        let to_free_homes = |Kind { actors, .. }: &Kind<'a>| {
            let free = self
                .homes_for(&actors[0])
                .filter(|home| !held.contains(home));
            walking_costs(
                &actors[0],
                self.members,
                free,
                actors.iter().map(|actor| actor.unit.cell),
            )
        };
        let mut to_free_homes: Vec<_> = self.kinds.iter().map(to_free_homes).collect();
        // A unit that can get to no free home ranks anchors by their cost to the goal.
        let mut way_to_go = |kind: usize, anchor| {
            let costs = [&mut to_free_homes[kind], &mut self.kinds[kind].to_goal];
            costs.map(|costs| costs.from(anchor).unwrap_or(Cost::MAX))
        };
        outside.sort_by_cached_key(|&(actor, kind)| (way_to_go(kind, actor.unit.cell), actor.id));
        for (actor, kind) in outside {
            choices.choose(actor.id, |anchor| {
                let is_home = self.homes.get(&anchor) == Some(&actor.unit.size());
                if is_home {
                    Rank::Home(depth(anchor))
                } else {
                    Rank::Outside(way_to_go(kind, anchor))
                }
            })?;
        }
        Ok(())
    }
}

/// How good an anchor is for a unit that is outside. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Home(Reverse<Cost>),
    Outside([Cost; 2]),
}

/// The ends chosen so far, and a copy of the board with each unit moved to the end it chose.
struct Choices<'a> {
    board: State,
    members: &'a FxHashSet<UnitId>,
    ends: FxHashMap<UnitId, (usize, Cell)>,
}

impl Choices<'_> {
    /// Moves a unit to the anchor in range with the least `rank`. Ties go to the least cost.
    fn choose<R: Ord>(&mut self, id: UnitId, mut rank: impl FnMut(Cell) -> R) -> Result<()> {
        let actor = Actor::new(self.board.seen_by(id)?.with(self.members), id)?;
        let mover = Mover::among(OtherUnits::around(&actor).passable(false));
        let range = Range::of(&mover, &actor, actor.budget())?;
        let best = range
            .entries()
            .min_by_key(|&(anchor, cost)| (rank(anchor), anchor != actor.unit.cell, cost));
        let (end, _) = best.ok_or(Refusal::UnknownUnit(id))?;
        let moved = actor.unit.moved_to(end);
        self.ends.insert(id, (self.ends.len(), end));
        self.board.suppose(id, Some(moved));
        Ok(())
    }
}
