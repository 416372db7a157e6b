//! Reading and editing the map and the rules.

use godot::prelude::*;
use tactical_move_core::{Board, Edge, EntryCost, Ground, Owner, Result, Rules, UnitId};

use super::MoveTransaction;
use crate::args::{self, Arg, OtherKeys};
use crate::key::Key;
use crate::payload::{Payload, ResultStyle, cell_array, data_dictionary};
use crate::resources::MovementRules;
use crate::session::BoardAccess;
use crate::settings;
use crate::table::ReservationTable;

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

fn set_edge(board: &mut Board, a: Vector2i, b: Vector2i, edge: Option<Edge>) -> Result<Payload> {
    let [a, b] = [a, b].map(args::cell);
    board.set_edge(a, b, edge)?;
    Ok(edited(board.routes_between(a, b)))
}

fn set_link(
    board: &mut Board,
    from: Vector2i,
    to: Vector2i,
    cost: Option<EntryCost>,
) -> Result<Payload> {
    let [from, to] = [from, to].map(args::cell);
    board.set_link(from, to, cost)?;
    Ok(edited(board.routes_along(from, to)))
}

#[godot_api(secondary)]
impl MoveTransaction {
    /// Sets the board's rules from a [MovementRules], or from a Dictionary of some of its
    /// properties.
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

    /// Repaints one cell of the board, or adds it. The TileSet is not touched. A negative cost
    /// blocks, and the cell is no longer solid.
    ///
    /// Like every map edit, returns `crossed_routes`: the ascending ids of the units whose reserved
    /// route uses what was edited. Those routes stay reserved.
    ///
    /// Example: `moves.set_cell(Vector2i(3, 2), "mud", 2.5)`
    #[func(gd_self)]
    fn set_cell(
        this: Gd<Self>,
        cell: Vector2i,
        terrain: Variant,
        move_cost: Variant,
    ) -> VarDictionary {
        this.write(|board| {
            board.set_cell(args::cell(cell), ground(&terrain, &move_cost)?)?;
            Ok(edited(board.routes_through(args::cell(cell))))
        })
    }

    /// Returns `cell`, `terrain`, `move_cost` (-1 for a wall), `solid` (a wall that no profile can
    /// open), `height`, `blocked` (by [method set_blocked]), `occupied_by` and `data`, or refuses
    /// with `OUT_OF_BOUNDS`.
    ///
    /// Example: `print(moves.get_cell(hovered).get("terrain", "off the map"))`
    #[func(gd_self)]
    fn get_cell(this: Gd<Self>, cell: Vector2i) -> VarDictionary {
        this.query(|board| {
            let cell = args::cell(cell);
            let ground = board.ground(cell)?;
            Ok(Payload::ok()
                .with(Key::cell, cell)
                .with(Key::terrain, ground.terrain.as_str())
                .with(Key::move_cost, ground.cost.to_f64())
                .with(Key::solid, ground.is_solid())
                .with(Key::height, board.height(cell)?.to_f64())
                .with(Key::blocked, board.is_blocked(cell))
                .with(Key::occupied_by, board.unit_at(cell))
                .with(Key::data, data_dictionary(board.data_of(Owner::Cell(cell)))))
        })
    }

    /// Raises or lowers one cell. A height is from -2000 to 2000.
    ///
    /// Example: `moves.set_height(lift_cell, 2.0)`
    #[func(gd_self)]
    fn set_height(this: Gd<Self>, cell: Vector2i, height: Variant) -> VarDictionary {
        let cell = args::cell(cell);
        this.write(|board| {
            board.set_height(cell, Arg::new(&height, "height").height()?)?;
            Ok(edited(board.routes_through(cell)))
        })
    }

    /// The lowest and the highest that any cell is, as x and y, widened to take in 0.
    ///
    /// Example: `camera.position.y = moves.get_height_range().y + 10.0`
    #[func(gd_self)]
    fn get_height_range(this: Gd<Self>) -> Vector2 {
        let (lowest, highest) = this.read(|board| board.height_range());
        Vector2::new(lowest.to_f64() as real, highest.to_f64() as real)
    }

