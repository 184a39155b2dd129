//! The state and the drawing, without a terminal.

use std::time::Duration;

use ratatui::{
    Terminal, backend::TestBackend, buffer::Buffer, crossterm::event::KeyCode, style::Color,
};
use tripole_core::{Face, Stickers};
use tripole_draw::{AnimatedMove, Scheme, terminal};

use super::{
    game::{Ending, Game, Mode, Search, Solution},
    input,
    layout::ScreenLayout,
    view,
    worker::News,
};

fn stickers(text: &str) -> Stickers {
    crate::show::read(text, Default::default()).unwrap().0
}

fn game(start: &str, keys: &str) -> Game {
    let mut game = Game::new(stickers(start), Scheme::default(), 1);
    press(&mut game, keys);
    game
}

fn press(game: &mut Game, keys: &str) {
    for key in keys.chars() {
        let code = match key {
            '\n' => KeyCode::Enter,
            '\x1b' => KeyCode::Esc,
            '←' => KeyCode::Left,
            '→' => KeyCode::Right,
            '↑' => KeyCode::Up,
            '↓' => KeyCode::Down,
            _ => KeyCode::Char(key),
        };
        input::key(game, code.into());
    }
}

fn drawn(game: &Game, width: u16, height: u16, coloured: bool) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| view::draw(frame, game, coloured)).unwrap().buffer.clone()
}

fn text(buffer: &Buffer) -> String {
    buffer.content().iter().map(|cell| cell.symbol()).collect()
}

#[track_caller]
fn assert_shows(game: &Game, expected: &str) {
    let screen = text(&drawn(game, 80, 24, true));
    assert!(screen.contains(expected), "no {expected:?} in {screen}");
}

#[test]
fn keys_make_all_eighteen_turns() {
    for face in Face::ALL.map(|face| face.to_string()) {
        let key = face.to_lowercase();
        for (keys, suffix) in
            [(key.clone(), ""), (face.clone(), "'"), (key.clone() + "2", "2"), (key + "'", "'")]
        {
            let (game, name) = (game("", &keys), format!("{face}{suffix}"));
            assert_eq!(game.board.facelets(), stickers(&name));
            assert_eq!(game.board.turns(), [name]);
        }
    }
}

#[test]
fn typed_moves_may_move_the_centres_and_hold_menu_keys() {
    let game = game("", "\nx r U M'\n");
    assert_eq!(game.board.facelets(), stickers("x r U M'"));
    assert_ne!(game.board.centre(Face::U), Some(Face::U));
}

#[test]
fn a_mistyped_move_stays_in_the_prompt() {
    let game = game("", "\nR Q\n");
    assert_shows(&game, "Moves: R Q");
    assert_shows(&game, "`Q` is not a move");
    assert!(game.board.is_solved());
}

#[test]
fn pasted_text_is_not_taken_for_keys() {
    let mut game = game("", "e");
    input::paste(&mut game, "R // quit\rU\x1b");
    press(&mut game, "\n");
    assert_eq!((game.board.facelets(), game.ending), (stickers("R U"), None));
}

#[test]
fn undo_takes_back_turns_scrambles_painting_and_resets() {
    let mut game = game("F", "rnecx");
    assert!(game.board.is_solved());
    press(&mut game, "zz");
    assert!(game.board.facelets().to_cube().is_ok() && !game.board.is_solved());
    press(&mut game, "zzz");
    assert_eq!(game.board.facelets(), stickers("F"));
    assert_shows(&game, "nothing to undo");
}

#[test]
fn a_cube_can_be_typed_in_sticker_by_sticker() {
    let wanted = stickers("R U F' D2");
    let digits: String = wanted.0.iter().map(|face| (b'1' + face.unwrap() as u8) as char).collect();
    let mut game = game("", "ec");
    press(&mut game, &digits[..53]);
    assert_shows(&game, "Still missing: 1 ");
    press(&mut game, &digits[53..]);
    assert_eq!(game.board.facelets(), wanted);
    assert_shows(&game, "Complete");
}

#[test]
fn painting_says_what_is_impossible() {
    assert_shows(&game("", "ecu→→→↓↓→4f→1"), "no edge is yellow-white, as the one at UF is");
    assert_shows(&game("", "e7f→1"), "no edge is white-white");
    assert_shows(&game("", "ef→2"), "the white-red edge is at both UR and UF. 10 stickers are red");
    assert_shows(&game("", "ef→↑3f→1"), "an edge is flipped");
    assert_shows(&game("", "e→↓2"), "A centre keeps its colour");
}

