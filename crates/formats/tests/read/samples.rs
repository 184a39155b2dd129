//! The sample of each format, as it is and as other systems would save it.

use tripole_formats::read::{Options, Reader, Source};

use crate::support::*;

#[test]
fn every_sample_yields_its_expected_cubes() {
    let expected = String::from_utf8(sample("expected.tsv")).unwrap();
    assert_eq!(sample_names().len(), 57);
    for name in sample_names() {
        let rows = expected.lines().map(|row| row.split('\t').collect::<Vec<_>>());
        let rows: Vec<_> = rows.filter(|row| row[0] == name).collect();
        let found = cubes(open_sample(&name, &Options::default()));
        assert_eq!(found.len(), rows.len(), "{name}");
        for ((id, stickers), row) in found.iter().zip(rows) {
            assert_eq!(stickers, row[3], "{name}");
            assert!(row[2].is_empty() || id.as_deref() == Some(row[2]), "{name}: {id:?}");
        }
    }
}

#[test]
fn encodings_line_endings_and_packing_change_nothing() {
    let options = Options::default();
    for name in sample_names() {
        let Ok(text) = String::from_utf8(sample(&name)) else { continue };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let marked = format!("\u{feff}{text}");
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let variants: [Vec<u8>; 9] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            text.chars().map(|c| if c == '’' { 0x92 } else { c as u8 }).collect(),
            gzip(&utf16(&marked, u16::to_le_bytes)),
            zip(&[("cubes", text.as_bytes())]),
            zip(&[("cubes.gz", &gzip(text.as_bytes()))]),
        ];
        for (nth, variant) in variants.iter().enumerate() {
            assert_eq!(read(variant), read(&text), "{name}, variant {nth}");
        }
        let padded = format!("\n \n{}\n\n", text.replace('\n', " \n\n"));
        assert_eq!(cubes(reader(padded, &options)), cubes(reader(text, &options)), "{name}");
    }
}

#[test]
fn other_puzzles_are_counted_as_skipped() {
    for (name, skipped) in [
        ("wca-old.tsv", 2),
        ("wca-new.tsv", 2),
        ("wcif.json", 1),
        ("cubedesk.json", 1),
        ("cstimer-backup.txt", 1),
        ("twisty-backup.txt", 1),
        ("plain.txt", 0),
    ] {
        let mut reader = open_sample(name, &Options::default());
        reader.by_ref().for_each(drop);
        assert_eq!(reader.progress().skipped(), skipped, "{name}");
    }
}

#[test]
fn events_narrow_the_choice() {
    let events = vec!["333mbf".parse().unwrap(), "333FM".parse().unwrap()];
    let mut reader = open_sample("wca-new.tsv", &Options { events, ..Options::default() });
    let ids: Vec<_> = cubes(reader.by_ref()).into_iter().filter_map(|(id, _)| id).collect();
    assert_eq!((ids.join(" "), reader.progress().skipped()), ("104 106 106".into(), 4));
}

#[test]
fn progress_follows_the_entries_and_not_the_buffers() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cubes");
    for text in ["R U F\n".repeat(1000), format!("[{}\"R U\"]", "\"R U\",".repeat(999))] {
        std::fs::write(&path, &text).unwrap();
        let mut reader = Reader::open(Source::Path(path.clone()), &Options::default()).unwrap();
        let progress = reader.progress();
        assert_eq!(reader.by_ref().take(250).count(), 250);
        assert!(progress.consumed().abs_diff(text.len() as u64 / 4) < 10);
        assert_eq!(reader.count(), 750);
        assert_eq!(Some(progress.consumed()), progress.total());
    }
}

#[test]
fn a_missing_file_and_a_folder_are_named() {
    let refusal = |name| {
        Reader::open(Source::Path(sample_path(name)), &Options::default())
            .err()
            .unwrap()
            .to_string()
    };
    assert!(refusal("absent.txt").ends_with("absent.txt: there is no such file"));
    #[cfg(unix)]
    assert!(refusal("").contains("folder"));
}
