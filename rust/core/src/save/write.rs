//! From a state to the state's canonical save and hash.
//!
//! Equal boards must give equal text however they came about, since peers compare hashes. So units
//! are written by ascending id, kinds of ground are numbered afresh, and the saved rectangle is the
//! rectangle around the painted cells, not the larger frame in memory.

use std::borrow::Cow;
use std::fmt::Display;

use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::data_values::write_entries;
use super::memories;
use super::rows::write_rows;
use super::v1::{self, Whole};
use super::v4::{self, Layer};
use super::values::write_point;
use crate::base::{Cell, Height, Rect, UnitId};
use crate::data::{DataStore, Owner};
use crate::grid::IndexedCell;
use crate::map::{Heights, Layers, Map, edge_kind};
use crate::state::{Bounds, Explored, State};
use crate::units::Unit;

pub(crate) fn canonical_text(state: &State) -> String {
    json(&whole(state))
}

pub(super) fn whole(state: &State) -> v4::Save<'_> {
    v4::Save {
        space: space(state),
        data: data(&state.data),
        explored: explored(&state.explored),
        beliefs: memories::write_beliefs(state),
        ..small_parts(state)
    }
}

/// The XXH3-128 hash of all the saved state, as 32 hexadecimal digits.
///
/// The map, the data, the explored cells and the beliefs can be large, so each keeps a hash of its own.
pub(crate) fn state_hash(state: &State) -> String {
    let hash_space = || xxh3_128(json(&space(state)).as_bytes());
    let space_hash = match state.bounds {
        Bounds::Map => *state.map.digest.get_or_init(hash_space),
        Bounds::None | Bounds::Rect(_) => hash_space(),
    };
    let mut hasher = Xxh3Default::new();
    let hash_beliefs = || xxh3_128(json(&memories::write_beliefs(state)).as_bytes());
    let beliefs_hash = *state.beliefs.digest.get_or_init(hash_beliefs);
    for hash in [
        space_hash,
        beliefs_hash,
        state.data.hash(),
        state.explored.hash(),
    ] {
        hasher.update(&hash.to_le_bytes());
    }
    hasher.update(json(&small_parts(state)).as_bytes());
    format!("{:032x}", hasher.digest128())
}

/// No type of the format can fail to serialise.
pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the format has only strings, integers, lists and structs")
}

/// A save in which the parts that keep their own hashes are empty.
fn small_parts(state: &State) -> v4::Save<'_> {
    // Here and below every field is named, so a new field does not compile until it is saved.
    let State {
        rules,
        relations,
        roster,
        hiding,
        found,
        has_play_begun,
        last_seen: _,
        beliefs: _,
        team_maps: _,
        turn,
        unseen_teams,
        highest_id,
        highest_lost_ids,
        map: _,
        bounds: _,
        data: _,
        explored: _,
        vision: _,
        revision: _,
        data_writes: _,
    } = state;
    let relations = relations.iter();
    let units = roster.select(|_| true).into_iter();
    v4::Save {
        format: v1::NAME.into(),
        version: Whole(v4::VERSION as i64),
        rules: Cow::Borrowed(rules),
        relations: relations
            .map(|(&(a, b), &relation)| (a.to_string(), b.to_string(), relation))
            .collect(),
        space: v4::Space::Unbounded,
        data: v4::Data::default(),
        explored: Vec::new(),
        beliefs: Vec::new(),
        last_seen: memories::write_last_seen(state),
        has_play_begun: *has_play_begun,
        turn: turn.has_begun().then(|| v4::Turn {
            round: turn.round.to_string(),
            team: turn.team.to_string(),
            unit: turn.unit.map(|id| id.to_string()),
            unseen_teams: unseen_teams.iter().map(i64::to_string).collect(),
        }),
        highest_id: (*highest_id > 0 && roster.get(UnitId(*highest_id)).is_none())
            .then(|| highest_id.to_string()),
        highest_lost_ids: (highest_lost_ids.iter())
            .map(|(team, id)| (team.to_string(), id.to_string()))
            .collect(),
        units: units
            .map(|(id, placed)| {
                unit(
                    id,
                    placed,
                    Cow::Borrowed(&*placed.profile),
                    hiding.teams(id),
                    found.teams(id),
                )
            })
            .collect(),
    }
}

pub(super) fn unit<P>(
    id: UnitId,
    unit: &Unit,
    profile: P,
    hidden_from: &[i64],
    found_by: &[i64],
) -> v4::Unit<P> {
    let Unit {
        cell,
        ap,
        max_ap,
        team,
        profile: _,
        vision,
        has_moved,
        prepaid,
        facing,
        pace,
        claim,
        route: _,
    } = unit;
    v4::Unit {
        id: id.to_string(),
        team: team.to_string(),
        cell: write_point(*cell),
        ap: Whole(*ap as i64),
        max_ap: Whole(*max_ap as i64),
        profile,
        vision: *vision,
        claim: claim.map(write_point),
        route: unit.route().iter().copied().map(write_point).collect(),
        hidden_from: hidden_from.iter().map(i64::to_string).collect(),
        found_by: found_by.iter().map(i64::to_string).collect(),
        has_moved: *has_moved,
        prepaid: Whole(*prepaid as i64),
        facing: Whole((*facing).into()),
        initiative: Whole(pace.initiative),
        charge: Whole(pace.charge),
        had_turn: pace.had_turn,
    }
}

