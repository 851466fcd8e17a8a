//! The `odwar-engine` program, which implements UCI and the XBoard protocol.
//!
//! One thread reads lines and another searches. Both send [`Event`]s to the main thread, which owns
//! the protocol's state and writes all output.

mod gui_compatibility;
mod output;
mod parsing;
mod protocol;
mod search_thread;
mod settings;
mod tablebases;
mod uci;
mod xboard;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use clap::Parser;

use crate::parsing::{Input, split_first_word};
use crate::protocol::{Event, Protocol};
use crate::search_thread::SearchThread;
use crate::uci::Uci;
use crate::xboard::XBoard;

/// How long a search may continue after the input has closed, so that short scripts can be piped in.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(1);

/// Odwar's engine for Jetan and chaturanga, for chess GUIs. It speaks XBoard if the first line of
/// its input is "xboard", and UCI otherwise.
#[derive(Parser)]
#[command(name = "odwar-engine", version)]
struct Cli {}

fn main() {
    Cli::parse();
    let (sender, events) = mpsc::channel();
    let Some(first_input) = read_input() else { return };
    let search_sender = sender.clone();
    // Sending fails only during shutdown.
    let search_thread =
        SearchThread::new(move |event| _ = search_sender.send(Event::Search(event)));
    let mut protocol = select_protocol(&first_input, search_thread);
    protocol.handle_event(Event::Input(first_input));

    thread::spawn(move || forward_input(&sender));
    run_event_loop(protocol.as_mut(), &events);
    protocol.flush_responses();
}

fn select_protocol(first_input: &Input, search_thread: SearchThread) -> Box<dyn Protocol> {
    match first_input {
        Input::Line(line) if matches!(split_first_word(line).0, "xboard" | "protover") => {
            Box::new(XBoard::new(search_thread))
        }
        _ => Box::new(Uci::new(search_thread)),
    }
}

/// Reads the next line that is not blank. A read error is treated as the end of the input.
fn read_input() -> Option<Input> {
    std::iter::from_fn(|| parsing::read_line(&mut io::stdin().lock()).ok()?)
        .find(|input| !matches!(input, Input::Line(line) if line.is_empty()))
}

fn forward_input(sender: &Sender<Event>) {
    let inputs = std::iter::from_fn(read_input).map(Event::Input);
    let _ = inputs.chain([Event::InputClosed]).try_for_each(|event| sender.send(event));
}

fn run_event_loop(protocol: &mut dyn Protocol, events: &Receiver<Event>) {
    while !protocol.has_quit() {
        match events.recv() {
            Ok(Event::InputClosed) | Err(_) => break,
            Ok(event) => protocol.handle_event(event),
        }
    }
    let deadline = Instant::now() + SHUTDOWN_TIMEOUT;
    while !protocol.has_quit()
        && protocol.has_pending_move()
        && let Some(timeout) = deadline.checked_duration_since(Instant::now())
        && let Ok(event) = events.recv_timeout(timeout)
    {
        protocol.handle_event(event);
    }
}
