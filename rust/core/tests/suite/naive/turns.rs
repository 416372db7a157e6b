//! The order of turns, one round at a time.

use std::collections::{BTreeMap, BTreeSet};

use tactical_move_core::TurnOrder;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub team: i64,
    pub ap: u64,
    pub initiative: i64,
    pub charge: i64,
    pub hidden_from: BTreeSet<i64>,
}

/// The round, the team and the unit, which is 0 in a team's turn.
pub type Turn = (i64, i64, i64);

#[derive(Clone, Debug, PartialEq)]
pub struct Turns {
    pub order: TurnOrder,
    pub now: Turn,
    pub players: BTreeMap<i64, Player>,
    pub have_gone: BTreeSet<i64>,
    pub highest_id: i64,
}

pub const MAX_AP: u64 = 3;

impl Turns {
    pub fn may_move(&self, id: i64) -> bool {
        let (round, team, unit) = self.now;
        round == 0 || unit == id || (unit == 0 && self.players[&id].team == team)
    }

    /// Of the players with the best score, the one with the lowest id.
    fn best(&self, score: impl Fn(i64, &Player) -> Option<i64>) -> Option<i64> {
        let top = self
            .players
            .iter()
            .filter_map(|(&id, player)| score(id, player))
            .max()?;
        self.players
            .keys()
            .copied()
            .find(|&id| score(id, &self.players[&id]) == Some(top))
    }

    pub fn next(&mut self, cost: i64) -> Turn {
        let (mut round, team, unit) = self.now;
        let id = match self.order {
            TurnOrder::Teams => 0,
            TurnOrder::Initiative => {
                if round == 0 || self.players.keys().all(|id| self.have_gone.contains(id)) {
                    self.have_gone.clear();
                    round += 1;
                }
                let waits = |id| !self.have_gone.contains(&id);
                let id = self
                    .best(|id, player| waits(id).then_some(player.initiative))
                    .unwrap();
                self.have_gone.insert(id);
                id
            }
            TurnOrder::Charge => {
                self.players
                    .entry(unit)
                    .and_modify(|player| player.charge -= cost);
                while self.players.values().all(|player| player.charge < 100) {
                    round += 1;
                    for player in self.players.values_mut() {
                        player.charge += player.initiative.max(1);
                    }
                }
                self.best(|_, player| Some(player.charge)).unwrap()
            }
        };
        let teams = || self.players.values().map(|player| player.team);
        self.now = match teams().filter(|&other| round > 0 && other > team).min() {
            _ if id != 0 => (round, self.players[&id].team, id),
            Some(higher) => (round, higher, 0),
            None => (round + 1, teams().min().unwrap(), 0),
        };
        for id in Vec::from_iter(self.players.keys().copied().filter(|&id| self.may_move(id))) {
            self.players.get_mut(&id).unwrap().ap = MAX_AP;
        }
        self.now
    }

    pub fn foretell(&self, count: usize, team: Option<i64>) -> Vec<Turn> {
        let mut known = self.clone();
        if let Some(team) = team.filter(|_| self.order != TurnOrder::Teams) {
            known
                .players
                .retain(|_, player| !player.hidden_from.contains(&team));
        }
        let count = if known.players.is_empty() { 0 } else { count };
        (0..count).map(|_| known.next(100)).collect()
    }
}
