//! Reads Godot's log line by line and decides what passed.
//!
//! `tests/run.gd` and `tests/support/test_case.gd` write these markers to the stream that carries
//! the engine's errors, which ties each error to its test on any version of Godot:
//!
//! | Marker | Meaning |
//! |---|---|
//! | `@@ begin NAME`, `@@ end` | A test's extent |
//! | `@@ fail TEXT` | A check failed |
//! | `@@ skip TEXT` | The test cannot run on this system, for this reason |
//! | `@@ allow-log`, `@@ forbid-log` | The extension may log errors in between |
//! | `@@ require-log TEXT` | It must have logged since `allow-log`, or the test fails with TEXT |

use std::mem;

use crate::process::Clock;
use crate::tally::Tally;

/// How the engine starts a complaint. Godot 4.3 puts "USER " before those that a script raises.
const COMPLAINTS: [&str; 4] = ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:"];
/// Trouble that does not pass through the engine's logger.
const ALARMS: [&str; 4] = [
    "panicked at",
    "handle_crash:",
    "Leaked instance:",
    "Unicode parsing error",
];
/// How the extension starts what it logs for bad input.
const EXTENSION_LOGS: [&str; 2] = ["ERROR: tactical_move: ", "WARNING: tactical_move: "];
/// Headless Godot 4.3 logs an error from here when a mesh is freed (godotengine/godot#86806).
const HARMLESS_PLACE: &str = "at: mesh_get_surface_count (servers/rendering/dummy/";
const HARMLESS_ERROR: &str = "ERROR: Parameter \"m\" is null.";
/// Keeps the verdict readable when an error repeats every frame.
const MAX_PROBLEMS_SHOWN: usize = 10;

/// The state of one run's log. Lines worth showing go to `show`.
pub struct Checker<Show> {
    show: Show,
    /// The required line, until it is seen.
    awaited_line: Option<&'static str>,
    test: Option<Scope>,
    outside_tests: Scope,
    /// For each open `allow-log`, whether the extension has logged in it.
    allowances: Vec<bool>,
    /// Whether indented lines are the backtrace of an allowed error.
    in_allowed_error: bool,
    failures: Vec<Scope>,
    passed: usize,
    skipped: usize,
}

/// A test, or the rest of the run, and what went wrong in it.
#[derive(Default)]
struct Scope {
    name: String,
    problems: Vec<String>,
    skip_reason: Option<String>,
}

impl<Show: FnMut(&str)> Checker<Show> {
    /// Starts on a log that must contain `last_line`, if given.
    pub fn new(last_line: Option<&'static str>, show: Show) -> Self {
        Self {
            show,
            awaited_line: last_line,
            test: None,
            outside_tests: Scope {
                name: "Godot's run".into(),
                ..Scope::default()
            },
            allowances: Vec::new(),
            in_allowed_error: false,
            failures: Vec::new(),
            passed: 0,
            skipped: 0,
        }
    }

    /// Takes the next line of the log.
    pub fn read(&mut self, line: &str) -> Clock {
        let line = without_colours(line);
        if self.in_allowed_error && line.starts_with([' ', '\t']) {
            return Clock::Keep;
        }
        self.in_allowed_error = false;
        if let Some(marker) = line.strip_prefix("@@ ") {
            return self.read_marker(marker);
        }

        let text = line.trim_start().trim_start_matches("USER ");
        let is_ours = EXTENSION_LOGS.iter().any(|start| text.starts_with(start));
        if is_ours && !self.allowances.is_empty() {
            self.allowances.fill(true);
            self.in_allowed_error = true;
            return Clock::Keep;
        }
        if COMPLAINTS.iter().any(|start| text.starts_with(start))
            || ALARMS.iter().any(|part| text.contains(part))
        {
            self.add_problem(text);
        }
        if text.starts_with(HARMLESS_PLACE) {
            self.scope().problems.pop_if(|last| last == HARMLESS_ERROR);
        }
        self.awaited_line.take_if(|awaited| *awaited == line);
        (self.show)(&line);
        Clock::Keep
    }

    /// Ends the log and lists the failures. `trouble` says how the process ended, if badly.
    pub fn finish(mut self, trouble: Option<String>) -> Tally {
        if let Some(trouble) = trouble {
            self.add_problem(&trouble);
        }
        if let Some(line) = self.awaited_line {
            self.add_problem(&format!("the line \"{line}\" never came"));
        }
        self.abandon_test();
        if !self.outside_tests.problems.is_empty() {
            self.failures.push(mem::take(&mut self.outside_tests));
        }
        for Scope { name, problems, .. } in &self.failures {
            (self.show)(&format!("\nFAILED: {name}"));
            for problem in problems {
                (self.show)(&format!("    {problem}"));
            }
        }
        Tally {
            passed: self.passed,
            failed: self.failures.len(),
            skipped: self.skipped,
        }
    }

    fn read_marker(&mut self, marker: &str) -> Clock {
        match marker.split_once(' ').unwrap_or((marker, "")) {
            ("begin", name) => {
                self.abandon_test();
                self.test = Some(Scope {
                    name: name.into(),
                    ..Scope::default()
                });
                return Clock::Restart;
            }
            ("end", _) => self.end_test(),
            ("fail", text) => self.add_problem(text),
            ("skip", reason) => self
                .test
                .iter_mut()
                .for_each(|test| test.skip_reason = Some(reason.into())),
            ("allow-log", _) => self.allowances.push(false),
            ("forbid-log", _) => drop(self.allowances.pop()),
            ("require-log", _) if self.allowances.last() == Some(&true) => {}
            ("require-log", text) => self.add_problem(text),
            _ => self.add_problem(&format!("unknown marker: {marker}")),
        }
        Clock::Keep
    }

    fn scope(&mut self) -> &mut Scope {
        self.test.as_mut().unwrap_or(&mut self.outside_tests)
    }

    fn add_problem(&mut self, text: &str) {
        let scope = self.scope();
        if scope.problems.len() < MAX_PROBLEMS_SHOWN {
            scope.problems.push(text.into());
        }
    }

    fn abandon_test(&mut self) {
        if self.test.is_some() {
            self.add_problem("the test did not finish");
            self.end_test();
        }
    }

    fn end_test(&mut self) {
        self.allowances.clear();
        let Some(test) = self.test.take() else { return };
        if !test.problems.is_empty() {
            (self.show)(&format!("FAIL {}", test.name));
            self.failures.push(test);
        } else if let Some(reason) = test.skip_reason {
            (self.show)(&format!("skip {}: {reason}", test.name));
            self.skipped += 1;
        } else {
            (self.show)(&format!("ok   {}", test.name));
            self.passed += 1;
        }
    }
}

/// Removes ANSI colour codes, each of which runs from an escape character to the letter m.
fn without_colours(line: &str) -> String {
    let mut parts = line.split('\x1b');
    let first = parts.next().into_iter();
    first
        .chain(parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest)))
        .collect()
}
