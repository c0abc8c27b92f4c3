//! A bad network on loopback: a relay that delays, jitters, reorders and loses datagrams both ways.

use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::mpsc::{Sender, TryRecvError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use engine::Random;

const DELAY_MS: i32 = 100;
/// Either way. It is more than a tick, so datagrams overtake each other.
const JITTER_MS: i32 = 25;
const LOSES_ONE_IN: usize = 20;
const LONGEST_LIFE: Duration = Duration::from_secs(600);

/// What a relay did.
#[derive(Debug, Default)]
pub struct Tally {
    pub passed: usize,
    pub lost: usize,
    pub overtaken: usize,
}

/// Stands between a host and one guest.
pub struct Relay {
    /// For the guest to join.
    pub address: SocketAddr,
    /// Dropping it ends the thread.
    running: Sender<()>,
    thread: JoinHandle<Tally>,
}

impl Relay {
    pub fn to(host: SocketAddr, seed: u64) -> Self {
        assert!(host.ip().is_loopback());
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket
            .set_read_timeout(Some(Duration::from_millis(2)))
            .unwrap();
        let ((running, stopped), address) = (channel(), socket.local_addr().unwrap());
        let is_running = move || stopped.try_recv() == Err(TryRecvError::Empty);
        let thread =
            std::thread::spawn(move || carry(&socket, host, Random::new(seed), is_running));
        Self {
            address,
            running,
            thread,
        }
    }

    pub fn stop(self) -> Tally {
        drop(self.running);
        self.thread.join().unwrap()
    }
}

fn carry(
    socket: &UdpSocket,
    host: SocketAddr,
    mut random: Random,
    is_running: impl Fn() -> bool,
) -> Tally {
    let began = Instant::now();
    let mut tally = Tally::default();
    let mut buffer = [0; 2048];
    // By when each is due, and its number.
    let mut in_flight: BTreeMap<(Instant, usize), (SocketAddr, Vec<u8>)> = BTreeMap::new();
    let mut guest = None;
    let mut received = 0;
    let mut newest_sent = BTreeMap::new();
    while is_running() && began.elapsed() < LONGEST_LIFE {
        if let Ok((length, from)) = socket.recv_from(&mut buffer) {
            guest = Some(from).filter(|from| *from != host).or(guest);
            let to = if from == host { guest } else { Some(host) };
            let delay = Duration::from_millis(
                random.between(DELAY_MS - JITTER_MS, DELAY_MS + JITTER_MS) as u64,
            );
            received += 1;
            match to.filter(|_| !random.one_in(LOSES_ONE_IN)) {
                Some(to) => drop(in_flight.insert(
                    (Instant::now() + delay, received),
                    (to, buffer[..length].to_vec()),
                )),
                None => tally.lost += 1,
            }
        }
        while let Some(due) = in_flight
            .first_entry()
            .filter(|first| first.key().0 <= Instant::now())
        {
            let ((_, number), (to, bytes)) = due.remove_entry();
            let newest = newest_sent.entry(to).or_insert(number);
            tally.overtaken += usize::from(number < *newest);
            *newest = number.max(*newest);
            tally.passed += usize::from(socket.send_to(&bytes, to).is_ok());
        }
    }
    tally
}
