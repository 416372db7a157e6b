//! Reading a GridMap. Each column of the GridMap is the cell (x, z).

use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tactical_move_core::{Cell, Grid, Refusal, Result};
use tactical_move_import::{Layer, Tile};

use crate::engine_object::EngineObject;

/// A mesh thinner than this share of a cell is a sheet.
const THIN: f32 = 1.0 / 3.0;

/// Whether two item names in some GridMaps differ in case alone. What a mapping means by such a
/// name depends on which of the two items are painted.
pub fn have_twin_names(nodes: &[EngineObject]) -> bool {
    let names_in = |library: EngineObject| {
        let items: PackedInt32Array = library.call("get_item_list", &[]);
        let name = move |item: i32| library.call::<String>("get_item_name", vslice![item]);
        items.to_vec().into_iter().map(name)
    };
    let libraries =
        (nodes.iter()).filter_map(|node| node.call_for("MeshLibrary", "get_mesh_library", &[]));
    let names = FxHashSet::from_iter(libraries.flat_map(names_in));
    FxHashSet::from_iter(names.iter().map(|name| name.to_lowercase())).len() < names.len()
}

/// Reads the wanted columns of `node`. Levels are counted from the origin of `first`.
pub fn read(
    node: &EngineObject,
    first: &EngineObject,
    is_wanted: impl Fn(Cell) -> bool,
) -> Result<Layer> {
    let library = node.call_for("MeshLibrary", "get_mesh_library", &[]);
    let library = library.ok_or_else(|| {
        Refusal::invalid("grid_map has no MeshLibrary, so its items have no names")
    })?;
    let known_items: PackedInt32Array = library.call("get_item_list", &[]);
    let size: Vector3 = node.call("get_cell_size", &[]);
    let transform = transform_from(node, first);
    let lift = transform.map_or(0, |transform| (transform.origin.y / size.y).round() as i32);
    let tile = |item: i32, level: i32, orientation: i32| {
        let unknown = Tile {
            key: item.to_string(),
            source: item,
            level,
            is_blank: true,
            ..Tile::default()
        };
        if !known_items.contains(item) {
            return unknown;
        }
        let name: String = library.call("get_item_name", vslice![item]);
        let placing: Transform3D = library.call("get_item_mesh_transform", vslice![item]);
        let mesh = library.call_for("Mesh", "get_item_mesh", vslice![item]);
        let to_cells = Transform3D::IDENTITY.scaled(Vector3::ONE / size) * placing;
        let bounds = mesh.map(|mesh| to_cells * mesh.call::<Aabb>("get_aabb", &[]));
        Tile {
            is_blank: false,
            is_thin: match bounds {
                Some(bounds) => bounds.size.y < THIN,
                None => !node.call::<bool>("get_center_y", &[]),
            },
            is_thin_wall: bounds.is_some_and(is_thin_wall),
            stands_at: bounds.and_then(side_of).map(|side| {
                let basis: Basis =
                    node.call("get_basis_with_orthogonal_index", vslice![orientation]);
                let turned = (basis * side).round().to_vector3i();
                Cell::new(turned.x, turned.z)
            }),
            data: vec![("terrain".into(), name.as_str().into())],
            key: if name.is_empty() {
                unknown.key.clone()
            } else {
                name
            },
            ..unknown
        }
    };

    let mut tiles = Vec::new();
    let mut indices = FxHashMap::default();
    let used: Array<Vector3i> = node.call("get_used_cells", &[]);
    // The engine packs an array much faster than its items can be fetched.
    let used = used
        .to_variant()
        .try_to_relaxed::<PackedVector3Array>()
        .unwrap_or_default();
    let places = used.as_slice().iter().map(|at| at.to_vector3i());
    let cells = places
        .filter(|at| is_wanted(Cell::new(at.x, at.z)))
        .map(|at| {
            let item: i32 = node.call("get_cell_item", vslice![at]);
            let level = at.y.saturating_add(lift);
            let mut index_of = |orientation| {
                *indices
                    .entry((item, level, orientation))
                    .or_insert_with(|| {
                        tiles.push(tile(item, level, orientation));
                        (tiles.len() - 1, tiles[tiles.len() - 1].stands_at.is_some())
                    })
            };
            // Only the few items that stand at a side are asked which way they are turned.
            let (index, _) = match index_of(0) {
                (_, true) => index_of(node.call("get_cell_item_orientation", vslice![at])),
                unturned => unturned,
            };
            (Cell::new(at.x, at.z), index)
        });
    let place = |transform: Transform3D, [x, z]: [f32; 2]| {
        let point = transform * (Vector3::new(x + 0.5, 0.0, z + 0.5) * size);
        [point.x, point.z].map(f64::from)
    };
    Ok(Layer {
        names: vec![node.name()],
        grid: Some(Grid::default()),
        custom_data: vec!["terrain".into()],
        cells: cells.collect(),
        tiles,
        placement: transform.map(|transform| {
            [[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]].map(|cell| place(transform, cell))
        }),
        ..Layer::default()
    })
}

/// The side of the cell at which a mesh stands, or None if the mesh covers the middle. `bounds` is
/// measured in cells. A mesh is either centred on its origin or starts there, and the long side
/// shows which.
fn side_of(bounds: Aabb) -> Option<Vector3> {
    let (size, center) = (bounds.size, bounds.center());
    let (across, along) = match size.x < size.z {
        true => (Vector3::RIGHT, Vector3::BACK),
        false => (Vector3::BACK, Vector3::RIGHT),
    };
    let offset = center.dot(across) - center.dot(along).abs().copysign(center.dot(across));
    (size.dot(along) > 0.5 && offset.abs() > 0.25).then(|| across * offset.signum())
}

/// Whether a mesh is an upright sheet at a side of its cell.
fn is_thin_wall(bounds: Aabb) -> bool {
    bounds.size.y >= THIN && bounds.size.x.min(bounds.size.z) < THIN && side_of(bounds).is_some()
}

/// The transform from the space of `node` to the space of `first`, if this thread may read both
/// nodes.
fn transform_from(node: &EngineObject, first: &EngineObject) -> Option<Transform3D> {
    let global = |node: &EngineObject| {
        let is_in_tree: bool = node.call("is_inside_tree", &[]);
        let getter = if is_in_tree {
            "get_global_transform"
        } else {
            "get_transform"
        };
        node.may_read_scene()
            .then(|| node.call::<Transform3D>(getter, &[]))
    };
    let base = global(first).filter(|base| base.basis.determinant() != 0.0)?;
    Some(base.affine_inverse() * global(node)?)
}
