//! The naive model's values, as the core's types.

use tactical_move_core::*;

use crate::naive::{self, FOREST, Milli, SOLID};

pub fn real_height(height: Milli) -> Height {
    Height::new(height as f64 / 1000.0, "height").unwrap()
}

pub fn real_edge((ground, replaces): ((&str, Milli), bool)) -> Edge {
    Edge {
        ground: real_ground(ground),
        replaces,
    }
}

pub fn decimal(value: Milli) -> Decimal {
    Decimal::new(value as f64 / 1000.0, "value").unwrap()
}

pub fn entry_cost(value: Milli) -> EntryCost {
    EntryCost::new(value as f64 / 1000.0, "value").unwrap()
}

pub fn real_ground((terrain, cost): (&str, Milli)) -> Ground {
    match cost {
        SOLID => Ground::solid(TerrainName::new(terrain).unwrap()),
        _ => Ground::new(terrain, cost as f64 / 1000.0).unwrap(),
    }
}

pub fn real_rules(rules: naive::Rules) -> Rules {
    let movement = MoveRules {
        diagonals: rules.diagonals,
        diagonal_cost: decimal(rules.diagonal_cost),
        free_zero_cost: rules.free_zero,
        zone_of_control: rules.zone,
        zoc_cost: decimal(rules.zone_cost),
        last_step: rules.last_step,
    };
    let name = |name| TerrainName::new(name).unwrap();
    let mut sight = SightRules {
        opaque_terrains: [name(FOREST)].into(),
        obstacle_heights: rules
            .forest_height
            .iter()
            .map(|&height| (name(FOREST), decimal(height)))
            .collect(),
        sight_distance: rules.sight_distance,
        eye_height: rules.eye_height.map(decimal),
        ..SightRules::default()
    };
    if let Some(fog) = rules.fog {
        sight = SightRules {
            fog: true,
            vision: radius(fog.vision),
            concealing_terrains: fog.concealing.map(name).into_iter().collect(),
            stop_on_sighting: fog.stop_on_sighting,
            free_scouting: fog.free_scouting,
            ..sight
        };
    }
    Rules {
        movement,
        sight,
        ..Rules::default()
    }
}

pub fn real_profile(profile: &naive::Profile) -> Profile {
    let name = |name| TerrainName::new(name).unwrap();
    let (width, height) = profile.size;
    Profile {
        blocked_terrains: profile.blocked.map(name).into_iter().collect(),
        cost_overrides: profile
            .overridden
            .map(|(terrain, cost)| (name(terrain), entry_cost(cost)))
            .into_iter()
            .collect(),
        cost_multiplier: decimal(profile.multiplier),
        size: if width == height {
            Size::uniform(width.into())
        } else {
            Size::rect(width.into(), height.into())
        }
        .unwrap(),
        pass_allies: profile.pass_allies,
        pass_enemies: profile.pass_enemies,
        exerts_zoc: profile.exerts,
        ignores_zoc: profile.ignores,
        max_climb: profile.limits[0].map(decimal),
        max_drop: profile.limits[1].map(decimal),
        climb_cost: decimal(profile.rates[0]),
        drop_cost: decimal(profile.rates[1]),
        headroom: decimal(profile.headroom),
        no_stop_terrains: profile.no_stop.map(name).into_iter().collect(),
        halt_terrains: profile.halt.map(name).into_iter().collect(),
        vision: profile.vision.map(radius),
    }
}

pub fn radius(radius: u64) -> Radius {
    Radius::new(radius as i64, "radius").unwrap()
}
