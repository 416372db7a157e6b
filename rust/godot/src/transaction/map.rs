//! Reading and editing the map and the rules.

use godot::prelude::*;
use tactical_move_core::{Board, Cell, Edge, Ground, Owner, Result, Rules, UnitId};
use tactical_move_twin::twinned;

use super::{MoveTransaction, MoveTransaction3i};
use crate::args::{self, Arg, OtherKeys};
use crate::cells::CellVector;
use crate::key::Key;
use crate::payload::{Payload, cell_array, data_dictionary};
use crate::raw::WithDefault;
use crate::resources::MovementRules;
use crate::session::{BoardAccess, Handle};
use crate::settings;
use crate::table::{ReservationTable, ReservationTable3i};

/// The result of an edit to the map, given the units whose reserved routes use what was edited.
fn edited(crossed_routes: Vec<UnitId>) -> Payload {
    Payload::ok().with(Key::crossed_routes, crossed_routes.as_slice())
}

fn ground(terrain: &Variant, move_cost: &Variant) -> Result<Ground> {
    Ok(Ground::costing(
        Arg::new(terrain, "terrain").terrain()?,
        Arg::new(move_cost, "move_cost").entry_cost()?,
    ))
}

fn set_edge(board: &mut Board, ends: [impl CellVector; 2], edge: Option<Edge>) -> Result<Payload> {
    let [a, b] = ends.map(args::cell);
    board.set_edge(a, b, edge)?;
    Ok(edited(board.routes_between(a, b)))
}

fn set_link(
    board: &mut Board,
    ends: [impl CellVector; 2],
    link: Option<Ground>,
) -> Result<Payload> {
    let [from, to] = ends.map(args::cell);
    board.set_link(from, to, link)?;
    Ok(edited(board.routes_along(from, to)))
}

#[twinned]
#[godot_api(secondary)]
impl MoveTransaction {
    /// Sets the board's rules from a [MovementRules], or from a Dictionary with some of the same
    /// keys. Rules that a Dictionary leaves out keep their values.
    ///
    /// Example: `moves.set_rules({"diagonals": "no_corner_cutting"})`
    #[func(gd_self)]
    fn set_rules(this: Gd<Self>, rules: Variant) -> VarDictionary {
        let given = Arg::new(&rules, "rules");
        let dictionary = settings::as_dictionary::<MovementRules>(given, settings::keys::<Rules>);
        this.write(|board| {
            if rules.is_nil() {
                return Err(given.expected("a Dictionary or a MovementRules"));
            }
            let old = board.rules().clone();
            board.set_rules(settings::read(
                Arg::new(&dictionary?, "rules"),
                old,
                OtherKeys::Refused,
            )?)
        })
    }

    /// The rules in force, as a plain Dictionary that [method set_rules] takes.
    ///
    /// Example: `print(moves.get_rules().diagonals)`
    #[func(gd_self)]
    fn get_rules(this: Gd<Self>) -> VarDictionary {
        this.read(|board| settings::describe(board.rules()))
    }

    /// Repaints a cell of the board, or adds the cell. The TileSet is not touched. A negative cost
    /// blocks. A repainted cell keeps its height and data, and is no longer solid.
    ///
    /// Like every map edit, returns `crossed_routes`: the ascending ids of the units whose reserved
    /// route uses what was edited. The routes stay reserved.
    ///
    /// Example: `moves.set_cell(Vector2i(3, 2), "mud", 2.5)`
    #[func(gd_self)]
    fn set_cell(
        this: Gd<Self>,
        cell: Vector2i,
        terrain: Variant,
        move_cost: Variant,
    ) -> VarDictionary {
        let this = this.with_cells();
        this.write(|board| {
            board.set_cell(args::cell(cell), ground(&terrain, &move_cost)?)?;
            Ok(edited(board.routes_through(args::cell(cell))))
        })
    }

