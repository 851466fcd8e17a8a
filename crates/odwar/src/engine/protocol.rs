//! The interface between the main loop and a protocol.

use crate::parsing::Input;
use crate::search_thread::SearchEvent;

pub const ENGINE_NAME: &str = concat!("Odwar ", env!("CARGO_PKG_VERSION"));

pub enum Event {
    Input(Input),
    Search(SearchEvent),
    InputClosed,
}

pub trait Protocol {
    fn handle_event(&mut self, event: Event);

    fn has_quit(&self) -> bool;

    /// Whether a search is running that will send a move without a further command.
    fn has_pending_move(&self) -> bool;

    /// Stops searching, and sends the responses that are still pending.
    fn flush_responses(&mut self);
}
