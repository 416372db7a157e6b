//! Counts of passed and failed tests.

use std::fmt;
use std::ops::AddAssign;

/// How many tests passed and failed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// Tests that passed.
    pub passed: usize,
    /// Tests that failed, plus failures that belong to no test, such as a leak at exit.
    pub failed: usize,
    /// Tests that this system cannot run.
    pub skipped: usize,
}

impl Tally {
    /// Reads the line that ends the output of each of cargo's test programs.
    pub fn from_cargo_line(line: &str) -> Option<Self> {
        let words: Vec<_> = line.strip_prefix("test result: ")?.split(' ').collect();
        let [_, passed, "passed;", failed, "failed;", ..] = words[..] else {
            return None;
        };
        Some(Self {
            passed: passed.parse().ok()?,
            failed: failed.parse().ok()?,
            skipped: 0,
        })
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.skipped += other.skipped;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        if self.skipped > 0 {
            write!(f, ", {} skipped", self.skipped)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_only_cargos_result_lines() {
        let line = "test result: FAILED. 12 passed; 3 failed; 0 ignored; 0 measured";
        assert_eq!(
            Tally::from_cargo_line(line),
            Some(Tally {
                passed: 12,
                failed: 3,
                skipped: 0
            })
        );
        assert_eq!(Tally::from_cargo_line("running 15 tests"), None);
    }
}
