//! `tripole play`, driven in a pseudo-terminal.

use rustix::process::Signal;

use crate::{support::Folder, terminal::Terminal};

const SUPERFLIP: &str = "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

fn play(folder: &Folder, words: &str) -> Terminal {
    let mut command = folder.command(&format!("play {words}"));
    command.env_remove("NO_COLOR");
    let mut terminal = Terminal::start(command);
    terminal.shows("q Quit");
    terminal
}

fn facelets(scramble: &str) -> String {
    scramble.parse::<tripole::Cube>().unwrap().facelets()
}

#[test]
fn quitting_prints_the_cube_that_keys_and_notation_made() {
    let folder = Folder::new();
    let mut terminal = play(&folder, "F");
    terminal.press("rUd2bz\rM x\r").shows("5 turns");
    assert_eq!(terminal.press("q").exits(0), facelets("F R U' D2 M x"));
}

#[test]
fn a_painting_by_mouse_outlives_the_game() {
    let folder = Folder::new();
    let mut terminal = play(&folder, "");
    terminal.click(24, 0).shows("Complete").click(62, 5).click(16, 3);
    let left = terminal.shows("Impossible").press("q").exits(0);
    assert_eq!(left, facelets("").replacen('U', "R", 1));
    assert_eq!(
        play(&folder, &left).shows("no corner is red-orange-blue").press("q").exits(0),
        left
    );
}

#[test]
fn a_solution_is_found_and_stepped_through() {
    let folder = Folder::new();
    let mut terminal = play(&folder, "RUF");
    terminal.press("sf").shows("3 moves, optimal");
    terminal.press(&RIGHT.repeat(3)).shows("The cube is solved.").press(LEFT).shows("Step 2 of 3");
    assert_eq!(terminal.press("q").exits(0), facelets("R"));
}

#[test]
fn a_cancelled_search_makes_way_for_the_next() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &format!("-j1 {SUPERFLIP}"));
    terminal.press("so").shows("Solving optimally").press("c").shows("cancelled");
    terminal.press("xprsf").shows("1 move, optimal").press("q").exits(0);
}

#[test]
fn ctrl_c_and_signals_give_the_terminal_back() {
    let folder = Folder::new();
    assert_eq!(play(&folder, "R").press("\x03").exits(130), facelets("R"));
    assert_eq!(play(&folder, "U").signal(Signal::TERM).exits(130), facelets("U"));
}

#[test]
fn a_resize_loses_nothing() {
    let folder = Folder::new();
    let mut terminal = play(&folder, "");
    terminal.press("r").shows("1 turn").resize(60, 10).shows("at least 80 by 24");
    assert_eq!(terminal.resize(120, 40).shows("1 turn").press("q").exits(0), facelets("R"));
}

#[test]
fn the_cube_can_be_redirected_to_a_file() {
    let folder = Folder::new();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "\"$0\" play > \"$1\"", crate::support::BINARY]).arg(folder.path("cube.txt"));
    assert_eq!(Terminal::start(shell).shows("q Quit").press("rq").exits(0), "");
    assert_eq!(folder.read("cube.txt").trim_end(), facelets("R"));
}

#[test]
fn without_a_terminal_it_says_so() {
    assert_eq!(Folder::new().run("play").exits(2).says("needs a terminal").stdout, "");
}
