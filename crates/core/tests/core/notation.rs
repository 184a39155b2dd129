//! Cubes as text.

use proptest::{prelude::*, test_runner::RngSeed};
use tripole_core::{
    Cube, Face, Position, Scrambler, Stickers,
    notation::{self, Cause, FaceOrder, HeldCube, Layers, Options, Turn},
};

const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
const MIXED: &str = "LLFUUBULRURDRRFLFBLDBFFDUBFRLURDRFLRDBBDLULUFRFBDBBDUD";
const REID: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";

fn read_with(text: &str, options: Options) -> String {
    notation::parse(text, &options).map_or_else(|e| e.to_string(), |p| p.stickers().to_string())
}

/// The stickers that `text` means, or its error.
fn read(text: &str) -> String {
    read_with(text, Options::default())
}

fn spelt(text: &str) -> String {
    let turns = notation::parse_turns(text).unwrap();
    turns.iter().map(Turn::to_string).collect::<Vec<_>>().join(" ")
}

fn in_symbols(stickers: &str, symbols: &str) -> String {
    let symbol = |letter| symbols.chars().nth("URFDLBX".find(letter).unwrap()).unwrap();
    stickers.chars().map(symbol).collect()
}

fn in_groups(text: &str, size: usize, separator: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    letters.chunks(size).map(String::from_iter).collect::<Vec<_>>().join(separator)
}

#[track_caller]
fn assert_says(text: &str, words: &[&str]) {
    let message = read(text);
    assert!(words.iter().all(|word| message.contains(word)), "{text}: {message}");
}

#[test]
fn every_case_of_the_independent_model_agrees() {
    let cases = include_str!("../data/notation.tsv").lines().skip(1);
    assert_eq!(cases.clone().count(), 22);
    for (text, expected) in cases.map(|case| case.split_once('\t').unwrap()) {
        match expected {
            "invalid" => assert_says(text, &["column "]),
            _ => assert_eq!(read(text), expected, "{text}"),
        }
    }
}

#[test]
fn groups_are_written_out() {
    for (text, turns) in [
        ("R´ U` F‘ D2’ L'2 B3 R3' U²", "R' U' F' D2 L2 B' R U2"),
        ("r Uw2 M' E2 S x y' z2", "Rw Uw2 M' E2 S x y' z2"),
        ("(R U)2'", "U' R' U' R'"),
        ("[R U, D]2", "R U D U' R' D' R U D U' R' D'"),
        ("[F: [R, (U, D)]]", "F R U D R' D' U' F'"),
        ("[R U] F", "R U F"),
        ("R // U\nF # D\r\nL", "R F L"),
        ("R\u{a0}U\u{200b} . F (3f*)", "R U F"),
        ("R5 U4 F6' D7", "R F2 D'"),
        ("2R 2U' 2F2 2Rw 2r (2L)2 Rv Dv2 Bv", "M' E S2 Rw Rw M M x y2 z'"),
        ("R-_U2_F2-_(R_U)-", "R' U2 F2 U' R'"),
        ("B2L-F-D-", "B2 L' F' D'"),
        ("U+D' R+ F2+B", "U D' R F2 B"),
        ("R /* U // * / */ F @1.25s D /**/", "R F D"),
        ("R (6sq*) U (18f*, 22q) F (20 ETM)", "R U F"),
        ("", ""),
    ] {
        assert_eq!(spelt(text), turns, "{text}");
    }
}

