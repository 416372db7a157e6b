//! Runs Godot under a time limit and judges the run by its log.
//!
//! Godot exits with 0 after a script error, a failed assert or a leak, and hangs after an error
//! that comes before `quit()`, so its exit code alone says little.

mod checker;
#[cfg(test)]
mod tests;

use std::env;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::process;
use crate::tally::Tally;
use checker::Checker;

/// The time allowed for one test, import or tour, which `TACTICAL_MOVE_TIMEOUT` sets in seconds.
pub fn time_limit() -> Result<Duration> {
    let seconds = env::var("TACTICAL_MOVE_TIMEOUT").map_or(Ok(120), |text| text.parse());
    Ok(Duration::from_secs(seconds.context(
        "TACTICAL_MOVE_TIMEOUT is not a number of seconds",
    )?))
}

/// One checked run of the engine or of an exported game.
pub struct Run {
    command: Command,
    limit: Duration,
    /// The line that proves the script reached its end. The editor's own jobs print none.
    last_line: Option<&'static str>,
}

impl Run {
    /// A run of a script that must print `last_line`. Its output is shown as it comes.
    pub fn script(command: Command, last_line: &'static str, limit: Duration) -> Self {
        Self {
            command,
            limit,
            last_line: Some(last_line),
        }
    }

    /// An import or export. Its output is shown only if it fails.
    pub fn editor_job(command: Command, limit: Duration) -> Self {
        Self {
            command,
            limit,
            last_line: None,
        }
    }

    /// Runs to the end and counts the tests. Trouble outside any test counts as one failure.
    pub fn tally(self) -> Result<Tally> {
        self.tally_and_watch(|_| {})
    }

    /// [`Self::tally`], passing each line of the log to `watch` as well.
    pub fn tally_and_watch(self, mut watch: impl FnMut(&str)) -> Result<Tally> {
        let mut held_back = Vec::new();
        let mut checker = Checker::new(self.last_line, |line: &str| match self.last_line {
            Some(_) => println!("{line}"),
            None => held_back.push(line.to_owned()),
        });
        let read = |line: &str| {
            watch(line);
            checker.read(line)
        };
        let trouble = match process::stream(self.command, self.limit, read)? {
            Some(status) if status.success() => None,
            Some(status) => Some(format!("Godot crashed or gave up ({status})")),
            None => Some(format!(
                "Godot hung: stopped after {} seconds",
                self.limit.as_secs()
            )),
        };
        let tally = checker.finish(trouble);
        if tally.failed > 0 {
            held_back.iter().for_each(|line| println!("{line}"));
        }
        Ok(tally)
    }

    /// Runs to the end and fails unless the log is clean. `what` names the run in that error.
    pub fn require_clean(self, what: &str) -> Result<()> {
        ensure!(self.tally()?.failed == 0, "{what} failed");
        Ok(())
    }
}
