//! Spreadsheets.

use tripole_formats::read::{Options, Reader};

use crate::support::*;

#[test]
fn every_sheet_is_read_and_its_rows_keep_their_numbers() {
    let expected = [
        "4 1: R U F'",
        "5 2: D L",
        "5 2: B2 U",
        "7 c! column 3: `Q` is not a move",
        "2: F D2",
        "3: L, U",
    ];
    for name in ["workbook.xlsx", "workbook.xls", "workbook.ods"] {
        assert_eq!(read(sample(name)), expected, "{name}");
        let mut reader = Reader::from_bytes("in", sample(name), &Options::default());
        assert_eq!(&*reader.by_ref().last().unwrap().unwrap().source, "in/Loose");
        let notes: Vec<_> = reader.notes().map(|note| note.to_string()).collect();
        assert_eq!(notes[0], "in/Log: table, column Scramble, 4 cubes");
        assert!(notes[1].starts_with("in/Notes: passed over"));
        assert_eq!(
            notes[2..],
            ["in/Loose: list, 2 cubes", "in/2x2: list, 0 cubes, 1 of 2x2x2 skipped"]
        );
    }
}

#[test]
fn a_damaged_spreadsheet_gets_one_message() {
    for name in ["workbook.xlsx", "workbook.xls", "workbook.ods"] {
        let found = read(&sample(name)[..1000]);
        assert!(found.len() == 1 && found[0].starts_with("!! in: "), "{name}: {found:?}");
    }
}

#[test]
fn cells_that_are_repeated_past_the_limit_are_refused_before_they_are_made() {
    let content = br#"<table:table><table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="90" office:value-type="float" office:value="1"/>
        </table:table-row></table:table>"#;
    assert!(read(zip(&[("content.xml", content)]))[0].contains("limit of 20000000 cells"));
}
