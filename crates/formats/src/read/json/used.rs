//! Making sure that no cube in a JSON value is passed over in silence.

use super::{frame::Frame, value::Value};
use crate::read::{account::brief, sink::Sink};

/// Where the values that have been used start and end in their frame.
#[derive(Default)]
pub struct Used(Vec<[u32; 2]>);

impl Used {
    pub fn add(&mut self, value: Value, frame: &Frame) {
        let start = frame.offset_of(value.0);
        self.0.push([start as u32, (start + value.0.len()) as u32]);
    }

    /// Tells of every string that holds a cube and has not been used, whatever the shape around it.
    pub fn report_the_rest(mut self, frame: &Frame, sink: &mut Sink) {
        self.0.sort_unstable();
        let (text, mut from) = (&frame.text, 0);
        for &[start, end] in self.0.iter().chain([&[text.len() as u32; 2]]) {
            let mut key = Value("\"\"");
            for (string, is_key) in Value::strings(&text[from..from.max(start as usize)]) {
                let place = || match key.text() {
                    name if is_key || name.is_empty() => ("keys and lists".to_owned(), ""),
                    name => (format!("field {}", brief(&name)), "; --column chooses the field"),
                };
                if string.0.len() > 5 {
                    sink.pass_over(frame.line_of(string.0), &string.text(), place);
                }
                key = if is_key { string } else { key };
            }
            from = from.max(end as usize);
        }
    }
}
