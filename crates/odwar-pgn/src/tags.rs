//! A record's tags.

use odwar_rules::Seat;

use crate::limits::Limit;
use crate::record::Record;

/// The tag that holds the version of Odwar's conventions.
pub(crate) const FORMAT_TAG: &str = "OdwarFormat";
pub(crate) const FORMAT_VERSION: u32 = 1;

pub(crate) const SEED_TAG: &str = "Seed";
/// The number of initial rolls that did not come from the seed.
pub(crate) const GIVEN_ROLLS_TAG: &str = "GivenThrows";

/// The standard tags that precede the players, with their placeholder values.
const EVENT_TAGS: [(&str, &str); 4] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];

pub(crate) const TWO_PLAYER_TAGS: [&str; 2] = ["White", "Black"];

/// Whether the writer computes the tag from the game, so that the two cannot disagree.
pub(crate) fn is_derived_tag(name: &str) -> bool {
    let derived = ["Result", "Variant", "Rules", "SetUp", "FEN", FORMAT_TAG];
    derived.iter().any(|derived| derived.eq_ignore_ascii_case(name))
}

pub(crate) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-' | '+' | '#')
}

/// A tag that cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TagError {
    #[error("{0:?} cannot name a tag: use letters, digits and _, beginning with a letter or digit")]
    BadName(String),
    #[error("the tag {0} is written from the game itself, and cannot be set")]
    Derived(String),
    /// The reader would reject the record.
    #[error("a record holds at most {0}")]
    TooLarge(Limit),
}

impl Record {
    /// The value of a tag, by its case-insensitive name.
    ///
    /// `White` is the south's player and `Black` the north's, in Jetan too. `Result`, `Variant`,
    /// `Rules`, `SetUp`, `FEN` and `OdwarFormat` are not stored as tags: see [`Record::result`],
    /// [`Record::rules`] and [`Record::start`].
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags()
            .find(|(existing, _)| existing.eq_ignore_ascii_case(name))
            .map(|(_, value)| value)
    }

    /// Every tag's name and value, in the order in which they were read or set.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The name of the tag that holds a seat's player.
    pub fn player_tag(&self, seat: Seat) -> &'static str {
        let side = seat.side().filter(|_| self.rules().variant().is_two_player());
        side.map_or(seat.name(), |side| TWO_PLAYER_TAGS[side.index()])
    }

    /// A seat's player, if the tags name one.
    pub fn player(&self, seat: Seat) -> Option<&str> {
        self.tag(self.player_tag(seat)).filter(|name| is_specified(name))
    }

    /// Sets a tag. Line breaks and other control characters in the value become spaces.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        if name.len().max(value.len()) > Limit::TagBytes.maximum() {
            return Err(TagError::TooLarge(Limit::TagBytes));
        }
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_name_character) {
            return Err(TagError::BadName(name.to_owned()));
        }
        if self.derives_tag(name) {
            return Err(TagError::Derived(name.to_owned()));
        }
        // The reader counts the tags of four players and the two dice tags against the limit.
        let reserved_count = if self.rules().variant().is_two_player() { 0 } else { 6 };
        let max_count = Limit::Tags.maximum() - reserved_count;
        if self.tag(name).is_none()
            && !self.is_in_roster(name)
            && self.extra_tags().count() >= max_count
        {
            return Err(TagError::TooLarge(Limit::Tags));
        }
        self.insert_tag(name, &value.replace(char::is_control, " "));
        Ok(())
    }

    /// Sets a tag without validating it.
    pub(crate) fn insert_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(existing, _)| existing.eq_ignore_ascii_case(name)) {
            Some((_, existing)) => value.clone_into(existing),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    /// Sets `Date` to the UTC date of a Unix time.
    pub fn set_date(&mut self, unix_seconds: u64) {
        let (year, month, day) = to_civil_date(unix_seconds / 86_400);
        self.insert_tag("Date", &format!("{year}.{month:02}.{day:02}"));
    }

    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(existing, _)| !existing.eq_ignore_ascii_case(name));
    }

    /// The tags that every game has before its `Result`, with their placeholder values.
    pub(crate) fn roster(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let players = self.rules().seats().iter().map(|&seat| (self.player_tag(seat), "?"));
        EVENT_TAGS.into_iter().chain(players)
    }

    fn is_in_roster(&self, name: &str) -> bool {
        self.roster().any(|(existing, _)| existing.eq_ignore_ascii_case(name))
    }

    /// The tags that are not in the roster.
    pub(crate) fn extra_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags().filter(|(name, _)| !self.is_in_roster(name))
    }

    /// As [`is_derived_tag`], including the tags of a game with dice.
    pub(crate) fn derives_tag(&self, name: &str) -> bool {
        let is_dice_tag =
            [SEED_TAG, GIVEN_ROLLS_TAG].iter().any(|tag| tag.eq_ignore_ascii_case(name));
        is_derived_tag(name) || (is_dice_tag && self.capabilities().dice)
    }
}

/// Whether a tag is in the standard's roster, and so has one value.
pub(crate) fn is_standard_tag(name: &str) -> bool {
    let mut names = EVENT_TAGS.iter().map(|&(name, _)| name).chain(TWO_PLAYER_TAGS);
    names.any(|existing| existing.eq_ignore_ascii_case(name))
}

/// Whether a tag's value is neither empty nor a placeholder.
pub(crate) fn is_specified(value: &str) -> bool {
    !matches!(value.trim(), "" | "?" | "-")
}

/// The year, month and day that are `days` after 1 January 1970.
fn to_civil_date(mut days: u64) -> (u64, usize, u64) {
    const DAYS_IN_400_YEARS: u64 = 146_097;
    let mut year = 1970 + days / DAYS_IN_400_YEARS * 400;
    days %= DAYS_IN_400_YEARS;
    loop {
        let is_leap = year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
        let lengths = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        for (month, length) in (1..).zip(lengths) {
            if days < length {
                return (year, month, days + 1);
            }
            days -= length;
        }
        year += 1;
    }
}
