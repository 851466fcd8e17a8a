//! Reads the client's address from a trusted proxy's `X-Forwarded-For` header.

use std::net::{IpAddr, SocketAddr};

/// Returns the last entry, which the proxy added; the client controls the earlier ones. An entry is
/// an address or `address:port`, and an IPv6 address may be in brackets.
pub fn parse_forwarded_for(header: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(header.rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    let without_port = entry.parse().map(|address: SocketAddr| address.ip());
    without_port.or_else(|_| entry.trim_matches(['[', ']']).parse()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn last_entry_is_parsed_with_or_without_a_port() {
        for (header, expected) in [
            ("192.0.2.9, 192.0.2.1", Some("192.0.2.1")),
            ("192.0.2.9,192.0.2.1:4711", Some("192.0.2.1")),
            ("火星, 192.0.2.1", Some("192.0.2.1")),
            ("2001:db8::1", Some("2001:db8::1")),
            ("[2001:db8::1]", Some("2001:db8::1")),
            ("[2001:db8::1]:4711", Some("2001:db8::1")),
            ("192.0.2.9, unknown", None),
            ("", None),
        ] {
            let expected = expected.map(|address| address.parse().unwrap());
            assert_eq!(parse_forwarded_for(header.as_bytes()), expected, "{header}");
        }
    }
}
