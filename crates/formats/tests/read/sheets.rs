//! Spreadsheets.

use std::io::{Cursor, Write};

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
            [
                "in/Empty: passed over: it is empty",
                "in/Loose: list, 2 cubes",
                "in/2x2: list, 0 cubes, 1 of 2x2x2 skipped"
            ]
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

#[test]
fn text_that_is_repeated_past_the_limit_is_refused_before_it_is_made() {
    let note = "note ".repeat(2000);
    for cell in [
        format!(r#"office:value-type="string"><text:p>{note}</text:p>"#),
        format!(r#"office:value-type="string" office:string-value="{note}">"#),
        format!(r#"table:formula="{note}">"#),
        r#"office:value-type="string"><text:p><text:s text:c="10000"/></text:p>"#.to_owned(),
    ] {
        let content = format!(
            r#"<table:table><table:table-row table:number-rows-repeated="1000">
            <table:table-cell table:number-columns-repeated="100" {cell}</table:table-cell>
            </table:table-row></table:table>"#
        );
        assert!(read(zip(&[("content.xml", content.as_bytes())]))[0].contains("limit of 256 MiB"));
    }
}

#[test]
fn an_xls_whose_cells_share_one_long_string_is_refused_before_they_are_made() {
    let record = |kind: u16, body: &[u8]| {
        [&kind.to_le_bytes()[..], &(body.len() as u16).to_le_bytes(), body].concat()
    };
    // Two strings, of 1 and 12,000 characters. The second goes on in another record.
    let strings =
        [&[0; 8][..], &[1, 0, 0, b'a'], &12_000u16.to_le_bytes(), &[0], &[b'b'; 6000]].concat();
    let rest = [&[0][..], &[b'b'; 6000]].concat();
    for (string, is_refused) in [(0, false), (1, true)] {
        let cells = record(0xfd, &[0, 0, 0, 0, 0, 0, string, 0, 0, 0]).repeat(23_000);
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        let stream = [record(0xfc, &strings), record(0x3c, &rest), cells].concat();
        file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
        assert_eq!(
            read(file.into_inner().into_inner())[0].contains("limit of 256 MiB"),
            is_refused
        );
    }
}

#[test]
fn a_hidden_sheet_is_named_and_a_merged_cell_holds_for_each_of_its_rows() {
    let cell = |text: &str| {
        format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let merged = cell("Ada").replacen("office:", r#"table:number-rows-spanned="2" office:"#, 1);
    let rows = [
        cell("id") + &cell("scramble"),
        merged + &cell("R U"),
        "<table:covered-table-cell/>".to_owned() + &cell("F D"),
        "<table:table-cell/>".to_owned() + &cell("L B"),
    ];
    let rows = rows.map(|cells| format!("<table:table-row>{cells}</table:table-row>")).concat();
    let content = format!(
        r#"<style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>
        <table:table table:name="Old" table:style-name="hidden">{rows}</table:table>
        <table:table table:name="New">{rows}</table:table>"#
    );
    let file = zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b""),
        ("content.xml", content.as_bytes()),
    ]);
    assert_eq!(read(&file), ["2 Ada: R U", "3 Ada: F D", "4: L B"]);
    assert_eq!(notes(&file)[0], "in/Old: passed over: it is hidden");
}
