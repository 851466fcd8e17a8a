//! The built-in networks.

use std::sync::OnceLock;

use odwar_rules::Variant;

use super::file::Network;

/// The file of each game that has a network, by the game's id.
const FILES: [(&str, &[u8]); 2] = [
    ("jetan", include_bytes!("../../networks/jetan.nn")),
    ("chaturanga", include_bytes!("../../networks/chaturanga.nn")),
];

static LOADER: OnceLock<fn(Variant) -> Vec<u8>> = OnceLock::new();

/// Sets the function that returns a game's network file on first use, in a build with
/// `--cfg odwar_supplied_networks`. The static site uses it to download networks lazily.
pub fn set_loader(loader: fn(Variant) -> Vec<u8>) {
    LOADER.get_or_init(|| loader);
}

fn load_network(variant: Variant) -> Option<Network> {
    if cfg!(odwar_supplied_networks) {
        return Network::from_bytes(&LOADER.get()?(variant)).ok();
    }
    Network::from_bytes(FILES.iter().find(|(id, _)| *id == variant.id())?.1).ok()
}

impl Network {
    /// Returns `None` for a game without the `network` capability.
    pub fn get_built_in(variant: Variant) -> Option<&'static Network> {
        static NETWORKS: [OnceLock<Network>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let load = || load_network(variant).expect("the built-in network is valid");
        variant.capabilities().network.then(|| NETWORKS[variant as usize].get_or_init(load))
    }
}
