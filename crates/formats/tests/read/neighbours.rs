//! Text that reads as moves, but is not believed beside the entries around it.

use tripole_formats::read::{InputFormat, Options, Puzzles, Reader, Source};

use crate::support::*;

fn with_format(format: InputFormat) -> Options {
    Options { format, ..Options::default() }
}

#[test]
fn the_separator_is_the_one_that_fits_the_rows_and_the_header() {
    assert_reads(&[
        ("0,R;U;F,<3>\n1,F;D;L,<3>", "0: <3> | 1: <3>"),
        ("turns,tags\n<3>,R;U;F", "<3>"),
        ("no;tags;turns\n0;R,U,F;<3>", "0: <3>"),
        ("R,U,F\t<3>\nF,D,L\t<3>", "<3> | <3>"),
        ("no,tags,turns\n0,R\tU,<3>", "0: <3>"),
        ("14,20;<3>\n15,30;<3>", "<3> | <3>"),
    ]);
}

#[test]
fn the_best_column_or_field_wins_and_not_the_first() {
    assert_reads(&[
        ("id,tag,mix\n1,R U,<3>\n2,F D,<3>", "1: <3> | 2: <3>"),
        ("id,position,mix\n1,UF,<3>\n2,UB,<3>", "1: <3> | 2: <3>"),
        ("R,F\n<3>,1\n<3>,2", "<3> | <3>"),
        ("id,Solution,mix\n1,<3>,R U F", "1: R U F"),
        (r#"[{"tag": "R U", "mix": "<3>"}, {"tag": "F D", "mix": "<3>"}]"#, "<3> | <3>"),
        (r#"{"x": {"tag": "R U", "mix": "<3>"}, "y": {"tag": "F D", "mix": "<3>"}}"#, "<3> | <3>"),
        (r#"{"solution": {"7": "F D"}, "scramble": {"7": "R U"}}"#, "7: R U"),
    ]);
}

#[test]
fn two_likely_columns_are_refused_until_one_is_chosen() {
    for (file, place) in [
        ("id,p,q\n1,R U F,D L B\n2,F U R,B L D", "column"),
        (
            "{\"id\": 1, \"p\": \"R U F\", \"q\": \"D L B\"}\n{\"id\": 2, \"p\": \"F U R\", \"q\": \"B L D\"}",
            "field",
        ),
    ] {
        let refusal = format!(
            "!! in, line 1: the {place}s p and q both hold cubes; choose one with --column"
        );
        assert_eq!(read(file), [refusal]);
        assert!(read_with(file, &with_column("q"))[1].ends_with(" 2: B L D"));
    }
}

#[test]
fn a_heading_is_never_solved() {
    for [first, second] in [
        ["Ua", "Ub"],
        ["E", "F"],
        ["[Ub]", "[Rb]"],
        ["**F2L**", "OLL"],
        ["1. Ub", "2. E"],
        ["Set: U", "Set: L"],
    ] {
        let file = filled(&format!("{first}\n<3>\n<3>\n\n{second}\n<3>"));
        assert_eq!(read(&file), [2, 3, 6].map(|line| format!("{line}: {CUBE3}")), "{first}");
        assert!(notes(&file)[1].ends_with("3 cubes, 2 headings passed over"));
    }
    let one = filled("F2L\n<3>\n<3>");
    assert!(read(&one)[0].starts_with("1! this can be read as a heading or as moves"));
    assert_eq!(read_with(&one, &with_format(InputFormat::Lines))[0], "1: F2L");
    assert_reads(&[
        ("Case: Ub\nAlg: <3>\nCase: E\nAlg: <3>", "Alg: <3> | Alg: <3>"),
        (
            "Case: Ub\nSetup: <3>\nAlg: <3>\nAUF: U2\nCase: E\nAlg: <3>",
            "Setup: <3> | Alg: <3> | Alg: <3>",
        ),
        ("U\n<3>\nPi\n<3>\nL\n<3>", "<3> | <3> | <3>"),
        (",U,R\nU,,R U R'\nR,F R F',", "U R: R U R' | R U: F R F'"),
        ("R\nR U\nU2\nRU\nF D", "R | R U | U2 | RU | F D"),
        ("a: R\nb: <3>\nc: U2\nd: <3>", "a: R | b: <3> | c: U2 | d: <3>"),
    ]);
}

#[test]
fn first_words_that_are_unlike_the_moves_are_ids() {
    assert_reads(&[
        ("Aa <3>\nUb <3>\nT <3>", "Aa: <3> | Ub: <3> | T: <3>"),
        ("R1 <3>\nR3 <3>\nR4 <3>", "R1: <3> | R3: <3> | R4: <3>"),
        ("<3>  Ub", "Ub: <3>"),
        ("Ub, R U F\nRb, <3>", "Ub: R U F | Rb: <3>"),
        ("x <3>\ny2 <3>\nRw <3>", "x <3> | y2 <3> | Rw <3>"),
    ]);
    assert!(
        read(filled("Aa <3>\nT <3>\nF <3>"))[2]
            .starts_with("3! the first word can be read as an id")
    );
}

#[test]
fn commutators_without_brackets_are_known_by_their_column() {
    let both = "[D2, L' U' L] | [F: [M', U2]]";
    assert_reads(&[
        ("\tD2, L' U' L\n\tF: M', U2", both),
        ("pair,x\nAK,\"D2, L' U' L\"\nCN,\"F: M', U2\"", both),
        ("D2, L' U' L\nF: M', U2", both),
        (r#"[{"x": "D2, L' U' L"}, {"x": "F: M', U2"}]"#, both),
        ("AK\tD2, L' U' L\nCN\tF: M', U2", "AK: [D2, L' U' L] | CN: [F: [M', U2]]"),
        (r#"{"AK": "D2, L' U' L", "CN": "F: M', U2"}"#, "AK: [D2, L' U' L] | CN: [F: [M', U2]]"),
        ("\tA\tB\nA\t\tD2, L' U' L\nB\tF: M', U2", "A B: [D2, L' U' L] | B A: [F: [M', U2]]"),
        ("Commutator\nM', U2\n[R, U]\nR U", "[M', U2] | [R, U] | R U"),
        ("UB: R U R', D\nAB: F: M', U2", "UB: [R U R', D] | AB: [F: [M', U2]]"),
        ("id,x\na,\"U: [R, F]\"\nb,\"UB: [R, F]\"", "a: [U: [R, F]] | b: [R, F]"),
        ("id;x\na;D2, L' U' L\nb;M', U2\nc;R U F", "a: [D2, L' U' L] | b: [M', U2] | c: R U F"),
        ("R, U, R', U'\nR U R' U R U2 R', U", "R, U, R', U' | R U R' U R U2 R', U"),
        ("R, U\nF, D", "R, U | F, D"),
    ]);
    let mixed = "R U F\nD2, L' U' L";
    assert!(read(mixed)[1].starts_with("2! this can be read as a commutator or as one sequence"));
    assert_eq!(read_with(mixed, &with_format(InputFormat::Moves))[1], "2: D2, L' U' L");
}

#[test]
fn stickers_are_read_as_pandas_and_numpy_write_them() {
    let sample = String::from_utf8(sample("numbered-header.csv")).unwrap();
    let (header, rows) = sample.split_once('\n').unwrap();
    let each = |spell: &dyn Fn(usize, &str) -> String| {
        String::from_iter(rows.lines().enumerate().map(|(nth, row)| spell(nth, row) + "\n"))
    };
    let wrapped = |row: &str| format!("[{}\n {}]", &row[..73], &row[74..]).replace(',', " ");
    let named =
        Vec::from_iter((0..54).map(|i| format!("{}{}", &"URFDLB"[i / 9..][..1], i % 9 + 1)));
    let stickers = |file: &str| {
        Vec::from_iter(cubes(reader(file, &Options::default())).into_iter().map(|it| it.1))
    };
    for file in [
        format!(",{header}\n{}", each(&|nth, row| format!("{nth},{row}"))),
        format!("{header},distance\n{}", each(&|_, row| format!("{row},5"))),
        format!("{}\n{rows}", named.join(",")),
        sample.replace(',', " "),
        sample.replace(',', ";"),
        sample.replace(',', ", "),
        each(&|nth, row| format!("{nth},{row},5")),
        format!("{header}\n{}", each(&|_, row| row.replace(',', ".0,") + ".0")),
        each(&|_, row| row.replace(',', ".000000000000000000e+00 ") + ".000000000000000000e+00"),
        each(&|_, row| wrapped(row)),
        format!(
            "array([{}],\n      dtype=uint8)",
            each(&|_, row| wrapped(row).replace(' ', ", ")).trim()
        ),
        format!(",x,y\n{}", each(&|nth, row| format!("{nth},\"{}\",18", wrapped(row)))),
    ] {
        assert_eq!(stickers(&file), stickers(rows), "{file}");
        assert!(piped(&file, &Options::default()).map(describe).eq(read(&file)), "{file}");
    }
}

#[test]
fn a_header_that_is_also_deepcubea_s_solved_cube_is_refused_until_a_flag_tells() {
    let rows =
        String::from_utf8(sample("deepcubea-ints.json")).unwrap().replace(['[', ']', ' '], "");
    let rows = rows.trim().replace(",\n", "\n");
    let file = format!("{}\n{rows}", Vec::from_iter((0..54).map(|it| it.to_string())).join(","));
    assert!(matches!(&read(&file)[..], [it] if it.contains("a header or as the solved cube")));
    assert_eq!(read_with(&file, &with_format(InputFormat::Csv)).len(), 3);
    assert_eq!(read_with(&file, &with_format(InputFormat::Lines)).len(), 4);
}

#[test]
fn a_spreadsheet_s_error_is_no_comment() {
    for file in [
        "scramble,group\n#N/A,a\nR U,b",
        "Mix\n\n#REF!\n# note\nR U",
        "#NV;a\nR U;b",
        "id,mix\n#N/A,#NAME?\n#N/A,R U",
    ] {
        let found = read(file);
        assert!(
            found.len() == 2
                && found[0].ends_with("a spreadsheet's error")
                && found[1].ends_with(": R U"),
            "{found:?}"
        );
    }
}

#[test]
fn a_label_holds_for_the_rows_that_were_merged_with_it() {
    assert_reads(&[("event,scramble\n2x2x2,<2>\n,<2>\n,<3>\n3x3x3,<3>\n,R U", "<3> | <3> | R U")]);
    assert_reads(&[(
        "2x2x2,\nNo,Scramble\n1,<2>\n2,<2>\n3x3x3,\nNo,Scramble\n1,<3>\n2,<3>",
        "1: <3> | 2: <3>",
    )]);
    assert!(read(filled("alg,by\nU,\n<3>,Ada"))[0].starts_with("2! this can be read as a heading"));
}

#[test]
fn a_bigger_cube_s_scramble_is_skipped_unless_it_is_called_moves() {
    for file in ["<3>\n<4>", "event,scramble\n333,<3>\n333,<4>"].map(filled) {
        assert!(notes(&file)[0].contains("1 cube, 1 of bigger cubes skipped"));
        assert_eq!(read_with(&file, &with_format(InputFormat::Moves)).len(), 2);
    }
    let reconstruction = format!("{CUBE3} {CUBE3} {}", "r U r' ".repeat(3).trim());
    assert_eq!(read(&reconstruction), [format!("1: {reconstruction}")]);
}

#[test]
fn a_link_s_puzzle_is_its_label_wherever_it_stands() {
    let link = "https://alg.cubing.net/?puzzle=2x2x2&setup=R_U-";
    assert_reads(&[(
        &format!("id,url\n1,{link}\n2,{}", link.replace("2x2x2", "3x3x3")),
        "2: R_U-",
    )]);
    let mut argument = Reader::open(Source::Text(link.into()), &Options::default()).unwrap();
    assert_eq!(describe(argument.next().unwrap()), "1! its label says that it is for 2x2x2");
}

#[test]
fn cstimer_s_puzzles_that_turn_like_a_cube_are_skipped() {
    for kind in ["8prp", "15p", "sfl", "bic", "crz3a", "sia113"] {
        let settings = format!(r#"{{"sessionData": {{"1": {{"opt": {{"scrType": "{kind}"}}}}}}}}"#);
        assert_reads(&[(
            &format!(r#"{{"session1": [[[0, 1], "<3>"]], "properties": {settings}}}"#),
            "",
        )]);
    }
}

#[test]
fn a_definition_takes_only_its_own_puzzle_s_entries() {
    let file = filled("event,scramble\n333,<3>\n444,<4>\nsq1,\"<Q>\"\n,R U");
    for (id, lines) in [(Some("444"), &[3, 5][..]), (None, &[2, 3, 5])] {
        let moves = "U R F D L B Uw Rw Fw".split(' ').map(String::from).collect();
        let options = Options { puzzles: Puzzles::Defined { moves, id }, ..Options::default() };
        assert_eq!(Vec::from_iter(reader(&file, &options).map(|it| it.unwrap().line)), lines);
    }
}

#[test]
fn fields_after_a_cube_and_markdown_around_it_are_taken_off() {
    assert_reads(&[
        ("<3>   18 moves\n<3> - 12.34s\nScramble: <3> Solution: F D", "<3> | <3> | Scramble: <3>"),
        ("- `R U'`\n1. `F D`\n**Ua**: `L B`\n`R F` (fast one)", "R U' | 1: F D | Ua: L B | R F"),
        ("| Case | Alg |\n|---|---|\n| Ua | `R U` |", "Ua: R U"),
    ]);
    for line in ["<3>  Q2", "<3>  twice", "R U case: <3>"] {
        assert!(read(filled(line))[0].contains("is not a move"), "{line}");
    }
}

#[test]
fn markup_and_broken_json_get_one_message() {
    for (name, cause) in
        [("xml-items.xml", "this is XML"), ("json-raw-tabs.json", "control character")]
    {
        assert!(
            matches!(&read(sample(name))[..], [it] if it.starts_with("!!") && it.contains(cause))
        );
    }
}
