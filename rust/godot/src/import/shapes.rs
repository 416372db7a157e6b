//! Reading a level of collision shapes: the surfaces of each column, and the thin walls between.
//!
//! Rays go down the middle of each column and find every upward face. A ray back up from each face
//! finds the underside of the face before. Faces with too little room between them belong to the
//! same solid cell. Rays at knee height between neighbouring cells find the thin walls.

use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tactical_move_core::{Cell, Grid, Height, Refusal, Result, limits};
use tactical_move_import::{Layer, Tile};

use super::rays::{Hit, Rays};
use super::values::value;

/// The columns to read when only a part of a 3D map is read again.
pub type Part = FxHashSet<Cell>;

/// How far a ray starts beyond the previous ray's hit, in cells.
const PAST: f32 = 0.004;
/// Rays run a little off the middle of a column, since the seams of a mesh often lie in the middle.
const OFF_CENTER: [f32; 2] = [0.5013, 0.5007];
/// The least room over a surface, and the height of the rays between cells. Both are shares of a
/// cell's height or width, whichever is less.
const LEAST_ROOM: f32 = 0.75;
const KNEE: f32 = 0.4;
/// A face is a slope rather than a wall if the upward part of its normal exceeds this value.
const SLOPE: f32 = 0.6;
/// The most faces that are followed down one column.
const MAX_FACES: usize = 512;
/// The metadata of a collider that prices its cells.
const METADATA: [&str; 2] = ["terrain", "move_cost"];

/// A board node's request to read collision shapes.
pub struct Request {
    rays: Rays,
    /// In cells.
    bounds: Aabb,
    /// The lesser of a cell's height and its width, in units of height.
    least_side: f32,
}

/// A place to stand, which is solid from `base` to `height`.
#[derive(Clone, Copy)]
struct Surface {
    base: f32,
    height: f32,
    ceiling: f32,
    collider: Rid,
}

/// A step that is half a level high belongs to the level above, as a GridMap's ramp does.
fn level_of(height: f32) -> i32 {
    (height + 0.51).floor() as i32
}

impl Request {
    /// None for anything but the Dictionary that `shape_source.gd` makes.
    pub fn of(source: &Variant) -> Option<Self> {
        let source: VarDictionary = source.try_to().ok()?;
        let [space, query] = ["space", "query"].map(|key| source.get(key)?.try_to().ok());
        let to_global: Transform3D = source.get("to_global")?.try_to().ok()?;
        let size = to_global.basis.get_scale().abs();
        Some(Self {
            rays: Rays::new(space?, query?, to_global),
            bounds: source.get("bounds")?.try_to().ok()?,
            least_side: size.x.min(size.y).min(size.z) / size.y,
        })
    }

    /// Reads each column whose middle is within the bounds. With a `part`, reads only the part's
    /// columns.
    pub fn read(mut self, part: Option<&Part>) -> Result<Layer> {
        let [first, end] = [self.bounds.position, self.bounds.end()]
            .map(|corner| (corner - Vector3::splat(0.5)).ceil().to_vector3i());
        let (xs, zs) = (first.x..end.x, first.z..end.z);
        limits::CAST_COLUMNS.check((xs.len() as u64).saturating_mul(zs.len() as u64))?;
        let is_inside = |column: &&Cell| xs.contains(&column.x) && zs.contains(&column.y);
        let mut columns = match part {
            Some(part) => Vec::from_iter(part.iter().filter(is_inside).copied()),
            None => Vec::from_iter(zs.flat_map(|z| xs.clone().map(move |x| Cell::new(x, z)))),
        };
        columns.sort_unstable();
        let surfaces = FxHashMap::from_iter(
            columns
                .iter()
                .map(|&column| (column, self.surfaces(column))),
        );

        let mut layer = Layer {
            names: vec!["Level".into()],
            grid: Some(Grid::default()),
            custom_data: METADATA.map(String::from).into(),
            ..Layer::default()
        };
        let mut indices = FxHashMap::default();
        for &column in &columns {
            for surface in &surfaces[&column] {
                // A ray is not quite exact, and equal steps must have equal heights.
                let slab = [surface.base, surface.height].map(|y| (y * 100.0).round() as i32);
                let index = *indices
                    .entry((surface.collider, slab))
                    .or_insert(layer.tiles.len());
                if index == layer.tiles.len() {
                    layer.tiles.push(self.tile(surface, slab)?);
                }
                layer.cells.push((column, index));
                for beside in [
                    Cell::new(column.x + 1, column.y),
                    Cell::new(column.x, column.y + 1),
                ] {
                    for other in surfaces.get(&beside).into_iter().flatten() {
                        if self.has_wall([column, beside], [surface, other]) {
                            let level = level_of(surface.height.max(other.height));
                            layer.thin_walls.push((level, [column, beside]));
                        }
                    }
                }
            }
        }
        if layer.cells.is_empty() {
            return Err(Refusal::invalid(
                "the rays found no collision shape to stand on; check the board's Bounds and \
                 Collision Mask, and that the level's meshes have bodies or Use Collision",
            ));
        }
        Ok(layer)
    }

