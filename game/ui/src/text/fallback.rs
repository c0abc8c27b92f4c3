//! The system's fonts, for the characters that the built-in ones lack.
//!
//! Nothing is read until such a character is met. Listing the fonts and reading a large one can
//! take seconds, so a thread of its own does that, and no frame waits: the character is left blank
//! until there is an answer.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use fontdb::{Database, FaceInfo, ID, Source, Style};
use rustc_hash::FxHashMap;
use rustybuzz::ttf_parser::Face;

use super::font::{Font, Weight};

/// The interface fonts of Linux, Windows and macOS, which look best beside ours and have the most
/// characters in one style.
const PREFERRED: [&str; 5] = [
    "Noto Sans CJK SC",
    "Segoe UI",
    "Microsoft YaHei",
    "PingFang SC",
    "Noto Sans",
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Fallback {
    Found(&'static Font),
    Missing,
    Pending,
}

type Answers = FxHashMap<(char, Weight), Fallback>;

static ANSWERS: LazyLock<Mutex<Answers>> = LazyLock::new(Mutex::default);
static ANSWERED: Condvar = Condvar::new();
static QUESTIONS: LazyLock<Sender<(char, Weight)>> = LazyLock::new(|| {
    let (sender, questions) = channel();
    std::thread::spawn(move || {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut library = FontLibrary::new(database);
        for (character, weight) in questions {
            let font = library.find(character, weight);
            answers().insert(
                (character, weight),
                font.map_or(Fallback::Missing, Fallback::Found),
            );
            ANSWERED.notify_all();
        }
    });
    sender
});

thread_local! {
    static WAITS: Cell<bool> = const { Cell::new(false) };
}

fn answers() -> MutexGuard<'static, Answers> {
    ANSWERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `draw` so that its text waits for the system's fonts: for a picture that is drawn once.
pub fn waiting_for_fonts<R>(draw: impl FnOnce() -> R) -> R {
    let before = WAITS.replace(true);
    let result = draw();
    WAITS.set(before);
    result
}

/// The system's font for `character`. The first call starts the search.
pub(super) fn system_font(character: char, weight: Weight) -> Fallback {
    let key = (character, weight);
    let mut answers = answers();
    answers
        .entry(key)
        .or_insert_with(|| match QUESTIONS.send(key) {
            Ok(()) => Fallback::Pending,
            Err(_) => Fallback::Missing,
        });
    let waits = |answers: &mut Answers| WAITS.get() && matches!(answers[&key], Fallback::Pending);
    let answers = ANSWERED.wait_while(answers, waits);
    answers.unwrap_or_else(PoisonError::into_inner)[&key]
}

/// A collection of fonts, of which only those that are needed are read whole.
pub(super) struct FontLibrary {
    database: Database,
    chosen: Vec<(Weight, &'static Font)>,
    /// One file may hold several faces.
    files: FxHashMap<PathBuf, &'static [u8]>,
}

impl FontLibrary {
    pub fn new(database: Database) -> Self {
        Self {
            database,
            chosen: Vec::new(),
            files: FxHashMap::default(),
        }
    }

    /// A font that was chosen before comes first, so that one word keeps to one font.
    pub fn find(&mut self, character: char, weight: Weight) -> Option<&'static Font> {
        let fits = |(of, font): &&(Weight, &Font)| *of == weight && font.has(character);
        if let Some((_, font)) = self.chosen.iter().find(fits) {
            return Some(font);
        }
        // macOS's "LastResort" has a placeholder for every character.
        let faces = self.database.faces();
        let mut faces: Vec<_> = faces
            .filter(|face| !face.post_script_name.contains("LastResort"))
            .collect();
        faces.sort_by_key(|face| rank(face, weight));
        let mut ids = faces.iter().map(|face| face.id);
        let id = ids.find(|id| self.draws(*id, character))?;
        let font = Box::leak(Box::new(self.read(id, weight)?));
        self.chosen.push((weight, font));
        Some(font)
    }

    /// A font of bitmaps, as many of emoji are, has no outline to draw.
    fn draws(&self, id: ID, character: char) -> bool {
        let bounds = self.database.with_face_data(id, |file, index| {
            let face = Face::parse(file, index).ok()?;
            face.glyph_bounding_box(face.glyph_index(character)?)
        });
        bounds.flatten().is_some()
    }

    fn read(&mut self, id: ID, weight: Weight) -> Option<Font> {
        let (source, index) = self.database.face_source(id)?;
        let read = || {
            self.database
                .with_face_data(id, |file, _| &*file.to_vec().leak())
        };
        let file = match source {
            Source::File(path) if let Some(file) = self.files.get(&path) => file,
            Source::File(path) => *self.files.entry(path).or_insert(read()?),
            _ => read()?,
        };
        Font::new(file, index, weight)
    }
}

/// The lowest is the most like the built-in font. The name settles a tie the same way on each run.
fn rank(face: &FaceInfo, weight: Weight) -> impl Ord {
    let family = face.families.first().map_or("", |(name, _)| name.as_str());
    let preferred = PREFERRED.iter().position(|name| *name == family);
    (
        face.style != Style::Normal,
        preferred.unwrap_or(PREFERRED.len()),
        face.monospaced,
        !family.contains("Sans"),
        face.weight.0.abs_diff(weight.number()),
        face.post_script_name.as_str(),
    )
}
