//! The system's clipboard, on a thread of its own: reading it waits for whichever program owns it.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use ui::input::Event;

/// How long a paste waits for the clipboard's owner.
const PATIENCE: Duration = Duration::from_millis(1500);
/// How long quitting waits for a copy to be handed to the desktop's clipboard manager.
const HANDOVER: Duration = Duration::from_millis(300);

enum Job {
    Copy(String),
    Paste(Sender<String>),
    /// The sender is dropped when all is done.
    Close(Sender<()>),
}

#[derive(Default)]
pub struct Clipboard {
    /// The thread starts with the first job.
    jobs: Option<Sender<Job>>,
    /// The paste under way, and when it was asked for.
    pasting: Option<(Receiver<String>, Instant)>,
}

impl Clipboard {
    pub fn copy(&mut self, text: String) {
        self.send(Job::Copy(text));
    }

    /// [`Self::answer`] gives the result.
    pub fn paste(&mut self) {
        let (sender, answer) = channel();
        self.pasting = Some((answer, Instant::now()));
        self.send(Job::Paste(sender));
    }

    pub fn is_pasting(&self) -> bool {
        self.pasting.is_some()
    }

    /// The one answer that each paste gets, once it is there.
    pub fn answer(&mut self) -> Option<Event> {
        let (answer, asked) = self.pasting.as_ref()?;
        let event = match answer.try_recv() {
            Ok(text) => Event::Pasted(text),
            Err(TryRecvError::Empty) if asked.elapsed() < PATIENCE => return None,
            Err(_) => Event::ClipboardSilent,
        };
        match &event {
            Event::Pasted(text) => log::info!("clipboard: pasted {} bytes", text.len()),
            _ => log::info!("clipboard: no answer"),
        }
        self.pasting = None;
        Some(event)
    }

    fn send(&mut self, job: Job) {
        let jobs = self.jobs.get_or_insert_with(|| {
            let (sender, jobs) = channel();
            std::thread::spawn(move || serve(&jobs));
            sender
        });
        // With no thread the job is dropped, and a paste is answered as silent.
        let _ = jobs.send(job);
    }
}

impl Drop for Clipboard {
    fn drop(&mut self) {
        if let Some(jobs) = &self.jobs {
            let (sender, done) = channel();
            let _ = jobs.send(Job::Close(sender));
            let _ = done.recv_timeout(HANDOVER);
        }
    }
}

fn serve(jobs: &Receiver<Job>) {
    let mut clipboard = match arboard::Clipboard::new() {
        Ok(clipboard) => clipboard,
        Err(error) => return log::warn!("there is no clipboard: {error}"),
    };
    for job in jobs {
        match job {
            Job::Copy(text) => match clipboard.set_text(text) {
                Ok(()) => log::info!("clipboard: copied"),
                Err(error) => log::warn!("nothing was copied: {error}"),
            },
            // An empty clipboard, or one that holds a picture, is an error to arboard.
            Job::Paste(answer) => drop(answer.send(clipboard.get_text().unwrap_or_default())),
            Job::Close(_done) => return drop(clipboard),
        }
    }
}
