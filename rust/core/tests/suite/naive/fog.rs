//! Walking into hidden units.

use std::collections::BTreeSet;

use tactical_move_core::{Cell, Relation};

use super::World;

impl World {
    pub fn may_pass(&self, id: i64, other: i64) -> bool {
        let unit = &self.units[&id];
        match self.relation(unit.team, self.units[&other].team) {
            Relation::Allied => unit.profile.pass_allies,
            _ => unit.profile.pass_enemies,
        }
    }

    /// Where a legal path really ends, what it is charged, and whom it reveals.
    pub fn walk_among_hidden(
        &self,
        id: i64,
        path: &[Cell],
        hidden: &BTreeSet<i64>,
        adjacent: bool,
    ) -> (Cell, u64, Vec<i64>) {
        let unit = &self.units[&id];
        let mut known = self.clone();
        known.units.retain(|other, _| !hidden.contains(other));
        let those = |test: &dyn Fn(i64) -> bool| {
            hidden
                .iter()
                .copied()
                .filter(|&other| test(other))
                .collect::<Vec<_>>()
        };
        let relation = |other| self.relation(unit.team, self.units[&other].team);
        let last_stop = |end: usize| {
            (0..=end)
                .rfind(|&step| self.may_stop(id, path[step]))
                .unwrap()
        };
        let price = |end: usize| known.fare(id, &path[..=end], false).unwrap().1;
        for (step, &here) in path.iter().enumerate().skip(1) {
            let bumped = those(&|other| {
                let them = &self.units[&other];
                let meets = |&at: &Cell| self.overlap((id, here), (other, at));
                let mut held = [&them.cell]
                    .into_iter()
                    .chain(&them.claim)
                    .chain(&them.route);
                (!self.may_pass(id, other) && meets(&them.cell))
                    || (step + 1 == path.len() && here != unit.cell && held.any(meets))
            });
            if !bumped.is_empty() {
                return (
                    path[last_stop(step - 1)],
                    price(last_stop(step - 1)),
                    bumped,
                );
            }
            let lurking = those(&|other| {
                adjacent && relation(other) == Relation::Enemy && self.reaches(other, id, here)
            });
            if !lurking.is_empty() {
                return (path[last_stop(step)], unit.ap, lurking);
            }
        }
        (path[path.len() - 1], price(path.len() - 1), Vec::new())
    }
}
