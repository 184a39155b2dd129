//! The files of timers that no guess could read, each known by its signature.

pub mod cstimer;
pub mod cubedesk;
pub mod twisty_timer;
