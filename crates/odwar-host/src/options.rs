//! The command line.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroU32;
use std::path::PathBuf;

use url::Url;

/// The options of `odwar host`.
#[derive(clap::Args, Clone, Debug)]
pub struct Options {
    /// Where to listen: 0.0.0.0:19230 for a whole network, or 127.0.0.1:19230 behind a proxy.
    /// Port 0 takes any free one
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = parse_address)]
    #[arg(required_unless_present = "backup")]
    pub(crate) listen: Option<SocketAddr>,
    /// The directory that holds the games; it is created if it is missing
    #[arg(long, value_name = "DIR")]
    pub(crate) data: PathBuf,
    /// The address at which visitors find the host, if a proxy is in front of it
    #[arg(long, value_name = "URL", value_parser = parse_public_url)]
    pub(crate) public_url: Option<Url>,
    /// Serve this static site's pages, so that visitors' searches run in their own browsers
    #[arg(long, value_name = "DIR")]
    pub(crate) site: Option<PathBuf>,
    /// Read clients' addresses from the X-Forwarded-For of the proxy at this IP address, such as
    /// 127.0.0.1; repeat it for several proxies
    #[arg(long, value_name = "ADDRESS")]
    pub(crate) trust_proxy: Vec<IpAddr>,
    /// Delete a game after this many days in which nothing has happened in it
    #[arg(long, value_name = "N", default_value = "365")]
    pub(crate) keep_days: NonZeroU32,
    /// Copy the games to this new file and exit; a host may be running meanwhile
    #[arg(long, value_name = "FILE", conflicts_with = "listen")]
    pub(crate) backup: Option<PathBuf>,

    /// Open WebSockets; a page has two, or one with --site
    #[arg(long, value_name = "N", default_value = "10000", help_heading = "Limits in all")]
    pub(crate) max_connections: NonZeroU32,
    /// Unfinished games and invitations
    #[arg(long, value_name = "N", default_value = "10000", help_heading = "Limits in all")]
    pub(crate) max_games: NonZeroU32,
    /// Live messages a second
    #[arg(long, value_name = "N", default_value = "10000", help_heading = "Limits in all")]
    pub(crate) max_rate: NonZeroU32,

    /// Open WebSockets
    #[arg(long, value_name = "N", default_value = "128", help_heading = PER_CLIENT_HEADING)]
    pub(crate) client_connections: NonZeroU32,
    /// Unfinished games and invitations that it has made
    #[arg(long, value_name = "N", default_value = "100", help_heading = PER_CLIENT_HEADING)]
    pub(crate) client_games: NonZeroU32,
    /// Live messages a second, and as many on the app's own socket
    #[arg(long, value_name = "N", default_value = "100", help_heading = PER_CLIENT_HEADING)]
    pub(crate) client_rate: NonZeroU32,
}

const PER_CLIENT_HEADING: &str = "Limits for each client's address";

fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().map_err(|error| error.to_string());
    let first = found.and_then(|mut all| all.next().ok_or_else(|| "it has no address".to_owned()));
    first.map_err(|cause| format!("{cause}; write it as in 0.0.0.0:19230"))
}

/// Adds a trailing slash, because links are built by appending to the URL.
fn parse_public_url(text: &str) -> Result<Url, String> {
    let example = "write it as in https://example.org/odwar/";
    let mut url = Url::parse(text).map_err(|error| format!("{error}; {example}"))?;
    let has_extras = url.query().is_some() || url.fragment().is_some() || url.username() != "";
    if !matches!(url.scheme(), "http" | "https") || has_extras {
        return Err(format!("it must be http or https, with only a host and a path; {example}"));
    }
    url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
    Ok(url)
}
