//! The parameters, updates and results of the requests. `messages.d.ts` is generated from them.
//! Their type and field names are the pages' protocol.

/// Declares structs with public camel-case fields.
macro_rules! declare_structs {
    ($derives:tt $(
        $(#[$attribute:meta])*
        struct $name:ident { $($(#[$field_attribute:meta])* $field:ident: $type:ty,)* }
    )*) => {$(
        #[derive $derives]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        $(#[$attribute])*
        pub(crate) struct $name { $($(#[$field_attribute])* pub $field: $type,)* }
    )*};
}

/// Declares structs that can be sent in both directions.
macro_rules! messages {
    ($($structs:tt)*) => {
        declare_structs!((Clone, Debug, serde::Serialize, serde::Deserialize) $($structs)*);
    };
}

/// Declares structs that only the core sends.
macro_rules! replies {
    ($($structs:tt)*) => {
        declare_structs!((serde::Serialize) $($structs)*);
    };
}

/// Declares enums with kebab-case variants.
macro_rules! message_enums {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
        $item
    )*};
}

mod board;
mod engine;
mod game;
mod hints;
mod lab;
mod lessons;
mod rules;
mod saved;
mod setups;
mod tours;

pub(crate) use self::{
    board::*, engine::*, game::*, hints::*, lab::*, lessons::*, rules::*, saved::*, setups::*,
    tours::*,
};

/// The maximum length of a request.
pub const MAX_MESSAGE_BYTES: usize = 16 * 1024 * 1024;
