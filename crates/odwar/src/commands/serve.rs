//! `odwar serve`: serves the browser app on the loopback interface.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};

use anyhow::Context;
use odwar_rules::Position;
use odwar_tables::{Material, TablebaseDirectory, Tables};

use super::data_directory::get_data_directory;
use super::progress::print_progress;

/// Fixed, because the browser's storage is separate for each port.
const DEFAULT_PORT: u16 = 19220;
/// The ports after [`DEFAULT_PORT`] are tried in order, so that the fallback is stable too.
const FALLBACK_PORT_COUNT: u16 = 9;

#[derive(clap::Args, Default)]
pub struct Args {
    /// The port to listen on; 0 takes any free one. The browser keeps saved games apart for each
    /// port [default: 19220]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let listener = match args.port {
        Some(port) => bind(port).with_context(|| {
            format!("cannot listen on port {port}; name another with --port, or 0 for any free one")
        })?,
        None => bind_with_fallback(DEFAULT_PORT).context("cannot listen on 127.0.0.1")?,
    };
    let port = listener.local_addr()?.port();
    let mut address = format!("http://127.0.0.1:{port}/");
    writeln!(io::stdout(), "{address}")?;
    if args.port.is_none() && port != DEFAULT_PORT {
        print_progress(format!(
            "Port {DEFAULT_PORT} is taken, perhaps by another Odwar, so this one uses {port}.\n\
             The browser keeps saved games apart for each port: those saved at \
             http://127.0.0.1:{DEFAULT_PORT}/ are safe, but do not show here."
        ));
        address += &format!("?usual-port={DEFAULT_PORT}");
    }
    print_progress("Odwar is running at that address. Press Ctrl-C to stop it.");
    if !args.no_open {
        std::thread::spawn(move || open_browser(&address));
    }
    odwar_web::set_tablebase_loader(open_tablebases, report_table_error);
    Ok(odwar_web::serve(listener)?)
}

/// Opens the tablebases in the default directory of `odwar tables build`.
fn open_tablebases(position: &Position) -> Option<Tables> {
    odwar_tables::check_support(position.rules()).ok()?;
    let directory = TablebaseDirectory::new(position.rules(), get_data_directory("tables")?);
    directory.open(&[Material::from_position(position)]).inspect_err(report_table_error).ok()
}

fn report_table_error(error: &odwar_tables::Error) {
    print_progress(format!("The stored tables are not used: {error}."));
}

fn bind(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

fn bind_with_fallback(first_port: u16) -> io::Result<TcpListener> {
    let mut ports = first_port..=first_port.saturating_add(FALLBACK_PORT_COUNT);
    ports.find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok)
}

fn open_browser(address: &str) {
    // Without a display, the fallback would be a text browser, which cannot run the app.
    let has_display = cfg!(any(windows, target_os = "macos"))
        || ["BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if !has_display || webbrowser::open(address).is_err() {
        print_progress(
            "No browser could be opened: open the address yourself, or run `odwar play`.",
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn port_in_use_falls_back_to_another_loopback_port() {
        let listener = bind(0).unwrap();
        let port = listener.local_addr().unwrap().port();
        let address = bind_with_fallback(port).unwrap().local_addr().unwrap();
        assert_ne!(address.port(), port);
        assert!(address.ip().is_loopback());
    }
}
