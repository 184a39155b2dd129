//! The puzzles other than the 3x3x3, through the commands that take `--puzzle`.

use crate::support::Folder;

#[test]
fn each_puzzle_has_a_net_in_letters_and_as_pictures() {
    let folder = Folder::new();
    let net = [
        "L L F F F  R  L L L R R",
        "  L L F  R R R  L R R",
        "    L  F F F F F  R",
        "       D D D D D",
        "         D D D",
        "           D",
    ];
    assert_eq!(Vec::from_iter(folder.run("show --puzzle pyram U").exits(0).stdout.lines()), net);
    for (puzzle, polygons) in [("222", 6 + 24), ("pyram", 4 + 36), ("skewb", 6 + 30)] {
        folder.run(&format!("show --puzzle {puzzle} R U -o net.svg")).exits(0);
        assert_eq!(folder.read("net.svg").matches("<polygon").count(), polygons);
    }
    folder.run("show --puzzle skewb R F").exits(2).says("column 3: `F` is not a move");
    let twisted = "show --puzzle 222 UUUU RRRR FFFF DDDD LLLL BBBU";
    folder.run(twisted).exits(0).says("no real cube looks like this: the piece at stickers");
}
