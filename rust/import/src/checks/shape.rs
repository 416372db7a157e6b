//! Boards that are empty, all walls or all open. What their shape and their data are like tells
//! which key is missing.

use rustc_hash::FxHashSet;
use tactical_move_core::{Cell, Height, Rect};

use super::survey::{Survey, is_open};
use crate::finding::Finding;
use crate::mapping::TerrainFrom;
use crate::reading::{ReadLayer, ReadTile};
use crate::value::Value;
use crate::words;

pub fn all_walls(survey: &Survey) -> Vec<Finding> {
    let mapping = survey.mapping;
    if survey.decisions.iter().any(|(_, cell)| is_open(cell)) {
        return Vec::new();
    }
    let Some(outline) = Outline::of(survey.decisions.iter().map(|(cell, _)| cell)) else {
        let cause = match survey.reading.scene.is_3d {
            true => "The GridMap has no items, or only ignored ones, so the map is empty",
            false => {
                "No tiles are painted, so the map is empty; a region makes unpainted cells floor"
            }
        };
        return vec![Finding::new("empty", cause)];
    };
    let finding = |why: &str| Finding::new("all_walls", format!("Every cell is a wall, {why}"));
    vec![if let Some(flag) = mapping.entries.get("walkable_layer") {
        finding(&format!("since no tile that decides one sets {flag}"))
    } else if mapping.needs_navigation {
        finding("since needs_navigation is on and the floor has no navigation polygons")
    } else if mapping.zero_is_blocked {
        finding("since zero_is_blocked is on and an unset cost reads as 0")
    } else {
        finding("so the floor is probably not painted").set("region", outline.region())
    }]
}

/// A flat board on which every cell is open, and no cost is read.
pub fn no_walls(survey: &Survey) -> Vec<Finding> {
    let height = survey
        .tiles()
        .next()
        .map_or(Height::ZERO, |tile| tile.meaning.height);
    let is_plain = |tile: &ReadTile| {
        !tile.is_wall()
            && tile.values.cost.is_none()
            && tile.stated_cost.is_none()
            && tile.meaning.height == height
    };
    let mut cells = survey.decisions.iter().peekable();
    if cells.peek().is_none()
        || !survey.tiles().all(is_plain)
        || !cells.all(|(_, cell)| is_open(cell))
    {
        return Vec::new();
    }
    vec![likeliest_key(survey)]
}

fn likeliest_key(survey: &Survey) -> Finding {
    let finding = |hint: &str| Finding::new("no_walls", format!("The board has no walls; {hint}"));
    let painted: Vec<_> = survey
        .layers
        .iter()
        .filter(|layer| !layer.cells.is_empty())
        .collect();
    let unread = survey.unread_fields();
    let varies = |value: &dyn Fn(&ReadTile) -> Option<Value>| {
        let mut values = survey.tiles().filter_map(value);
        values
            .next()
            .is_some_and(|first| values.any(|other| other != first))
    };
    let is_terrain = |field: &&&str| {
        let mut values = survey.tiles().filter_map(|tile| tile.tile.value(field));
        let is_name = |value: &Value| {
            matches!(value, Value::Int(_)) || value.as_text().is_some_and(words::is_label)
        };
        values.all(is_name) && varies(&|tile| tile.tile.value(field).cloned())
    };
    let is_free = !survey.has_terrain_source();

    if let Some(field) = unread
        .iter()
        .find(|field| marks_an_upper_layer(&painted, field))
    {
        finding(&format!(
            "\"{field}\" marks the tiles that lie on the ground"
        ))
        .set("blocked_layer", *field)
    } else if let [only] = painted[..]
        && !survey.reading.scene.is_3d
        && !only.tiles.iter().any(|tile| tile.meaning.says_something)
        && Outline::of(only.cells.iter().map(|&(cell, _)| cell))
            .is_some_and(|outline| outline.is_like_walls())
    {
        finding("its only layer is shaped like walls, and not like a floor")
            .list("wall_layers", only.label.clone())
    } else if survey.tiles().any(|tile| tile.values.has_terrain) {
        let names: Vec<_> = survey
            .reading
            .terrains
            .iter()
            .take(12)
            .map(|name| name.as_str())
            .collect();
        finding(&format!(
            "give -1 in terrain_costs to any that are among {names:?}"
        ))
    } else if let Some(field) = unread.iter().find(is_terrain).filter(|_| is_free) {
        finding(&format!(
            "\"{field}\" tells the tiles apart, so terrain_costs could price them"
        ))
        .set("terrain_layer", *field)
    } else if is_free && varies(&|tile| Some(tile.tile.autotile_terrain.as_str().into())) {
        finding("autotile terrains tell the tiles apart, so terrain_costs could price them")
            .set("terrain_from", "terrain_set")
    } else if painted.len() > 1 {
        finding("if a layer holds them, put it in wall_layers")
    } else {
        let has_images = varies(&|tile| Some(Value::Int(tile.tile.source.into())));
        let source = if has_images || survey.mapping.terrain_from == TerrainFrom::Tile {
            "tile"
        } else {
            "atlas_coords"
        };
        finding(&format!(
            "if some tiles are walls, set terrain_from to \"{source}\" and give them -1 in \
             terrain_costs"
        ))
    }
}

