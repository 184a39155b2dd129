//! The other columns and fields that an entry carries.

use tripole_formats::read::Options;

use crate::support::*;

/// Each entry's pairs, as `name=value` with `|` between them.
fn kept(file: impl AsRef<[u8]>, keep: &str) -> Vec<String> {
    let options = Options { keep: keep.parse().unwrap(), ..Options::default() };
    let pair = |(name, value): &(String, String)| format!("{name}={value}");
    reader(file, &options)
        .map(|entry| entry.unwrap().extra.iter().map(pair).collect::<Vec<_>>().join("|"))
        .collect()
}

#[test]
fn nothing_is_carried_unasked() {
    assert!(
        open_sample("cstimer.csv", &Options::default())
            .all(|entry| entry.unwrap().extra.is_empty())
    );
}

#[test]
fn a_table_s_columns_keep_their_names_and_order() {
    let table = "ID,Time,Scramble,My note\na,9,R,x\nb,8,U";
    assert_eq!(kept(table, "all"), ["Time=9|My note=x", "Time=8|My note="]);
    assert_eq!(kept(table, "my note,absent,Time")[0], "my note=x|Time=9");
    assert_eq!(
        kept(r#"{"scramble": "R", "tags": [1, 2], "by": null}"#, "all"),
        ["tags=[1, 2]|by="]
    );
}

#[test]
fn every_timer_s_solves_have_the_same_names_and_units() {
    for (name, nth, expected) in [
        ("cstimer-backup.txt", 1, "14.2|DNF|2025-03-01T10:00:00Z|1|333|"),
        ("cstimer-backup.txt", 2, "16.2|+2|2025-03-01T10:00:00Z|1|333|"),
        ("cstimer-summary.txt", 2, "62.33|+2|2025-03-01T10:02:00|||pop"),
        ("cstimer.csv", 1, "14.21|DNF|2025-03-01T10:01:00|||lockup; bad cross"),
        ("cstimer-multi.txt", 2, "581.2|||||"),
        ("twisty-backup.txt", 0, "14.2||2025-03-01T10:00:00Z|Normal|333|"),
        ("twisty-export.txt", 1, "14.21|DNF|2025-03-01T10:00:00.000+01:00|||"),
        ("cubedesk-custom.txt", 0, "9.5||2026-03-08T20:00:00Z|Practice|333|"),
        ("cubedesk-csv.csv", 1, "15.9|+2|3/9/2026, 6:38:12 PM||333|"),
        ("blockkeeper.json", 0, "12.5||2026-02-02T02:40:00Z|Day 1|333|"),
    ] {
        let names = ["time", "penalty", "date", "session", "event", "comment"];
        let pairs: Vec<_> = names
            .iter()
            .zip(expected.split('|'))
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        let found = &kept(sample(name), "all")[nth];
        assert!(found.starts_with(&pairs.join("|")), "{name}: {found}");
    }
}

#[test]
fn a_case_s_group_and_probability_are_read_in_every_format() {
    let stickers = "XXXXUXXXXXXXXRXXRXXXXXFXXFXXDXDDDXDXXXXXLXXLXXXXXBXXBX";
    for file in [
        format!("Ua: {stickers} // group=Edges only; probability=0.5"),
        format!("id,group,probability,facelets\nUa,Edges only,0.5,{stickers}"),
        format!(r#"{{"id":"Ua","group":"Edges only","probability":0.5,"facelets":"{stickers}"}}"#),
    ] {
        assert_eq!(kept(&file, "group,probability"), ["group=Edges only|probability=0.5"]);
        assert_eq!(
            cubes(reader(file, &Options::default())),
            [(Some("Ua".into()), stickers.into())]
        );
    }
}

#[test]
fn cubedesk_s_and_a_spreadsheet_s_times_are_seconds() {
    assert_eq!(
        kept(sample("cubedesk-dnf.json"), "time,penalty"),
        ["time=14.2|penalty=DNF", "time=16.2|penalty=+2", "time=1200|penalty="]
    );
    assert_eq!(kept(sample("durations.ods"), "time"), ["time=14.2", "time=62.33"]);
    let solve = "time=14.52|date=3/9/2026, 6:41:07 PM|comment=lucky";
    assert_eq!(kept(sample("cubedesk-default.csv"), "time,date,comment")[0], solve);
    let file = filled(
        "Index,Time,Scramble,Date,Notes,Cube Type\n2,9,<Q>,Square-1,9.3.2026, 18:41:07,\n1,9,<3>,3x3,9.3.2026, 18:41:07,good, but slow",
    );
    assert_eq!(kept(file, "event,comment"), ["event=333|comment=good, but slow"]);
}
