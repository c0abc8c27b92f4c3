//! X11, through a connection beside miniquad's.
//!
//! miniquad names a key by its symbol in the first layout, and drops its code. The server sends the
//! window's key events to every client that asks, in one order, so each that miniquad reports is
//! looked up here.

mod dead_keys;
mod drops;
mod keymap;

use std::collections::VecDeque;
use std::error::Error;

use engine::{KeyboardLayout, Problem};
use macroquad::miniquad::window;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::system::{KeyReport, System, scaled_size};
use dead_keys::DeadKeys;
use drops::Drops;
use keymap::Keymap;

/// XKB's name for whichever keyboard is in use.
const KEYBOARD: xkb::DeviceSpec = 0x100;
/// A window manager may be moving the window into its frame while the tree is searched.
const SEARCHES: usize = 5;

type Fallible<T> = Result<T, Box<dyn Error>>;

pub struct Desktop {
    server: RustConnection,
    root: Window,
    /// Those that miniquad has yet to report, with the changes of layout between them.
    events: VecDeque<Event>,
    keymap: Keymap,
    /// Which of the keymap's layouts is in use.
    group: u8,
    reported: Option<KeyboardLayout>,
    may_have_changed: bool,
    dead_keys: DeadKeys,
    drops: Drops,
}

impl Desktop {
    fn connect(title: &str) -> Fallible<Self> {
        let (server, screen) = x11rb::connect(None)?;
        let screen = server.setup().roots[screen].clone();
        server.xkb_use_extension(1, 0)?.reply()?;
        // As miniquad does: a held key repeats its press with no release between.
        let flag = xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT;
        let none = xkb::BoolCtrl::default();
        server
            .xkb_per_client_flags(KEYBOARD, flag, flag, none, none, none)?
            .reply()?;
        let changes = xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY;
        let parts = xkb::MapPart::KEY_TYPES | xkb::MapPart::KEY_SYMS;
        let group = xkb::SelectEventsAuxStateNotify {
            affect_state: xkb::StatePart::GROUP_STATE,
            state_details: xkb::StatePart::GROUP_STATE,
        };
        let details = xkb::SelectEventsAux::new().state_notify(group);
        server.xkb_select_events(
            KEYBOARD,
            Default::default(),
            changes,
            parts,
            parts,
            &details,
        )?;

        let own = claim_window(&server, screen.root, title)?;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE;
        server.change_window_attributes(own, &ChangeWindowAttributesAux::new().event_mask(keys))?;

        let drops = Drops::on(&server, screen.root, own)?;

        let size = <[f32; 2]>::from(window::screen_size());
        let room = [screen.width_in_pixels, screen.height_in_pixels].map(f32::from);
        if window::dpi_scale() > 1.0 {
            let [width, height] = scaled_size(size, window::dpi_scale(), room);
            window::set_window_size(width, height);
        }
        let group = server.xkb_get_state(KEYBOARD)?.reply()?.group.into();
        Ok(Self {
            keymap: Keymap::read(&server)?,
            server,
            root: screen.root,
            events: VecDeque::new(),
            group,
            reported: None,
            may_have_changed: true,
            dead_keys: DeadKeys::default(),
            drops,
        })
    }

    /// Takes in what the server has sent, and follows it as far as the next key.
    fn catch_up(&mut self) -> Fallible<()> {
        while let Some(event) = self.server.poll_for_event()? {
            self.drops.hear(&self.server, &event)?;
            self.events.push_back(event);
        }
        let is_key = |event: &Event| matches!(event, Event::KeyPress(_) | Event::KeyRelease(_));
        while let Some(event) = self.events.pop_front_if(|event| !is_key(event)) {
            match event {
                Event::XkbStateNotify(state) => self.group = state.group.into(),
                Event::XkbNewKeyboardNotify(_) | Event::XkbMapNotify(_) => {
                    self.keymap = Keymap::read(&self.server)?;
                }
                _ => continue,
            }
            self.may_have_changed = true;
        }
        Ok(())
    }

