//! Shows and sounds an [`Attempt`]: its stage, with its dimension's world, weather, music and
//! murk, and the player's outfit.

use engine::content::Content;
use engine::{Clip, Text};
use rules::ids;
use rules::{Colour, Dimension, Flow, Level, Outfit};
use scene::board::Mode;
use scene::figure::Figure;
use scene::sea::{Weather, World};
use scene::stage::{Options, Stage};
use session::Attempt;
use store::ViewMode;
use ui::paint::{Painter, Rect, Vec2};
use ui::{Mood, Music, Ui, theme};

use crate::Context;

const MURK_SIDES: usize = 40;

pub struct RunView {
    pub stage: Stage,
    /// What the diver was last dressed in.
    outfit: Option<Outfit>,
    /// The level as it was last shown.
    shown: Level,
}

impl RunView {
    pub fn new(cx: &Context, attempt: &Attempt) -> Self {
        let mut stage = Stage::new(&attempt.level, 0);
        stage.options = stage_options(cx);
        stage.marks = attempt.marks.clone();
        stage.set_world(World::of_dimension(attempt.dimension.item()));
        stage.weather = weather_of(&attempt.dimension);
        Self {
            stage,
            outfit: None,
            shown: attempt.level.clone(),
        }
    }

    pub fn shows_a_win(&self) -> bool {
        self.shown.outcome() == rules::Outcome::Won
    }

    /// Has the camera come from the floor that `left` showed: up from it, if it `climbs`.
    pub fn arrive_from(&mut self, left: Self, climbs: bool) {
        self.stage.arrive_from(left.stage, &left.shown, climbs);
    }

    /// Brings the stage up to this frame of the attempt. One that `is_frozen` holds its pose.
    pub fn follow(&mut self, ui: &Ui, cx: &Context, attempt: &Attempt, is_frozen: bool) {
        self.follow_outfit(cx);
        self.shown.clone_from(&attempt.level);
        let flow = if is_frozen {
            Flow::Paused
        } else {
            attempt.flow
        };
        self.stage.options = stage_options(cx);
        self.stage.hear(&attempt.cues);
        let seconds = ui.seconds * ui.liveliness;
        self.stage.update(
            &attempt.previous,
            &attempt.level,
            attempt.between,
            seconds,
            flow,
        );
    }

    fn follow_outfit(&mut self, cx: &Context) {
        let wanted = &cx.progress.outfit;
        if self.outfit.as_ref().is_none_or(|worn| worn.0 != *wanted) {
            let outfit = self.outfit.insert(Outfit(wanted.clone()));
            match Figure::wearing(&cx.mods, outfit) {
                Ok(figure) => self.stage.dress(0, figure),
                Err(why) => log::warn!("{why}"),
            }
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, attempt: &Attempt, rect: Rect) {
        let wording = ui.wording();
        self.stage.draw(ui.paint, rect, &attempt.level, &wording);
        self.draw_murk(ui.paint, attempt);
    }

    /// Hides all that is further from the diver than a loader's `sight`.
    fn draw_murk(&self, painter: &mut Painter, attempt: &Attempt) {
        let loaders = attempt.dimension.loaders();
        let Some(sight) = loaders.filter_map(|each| each.number("sight")).min() else {
            return;
        };
        let Some((lens, diver)) = self.stage.lens().zip(attempt.level.diver(0)) else {
            return;
        };
        let at = diver.position.to_vec2();
        let centre = lens.to_screen(at);
        let reach = centre.distance(lens.to_screen(at + Vec2::X)) * sight.to_f32();
        let Rect { w, h, .. } = painter.screen();
        let clear = theme::WELL.alpha(0.0);
        let dark = theme::WELL.alpha(0.97);
        let rings = [(0.55 * reach, clear), (reach, dark), (reach + w + h, dark)];
        let corner = |side: usize, (radius, colour): (f32, _)| {
            let angle = side as f32 / MURK_SIDES as f32 * std::f32::consts::TAU;
            (centre + Vec2::from_angle(angle) * radius, colour)
        };
        for side in 0..MURK_SIDES {
            for &[inner, outer] in rings.array_windows() {
                painter.shaded([
                    corner(side, inner),
                    corner(side + 1, inner),
                    corner(side + 1, outer),
                    corner(side, outer),
                ]);
            }
        }
    }
}

/// Asks for this frame's sounds, and for a script's music or the dimension's.
pub fn sound(ui: &mut Ui, attempt: &Attempt, is_frozen: bool) {
    let clip = |id: &Text| {
        let mut clips = Clip::is_id(id).then(|| script::clips(&attempt.level))?;
        clips.find(|clip| clip.id == *id).cloned()
    };
    for cue in &attempt.cues {
        match clip(&cue.name) {
            Some(clip) => ui.requests.clips.push(clip),
            None => ui.requests.sounds.push(cue.name.clone()),
        }
    }
    let scripted = attempt.level.staging().music.as_ref();
    let diver = attempt.level.diver(0);
    let is_in_black = diver.is_some_and(|diver| diver.open == Colour::Black);
    let theme = attempt
        .dimension
        .item()
        .and_then(|it| it.reference("music"));
    ui.requests.music = Music {
        theme: scripted
            .or(theme.map(|item| item.id()))
            .cloned()
            .unwrap_or_default(),
        clip: scripted.and_then(clip),
        mood: if is_in_black { Mood::Dark } else { Mood::Light },
        muffled: is_frozen || attempt.flow == Flow::Rewinding,
    };
}

pub fn stage_options(cx: &Context) -> Options {
    Options {
        mode: match cx.config.view.mode {
            ViewMode::Flat => Mode::Flat,
            ViewMode::Diorama => Mode::Diorama,
        },
        fixed_world: cx.config.access.fixed_world,
        reduced_motion: cx.config.access.reduced_motion,
    }
}

pub fn switch_view(cx: &mut Context) {
    let other = ViewMode::ALL[1 - cx.config.view.mode as usize];
    cx.set_for_now(|config| config.view.mode = other);
    log::info!("view: {}", other.name());
}

/// Of several weathers, the last stays.
fn weather_of(dimension: &Dimension) -> Option<Weather> {
    let loaders = dimension.loaders();
    let item: Content = loaders.filter_map(|it| it.first(ids::WEATHER)).last()?;
    let weather = Weather::of(item);
    weather.inspect_err(|why| log::warn!("{why}")).ok()
}
