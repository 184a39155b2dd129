//! Files that could be read in more than one way, in shapes that differ from the samples'.

use tripole_formats::read::{Options, Puzzle, Puzzles};

use crate::support::*;

#[test]
fn what_comes_before_a_scramble_is_its_id_whatever_it_looks_like() {
    assert_reads(&[
        ("R1,F U D\nR2,B L2 U", "R1: F U D | R2: B L2 U"),
        ("U;F U\nD2;B L", "U: F U | D2: B L"),
        ("R U\nR2,<3>\n<3>,B", "R U | R2: <3> | <3>"),
        ("R1\tr U r'", "R1: r U r'"),
        ("F2L\tR U R'", "F2L: R U R'"),
        ("E1, <3>", "E1: <3>"),
        ("UF\tUB\t[R U, M2]", "UF: [R U, M2]"),
        ("R U\nR2\tF D B", "R U | R2: F D B"),
        (
            "x: R U\nF:R U F\nUb = R U\nDb - R U\nR2) R U\nCase #3: R U\nU/D: F2",
            "x: R U | F: R U F | Ub: R U | Db: R U | R2: R U | Case #3: R U | U/D: F2",
        ),
        ("R, U F\nR\tU\tF\nR // a: F D", "R, U F | R\tU\tF | R // a: F D"),
        ("R,U,F\nD,L,B", "R,U,F | D,L,B"),
    ]);
}

#[test]
fn each_cell_of_a_row_or_a_matrix_is_a_cube() {
    assert_reads(&[
        ("R U F,D L B,\nF2 U R\nR U F, D L B", "R U F | D L B | F2 U R | R U F, D L B"),
        ("R U F;D L B\n\"[R, U]\", \"[F, D]\"", "R U F | D L B | [R, U] | [F, D]"),
        ("R U F\tF' U' R'", "R U F"),
        ("UF\tUR\tUL\nUR\t-\t[R, U]\nUL\t[U, R]\t-", "UR UL: [R, U] | UL UR: [U, R]"),
        (",A,B,C\nA,,R U,F D\nB,M2,,", "A B: R U | A C: F D | B A: M2"),
        (
            "Round,Scramble 1,Time 1,Scramble 2\nFinal,R U,9.1,F D",
            "Scramble 1: R U | Scramble 2: F D",
        ),
        (
            "Scramble 1,Scramble 2\nR U,F\nQ,-",
            "Scramble 1: R U | Scramble 2: F | Scramble 1! column 1: `Q` is not a move",
        ),
        ("UF,A,B\nA,,R U\nB,F D,", "A B: R U | B A: F D"),
        ("first/second,UBL,UBR\nUBL,,R U\nUBR,F D,", "UBL UBR: R U | UBR UBL: F D"),
        (",A (UB),B (UR)\nA (UB),,R U\nB (UR),F D,", "A (UB) B (UR): R U | B (UR) A (UB): F D"),
        (",UR,UL,Remarks\nUR,,R U,fast\nUL,F D,,", "UR UL: R U | UL UR: F D"),
        ("UL,UR,\nR U,,UR\n,F D,UL", "UR UL: R U | UL UR: F D"),
        ("Monday,Tuesday\nR U,F D\n,L B", "Monday: R U | Tuesday: F D | Tuesday: L B"),
        ("Aa,R U,F D,L B\nAb,B L", "Aa: R U | Aa: F D | Aa: L B | Ab: B L"),
        ("Mischung;Lösung\nR U;U' R'", "R U"),
    ]);
}