/// Whether a field is a flag that is on all over an upper layer, and off on most of the lowest.
fn marks_an_upper_layer(painted: &[&ReadLayer], field: &str) -> bool {
    let share = |layer: &ReadLayer| {
        let is_set: Vec<_> = layer
            .tiles
            .iter()
            .map(|tile| tile.tile.sets(field))
            .collect();
        layer
            .cells
            .iter()
            .filter(|&&(_, tile)| is_set[tile])
            .count() as f64
            / layer.cells.len() as f64
    };
    let mut values = painted
        .iter()
        .flat_map(|layer| &layer.tiles)
        .filter_map(|tile| tile.tile.value(field));
    let is_flag = values.all(|value| matches!(value, Value::Bool(_) | Value::Int(0 | 1)));
    is_flag && share(painted[0]) < 0.5 && painted[1..].iter().any(|layer| share(layer) == 1.0)
}

/// Some cells and the rectangle around them.
struct Outline {
    cells: FxHashSet<Cell>,
    first: Cell,
    last: Cell,
}

impl Outline {
    /// The cells are those of a map, so the rectangle is within the limit on a map's size.
    fn of(cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let cells: FxHashSet<_> = cells.collect();
        let [first, last] = Rect::around(cells.iter().copied())?.corners();
        Some(Self { cells, first, last })
    }

    fn all(&self) -> impl Iterator<Item = Cell> + use<> {
        let (first, last) = (self.first, self.last);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }

    fn is_on_edge(&self, cell: Cell) -> bool {
        [self.first.x, self.last.x].contains(&cell.x)
            || [self.first.y, self.last.y].contains(&cell.y)
    }

    /// The rectangle if the cells wall most of it in, and otherwise one that is a cell wider.
    fn region(&self) -> Value {
        let edge: Vec<_> = self.all().filter(|&cell| self.is_on_edge(cell)).collect();
        let walls = edge.iter().filter(|cell| self.cells.contains(cell)).count();
        let has_room = self.all().count() > self.cells.len();
        let margin = i32::from(!has_room || 4 * walls < 3 * edge.len());
        let (first, last) = (self.first, self.last);
        let size = Cell::new(
            last.x - first.x + 1 + 2 * margin,
            last.y - first.y + 1 + 2 * margin,
        );
        Value::Rect(Cell::new(first.x - margin, first.y - margin), size)
    }

    /// A floor is one piece with few holes. Walls are scattered, or enclose one large empty room.
    fn is_like_walls(&self) -> bool {
        let empty: FxHashSet<_> = self
            .all()
            .filter(|cell| !self.cells.contains(cell))
            .collect();
        let is_scattered = empty.len() > self.cells.len() && pieces(self.cells.clone()).len() >= 3;
        let is_room = |room: &Vec<Cell>| {
            let is_large =
                room.len() >= 9.max(self.cells.len() / 20) && 2 * room.len() > empty.len();
            is_large && !room.iter().any(|&cell| self.is_on_edge(cell))
        };
        is_scattered || pieces(empty.clone()).iter().any(is_room)
    }
}

/// The groups of cells that touch, by a side or a corner.
fn pieces(mut cells: FxHashSet<Cell>) -> Vec<Vec<Cell>> {
    let mut pieces = Vec::new();
    for first in cells.clone() {
        let mut piece = Vec::from_iter(cells.take(&first));
        let mut done = 0;
        while let Some(&Cell { x, y }) = piece.get(done) {
            let around =
                (-1..=1).flat_map(|down| (-1..=1).map(move |right| Cell::new(x + right, y + down)));
            piece.extend(around.filter(|beside| cells.remove(beside)));
            done += 1;
        }
        pieces.extend((done > 0).then_some(piece));
    }
    pieces
}
