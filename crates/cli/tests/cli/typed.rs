//! Results in Parquet and Excel. The Python module's tests read them with other libraries.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use tripole_formats::record::{Reader, Record};

use crate::support::{Folder, easy_scrambles};

const OUTPUTS: [&str; 2] = ["out.parquet", "out.xlsx"];

impl Folder {
    /// The records of a result file or a journal, without the fields that vary from run to run.
    fn stored(&self, name: &str) -> Vec<Record> {
        let records = Reader::open(&self.path(name)).into_iter().flatten();
        records.map(|record| Record { nodes: None, seconds: None, ..record.unwrap() }).collect()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Kills `command` once the journal of `name` has a record for each line of `input`.
    fn kill_after(&self, input: &str, command: &str, name: &str) {
        let (mut child, start) = (self.start(input, command), Instant::now());
        while self.stored(&format!("{name}.journal")).len() < input.lines().count() {
            assert!(start.elapsed() < Duration::from_secs(300));
            thread::sleep(Duration::from_millis(5));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn every_kind_of_record_is_read_back_as_it_is_from_csv() {
    let folder = Folder::new();
    let rows = "id,scramble,note,solution_1\n=1+1,R2 L2 U2 D2,C:\\new,a\n007,R R',\"two\nlines\",\n-3,R Q,@é\u{1b}_x0041_,b\n";
    folder.write("in.csv", rows);
    for job in [
        "solve",
        "solve --all --cost hands",
        "solve --next-moves --metric axial-qtm",
        "solve --goal xcross --colors white,red --all",
        "solve --method cross>pair",
        "analyze --steps cross --solutions",
    ] {
        let run = |name: &str| {
            folder.run(&format!("{job} in.csv --keep all --force -o {name}")).exits(1);
            folder.run(&format!("merge {name} --force -o merged.jsonl")).exits(0);
            folder.run(&format!("verify {name}")).exits(0).says("verified 2, failed 0");
            folder.run(&format!("report {name} -o page.html")).exits(0);
            folder.stored("merged.jsonl")
        };
        let expected = run("out.csv");
        for name in OUTPUTS {
            assert_eq!(run(name), expected, "{job} {name}");
            folder.run(&format!("merge out.csv --force -o {name}")).exits(0);
            fs::remove_file(folder.path(&format!("{name}.run"))).unwrap();
            assert_eq!(folder.stored(name), folder.stored("out.csv"), "{job} {name}");
            assert!(!folder.path(&format!("{name}.journal")).exists());
        }
    }
}

#[test]
fn results_are_cubes_to_solve_again() {
    let folder = Folder::new();
    folder.write("in.csv", "id,scramble\nC:\\new,R U\n'=1,F\n");
    for name in OUTPUTS {
        folder.run(&format!("solve in.csv -o {name}")).exits(0);
        folder.run(&format!("solve {name} --force -o again.jsonl")).exits(0);
        let ids = Vec::from_iter(folder.stored("again.jsonl").into_iter().map(|it| it.id.unwrap()));
        assert_eq!(ids, ["C:\\new", "'=1"]);
    }
    folder.write("list.txt", "PAR1: R U\n");
    assert_eq!(folder.run("solve list.txt").exits(0).stdout, "U' R'\n");
}

#[test]
fn a_killed_run_loses_no_record_wherever_its_journal_is_torn() {
    let folder = Folder::new();
    let (early, all) = (easy_scrambles(100), easy_scrambles(150));
    for name in OUTPUTS {
        let (command, journal) =
            (format!("solve --engine near -o {name}"), format!("{name}.journal"));
        folder.pipe(&all, &command).exits(0);
        let unbroken = folder.stored(name);
        folder.kill_after(&early, &format!("{command} --force"), name);
        folder.run(&format!("verify {name}")).exits(0).says("verified 100");
        let (whole, run) = (folder.bytes(&journal), folder.bytes(&format!("{name}.run")));

        let resume = format!("{command} --resume");
        folder.pipe(&format!("F\n{all}"), &resume).exits(2).says("the input has changed");
        assert_eq!(folder.bytes(&journal), whole);
        fs::remove_file(folder.path(name)).unwrap();
        folder.pipe(&all, &command).exits(2).says("holds the records of an unfinished");
        folder.pipe(&all, &resume).exits(0).says("before resuming: solved 100");
        assert_eq!(folder.stored(name), unbroken);

        let zeros = [&whole[..], &[0; 100]].concat();
        for torn in [0, 3, 20, whole.len() / 2, whole.len() - 1]
            .map(|it| &whole[..it])
            .into_iter()
            .chain([&*zeros])
        {
            folder.write(&journal, torn);
            folder.write(&format!("{name}.run"), &run);
            folder.write(name, "");
            folder.pipe(&all, &resume).exits(0);
            assert_eq!(folder.stored(name), unbroken);
            assert!(!folder.path(&journal).exists());
        }
    }
}

#[test]
fn a_whole_file_is_left_alone_unless_more_records_are_due() {
    let folder = Folder::new();
    let rows = String::from_iter(easy_scrambles(20).lines().map(|it| format!("{it},9.50\n")));
    folder.write("in.csv", format!("scramble,seconds spent\n{rows}"));
    let job = "solve in.csv --engine near --keep all";
    folder.run(&format!("{job} -o part.csv")).exits(0);
    folder.write(
        "part.csv",
        String::from_iter(folder.read("part.csv").split_inclusive('\n').take(8)),
    );
    for name in OUTPUTS {
        folder.run(&format!("merge part.csv -o {name}")).exits(1);
        folder.run(&format!("{job} -o {name} --resume")).exits(0).says("before resuming: solved 7");
        assert!(folder.stored(name).iter().map(|it| it.index).eq(1..=20));
        let changed = || folder.path(name).metadata().unwrap().modified().unwrap();
        let before = changed();
        folder
            .run(&format!("{job} -o {name} --resume"))
            .exits(0)
            .says("before resuming: solved 20");
        assert_eq!(changed(), before);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_a_whole_file_and_a_full_disk_a_journal() {
    let folder = Folder::new();
    folder.write("in.txt", easy_scrambles(3000));
    folder.run("solve -s R --engine near").exits(0);
    let command = "solve in.txt --engine near -o full.parquet";
    folder
        .shell(&format!(r#"ulimit -f 400; "$0" {command}"#))
        .exits(2)
        .says("cannot write full.parquet");
    folder.run(&format!("{command} --resume")).exits(0).says("before resuming");
    assert!(folder.stored("full.parquet").iter().map(|it| it.index).eq(1..=3000));
    for name in OUTPUTS {
        let mut child = folder.start("R\nU\n", &format!("solve --engine near -o {name}"));
        while folder.stored(&format!("{name}.journal")).len() < 2 {
            thread::sleep(Duration::from_millis(5));
        }
        let _open = child.stdin.take();
        folder.shell(&format!("kill -INT {}", child.id())).exits(0);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(folder.stored(name).len(), 2);
    }
    let piped = r#""$0" solve -s R --format parquet | "$0" solve --format xlsx | "$0" verify -"#;
    folder.shell(piped).exits(0).says("verified 1");
}

#[test]
fn what_cannot_be_written_is_refused() {
    let folder = Folder::new();
    folder.write("long.txt", "R\n".repeat(1 << 20));
    folder.run("solve long.txt -o out.xlsx").exits(2).says("at most 1048575 records");
    folder.run("scramble -n 2000000 -o out.xlsx").exits(2).says("at most 1048575 records");
    folder.run("solve -s R -o out.parquet.gz").exits(2).says("compressed already");
    folder.run("cases pll --format xlsx").exits(2).says("only solve, analyze, merge and scramble");
    folder.run("marbles solve 1 0 -o out.parquet").exits(2).says("only solve");
    assert!(OUTPUTS.iter().all(|name| !folder.path(name).exists()));

    folder.write("mine.parquet.journal", "my notes");
    folder.run("solve -s R -o mine.parquet").exits(2).says("a file is in the way");
    folder.write("mine.parquet.journal", b"\x89TRJ\x02");
    folder.run("solve -s R -o mine.parquet --resume").exits(2).says("a later Tripole");

    let wide = "solve -s F --goal eo --slack 6 --max-solutions 17000 -o wide.xlsx";
    folder.run(wide).exits(2).says("16384 columns").says("`tripole merge` can");
    folder.run("merge wide.xlsx -o wide.csv").exits(0).says("merged 1 records");

    folder.write("in.csv", format!("scramble,note\nR,{}\n", "é".repeat(40_000)));
    folder.run("solve in.csv --keep note -o out.xlsx").exits(0).says("1 of its cells end in …");
}

#[test]
fn a_damaged_file_is_named() {
    let folder = Folder::new();
    folder.pipe(&easy_scrambles(50), "solve --engine near -o out.parquet").exits(0);
    let whole = folder.bytes("out.parquet");
    for end in [4, 100, whole.len() - 1] {
        folder.write("cut.parquet", &whole[..end]);
        for command in ["solve", "verify", "merge"] {
            folder
                .run(&format!("{command} cut.parquet"))
                .exits(2)
                .says("cut.parquet")
                .says("damaged or truncated");
        }
    }
}
