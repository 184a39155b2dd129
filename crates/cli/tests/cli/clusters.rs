//! The scripts that spread a job over machines.

use std::{fs, os::unix::fs::PermissionsExt};

use crate::support::{Folder, Ran, easy_scrambles, records};

/// Runs each job at once, as `sbatch` would in time: an array's script once for each task.
const SBATCH: &str = r#"#!/bin/sh
script=$(cat) last=0
for flag; do case $flag in --array=0-*) last=${flag#*0-} ;; esac; done
for task in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$task bash -c "$script" >&2 || exit; done
echo "7;cluster"
"#;

fn launch(folder: &Folder, script: &str, arguments: &str) -> Ran {
    let scripts = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts");
    folder.shell(&format!("PATH=$PWD:$PATH TRIPOLE=$0 JOBS=2 '{scripts}/{script}' {arguments}"))
}

fn matches_one_run_even_after_losing_work(folder: &Folder, script: &str) {
    folder.write("my {} cubes.txt", easy_scrambles(20) + "R Q\n");
    let whole = folder.shell(r#""$0" solve 'my {} cubes.txt' --max-length 3 --format jsonl"#);
    let arguments = "'my {} cubes.txt' \"it's.jsonl\" 3 --max-length 3";
    launch(folder, script, arguments).exits(0);
    assert_eq!(records(&folder.read("it's.jsonl")), records(&whole.stdout));
    launch(folder, script, arguments).exits(2).says("exists");

    let part = "it's.jsonl.parts/1.jsonl";
    folder.write(part, &folder.read(part)[..700]);
    fs::remove_file(folder.path("it's.jsonl")).unwrap();
    launch(folder, script, arguments).exits(0);
    assert_eq!(records(&folder.read("it's.jsonl")), records(&whole.stdout));

    launch(folder, script, "'my {} cubes.txt' other.jsonl 2 --no-such-flag").says("--no-such-flag");
    assert!(!folder.path("other.jsonl").exists());
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_gives_the_results_of_one_run() {
    matches_one_run_even_after_losing_work(&Folder::new(), "gnu-parallel");
}

#[test]
fn the_slurm_jobs_give_the_results_of_one_run() {
    let folder = Folder::new();
    folder.write("sbatch", SBATCH);
    fs::set_permissions(folder.path("sbatch"), fs::Permissions::from_mode(0o755)).unwrap();
    matches_one_run_even_after_losing_work(&folder, "slurm-array");

    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/slurm-array");
    let given = "PATH=$PWD:$PATH TRIPOLE=echo SLURM_CPUS_PER_TASK=5";
    folder
        .shell(&format!("{given} '{script}' sbatch shown.csv 1"))
        .exits(0)
        .says("--threads 5 --shard 0/1");
}
