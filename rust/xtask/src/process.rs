//! Running other programs.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// Runs a command on this terminal and requires that it succeeds.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    require_success(command, status)
}

/// Runs a command, requires that it succeeds, and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| cannot_start(command))?;
    require_success(command, output.status)?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// What a line of output means for the time limit of [`stream`].
#[derive(PartialEq)]
pub enum Clock {
    /// The same step is still running.
    Keep,
    /// A new step began, which gets the whole limit.
    Restart,
}

/// Runs a command, passing each line of both its output streams to `on_line` in the order written.
///
/// Returns `None` if the command overran `limit` and was killed.
pub fn stream(
    mut command: Command,
    limit: Duration,
    mut on_line: impl FnMut(&str) -> Clock,
) -> Result<Option<ExitStatus>> {
    let (reader, writer) = io::pipe()?;
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    let mut child = command.spawn().with_context(|| cannot_start(&command))?;
    // The command holds the pipe's writing end, which would keep the reader from ever finishing.
    drop(command);

    let (sender, lines) = mpsc::sync_channel(1024);
    thread::spawn(move || {
        let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });

    let mut started = Instant::now();
    while let Some(left) = limit.checked_sub(started.elapsed()) {
        match lines.recv_timeout(left) {
            Ok(line) => {
                if on_line(String::from_utf8_lossy(&line).trim_end()) == Clock::Restart {
                    started = Instant::now();
                }
            }
            Err(_) => match child.try_wait()? {
                Some(status) => return Ok(Some(status)),
                None => thread::sleep(Duration::from_millis(10)),
            },
        }
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

fn require_success(command: &Command, status: ExitStatus) -> Result<()> {
    ensure!(
        status.success(),
        "{} failed ({status})",
        command.get_program().display()
    );
    Ok(())
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}
