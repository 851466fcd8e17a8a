//! Game ids and seat tokens.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};
use sha2::{Digest, Sha256};

/// Uses the operating system's cryptographic generator.
pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of random numbers");
    bytes
}

pub fn random_below(bound: usize) -> usize {
    (u64::from_le_bytes(random()) % bound as u64) as usize
}

/// Knowing the id is enough to watch the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId(#[serde(with = "hex")] [u8; 8]);

impl GameId {
    pub fn random() -> GameId {
        GameId(random())
    }

    pub fn parse(text: &str) -> Option<GameId> {
        hex::FromHex::from_hex(text).ok().map(GameId)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// The secret that holds a seat. It implements neither `Display` nor `Serialize`.
pub struct Token([u8; 16]);

impl<'de> Deserialize<'de> for Token {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Token, D::Error> {
        let create_error = |_| serde::de::Error::custom("a token is 32 hexadecimal digits");
        hex::deserialize(deserializer).map(Token).map_err(create_error)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenHash(#[serde(with = "hex")] [u8; 32]);

impl Token {
    pub fn hash(&self) -> TokenHash {
        TokenHash(Sha256::digest(self.0).into())
    }

    /// The id of the game that this token creates, which makes `create` idempotent.
    pub fn derive_game_id(&self) -> GameId {
        let hash = Sha256::new().chain_update("game").chain_update(self.0).finalize();
        GameId(std::array::from_fn(|index| hash[index]))
    }
}
