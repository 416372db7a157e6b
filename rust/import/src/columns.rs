//! Choosing the items of each GridMap column that are walked on.

use tactical_move_core::Cell;

use crate::mapping::Surface;

/// One painted place of a GridMap. Items sort by column, and then from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub cell: Cell,
    pub level: i32,
    /// The position of the item's layer in the reading, and the index of the item's tile in the
    /// layer.
    pub layer: usize,
    pub tile: usize,
    /// Whether the item is a sheet that a unit could stand on.
    pub is_thin_floor: bool,
    pub is_on_wall_layer: bool,
}

/// The columns of a sorted list of items.
pub fn columns(items: &[Item]) -> impl Iterator<Item = &[Item]> {
    items.chunk_by(|a, b| a.cell == b.cell)
}

/// The items of a column that have room above them, from the bottom up.
pub fn surfaces(column: &[Item]) -> Vec<&Item> {
    let floors: Vec<_> = column
        .iter()
        .filter(|item| !item.is_on_wall_layer)
        .collect();
    let has_room = |(index, item): &(usize, &&Item)| {
        floors
            .get(index + 1)
            .is_none_or(|above| match above.level - item.level {
                0 => false,
                1 => item.is_thin_floor && above.is_thin_floor,
                _ => true,
            })
    };
    floors
        .iter()
        .enumerate()
        .filter(has_room)
        .map(|(_, &item)| item)
        .collect()
}

/// The floor that a thin wall stands on, in the wall's own column or in the column beyond. A sheet
/// lies at the bottom of a GridMap cell, and a block fills the cell.
pub fn floor_under(items: &[Item], level: i32, columns: [Cell; 2]) -> Option<&Item> {
    let in_column = |cell: Cell| {
        let onward = &items[items.partition_point(|item| item.cell < cell)..];
        onward.iter().take_while(move |item| item.cell == cell)
    };
    let is_under = |item: &&Item| item.level == level - i32::from(!item.is_thin_floor);
    columns.into_iter().flat_map(in_column).find(is_under)
}

/// The item that decides a column of a flat board. A wall layer's item decides if it stands on the
/// chosen surface. A wall item under the surface, or hanging above, does not.
pub fn decider(column: &[Item], surface: Option<Surface>) -> &Item {
    let surfaces = surfaces(column);
    let floor = match surface {
        Some(Surface::Bottom) => surfaces.first(),
        Some(Surface::Top | Surface::All) | None => surfaces.last(),
    };
    let Some(floor) = floor else {
        return &column[0];
    };
    let is_in_the_way =
        |item: &&Item| item.is_on_wall_layer && (0..=1).contains(&(item.level - floor.level));
    column.iter().find(is_in_the_way).unwrap_or(floor)
}