#[test]
fn an_impossible_painting_is_not_searched_but_can_be_taken_up_again() {
    let left = game("", "e2sfq");
    assert_eq!((left.request(), left.ending), (None, Some(Ending::Quit)));
    let again = game(&left.board.facelets().to_string(), "");
    assert_eq!((again.board.stickers(), again.mode), (left.board.stickers(), Mode::SetUp));
}

#[test]
fn clicks_land_on_what_is_drawn_there() {
    let mut game = game("", "");
    let buffer = drawn(&game, 101, 37, true);
    let layout = ScreenLayout::fit(buffer.area).unwrap();
    let click_on = |game: &mut Game, words: &str| {
        let screen = text(&drawn(game, 101, 37, true));
        let (x, y) = buffer.pos_of(screen[..screen.find(words).unwrap()].chars().count());
        input::click(game, layout.target_at(x, y).unwrap());
    };
    click_on(&mut game, "Set up cube");
    click_on(&mut game, "orange");
    let (x, y) = terminal::label_spot(20);
    let (x, y) = (layout.net.x + x as u16, layout.net.y + y as u16);
    input::click(&mut game, layout.target_at(x, y).unwrap());
    assert_eq!(game.board.stickers().0[20], Some(Face::L));
    assert_eq!(drawn(&game, 101, 37, true)[(x, y)].bg, Color::Indexed(208));
}

#[test]
fn a_search_shows_its_progress_and_ends_with_a_cancel_or_a_turn() {
    let mut game = game("R U", "so");
    assert!(game.request().unwrap().optimal);
    game.hear(News::Building(Some("3 MB in here".to_owned())));
    game.hear(News::Built(0.25));
    assert_shows(&game, "25% of 3 MB in here");
    game.hear(News::Building(None));
    game.hear(News::Depth(17));
    assert_shows(&game, "depth 17");
    press(&mut game, "\x1b");
    assert_eq!(game.request(), None);
    press(&mut game, "fpr");
    assert_eq!(game.request(), None);
    press(&mut game, "sf");
    game.hear(News::Ended(Err(tripole_solve::Error::Resources("no memory".to_owned()))));
    assert_shows(&game, "Not solved: no memory");
}

#[test]
fn the_best_solution_stays_while_a_shorter_one_is_sought_and_after_a_cancel() {
    let mut game = game("R U F", "s");
    let steps = AnimatedMove::all("F' U' R2 R").unwrap();
    game.search = Search::Found(Solution { steps, made: 0, optimal: false, time: Duration::ZERO });
    press(&mut game, "→o");
    assert!(game.request().unwrap().optimal);
    assert_shows(&game, "Best so far: 3 moves");
    assert_shows(&game, "U'  R2  R");
    press(&mut game, "\x1b");
    assert_shows(&game, "Step 0 of 3");
    press(&mut game, "o↓");
    assert_eq!((game.request(), game.board.facelets()), (None, stickers("")));
}

#[test]
fn a_key_goes_through_the_named_goals_and_the_search_is_for_the_one_shown() {
    let mut game = game("R U F", "sgf");
    assert_eq!(game.request().unwrap().goal.as_deref(), Some("cross"));
    assert_shows(&game, "Goal: cross");
    press(&mut game, "G");
    assert_eq!((game.request(), &game.goal), (None, &None));
}

#[test]
fn a_solution_is_stepped_through_both_ways() {
    let mut game = game("M U r'", "s");
    let steps = AnimatedMove::all("r U' M'").unwrap();
    game.search = Search::Found(Solution { steps, made: 0, optimal: false, time: Duration::ZERO });
    press(&mut game, "←→→←");
    assert_eq!(game.board.facelets(), stickers("M U"));
    assert_shows(&game, "Step 1 of 3");
    press(&mut game, "↓→");
    assert_shows(&game, "The cube is solved.");
    press(&mut game, "↑");
    assert_eq!(*game.board.stickers(), stickers("M U r'"));
}

#[test]
fn every_mode_shows_its_keys_at_80_by_24_and_survives_any_size() {
    for (keys, last_key) in
        [("p", "undo"), ("e", "pick and paint"), ("s", "first, last step"), ("\n", "Esc")]
    {
        let game = game("R", keys);
        assert_shows(&game, last_key);
        assert_shows(&game, "q Quit");
        for (width, height) in [(0, 0), (1, 1), (79, 24), (80, 23), (300, 100)] {
            let asks_for_room = text(&drawn(&game, width, height, true)).contains("80 by 24");
            assert_eq!(asks_for_room, (79..=80).contains(&width));
        }
    }
}

#[test]
fn without_colour_the_stickers_are_letters() {
    let screen = text(&drawn(&game("F", ""), 80, 24, false));
    assert!(screen.contains("L   L   D    F   F   F    U   R   R    B   B   B"), "{screen}");
}
