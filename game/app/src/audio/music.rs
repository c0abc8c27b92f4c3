//! The music, composed a bar at a time so that it never comes round to the same minute.
//!
//! Each bar has a part for either colour over the same chord. Both always sound, and a shift
//! crossfades between them without losing the beat.

use engine::content::Content;
use ui::Mood;

use super::synth::{Tone, Wave};

/// A bar has this many steps, which are quavers.
pub const STEPS: u64 = 8;
/// The pitch at which instruments are rendered, A3. Notes are semitones from it.
const ROOT: f32 = 220.0;
const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
/// Which steps of a bar carry a melody note, lowest bit first.
const RHYTHMS: [u8; 6] = [0x11, 0x49, 0x15, 0x4d, 0x59, 0x25];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Instrument {
    Pad,
    Bass,
    Pluck,
    Chime,
}

impl Instrument {
    pub fn tones(self) -> Vec<Tone> {
        let pad = |detune: f32| Tone::new(Wave::Reed, ROOT * detune, 5.5, 0.03).swelling(1.6);
        match self {
            Self::Pad => vec![pad(0.998), pad(1.002)],
            Self::Bass => vec![Tone::new(Wave::Reed, ROOT / 2.0, 2.2, 0.13).swelling(0.02)],
            Self::Pluck => vec![Tone::new(Wave::Reed, ROOT, 1.1, 0.11)],
            Self::Chime => vec![Tone::new(Wave::Bell, ROOT * 2.0, 2.0, 0.1)],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub mood: Mood,
    pub instrument: Instrument,
    pub step: u64,
    pub semitones: i32,
}

/// A `base:music` item of the content tree.
pub struct Theme {
    pub steps_per_minute: f64,
    /// Semitones from [`ROOT`].
    key: i32,
    /// The degree of the major scale that is home.
    mode: i32,
    /// The degree of each chord, two bars apiece.
    chords: Vec<i32>,
}

/// Dice that always fall the same way for the same two numbers.
fn dice(first: u64, second: u64) -> u64 {
    let mixed = (first ^ second.rotate_left(24)).wrapping_add(1);
    let mixed = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
}

impl Theme {
    /// Whatever a mod leaves out or overdoes is brought into range.
    pub fn of(item: Content) -> Self {
        let within = |path, least, most| item.int(path).unwrap_or(0).clamp(least, most) as i32;
        let chords = item.list("chords").iter();
        let chords =
            chords.filter_map(|chord| Some(chord.as_value()?.as_int()?.rem_euclid(7) as i32));
        Self {
            steps_per_minute: within("pace", 60, 300).into(),
            key: within("key", -12, 12),
            mode: within("mode", 0, 6),
            chords: chords.collect(),
        }
    }

    fn semitones(&self, degree: i32) -> i32 {
        let major = |degree: i32| MAJOR[degree.rem_euclid(7) as usize] + 12 * degree.div_euclid(7);
        self.key + major(self.mode + degree) - major(self.mode)
    }

    pub fn bar(&self, bar: u64) -> Vec<Note> {
        let place = (bar / 2) as usize % self.chords.len().max(1);
        let chord = self.chords.get(place).copied().unwrap_or(0);
        // Chords stay within a fourth of home, so that the parts do not leap.
        let chord = if chord > 3 { chord - 7 } else { chord };
        let mut notes = Vec::new();
        let mut add = |mood, instrument, step, degree| {
            notes.push(Note {
                mood,
                instrument,
                step,
                semitones: self.semitones(chord + degree),
            });
        };
        for degree in [[0, 4], [2, 8]][(bar % 2) as usize] {
            add(Mood::Light, Instrument::Pad, 0, degree);
            add(Mood::Dark, Instrument::Pad, 0, degree - 7);
        }
        add(Mood::Dark, Instrument::Bass, 0, 0);
        add(Mood::Dark, Instrument::Bass, 5, [0, 4][(bar % 2) as usize]);
        if bar.is_multiple_of(2) {
            add(Mood::Light, Instrument::Bass, 0, 0);
        }
        // A section is eight bars on one pair of motifs. Every fourth one rests the ear.
        let section = bar / 8;
        let motif = dice(section * 2 + bar % 2, self.steps_per_minute as u64);
        let rests = section % 4 == 3 || bar % 4 == 3;
        let rhythm = RHYTHMS[motif as usize % RHYTHMS.len()] & if rests { 1 } else { 0xff };
        for step in (0..STEPS).filter(|step| rhythm >> step & 1 == 1) {
            // Notes of the chord and its ninth, which cannot clash with the pad.
            let degrees = [0, 2, 4, 7, 8];
            let pick = dice(motif, step) as usize % degrees.len();
            add(Mood::Light, Instrument::Chime, step, degrees[pick]);
            // In black, the tune is upside down too.
            add(Mood::Dark, Instrument::Pluck, step, degrees[4 - pick]);
        }
        notes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn themes() -> Vec<Theme> {
        let mods = store::Mods::default();
        mods.content()
            .all(rules::ids::MUSIC)
            .map(Theme::of)
            .collect()
    }

    #[test]
    fn no_section_of_ten_minutes_is_heard_three_times() {
        for theme in themes() {
            let sections = (10.0 * theme.steps_per_minute) as u64 / (8 * STEPS);
            let section = |n: u64| (0..8).flat_map(|bar| theme.bar(n * 8 + bar)).collect();
            let tunes: Vec<Vec<Note>> = (0..sections).map(section).collect();
            let times_heard = |tune| tunes.iter().filter(|each| *each == tune).count();
            assert!(tunes.iter().all(|tune| times_heard(tune) < 3));
        }
    }

    #[test]
    fn every_bar_has_a_part_for_each_colour() {
        for bar in themes()
            .iter()
            .flat_map(|theme| (0..64).map(|bar| theme.bar(bar)))
        {
            assert!(bar.iter().any(|note| note.mood == Mood::Light));
            assert!(bar.iter().any(|note| note.mood == Mood::Dark));
        }
    }
}
