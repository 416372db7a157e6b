//! Reading a GridMap. Each of its columns is the cell (x, z).

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tactical_move_core::{Cell, Grid, Refusal, Result};
use tactical_move_import::{Layer, Tile};

use crate::engine_object::EngineObject;

/// Reads `node`, with its levels counted as those of `first` are.
pub fn read(node: &EngineObject, first: &EngineObject) -> Result<Layer> {
    let library = node.call_for("MeshLibrary", "get_mesh_library", &[]);
    let library = library.ok_or_else(|| {
        Refusal::invalid("grid_map has no MeshLibrary, so its items have no names")
    })?;
    let known_items: PackedInt32Array = library.call("get_item_list", &[]);
    let size: Vector3 = node.call("get_cell_size", &[]);
    let transform = transform_from(node, first);
    let lift = transform.map_or(0, |transform| (transform.origin.y / size.y).round() as i32);
    let tile = |item: i32, level: i32| {
        if !known_items.contains(item) {
            return Tile {
                level,
                is_blank: true,
                ..Tile::default()
            };
        }
        let name: String = library.call("get_item_name", vslice![item]);
        let placing: Transform3D = library.call("get_item_mesh_transform", vslice![item]);
        let is_thin = match library.call_for("Mesh", "get_item_mesh", vslice![item]) {
            Some(mesh) => (placing * mesh.call::<Aabb>("get_aabb", &[])).size.y < size.y / 3.0,
            None => !node.call::<bool>("get_center_y", &[]),
        };
        Tile {
            level,
            is_thin,
            data: vec![("terrain".into(), name.as_str().into())],
            ..Tile::default()
        }
    };

    let mut tiles = Vec::new();
    let mut indices = FxHashMap::default();
    let used: Array<Vector3i> = node.call("get_used_cells", &[]);
    let cells = used.iter_shared().map(|at| {
        let item: i32 = node.call("get_cell_item", vslice![at]);
        let index = indices.entry((item, at.y)).or_insert_with(|| {
            tiles.push(tile(item, at.y.saturating_add(lift)));
            tiles.len() - 1
        });
        (Cell::new(at.x, at.z), *index)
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

/// From the space of `node` to that of `first`, if both can be asked.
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