    /// Takes a cell off the map, with its data, thin walls, edges and links. Nothing above the cell
    /// falls. Refuses with `TARGET_OCCUPIED` if a unit holds or has reserved the cell.
    ///
    /// Example: `moves.erase_cell(Vector2i(3, 2))`
    #[func(gd_self)]
    fn erase_cell(this: Gd<Self>, cell: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        this.write(|board| {
            board
                .erase_cell(args::cell(cell))
                .map(|()| edited(Vec::new()))
        })
    }

    /// The cells of the map in the same column as `cell`, lowest first. Includes `cell` if it is on
    /// the map.
    ///
    /// Example: `var roof: Vector2i = moves.get_column(Vector2i(3, 2)).back()`
    #[func(gd_self)]
    fn get_column(this: Gd<Self>, cell: Vector2i) -> Array<Vector2i> {
        let this = this.with_cells();
        cell_array(&this.read(|board| board.column(args::cell(cell))))
    }

    /// Whether cells may lie above each other. True if the board was set up with Vector3i keys, or
    /// with the surface `"all"`.
    ///
    /// Example: `print(moves.has_levels())`
    #[func(gd_self)]
    fn has_levels(this: Gd<Self>) -> bool {
        this.read(Board::has_levels)
    }

    /// Returns `cell`, `terrain`, `move_cost` (-1 for a wall), `solid` (a wall that no profile can
    /// open), `height`, `blocked` (by [method set_blocked]), `occupied_by` and `data`, or refuses
    /// with `OUT_OF_BOUNDS`. On a board with levels the result also has `base`: the cell is solid
    /// from `base` up to `height`.
    ///
    /// Example: `print(moves.get_cell(hovered).get("terrain", "off the map"))`
    #[func(gd_self)]
    fn get_cell(this: Gd<Self>, cell: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        this.query(|board| {
            let cell = args::cell(cell);
            let ground = board.ground(cell)?;
            Ok(Payload::ok()
                .with(Key::cell, cell)
                .with(Key::terrain, ground.terrain.as_str())
                .with(Key::move_cost, ground.cost.to_f64())
                .with(Key::solid, ground.is_solid())
                .with(Key::height, board.height(cell)?.to_f64())
                .with_some(Key::base, board.base(cell).map(|base| base.to_f64()))
                .with(Key::blocked, board.is_blocked(cell))
                .with(Key::occupied_by, board.unit_at(cell))
                .with(Key::data, data_dictionary(board.data_of(Owner::Cell(cell)))))
        })
    }

    /// Raises or lowers a cell. A height is from -2000 to 2000, and repainting the cell keeps the
    /// height. On a board with levels, the cell must stay clear of the cells above and below.
    ///
    /// Example: `moves.set_height(lift_cell, 2.0)`
    #[func(gd_self)]
    fn set_height(this: Gd<Self>, cell: Vector2i, height: Variant) -> VarDictionary {
        let this = this.with_cells();
        let cell = args::cell(cell);
        this.write(|board| {
            board.set_height(cell, Arg::new(&height, "height").height()?)?;
            Ok(edited(board.routes_through(cell)))
        })
    }

    /// The lowest and the highest height of any cell, as x and y. The range is widened to include
    /// 0.
    ///
    /// Example: `camera.position.y = moves.get_height_range().y + 10.0`
    #[func(gd_self)]
    fn get_height_range(this: Gd<Self>) -> Vector2 {
        let (lowest, highest) = this.read(|board| board.height_range());
        Vector2::new(lowest.to_f64() as real, highest.to_f64() as real)
    }

    /// The names of the map's terrains, sorted. Profiles and rules refer to terrains by these
    /// names.
    ///
    /// Example: `print(moves.get_terrains())`
    #[func(gd_self)]
    fn get_terrains(this: Gd<Self>) -> Array<GString> {
        let terrains = this.read(|board| board.terrains());
        terrains
            .iter()
            .map(|name| GString::from(name.as_str()))
            .collect()
    }

