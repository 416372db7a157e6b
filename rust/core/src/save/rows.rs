//! A row of the map as text: `0*12 1 .*3` is the value 0 twelve times, the value 1, three gaps.

use std::fmt::{Display, Write};
use std::str::FromStr;

use crate::base::{Cell, Rect, Refusal, Result, limits};

/// Writes the value, if any, of each cell of `area`.
pub(super) fn write_rows<T: Display + PartialEq>(
    area: Option<Rect>,
    mut value: impl FnMut(Cell) -> Option<T>,
) -> Vec<String> {
    let Some(area @ Rect { min, max }) = area else {
        return Vec::new();
    };
    let row = |(level, y)| {
        write_row(&Vec::from_iter(
            (min.x..=max.x).map(|x| value(Cell { level, y, x })),
        ))
    };
    let rows = area
        .levels()
        .flat_map(|level| (min.y..=max.y).map(move |y| (level, y)));
    rows.map(row).collect()
}

fn write_row<T: Display + PartialEq>(row: &[Option<T>]) -> String {
    let mut text = String::new();
    for run in row.chunk_by(|a, b| a == b) {
        if !text.is_empty() {
            text.push(' ');
        }
        // Writing to a String cannot fail.
        let _ = match &run[0] {
            Some(value) => write!(text, "{value}"),
            None => write!(text, "."),
        };
        if run.len() > 1 {
            let _ = write!(text, "*{}", run.len());
        }
    }
    text
}

/// Hands `visit` each cell that has a value. An error from `visit` is the rest of a sentence about
/// the row.
pub(super) fn read_rows<T: FromStr + Copy>(
    rows: &[String],
    origin: Cell,
    levels: u64,
    mut visit: impl FnMut(Cell, T) -> std::result::Result<(), String>,
) -> Result<()> {
    limits::check_cell(origin)?;
    limits::LEVELS.check(levels)?;
    if levels == 0 || !(rows.len() as u64).is_multiple_of(levels) {
        return Err(Refusal::invalid(format!(
            "{} rows do not make {levels} levels",
            rows.len()
        )));
    }
    let rows_per_level = rows.len() / levels as usize;
    limits::BOARD_SIDE.check(rows_per_level as u64)?;
    let mut first_width = None;
    for (y, row) in rows.iter().enumerate() {
        let damaged = |what: String| Refusal::invalid(format!("row {y} {what}"));
        let mut width = 0;
        for run in row.split_ascii_whitespace() {
            let (value, count) = read_run(run)
                .ok_or_else(|| damaged(format!("has the unreadable run \"{run:.24}\"")))?;
            let end = width + u64::from(count);
            limits::BOARD_SIDE.check(end)?;
            limits::BOARD_AREA.check(end * rows.len() as u64)?;
            if let Some(value) = value {
                for x in width..end {
                    let (level, row) = ((y / rows_per_level) as i32, (y % rows_per_level) as i32);
                    let cell = Cell::new(origin.x + x as i32, origin.y + row);
                    visit(cell.on_level(origin.level + level), value).map_err(damaged)?;
                }
            }
            width = end;
        }
        let expected = *first_width.get_or_insert(width);
        if width != expected {
            return Err(damaged(format!(
                "has {width} cells, and the first row has {expected}"
            )));
        }
    }
    Ok(())
}

fn read_run<T: FromStr>(run: &str) -> Option<(Option<T>, u32)> {
    let (value, count) = run.split_once('*').unwrap_or((run, "1"));
    let value = if value == "." {
        None
    } else {
        Some(value.parse().ok()?)
    };
    Some((value, count.parse().ok().filter(|&count| count > 0)?))
}
