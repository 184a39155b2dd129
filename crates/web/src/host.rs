//! The calls between the module and `site/worker.js`. The clock and the tables have theirs in `tables`.
#![allow(unsafe_code)]

use anyhow::{Context, Result};
use serde_json::Value;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the request, for part 0, or else its bytes.
    fn take(part: u32, into: *mut u8);
    /// Hands over the bytes of one of the [`Message`]s.
    fn give(kind: u32, text: *const u8, length: usize);
}

enum Message {
    Reply,
    Failure,
    News,
}

fn send(kind: Message, text: &[u8]) {
    // SAFETY: the script only reads those bytes, before it returns.
    unsafe { give(kind as u32, text.as_ptr(), text.len()) }
}

fn receive(part: u32, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).context("there is not enough memory for the file")?;
    bytes.resize(length, 0);
    // SAFETY: the script writes the `length` bytes that it announced, before it returns.
    unsafe { take(part, bytes.as_mut_ptr()) };
    Ok(bytes)
}

/// Serves one request, whose two parts have these lengths.
#[unsafe(no_mangle)]
extern "C" fn call(request: usize, bytes: usize) {
    std::panic::set_hook(Box::new(|panic| {
        send(Message::Failure, format!("internal error: {panic}").as_bytes());
    }));
    match receive(0, request).and_then(|request| crate::serve(&request, receive(1, bytes)?)) {
        Ok(reply) => send(Message::Reply, &reply),
        Err(error) => send(Message::Failure, format!("{error:#}").as_bytes()),
    }
}

/// Tells the page what the worker is busy with.
pub fn tell(news: &Value) {
    send(Message::News, news.to_string().as_bytes());
}
