//! The public functions and types of release 0.1.0. This file stops compiling if one changes.
#![allow(clippy::type_complexity, reason = "each signature is spelled out")]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tactical_move_core::limits::{self, Limit};
use tactical_move_core::*;

/// Requires each function to have exactly the signature written beside it.
macro_rules! signatures {
    ($($function:path: $signature:ty;)*) => { $(const _: $signature = $function;)* };
}

/// Requires each type to have these public fields.
macro_rules! fields {
    ($($owner:ty { $($field:ident: $type:ty),* })*) => {
        $($(const _: fn($owner) -> $type = |value| value.$field;)*)*
    };
}

type Outcomes = Vec<Result<Move>>;

signatures! {
    Board::table: fn() -> Board;
    Board::setup: fn(&mut Board, Grid, &Painting) -> Result<()>;
    Board::revision: fn(&Board) -> u64;
    Board::duplicate: fn(&Board) -> Board;
    Board::can_undo: fn(&Board) -> bool;
    Board::can_redo: fn(&Board) -> bool;
    Board::undo: fn(&mut Board) -> Result<Replay>;
    Board::redo: fn(&mut Board) -> Result<Replay>;
    Board::undo_last_move: fn(&mut Board) -> Result<Replay>;
    Board::begin_group: fn(&mut Board);
    Board::end_group: fn(&mut Board) -> Result<()>;
    Board::cancel_group: fn(&mut Board) -> Result<Replay>;
    Board::clear_history: fn(&mut Board);
    Board::history_limit: fn(&Board) -> usize;
    Board::set_history_limit: fn(&mut Board, usize);
    Board::rules: fn(&Board) -> Rules;
    Board::set_rules: fn(&mut Board, Rules) -> Result<()>;
    Board::save: fn(&Board) -> Result<String>;
    Board::state_hash: fn(&Board) -> String;
    Board::load: fn(&mut Board, &str) -> Result<()>;
    Board::set_bounds: fn(&mut Board, Rect) -> Result<()>;
    Board::footprint: fn(&Board, Cell, Size) -> Result<Vec<Cell>>;
    Board::cells_of: fn(&Board, UnitId) -> Result<Vec<Cell>>;
    Board::reserved_cells: fn(&Board, UnitId) -> Vec<Cell>;
    Board::reserve_start: fn(&mut Board, UnitId, Cell, Size) -> Result<()>;
    Board::release_agent: fn(&mut Board, UnitId) -> Result<usize>;
    Board::preview_jump: fn(&Board, UnitId, Cell, Cell) -> Result<()>;
    Board::confirm_jump: fn(&mut Board, UnitId, Cell, Cell) -> Result<Move>;
    Board::grid: fn(&Board) -> &Grid;
    Board::cell_count: fn(&Board) -> usize;
    Board::cells: fn(&Board) -> Vec<Cell>;
    Board::cell: fn(&Board, Cell) -> Result<CellInfo>;
    Board::set_cell: fn(&mut Board, Cell, Ground) -> Result<()>;
    Board::set_blocked: fn(&mut Board, Cell, bool) -> Result<()>;
    Board::set_wall: fn(&mut Board, Cell, Cell, bool) -> Result<()>;
    Board::set_link: fn(&mut Board, Cell, Cell, Option<EntryCost>) -> Result<()>;
    Board::unit: fn(&Board, UnitId) -> Result<&Unit>;
    Board::unit_ids: fn(&Board) -> Vec<UnitId>;
    Board::unit_at: fn(&Board, Cell) -> Option<UnitId>;
    Board::add_unit: fn(&mut Board, UnitId, Cell, i64, Profile, i64) -> Result<()>;
    Board::remove_unit: fn(&mut Board, UnitId) -> Result<()>;
    Board::spend_ap: fn(&mut Board, UnitId, i64) -> Result<()>;
    Board::set_ap: fn(&mut Board, UnitId, i64) -> Result<()>;
    Board::refresh_ap: fn(&mut Board, UnitId) -> Result<()>;
    Board::set_max_ap: fn(&mut Board, UnitId, i64) -> Result<()>;
    Board::set_team: fn(&mut Board, UnitId, i64) -> Result<()>;
    Board::set_profile: fn(&mut Board, UnitId, Profile) -> Result<()>;
    Board::place_unit: fn(&mut Board, UnitId, Cell) -> Result<()>;
    Board::swap_units: fn(&mut Board, UnitId, UnitId) -> Result<()>;
    Board::confirm: fn(&mut Board, UnitId, &Terms) -> Result<Move>;
    Board::confirm_until: fn(&mut Board, UnitId, &Terms, usize) -> Result<Move>;
    Board::entry_cost: fn(&Board, Cell, Profile) -> Result<Option<Cost>>;
    Board::path_cost: fn(&Board, &[Cell], Profile) -> Result<Option<Cost>>;
    Board::quote: fn(&Board, UnitId, Vec<Cell>) -> Result<Quote>;
    Board::quote_to: fn(&Board, UnitId, Cell) -> Result<Quote>;
    Board::quote_toward: fn(&Board, UnitId, Cell) -> Result<Quote>;
    Board::find_path: fn(&Board, Cell, Cell, Option<UnitId>) -> Result<Vec<Cell>>;
    Board::movement_range: fn(&Board, UnitId) -> Result<Field>;
    Board::distance_field: fn(&Board, &[Cell], Profile) -> Result<Field>;
    Board::threat_map: fn(&Board, i64, u64) -> Result<Vec<(Cell, u32)>>;
    Board::claimed_by: fn(&Board, Cell) -> Option<UnitId>;
    Board::claim: fn(&mut Board, UnitId, &[Cell]) -> Result<Cell>;
    Board::release_claim: fn(&mut Board, UnitId) -> Result<()>;
    Board::clear_claims: fn(&mut Board) -> usize;
    Board::confirm_plan: fn(&mut Board, &PlanTerms) -> Result<Vec<Move>>;
    Board::plan_moves: fn(&Board, &[Order]) -> Result<Plan>;
    Board::resolve_moves: fn(&Board, &[Walk]) -> Result<Plan>;
    Board::resolve_single_cells: fn(&Board, &[(UnitId, Cell)]) -> Vec<bool>;
    Board::resolve_requests: fn(&Board, &[Request], bool) -> Result<Outcomes>;
    Board::confirm_requests: fn(&mut Board, &[Request], bool) -> Result<(Outcomes, Vec<Move>)>;
    Board::preview_route: fn(&Board, UnitId, &[Cell], u64) -> Result<()>;
    Board::reserve_route: fn(&mut Board, UnitId, &[Cell], u64) -> Result<()>;
    Board::release_route: fn(&mut Board, UnitId) -> Result<()>;
    Board::reserved_at: fn(&Board, Cell, u64) -> Option<UnitId>;
    Board::advance: fn(&mut Board, u64) -> Replay;

    Cause::name: fn(Cause) -> &'static str;
    Cause::unit: fn(Cause) -> Option<UnitId>;
    Cell::new: fn(i32, i32) -> Cell;
    Decimal::new: fn(f64, &str) -> Result<Decimal>;
    Decimal::to_f64: fn(Decimal) -> f64;
    EntryCost::new: fn(f64, &str) -> Result<EntryCost>;
    EntryCost::to_f64: fn(EntryCost) -> f64;
    Field::revision: fn(&Field) -> u64;
    Field::map: fn(&Field, fn(Cell, Cost) -> u8) -> Vec<u8>;
    Field::cost: fn(&Field, Cell) -> Option<Cost>;
    Field::path: fn(&Field, Cell) -> Vec<Cell>;
    Field::next_cells: fn(&Field, Cell) -> Vec<Cell>;
    Grid::new: fn(i64, i64, i64) -> Result<Grid>;
    Grid::settings: fn(&Grid) -> [u8; 3];
    Ground::new: fn(&str, f64) -> Result<Ground>;
    Limit::check: fn(Limit, u64) -> Result<()>;
    Move::from: fn(&Move) -> Cell;
    Move::to: fn(&Move) -> Cell;
    Painting::new: fn(Stacking) -> Painting;
    Painting::add_tile: fn(&mut Painting, Ground) -> TileId;
    Painting::add_authored_tile: fn(&mut Painting, TileValues, WallHabits) -> TileId;
    Painting::blocks: fn(&Painting, TileId) -> bool;
    Painting::paint: fn(&mut Painting, Cell, TileId);
    Painting::first_cells_decided: fn(&Painting, &[TileId]) -> Result<Vec<Option<Cell>>>;
    Plan::all_arrived: fn(&Plan) -> bool;
    Plan::checksum: fn(&Plan) -> u64;
    Plan::terms: fn(&Plan) -> PlanTerms;
    Reason::name: fn(Reason) -> &'static str;
    Rect::new: fn(Cell, i32, i32) -> Option<Rect>;
    Refusal::invalid: fn(String) -> Refusal;
    Refusal::reason: fn(&Refusal) -> Reason;
    Refusal::at_cell: fn(&Refusal) -> Option<Cell>;
    Refusal::blocker: fn(&Refusal) -> Option<UnitId>;
    Replay::latest_mover: fn(&Replay) -> Option<Move>;
    Size::uniform: fn(i64) -> Result<Size>;
    Size::rect: fn(i64, i64) -> Result<Size>;
    Size::sides: fn(Size) -> (u8, u8);
    TerrainName::new: fn(&str) -> Result<TerrainName>;
    TerrainName::as_str: fn(&TerrainName) -> &str;
    Unit::route: fn(&Unit) -> &[Cell];
    cost_to_ap: fn(u64) -> u64;
    limits::count: fn(i64, &str) -> Result<u64>;
}