#[test]
fn errors_point_at_the_column() {
    for (text, message) in [
        ("R’ U Q2 F", "column 6: `Q2` is not a move"),
        ("R U2025", "column 3: `U2025` is not a move"),
        ("R U0", "column 3: `U0` is not a move"),
        ("R 2M", "column 3: `2M` is a move of another puzzle, not of the 3x3x3"),
        ("R-- D++", "column 1: `R--` is a move of another puzzle, not of the 3x3x3"),
        ("U3+ R2-", "column 1: `U3+` is not a move"),
        ("R /* U", "column 3: `/*` is not a move"),
        ("R U''", "column 3: `U''` is not a move"),
        ("R Ui", "column 3: `Ui` is not a move; write `U'`"),
        ("R Mw", "column 3: `Mw` is not a move"),
        ("R X'", "column 3: `X'` is not a move; write `x'`"),
        ("R \x1b[2J", "column 3: `\\u{1b}` is not a move"),
        ("U 3Rw", "column 3: `3Rw` is a move of another puzzle, not of the 3x3x3"),
        ("R (U [F, D)", "column 6: `[` is never closed"),
        ("R U)", "column 4: `)` closes nothing"),
        ("(R U)0", "column 6: a group cannot be repeated 0 times"),
        (" , ,", "column 2: there are no moves here"),
    ] {
        assert_eq!(read(text), message);
    }
}

#[test]
fn dashes_that_may_only_part_the_moves_are_not_primes() {
    assert_says("R-U2-F", &["as a prime or as a space"]);
    assert_says("R-U'-F", &["`U'-F` is not a move"]);
    let rows = in_groups(&MIXED.replace('D', "-"), 3, " ");
    assert_eq!(read(&rows), read(&rows.replace('-', "?")));
    assert_eq!(read(&["R", "U"].repeat(14).join("_")), read("(R U)14"));
}

#[test]
fn under_niss_moves_in_round_brackets_are_undone_first() {
    let niss = Options { niss: true, ..Options::default() };
    for (text, same) in [
        ("R U (F D)", "D' F' R U"),
        ("(F) R (D (L B)2) U (3f)", "(F D L B L B)' R U"),
        ("[R, (U D)]", "[R, U D]"),
    ] {
        assert_eq!(read_with(text, niss), read(same), "{text}");
    }
}

#[test]
fn cycles_of_pieces_are_told_from_moves() {
    let moves_only = Options { moves_only: true, ..Options::default() };
    for text in [
        "(UFR UBL RFD)",
        "UF-UB-LF",
        "uf-ub-lf",
        "UF UB DF",
        "[UF\tUB\tDF]",
        "(UF,UB) (UFR+)",
        "(ufr)",
        "/* three edges */ UF UB DF// of one slice",
    ] {
        assert!(notation::looks_like_cycles(text), "{text}");
        assert_says(text, &["cycles of pieces", "--input-format moves"]);
        assert_eq!(read_with(text, moves_only), read(&spelt(text)), "{text}");
    }
    for text in ["(R U)", "RU", "(RU RL)", "RUR'", "(RU)3", "[RU, FR]", "", REID] {
        assert!(!notation::looks_like_cycles(text), "{text}");
        assert!(notation::parse(text, &Options::default()).is_ok(), "{text}");
    }
}

#[test]
fn numbers_are_read_as_numpy_and_pytorch_print_them() {
    let colours: Vec<usize> = MIXED.chars().map(|it| "URFDLB".find(it).unwrap()).collect();
    let spellings: [fn(usize) -> String; 6] = [
        |number| format!("{number}"),
        |number| format!("{number}."),
        |number| format!("{number}.0"),
        |number| format!("{:.18e}", number as f64).replace('e', "e+0"),
        |number| format!("np.int64({number})"),
        |number| format!("np.float32({number}.0)"),
    ];
    for (numbers, cube) in [(colours, MIXED), ((0..54).collect(), SOLVED)] {
        for spelling in spellings {
            let words: Vec<String> = numbers.iter().map(|&number| spelling(number)).collect();
            for list in [" ", ", ", "\t", ";", "\r\n", "], ["].map(|it| words.join(it)) {
                for text in [
                    format!("[{list}]"),
                    format!("[[{list}"),
                    format!("array([{list}], dtype=uint8)"),
                    format!("tensor([{list}], device='cuda:0', dtype=torch.float64)"),
                    list,
                ] {
                    assert_eq!(read(&text), cube, "{text}");
                }
            }
        }
    }
}

