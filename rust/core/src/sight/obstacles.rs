//! What stands in the way of a look: opaque cells, obstacles with a height, and thin walls.

use std::sync::Arc;

use crate::base::Cell;
use crate::grid::Grid;
use crate::map::{Ground, Map, Tile};
use crate::settings::{Rules, SightRules};

/// Which tiles block sight under some rules. The map caches this table.
struct Opacity {
    rules: Arc<Rules>,
    /// Indexed by [`Tile::kind_and_door`].
    by_tile: Vec<bool>,
    /// How far each kind of ground stands above the cell's height, in millionths.
    heights: Vec<i64>,
    tallest: i64,
}

impl Opacity {
    fn new(map: &Map, rules: &Arc<Rules>) -> Self {
        let sight = &rules.sight;
        // An unpainted cell is opaque, and so is a shut door on any ground.
        let mut by_tile = vec![true, true];
        let mut heights = vec![0];
        for ground in map.palette.values() {
            // Where heights block nothing, an obstacle has no top to look over.
            let height = sight
                .eye_height
                .and(map.look_up(&sight.obstacle_heights, &ground.terrain));
            by_tile.extend([height.is_none() && is_opaque(map, sight, ground), true]);
            heights.push(height.map_or(0, |height| height.millionths() as i64));
        }
        Self {
            rules: rules.clone(),
            by_tile,
            tallest: heights.iter().copied().fold(0, i64::max),
            heights,
        }
    }
}

fn is_opaque(map: &Map, rules: &SightRules, ground: &Ground) -> bool {
    let is_clear = || {
        let mut clear = rules.clear_terrains.iter();
        clear.any(|word| ground.terrain.has_words(word))
    };
    map.lists(&rules.opaque_terrains, &ground.terrain) || (ground.is_wall() && !is_clear())
}

pub(super) struct Obstacles<'a> {
    pub map: &'a Map,
    opacity: Arc<Opacity>,
}

impl<'a> Obstacles<'a> {
    pub fn new(map: &'a Map, rules: &Arc<Rules>) -> Self {
        let is_ours =
            |known: &Opacity| Arc::ptr_eq(&known.rules, rules) || known.rules.sight == rules.sight;
        let has_every_kind =
            |known: &Arc<Opacity>| known.by_tile.len() / 2 > map.palette.values().len();
        let known = map.by_kind.find(is_ours).filter(has_every_kind);
        let opacity = known.unwrap_or_else(|| {
            map.by_kind.remove(is_ours);
            map.by_kind.insert(Opacity::new(map, rules))
        });
        Self { map, opacity }
    }

    #[inline]
    pub fn is_opaque(&self, tile: Tile) -> bool {
        self.opacity.by_tile[tile.kind_and_door()]
    }

    /// How far a tile's obstacle stands above the cell's height, in millionths.
    #[inline]
    pub fn height(&self, tile: Tile) -> i64 {
        self.opacity.heights[tile.kind() as usize]
    }

    /// No tile has a greater [`Self::height`].
    pub fn tallest(&self) -> i64 {
        self.opacity.tallest
    }

    /// Whether thin walls stop a line between neighbours. A diagonal line is stopped if both ways
    /// round the corner are closed, and a wall closes at least one way.
    pub fn is_walled(&self, from: Cell, to: Cell) -> bool {
        let grid = &self.map.grid;
        let left = self.map.tile(from);
        let entered = self.map.tile(to);
        match grid.direction(from, to, grid.directions(true)) {
            Some(edge) if edge < grid.side_count() => left.has_wall(edge),
            Some(diagonal) => {
                let [a, b] = Grid::sides(diagonal);
                let walls = [(a, b), (b, a)]
                    .map(|(first, second)| left.has_wall(first) || entered.has_wall(second ^ 1));
                // Beside an upper floor, a slot that is not painted is open air.
                let is_opaque = |tile: Tile| {
                    self.is_opaque(tile) && (tile.is_painted() || !self.map.has_levels())
                };
                let opaque = [a, b].map(|side| is_opaque(self.map.tile(grid.step(from, side))));
                walls.contains(&true) && (0..2).all(|way| walls[way] || opaque[way])
            }
            None => true,
        }
    }
}
