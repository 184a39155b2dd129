//! The binary in a pseudo-terminal, and the screen that a user would see.

use std::{
    fs::File,
    io::{Read, Write},
    os::unix::process::CommandExt,
    process::{Child, Command},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    io::{FdFlags, fcntl_setfd},
    process::{self, Pid, Signal},
    pty::{self, OpenptFlags},
    termios::{self, LocalModes, Winsize},
};

/// Long enough to build a table on a busy machine. Only a failing test waits for it.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Terminal {
    child: Child,
    master: File,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    /// Starts `command` in a terminal of 80 by 24.
    #[allow(unsafe_code)]
    pub fn start(mut command: Command) -> Terminal {
        let master = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        fcntl_setfd(&master, FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(pty::ptsname(&master, []).unwrap(), flags, Mode::empty());
        let slave = slave.unwrap();
        set_size(&master, 80, 24);
        let end = || slave.try_clone().unwrap();
        command.stdin(end()).stdout(end()).stderr(end()).env("TERM", "xterm-256color");
        let control = move || Ok(process::setsid().and_then(|_| process::ioctl_tiocsctty(&slave))?);
        // SAFETY: `control` makes two system calls and neither allocates nor locks, so it may run
        // between fork and exec.
        let child = unsafe { command.pre_exec(control) }.spawn().unwrap();

        let (mut reader, (sender, output)) = (master.try_clone().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).ok();
            }
        });
        Terminal { child, master, output, parser: vt100::Parser::new(cells(24), cells(80), 0) }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Terminal {
        self.master.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clicks on a cell, counted from 0.
    pub fn click(&mut self, column: u16, row: u16) -> &mut Terminal {
        let (column, row) = (column + 1, row + 1);
        self.press(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Terminal {
        self.parser.screen_mut().set_size(cells(rows), cells(columns));
        set_size(&self.master, columns, rows);
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Terminal {
        process::kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// Waits until the screen shows `words`.
    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Terminal {
        while !self.screen().contents().contains(words) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("no {words:?} in:\n{}", self.screen().contents());
            };
            self.parser.process(&bytes);
        }
        self
    }

    /// Waits for the end, checks that the terminal is as it was, and returns the text left on it.
    #[track_caller]
    pub fn exits(&mut self, code: i32) -> String {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        assert_eq!(self.child.wait().unwrap().code(), Some(code));
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = termios::tcgetattr(&self.master).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO));
        screen.contents()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn cells(count: u16) -> std::num::NonZeroU16 {
    count.try_into().unwrap()
}

fn set_size(master: &File, ws_col: u16, ws_row: u16) {
    termios::tcsetwinsize(master, Winsize { ws_col, ws_row, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
}
