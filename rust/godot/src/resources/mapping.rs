//! `TerrainMapping`.

use std::sync::Mutex;

use godot::prelude::*;

use super::accessors::accessors;

/// Says which of a TileSet's custom data layers hold terrain, cost and walls.
///
/// Give it to `MoveTransaction.setup_from_tilemap_with()`. Layer names match whatever their case, spaces and underscores, and one usable layer is enough.
///
/// ```gdscript
/// var mapping := TerrainMapping.new()
/// mapping.walkable_layer = "walkable"
/// moves.setup_from_tilemap_with($Ground, mapping)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TerrainMapping {
    /// The layer that names each tile's terrain, as a String, StringName or int. Empty tries `terrain`.
    #[export(placeholder = "terrain")]
    #[var(get, set)]
    terrain_layer: PhantomVar<GString>,
    /// The layer with the action points to enter each tile. A negative cost is a wall. Empty tries `move_cost`.
    #[export(placeholder = "move_cost")]
    #[var(get, set)]
    cost_layer: PhantomVar<GString>,
    /// A flag layer. Tiles where it is off are walls.
    #[export(placeholder = "none")]
    #[var(get, set)]
    walkable_layer: PhantomVar<GString>,
    /// A flag layer. Tiles where it is on are walls.
    #[export(placeholder = "none")]
    #[var(get, set)]
    blocked_layer: PhantomVar<GString>,
    /// Tiles that cost this much or more are walls, for maps that write a wall as 99. 0 turns it off.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "AP"))]
    #[var(get, set)]
    blocked_at_cost: PhantomVar<f64>,
    /// Makes tiles that cost 0 walls. An unset cost reads as 0 too.
    #[export]
    #[var(get, set)]
    zero_is_blocked: PhantomVar<bool>,
    /// Which tile decides a cell painted in several layers. `top`: the top one with a terrain, a cost or a block. `top_painted`: the top one, whatever it says. `highest`: the dearest, and any block blocks.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "top,top_painted,highest")]
    stacking: PhantomVar<GString>,
    values: Mutex<Values>,
    base: Base<Resource>,
}

accessors!(TerrainMapping {
    terrain_layer: GString = GString::new() => get_terrain_layer, set_terrain_layer;
    cost_layer: GString = GString::new() => get_cost_layer, set_cost_layer;
    walkable_layer: GString = GString::new() => get_walkable_layer, set_walkable_layer;
    blocked_layer: GString = GString::new() => get_blocked_layer, set_blocked_layer;
    blocked_at_cost: f64 = 0.0 => get_blocked_at_cost, set_blocked_at_cost;
    zero_is_blocked: bool = false => get_zero_is_blocked, set_zero_is_blocked;
    stacking: GString = "top".into() => get_stacking, set_stacking;
});