fields! {
    Cell { x: i32, y: i32 }
    CellInfo { ground: Ground, blocked: bool }
    Conflict { at: Cell, tick: u32, by: UnitId }
    Ground { terrain: TerrainName, cost: EntryCost }
    Limit { what: &'static str, max: u64 }
    Move { unit: UnitId, path: Vec<Cell>, cost: Cost, spent_ap: Ap, remaining_ap: Ap }
    Order { id: UnitId, target: Cell, priority: Priority }
    Plan { moves: Vec<PlannedMove>, revision: u64 }
    PlanTerms { revision: i64, moves: Vec<Terms>, checksum: Option<u64> }
    PlannedMove {
        unit: UnitId, path: Vec<Cell>, cost: Cost, required_ap: Ap, partial: bool,
        blocked_by: Option<UnitId>, refusal: Option<Refusal>
    }
    Priority { initiative: i64, sequence: i64 }
    Profile {
        blocked_terrains: BTreeSet<TerrainName>, cost_overrides: BTreeMap<TerrainName, EntryCost>,
        cost_multiplier: Decimal, size: Size, pass_allies: bool, pass_enemies: bool,
        exerts_zoc: bool, ignores_zoc: bool
    }
    Quote { terms: Terms, remaining_ap: Ap, occupied_by: Option<UnitId> }
    Replay { moves: Vec<Move>, changed_cells: Vec<Cell>, changed_units: Vec<UnitChange> }
    Request { id: UnitId, candidates: Vec<Cell>, priority: Priority }
    Rules {
        diagonals: Diagonals, diagonal_cost: Decimal, free_zero_cost: bool,
        zone_of_control: ZoneOfControl, zoc_cost: Decimal
    }
    Terms {
        unit: UnitId, from: Cell, target: Cell, path: Vec<Cell>, cost: i64, required_ap: i64,
        revision: i64
    }
    TileValues {
        terrain: TerrainName, terrain_is_set: bool, cost: Option<EntryCost>, flagged_blocked: bool
    }
    Unit { cell: Cell, ap: Ap, max_ap: Ap, team: i64, profile: Arc<Profile>, claim: Option<Cell> }
    UnitChange { id: UnitId, from: Cell, to: Cell, added: bool, removed: bool }
    Walk { id: UnitId, path: Vec<Cell>, priority: Priority }
    WallHabits { blocked_at_cost: Option<Decimal>, zero_is_blocked: bool }
}

#[test]
fn no_limit_is_lower_than_it_was() {
    let released = [
        (limits::BOARD_AREA, 2048 * 2048),
        (limits::BOARD_SIDE, 32_768),
        (limits::COORDINATE, 1_000_000_000),
        (limits::FOOTPRINT, 16),
        (limits::LIST_LENGTH, 2048 * 2048),
        (limits::TICKS, 65_535),
        (limits::RESERVED_CELLS, 2_097_152),
        (limits::AP, i32::MAX as u64),
        (limits::NAME_BYTES, 1024),
        (limits::SAVE_BYTES, 64 << 20),
        (limits::SAVE_DEPTH, 32),
    ];
    for (limit, max) in released {
        assert!(limit.max >= max, "{}", limit.what);
    }
}
