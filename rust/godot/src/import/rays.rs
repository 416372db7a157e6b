//! Ray casts against a level's collision shapes, in units of cells.

use godot::prelude::*;
use rustc_hash::FxHashMap;

/// The classes of bodies that move, and so are no part of a map.
const MOVING: [&str; 3] = ["CharacterBody3D", "RigidBody3D", "PhysicalBone3D"];

/// Where a ray has met a collider.
#[derive(Clone, Copy)]
pub struct Hit {
    /// The height of the point.
    pub height: f32,
    /// The upward part of the face's normal. None if the ray began inside a convex shape.
    pub upward: Option<f32>,
    pub collider: Rid,
}

/// Casts rays through a PhysicsDirectSpaceState3D. The classes are called by name, as
/// [`EngineObject`](crate::engine_object::EngineObject) explains.
pub struct Rays {
    space: Gd<Object>,
    /// A PhysicsRayQueryParameters3D with the collision mask.
    query: Gd<Object>,
    to_global: Transform3D,
    to_cells: Transform3D,
    excluded: Array<Rid>,
    hits_from_inside: bool,
    /// The node of each collider met so far, or None for a collider without a node.
    pub colliders: FxHashMap<Rid, Option<Gd<Node>>>,
    /// The names that every cast needs, which are slow to make.
    names: [StringName; 4],
    keys: [Variant; 3],
}

impl Rays {
    pub fn new(space: Gd<Object>, mut query: Gd<Object>, to_global: Transform3D) -> Self {
        query.set("hit_from_inside", &false.to_variant());
        Self {
            excluded: query.get("exclude").try_to().unwrap_or_default(),
            space,
            query,
            to_global,
            to_cells: to_global.affine_inverse(),
            hits_from_inside: false,
            colliders: FxHashMap::default(),
            names: ["from", "to", "intersect_ray", "hit_from_inside"].map(StringName::from),
            keys: ["rid", "position", "normal"].map(|key| key.to_variant()),
        }
    }

    /// The first face turned toward `from`. A ray that starts inside a shape does not hit the
    /// shape.
    pub fn cast(&mut self, from: Vector3, to: Vector3) -> Option<Hit> {
        self.set_hits_from_inside(false);
        self.first_hit(from, to)
    }

    /// Like `cast`, but a ray that starts inside a convex shape hits the shape.
    pub fn cast_from_inside(&mut self, from: Vector3, to: Vector3) -> Option<Hit> {
        self.set_hits_from_inside(true);
        self.first_hit(from, to)
    }

    /// Runs `casts`, which may exclude more colliders, and then restores the earlier exclusions.
    pub fn for_a_while<T>(&mut self, casts: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.excluded.len();
        let result = casts(self);
        if self.excluded.len() > count {
            self.excluded.shrink(count);
            self.query.set("exclude", &self.excluded.to_variant());
        }
        result
    }

    pub fn exclude(&mut self, collider: Rid) {
        self.excluded.push(collider);
        self.query.set("exclude", &self.excluded.to_variant());
    }

    fn set_hits_from_inside(&mut self, value: bool) {
        if std::mem::replace(&mut self.hits_from_inside, value) != value {
            self.query.set(&self.names[3], &value.to_variant());
        }
    }

    fn first_hit(&mut self, from: Vector3, to: Vector3) -> Option<Hit> {
        // `Object::set` is much quicker than a call by name.
        for (property, end) in self.names.iter().zip([from, to]) {
            self.query
                .set(property, &(self.to_global * end).to_variant());
        }
        loop {
            let query = [self.query.to_variant()];
            let answer = self.space.try_call(&self.names[2], &query).ok()?;
            let hit: VarDictionary = answer.try_to().ok()?;
            let collider: Rid = hit.get(&self.keys[0])?.try_to().ok()?;
            if !self.colliders.contains_key(&collider) {
                let node = hit.get_or_nil("collider").try_to::<Gd<Node>>().ok();
                if (node.iter()).any(|node| MOVING.iter().any(|&class| node.is_class(class))) {
                    self.exclude(collider);
                    continue;
                }
                self.colliders.insert(collider, node);
            }
            let [position, normal] =
                [1, 2].map(|key| hit.get_or_nil(&self.keys[key]).try_to::<Vector3>().ok());
            let up = self.to_global.basis.col_b().normalized_or_zero();
            return Some(Hit {
                height: (self.to_cells * position?).y,
                upward: normal
                    .filter(|normal| !normal.is_zero_approx())
                    .map(|normal| normal.dot(up)),
                collider,
            });
        }
    }
}
