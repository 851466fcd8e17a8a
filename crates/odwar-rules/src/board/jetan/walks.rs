//! The walks of all eight pieces under one ruleset.

use std::sync::{Mutex, PoisonError};

use super::walk::Walk;
use crate::definition::VariantOptions;
use crate::move_paths::MovePaths;
use crate::options::JetanOptions;
use crate::variants::jetan;
use crate::{Movement, Side, Variant};

/// The south's walks by kind, then the two below. A board holds these itself, since the options
/// combine in too many ways for each combination to have a table that is never freed.
#[derive(Clone, Copy)]
pub(super) struct Walks([&'static Walk; 10]);

/// The only piece whose walk depends on its side.
const NORTH_PANTHAN: usize = 8;
const PRINCESS_WITHOUT_JUMP: usize = 9;

/// Entries are never freed, since there are only a few dozen distinct movements.
static COMPILED: Mutex<Vec<(Movement, Side, &'static Walk)>> = Mutex::new(Vec::new());

impl Walks {
    pub fn new(options: &JetanOptions) -> Walks {
        let movement = |kind| options.piece_rules(kind).movement;
        let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        Walks(std::array::from_fn(|slot| {
            let (movement, side) = match slot {
                NORTH_PANTHAN => (movement(jetan::PANTHAN), Side::North),
                PRINCESS_WITHOUT_JUMP => (movement(jetan::PRINCESS).without_jump(), Side::South),
                _ => (movement(Variant::Jetan.piece_kinds()[slot]), Side::South),
            };
            let cached = compiled.iter().find(|cached| (cached.0, cached.1) == (movement, side));
            cached.map(|cached| cached.2).unwrap_or_else(|| {
                let walk =
                    Box::leak(Box::new(Walk::compile(MovePaths::get(movement, side.seat()))));
                compiled.push((movement, side, walk));
                walk
            })
        }))
    }

    #[inline(always)]
    pub fn get(&self, side: Side, kind: usize) -> &'static Walk {
        let is_north_panthan = kind == jetan::PANTHAN.index() && side == Side::North;
        self.0[if is_north_panthan { NORTH_PANTHAN } else { kind % 8 }]
    }

    /// The Princess's walk if she could not jump.
    #[inline(always)]
    pub fn princess_without_jump(&self) -> &'static Walk {
        self.0[PRINCESS_WITHOUT_JUMP]
    }
}
