//! Files that commit c5d2770 stored. Never update them: they stand for those that users have kept.

use tripole_formats::record::Record;

use crate::support::{Folder, records};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

const EVERY_FLAG: &str = "--goal cross --goal EO --moves R,U,F2 --auf --slack 1 --max-solutions 3 \
    --time-limit 1500ms --max-length 9 --optimal --any-orientation --metric qtm --event 333,333oh \
    --face-order ULFRBD --input-format lines";

fn stored() -> Folder {
    Folder::with_copies(STORED)
}

/// Leaves only the first two lines of a file, and returns what it had.
fn interrupt(folder: &Folder, name: &str) -> String {
    let whole = folder.read(name);
    folder.write(name, whole.split_inclusive('\n').take(2).collect::<String>());
    whole
}

#[test]
fn runs_are_resumed_with_the_columns_and_the_encoding_that_they_had() {
    // The stored lists are padded, and those that are made now are not.
    let unlisted = |results: &str| {
        Vec::from_iter(records(results).into_iter().map(|it| Record { solutions: None, ..it }))
    };
    let folder = stored();
    for (name, flags) in [
        ("plain.csv", ""),
        ("plain.jsonl", ""),
        ("flags.tsv", EVERY_FLAG),
        ("uncompressed.jsonl.gz", ""),
    ] {
        let whole = interrupt(&folder, name);
        let command = format!("solve cubes.txt --memory 16MB {flags} -o {name} --resume");
        folder.run(&command).exits(1).says("before resuming");
        match name.ends_with(".gz") {
            true => assert_eq!(folder.read(name), whole),
            false => assert_eq!(unlisted(&folder.read(name)), unlisted(&whole)),
        }
        assert!(!folder.read(name).contains("puzzle"));
    }
}

#[test]
fn a_run_from_when_lists_were_padded_goes_on_with_one_note() {
    let folder = stored();
    let command = format!("solve cubes.txt --memory 16MB {EVERY_FLAG} -o flags.tsv");
    let notes =
        |flag| folder.run(&format!("{command} {flag}")).exits(1).stderr.contains("first moves");
    assert!(!notes("--resume"));
    for (flag, has_note) in
        [("--resume", true), ("--resume", false), ("--force", false), ("--resume", false)]
    {
        interrupt(&folder, "flags.tsv");
        assert_eq!(notes(flag), has_note);
    }
}

#[test]
fn a_shard_is_merged_with_a_new_one() {
    let folder = stored();
    folder.run("solve cubes.txt --memory 16MB --shard 1/2 -o shard1.jsonl").exits(1);
    folder.run("merge shard0.jsonl shard1.jsonl -o all.csv").exits(0).says("merged 4 records");
    folder.run("verify all.csv").exits(0).says("verified 3");
    folder.run("merge plain.jsonl -o old.csv").exits(0);
    assert_eq!(folder.read("old.csv").lines().next(), folder.read("plain.csv").lines().next());
}

#[test]
fn a_run_whose_meaning_was_corrected_is_left_alone_and_still_opens() {
    let folder = stored();
    for (name, job, cause) in [
        ("roux.jsonl", "cubes.txt --goal roux-block", "roux-block has been corrected"),
        (
            "misread.jsonl",
            "ids-like-moves.tsv --memory 16MB --shard 1/2",
            "read the input differently",
        ),
    ] {
        let both = || (folder.read(name), folder.read(&format!("{name}.run")));
        let before = both();
        folder.run(&format!("solve {job} -o {name} --resume")).exits(2).says(cause);
        folder.run(&format!("merge {name} -o merged.jsonl")).exits(2).says(cause);
        assert!(both() == before && !folder.path("merged.jsonl").exists());
        folder.run(&format!("verify {name}")).exits(0);
        folder.run(&format!("report {name} -o page.html")).exits(0);
    }
}
