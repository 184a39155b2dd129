//! CSV, TSV and the timers' dialects.

use tripole_formats::read::{FaceOrder, InputFormat, Options};

use crate::support::*;

#[test]
fn the_column_is_found_by_name_under_any_title() {
    for above in [
        "sep=;\n\n",
        "Scrambles\nweek 3\n",
        "Report;Scrambles\nExported;2025-03-01\n",
        "# scramble, time\n;;\n",
    ] {
        assert_eq!(read(format!("{above}Note; SCRAMBLE ;#\nF2 U; R ;7\n")), ["4 7: R"], "{above}");
    }
    assert_eq!(read("| # | Scramble |\n|---|---|\n| 1 | R U |\n"), ["3 1: R U"]);
}

#[test]
fn the_column_is_found_by_content() {
    assert_eq!(read("Nr;Gruppe;Mischung\n7;B;R U2 F\n8;F;D\n"), ["2 7: R U2 F", "3 8: D"]);
    assert_eq!(read("id,moves,alg\na,1,R\n"), ["2 a: R"]);
    assert_eq!(read("Monday;;\n;;\n14.20;R U;today\n"), ["3: R U"]);
    assert_eq!(read("alg,group\nR U,B\n"), ["2: R U"]);
    assert_eq!(read("a,R U Q\nb,F D L\n"), ["1 a! column 5: `Q` is not a move", "2 b: F D L"]);
    assert_eq!(read("Wer,Was\nx,oops\ny,R U\n"), ["2! column 1: `oops` is not a move", "3: R U"]);
}

#[test]
fn rows_without_their_header_keep_their_puzzles() {
    let export = String::from_utf8(sample("wca-old.tsv")).unwrap();
    let rows = export.split_once('\n').unwrap().1;
    let options = Options::default();
    assert_eq!(cubes(reader(rows, &options)), cubes(reader(&export, &options)));
}

#[test]
fn the_column_may_be_given_by_name_or_number() {
    let table = "id,scramble,My Solution\na,R U,U' R'\n";
    assert_eq!(read_with(table, &with_column("my_solution")), ["2 a: U' R'"]);
    assert_eq!(read_with(table, &with_column("3")), ["2 a: U' R'"]);
    let missing = "!! in, line 1: there is no column `x` with scrambles (the columns are id, scramble, My Solution)";
    assert_eq!(read_with(table, &with_column("x")), [missing]);
}

#[test]
fn a_table_without_cubes_is_refused_with_its_columns() {
    let refusal = "!! in, line 1: no column holds scrambles; name one with --column (the columns are name, group)";
    assert_eq!(read("name,group\nAda,B\nBo,F\n"), [refusal]);
    assert_eq!(read(format!("name,group\n{}", "Ada,B\n".repeat(500))), [refusal]);
}

#[test]
fn a_damaged_row_costs_only_itself() {
    let table = "id,note,scramble\na,\"stray,R U\nb,,F D\nc\nd,x,\ne,x,R, U\nf,\"two\nlines\",\"R, U\"\nTotal,6,\n";
    let found = [
        "2 a: R U",
        "3 b: F D",
        "4 c! the row ends before column 3, which has the scrambles",
        "5 d! the scramble is missing",
        "6 e! the row has too many cells; put a scramble that has commas in quotes",
        "7 f: R, U",
    ];
    assert_eq!(read(table), found);
}

#[test]
fn quotes_are_read_as_the_timers_write_them() {
    let twisty = "Puzzle,Category,Time(millis),Date(millis),Scramble,Penalty,Comment\n\
        \"333\";\"Normal\";\"1\";\"2\";\"R U\";\"0\";\"a, \"b\", c, d, \"e\"\"\n\
        \"mega\";\"Normal\";\"1\";\"2\";\"R++ D--\nR-- D++\";\"0\";\"\"\n\
        \"333\";\"OH\";\"1\";\"2\";\"F D\";\"0\";\"\"\n";
    assert_eq!(read(twisty), ["2: R U", "5: F D"]);
    let resaved = "Puzzle,Category,Time,Date,Scramble\n333;Normal;14,200;1,740,823,200;R U\n";
    assert_eq!(read(resaved), ["2: R U"]);
    let cstimer = "No.;Time;Comment;Scramble;Date\n1;9.00;\"lucky\" one;R U;today\n2;9.00;\"a;\"\"b\"\"\";F D;today";
    assert_eq!(read(cstimer), ["2 1: R U", "3 2: F D"]);
}

