use super::*;

/// The passed and failed counts for a log, and what was shown.
fn judge(log: &str, trouble: Option<&str>) -> ((usize, usize), String) {
    let mut shown = String::new();
    let mut checker = Checker::new(Some("Done"), |line: &str| shown.extend([line, "\n"]));
    for line in log.lines() {
        checker.read(line);
    }
    let tally = checker.finish(trouble.map(String::from));
    ((tally.passed, tally.failed), shown)
}

fn passes(test_output: &str) -> bool {
    let log = format!("@@ begin a\n{test_output}\n@@ end\n@@ begin b\n@@ end\nDone");
    match judge(&log, None).0 {
        (2, 0) => true,
        (1, 1) => false,
        counts => panic!("the next test was affected: {counts:?}"),
    }
}

#[test]
fn ordinary_output_passes() {
    assert!(passes("the reason was ERROR: none"));
}

#[test]
fn each_kind_of_complaint_fails_its_own_test() {
    for line in [
        "@@ fail test_a.gd:3: expected 1, got 2",
        "@@ misspelt",
        "ERROR: Condition \"p_index\" is true.",
        "WARNING: something",
        "USER WARNING: something",
        "SCRIPT ERROR: Assertion failed.",
        "SCRIPT ERROR: Parse Error: Expected expression.",
        "\x1b[1;31mERROR:\x1b[0;91m coloured",
        "thread '<unnamed>' panicked at src/lib.rs:1:1:",
        "ERROR: tactical_move: undeclared",
    ] {
        assert!(!passes(line), "{line}");
    }
}

#[test]
fn an_allowance_covers_only_the_extensions_errors_inside_it() {
    assert!(passes("@@ allow-log\n@@ forbid-log"));
    assert!(passes(
        "@@ allow-log\nUSER ERROR: tactical_move: bad\n@@ forbid-log"
    ));
    assert!(!passes("@@ allow-log\nERROR: other\n@@ forbid-log"));
    assert!(!passes(
        "@@ allow-log\n@@ forbid-log\nERROR: tactical_move: bad"
    ));
}

#[test]
fn a_required_error_must_come() {
    let logged = "@@ allow-log\nERROR: tactical_move: bad\n@@ require-log x\n@@ forbid-log";
    assert!(passes(logged));
    assert!(!passes(&format!(
        "{logged}\n@@ allow-log\n@@ require-log x\n@@ forbid-log"
    )));
}

#[test]
fn an_allowed_error_is_hidden_with_its_backtrace() {
    let log = "@@ allow-log\nERROR: tactical_move: bad\n   at: lib.rs\n@@ forbid-log\nDone";
    assert_eq!(judge(log, None).1, "Done\n");
}

#[test]
fn a_leak_at_exit_fails_a_run_whose_tests_passed() {
    let log = "@@ begin a\n@@ end\nDone\nWARNING: ObjectDB instances leaked at exit";
    assert_eq!(judge(log, None).0, (1, 1));
}

#[test]
fn a_missing_last_line_or_a_bad_exit_fails() {
    assert_eq!(judge("@@ begin a\n@@ end", None).0, (1, 1));
    assert_eq!(judge("Done", Some("crashed")).0, (0, 1));
}

#[test]
fn a_hang_is_blamed_on_the_running_test() {
    let (counts, shown) = judge("@@ begin a", Some("hung"));
    assert_eq!(counts, (0, 1));
    assert!(shown.contains("FAILED: a\n    hung"));
}

#[test]
fn a_skipped_test_neither_passes_nor_hides_a_failure() {
    let (counts, shown) = judge("@@ begin a\n@@ skip no display\n@@ end\nDone", None);
    assert_eq!(counts, (0, 0));
    assert!(shown.contains("skip a: no display"));
    assert_eq!(
        judge("@@ begin a\n@@ skip x\n@@ fail y\n@@ end\nDone", None).0,
        (0, 1)
    );
}

#[test]
fn a_freed_mesh_is_excused_only_in_the_headless_renderer() {
    let error = "ERROR: Parameter \"m\" is null.\n   at: mesh_get_surface_count (servers/rendering";
    assert!(passes(&format!(
        "{error}/dummy/storage/mesh_storage.h:120)"
    )));
    assert!(!passes(&format!("{error}/renderer_rd/mesh_storage.cpp:9)")));
}
