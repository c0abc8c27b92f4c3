//! Property animation: a floor's keyframes, played on the things that they name.

use std::sync::Arc;

use engine::{
    Callback, FieldId, FieldType, Fixed, Handle, Problem, StateKey, TICKS_PER_SECOND, Value,
};
use smallvec::SmallVec;

use super::Play;
use crate::{Animation, Easing, Repeat, Trigger};

/// The level function that an animation's event calls.
pub(super) const START: &str = "start_animations";

/// The clock of an animation that waits for its event, or has run its course.
const STOPPED: i32 = i32::MIN;

/// An animation with its thing and path resolved.
struct Track {
    animation: Animation,
    thing: Handle,
    field: FieldId,
    ty: FieldType,
}

#[derive(Default)]
pub(super) struct Animator {
    tracks: Arc<Vec<Track>>,
    /// For each track, the ticks since it began, within one period. Below 0 it has yet to begin.
    pub clocks: SmallVec<[i32; 4]>,
}

fn ticks(seconds: Fixed) -> i32 {
    seconds.raw() / (Fixed::SCALE / TICKS_PER_SECOND as i32)
}

impl Easing {
    /// The value when a `share` of the time, from 0 to 1, has passed.
    pub(super) fn between(self, [from, to]: [Fixed; 2], share: Fixed) -> Fixed {
        let eased = match self {
            Self::Linear => share,
            Self::In => share * share,
            Self::Out => share * (Fixed::from_int(2) - share),
            Self::InOut => share * share * (Fixed::from_int(3) - share * 2),
            Self::Step => Fixed::ZERO,
        };
        from * (Fixed::ONE - eased) + to * eased
    }
}

impl Animation {
    /// The ticks from its start to its last key.
    pub fn length(&self) -> i32 {
        self.keys.last().map_or(0, |key| ticks(key.time))
    }

    /// The ticks after which it repeats, if it does.
    pub fn period(&self) -> Option<i32> {
        match self.repeat {
            Repeat::Once => None,
            Repeat::Loop => Some(self.length().max(1)),
            Repeat::PingPong => Some((2 * self.length()).max(1)),
        }
    }

    /// Its value this many ticks after it starts. `None` if it has no keys.
    fn value_at(&self, tick: i32) -> Option<Fixed> {
        let tick = self.period().map_or(tick, |period| tick.rem_euclid(period));
        let tick = match self.repeat {
            Repeat::PingPong => tick.min(2 * self.length() - tick),
            Repeat::Once | Repeat::Loop => tick,
        };
        let passed = self.keys.partition_point(|key| ticks(key.time) <= tick);
        let from = self.keys.get(passed.saturating_sub(1))?;
        let Some(to) = self.keys.get(passed).filter(|_| passed > 0) else {
            return Some(from.value);
        };
        let share = Fixed::ratio(tick - ticks(from.time), ticks(to.time) - ticks(from.time));
        Some(to.easing.between([from.value, to.value], share))
    }
}

impl Animator {
    pub fn clone_from(&mut self, source: &Self) {
        engine::share(&mut self.tracks, &source.tracks);
        self.clocks.clone_from(&source.clocks);
    }

    pub fn add_to_key(&self, key: &mut StateKey) {
        self.clocks.iter().for_each(|clock| key.add(*clock as u64));
    }

    /// Whether an animation that never ends is running.
    pub fn is_cycling(&self) -> bool {
        let mut tracks = self.tracks.iter().zip(&self.clocks);
        tracks.any(|(track, clock)| *clock != STOPPED && track.animation.repeat != Repeat::Once)
    }

    pub fn is_running(&self) -> bool {
        self.clocks.iter().any(|clock| *clock != STOPPED)
    }
}

/// Resolves a floor's animations, and puts those that start at once on their first key.
pub(super) fn load(play: &mut Play, animations: &[Animation], problems: &mut Vec<Problem>) {
    let mut tracks = Vec::new();
    for animation in animations {
        match resolve(play, animation) {
            Ok(track) => tracks.push(track),
            Err(problem) => problems.push(problem.on_line(animation.origin.map(|at| at.line))),
        }
    }
    for track in &tracks {
        let clock = match &track.animation.trigger {
            Trigger::Time(start) => -ticks(*start),
            Trigger::Event(event) => {
                play.create_event(event);
                let name = [Value::Text(event.clone())];
                let _made_above = play.subscribe(event, Callback::free(START).with(&name));
                STOPPED
            }
        };
        play.state.animator.clocks.push(clock);
        if let Some(value) = track.value_at(0).filter(|_| clock == 0) {
            let _checked_above = play.set_field(track.thing, track.field, &value);
        }
    }
    play.state.animator.tracks = Arc::new(tracks);
}

fn resolve(play: &Play, animation: &Animation) -> Result<Track, Problem> {
    let name = &animation.thing;
    let path = &animation.path;
    let unnamed = || {
        Problem::new(format!(
            "the animation's thing `{name}` is not on the floor"
        ))
    };
    let thing = play.named(name).ok_or_else(unnamed)?;
    let field = play.resolve(thing, path).map_err(Problem::new)?;
    let described = &play.fields(thing).map_err(Problem::new)?[field.index()];
    if !matches!(described.ty, FieldType::Int(_) | FieldType::Number(_)) {
        let ty = described.ty.name();
        return Err(Problem::new(format!(
            "type error: `{path}` is {ty}, but only a number can be animated"
        )));
    }
    for key in &animation.keys {
        described
            .accept(&Value::Number(key.value))
            .map_err(Problem::new)?;
    }
    Ok(Track {
        animation: animation.clone(),
        thing,
        field,
        ty: described.ty.clone(),
    })
}

impl Track {
    fn value_at(&self, tick: i32) -> Option<Value> {
        self.animation.value_at(tick).map(|value| match self.ty {
            FieldType::Int(_) => Value::Int(value.round().into()),
            _ => Value::Number(value),
        })
    }
}

/// Starts the stopped animations that wait for the event which is the first value.
pub(super) fn start(play: &mut Play, values: &[Value]) {
    let Animator { tracks, clocks } = &mut play.state.animator;
    let event = values.first().and_then(Value::as_text);
    for (track, clock) in tracks.iter().zip(clocks) {
        if *clock == STOPPED
            && matches!(&track.animation.trigger, Trigger::Event(e) if Some(e.as_str()) == event)
        {
            *clock = 0;
        }
    }
}

#[inline]
pub(super) fn advance(play: &mut Play) {
    for number in 0..play.state.animator.clocks.len() {
        let Animator { tracks, clocks } = &mut play.state.animator;
        let track = &tracks[number];
        let clock = &mut clocks[number];
        if *clock == STOPPED {
            continue;
        }
        let tick = *clock + 1;
        *clock = match track.animation.period() {
            Some(period) if tick >= 0 => tick % period,
            None if tick >= track.animation.length() => STOPPED,
            _ => tick,
        };
        if let Some(value) = track.value_at(tick).filter(|_| tick >= 0) {
            let thing = track.thing;
            let field = track.field;
            let _removed_since = play.set_field(thing, field, &value);
        }
    }
}
