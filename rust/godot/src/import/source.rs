//! Reading the nodes that an import is given, and their siblings and children.

use godot::prelude::*;
use tactical_move_core::{Cell, Result};
use tactical_move_import::{Entries, Layer, Scene};

use super::grid_map;
use super::layer::LayerNode;
use super::shapes::{Part, Request};
use crate::args::Arg;
use crate::engine_object::EngineObject;

/// Which kinds of node a call takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Accepts {
    Tiles,
    GridMaps,
    Either,
}

/// Reads a node, an Array of nodes, or a board node's request for collision shapes. `mapping` says
/// which metadata to look for.
pub fn scene(source: &Variant, accepts: Accepts, mapping: &Entries) -> Result<Scene> {
    scene_in_part(source, accepts, mapping, None)
}

/// Like [`scene`], but reading a 3D map may be limited to the columns in `part`.
pub fn scene_in_part(
    source: &Variant,
    accepts: Accepts,
    mapping: &Entries,
    part: Option<&Part>,
) -> Result<Scene> {
    if let Some(request) = Request::of(source).filter(|_| accepts != Accepts::Tiles) {
        return Ok(Scene {
            layers: vec![request.read(part)?],
            is_3d: true,
            bystanders: Vec::new(),
        });
    }
    let items = Arg::new(source, "").list(|item| Ok(item.value.clone()));
    let first = items
        .ok()
        .and_then(|items| items.into_iter().next())
        .unwrap_or(source.clone());
    let is_3d = match accepts {
        Accepts::Either => EngineObject::of_class(&first, "GridMap").is_some(),
        _ => accepts == Accepts::GridMaps,
    };
    let (name, classes, expected): (_, &[_], _) = match is_3d {
        true => ("grid_map", &["GridMap"], "a GridMap"),
        false => (
            "source",
            &["TileMapLayer", "TileMap"],
            "a TileMapLayer or a TileMap",
        ),
    };
    let node = |arg: Arg| {
        let node = classes
            .iter()
            .find_map(|class| EngineObject::of_class(arg.value, class));
        node.ok_or_else(|| arg.expected(expected))
    };
    let nodes = match source.get_type() {
        VariantType::ARRAY => Arg::new(source, name).list(node)?,
        _ => vec![node(Arg::new(source, name))?],
    };
    let part = part.filter(|_| is_3d && !grid_map::have_twin_names(&nodes));
    // The import's checks judge a map as a whole, so they get one column in 64 besides the part.
    let is_wanted =
        |cell: Cell| part.is_none_or(|part| (cell.x | cell.y) % 8 == 0 || part.contains(&cell));
    let layers_of = |node: &EngineObject| match is_3d {
        true => Ok(vec![grid_map::read(node, &nodes[0], is_wanted)?]),
        false => LayerNode::all_of(node)
            .iter()
            .map(|layer| layer.read(mapping))
            .collect(),
    };
    let layers = nodes
        .iter()
        .map(layers_of)
        .collect::<Result<Vec<Vec<_>>>>()?;
    let mut bystanders = Vec::new();
    let mut seen = nodes.clone();
    for other in nodes.iter().flat_map(|node| relatives(node, classes[0])) {
        let named = Layer {
            names: vec![other.name()],
            ..Layer::default()
        };
        if named.is_named_like_walls() && !seen.contains(&other) {
            bystanders.extend(layers_of(&other).unwrap_or_default());
            seen.push(other);
        }
    }
    Ok(Scene {
        layers: layers.into_iter().flatten().collect(),
        is_3d,
        bystanders,
    })
}

/// The siblings and children of a node that are of some class.
fn relatives(node: &EngineObject, class: &str) -> Vec<EngineObject> {
    let own = node.may_read_scene().then(|| node.clone());
    let children = |node: EngineObject| node.call::<Array<Gd<Node>>>("get_children", &[]);
    let families: Vec<_> = node.parent().into_iter().chain(own).map(children).collect();
    let nodes = families.iter().flat_map(Array::iter_shared);
    nodes
        .filter_map(|node| EngineObject::of_class(&node.to_variant(), class))
        .collect()
}