#[test]
fn a_fraction_is_never_rounded() {
    let rest = in_groups(&in_symbols(&MIXED[1..], "012345"), 1, " ");
    for number in ["4.5", "3.9999", "4.00000000000000000001", "4e-999", "-4", "nan", "260"] {
        assert_says(&format!("[{number} {rest}]"), &["column 2: ", "is not a whole number"]);
    }
}

#[test]
fn a_full_stop_among_digits_is_still_a_gray_sticker() {
    let gray = MIXED.replacen('U', "X", 1);
    for size in [1, 3, 9, 54] {
        assert_eq!(read(&in_groups(&in_symbols(&gray, "012345."), size, " ")), gray);
    }
}

#[test]
fn a_misread_sticker_is_named_in_the_symbols_of_its_text() {
    let colours = in_symbols(SOLVED, "wrgyob");
    let changed = |at: usize, to: &str| format!("{}{to}{}", &colours[..at], &colours[at + 1..]);
    assert_eq!(
        read(&in_groups(&changed(10, "o"), 9, " ")),
        "column 12: one sticker looks misread: \
         the `o` on the R face, at the UR edge, would have to be `r`"
    );
    assert_says(&changed(13, "o"), &["column 14", "`o` on the R face, at the centre", "be `r`"]);
    let numbers = in_groups(&in_symbols(&SOLVED.replacen('R', "L", 1), "012345"), 1, ".0, ");
    assert_says(&format!("[{numbers}]"), &["column 47", "`4` on the R face, at the URF corner"]);
    assert_says(&in_groups(&MIXED.replacen('F', "R", 1), 3, " "), &["column 3", "be `F`"]);
    assert_says(&MIXED.replacen('F', "2", 1), &["column 3", "be `F`", "--input-format moves"]);
    assert_says(&REID.replace("DFL", "DFR"), &["column 59", "`R` on the L face", "be `L`"]);

    let net: String = [0, 4, 2, 1, 5, 3].map(|face| &MIXED[9 * face..][..9]).concat();
    let options = Options { face_order: FaceOrder::ULFRBD, ..Options::default() };
    let message = read_with(&format!("{}Q{}", &net[..9], &net[10..]), options);
    assert!(message.contains("`Q` on the L face, at the ULB corner"), "{message}");
}

#[test]
fn every_single_change_of_a_random_cube_is_traced_to_its_sticker() {
    let mut random = Scrambler::new(1);
    for _ in 0..30 {
        let text = in_symbols(&Stickers::from(&random.cube()).to_string(), "wrgyob");
        for (at, right) in text.char_indices() {
            for wrong in "wrgyobq".chars().filter(|&symbol| symbol != right) {
                let changed = format!("{}{wrong}{}", &text[..at], &text[at + 1..]);
                let error = notation::parse(&changed, &Options::default()).unwrap_err();
                let Cause::Misread { face, is, needed, .. } = error.cause else {
                    panic!("{changed}: {error}");
                };
                assert_eq!(error.column, Some(at + 1), "{changed}");
                assert_eq!((face, is, needed), (Face::ALL[at / 9], wrong, right), "{changed}");
            }
        }
    }
}

#[test]
fn no_sticker_is_blamed_where_several_would_do() {
    let symbols: Vec<char> = "aaaabb".chars().collect();
    assert_eq!(notation::misread_sticker(&symbols, 3, |it| it[1] == 'b'), Some((1, 'b')));
    assert_eq!(notation::misread_sticker(&symbols, 3, |it| it[1] == 'a'), None);
}

#[test]
fn a_list_of_numbers_is_stickers() {
    let mut numbers: Vec<u8> = (0..54).collect();
    assert_eq!(read(&format!("{numbers:?}")), SOLVED);
    numbers[7] = 8;
    assert_says(&format!("{numbers:?}"), &["7 is missing"]);
    assert_eq!(read(&format!("[{}]", in_groups(&in_symbols(MIXED, "012345"), 1, ", "))), MIXED);
}

