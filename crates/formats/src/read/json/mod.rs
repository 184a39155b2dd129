//! JSON documents and JSON Lines, which are both read as a run of values.

mod cstimer;
mod frame;
mod sessions;
mod used;
mod value;
mod walk;

use super::{
    InputFormat, MAX_LINE, Options,
    error::Fault,
    list, looks,
    sink::{About, Sink},
    text::Text,
};
use frame::Frame;
use value::Value;
use walk::{Lessons, Walk};

/// Reads values one after another.
pub struct Json {
    /// Each value has a line to itself, so a broken one harms no other.
    is_lines: bool,
    is_first: bool,
    has_several: bool,
    may_be_other: bool,
    lessons: Lessons,
    /// Why the first value has no cube, which is the file's fault if it proves to be the only one.
    no_cube: Option<Fault>,
}

/// Whether JSON starts on the next line, and not a commutator such as `[[R, U], D]`.
pub fn starts_here(text: &mut Text) -> Result<bool, Fault> {
    let mut opener = None;
    for at in 0..MAX_LINE {
        match (opener, text.peek(at + 1)?.get(at)) {
            (_, Some(b' ' | b'\t')) | (Some(_), Some(b'\r' | b'\n')) => {}
            (None | Some(b'['), Some(&bracket @ (b'[' | b'{'))) => opener = Some(bracket),
            (Some(_), Some(b'"' | b'}' | b']')) => return Ok(true),
            (Some(b'['), Some(b'0'..=b'9' | b'-')) => return is_number_at(at + 1, text),
            _ => break,
        }
    }
    Ok(false)
}

/// Whether a number goes on from `start` to a comma, unlike the `2` of `[2R, U]`.
fn is_number_at(start: usize, text: &mut Text) -> Result<bool, Fault> {
    for at in start..start + 30 {
        match text.peek(at + 1)?.get(at) {
            Some(b'0'..=b'9' | b'.') => {}
            after => return Ok(after == Some(&b',')),
        }
    }
    Ok(false)
}

impl Json {
    pub fn new(options: &Options, may_be_other: bool) -> Json {
        let is_lines = options.format == InputFormat::Jsonl;
        Json {
            is_lines,
            is_first: true,
            has_several: false,
            may_be_other,
            lessons: Lessons::default(),
            no_cube: None,
        }
    }

    /// Reads a value. Returns whether there may be more.
    pub fn step(&mut self, text: &mut Text, sink: &mut Sink) -> Result<bool, Fault> {
        let waiting = text.peek(1)?;
        let gap = waiting.iter().take_while(|byte| b" \t,".contains(byte)).count();
        match waiting.first() {
            None => {
                if let Some(fault) = self.no_cube.take().filter(|_| sink.holds_only_one()) {
                    return Err(fault);
                }
                let kind = if self.has_several { "JSON Lines" } else { "JSON" };
                let place = self.lessons.place.as_deref().unwrap_or("lists");
                sink.account.format = format!("{kind}, {place}");
                return Ok(false);
            }
            Some(_) if gap > 0 => text.consume(gap),
            Some(b'\r' | b'\n') => text.end_line(),
            Some(b'{' | b'[') => {
                let frame = Frame::read(text, self.is_lines)?;
                self.has_several |=
                    !self.is_first || matches!(text.next_in_sight(), Some(b'{' | b'[' | b','));
                self.read(&frame, sink)?;
                sink.last_line = text.line;
                self.is_first = false;
            }
            Some(_) => match text.next_line()? {
                Some(line) if line.text.starts_with('"') => list::List::default().read(line, sink),
                Some(line) if !looks::is_noise(&line.text) => {
                    sink.damaged(About::line(line.number), &line.text, "this is not JSON");
                }
                Some(line) => sink.pass_over_line(line.number, &line.text),
                None => {}
            },
        }
        Ok(true)
    }

    fn read(&mut self, frame: &Frame, sink: &mut Sink) -> Result<(), Fault> {
        // A long first line is a whole document without line breaks.
        let is_record = self.is_lines || frame.lines() == 1 && frame.text.len() < 2000;
        let value = match Value::parse(&frame.text) {
            Ok(value) => value,
            Err(error) => {
                let (line, cause) = frame.explain(&error);
                if !is_record || self.is_first && frame.ends_the_file && !self.is_lines {
                    return Err(Fault::new(cause).at(line));
                }
                self.is_lines = true;
                sink.damaged(About::line(line), frame.text.trim_end(), cause);
                return Ok(());
            }
        };
        self.is_lines |= self.is_first && frame.lines() == 1;
        if Walk::new(frame, &mut self.lessons, sink).all(value, self.has_several)? {
            return Ok(());
        }
        let cause = walk::no_field(value, &sink.options);
        if self.is_first && (self.may_be_other || !is_record) {
            return Err(Fault::no_cubes(cause).at(frame.line));
        }
        self.no_cube = self.is_first.then(|| Fault::no_cubes(cause.clone()).at(frame.line));
        sink.damaged(walk::about(value, frame.line, sink), &frame.text, cause);
        Ok(())
    }
}
