//! `solve --method` as a batch, and `verify` of its steps.

use serde_json::{Value, json};

use crate::support::{Folder, Ran, objects, records};

const SCRAMBLES: &str = "\
F2 B2 D R2 U' R2 F2 U' D2 F2 B2 R' F2 U' F' L U' F2 R2 F

x y2 D' L2 U R' B2 L D2 F' U2 Rw' B' U F2 D L2 B R2 U' F
R U Q
U2 L' B D2 F R' U B2 L2 D' F2 R B' U' L D R2 F' U B
R U R' U'
U U'
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("cubes.txt", SCRAMBLES);
    folder
}

/// Solves the scrambles, of which one is invalid. The chain has no spaces.
fn solve(folder: &Folder, flags: &str) -> Ran {
    folder.run(&format!("solve cubes.txt --width 3 --force --method {flags}")).exits(1)
}

#[test]
fn the_steps_of_every_kind_of_chain_verify() {
    let folder = folder();
    let chains = [
        "cfop --colors all --metric stm",
        "roux --colors yellow,red",
        "roux --metric stm",
        "zz --metric qtm",
        "fmc",
        "EO[niss=before]>FIN",
        "eo>dr[triggers=R,RU2R]>htr[niss=always]>fr[niss=before]>fin[niss=always]",
        "eo>rzp[max=2;niss=before]>dr",
        "eo>dr>htr>frls>leave-slice --max-solutions 4",
        "2x2x2[niss=before]>2x2x3[niss=always] --any-orientation --slack 1",
        "xcross>xxcross>pair --colors green --cost hands --best 2",
        "pseudo-cross>free-pair>pair",
    ];
    for chain in chains {
        solve(&folder, &format!("{chain} -o out.csv"));
        folder.run("verify out.csv").exits(0).says("verified 5, failed 0");
    }
}

#[test]
fn other_puzzles_have_chains_too() {
    let folder = Folder::new();
    for flags in [
        "222 --method first-face>first-layer>finish --any-orientation",
        "pyram --method v[red]>first-layer[max=6]",
    ] {
        folder
            .run(&format!(
                "solve -s RU'R'U2RB'U -s RUR' --width 3 --force -o out.jsonl --puzzle {flags}"
            ))
            .exits(0);
        folder.run("verify out.jsonl").exits(0).says("verified 2, failed 0");
        let mut record = objects(&folder.read("out.jsonl")).remove(0);
        let moves = record["steps"][0]["moves"].as_str().unwrap().to_owned();
        record["steps"][0]["moves"] =
            moves.split(' ').rev().collect::<Vec<_>>().join(" ").replace('R', "U").into();
        folder.pipe(&record.to_string(), "verify -").exits(1);
    }
    folder
        .run("solve -s R --puzzle 222 --method first-face[niss=before]")
        .exits(2)
        .says("only for the 3x3x3");
}

#[test]
fn cfop_is_written_as_cubers_write_it() {
    let folder = folder();
    solve(&folder, "cfop -o out.jsonl");
    for record in records(&folder.read("out.jsonl")).iter().filter(|it| it.is_solved()) {
        let steps = record.steps.as_ref().unwrap();
        assert_eq!(steps[0].name, "cross white");
        assert!(
            steps[1..5]
                .iter()
                .all(|it| it.name.starts_with("pair ") && !it.moves.contains(['B', 'D', 'x', 'z']))
        );
        assert!(steps[5].name.starts_with("OLL ") && steps[6].name.starts_with("PLL "));
    }
    let ran = folder.run("solve -s RU2R'U'RU'R'U --method oll>pll").exits(0);
    assert_eq!(
        ran.stdout,
        "U' R U R' U R U2 R' // OLL 27 (8/8)\n// PLL skip (0/8)\nU' R U R' U R U2 R'\n\n"
    );
    ran.says("mean of each step: oll 8.00, pll 0.00");
}

#[test]
fn a_named_method_is_the_chain_that_goals_spells_out() {
    let (folder, goals) = (folder(), Folder::new().run("goals").stdout);
    for name in ["cfop", "fmc"] {
        let chain = goals.lines().find_map(|it| it.strip_prefix(name)).unwrap().replace(' ', "");
        assert_eq!(solve(&folder, &chain).stdout, solve(&folder, name).stdout);
    }
}