    /// `slab` is the base and the height, in hundredths.
    fn tile(&self, surface: &Surface, slab: [i32; 2]) -> Result<Tile> {
        let [base, height] = slab.map(|y| Height::new(f64::from(y) / 100.0, "a surface's height"));
        let mut tile = Tile {
            level: level_of(surface.height),
            measured: Some([base?, height?]),
            ..Tile::default()
        };
        if let Some(node) = &self.rays.colliders[&surface.collider] {
            let names = METADATA.into_iter().filter(|&name| node.has_meta(name));
            tile.data =
                Vec::from_iter(names.map(|name| (name.into(), value(&node.get_meta(name), 0))));
            tile.key = match node.has_meta(METADATA[0]) {
                true => node.get_meta(METADATA[0]).to_string(),
                false => node.get_name().to_string(),
            };
        }
        Ok(tile)
    }

    /// The surfaces of a column, from the top down.
    fn surfaces(&mut self, column: Cell) -> Vec<Surface> {
        let (lowest, highest) = (self.bounds.position.y, self.bounds.end().y);
        // A shape that rises above the bounds makes no cell, but still buries the ground below.
        let mut from = highest + self.bounds.size.y + 1.0;
        let (mut surfaces, mut above) = (Vec::<Surface>::new(), None::<Hit>);
        for _ in 0..MAX_FACES {
            let Some(face) = self
                .rays
                .cast(point(column, from), point(column, lowest - PAST))
            else {
                break;
            };
            let mut ceiling = f32::INFINITY;
            if let (Some(upper), Some(above)) = (surfaces.last_mut(), above) {
                upper.base = upper.base.min(self.underside(column, above, face));
                ceiling = upper.base;
            }
            let shares_level = |upper: &Surface| level_of(upper.height) == level_of(face.height);
            if ceiling - face.height >= LEAST_ROOM * self.least_side
                && !surfaces.last().is_some_and(shares_level)
            {
                surfaces.push(Surface {
                    base: face.height,
                    height: face.height,
                    ceiling,
                    collider: face.collider,
                });
            }
            (from, above) = (face.height.min(from) - PAST, Some(face));
            if from < lowest - PAST {
                break;
            }
        }
        // Nothing is known of the lowest surface's underside, so that surface is a whole block.
        if let (Some(surface), Some(face)) = (surfaces.last_mut(), above) {
            surface.base = surface.base.min((level_of(face.height) - 1) as f32);
        }
        surfaces.retain(|surface| surface.height <= highest + PAST);
        surfaces
    }

    /// The height from which the shape of the `upper` face is solid, as far as the `lower` face.
    fn underside(&mut self, column: Cell, upper: Hit, lower: Hit) -> f32 {
        let [from, to] =
            [lower.height + PAST / 4.0, upper.height - PAST / 2.0].map(|y| point(column, y));
        match self.rays.cast_from_inside(from, to) {
            Some(Hit { upward: None, .. }) => lower.height,
            // Where boxes of one mesh overlap, the underside may be that of a box further up.
            Some(hit) if hit.collider == upper.collider && upper.collider != lower.collider => {
                hit.height
            }
            other => {
                (self.foot_of_mesh(column, upper, lower)).unwrap_or(other.unwrap_or(upper).height)
            }
        }
    }

    /// The height of the underside of the `upper` face's mesh. A ray finds nothing from inside a
    /// triangle mesh, and nothing from under a single sheet. The two cases differ further down,
    /// where only the mesh has an underside.
    fn foot_of_mesh(&mut self, column: Cell, upper: Hit, lower: Hit) -> Option<f32> {
        let mut from = self.bounds.position.y - self.bounds.size.y - 1.0;
        let to = point(column, lower.height + PAST);
        let mut undersides = Vec::new();
        self.rays.for_a_while(|rays| {
            for _ in 0..MAX_FACES {
                match (from < to.y)
                    .then(|| rays.cast(point(column, from), to))
                    .flatten()
                {
                    None => break,
                    Some(hit) if hit.collider != upper.collider => rays.exclude(hit.collider),
                    Some(hit) => {
                        undersides.push(hit.height);
                        from = hit.height.max(from) + PAST;
                    }
                }
            }
        });
        let foot = undersides.pop()?;
        if upper.collider != lower.collider || foot > lower.height - PAST {
            return Some(foot);
        }
        // If both faces are in the same mesh, the underside belongs to the lower face, unless the
        // underside is itself within the mesh.
        let [from, to] = [foot - PAST, undersides.pop()?].map(|y| point(column, y));
        self.rays.cast(from, to).is_none().then_some(foot)
    }

    /// Whether something stands in the opening between two surfaces. A sheet faces only one way, so
    /// a ray goes in each direction.
    fn has_wall(&mut self, columns: [Cell; 2], [a, b]: [&Surface; 2]) -> bool {
        let floor = a.height.max(b.height);
        let opening = a.ceiling.min(b.ceiling) - floor;
        let knee = floor + (KNEE * self.least_side).min(opening / 2.0);
        let [a, b] = columns.map(|column| point(column, knee));
        opening > 2.0 * PAST
            && [(a, b), (b, a)].into_iter().any(|(from, to)| {
                let upward = self.rays.cast(from, to).and_then(|hit| hit.upward);
                upward.is_some_and(|upward| upward.abs() < SLOPE)
            })
    }
}

fn point(column: Cell, height: f32) -> Vector3 {
    let [x, z] = OFF_CENTER;
    Vector3::new(column.x as f32 + x, height, column.y as f32 + z)
}
