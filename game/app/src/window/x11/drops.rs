//! Files that are dropped on the window, by the XDND protocol.
//!
//! File managers offer a list of URIs, and miniquad takes only bare paths. So the window names a
//! hidden one of ours as its proxy, and the drag's messages come here.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, Window,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::Fallible;

const VERSION: u32 = 5;
/// How much of the list is read, in words of four bytes. Only its first file is wanted.
const MOST_WORDS: u32 = 16_384;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        uri_list: b"text/uri-list",
    }
}

pub struct Drops {
    atoms: Atoms,
    window: Window,
    proxy: Window,
    /// The window whose list has been asked for.
    source: Option<Window>,
    pub dropped: Option<PathBuf>,
}

impl Drops {
    pub fn on(server: &impl Connection, root: Window, window: Window) -> Fallible<Self> {
        let atoms = Atoms::new(server)?.reply()?;
        let proxy = server.generate_id()?;
        let unseen = WindowClass::INPUT_ONLY;
        server.create_window(
            0,
            proxy,
            root,
            0,
            0,
            1,
            1,
            0,
            unseen,
            0,
            &Default::default(),
        )?;
        for (holder, name, kind, value) in [
            (proxy, atoms.XdndAware, AtomEnum::ATOM, VERSION),
            (proxy, atoms.XdndProxy, AtomEnum::WINDOW, proxy),
            (window, atoms.XdndProxy, AtomEnum::WINDOW, proxy),
        ] {
            server.change_property32(PropMode::REPLACE, holder, name, kind, &[value])?;
        }
        Ok(Self {
            atoms,
            window,
            proxy,
            source: None,
            dropped: None,
        })
    }

    pub fn hear(&mut self, server: &impl Connection, event: &Event) -> Fallible<()> {
        let Self {
            atoms,
            window,
            proxy,
            ..
        } = *self;
        let (copy, list) = (atoms.XdndActionCopy, atoms.XdndSelection);
        let tell = |source: Window, what: Atom, data: [u32; 5]| {
            let message = ClientMessageEvent::new(32, source, what, data);
            server.send_event(false, source, EventMask::NO_EVENT, message)
        };
        match event {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                let [source, ..] = message.data.as_data32();
                tell(source, atoms.XdndStatus, [window, 1, 0, 0, copy])?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let [source, _, time, ..] = message.data.as_data32();
                self.source = Some(source);
                server.convert_selection(proxy, list, atoms.uri_list, list, time)?;
            }
            Event::SelectionNotify(_) if let Some(source) = self.source.take() => {
                let uris = server.get_property(true, proxy, list, AtomEnum::ANY, 0, MOST_WORDS)?;
                self.dropped = first_file(&String::from_utf8_lossy(&uris.reply()?.value));
                let taken = u32::from(self.dropped.is_some());
                tell(
                    source,
                    atoms.XdndFinished,
                    [window, taken, copy * taken, 0, 0],
                )?;
            }
            _ => return Ok(()),
        }
        Ok(server.flush()?)
    }
}

fn first_file(uris: &str) -> Option<PathBuf> {
    let uri = uris.lines().find_map(|line| line.strip_prefix("file://"))?;
    let after_host = &uri[uri.find('/')?..];
    let bytes = percent_encoding::percent_decode_str(after_host).collect();
    Some(OsString::from_vec(bytes).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_file_of_a_list_is_taken() {
        let list = "# two\r\nfile:///my%20games/r%C3%A9cif.shoal\r\nfile:///other\r\n";
        assert_eq!(first_file(list), Some("/my games/récif.shoal".into()));
        assert_eq!(first_file("file://localhost/a"), Some("/a".into()));
        assert_eq!(first_file("mailto:a"), None);
    }
}
