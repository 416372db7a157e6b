//! `TerrainMapping`.

use godot::prelude::*;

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
    terrain_layer: GString,
    /// The layer with the action points to enter each tile. A negative cost is a wall. Empty tries `move_cost`.
    #[export(placeholder = "move_cost")]
    cost_layer: GString,
    /// A flag layer. Tiles where it is off are walls.
    #[export(placeholder = "none")]
    walkable_layer: GString,
    /// A flag layer. Tiles where it is on are walls.
    #[export(placeholder = "none")]
    blocked_layer: GString,
    /// Tiles that cost this much or more are walls, for maps that write a wall as 99. 0 turns it off.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "AP"))]
    blocked_at_cost: f64,
    /// Makes tiles that cost 0 walls. An unset cost reads as 0 too.
    #[export]
    zero_is_blocked: bool,
    /// Which tile decides a cell painted in several layers. `top`: the top one with a terrain, a cost or a block. `top_painted`: the top one, whatever it says. `highest`: the dearest, and any block blocks.
    #[export]
    #[var(hint = ENUM, hint_string = "top,top_painted,highest")]
    #[init(val = "top".into())]
    stacking: GString,
}