#[test]
fn a_false_step_fails_its_record() {
    let folder = folder();
    let first =
        |chain: &str| objects(&solve(&folder, &format!("{chain} --format jsonl")).stdout).remove(0);
    let (cfop, fmc, list) = (first("cfop"), first("fmc"), first("eo[max=4;niss=always]"));
    let text = |record: &Value, path| record.pointer(path).unwrap().as_str().unwrap().to_owned();
    let other_axis = if text(&fmc, "/steps/0/name") == "eo ud" { "eo fb" } else { "eo ud" };
    let edits = [
        (&cfop, "/steps/0/name", json!("cross yellow"), "do not reach or keep cross"),
        (&cfop, "/steps/1/name", json!(text(&cfop, "/steps/4/name")), "step pair"),
        (&cfop, "/steps/2/name", json!(text(&cfop, "/steps/1/name")), "step pair"),
        (&cfop, "/steps/5/name", json!("cross white"), "not the method's oll"),
        (&cfop, "/steps/5/name", json!("OLL skip"), "it is no skip"),
        (&cfop, "/steps/1/moves", json!(text(&cfop, "/steps/1/moves") + " z"), "step pair"),
        (&cfop, "/steps/3/length", json!(40), "`length` is 40"),
        (&cfop, "/steps/0/total", json!(40), "`total` is too great"),
        (&cfop, "/solution", json!("R U"), "does not do what the steps do"),
        (&cfop, "/steps", json!([]), "not those of `method`"),
        (&cfop, "/optimal", json!(true), "`optimal` is true"),
        (&fmc, "/steps/0/name", json!(other_axis), "do not reach or keep eo"),
        (&list, "/solutions/1", json!("R U (F)"), "solution 2"),
    ];
    for (record, path, value, cause) in edits {
        let mut edited = record.clone();
        folder.pipe(&edited.to_string(), "verify -").exits(0);
        *edited.pointer_mut(path).unwrap() = value;
        let failure = folder.pipe(&edited.to_string(), "verify -").exits(1).stdout;
        assert!(failure.contains(cause), "{path}: {failure}");
    }
}

#[test]
fn shards_merge_into_any_format_with_a_column_for_each_step() {
    let folder = folder();
    let text = solve(&folder, "fmc").stdout;
    folder.run("solve cubes.txt --method FMC --width 3 --shard 0/2 -o a.jsonl");
    folder.run("solve cubes.txt --method fmc --width 3 --shard 1/2 -o b.csv");
    assert_eq!(folder.run("merge a.jsonl b.csv --format text").exits(0).stdout, text);
    folder.run("merge a.jsonl b.csv -o all.tsv").exits(0);
    folder.run("merge all.tsv -o all.jsonl").exits(0);
    assert!(
        folder
            .read("all.tsv")
            .lines()
            .next()
            .unwrap()
            .ends_with("step4_moves\tstep4_length\tstep4_total")
    );
    let steps = |name| Vec::from_iter(records(&folder.read(name)).into_iter().map(|it| it.steps));
    assert_eq!(steps("all.tsv"), steps("all.jsonl"));
    folder.pipe(&folder.read("all.tsv"), "verify -").exits(0).says("verified 5");
}

#[test]
fn a_run_resumes_from_wherever_it_was_cut() {
    let folder = folder();
    folder.write("cubes.txt", format!("U U'\n{SCRAMBLES}"));
    for name in ["out.txt", "out.csv"] {
        solve(&folder, &format!("eo>dr[max=8] --max-solutions 2 -o {name}"));
        let (whole, run) = (folder.read(name), folder.read(&format!("{name}.run")));
        let without_times = |text: &str| match name {
            "out.csv" => format!(
                "{:?}",
                Vec::from_iter(records(text).into_iter().map(|it| (it.index, it.steps)))
            ),
            _ => text.to_owned(),
        };
        for (end, _) in whole.match_indices('\n').take(7) {
            folder.write(name, &whole[..=end]);
            folder.write(&format!("{name}.run"), &run);
            folder.run(&format!("solve cubes.txt --width 3 --method EO>DR[max=8] --max-solutions 2 -o {name} --resume")).exits(1);
            assert_eq!(without_times(&folder.read(name)), without_times(&whole));
        }
    }
    folder
        .run(
            "solve cubes.txt --width 4 --method eo>dr[max=8] --max-solutions 2 -o out.csv --resume",
        )
        .exits(2)
        .says("--width 3");
}

