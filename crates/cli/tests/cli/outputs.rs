//! Result files: their compression, their extensions and their kept columns.

use std::{fs, io::Read};

use flate2::read::MultiGzDecoder;

use crate::support::{Folder, easy_scrambles, records};

fn unzipped(folder: &Folder, name: &str) -> String {
    let mut text = String::new();
    MultiGzDecoder::new(&fs::read(folder.path(name)).unwrap()[..])
        .read_to_string(&mut text)
        .unwrap();
    text
}

#[test]
fn a_compressed_file_cut_anywhere_is_completed() {
    let folder = Folder::new();
    folder.write("in.txt", easy_scrambles(1500));
    for name in ["out.jsonl.gz", "out.csv.gz"] {
        let command = format!("solve in.txt --engine near -o {name} --resume");
        folder.run(&command).exits(0);
        let (whole, expected) =
            (fs::read(folder.path(name)).unwrap(), records(&unzipped(&folder, name)));
        assert_eq!(expected.len(), 1500);
        for cut in [1, 15, whole.len() / 2, whole.len() - 1] {
            folder.write(name, &whole[..cut]);
            folder.run(&command).exits(0);
            assert_eq!(records(&unzipped(&folder, name)), expected);
        }
        folder.run(&format!("verify {name}")).exits(0).says("verified 1500");
    }
    folder.run("merge out.csv.gz -o all.tsv.gz").exits(0);
    assert!(unzipped(&folder, "all.tsv.gz").starts_with("index\tsource"));
}

#[test]
fn an_extension_that_promises_another_format_is_refused_unless_overruled() {
    let folder = Folder::new();
    for name in ["x.feather", "x.XLS", "x.jsonl.zst", "x.npy.gz"] {
        for command in ["solve -s R", "marbles solve 1,0"] {
            folder.run(&format!("{command} -o {name}")).exits(2).says(".jsonl, .csv, .tsv or .txt");
            assert!(!folder.path(name).exists());
        }
    }
    folder.run("solve -s R -o x.parquet --format csv").exits(0);
    assert!(folder.read("x.parquet").starts_with("index,source"));
    folder.run("solve -s R -o x.out").exits(0);
    assert_eq!(folder.read("x.out"), "R'\n");
}

const TABLE: &str = "scramble,length,coach\nR U,long,=Ann\nF,short,Bo\n";

#[test]
fn kept_columns_come_after_ours_from_a_file_or_a_pipe() {
    let folder = Folder::new();
    folder.write("in.csv", TABLE);
    for input in ["in.csv", "-"] {
        let csv =
            folder.pipe(TABLE, &format!("solve {input} --keep all --format csv")).exits(0).stdout;
        let lines: Vec<&str> = csv.lines().collect();
        assert!(lines[0].ends_with(",input_length,coach"), "{csv}");
        assert!(lines[1].ends_with(",long,'=Ann") && lines.len() == 3, "{csv}");
    }
    let ran = folder.run("solve in.csv --keep coach,club --format jsonl").exits(0).says("`club`");
    assert_eq!(records(&ran.stdout)[1].extra, [("coach".to_owned(), "Bo".to_owned())]);
}

#[test]
fn kept_columns_survive_resuming_and_merging_into_another_format() {
    let folder = Folder::new();
    folder.write("in.csv", TABLE);
    let command = "solve in.csv --keep all -o out.csv --resume";
    folder.run(command).exits(0);
    let whole = folder.read("out.csv");
    folder.write("out.csv", &whole[..whole.len() - 9]);
    folder.run(command).exits(0);
    assert_eq!(records(&folder.read("out.csv")), records(&whole));

    folder.run("merge out.csv -o out.jsonl").exits(0);
    let extra = [("length", "long"), ("coach", "=Ann")].map(|(a, b)| (a.to_owned(), b.to_owned()));
    assert_eq!(records(&folder.read("out.jsonl"))[0].extra, extra);
    folder.run("merge out.jsonl -o back.csv").exits(0);
    assert_eq!(records(&folder.read("back.csv")), records(&whole));
}

#[test]
fn a_column_that_comes_after_the_header_is_named() {
    let lines = "{\"scramble\":\"R\",\"a\":1}\n{\"scramble\":\"U\",\"a\":2,\"b\":3}\n";
    Folder::new().pipe(lines, "solve --keep all --format csv").exits(0).says("`b` is not kept");
}
