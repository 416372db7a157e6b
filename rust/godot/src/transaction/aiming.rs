//! Attacks, areas and pushes.

use godot::meta::owned_into_arg;
use godot::prelude::*;
use tactical_move_core::{Refusal, Strike, UnitId};
use tactical_move_twin::twinned;

use super::{MoveTransaction, MoveTransaction3i};
use crate::args::{self, Arg, attacks};
use crate::key::Key;
use crate::payload::{Payload, cell_array, results};
use crate::raw::WithDefault;
use crate::session::BoardAccess;
use crate::threats::{TacticalMoveThreats, TacticalMoveThreats3i};

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// The cells that the unit could strike this turn, with its current action points.
    ///
    /// An `attack` is a Dictionary, and `{}` is a melee attack, such as a sword's. You may add keys
    /// of your own. The board reads these keys, shown with their defaults:
    ///
    /// - `min_range` and `max_range` (1), from the unit's nearest cell
    /// - `distance` (`"steps"`), or `"manhattan"`, `"chebyshev"` or `"euclidean"`, measured along
    ///   the grid's axes. On hexes all four count steps
    /// - `pattern` (`"any"`). `"straight"` follows the four or six sides, and `"star"` the
    ///   diagonals too. An Array of offsets along the grid's axes replaces the ranges
    /// - `after_moving` (true). If false, a unit cannot strike after moving in this turn
    /// - `ap_cost` (0), the action points that must be left after the move
    /// - `needs_sight` (true), and `units_block` (false), which lets other known units block sight
    /// - `needs_contact` (true for a plain range of 1): no thin wall or closed edge is between. Nor
    ///   is a corner between two walls, unless the rule `diagonals` is `"always"`
    /// - `max_height` (1 with contact, and otherwise -1, for no limit): the greatest difference in
    ///   height
    /// - `range_per_height` (0), added to `max_range` for each unit of height by which the target
    ///   lies lower, rounded down
    /// - `targets` (`"enemies"`), or `"allies"` or `"any"`: whom [method get_strikes] lists
    ///
    /// Example: `var red_cells := moves.attack_cells(1, {"min_range": 2, "max_range": 3})`
    #[func(gd_self)]
    fn attack_cells(this: Gd<Self>, unit_id: i64, attack: Variant) -> Array<Vector2i> {
        let this = this.with_cells();
        let cells =
            this.value(|board| board.attack_cells(UnitId(unit_id), &attacks::attack(&attack)?));
        cell_array(&cells.unwrap_or_default())
    }

    /// The cells of the unit's range from which the unit could strike `target` this turn, cheapest
    /// first. `target` is a cell or a unit's id.
    ///
    /// Example: `var places := moves.attack_origins(1, enemy_id, {})`
    #[func(gd_self)]
    fn attack_origins(
        this: Gd<Self>,
        unit_id: i64,
        target: Variant,
        attack: Variant,
    ) -> Array<Vector2i> {
        let this = this.with_cells();
        let cells = this.value(|board| {
            let target = attacks::target(Arg::new(&target, "target"))?;
            board.attack_origins(UnitId(unit_id), target, &attacks::attack(&attack)?)
        });
        cell_array(&cells.unwrap_or_default())
    }

    /// Whether the attack reaches `target` from where the unit stands, as for a counterattack. The
    /// unit's action points, its earlier moves and the turn do not matter. `target` is a cell or a
    /// unit's id. The answer is false if the unit's team does not know the target.
    ///
    /// Example: `if moves.can_strike(enemy_id, 1, {}): print("A counter!")`
    #[func(gd_self)]
    fn can_strike(this: Gd<Self>, unit_id: i64, target: Variant, attack: Variant) -> bool {
        let this = this.with_cells();
        let answer = this.value(|board| {
            let target = attacks::target(Arg::new(&target, "target"))?;
            board.can_strike(UnitId(unit_id), target, &attacks::attack(&attack)?)
        });
        answer.unwrap_or(false)
    }

    /// Every way to strike one of the attack's known `targets` this turn, cheapest first. Each
    /// entry has the `target_id`, the `cell` to strike from, the `cost` of moving there, and the
    /// `side` of the target that is struck. The side is what [method get_side] gives for the
    /// attacker's nearest cell.
    ///
    /// Example: `for strike in moves.get_strikes(1, {}): print(strike.target_id, strike.cell)`
    #[func(gd_self)]
    fn get_strikes(this: Gd<Self>, unit_id: i64, attack: Variant) -> Array<VarDictionary> {
        let this = this.with_cells();
        let strikes =
            this.value(|board| board.strikes(UnitId(unit_id), &attacks::attack(&attack)?));
        let describe = |Strike {
                            target,
                            cell,
                            cost,
                            side,
                        }| {
            let payload = Payload::plain().with(Key::target_id, target);
            payload
                .with(Key::cell, cell)
                .with(Key::cost, cost)
                .with(Key::side, side.name())
                .into_dictionary()
        };
        strikes.into_iter().flatten().map(describe).collect()
    }

    /// Finds the best trip to a cell from which the unit could strike `target`, and quotes this
    /// turn's move. `target` is a cell, a unit's id, or an Array of cells and ids. From an Array,
    /// the unit picks the target that it can strike soonest. Hidden units and the unit itself are
    /// skipped.
    ///
    /// Returns the keys of [method quote_move], the chosen `target`, and `turns`. `turns` is 1 if
    /// the unit can strike after this move, and 0 if no trip ends in a strike.
    ///
    /// If only other units bar the way, the unit goes as far as possible along the route that
    /// ignores them, and the result adds `blocked_by`. If the map bars the way, the unit goes as
    /// near as possible. With no known target, refuses with `UNKNOWN_UNIT`, or for an Array with
    /// `NO_PATH`.
    ///
    /// Example: `moves.confirm_move(id, moves.quote_approach(id, moves.get_known_enemies(1), {}))`
    #[func(gd_self)]
    fn quote_approach(
        this: Gd<Self>,
        unit_id: i64,
        target: Variant,
        attack: Variant,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            let (id, attack) = (UnitId(unit_id), attacks::attack(&attack)?);
            let target = Arg::new(&target, "target");
            let approach = if target.is_list() {
                board.quote_approach_any(id, &target.list(attacks::target)?, &attack)
            } else {
                board.quote_approach(id, attacks::target(target)?, &attack)
            };
            Ok(results::approach(&approach?))
        })
    }

    /// The cells that an effect covers. `area` may have `shape`, `size` (1), `distance`
    /// (`"steps"`), `needs_sight` (true) and `max_height` (no limit). The shapes are:
    ///
    /// - `"blast"`, the default: within `size` of `target`, and seen from there
    /// - `"line"`: `size` cells from `from` through `target`, nearest first
    /// - `"cone"`: within `size` of `from`, and 45 degrees (30 on hexes) either side of `target`
    ///
    /// Example: `var burnt := moves.area_cells(hero_cell, hovered, {"shape": "cone", "size": 3})`
    #[func(gd_self)]
    fn area_cells(
        this: Gd<Self>,
        from: Vector2i,
        target: Vector2i,
        area: Variant,
    ) -> Array<Vector2i> {
        let this = this.with_cells();
        let cells = this.value(|board| {
            board.area_cells(args::cell(from), args::cell(target), &attacks::area(&area)?)
        });
        cell_array(&cells.unwrap_or_default())
    }

    /// Slides a unit up to `steps` cells away from a cell, free of charge. A negative number pulls.
    /// The unit may fall any depth. The slide stops before any other unit, and before whatever else
    /// would bar a step.
    ///
    /// `options` may have `max_climb` (0) and `into`. `into` lists terrains that the unit may be
    /// pushed into even if it cannot walk there. Entering such a terrain ends the push.
    ///
    /// Returns `path`, `target_cell`, `fall`, `at_cell`, `occupied_by` and `stopped_by`: `""`,
    /// `"into"`, `"off_map"`, `"terrain"`, `"blocked"`, `"wall"`, `"corner"`, `"too_high"` or
    /// `"unit"`. The result is `ok` even if nothing moved.
    ///
    /// Example: `var drowns: bool = moves.push_unit(2, hero_cell, 2, {"into":
    /// ["water"]}).stopped_by == "into"`
    #[func(gd_self)]
    fn push_unit(
        this: Gd<Self>,
        unit_id: i64,
        away_from: Vector2i,
        steps: i64,
        #[opt(default = owned_into_arg(WithDefault::no_keys()))] options: WithDefault,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.write(|board| {
            let push = attacks::push(away_from, steps, options.variant())?;
            Ok(results::slide(
                UnitId(unit_id),
                &board.push_unit(UnitId(unit_id), &push)?,
            ))
        })
    }

    /// What [method push_unit] would return, as far as `team` knows. Changes nothing.
    ///
    /// Example: `show_route(moves.quote_push(0, enemy_id, hero_cell, 2).path)`
    #[func(gd_self)]
    fn quote_push(
        this: Gd<Self>,
        team: i64,
        unit_id: i64,
        away_from: Vector2i,
        steps: i64,
        #[opt(default = owned_into_arg(WithDefault::no_keys()))] options: WithDefault,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            let push = attacks::push(away_from, steps, options.variant())?;
            Ok(results::slide(
                UnitId(unit_id),
                &board.quote_push(team, UnitId(unit_id), &push)?,
            ))
        })
    }

    /// The danger zone of the unit `viewer_id`: the cells that other units could strike on their
    /// next turn, after the viewer has moved. Uses only what the viewer's team knows.
    ///
    /// `attacks` maps unit ids to attacks. The key `"all"` gives an attack to every known enemy
    /// that is not listed. Hidden units, and ids that are not on the board, are left out.
    ///
    /// Example: `var threats := moves.get_threats({"all": {}, archer_id: {"max_range": 4}}, 1)`
    #[func(gd_self)]
    fn get_threats(this: Gd<Self>, attacks: Variant, viewer_id: i64) -> Gd<TacticalMoveThreats> {
        let this = this.with_cells();
        TacticalMoveThreats::wrap(this.value(|board| {
            let viewer = UnitId(viewer_id);
            board.unit(viewer).map_err(|_| {
                Refusal::invalid(format!(
                    "viewer_id must name a unit on the board, not a team, and no unit has the id \
                     {viewer}"
                ))
            })?;
            let (listed, for_all) = attacks::attacks(&attacks)?;
            board.threats(viewer, &listed, for_all.as_ref())
        }))
    }
}