fn data(store: &DataStore) -> v4::Data {
    let mut data = v4::Data::default();
    for owner in store.owners() {
        let entries = write_entries(store.entries(owner));
        match owner {
            Owner::Board => data.board = entries,
            Owner::Unit(id) => data.units.push((id.to_string(), entries)),
            Owner::Cell(cell) => data.cells.push((write_point(cell), entries)),
        }
    }
    data
}

fn explored(explored: &Explored) -> Vec<(String, v1::Point, String)> {
    let piece = |(team, first, bits): (i64, Cell, u64)| {
        (team.to_string(), write_point(first), format!("{bits:x}"))
    };
    explored.pieces().map(piece).collect()
}

fn space(state: &State) -> v4::Space {
    match state.bounds {
        Bounds::Map => v4::Space::Map(Box::new(map(&state.map))),
        Bounds::None => v4::Space::Unbounded,
        Bounds::Rect(rect) => v4::Space::Bounded([rect.min, rect.max].map(write_point)),
    }
}

/// Numbers the kinds of a palette in the order in which they first appear. Unlike the palette's own
/// numbers, these numbers depend on the map alone, and not on the map's history.
struct Numbering {
    numbers: Vec<Option<u32>>,
    kinds: Vec<usize>,
}

impl Numbering {
    fn new(kinds: usize) -> Self {
        Self {
            numbers: vec![None; kinds + 1],
            kinds: Vec::new(),
        }
    }

    /// The number of a kind. A kind without a number gets the next number. Kind 0 means no value.
    fn number(&mut self, kind: usize) -> Option<u32> {
        (kind != 0).then(|| {
            *self.numbers[kind].get_or_insert_with(|| {
                self.kinds.push(kind);
                self.kinds.len() as u32 - 1
            })
        })
    }

    /// The numbered values, in the order of their numbers.
    fn list<T, S>(&self, values: &[T], write: impl Fn(&T) -> S) -> Vec<S> {
        let values = self.kinds.iter().map(|&kind| &values[kind - 1]);
        values.map(write).collect()
    }
}

/// Writes layers over the rectangle around a map's painted cells.
struct Canvas<'a> {
    map: &'a Map,
    area: Option<Rect>,
}

impl Canvas<'_> {
    /// `is_in_use` is false if the map is known to have no such values, which saves a pass over the
    /// map.
    fn layer<T: Display + PartialEq>(
        &self,
        is_in_use: bool,
        mut value: impl FnMut(IndexedCell) -> Option<T>,
    ) -> Layer {
        let mut is_empty = true;
        let rows = write_rows(self.area.filter(|_| is_in_use), |cell| {
            value(self.map.frame.place(cell)).inspect(|_| is_empty = false)
        });
        if is_empty { Layer::new() } else { rows }
    }

    fn heights(&self, heights: &Heights) -> Layer {
        self.layer(!heights.is_flat(), |place| {
            let height = heights.at(place.index);
            (height != Height::ZERO).then(|| height.millionths())
        })
    }
}

/// Each wall and edge lies between two cells, and is written once: on the cell from which the wall
/// or edge lies in an even direction.
fn map(map: &Map) -> v4::Map {
    let Layers {
        tiles,
        grounds,
        heights,
        edges,
        links,
        bases,
    } = map.layers();
    let canvas = Canvas {
        map,
        area: map.area(),
    };
    let mut ground_numbers = Numbering::new(grounds.len());
    let mut edge_numbers = Numbering::new(edges.palette.values().len());
    let [tile_shape, tile_layout, tile_offset_axis] =
        map.grid.settings().map(|value| Whole(value.into()));
    let has_doors = tiles.iter().any(|tile| tile.is_blocked());
    v4::Map {
        tile_shape,
        tile_layout,
        tile_offset_axis,
        origin: write_point(canvas.area.map(|area| area.min).unwrap_or_default()),
        rows: canvas.layer(true, |place| {
            ground_numbers.number(tiles[place.index].kind() as usize)
        }),
        grounds: ground_numbers.list(grounds, v4::Ground::of),
        heights: canvas.heights(heights),
        floors: bases.map(|bases| v4::Floors {
            levels: Whole(canvas.area.map_or(1, Rect::level_count) as i64),
            bases: canvas.heights(bases),
        }),
        blocked: canvas.layer(has_doors, |place| {
            tiles[place.index].is_blocked().then_some(1)
        }),
        walls: [0, 2, 4].map(|side| {
            canvas.layer(map.has_thin_walls(), |place| {
                tiles[place.index].has_wall(side).then_some(1)
            })
        }),
        edges: [0, 2, 4, 6].map(|direction| {
            canvas.layer(
                !edges.as_slice().is_empty(),
                |IndexedCell { index, .. }| {
                    edge_numbers.number(edge_kind(edges.as_slice(), index, index, direction))
                },
            )
        }),
        edge_kinds: edge_numbers.list(edges.palette.values(), v4::EdgeKind::of),
        links: links
            .iter()
            .map(|(from, to, link)| {
                v4::Link(
                    write_point(from),
                    write_point(to),
                    link.cost,
                    link.terrain.clone(),
                )
            })
            .collect(),
    }
}
