//! JSON documents and JSON Lines.

use tripole_formats::read::Options;

use crate::support::*;

#[test]
fn records_are_found_in_any_shape() {
    for (json, found) in [
        (r#"[{"ID": 7, "Scramble": "R’"}]"#, "1 7: R’"),
        (r#"{"data": {"rows": [{"note": "B", "mix": "R U2"}]}}"#, "1: R U2"),
        (r#"{"id": 1, "scramble": ["R", "U2"]}"#, "1 1: R U2"),
        (r#"["R U"]"#, "1: R U"),
        (r#"{"222": ["R U"], "333": ["F D"]}"#, "1: F D"),
        ("```json\n[\n {\"time\": NaN,\n  \"scramble\": \"R\"}\n]\n```", "4: R"),
        ("{\n\"scramble\": \"R\"\n}", "2: R"),
    ] {
        assert_eq!(read(json), [found], "{json}");
    }
    assert_eq!(read_with(r#"{"scramble": "R", "b": "U"}"#, &with_column("b")), ["1: U"]);
    assert_eq!(read("[[R, U], D]"), ["1: [[R, U], D]"]);
}

#[test]
fn a_broken_line_costs_only_itself() {
    let good = "{\"id\": \"b\", \"scramble\": \"R U\"}\n";
    for bad in [
        "{\"id\": \"a\", \"scr",
        "{\"id\": \"a\"",
        "{\"id\": \"a\",",
        "{\"id\" 1}",
        "{\"id\": 1}",
        "{\"scramble\": null}",
        "oops",
    ] {
        let found = read(format!("{bad}\n{good}{bad}\n{good}"));
        assert_eq!([&found[1], &found[3]], ["2 b: R U", "4 b: R U"], "{bad}");
        assert!(
            found.len() == 4 && found[0].contains("! ") && found[2].contains("! "),
            "{found:?}"
        );
    }
}

#[test]
fn a_record_without_a_scramble_keeps_its_place() {
    let json = r#"[{"id": "a"}, {"id": "b", "scramble": "R"}, {"id": "c"}, {"cube_type": "222"}]"#;
    assert_eq!(
        read(json),
        ["1 a! the scramble is missing", "1 b: R", "1 c! the scramble is missing"]
    );
}

#[test]
fn a_broken_document_names_its_line() {
    let found = read("{\n \"solves\": [\n  {\"scramble\" \"R\"}\n ]\n}");
    assert_eq!(found, ["!! in, line 3: column 15: the JSON is broken: expected `:`"]);
    assert!(
        read(&sample("cstimer-backup.txt")[..200])[0]
            .starts_with("!! in, line 1: the JSON is truncated")
    );
    assert!(read("{\n\"a\": 1\n}")[0].ends_with("name one with --column (the fields are a)"));
}

#[test]
fn wcif_is_read_whatever_the_order_of_its_fields() {
    let event = |id| {
        format!(
            r#"{{"rounds": [{{"scrambleSets": [{{"extraScrambles": ["D"], "scrambles": ["R U\nF"], "id": 1}}]}}], "id": "{id}"}}"#
        )
    };
    let wcif = format!(r#"{{"wcif": {{"events": [{}, {}]}}}}"#, event("222"), event("333mbf"));
    let mut reader = reader(wcif, &Options::default());
    assert_eq!(reader.by_ref().map(describe).collect::<Vec<_>>(), ["1: R U", "1: F", "1: D"]);
    assert_eq!(reader.progress().skipped(), 2);
}

#[test]
fn cstimer_sessions_are_read_in_order_and_by_their_type() {
    let backup = r#"{"properties": {"sessionData": "{\"1\": {\"scr\": \"pyrso\"}, \"2\": {\"opt\": {\"scrType\": \"r3ni\"}}, \"3\": {\"opt\": {\"scrType\": \"223\"}}, \"10\": {\"opt\": {\"scrType\": \"pll\"}}}"},
        "session10": "[[[0, 1], \"B\", \"\"]]", "session1": [[[0, 1], "L", ""]], "session4": [],
        "session3": [[[0, 1], "D", ""]], "session2": [[[0, 1], "1) R\n2) U", "F F", 5]]}"#;
    assert_eq!(read(backup), ["3: R", "3: U", "2: B"]);
}

#[test]
fn deep_nesting_is_refused() {
    for (opener, closer) in [("{\"a\":", "}"), ("[{\"a\":", "}]"), ("[", "]")] {
        let found = read(opener.repeat(400) + "{}" + &closer.repeat(400));
        assert_eq!(found, ["!! in, line 1: the JSON nests deeper than the limit of 64"]);
    }
}

#[test]
fn one_short_object_without_a_cube_is_one_message() {
    let found = Vec::from_iter(tripole_formats::read::Reader::from_bytes(
        "in",
        b"{\"a\":{\"b\":1}}\n".to_vec(),
        &Default::default(),
    ));
    assert!(matches!(&found[..], [Err(error)] if error.cause.contains("--column")), "{found:?}");
}

#[test]
fn a_damaged_state_keeps_its_place() {
    for (name, whole, broken) in
        [("deepcubea-ints.json", "[6, ", "["), ("kpattern.jsonl", "[4,9,", "[null,9,")]
    {
        let file = String::from_utf8(sample(name)).unwrap();
        let found = read(file.replacen(whole, broken, 1));
        assert!(found[0].contains("! ") && found[1..] == read(file)[1..], "{found:?}");
    }
}

#[test]
fn text_after_a_document_costs_none_of_its_cubes() {
    let found = read("[\n\"R U\"\n] oops");
    assert!(found[0] == "2: R U" && found[1].contains("the JSON is broken"), "{found:?}");
}
