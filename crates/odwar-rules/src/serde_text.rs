//! Serde implementations for the values that are serialized as text.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Move, PieceKind, Rules, Square, Variant};

macro_rules! impl_serde {
    ($($name:ty),+; $format:expr, $parse:expr) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&$format(*self))
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )+};
}

impl_serde!(Square, Move, Rules; std::convert::identity, str::parse::<Self>);
impl_serde!(Variant; Variant::id, |id| Variant::from_id(id).ok_or("no game has that name"));
impl_serde!(PieceKind; PieceKind::id, |id| PieceKind::from_id(id).ok_or("no piece has that name"));
