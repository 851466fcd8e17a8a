// `odwar-engine` without its `main`, and with its output captured. It is included at a target's
// root, because the engine's modules import each other through `crate::`.

#[allow(dead_code)]
#[path = "../../../crates/odwar/src/engine"]
mod engine {
    pub mod gui_compatibility;
    pub mod parsing;
    pub mod protocol;
    pub mod search_thread;
    pub mod settings;
    pub mod tablebases;
    pub mod uci;
    pub mod xboard;
}
use engine::*;

mod output {
    use std::cell::RefCell;

    thread_local!(pub static CAPTURED: RefCell<String> = RefCell::default());

    pub fn send_line(line: impl std::fmt::Display) {
        CAPTURED.with_borrow_mut(|captured| *captured += &format!("{line}\n"));
    }
}

/// Nothing may panic or write a control character, and `probe` must still produce `expected`.
fn run_session<P: protocol::Protocol>(
    create_protocol: fn(search_thread::SearchThread) -> P,
    session: &[u8],
    probe: &str,
    expected: &str,
) {
    let (sender, events) = std::sync::mpsc::channel();
    let mut engine =
        create_protocol(search_thread::SearchThread::new(move |event| _ = sender.send(event)));
    let mut input = &[session, b"\n", probe.as_bytes()].concat()[..];
    while let Ok(Some(line)) = parsing::read_line(&mut input) {
        if matches!(&line, parsing::Input::Line(line) if !line.is_empty() && is_safe_command(line))
        {
            engine.handle_event(protocol::Event::Input(line));
            events.try_iter().for_each(|event| engine.handle_event(protocol::Event::Search(event)));
        }
    }
    engine.flush_responses();
    // Dropping the engine stops the analysis or pondering that may still run.
    drop(engine);
    let captured = output::CAPTURED.take();
    assert!(
        !captured.contains(|character: char| character.is_control() && character != '\n'),
        "{captured:?}"
    );
    assert!(captured.contains(expected), "{captured}");
}

/// Rejects the lines that open a file, or that legitimately take much memory or time.
fn is_safe_command(line: &str) -> bool {
    let line = line.to_lowercase();
    let is_costly =
        ["hash", "threads", "memory", "cores", "perft"].iter().any(|word| line.contains(word));
    let digits: String = line.matches(|character: char| character.is_ascii_digit()).collect();
    let is_small = matches!(&*digits, "" | "0" | "1" | "2");
    !line.contains("evalfile") && !line.contains("path") && (is_small || !is_costly)
}
