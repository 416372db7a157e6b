//! Everything that lists the reasons lists them all.

use tactical_move_core::Reason;

#[test]
fn the_move_reason_script_has_exactly_the_reasons() {
    let script = include_str!("../../../../addons/tactical_move/move_reason.gd");
    let declared: Vec<_> = script
        .lines()
        .filter(|line| line.starts_with("const "))
        .collect();
    let expected: Vec<_> = Reason::ALL
        .iter()
        .map(|reason| format!("const {0}: String = \"{0}\"", reason.name()))
        .collect();
    assert_eq!(declared, expected);
}

#[test]
fn the_manual_explains_every_reason() {
    let page = include_str!("../../../../docs/reasons.md");
    let first_columns: String = page
        .lines()
        .filter_map(|line| line.split('|').nth(1))
        .collect();
    for reason in Reason::ALL {
        assert!(
            first_columns.contains(&format!("`{}`", reason.name())),
            "{}",
            reason.name()
        );
    }
}
