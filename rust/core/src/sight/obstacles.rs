//! What stands in the way of a look: opaque cells and thin walls.

use std::sync::Arc;

use crate::base::Cell;
use crate::grid::Grid;
use crate::map::{Ground, Map, Tile};
use crate::settings::{Rules, SightRules};

/// Which tiles block sight under some rules. The map caches it.
struct Opacity {
    rules: Arc<Rules>,
    /// Indexed by [`Tile::kind_and_door`].
    by_tile: Vec<bool>,
}

impl Opacity {
    fn new(map: &Map, rules: &Arc<Rules>) -> Self {
        let grounds = map.palette.values().iter();
        let painted = grounds.map(|ground| is_opaque(map, &rules.sight, ground));
        // An unpainted cell is opaque, and so is a shut door on any ground.
        let by_kind = [true].into_iter().chain(painted);
        Self {
            rules: rules.clone(),
            by_tile: by_kind.flat_map(|is_opaque| [is_opaque, true]).collect(),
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

    /// Whether thin walls stop a line between neighbours. A diagonal one is stopped if both ways
    /// round its corner are closed, at least one of them by a wall.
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
                let opaque =
                    [a, b].map(|side| self.is_opaque(self.map.tile(grid.step(from, side))));
                walls.contains(&true) && (0..2).all(|way| walls[way] || opaque[way])
            }
            None => true,
        }
    }
}