    /// Every cell of the map, by row and then by column.
    ///
    /// Example: `var spawn: Vector2i = moves.get_cells().pick_random()`
    #[func(gd_self)]
    fn get_cells(this: Gd<Self>) -> Array<Vector2i> {
        let this = this.with_cells();
        cell_array(&this.read(|board| board.cells()))
    }

    /// The four or six cells that share a side with `cell`, on the map or not, by row and then by
    /// column.
    ///
    /// Example: `var adjacent := enemy_cell in moves.get_neighbors(my_cell)`
    #[func(gd_self)]
    fn get_neighbors(this: Gd<Self>, cell: Vector2i) -> Array<Vector2i> {
        let this = this.with_cells();
        let mut cells: Vec<_> =
            this.read(|board| board.grid().neighbours(args::cell(cell)).collect());
        cells.sort_unstable();
        cell_array(&cells)
    }

    /// Closes or opens a cell for every profile, as a door or rubble does. The cell keeps its
    /// terrain.
    ///
    /// Example: `moves.set_blocked(door_cell, not door_open)`
    #[func(gd_self)]
    fn set_blocked(this: Gd<Self>, cell: Vector2i, blocked: bool) -> VarDictionary {
        let this = this.with_cells();
        let cell = args::cell(cell);
        this.write(|board| {
            board.set_blocked(cell, blocked)?;
            Ok(edited(board.routes_through(cell)))
        })
    }

    /// Adds or removes a thin wall between two cells that share a side. The wall also stops
    /// diagonal steps past either of its ends.
    ///
    /// Example: `moves.set_edge_blocked(Vector2i(2, 1), Vector2i(3, 1), true)`
    #[func(gd_self)]
    fn set_edge_blocked(this: Gd<Self>, a: Vector2i, b: Vector2i, blocked: bool) -> VarDictionary {
        let this = this.with_cells();
        let [a, b] = [a, b].map(args::cell);
        this.write(|board| {
            board.set_wall(a, b, blocked)?;
            Ok(edited(board.routes_across(a, b)))
        })
    }

    /// Puts a river, a fence or a road between two neighbours, which may be diagonal. `move_cost`
    /// is added to a step in either direction or, with `replaces`, is paid in place of the entered
    /// cell's cost. Here 0 is free, and a negative cost blocks. Profiles treat `terrain` like a
    /// cell's terrain. A pair of cells has at most one such edge.
    ///
    /// Example: `moves.set_edge_cost(Vector2i(2, 1), Vector2i(3, 1), "road", 0.5, true)`
    #[func(gd_self)]
    fn set_edge_cost(
        this: Gd<Self>,
        a: Vector2i,
        b: Vector2i,
        terrain: Variant,
        move_cost: Variant,
        #[opt(default = false)] replaces: bool,
    ) -> VarDictionary {
        let this = this.with_cells();
        let edge = ground(&terrain, &move_cost).map(|ground| Edge { ground, replaces });
        this.write(|board| set_edge(board, [a, b], Some(edge?)))
    }

    /// Removes what [method set_edge_cost] put between two neighbours, if anything.
    ///
    /// Example: `moves.clear_edge_cost(Vector2i(2, 1), Vector2i(3, 1))`
    #[func(gd_self)]
    fn clear_edge_cost(this: Gd<Self>, a: Vector2i, b: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        this.write(|board| set_edge(board, [a, b], None))
    }

    /// What lies between two neighbours. Returns `blocked` for a thin wall, and the `terrain`,
    /// `move_cost` and `replaces` of a river or a road. Without a river or road, these three are
    /// `""`, 0 and `false`.
    ///
    /// Example: `var has_cover: bool = moves.get_edge(Vector2i(2, 1), Vector2i(3, 1)).blocked`
    #[func(gd_self)]
    fn get_edge(this: Gd<Self>, a: Vector2i, b: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        let [a, b] = [a, b].map(args::cell);
        this.query(|board| {
            board.check_neighbours(a, b)?;
            let edge = board.edge(a, b);
            Ok(Payload::ok()
                .with(Key::blocked, board.has_wall(a, b))
                .with(
                    Key::terrain,
                    edge.map_or("", |edge| edge.ground.terrain.as_str()),
                )
                .with(
                    Key::move_cost,
                    edge.map_or(0.0, |edge| edge.ground.cost.to_f64()),
                )
                .with(Key::replaces, edge.is_some_and(|edge| edge.replaces)))
        })
    }