#[test]
fn a_cell_holds_several_cubes_only_when_it_plainly_does() {
    let table = "scramble,event\n\"R U\nF D\",333mbf\n\"1) R\n2) U\",\n\"R U\nF D\",333\n";
    assert_eq!(read(table), ["2: R U", "2: F D", "4: R", "4: U", "6: R U\nF D"]);
    assert!(read(format!("id,scramble\na,{}", "R|".repeat(1001)))[0].contains("1000 cubes"));
    let faces = "UUUUUUUUU|RRRRRRRRR|FFFFFFFFF|DDDDDDDDD|LLLLLLLLL|BBBBBBBBB";
    assert_eq!(read(format!("id,scramble\na,{faces}")), [format!("2 a: {faces}")]);
}

#[test]
fn puzzles_are_known_by_their_usual_names() {
    let is_taken = |label: &str| !read(format!("Event,Scramble\n{label},R U\n")).is_empty();
    for label in ["333", "333.0", "3x3", "3×3×3 Cube", "3x3x3 One-Handed", "OH", "Masters 2025", ""]
    {
        assert!(is_taken(label), "{label}");
    }
    for label in
        ["222", "2x2", "2×2×2 Cube", "444bf", "3x3x4", "Pyraminx", "skewb", "Square-1", "minx"]
    {
        assert!(!is_taken(label), "{label}");
    }
}

#[test]
fn files_joined_end_to_end_keep_their_own_headers() {
    assert_eq!(read("id,scramble\na,R\nscramble,id\nU,b\n"), ["2 a: R", "4 b: U"]);
}

#[test]
fn our_own_results_are_read_by_their_facelets() {
    let stickers = "LLFUUBULRURDRRFLFBLDBFFDUBFRLURDRFLRDBBDLULUFRFBDBBDUD";
    let csv = format!(
        "index,id,input,facelets,status,error\n1,'=a,R,{stickers},solved,\n2,,R,,invalid,it was bad\n"
    );
    let jsonl = format!(
        "\n{{\"index\":1,\"id\":\"=a\",\"input\":\"R\",\"facelets\":\"{stickers}\",\"status\":\"solved\",\"error\":null}}\n\
         {{\"index\":2,\"id\":null,\"input\":\"R\",\"facelets\":null,\"status\":\"invalid\",\"error\":\"it was bad\"}}\n"
    );
    let options =
        Options { face_order: FaceOrder::ULFRBD, format: InputFormat::Moves, ..Options::default() };
    for results in [csv.replace(',', "\t"), csv, jsonl] {
        assert_eq!(read(&results), [format!("2 =a: {stickers}"), "3! it was bad".into()]);
        assert_eq!(cubes(reader(results, &options))[0].1, stickers);
    }
}

#[test]
fn a_stray_quote_in_every_row_costs_each_only_itself() {
    for header in ["", "id,scramble\n"] {
        let found = read(format!("{header}{}", "1,\"R U F\n".repeat(2000)));
        assert!(found.len() == 2000 && found.iter().all(|entry| entry.contains("! column")));
    }
}

#[test]
fn a_row_with_too_many_columns_is_refused() {
    let found = read(format!("id,scramble\n{}R U", ",".repeat(900_000)));
    assert!(found.len() == 1 && found[0].ends_with("the limit of 100000 columns"));
}

#[test]
fn a_row_without_a_scramble_is_read_by_its_facelets() {
    let stickers = "LLFUUBULRURDRRFLFBLDBFFDUBFRLURDRFLRDBBDLULUFRFBDBBDUD";
    assert_eq!(
        read(format!("index,scramble,facelets\n1,,{stickers}")),
        [format!("2 1: {stickers}")]
    );
}