    fn fastest_display(&self) -> Fallible<Option<f32>> {
        let screen = self
            .server
            .randr_get_screen_resources_current(self.root)?
            .reply()?;
        let mut rates = Vec::new();
        for display in &screen.crtcs {
            let shown = self
                .server
                .randr_get_crtc_info(*display, screen.config_timestamp)?;
            let shown = shown.reply()?.mode;
            let modes = screen
                .modes
                .iter()
                .filter(|mode| mode.id == shown && mode.dot_clock > 0);
            rates.extend(modes.map(|mode| {
                mode.dot_clock as f32 / (f32::from(mode.htotal) * f32::from(mode.vtotal))
            }));
        }
        Ok(rates.into_iter().reduce(f32::max))
    }
}

impl System for Desktop {
    const WHEEL_NOTCH: f32 = 1.0;

    /// miniquad does not tell which window is its own, so that is found by a title of its own.
    fn first_title(title: &str) -> String {
        format!("{title} {}", std::process::id())
    }

    fn open(title: &str) -> Result<Self, Problem> {
        let refused = |error| Problem::new(format!("cannot read the keyboard: {error}"));
        Self::connect(title).map_err(refused)
    }

    fn dropped_file(&mut self) -> Option<std::path::PathBuf> {
        self.catch_up().ok()?;
        self.drops.dropped.take()
    }

    fn new_layout(&mut self) -> Option<KeyboardLayout> {
        self.catch_up().ok()?;
        let layout =
            std::mem::take(&mut self.may_have_changed).then(|| self.keymap.layout(self.group))?;
        (self.reported.replace(layout.clone()).as_ref() != Some(&layout)).then_some(layout)
    }

    fn next_key(&mut self, typed: Option<char>) -> Option<KeyReport> {
        self.catch_up().ok()?;
        if self.events.is_empty() {
            // The server has sent it to miniquad, so it will be here before any reply.
            self.server.sync().ok()?;
            self.catch_up().ok()?;
        }
        Some(match self.events.pop_front()? {
            Event::KeyPress(key) => KeyReport {
                position: keymap::position(key.detail),
                typed: self
                    .dead_keys
                    .press(self.keymap.symbol(key.detail, key.state.into()), typed),
            },
            Event::KeyRelease(key) => KeyReport {
                position: keymap::position(key.detail),
                typed: None,
            },
            _ => return None,
        })
    }

    /// The fastest display's. On a slower one, vertical sync holds the window back.
    fn refresh_rate(&self) -> Option<f32> {
        self.fastest_display().ok()?
    }
}

/// Finds the game's window, and gives it its real title.
fn claim_window(server: &RustConnection, root: Window, title: &str) -> Fallible<Window> {
    let atom = |name: &str| -> Fallible<_> {
        Ok(server.intern_atom(false, name.as_bytes())?.reply()?.atom)
    };
    let name = atom("_NET_WM_NAME")?;
    let utf8 = atom("UTF8_STRING")?;
    let wanted = Desktop::first_title(title);
    let is_own = |window| {
        let asked = server.get_property(false, window, name, utf8, 0, 16).ok();
        asked
            .and_then(|asked| asked.reply().ok())
            .is_some_and(|name| name.value == wanted.as_bytes())
    };
    let found = (0..SEARCHES).find_map(|_| search(server, root, is_own));
    let own = found.ok_or("the window is not on the display")?;
    let old_names = [AtomEnum::WM_NAME, AtomEnum::WM_ICON_NAME].map(u32::from);
    for property in old_names {
        server.change_property8(
            PropMode::REPLACE,
            own,
            property,
            AtomEnum::STRING,
            title.as_bytes(),
        )?;
    }
    for property in [name, atom("_NET_WM_ICON_NAME")?] {
        server.change_property8(PropMode::REPLACE, own, property, utf8, title.as_bytes())?;
    }
    Ok(own)
}

/// Level by level and from the top of the stack, where a new window is.
fn search(server: &RustConnection, root: Window, is_it: impl Fn(Window) -> bool) -> Option<Window> {
    let mut windows = VecDeque::from([root]);
    while let Some(window) = windows.pop_front() {
        if is_it(window) {
            return Some(window);
        }
        if let Ok(tree) = server.query_tree(window).ok()?.reply() {
            windows.extend(tree.children.into_iter().rev());
        }
    }
    None
}