#[test]
fn limits_are_refused_before_the_work_is_done() {
    let cause = |text: &str| notation::parse(text, &Options::default()).unwrap_err().cause;
    assert_eq!(cause("((((R U)99)99)99)99"), Cause::TooManyMoves);
    assert_eq!(cause("(R)99999999999999999999999"), Cause::TooManyMoves);
    assert_eq!(cause(&format!("{}R{}", "[".repeat(40), ", U]".repeat(40))), Cause::TooManyMoves);
    assert_eq!(cause(&"R".repeat(notation::MAX_MOVES + 1)), Cause::TooManyMoves);
    assert_eq!(cause(&"(".repeat(100_000)), Cause::TooDeep);
    assert_eq!(cause(&" ".repeat(notation::MAX_BYTES + 1)), Cause::TooLong);
    assert_eq!(read("(R U2 D' B D')1260 ()99999999999999"), SOLVED);
}

#[test]
fn stickers_may_be_any_six_symbols_with_or_without_separators() {
    for symbols in
        ["URFDLB", "urfdlb", "wrgyob", "YOGWRB", "012345", "123456", "UVWXYZ", "⬜🟥🟩🟨🟧🟦"]
    {
        let text = in_symbols(MIXED, symbols);
        for separator in ["", " ", ",", " / ", "|", "\n", "-", "_"] {
            assert_eq!(read(&in_groups(&text, 9, separator)), MIXED, "{symbols} {separator:?}");
        }
    }
    assert_eq!(read(&in_groups(&in_symbols(MIXED, "wrgyob"), 3, " ")), MIXED);
    assert_eq!(read(&format!("{MIXED} // a note")), MIXED);
}

#[test]
fn gray_stickers_have_several_spellings() {
    let cross = "XXXXUXXXXXXXXRXXRXXXXXFXXFXXDXDDDXDXXXXXLXXLXXXXXBXXBX";
    for symbols in ["URFDLBX", "URFDLB?", "wrgyob.", "wrgyob-", "wrgyobx", "0123456"] {
        assert_eq!(read(&in_symbols(cross, symbols)), cross, "{symbols}");
    }
}

#[test]
fn gray_centres_are_inferred_only_when_nothing_else_fits() {
    let without = |text: &str, faces: &[usize]| -> String {
        let is_gone = |i: usize| i % 9 == 4 && faces.contains(&(i / 9));
        text.chars().enumerate().map(|(i, c)| if is_gone(i) { '?' } else { c }).collect()
    };
    let colours = in_symbols(MIXED, "wrgyob");
    assert_eq!(read(&without(MIXED, &[0, 1, 2, 3, 4, 5])), MIXED);
    assert_eq!(read(&without(&colours, &[2])), MIXED);
    assert_says(&without(&colours, &[2, 4]), &["column 1", "gray centres"]);
}

#[test]
fn bad_stickers_are_never_taken_for_moves_and_both_readings_are_named() {
    assert_says(&MIXED[..53], &["this has 53", "--input-format moves"]);
    assert_says(&MIXED.replacen('L', "Q", 2), &["column 1", "`Q` matches no centre"]);
    assert_says(&MIXED.replacen('L', "U", 2), &["11 stickers `U`"]);
    assert_says(&"R".repeat(54), &["the U and R centres are both `R`"]);
    assert_says(&in_groups(MIXED, 1, " "), &["54 stickers or as moves"]);
    assert_says(&REID[3..], &["11 and 8", "--input-format moves"]);
    let moves_only = Options { moves_only: true, ..Options::default() };
    assert_eq!(read_with(&"R".repeat(54), moves_only), read("R2"));
    assert_eq!(read_with(SOLVED, moves_only), read("U R F D L B"));
}

#[test]
fn moves_with_suffixes_are_not_stickers() {
    assert_eq!(read(&"R2".repeat(27)), read("R2"));
    assert_eq!(read(&"Rw".repeat(27)), read("Rw'"));
    assert_says(&format!("{}Q2", "R2".repeat(26)), &["column 53", "`Q2`"]);
}