#[test]
fn a_solved_cubes_empty_solution_does_not_end_its_record_in_text() {
    let folder = Folder::new();
    let command = "solve -s UU' -s R --method eo>dr>htr>fin -o out.txt --resume";
    folder.run(command).exits(0);
    let whole = folder.read("out.txt");
    folder.write("out.txt", &whole[..whole.len() - 1]);
    folder.run(command).exits(0).says("before resuming: solved 1, failed 0");
    assert_eq!(folder.read("out.txt"), whole);
}

#[test]
fn a_sheet_gives_its_own_algorithms_and_names_its_faulty_rows() {
    let folder = Folder::new();
    folder.write(
        "sheet.csv",
        "Case,Setup,Algorithm\nSune,R U2 R' U' R U' R',y L U L' U L U2 L'\nTypo,R,R U R'\n",
    );
    let command = "solve -s LU2L'U'LU'L' --method oll>pll --algs sheet.csv -o out.txt --resume";
    folder
        .run(command)
        .exits(0)
        .says("sheet.csv, line 3: `R U R'` solves no case of OLL or PLL")
        .says("1 of the 57 OLL cases");
    assert!(folder.read("out.txt").starts_with("L U L' U L U2 L' // OLL 27"));
    for sheet in [
        "Case,Setup,Alt alg,My alg\nSune,R U2 R' U' R U' R',R U R' U R U2 R',L U L' U L U2 L'\n",
        "Alg name,Alg 1,Alg 2\nSune,L U L' U L U2 L',R U R' U R U2 R'\n",
        "Case,Algs\nSune,\"L U L' U L U2 L'\nR U R' U R U2 R'\"\n",
        "Case,Algs\nSune,\"L U L' U\nL U2 L'\"\n",
        "Case,Algs\nSune,L U L' U L U2 L' / R U R' U R U2 R'\n",
    ] {
        folder.write("other.csv", sheet);
        let ran = folder.run("solve -s LU2L'U'LU'L' --method oll>pll --algs other.csv").exits(0);
        assert!(ran.stdout.starts_with("L U L' U L U2 L' // OLL 27"), "{sheet}");
    }
    folder.run("solve -s R --method cfop --algs sheet.csv -o sheet.csv --force").exits(2);
    folder.write("sheet.csv", "R U R' U R U2 R'\n");
    folder.run(command).exits(2).says("the flags have changed");
    folder.write("sheet.csv", "R U R'\n");
    folder.run(command).exits(2).says("it has no algorithm for this method; sheet.csv, line 1");
}

#[test]
fn a_single_goals_solutions_say_their_slot_axis_or_place() {
    let folder = Folder::new();
    let variants = |flags: &str| {
        records(&folder.run(&format!("solve --format jsonl {flags}")).exits(0).stdout)
            .remove(0)
            .variants
    };
    assert_eq!(variants("-s FR --goal eo --any-orientation --all").unwrap(), ["eo ud"]);
    assert_eq!(variants("-s RUR'L'U'L --goal xxcross").unwrap(), ["xxcross BL BR"]);
    assert_eq!(variants("-s L --goal roux-block").unwrap(), ["roux-block BL"]);
    assert_eq!(variants("-s R --goal xcross"), None);
    let ran = folder.run("solve -s RUR'L'ULR'UR --goal xcross --colors yellow").exits(0);
    assert_eq!(ran.stdout, "// yellow BL\n");
}

#[test]
fn an_older_files_kept_column_called_method_is_not_a_method() {
    let folder = Folder::new();
    folder.write("solves.csv", "scramble,method\nR U,CFOP\n");
    let results = folder.run("solve solves.csv --keep all --format csv").exits(0).stdout;
    assert_eq!(records(&results)[0].kept("method"), Some("CFOP"));
    folder.pipe(&results, "verify -").exits(0);
}