    /// Adds a one-way ladder or portal. `move_cost` replaces the cost of entering `to`, and 0 is
    /// free. A unit can use the link only if it can stand on `to`. If the link has a `terrain`, a
    /// profile's `blocked_terrains` and `cost_overrides` apply to that terrain.
    ///
    /// Between neighbours the link replaces the ordinary step, even through a wall. So a cost of -1
    /// makes a one-way ledge.
    ///
    /// Example: `moves.add_link(ladder_foot, ladder_top, 2, "ladder")`
    #[func(gd_self)]
    fn add_link(
        this: Gd<Self>,
        from: Vector2i,
        to: Vector2i,
        move_cost: Variant,
        #[opt(default = godot::meta::owned_into_arg(WithDefault::no_text()))] terrain: WithDefault,
    ) -> VarDictionary {
        let this = this.with_cells();
        let link = ground(terrain.variant(), &move_cost);
        this.write(|board| set_link(board, [from, to], Some(link?)))
    }

    /// The links that start on a cell. Each has `to_cell`, `move_cost` and `terrain`.
    ///
    /// Example: `for link in moves.get_links(ladder_foot): print(link.to_cell)`
    #[func(gd_self)]
    fn get_links(this: Gd<Self>, cell: Vector2i) -> Array<VarDictionary> {
        let this = this.with_cells();
        let describe = |(to, link): (Cell, &Ground)| {
            let payload = Payload::plain().with(Key::to_cell, to);
            payload
                .with(Key::move_cost, link.cost.to_f64())
                .with(Key::terrain, link.terrain.as_str())
                .into_dictionary()
        };
        this.read(|board| {
            board
                .links_from(args::cell(cell))
                .into_iter()
                .map(describe)
                .collect()
        })
    }

    /// Removes the link from `from` to `to`, if the link exists.
    ///
    /// Example: `moves.remove_link(ladder_foot, ladder_top)`
    #[func(gd_self)]
    fn remove_link(this: Gd<Self>, from: Vector2i, to: Vector2i) -> VarDictionary {
        let this = this.with_cells();
        this.write(|board| set_link(board, [from, to], None))
    }

    /// This same board as a [ReservationTable]. Both handles share the units, revision and history.
    ///
    /// Example: `moves.get_reservation_table().claim(1, Vector2i(4, 2))`
    #[func(gd_self)]
    fn get_reservation_table(this: Gd<Self>) -> Gd<ReservationTable> {
        let transaction = this.bind();
        let table = transaction.table.get_or_init(|| {
            let table = ReservationTable::on(transaction.session.clone());
            let both = [
                (this.instance_id(), Self::KIND),
                (table.instance_id(), ReservationTable::KIND),
            ];
            transaction.session.listeners.add(both);
            table
        });
        table.clone()
    }

    /// A handle on this same board whose cells are Vector3i(x, level, z), with the same methods and
    /// signals. A board with levels needs this handle. On any other board every cell is on level 0.
    ///
    /// Example: `print(moves.as_3i().get_cells())`
    #[func(gd_self)]
    fn as_3i(this: Gd<Self>) -> Gd<MoveTransaction3i> {
        if let Ok(itself) = this.clone().upcast::<RefCounted>().try_cast() {
            return itself;
        }
        let transaction = this.bind();
        let other = transaction.with_levels.get_or_init(|| {
            let other = MoveTransaction3i::on(transaction.session.clone());
            let both = [
                (this.instance_id(), Self::KIND),
                (other.instance_id(), MoveTransaction3i::KIND),
            ];
            transaction.session.listeners.add(both);
            other
        });
        other.clone()
    }
}
