//! The server's keymap: the symbols of each key, for each layout and set of modifiers.

use engine::{KeyCap, KeyboardLayout};
use x11rb::connection::Connection;
use x11rb::protocol::xkb::{ConnectionExt as _, KeySymMap, KeyType, MapPart};
use x11rb::protocol::xproto::{Keycode, Keysym};

use super::{Fallible, KEYBOARD, dead_keys};
use crate::window::system::scan_codes;

/// X11's code for a key is its scan code plus this.
const FIRST_CODE: u8 = 8;
/// An event's state holds the modifiers in its low byte, and the layout from this bit on.
const GROUP_BIT: u16 = 13;
const GROUPS: u8 = 4;
const SHIFT: u16 = 1;

pub fn position(code: Keycode) -> Option<char> {
    let key = scan_codes().find(|(_, scan)| scan + FIRST_CODE == code);
    key.map(|(position, _)| position)
}

pub struct Keymap {
    types: Vec<KeyType>,
    first: Keycode,
    keys: Vec<KeySymMap>,
}

impl Keymap {
    pub fn read(server: &impl Connection) -> Fallible<Self> {
        let whole = MapPart::KEY_TYPES | MapPart::KEY_SYMS;
        let no_part = MapPart::default();
        #[rustfmt::skip]
        let asked = server.xkb_get_map(
            KEYBOARD, whole, no_part, 0, 0, 0, 0, 0, 0, 0, 0, Default::default(), 0, 0, 0, 0, 0, 0,
        );
        let reply = asked?.reply()?;
        Ok(Self {
            types: reply.map.types_rtrn.unwrap_or_default(),
            first: reply.first_key_sym,
            keys: reply.map.syms_rtrn.unwrap_or_default(),
        })
    }

    /// The symbol of a key pressed in an event's `state`.
    pub fn symbol(&self, code: Keycode, state: u16) -> Option<Keysym> {
        let key = self.keys.get(usize::from(code.checked_sub(self.first)?))?;
        let group = (state >> GROUP_BIT).checked_rem(u16::from(key.group_info & 0x0f))?;
        let group = usize::from(group);
        let kind = self.types.get(usize::from(*key.kt_index.get(group)?))?;
        let modifiers = state & u16::from(kind.mods_mask);
        let mut entries = kind.map.iter().filter(|entry| entry.active);
        let entry = entries.find(|entry| u16::from(entry.mods_mask) == modifiers);
        let level = entry.map_or(0, |entry| usize::from(entry.level));
        key.syms
            .get(group * usize::from(key.width) + level)
            .copied()
    }

    /// The caps of one layout. Whoever has a Latin layout beside Russian keeps its shortcuts.
    pub fn layout(&self, group: u8) -> KeyboardLayout {
        let groups = [group].into_iter().chain(0..GROUPS);
        let latin = groups
            .map(|each| self.caps(each))
            .find(KeyboardLayout::has_latin_letters);
        latin.unwrap_or_else(|| self.caps(group))
    }

    fn caps(&self, group: u8) -> KeyboardLayout {
        let state = u16::from(group) << GROUP_BIT;
        KeyboardLayout::new(scan_codes().filter_map(|(position, scan)| {
            let printed = |state| character(self.symbol(scan + FIRST_CODE, state)?);
            let plain = printed(state)?;
            let shifted = printed(state | SHIFT).unwrap_or(plain);
            Some((position, KeyCap { plain, shifted }))
        }))
    }
}

fn character(symbol: Keysym) -> Option<char> {
    dead_keys::accent(symbol).or_else(|| xkeysym::Keysym::new(symbol).key_char())
}