#[test]
fn the_piece_at_fault_is_named_when_it_is_evident() {
    assert_eq!(read(REID), SOLVED);
    assert_says(&REID.replace("UFR", "FRU"), &["a corner is twisted: look at URF"]);
    assert_says(&REID.replacen("UF", "FU", 1), &["an edge is flipped: look at UF"]);
    assert_says(&REID.replace("UF UR", "UR UF"), &["swapped: look at UR and UF"]);
    assert_says(&REID.replace("DL ", "DQ "), &["column 22", "`DQ` is not a piece"]);
}

#[test]
fn the_other_face_order_is_suggested_and_then_read() {
    let net: String = [0, 4, 2, 1, 5, 3].map(|face| &MIXED[9 * face..][..9]).concat();
    assert_says(&net, &["--face-order ULFRBD"]);
    let face_order = "ulfrbd".parse().unwrap();
    assert_eq!(read_with(&net, Options { face_order, ..Options::default() }), MIXED);
    assert!("URFDLL".parse::<FaceOrder>().is_err());
}

#[test]
fn an_onlooker_sees_the_centres_move() {
    let held = HeldCube::after(notation::parse_turns("M").unwrap());
    let seen = "UBUUBUUBURRRRRRRRRFUFFUFFUFDFDDFDDFDLLLLLLLLLBDBBDBBDB";
    assert_eq!(held.colours().to_string(), seen);
}

fn turns() -> impl Strategy<Value = Vec<Turn>> {
    let layers = [Layers::Face, Layers::Wide, Layers::Slice, Layers::Rotation];
    let turn = (0..4usize, 0..6usize, 1..=3u8);
    let turn = turn.prop_map(move |(kind, face, n)| Turn::new(layers[kind], Face::ALL[face], n));
    prop::collection::vec(turn, 0..30)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn the_shortcut_agrees_with_the_general_parser(
        text in "([URFDLB][123']? ?){0,40}|[URFDLB]{30,70}|([URFDLB]{2} ){12}([URFDLB]{3} ){8}|[URFDLB123' ]{0,12}|([URF]{2,3} ?){1,4}",
        moves_only: bool,
    ) {
        let options = Options { moves_only, ..Options::default() };
        prop_assert_eq!(notation::parse(&text, &options), notation::parse_general(&text, &options));
    }

    #[test]
    fn stickers_read_back_on_both_paths(seed: u64) {
        let cube = Scrambler::new(seed).cube();
        let text = Stickers::from(&cube).to_string();
        for parse in [notation::parse, notation::parse_general] {
            prop_assert_eq!(parse(&text, &Options::default()), Ok(Position::Whole(cube)));
        }
    }

    #[test]
    fn turns_read_back_and_their_inverse_undoes_them(turns in turns()) {
        let text: String = turns.iter().map(Turn::to_string).collect();
        prop_assert_eq!(notation::parse_turns(&text).unwrap(), turns);
        let undone = notation::parse_turns(&format!("{text} ({text})'")).unwrap();
        prop_assert_eq!(HeldCube::after(undone), HeldCube::new(Cube::SOLVED));
    }

    #[test]
    fn face_turns_act_on_the_cube_as_it_is_held(turns in turns(), face in 0..6usize) {
        let mut held = HeldCube::after(turns);
        let before = held.cube();
        let turn = Turn::new(Layers::Face, Face::ALL[face], 1);
        held.apply(turn);
        prop_assert_eq!(held.cube(), before * HeldCube::after([turn]).cube());
    }

    #[test]
    fn any_text_gets_a_cube_or_a_printable_error(
        text in r"[URFMxw0-9'’ ,:()\[\]/#.\n\x1b-]{0,64}|(?s).{0,64}|[UR6X0?]{54}",
    ) {
        if let Err(error) = notation::parse(&text, &Options::default()) {
            prop_assert!(!error.to_string().contains(char::is_control));
            prop_assert!(error.column.is_none_or(|at| (1..=text.chars().count()).contains(&at)));
        }
    }
}
