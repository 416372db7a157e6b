//! `TerrainMapping`.

use std::sync::Mutex;

use godot::prelude::*;

use super::accessors::{List, Numbers, Table, accessors};

/// Says how a painted map marks its walls, terrain and costs.
///
/// Give the mapping to [method MoveTransaction.setup_from_tilemap_with] or to a
/// [TacticalMoveBoard], which can also fill the mapping in from your clicks. A data layer is custom
/// data or, failing that, the tiles' metadata. The names of data layers match regardless of case,
/// spaces and underscores.
///
/// ```gdscript
/// var mapping := TerrainMapping.new()
/// mapping.walkable_layer = "walkable"
/// moves.setup_from_tilemap_with($Ground, mapping)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TerrainMapping {
    /// Maps a tile to its cost, with -1 for a wall. An entry overrides every other setting for the
    /// tile. A tile is written as "source:x,y", and a GridMap's item by name. The list of tiles in
    /// a board node's Inspector edits this property.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:;3:", usage_flags = [DEFAULT])]
    tile_costs: PhantomVar<Table>,
    /// The layer that names each tile's terrain, as a String, StringName or int. Empty tries
    /// `terrain`.
    #[export(placeholder = "terrain")]
    #[var(get, set)]
    terrain_layer: PhantomVar<GString>,
    /// The layer with the action points to enter each tile. A negative cost is a wall. Empty tries
    /// `move_cost`.
    #[export(placeholder = "move_cost")]
    #[var(get, set)]
    cost_layer: PhantomVar<GString>,
    /// A flag layer. Tiles where the flag is off are walls.
    #[export(placeholder = "none")]
    #[var(get, set)]
    walkable_layer: PhantomVar<GString>,
    /// A flag layer. Tiles where the flag is on are walls.
    #[export(placeholder = "none")]
    #[var(get, set)]
    blocked_layer: PhantomVar<GString>,
    /// Tiles that cost this much or more are walls, for maps that write a wall as 99. 0 means no
    /// threshold.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "AP"))]
    #[var(get, set)]
    blocked_at_cost: PhantomVar<f64>,
    /// Makes tiles that cost 0 walls. An unset cost reads as 0 too.
    #[export]
    #[var(get, set)]
    zero_is_blocked: PhantomVar<bool>,
    /// Which tile decides a cell painted in several layers. `top`: the top tile that has a terrain
    /// or a cost, or blocks. `top_painted`: the top tile, whatever its data. `highest`: the most
    /// expensive tile, and any wall blocks. `lowest`: the cheapest open tile.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "top,top_painted,highest,lowest")]
    stacking: PhantomVar<GString>,
    /// Where a tile's terrain comes from. `custom_data`: `terrain_layer`. `terrain_set`: the name
    /// of the autotile terrain. `atlas_coords`: the tile's place in the atlas, as "x,y". `tile`:
    /// the source's id and the place in the atlas, as "id:x,y". `nothing`: tiles have no terrain.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "custom_data,terrain_set,atlas_coords,tile,nothing")]
    terrain_from: PhantomVar<GString>,
    /// From a terrain to its cost, which replaces the tile's own. -1 is a wall.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:;3:", usage_flags = [DEFAULT])]
    terrain_costs: PhantomVar<Table>,
    /// Layers of the map, by name or index, on which every tile is a wall.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    wall_layers: PhantomVar<List>,
    /// Layers of the map, by name or index, that are not read.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    ignored_layers: PhantomVar<List>,
    /// Maps a layer of the map, by name or index, to the cost of its tiles. -1 is a wall. Unlike
    /// `wall_layers`, these costs obey `stacking`, so a layer of bridges can cross a layer of
    /// water.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:;3:", usage_flags = [DEFAULT])]
    layer_costs: PhantomVar<Table>,
    /// Makes the map exactly this rectangle of cells, with floor at cost 1 where nothing is
    /// painted. A size of zero means no region.
    #[export]
    #[var(get, set)]
    region: PhantomVar<Rect2i>,
    /// Makes a wall of every tile that has a collision polygon.
    #[export]
    #[var(get, set)]
    collision_blocks: PhantomVar<bool>,
    /// `collision_blocks` counts only the physics layers whose collision layer is in this mask.
    #[export(flags_2d_physics)]
    #[var(get, set)]
    collision_mask: PhantomVar<i64>,
    /// Makes a wall of every cell on which no tile has a navigation polygon.
    #[export]
    #[var(get, set)]
    needs_navigation: PhantomVar<bool>,
    /// Counts a tile that spans several atlas cells on every cell whose centre it is drawn over.
    /// With `collision_blocks`, a tile with a polygon counts on the cells that the polygon covers.
    #[export]
    #[var(get, set)]
    cover_big_tiles: PhantomVar<bool>,
    /// The layer with each tile's height, which is added to the height from `layer_heights`. A ramp
    /// might be -0.5.
    #[export(placeholder = "none")]
    #[var(get, set)]
    height_layer: PhantomVar<GString>,
    /// A height for each layer of the map, bottom first. Empty for a flat map.
    #[var(get, set, hint = TYPE_STRING, hint_string = "3:", usage_flags = [DEFAULT])]
    layer_heights: PhantomVar<Numbers>,
    /// A Vector2i offset for each layer of the map, added to the layer's cells. Use offsets for
    /// isometric tiers that are painted on shifted cells.
    #[var(get, set, hint = TYPE_STRING, hint_string = "6:", usage_flags = [DEFAULT])]
    layer_offsets: PhantomVar<List>,
    /// Which surfaces of a column are walked on. `all` makes a board with levels, whose cells are
    /// Vector3i. On TileMapLayers the levels are then the `layer_heights`. For a flat board,
    /// `top` keeps a GridMap's bridges, and `bottom` keeps the floor under its roofs.
    #[export]
    #[var(get, set, hint = ENUM_SUGGESTION, hint_string = "all,top,bottom")]
    surface: PhantomVar<GString>,
    /// The GridMap items that are thin walls. Each item closes the side of the cell where its mesh
    /// stands.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    edge_items: PhantomVar<List>,
    /// For a GridMap: the names of the items that are decoration, and are not read.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    ignored_terrains: PhantomVar<List>,
    /// For a GridMap: from an item's name to what is added to its height. Stairs might be -0.5.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:;3:", usage_flags = [DEFAULT])]
    terrain_heights: PhantomVar<Table>,
    /// The names of the doubts and warnings that you have checked and found harmless.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    dismissed: PhantomVar<List>,
    /// The keys that a suggestion only guessed, and the doubts that it could not settle. Each entry
    /// gives a warning until you remove the entry or dismiss the warning.
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    unconfirmed: PhantomVar<List>,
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
    terrain_from: GString = "custom_data".into() => get_terrain_from, set_terrain_from;
    terrain_costs: Table = Table::default() => get_terrain_costs, set_terrain_costs;
    wall_layers: List = List::default() => get_wall_layers, set_wall_layers;
    ignored_layers: List = List::default() => get_ignored_layers, set_ignored_layers;
    region: Rect2i = Rect2i::default() => get_region, set_region;
    collision_blocks: bool = false => get_collision_blocks, set_collision_blocks;
    needs_navigation: bool = false => get_needs_navigation, set_needs_navigation;
    cover_big_tiles: bool = false => get_cover_big_tiles, set_cover_big_tiles;
    height_layer: GString = GString::new() => get_height_layer, set_height_layer;
    layer_heights: Numbers = Numbers::default() => get_layer_heights, set_layer_heights;
    ignored_terrains: List = List::default() => get_ignored_terrains, set_ignored_terrains;
    terrain_heights: Table = Table::default() => get_terrain_heights, set_terrain_heights;
    layer_costs: Table = Table::default() => get_layer_costs, set_layer_costs;
    layer_offsets: List = List::default() => get_layer_offsets, set_layer_offsets;
    collision_mask: i64 = u32::MAX.into() => get_collision_mask, set_collision_mask;
    surface: GString = GString::new() => get_surface, set_surface;
    edge_items: List = List::default() => get_edge_items, set_edge_items;
    dismissed: List = List::default() => get_dismissed, set_dismissed;
    unconfirmed: List = List::default() => get_unconfirmed, set_unconfirmed;
    tile_costs: Table = Table::default() => get_tile_costs, set_tile_costs;
});
