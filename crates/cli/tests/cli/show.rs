//! `tripole show`.

use std::{fs::File, io::BufReader};

use crate::support::Folder;

const GRAY_CORNER: &str = "-UUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDXLLLLLLLLBB?BBBBBB";

#[test]
fn a_pipe_gets_letters() {
    let folder = Folder::new();
    let net = folder.run(&format!("show -- {GRAY_CORNER}")).exits(0);
    assert_eq!(net.stdout.lines().next(), Some("       X U U"));
    assert_eq!(net.stdout.lines().nth(3), Some("X L L  F F F  R R R  B B X"));
    assert_eq!(net.stderr, "");
    assert_eq!(folder.pipe("R U\n", "show -").stdout, folder.run("show R U").exits(0).stdout);
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    use crate::terminal::Terminal;

    let folder = Folder::new();
    let mut command = folder.command("show R --scheme blue-top");
    command.env_remove("NO_COLOR").env_remove("CLICOLOR");
    let mut terminal = Terminal::start(command);
    terminal.exits(0);
    let top_centre = terminal.screen().cell(3, 19).unwrap();
    assert_eq!((top_centre.contents(), top_centre.bgcolor()), ("U", vt100::Color::Idx(26)));

    let mut command = folder.command("show R");
    command.env("NO_COLOR", "1");
    assert_eq!(Terminal::start(command).exits(0), folder.run("show R").stdout.trim_end());
}

#[test]
fn the_svg_and_the_png_show_the_same_colours() {
    let folder = Folder::new();
    for file in ["net.svg", "net.PNG"] {
        folder.run(&format!("show RUF --scheme U=#123456 -o{file}")).exits(0);
    }
    let file = BufReader::new(File::open(folder.path("net.PNG")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let svg = folder.read("net.svg");
    assert_eq!(svg.matches("#123456").count(), 9);
    for sticker in svg.lines().filter(|line| line.starts_with("<rect")).skip(6) {
        let values: Vec<&str> = sticker.split('"').skip(1).step_by(2).collect();
        let [x, y] = [0, 1].map(|nth| 2 * (values[nth].parse::<usize>().unwrap() + 15));
        let pixel = &pixels[4 * (y * width + x)..];
        assert_eq!(format!("#{:02x}{:02x}{:02x}", pixel[0], pixel[1], pixel[2]), values[5]);
    }
}

#[test]
fn stickers_that_are_no_cube_are_drawn_with_the_cause() {
    let flipped = "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
    let ran = Folder::new().run(&format!("show {flipped}")).exits(0).says("an edge is flipped");
    assert_eq!(ran.stdout.lines().nth(2), Some("       U F U"));
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::new();
    folder.run("show RQ").exits(2).says("not a move");
    folder.pipe("", "show -").exits(2).says("no cube on standard input");
    folder.run("show R -o net.jpg").exits(2).says(".svg or .png");
    folder.run("show R -o nowhere/net.svg").exits(2).says("nowhere/net.svg");
    folder.run("show R --scheme U=mauve").exits(2).says("\"mauve\" is not a colour");
}
