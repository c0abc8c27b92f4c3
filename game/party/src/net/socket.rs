//! A UDP socket that never blocks, and gives only sound packets.

use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;

use engine::content::ContentTree;

use super::packet::{Body, MOST_BYTES, Packet};
use crate::Trouble;

/// A flood of datagrams holds a tick up for no more than this many.
const MOST_A_TICK: usize = 256;

pub(super) struct Socket {
    udp: UdpSocket,
    /// What references are packed against.
    pub tree: Arc<ContentTree>,
    pub address: SocketAddr,
}

impl Socket {
    pub fn bind(address: SocketAddr, tree: Arc<ContentTree>) -> Result<Self, Trouble> {
        let open = || {
            let udp = UdpSocket::bind(address)?;
            udp.set_nonblocking(true)?;
            Ok(Self {
                address: udp.local_addr()?,
                udp,
                tree,
            })
        };
        open().map_err(|error: std::io::Error| match error.kind() {
            ErrorKind::AddrInUse => Trouble::PortInUse(address.port()),
            _ => Trouble::NoSocket(format!("{address}: {error}")),
        })
    }

    /// A packet that cannot be sent is as one that is lost on the way.
    pub fn send(&self, to: SocketAddr, token: u64, body: Body) {
        let _lost = self
            .udp
            .send_to(&Packet { token, body }.write(&self.tree), to);
    }

    pub fn receive(&self) -> Vec<(SocketAddr, Packet)> {
        // The byte to spare shows that a datagram was too long.
        let mut buffer = [0; MOST_BYTES + 1];
        let mut packets = Vec::new();
        for _ in 0..MOST_A_TICK {
            match self.udp.recv_from(&mut buffer) {
                Ok((length, from)) => packets.extend(
                    Packet::read(&buffer[..length], &self.tree).map(|packet| (from, packet)),
                ),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports long datagrams and closed ports here.
                Err(_) => {}
            }
        }
        packets
    }
}