#[test]
fn json_of_other_shapes_yields_every_cube() {
    let numbers = format!("{:?}", Vec::from_iter(0..54));
    let letters: String = "URFDLB".chars().flat_map(|face| [face; 9]).collect();
    let faces =
        format!("{:?}", "URFDLB".chars().map(|face| vec![face.to_string(); 9]).collect::<Vec<_>>());
    assert_reads(&[
        (
            r#"{"name": "Pairs", "NO": "R U", "ID": "[R, U]", "AB": "M2", "AC": "R Q"}"#,
            "NO: R U | ID: [R, U] | AB: M2 | AC! column 3: `Q` is not a move",
        ),
        (
            r#"{"PLL": {"T": "R U", "Y": "F D"}, "OLL": {"222": "L B"}}"#,
            "T: R U | Y: F D | 222: L B",
        ),
        (r#"[{"AB": "R U", "AC": "F D"}, {"BA": "L U"}]"#, "AB: R U | AC: F D | BA: L U"),
        (r#"{"a": "R", "b": "R U", "c": "F D"}"#, "a: R | b: R U | c: F D"),
        (r#"{"221": ["R U"], "222": ["F R"]}"#, "R U | F R"),
        (r#"{"UF UB DF": {"algs": ["R U"]}, "UF UL DF": {"algs": ["F D"]}}"#, "R U | F D"),
        (r#"{"R U R'": 3, "F D F'": 4}"#, "R U R' | F D F'"),
        (r#"[["name", "scramble"], ["a", "R"], ["b", "U"]]"#, "a: R | b: U"),
        (r#"{"columns": ["mix", "id"], "data": [["R U", 7], ["F D", 8]]}"#, "7: R U | 8: F D"),
        ("[1, \"R U\", 9.5]\n[2, \"F D\", 8.5]", "1: R U | 2: F D"),
        (r#"[[[0, 9000], "R U", "", 1770001000]]"#, "R U"),
        (r#"[["R", "U2"], ["F'", "D"]]"#, "R U2 | F' D"),
        (&format!("{numbers}\n{numbers}"), &format!("{numbers} | {numbers}")),
        (&format!("[{{\"id\": 5, \"state\": {numbers}}}]"), &format!("5: {numbers}")),
        (&format!("{{\"facelets\": {faces}}}"), &letters),
    ]);
}

#[test]
fn a_pattern_is_taken_as_it_is_held() {
    let after_m = r#"{"EDGES": {"pieces": [2,1,6,3,0,5,4,7,8,9,10,11], "orientation": [1,0,1,0,1,0,1,0,0,0,0,0]},
        "CORNERS": {"pieces": [0,1,2,3,4,5,6,7], "orientation": [0,0,0,0,0,0,0,0]}, "CENTERS": {"pieces": [4,1,0,3,5,2]}}"#;
    let options = Options::default();
    for file in [after_m.to_owned(), format!("[{{\"patternData\": {after_m}}}]")] {
        assert_eq!(cubes(reader(file, &options)), cubes(reader("M", &options)));
    }
    assert!(read(after_m.replace("10,11", "10,12"))[0].contains("12 EDGES"));
}

#[test]
fn a_label_is_found_wherever_it_is_put() {
    assert_reads(&[
        ("Time,Scramble,Session\n9.1,<3>,3x3\n4.2,<2>,2x2 practice", "<3>"),
        ("cubetype,time,scramble\n3x3x3,9.1,<3>\nSquare-1,9.9,\"<Q>\"\nMine,4.2,<2>", "<3>"),
        (
            r#"[{"category": "2x2", "solves": [{"scramble": "<2>"}]}, {"category": "3x3", "solves": [{"scramble": "<3>"}]}]"#,
            "<3>",
        ),
        (
            r#"{"Skewb": {"times": [{"scramble": "<S>"}]}, "Main": {"times": [{"scramble": "<3>"}]}}"#,
            "<3>",
        ),
        (r#"[{"mode": "222", "scramble": "<2>"}, {"mode": "333", "scramble": "<3>"}]"#, "<3>"),
        (
            r#"{"solves": [{"sessionId": 1, "scramble": "R U"}, {"sessionId": 2, "scramble": "F D"}], "sessions": [{"id": 1, "puzzle": "222"}, {"id": 2, "puzzle": "333"}]}"#,
            "F D",
        ),
        (
            "1. 9.10    <Q>    Square-1\n2. 4.20    <2>    Tiny one\n3. 9.00    <3>    3/9/2026, 6:41:07 PM    3x3\n4. <2> (2x2)\n5. 2x2 4.20 <2>",
            "3: <3>",
        ),
        (
            r#"[{"settings": {"event": "222"}, "solves": [{"scramble": "<2>"}]}, {"puzzle": {"id": "333"}, "solves": [{"scramble": "<3>"}]}]"#,
            "<3>",
        ),
        ("id,scramble,step\n222,<2>,cross\nb,<3>,2x2x2", "222: <2> | b: <3>"),
    ]);
}

#[test]
fn a_stale_or_private_label_yields_to_the_scramble_s_shape() {
    let backup = |kind: &str| {
        let solves =
            ["<3>", "<2>", "<4>", "<P>", "<S>", "<Q>"].map(|it| format!("[[0, 1], \"{it}\"]"));
        format!(
            r#"{{"session1": [{}], "properties": {{"sessionData": {{"1": {{"opt": {{"scrType": "{kind}"}}}}}}}}}}"#,
            solves.join(",")
        )
    };
    for kind in ["333", "222so", "444wca", "skbso", "sqrs", "unheard-of"] {
        assert_reads(&[(&backup(kind), "<3>")]);
        let all = Options { puzzles: Puzzles::All, ..Options::default() };
        let puzzles: Vec<_> =
            reader(filled(&backup(kind)), &all).map(|entry| entry.unwrap().puzzle.id()).collect();
        let small = ["333", "222", "pyram", "skewb"];
        assert_eq!(puzzles, small, "{kind}");
    }
    assert!(notes(filled(&backup("333")))[0].ends_with("5 judged by shape rather than by label"));
    assert_reads(&[("event,scramble\n222,<3>", "")]);
}

#[test]
fn timers_decorations_are_no_part_of_the_cube() {
    assert_reads(&[
        (
            "1. 12.34s - R U\n2. 12.34 (+2) R U\n3. 2025-03-01 10:00:00 12.34 <3>\n4. 9.10 Scramble: R U",
            "1: R U | 2: R U | 3: <3> | 4: R U",
        ),
        (
            "1. 2/2 3:10.00   1) <3>\n2) F D   @2025-03-01 10:02:00\n2. 9.10   L B",
            "1: <3> | 1: F D | 2: L B",
        ),
        ("1. 1:10.00   2) <2>\n3) <3>\n4) <4>", "1: <3>"),
        ("/* warm-up */\nR /* slow */ U", "R /* slow */ U"),
        ("id,scramble\na,7 R U\nb,\"3. 12.34   F D\"", "a: R U | b: F D"),
        ("1. 9.10   R U   F Q", "1! column 19: `Q` is not a move"),
        (
            "https://alg.cubing.net/?alg=F&setup=R_U-\nhttps://alpha.twizzle.net/edit/?alg=R+U%27",
            "R_U- | R U'",
        ),
    ]);
}

#[test]
fn a_defined_puzzle_s_scrambles_are_found_by_its_moves() {
    let moves = ["top", "side"].map(String::from).into();
    let options = Options { puzzles: Puzzles::Defined { moves, id: None }, ..Options::default() };
    let pattern = r#"{"DISCS":{"pieces":[1,0]}}"#;
    for (file, expected) in [
        ("My list:\n1. top side2'", "top side2'"),
        ("who,what,puzzle\nAda Lo,top side2',222", "top side2'"),
        (r#"[{"note": "R U F", "mix": "top side2'"}]"#, "top side2'"),
        (r#"{"index":1,"status":"solved","facelets":null,"input":"top","puzzle":"discs"}"#, "top"),
        (pattern, pattern),
    ] {
        let found: Vec<_> =
            reader(file, &options).map(Result::unwrap).map(|it| (it.puzzle, it.input)).collect();
        assert_eq!(found, [(Puzzle::Defined, expected.to_owned())], "{file}");
    }
}

#[test]
fn an_entry_without_a_label_is_of_the_puzzle_asked_for() {
    let options = Options { puzzles: "222".parse().unwrap(), ..Options::default() };
    let found: Vec<_> =
        reader("puzzle,scramble\n,R\n333,U\n2x2,F", &options).map(Result::unwrap).collect();
    assert_eq!(
        found.iter().map(|it| (it.puzzle.id(), &*it.input)).collect::<Vec<_>>(),
        [("222", "R"), ("222", "F")]
    );
    assert!(found[0].position().is_err() && found[0].damage().is_none());
    assert!(
        notes(filled("<2>\n<2>\n<2>"))[0]
            .contains("line 1: every scramble looks like one for --puzzle 222")
    );
}
