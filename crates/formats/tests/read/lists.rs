//! One cube a line.

use tripole_formats::read::{InputFormat, MAX_LINE, Options, Reader, Source};

use crate::support::*;

#[test]
fn a_bad_first_line_is_invalid_and_no_title() {
    for first in [
        "R U Q2 F",
        "Q",
        "R++ D--",
        "hello",
        "not a scramble",
        "[R, U",
        "R, U, Q",
        "R U F D, Q2",
        "1. R Q",
        "R1U2Q3F1D2",
        "(1, 0) / (3, 3) /",
    ] {
        let found = read(format!("{first}\nR, U\n"));
        assert!(found[0].starts_with("1") && found[0].contains("! column"), "{first}: {found:?}");
        assert_eq!(found[1..], ["2: R, U"]);
    }
    assert_eq!(read("R U Q2 F\n\nR U"), ["1! column 5: `Q2` is not a move", "3: R U"]);
    assert_eq!(read("hello\n"), ["1! column 1: `hello` is not a move"]);
}

#[test]
fn a_title_is_passed_over() {
    for title in
        ["My scrambles\n# all", "Monday practice\n", "Week 3:\n```", "Scramble\n", "3x3x3\n====="]
    {
        assert_eq!(read(format!("{title}\nR U\n")), ["3: R U"], "{title}");
    }
    assert_eq!(read("Monday practice\n1. R U\n"), ["2 1: R U"]);
}

#[test]
fn what_lists_write_around_a_cube_is_taken_off() {
    let lines = "1. R U\n2)R U\n3 R U\nT perm: R U\n- R U\n\"R U\",\n12.34 R U\nR U (2f) //Dot\n[F: R U]\n7.\n";
    let found = [
        "1 1: R U",
        "2 2: R U",
        "3 3: R U",
        "4 T perm: R U",
        "5: R U",
        "6: R U",
        "7: R U",
        "8 Dot: R U (2f) //Dot",
        "9: [F: R U]",
        "10 7! the scramble is missing",
    ];
    assert_eq!(read(lines), found);
    assert_eq!(read("R\n  12. R Q")[1], "2 12! column 9: `Q` is not a move");
}

#[test]
fn cstimer_summaries_are_read_in_any_language_and_with_any_note() {
    let summary = "由csTimer生成于2025-03-01 (solving from 10:00 to 11:00)\nsingle\n    best: 9.80\nAverage: 12.00 (σ = 1.20)\n\nTime List:\n\
        1. (9.80=2.10+7.70[x-cross [F, R]; easy])   R U   @2025-03-01 10:02:00 \n\
        2. (DNF(1:15.01))   [R, U] \n3. 28   F2 \n4. 11.00   @2025-03-01 10:03:00 \n";
    let found = ["7 1: R U", "8 2: [R, U]", "9 3: F2", "10 4! the scramble is missing"];
    assert_eq!(read(summary), found);
    assert_eq!(read(summary.repeat(2)).len(), 8);
}

#[test]
fn digit_stickers_are_not_a_number_or_a_time() {
    for stickers in [
        "240005505 142312514 040522331 213235452 314243511 134054003",
        "0.0000000111111111222222222333333333444444444555555555",
        "0.0000000 111111111 222222222 333333333 444444444 555555555",
        "000000000,111111111,222222222,333333333,444444444,555555555",
    ] {
        assert_eq!(read(stickers), [format!("1: {stickers}")]);
    }
}

#[test]
fn a_scramble_beside_its_solution_is_not_one_sequence() {
    let row = "R U F D L B R U\tU' R' B' L' D' F' U' R'";
    assert!(read(row)[0].contains("one sequence of moves or as a row"));
    assert_eq!(read_with(row, &with_column("1")), ["1: R U F D L B R U"]);
    let lines = Options { format: InputFormat::Lines, ..Options::default() };
    assert_eq!(read_with(row, &lines), [format!("1: {row}")]);
}

#[test]
fn an_argument_is_exactly_one_cube() {
    let read = |text: &str| -> Vec<_> {
        Reader::open(Source::Text(text.into()), &Options::default())
            .unwrap()
            .map(describe)
            .collect()
    };
    assert_eq!(read("R U // cross\nF"), ["1: R U // cross\nF"]);
    assert_eq!(read("1. R U"), ["1 1: R U"]);
    assert_eq!(read(""), ["1: "]);
    assert_eq!(read("Scramble"), ["1! column 1: `Scramble` is not a move"]);
}

#[test]
fn an_endless_line_is_refused() {
    let endless = std::io::Read::chain(&b"R U\n"[..], std::io::repeat(b'R'));
    let found: Vec<_> =
        Reader::from_stream("in", endless, &Options::default()).map(describe).collect();
    assert_eq!(found, ["1: R U", "!! in, line 2: the line is longer than the limit of 1 MiB"]);
    assert_eq!(read(format!("#{}\nR", " ".repeat(MAX_LINE - 1))), ["2: R"]);
}

#[test]
fn an_empty_file_has_no_cubes() {
    for empty in ["", "\n\n", "\u{feff}", "# nothing\n", "id,scramble\n", "[]"] {
        assert_eq!(read(empty), [""; 0], "{empty:?}");
    }
}
