//! The kinds of player.

/// Records name an engine by this prefix and its level, so that the terminal and the app agree.
const ENGINE_NAME_PREFIX: &str = "Odwar level ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// A person at this device.
    Person,
    Engine {
        /// From 1 to 8.
        level: u8,
    },
    /// A player whose moves arrive from another device or program.
    Remote,
}

impl Player {
    /// Plays for a seat that has retired from a four-seat game.
    pub const SUBSTITUTE: Player = Player::Engine { level: 3 };

    /// The player that a name in a record denotes.
    pub fn from_name(name: &str) -> Player {
        let level = name.strip_prefix(ENGINE_NAME_PREFIX).and_then(|level| level.parse().ok());
        match level {
            Some(level @ 1..=8) => Player::Engine { level },
            _ => Player::Person,
        }
    }

    pub fn level(self) -> Option<u8> {
        match self {
            Player::Engine { level } => Some(level),
            _ => None,
        }
    }

    pub(crate) fn engine_name(self) -> Option<String> {
        self.level().map(|level| format!("{ENGINE_NAME_PREFIX}{level}"))
    }
}

/// The input that a game needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// A roll of the dice for a local seat.
    Roll,
    /// This player's move.
    Player(Player),
}