    /// The names of the terrains that the map's cells have, sorted. Profiles and rules go by these.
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
        cell_array(&this.read(|board| board.cells()))
    }

    /// The four or six cells that share a side with `cell`, on the map or not, by row and then by
    /// column.
    ///
    /// Example: `var adjacent := enemy_cell in moves.get_neighbors(my_cell)`
    #[func(gd_self)]
    fn get_neighbors(this: Gd<Self>, cell: Vector2i) -> Array<Vector2i> {
        let mut cells: Vec<_> =
            this.read(|board| board.grid().neighbours(args::cell(cell)).collect());
        cells.sort_unstable();
        cell_array(&cells)
    }

    /// Closes or opens a cell for every profile, as a door or rubble does. Its terrain stays
    /// underneath.
    ///
    /// Example: `moves.set_blocked(door_cell, not door_open)`
    #[func(gd_self)]
    fn set_blocked(this: Gd<Self>, cell: Vector2i, blocked: bool) -> VarDictionary {
        let cell = args::cell(cell);
        this.write(|board| {
            board.set_blocked(cell, blocked)?;
            Ok(edited(board.routes_through(cell)))
        })
    }

    /// Raises or removes a thin wall between two cells that share a side. Diagonal steps cannot
    /// slip past it.
    ///
    /// Example: `moves.set_edge_blocked(Vector2i(2, 1), Vector2i(3, 1), true)`
    #[func(gd_self)]
    fn set_edge_blocked(this: Gd<Self>, a: Vector2i, b: Vector2i, blocked: bool) -> VarDictionary {
        let [a, b] = [a, b].map(args::cell);
        this.write(|board| {
            board.set_wall(a, b, blocked)?;
            Ok(edited(board.routes_across(a, b)))
        })
    }

    /// Puts a river, a fence or a road between two neighbours, diagonal ones included. Its cost is
    /// added to a step either way or, with `replaces`, is paid in place of the entered cell's. Here
    /// 0 is free, and a negative cost blocks. Profiles treat `terrain` as they treat a cell's.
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
        let edge = ground(&terrain, &move_cost).map(|ground| Edge { ground, replaces });
        this.write(|board| set_edge(board, a, b, Some(edge?)))
    }

    /// Removes what [method set_edge_cost] put between two neighbours, if anything.
    ///
    /// Example: `moves.clear_edge_cost(Vector2i(2, 1), Vector2i(3, 1))`
    #[func(gd_self)]
    fn clear_edge_cost(this: Gd<Self>, a: Vector2i, b: Vector2i) -> VarDictionary {
        this.write(|board| set_edge(board, a, b, None))
    }

    /// Adds a one-way ladder or portal. Its cost replaces the cost of entering `to`, and 0 is free.
    ///
    /// Example: `moves.add_link(ladder_foot, ladder_top, 2)`
    #[func(gd_self)]
    fn add_link(this: Gd<Self>, from: Vector2i, to: Vector2i, move_cost: Variant) -> VarDictionary {
        let cost = Arg::new(&move_cost, "move_cost").entry_cost();
        this.write(|board| set_link(board, from, to, Some(cost?)))
    }

    /// Removes the link from `from` to `to`, if there is one.
    ///
    /// Example: `moves.remove_link(ladder_foot, ladder_top)`
    #[func(gd_self)]
    fn remove_link(this: Gd<Self>, from: Vector2i, to: Vector2i) -> VarDictionary {
        this.write(|board| set_link(board, from, to, None))
    }

    /// This same board as a [ReservationTable], sharing its units, revision and history.
    ///
    /// Example: `moves.get_reservation_table().claim(1, Vector2i(4, 2))`
    #[func(gd_self)]
    fn get_reservation_table(this: Gd<Self>) -> Gd<ReservationTable> {
        let transaction = this.bind();
        let table = transaction.table.get_or_init(|| {
            let table = ReservationTable::on(transaction.session.clone());
            transaction.session.listeners.set([
                (this.instance_id(), ResultStyle::Transaction),
                (table.instance_id(), ResultStyle::Table),
            ]);
            table
        });
        table.clone()
    }
}
