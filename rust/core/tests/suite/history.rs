//! The history of large values, which is kept as patches, and the history's limit in bytes.

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

fn random_value(rng: &mut Rng, depth: u8) -> DataValue {
    let length = rng.usize(..[4, 12, 90][usize::from(depth)]);
    match rng.u8(..if depth == 0 { 2 } else { 5 }) {
        0 => DataValue::Int(rng.i64(..3)),
        1 => DataValue::Text(
            String::from_iter((0..9 * length).map(|_| ['a', 'é', 'è', '語'][rng.usize(..4)]))
                .into(),
        ),
        2 | 3 => DataValue::List(
            ListType::Any,
            (0..length).map(|_| random_value(rng, depth - 1)).collect(),
        ),
        _ => DataValue::Table(
            (0..length)
                .map(|key| (key.to_string().into(), random_value(rng, depth - 1)))
                .collect(),
        ),
    }
}

fn edit_items<T: Clone>(
    rng: &mut Rng,
    old: &[T],
    new: T,
    edit: impl Fn(&mut Rng, &T) -> T,
) -> Vec<T> {
    let mut items = old.to_vec();
    let at = rng.usize(..=items.len());
    match rng.u8(..5) {
        _ if at == items.len() => items.push(new),
        0 => items.insert(at, new),
        1 => drop(items.remove(at)),
        2 => items.rotate_left(at),
        _ => items[at] = edit(rng, &old[at]),
    }
    items
}

/// The value with a small change somewhere inside it.
fn edited(rng: &mut Rng, value: &DataValue) -> DataValue {
    let new = random_value(rng, 0);
    match value {
        DataValue::Text(text) => {
            let characters = edit_items(rng, &Vec::from_iter(text.chars()), 'é', |_, _| 'è');
            DataValue::Text(String::from_iter(characters).into())
        }
        DataValue::List(list_type, items) => {
            DataValue::List(*list_type, edit_items(rng, items, new, edited).into())
        }
        DataValue::Table(entries) => {
            let entry = (rng.u64(..).to_string().into(), new);
            let edit =
                |rng: &mut Rng, (key, value): &(DataKey, _)| (key.clone(), edited(rng, value));
            DataValue::Table(edit_items(rng, entries, entry, edit).into())
        }
        _ => new,
    }
}

fn stored(board: &Board) -> Option<DataValue> {
    board.data(Owner::Board, "log").unwrap().cloned()
}

/// Checks that the events of the latest call lead from one value to the stored one.
fn assert_events_lead_from(mut value: Option<DataValue>, board: &Board) {
    for event in board.latest().events(board.grid()) {
        let Event::DataChanged(_, _, from, to) = event else {
            panic!("{event:?}");
        };
        assert_eq!(std::mem::replace(&mut value, to), from);
    }
    assert_eq!(value, stored(board));
}

proptest! {
    #![proptest_config(crate::cases(150))]

    #[test]
    fn every_version_of_a_large_value_comes_back(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut board = Board::default();
        let mut versions = vec![None];
        let mut value = random_value(rng, 2);
        for _ in 0..8 {
            board.begin_group(false);
            for _ in 0..rng.usize(1..5) {
                for _ in 0..rng.u8(..4) {
                    value = edited(rng, &value);
                }
                let written = (rng.u8(..12) > 0).then(|| value.clone());
                board.set_data(Owner::Board, "log", written).unwrap();
            }
            board.end_group().unwrap();
            versions.push(stored(&board));
        }
        let mut loaded = Board::default();
        loaded.load(&board.save()).unwrap();
        prop_assert_eq!((stored(&loaded), loaded.state_hash()), (stored(&board), board.state_hash()));
        for pair in versions.windows(2).rev() {
            board.undo().unwrap();
            prop_assert_eq!(&stored(&board), &pair[0]);
            assert_events_lead_from(pair[1].clone(), &board);
        }
        for pair in versions.windows(2) {
            board.redo().unwrap();
            prop_assert_eq!(&stored(&board), &pair[1]);
            assert_events_lead_from(pair[0].clone(), &board);
        }
    }
}

/// A text of 2 MB that shares nothing with that of the number before.
fn large_text(number: usize) -> Option<DataValue> {
    Some(DataValue::Text(
        ["a", "b"][number % 2].repeat(2_000_000).into(),
    ))
}

#[test]
fn the_oldest_entries_make_room_and_the_refusal_names_the_limit() {
    let mut board = Board::default();
    for number in 0..40 {
        board
            .set_data(Owner::Board, "log", large_text(number))
            .unwrap();
    }
    let undone = std::iter::from_fn(|| board.undo().ok()).count();
    assert!((10..40).contains(&undone), "{undone}");
    assert_eq!(stored(&board), large_text(39 - undone));
    assert!(
        board
            .undo()
            .unwrap_err()
            .to_string()
            .contains("history_limit")
    );
}

#[test]
fn an_open_group_past_the_limit_refuses_the_write_and_can_still_be_cancelled() {
    let mut board = Board::default();
    board.begin_group(false);
    let mut write = |number| board.set_data(Owner::Board, "log", large_text(number));
    let (number, refusal) = (0..40)
        .find_map(|number| Some((number, write(number).err()?)))
        .unwrap();
    assert_eq!(refusal.reason(), Reason::LimitExceeded);
    assert_eq!(stored(&board), large_text(number - 1));
    board.cancel_group().unwrap();
    assert_eq!(stored(&board), None);
    board.begin_group(false);
    board.set_data(Owner::Board, "log", large_text(0)).unwrap();
}
