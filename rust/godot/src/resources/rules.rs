//! `MovementRules`.

use std::sync::Mutex;

use godot::prelude::*;
use tactical_move_core::{MoveRules, SightRules};

use super::accessors::{List, Table, accessors};

/// The rules of a whole board, such as diagonals, zones of control and fog.
///
/// Give the rules to [method MoveTransaction.set_rules], which stores a copy.
///
/// ```gdscript
/// var rules := MovementRules.new()
/// rules.zone_of_control = "stop"
/// moves.set_rules(rules)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct MovementRules {
    /// Whether units step diagonally: `never`, `always`, `no_corner_cutting` or `no_squeezing`.
    /// `no_corner_cutting` needs the terrain of both side cells to be enterable, and `no_squeezing`
    /// needs only one side cell. Hex grids ignore this rule.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "never,always,no_corner_cutting,no_squeezing")]
    diagonals: PhantomVar<GString>,
    /// Multiplies the cost of a cell that is entered diagonally. Must be above 0.
    #[export(range = (0.5, 4.0, 0.000001, or_greater, or_less))]
    #[var(get, set)]
    diagonal_cost: PhantomVar<f64>,
    /// Makes a cell that costs 0 free. Otherwise a 0 counts as 1.
    #[export]
    #[var(get, set)]
    free_zero_cost: PhantomVar<bool>,
    /// What entering a cell beside an enemy does: nothing (`off`), end the route (`stop`), or also
    /// spend the remaining action points (`exhaust`). The quote includes the points that `exhaust`
    /// takes.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "off,stop,exhaust")]
    zone_of_control: PhantomVar<GString>,
    /// The extra action points for entering a cell beside an enemy, whatever `zone_of_control` is.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "AP"))]
    #[var(get, set)]
    zoc_cost: PhantomVar<f64>,
    /// Whether a move may end with a step that the unit cannot pay for. `strict`: never.
    /// `overdraft`: if the unit has anything left. `one_step`: if the unit has all its action
    /// points and the move is a single step. Such a step takes the remaining action points, and
    /// `cost` is still the full price.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "strict,overdraft,one_step")]
    last_step: PhantomVar<GString>,
    /// What a hidden enemy does to a move. `bump`: stops a unit that runs into the enemy.
    /// `adjacent`: also stops a unit that enters a cell beside the enemy, and takes all the unit's
    /// action points.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "bump,adjacent")]
    ambush: PhantomVar<GString>,
    /// The terrains that block sight though they are not walls, such as a forest. This list
    /// overrides `clear_terrains`.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    opaque_terrains: PhantomVar<List>,
    /// The walls that can be seen across. An entry matches any word of a terrain's name, so
    /// `water` also matches `deep_water`.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    clear_terrains: PhantomVar<List>,
    /// How far above a cell a line of sight begins and ends. Ground that is higher than the line
    /// blocks sight. At -1, heights block nothing.
    #[export(range = (-1.0, 10.0, 0.001, or_greater))]
    #[var(get, set)]
    eye_height: PhantomVar<f64>,
    /// Maps an opaque terrain to its height above the cell, so that units can see over the terrain.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:;3:", usage_flags = [DEFAULT])]
    obstacle_heights: PhantomVar<Table>,
    /// How a radius of sight is measured: in `steps`, or as a `manhattan`, `chebyshev` or
    /// `euclidean` distance. On hexes all are steps.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "steps,manhattan,chebyshev,euclidean")]
    sight_distance: PhantomVar<GString>,
    /// Makes the board work out who sees whom, and hide the rest.
    #[export]
    #[var(get, set)]
    fog: PhantomVar<bool>,
    /// How far a unit sees, unless its profile or [method MoveTransaction.set_vision] says
    /// otherwise.
    #[export(range = (0.0, 30.0, 1.0, or_greater, suffix = "cells"))]
    #[var(get, set)]
    vision: PhantomVar<i64>,
    /// Under fog, a unit that is wholly on these terrains is seen only from one step away.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    concealing_terrains: PhantomVar<List>,
    /// Under fog, ends a move on the step that brings an enemy into view.
    #[export]
    #[var(get, set)]
    stop_on_sighting: PhantomVar<bool>,
    /// Under fog, lets the player undo a move that brought only empty cells into view.
    #[export]
    #[var(get, set)]
    free_scouting: PhantomVar<bool>,
    /// Who goes next after [method MoveTransaction.next_turn]: the next team (`teams`), each unit
    /// once in a round (`initiative`), or the unit that has gained the most charge (`charge`).
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "teams,initiative,charge")]
    turn_order: PhantomVar<GString>,
    values: Mutex<Values>,
    base: Base<Resource>,
}

accessors!(MovementRules {
    diagonals: GString = "never".into() => get_diagonals, set_diagonals;
    diagonal_cost: f64 = MoveRules::default().diagonal_cost.to_f64()
        => get_diagonal_cost, set_diagonal_cost;
    free_zero_cost: bool = false => get_free_zero_cost, set_free_zero_cost;
    zone_of_control: GString = "off".into() => get_zone_of_control, set_zone_of_control;
    zoc_cost: f64 = 0.0 => get_zoc_cost, set_zoc_cost;
    last_step: GString = "strict".into() => get_last_step, set_last_step;
    ambush: GString = "bump".into() => get_ambush, set_ambush;
    opaque_terrains: List = List::default() => get_opaque_terrains, set_opaque_terrains;
    clear_terrains: List = List::from(&SightRules::default().clear_terrains)
        => get_clear_terrains, set_clear_terrains;
    eye_height: f64 = 1.0 => get_eye_height, set_eye_height;
    obstacle_heights: Table = Table::default() => get_obstacle_heights, set_obstacle_heights;
    sight_distance: GString = "steps".into() => get_sight_distance, set_sight_distance;
    fog: bool = false => get_fog, set_fog;
    vision: i64 = SightRules::default().vision.get() as i64 => get_vision, set_vision;
    concealing_terrains: List = List::default() => get_concealing_terrains, set_concealing_terrains;
    stop_on_sighting: bool = false => get_stop_on_sighting, set_stop_on_sighting;
    free_scouting: bool = false => get_free_scouting, set_free_scouting;
    turn_order: GString = "teams".into() => get_turn_order, set_turn_order;
});
