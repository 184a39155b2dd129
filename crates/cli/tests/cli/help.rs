//! Help, the man page and completions.

use crate::support::Folder;

/// Every command's words and help, found by reading the help as a user would.
fn helps(folder: &Folder, words: &str) -> Vec<(String, String)> {
    let help = folder.run(&format!("{words} --help")).exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = listed.filter_map(|line| line.split_whitespace().next());
    let under = names.filter(|name| *name != "help");
    let under: Vec<_> = under.flat_map(|name| helps(folder, &format!("{words} {name}"))).collect();
    [(words.to_owned(), help)].into_iter().chain(under).collect()
}

#[test]
#[cfg(unix)]
fn every_help_leads_with_examples_that_run() {
    let folder = Folder::new();
    folder.write("cubes.txt", crate::support::easy_scrambles(4));
    folder.run("solve cubes.txt -o results.jsonl").exits(0);
    for (words, help) in helps(&folder, "") {
        let (opening, _) = help.split_once("Usage:").unwrap();
        let (_, examples) = opening.split_once("Examples:\n").expect(&help);
        assert!(examples.contains(&format!("tripole{words}")), "{help}");
        // Other tests are using the shared tables.
        let tables = if words.starts_with(" tables") { "TRIPOLE_TABLES=own;" } else { "" };
        for example in examples.trim().lines().map(str::trim) {
            let ran = folder.shell(&format!("PATH=${{0%/*}}:$PATH; {tables} {example}"));
            if example.starts_with("tripole play") {
                ran.says("needs a terminal");
            } else {
                assert_eq!(ran.code, Some(0), "{example}: {}", ran.stderr);
            }
        }
    }
}

#[test]
fn the_man_page_has_every_command_with_its_flags() {
    let folder = Folder::new();
    let page = folder.run("man").exits(0).stdout.replace("\\-", "-");
    for (words, help) in &helps(&folder, "")[1..] {
        assert!(page.contains(&format!(".SS \"tripole{words}\"")), "{words}");
        let flags = help.lines().filter_map(|line| line.strip_prefix("      --"));
        for flag in flags.filter_map(|line| line.split_whitespace().next()) {
            assert!(page.contains(&format!("--{flag}")), "{flag}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_a_flag() {
    let folder = Folder::new();
    folder.write("tripole.bash", folder.run("completions bash").exits(0).stdout);
    let typing = "COMP_WORDS=(tripole solve --optim); COMP_CWORD=2; _tripole tripole --optim solve";
    let script = format!("bash -c '. ./tripole.bash; {typing}; echo $COMPREPLY'");
    assert_eq!(folder.shell(&script).exits(0).stdout, "--optimal\n");
}

#[test]
fn the_powershell_completions_can_go_at_the_end_of_a_profile() {
    let script = Folder::new().run("completions powershell").exits(0).stdout;
    assert!(!script.contains("using namespace") && script.contains("Register-ArgumentCompleter"));
    assert!(!script.contains("[Completion") && !script.contains("[StringConstant"));
}
