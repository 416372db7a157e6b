//! Layers whose tiles are drawn half a cell or more from the cells that they count on.

use tactical_move_core::Cell;

use super::survey::{Survey, decides};
use crate::finding::Finding;
use crate::reading::ReadLayer;
use crate::scene::Layer;
use crate::value::Value;

pub fn displacement(survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    for layer in survey.layers {
        if layer.layer.placement != survey.layers[0].layer.placement
            && let Some(finding) = about(survey, layer)
        {
            findings.extend(
                survey.about_cells(layer, &layer.cells, decides, |_| Some(finding.clone())),
            );
        }
    }
    findings
}

/// The greater of the distances along the two axes, with a margin for rounding.
fn apart(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) + 1e-3
}

fn about(survey: &Survey, layer: &ReadLayer) -> Option<Finding> {
    let (mapping, base) = (survey.mapping, &survey.layers[0]);
    let drift = |cell| layer.layer.drift(base.layer, cell);
    let drifts: Vec<_> = corners(layer.layer).filter_map(drift).collect();
    let first = *drifts.first()?;
    // A layer of another height may be drawn anywhere, so long as every cell is shifted alike.
    let is_tier = mapping.layer_heights[layer.index] != mapping.layer_heights[base.index];
    let [own, under] = [layer, base].map(|layer| mapping.layer_offsets[layer.index]);
    let offset = [(own.x, under.x), (own.y, under.y)].map(|(a, b)| f64::from(a) - f64::from(b));
    let allowed = if is_tier { first } else { offset };
    let errors = drifts.iter().map(|&drift| apart(drift, allowed));
    let error = errors.reduce(f64::max).filter(|&error| error >= 0.5)?;

    let cause = format!(
        "is drawn {error:.1} cells away from layer {}, by its position, scale or tile size, and \
         neither layer_heights nor layer_offsets accounts for it",
        base.label
    );
    let finding = layer
        .finding("position", &cause)
        .doubt_if(error >= 1.0 && !is_tier);
    // A scaled or rotated layer drifts by a different amount far away. No mapping entry can correct
    // such a drift.
    let is_only_moved = apart(drift(Cell::new(1000, 1000))?, first) < 0.5;
    let is_straight_above = (origin(layer.layer)[0] - origin(base.layer)[0]).abs() < 0.5;
    Some(if !is_only_moved || survey.reading.scene.is_3d {
        finding
    } else if is_straight_above {
        finding.set("layer_heights", heights(survey))
    } else {
        let [x, y] = first.map(|cells| cells.round() as i32);
        finding.set(
            "layer_offsets",
            mapping.offsets_with(layer.index, Cell::new(x, y)),
        )
    })
}

/// The corner cells of a layer. The drift grows steadily across a layer, so the greatest drift is
/// at a corner.
fn corners(layer: &Layer) -> impl Iterator<Item = Cell> {
    [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .filter_map(|(x, y)| {
            let cells = layer.cells.iter().map(|&(cell, _)| cell);
            cells.max_by_key(|cell| x * i64::from(cell.x) + y * i64::from(cell.y))
        })
}

fn origin(layer: &Layer) -> [f64; 2] {
    layer.placement.unwrap_or_default()[0]
}

/// How far up the screen each layer is moved, with the least such distance as 1.
fn heights(survey: &Survey) -> Value {
    let ground = origin(survey.layers[0].layer)[1];
    let lift = |layer: &Layer| layer.placement.map_or(0.0, |_| ground - origin(layer)[1]);
    let lifts = || survey.reading.scene.layers.iter().map(lift);
    let distances = lifts().map(f64::abs).filter(|&pixels| pixels >= 1.0);
    let tier = distances.fold(f64::MAX, f64::min);
    let height = |lift: f64| Value::Float((lift / tier * 100.0).round() / 100.0);
    Value::List(lifts().map(height).collect())
}
