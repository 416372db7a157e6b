//! Any text is refused without a trace, or loads as a board that works and saves to a fixed point.
//! The same holds for a replay.
#![no_main]

use tactical_move_core::Board;

/// Reads the text as a replay, with a take on each line.
fn play_takes(text: &str) {
    let mut board = Board::default();
    for take in text.lines() {
        let before = board.state_hash();
        match board.apply_take(take) {
            Ok(_) => Board::default().load(&board.save()).unwrap(),
            Err(_) => assert_eq!(board.state_hash(), before),
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    play_takes(text);
    let mut board = Board::table();
    if board.load(text).is_err() {
        assert_eq!(board.state_hash(), Board::table().state_hash());
        return;
    }
    let save = board.save();
    let mut again = Board::table();
    again.load(&save).unwrap();
    assert_eq!(again.save(), save);

    // Queries on a large map would only slow the fuzzer down.
    if (1..400).contains(&board.cell_count()) {
        for id in board.unit_ids() {
            let range = board.movement_range(id).unwrap();
            for (cell, cost) in range.map(|cell, cost| (cell, cost)).into_iter().take(4) {
                assert_eq!(board.quote_to(id, cell).unwrap().terms.cost as u64, cost);
            }
        }
    }
    let _ = board.advance(1);
    again.load(&board.save()).unwrap();
    board.undo().unwrap();
    assert_eq!(board.save(), save);
});
