//! A row of the map as text: `0*12 1 .*3` is ground 0 twelve times, ground 1, three gaps.

use std::fmt::Write;

/// Writes a row of indices into the save's grounds, with none for an unpainted cell.
pub(super) fn write_row(row: &[Option<u32>]) -> String {
    let mut text = String::new();
    for run in row.chunk_by(|a, b| a == b) {
        if !text.is_empty() {
            text.push(' ');
        }
        // Writing to a String cannot fail.
        let _ = match run[0] {
            Some(ground) => write!(text, "{ground}"),
            None => write!(text, "."),
        };
        if run.len() > 1 {
            let _ = write!(text, "*{}", run.len());
        }
    }
    text
}

/// Reads each run as a ground and a count. A run that cannot be read is returned as the error.
pub(super) fn read_row(row: &str) -> impl Iterator<Item = Result<(Option<usize>, u32), &str>> {
    row.split_ascii_whitespace().map(|run| {
        let (ground, count) = run.split_once('*').unwrap_or((run, "1"));
        let ground = if ground == "." {
            None
        } else {
            Some(ground.parse().map_err(|_| run)?)
        };
        Ok((
            ground,
            count.parse().ok().filter(|&count| count > 0).ok_or(run)?,
        ))
    })
}
