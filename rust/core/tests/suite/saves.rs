//! Saves that releases have written, and saves that have been damaged.

use fastrand::Rng;
use proptest::prelude::*;
use serde_json::{Value, json};
use tactical_move_core::*;

/// Saves that this crate once wrote. Those of a released version must never be edited.
const GOLDEN: [&str; 9] = [
    include_str!("../golden/v1_square.json"),
    include_str!("../golden/v1_hex.json"),
    include_str!("../golden/v1_table.json"),
    include_str!("../golden/v2_square.json"),
    include_str!("../golden/v2_isometric.json"),
    include_str!("../golden/v3_square.json"),
    include_str!("../golden/v3_hex_fog.json"),
    include_str!("../golden/v3_table.json"),
    include_str!("../golden/v4_square.json"),
];

fn loaded(text: &str) -> Board {
    let mut board = Board::table();
    board.load(text).unwrap();
    board
}

#[test]
fn every_golden_save_opens_and_is_written_again_as_version_4() {
    for text in GOLDEN {
        let save = loaded(text).save();
        assert!(save.contains(r#""version":4"#));
        assert_eq!(loaded(&save).save(), save);
    }
}

/// Whether `new` has every value of `old`. A Dictionary of version 3 is now a list of pairs.
fn holds_all_of(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => (old.iter()).all(|(key, old)| {
            key == "version" || new.get(key).is_some_and(|new| holds_all_of(new, old))
        }),
        (Value::Array(pairs), Value::Object(_)) => {
            let entry = |pair: &[Value]| (pair[0].as_str().unwrap().to_owned(), pair[1].clone());
            holds_all_of(
                &Value::Object(pairs[1..].chunks(2).map(entry).collect()),
                old,
            )
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds_all_of(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn saves_from_version_3_on_are_written_again_with_every_value() {
    for text in &GOLDEN[5..] {
        let [new, old] =
            [&loaded(text).save(), *text].map(|text| serde_json::from_str(text).unwrap());
        assert!(holds_all_of(&new, &old), "{text}");
    }
}

#[test]
fn a_rule_or_profile_key_that_version_4_lacks_takes_its_default() {
    let mut save: Value = serde_json::from_str(GOLDEN[8]).unwrap();
    save["rules"] = json!({"fog": true});
    save["units"][0]["profile"] = json!({"pass_enemies": true});
    let board = loaded(&save.to_string());
    let mut rules = Rules::default();
    rules.sight.fog = true;
    let profile = Profile {
        pass_enemies: true,
        ..Profile::default()
    };
    assert_eq!(
        (board.rules(), &*board.unit(UnitId(1)).unwrap().profile),
        (&rules, &profile)
    );
    save["rules"] = json!({"fogg": true});
    let refusal = Board::default().load(&save.to_string()).unwrap_err();
    assert!(refusal.to_string().contains("unknown field `fogg`"));
}

#[test]
fn units_in_old_saves_climb_as_they_did_and_stay_in_their_walls() {
    for text in [GOLDEN[0], GOLDEN[1]] {
        let board = loaded(text);
        for id in board.unit_ids() {
            let profile = &board.unit(id).unwrap().profile;
            assert_eq!((profile.max_climb, profile.max_drop), (None, None));
        }
    }
    let board = loaded(GOLDEN[4]);
    assert!(
        board.quote_to(UnitId(1), Cell::new(-1, 1)).is_ok(),
        "up a cliff of 5"
    );
    let in_a_wall = board.unit(UnitId(2)).unwrap();
    assert_eq!(
        board.ground(in_a_wall.cell),
        Ok(&Ground::new("wall", -1.0).unwrap())
    );
    assert_eq!(
        (in_a_wall.profile.max_climb, in_a_wall.profile.max_drop),
        (None, Some(Decimal::ONE))
    );
    assert_eq!(board.rules(), &Rules::default());
    assert!(board.is_blocked(Cell::new(0, 2)));
    assert!(
        !board.has_sight(Cell::new(0, 0), Cell::new(0, 1)),
        "the thin wall"
    );
}

#[test]
fn damage_to_version_3_is_refused_with_its_cause() {
    let edits = [
        (
            r#""eye_height":1000000"#,
            r#""eye_hight":1"#,
            "missing field `eye_height`",
        ),
        (
            r#""rules":{"#,
            r#""rules":{"turn":1,"#,
            "unknown field `turn`",
        ),
        (r#""max_climb":null,"#, "", "missing field `max_climb`"),
        (
            r#""cost":-1,"solid":true"#,
            r#""cost":1,"solid":true"#,
            "a solid ground",
        ),
        (
            r#""blocked":["#,
            r#""blocked":["1","#,
            "blocked: there are 4 rows",
        ),
        (
            r#""edge_kinds":["#,
            r#""edge_kinds":[],"x":["#,
            "unknown field `x`",
        ),
        (
            r#""hidden_from":["0"]"#,
            r#""hidden_from":["1"]"#,
            "its own team",
        ),
    ];
    for (old, new, cause) in edits {
        let refusal = Board::default().load(&GOLDEN[5].replacen(old, new, 1));
        let message = refusal.expect_err(new).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_golden_save_means_what_it_meant() {
    let board = loaded(GOLDEN[0]);
    let scout = UnitId(i64::MAX);
    let ogre = UnitId(2);
    assert_eq!(
        board.ground(Cell::new(-1, -1)).unwrap(),
        &Ground::new("森", 2.5).unwrap()
    );
    assert!(board.is_blocked(Cell::new(0, 1)));
    assert_eq!(
        board
            .unit(scout)
            .map(|unit| (unit.ap, unit.max_ap, unit.team)),
        Ok((8, 6, -3))
    );
    assert_eq!(
        (
            board.unit_at(Cell::new(3, 1)),
            board.claimed_by(Cell::new(2, -1))
        ),
        (Some(ogre), Some(ogre))
    );
    assert_eq!(board.reserved_at(Cell::new(-2, 0), 2), Some(scout));
    // The link, at the scout's multiplier of a half; then the swimmer's water; then the thin wall.
    let cost = |x, y| {
        board
            .quote(scout, vec![Cell::new(-2, -1), Cell::new(x, y)])
            .map(|quote| quote.terms.cost)
            .ok()
    };
    assert_eq!(
        [cost(0, -1), cost(-2, 0), cost(-1, -1)],
        [Some(128), Some(1024), None]
    );
}

#[test]
fn a_golden_save_of_version_2_means_what_it_meant() {
    let board = loaded(GOLDEN[3]);
    let rules = board.rules();
    assert_eq!(
        (
            rules.movement.diagonals,
            rules.movement.last_step,
            rules.sight.ambush
        ),
        (
            Diagonals::NoSqueezing,
            LastStep::Overdraft,
            Ambush::Adjacent
        )
    );
    assert_eq!(
        [board.relation(2, 0), board.relation(0, -3)],
        [Relation::Allied, Relation::Neutral]
    );
    assert_eq!(
        board.height(Cell::new(1, -1)).map(Height::to_f64),
        Ok(-1.25)
    );
    assert!(board.is_hidden(UnitId(2), 0).unwrap());
    assert_eq!(rules.sight.opaque_terrains.len(), 2);
    // A climb; the river; the diagonal road; and water, where it may not stop.
    let steps = board.steps(UnitId(1), Cell::new(0, 0)).unwrap();
    for (x, y, cost) in [(0, -1, 2048), (-1, 0, 3072), (-1, 1, 362)] {
        assert!(steps.contains(&(Cell::new(x, y), cost)), "{steps:?}");
    }
    assert_eq!(
        board
            .quote_to(UnitId(1), Cell::new(1, 1))
            .unwrap_err()
            .reason(),
        Reason::TerrainForbidden
    );
}

#[test]
fn inconsistent_additions_are_refused_with_their_cause() {
    let edits = [
        (
            r#""version":2"#,
            r#""version":1"#,
            "unknown field `additions`",
        ),
        (r#""always""#, r#""never""#, "no_squeezing needs"),
        (r#"["-3","0"]"#, r#"["2","0"]"#, "listed twice"),
        ("[[-1,1],[0,0]]", "[[0,0],[-1,0]]", "listed twice"),
        ("[[-1,1],[0,0]]", "[[0,0],[2,0]]", "neighbours"),
        (" 2000000", " 2100000000", "from -2000 to 2000"),
        (" 2000000", " .", "the map has 11 cells"),
        (
            r#""hidden_from":["0"]"#,
            r#""hidden_from":["1"]"#,
            "its own team",
        ),
        (r#""max_climb":null,"#, "", "missing field `max_climb`"),
    ];
    for (old, new, cause) in edits {
        let refusal = Board::default()
            .load(&GOLDEN[3].replacen(old, new, 1))
            .expect_err(new);
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn an_inconsistent_save_is_refused_with_its_cause() {
    let edits = [
        (
            r#""cell":[2,1]"#,
            r#""cell":[9,9]"#,
            "unit 2: Cell (9, 9) is outside the board",
        ),
        (
            r#""cell":[-2,-1]"#,
            r#""cell":[3,1]"#,
            "Cell (3, 1) is occupied by unit 2",
        ),
        (
            r#""id":"9223372036854775807""#,
            r#""id":"2""#,
            "Unit 2 is already placed",
        ),
        ("[-2,0]]", "[2,1]]", "holds (2, 1) at tick 2"),
        (
            r#""claim":null"#,
            r#""claim":[3,-1]"#,
            "is claimed by unit 2",
        ),
        (r#""claim":null,"#, "", "missing field `claim`"),
        (
            r#""format":"#,
            r#""turn":"#,
            "only the text that save_state returned",
        ),
        (r#""ap":8"#, r#""ap":-8"#, "ap must not be negative"),
        (r#""ap":8"#, r#""ap":8.5"#, "a whole number"),
        (r#""ap":8"#, r#""ap":"8""#, "expected a JSON number"),
        (GOLDEN[0], "", "the text is empty"),
        (GOLDEN[0], "user://board.json", "a file's path"),
        (r#""0*6""#, r#""0*5""#, "has 5 cells"),
        (r#""0*6""#, r#""7*6""#, "uses ground 7"),
        (r#""version":1"#, r#""version":5"#, "format version 5"),
    ];
    let mut board = loaded(GOLDEN[1]);
    for (old, new, cause) in edits {
        let message = board
            .load(&GOLDEN[0].replacen(old, new, 1))
            .expect_err(new)
            .to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(board.state_hash(), loaded(GOLDEN[1]).state_hash());
    }
}

#[test]
fn a_board_with_a_map_refuses_a_save_without_one() {
    assert_eq!(
        Board::default().load(GOLDEN[2]).unwrap_err().reason(),
        Reason::InvalidSave
    );
}

#[test]
fn a_table_cannot_be_painted_since_its_save_has_no_map() {
    let painted = Board::table().set_cell(Cell::new(0, 0), Ground::new("", 1.0).unwrap());
    assert_eq!(painted.unwrap_err().reason(), Reason::InvalidArgument);
}

#[test]
fn undoing_a_move_cannot_reserve_more_than_a_save_may_hold() {
    let mut table = Board::table();
    let at = |x| Cell::new(x, 0);
    for (id, x) in [(UnitId(1), 0), (UnitId(2), 100)] {
        table
            .reserve_start(id, at(x), Size::uniform(16).unwrap())
            .unwrap();
    }
    table
        .reserve_route(UnitId(1), &[at(0), at(1)], 8000)
        .unwrap();
    table.confirm_jump(UnitId(1), at(0), at(50)).unwrap();
    table
        .reserve_route(UnitId(2), &[at(100), at(101)], 8000)
        .unwrap();
    assert_eq!(
        table.undo_last_move(None).unwrap_err().reason(),
        Reason::LimitExceeded
    );
    table.release_route(UnitId(2)).unwrap();
    assert_eq!(
        table.undo_last_move(None).unwrap_err().reason(),
        Reason::LimitExceeded
    );
}

proptest! {
    #![proptest_config(crate::cases(3000))]

    #[test]
    fn a_mangled_save_is_refused_or_loads_as_a_board_that_saves(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut text: Vec<_> = GOLDEN[rng.usize(..GOLDEN.len())].chars().collect();
        let digits: Vec<_> = (0..text.len())
            .filter(|&position| text[position].is_ascii_digit())
            .collect();
        let position = crate::generate::pick(rng, &digits);
        let new = crate::generate::pick(
            rng,
            &[
                "",
                "0",
                "2",
                "9",
                "-1",
                "17",
                "2147483647",
                "1e30",
                "\"",
                "[",
                "null",
            ],
        );
        text.splice(position..=position, new.chars());
        let mut board = Board::table();
        if board.load(&String::from_iter(text)).is_ok() {
            prop_assert_eq!(
                loaded(&board.save()).state_hash(),
                board.state_hash()
            );
        } else {
            prop_assert_eq!(board.state_hash(), Board::table().state_hash());
        }
    }
}
