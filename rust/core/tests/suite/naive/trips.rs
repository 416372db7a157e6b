//! Trips and safe routes, by trying every move.

use std::collections::BTreeMap;

use pathfinding::prelude::dijkstra_all;
use tactical_move_core::Cell;

use super::World;

impl World {
    /// The fewest turns to each cell, and the most action points that can then be left.
    pub fn trips(&self, id: i64) -> BTreeMap<Cell, (usize, u64)> {
        let mut best = BTreeMap::new();
        let mut starts = vec![self.units[&id].cell];
        let mut later = self.clone();
        for turn in 1.. {
            let mut arrivals = BTreeMap::new();
            for &start in &starts {
                let unit = later.units.get_mut(&id).unwrap();
                unit.cell = start;
                if turn > 1 {
                    unit.refresh();
                }
                let ap = unit.ap;
                for (cell, (_, required)) in later.range(id) {
                    let left = arrivals.entry(cell).or_insert(0);
                    *left = (ap - required).max(*left);
                }
            }
            arrivals.retain(|cell, _| !best.contains_key(cell));
            starts = arrivals.keys().copied().collect();
            best.extend(
                arrivals
                    .into_iter()
                    .map(|(cell, left)| (cell, (turn, left))),
            );
            if starts.is_empty() {
                break;
            }
        }
        best
    }

    /// The danger that a path enters.
    pub fn danger(&self, id: i64, path: &[Cell], dangers: &BTreeMap<Cell, u32>) -> u64 {
        let entered = path.windows(2).flat_map(|step| {
            let left = self.body(id, step[0]);
            self.body(id, step[1])
                .into_iter()
                .filter(move |cell| !left.contains(cell))
        });
        entered.map(|cell| u64::from(dangers[&cell])).sum()
    }

    /// The least danger of an affordable move to another cell, up to `most`, and then its least
    /// cost.
    pub fn safest(
        &self,
        id: i64,
        target: Cell,
        dangers: &BTreeMap<Cell, u32>,
        most: u64,
    ) -> Option<(u64, u64)> {
        let unit = &self.units[&id];
        let onward = |from| from == unit.cell || self.goes_on(id, from, false);
        let steps: BTreeMap<_, Vec<_>> = self
            .ground
            .keys()
            .map(|&from| {
                let steps = self
                    .steps_from(id, from)
                    .into_iter()
                    .filter(|_| onward(from));
                (
                    from,
                    steps
                        .map(|(to, cost)| (to, self.danger(id, &[from, to], dangers), cost))
                        .collect(),
                )
            })
            .collect();
        let reached = dijkstra_all(&(unit.cell, 0), |&(from, so_far)| {
            let next = steps[&from]
                .iter()
                .map(move |&(to, danger, cost)| ((to, so_far + danger), cost));
            next.filter(move |&((_, danger), _)| danger <= most)
        });
        let ways = reached
            .into_iter()
            .map(|(way, (_, cost))| (way, cost))
            .chain([((unit.cell, 0), 0)]);
        ways.filter_map(|((from, so_far), before)| {
            let &(_, danger, step) = steps[&from].iter().find(|step| step.0 == target)?;
            let is_affordable =
                self.required_ap(id, [from, target], before, before + step) <= unit.ap;
            is_affordable.then_some((so_far + danger, before + step))
        })
        .min()
    }
}
