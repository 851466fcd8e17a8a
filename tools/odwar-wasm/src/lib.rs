//! Odwar's message interface as a WebAssembly module. `js/core/worker.js` in the pages is its host.
//!
//! Only text and numbers cross the boundary, so it needs no generated bindings.

#![cfg(target_arch = "wasm32")]

use std::time::Duration;

use odwar_api::{EnginePool, HandlerSet, Message, Transport};

const HANDLERS: HandlerSet =
    if cfg!(feature = "rare") { HandlerSet::RARE } else { HandlerSet::COMMON };

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Writes the message or file, whose length was given, at this address.
    fn receive(start: *mut u8);
    /// Passes a reply in UTF-8 to the page.
    fn send(start: *const u8, length: usize);
    /// The milliseconds since the page made the request.
    safe fn elapsed() -> f64;
    /// 1 if the page has stopped the request, and otherwise 0.
    safe fn is_stopped() -> u32;
    /// Selects the network of the game with this UTF-8 id for `receive`, and returns its length. If
    /// the worker must first fetch it, this instance is dropped and the request runs in a new one.
    fn network(id_start: *const u8, id_length: usize) -> usize;
}

struct WorkerTransport;

impl Transport for WorkerTransport {
    fn send_reply(&self, reply: String) {
        // SAFETY: the worker only reads these bytes, and only during the call.
        unsafe { send(reply.as_ptr(), reply.len()) }
    }

    fn elapsed(&self) -> Duration {
        // The page's clock and the worker's may differ a little, either way.
        Duration::try_from_secs_f64(elapsed() / 1000.0).unwrap_or_default()
    }

    fn is_cancelled(&self) -> bool {
        is_stopped() != 0
    }

    fn engine_pool(&self) -> Option<&EnginePool> {
        static POOL: EnginePool = EnginePool::new();
        Some(&POOL)
    }
}

/// Copies the worker's pending message or file, which has `length` bytes.
fn receive_bytes(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the worker writes exactly `length` bytes.
    unsafe { receive(bytes.as_mut_ptr()) };
    bytes
}

/// The result of [`run`]. `worker.js` has the same values.
#[repr(u32)]
pub enum RunStatus {
    /// All its replies have been sent.
    Answered = 0,
    /// It is a search, which must run in a worker that may block.
    IsSearch = 1,
    /// It is for the other module.
    IsRare = 2,
}

/// Answers one message of `length` bytes, unless it is a search and `may_search` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn run(length: usize, may_search: u32) -> RunStatus {
    odwar_search::network::set_loader(|variant| {
        // SAFETY: the worker only reads these bytes, and only during the call.
        receive_bytes(unsafe { network(variant.id().as_ptr(), variant.id().len()) })
    });
    match Message::parse_with(&String::from_utf8_lossy(&receive_bytes(length)), &[HANDLERS]) {
        Ok(Message::Request(request)) if request.is_search() && may_search == 0 => {
            return RunStatus::IsSearch;
        }
        Ok(Message::Request(request)) => request.run(&WorkerTransport),
        Err(_) if !cfg!(feature = "rare") => return RunStatus::IsRare,
        Ok(Message::Invalid(reply)) | Err(reply) => WorkerTransport.send_reply(reply),
        // The worker itself handles these, through `is_stopped`.
        Ok(Message::Stop(_)) => {}
    }
    RunStatus::Answered
}
