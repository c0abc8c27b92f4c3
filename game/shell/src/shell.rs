//! The stack of screens, and one frame of the game.

use std::path::PathBuf;
use std::sync::Arc;

use engine::content::ContentTree;
use engine::{Problem, Scope};
use glam::Vec2;
use party::PartyAction;
use rules::{Level, Recording};
use scene::sea::World;
use session::{Pacing, PlayAction, Profile, Session, check_scripts};
use store::{Config, Game, Home, Location, Mods};
use ui::input::{Controls, Event};
use ui::{Interface, LentActions, Memory, MenuAction, ease, theme};

use crate::attention::Attention;
use crate::screens::party::Room;
use crate::screens::{Play, Recovery, Title};
use crate::stack::MakeScreen;
use crate::system_script::WatchedSystemScript;
use crate::{Activity, Context, Editor, Screen, Transition};

const FADE_SECONDS: f32 = 0.22;
/// After a stall, animations carry on from where they were.
const LONGEST_FRAME: f32 = 0.25;

const LENT: LentActions = LentActions {
    menu: PlayAction::MENU,
    space: PlayAction::ENTER,
    capitals: PlayAction::SHIFT,
    cancel: PlayAction::EDITOR,
};

/// Every scope of actions, given the editor's, in the order of the config and the options.
pub const fn scopes(editor: Scope) -> [Scope; 4] {
    [
        PlayAction::SCOPE,
        MenuAction::SCOPE,
        editor,
        PartyAction::SCOPE,
    ]
}

pub struct Launch {
    pub home: Home,
    pub config: Config,
    pub mods: Mods,
    pub game: Game,
    pub start: Start,
}

/// What the window opens on. The numbers are floors.
pub enum Start {
    Title,
    Play(usize),
    Edit(usize),
    Watch(usize, Recording),
    /// From the title, by way of this floor, to the ending, on the `.inputs` file beside each.
    Tour(usize),
    /// A party that the command line has hosted or joined.
    Party(Box<party::Party>),
}

pub struct Shell {
    pub interface: Interface,
    pub cx: Context,
    /// The title screen is first. Empty once the player has quit.
    stack: Vec<(Box<dyn Screen>, Memory)>,
    /// The language and the mods that the interface's strings came from.
    worded: (String, Arc<ContentTree>),
    system: Option<WatchedSystemScript>,
    /// Seconds since the top screen changed.
    shown: f32,
    attention: Attention,
    /// The size of the window in the last frame.
    pixels: Vec2,
}

impl Shell {
    /// Refuses a floor that cannot be played, with all that is wrong with it.
    pub fn launch(
        launch: Launch,
        pacing: Pacing,
        open_editor: fn() -> Box<dyn Editor>,
    ) -> Result<Self, Vec<Problem>> {
        let game = launch.game.clone();
        let (profile, trouble) =
            Profile::open(launch.home, launch.config, launch.mods, launch.game);
        let mut cx = Context {
            profile,
            world: World::usual(),
            game_scope: None,
            open_editor,
        };
        cx.pacing = pacing;
        let file = cx.config.system_script.clone();
        let system = file
            .map(|file| WatchedSystemScript::start(file, &mut cx))
            .transpose()?;
        if matches!(launch.start, Start::Title) {
            check_scripts(&cx.setup, &game)?;
        }
        let tour = match launch.start {
            Start::Tour(first) => Some(first),
            _ => None,
        };
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Title::new(tour))];
        let play = match launch.start {
            Start::Title | Start::Tour(_) => None,
            Start::Party(party) => {
                screens.push(Box::new(Room::new(&cx, *party)));
                None
            }
            Start::Play(index) if game.is_party => {
                screens.push(Box::new(Room::of_game(&cx, &game, index)?));
                None
            }
            Start::Play(index) => {
                let session = Session::new(&cx, game, index).checked(&mut cx)?;
                Some(Play::of(session).jumped_to(cx.config.game_level.is_some()))
            }
            Start::Edit(index) => Some(Play::editing(&cx, game, index)),
            Start::Watch(index, inputs) => {
                let session = Session::watching(&cx, game, index, Some(inputs));
                Some(Play::of(session.checked(&mut cx)?))
            }
        };
        screens.extend(play.map(|play| Box::new(play) as _));
        screens.extend(trouble.map(|trouble| Box::new(Recovery(trouble)) as _));
        let stack = screens.into_iter().map(|each| (each, Memory::default()));
        let shell = Self {
            interface: Interface::new(Controls::default(), LENT),
            cx,
            stack: stack.collect(),
            worded: Default::default(),
            system,
            shown: 0.0,
            attention: Attention::default(),
            pixels: ui::LEAST_SIZE,
        };
        log::info!("screen: {}", shell.screen_name());
        Ok(shell)
    }

    /// Runs one frame in a window of `pixels`, `seconds` after the last.
    ///
    /// The screen runs once for each press and release, so that a slow frame neither loses one nor
    /// makes two keys seem held together.
    pub fn frame(&mut self, pixels: Vec2, seconds: f32, events: &[Event]) {
        let mut seconds = seconds.min(LONGEST_FRAME);
        let mut rest = events;
        self.cx.follow_files(seconds);
        self.pixels = pixels;
        self.attention.follow(seconds, events);
        self.interface.liveliness = self.attention.liveliness(self.activity());
        loop {
            let (batch, later) = rest.split_at(first_change(rest));
            self.run(pixels, std::mem::take(&mut seconds), batch);
            rest = later;
            if rest.is_empty() {
                break;
            }
        }
    }

    fn run(&mut self, pixels: Vec2, seconds: f32, events: &[Event]) {
        self.follow_config();
        let Self { interface, cx, .. } = self;
        interface.begin(pixels, cx.config.view.scale as f32 / 100.0, seconds, events);
        let Some((screen, memory)) = self.stack.last_mut() else {
            return;
        };
        self.shown += seconds;
        let dimness = 1.0 - ease::out(self.shown / FADE_SECONDS);
        let transition = interface.run(memory, |ui| {
            let transition = screen.frame(ui, cx);
            if let Some(system) = &mut self.system {
                system.frame(ui, cx);
            }
            cx.warnings.drain(..).for_each(|problem| ui.warn(problem));
            transition
        });
        if dimness > 0.0 {
            let whole = interface.painter.screen();
            interface.painter.rect(whole, theme::WELL.alpha(dimness));
        }
        interface.end();
        crate::sounds::voice_feedback(&mut interface.requests);
        self.apply(transition);
        let pacing = self.cx.pacing;
        self.cx.keep_saving(pacing);
    }

    fn follow_config(&mut self) {
        let played = self
            .stack
            .iter()
            .rev()
            .find_map(|(screen, _)| screen.level());
        let of_game = played.map_or_else(|| self.cx.game.controls(), Level::game_controls);
        self.cx.game_scope = of_game.scope;
        let config = &self.cx.config;
        let controls = &mut self.interface.controls;
        controls.dead_zone = config.pad.dead_zone as f32 / 100.0;
        match of_game.scope {
            Some(scope) => {
                controls.bind(&config.bindings.clone().and(config.bindings_of_game(scope)))
            }
            None => controls.bind(&config.bindings),
        }
        let language = &config.view.language;
        let mods = &self.cx.mods;
        if self.worded.0 != *language || !Arc::ptr_eq(&self.worded.1, mods.content()) {
            let (strings, problems) = crate::language::load(mods, language);
            self.worded = (language.clone(), mods.content().clone());
            self.interface.strings = strings;
            self.cx.warnings.extend(problems);
        }
    }

    pub fn apply(&mut self, transition: Transition) {
        let depth = self.stack.len();
        let (kept, new): (_, Option<MakeScreen>) = match transition {
            Transition::Stay => return,
            Transition::Push(screen) => (depth, Some(Box::new(|_: &Context| screen) as _)),
            Transition::Replace(make) => (depth.saturating_sub(1), Some(make)),
            Transition::PopThen(next) => return self.pop_then(*next),
            // Each screen on the way may have unsaved work.
            Transition::ToTitle if depth > 2 => return self.pop_then(Transition::ToTitle),
            Transition::Pop => (depth.saturating_sub(1), None),
            Transition::ToTitle => (1, None),
            Transition::Quit => (0, None),
        };
        for (mut screen, _) in self.stack.drain(kept.min(depth)..).rev() {
            screen.close(&mut self.cx);
        }
        let new = new.map(|make| (make(&self.cx), Memory::default()));
        self.stack.extend(new);
        if let Some(mut system) = self.system.take_if(|_| self.stack.is_empty()) {
            system.shut_down(&mut self.cx);
            let profile = &mut self.cx.profile;
            let game = profile.game.clone();
            let saved = profile.progress.game(&game.key(&profile.home));
            profile.save_parameters(&game, saved.parameters.clone());
        }
        if self.has_quit() {
            self.cx.keep_saving(Pacing::ByFrame);
        }
        self.cx.save_config();
        self.interface.controls.forget_holds();
        self.shown = 0.0;
        log::info!("screen: {}", self.screen_name());
    }

    fn pop_then(&mut self, next: Transition) {
        self.apply(Transition::Pop);
        if let Some((beneath, _)) = self.stack.last_mut() {
            let next = beneath.leave(next);
            self.apply(next);
        }
    }

    /// Plays a file that was dropped on the window, once any unsaved work has been asked about.
    pub fn open_dropped(&mut self, path: PathBuf) {
        let game = Game::open(Location::disk(path)).and_then(|it| it.check_launch().map(|()| it));
        let Some(game) = self.cx.report(game) else {
            return;
        };
        if let [_, .., (top, _)] = &mut self.stack[..] {
            let leaving = top.leave(Transition::ToTitle);
            self.apply(leaving);
        }
        if self.stack.len() == 1 {
            let ready = self.cx.turn_to(&game);
            if self.cx.report(ready).is_some() {
                self.stack[0] = (Box::new(Title::new(None)), Memory::default());
                let play = Title::play(&self.cx, &game);
                self.apply(play);
            }
        }
    }

    /// The window's close button. A screen with unsaved work comes to the top and asks first.
    pub fn ask_to_quit(&mut self) {
        // What is being typed or dragged counts as unsaved work.
        self.interface.commit();
        self.run(self.pixels, 0.0, &[]);
        let mut screens = self.stack.iter_mut();
        match screens
            .rposition(|(screen, _)| matches!(screen.leave(Transition::Quit), Transition::Stay))
        {
            Some(asking) => {
                (asking + 1..self.stack.len()).for_each(|_| self.apply(Transition::Pop))
            }
            None => self.apply(Transition::Quit),
        }
    }

    pub fn has_quit(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn screen_name(&self) -> &'static str {
        self.stack.last().map_or("none", |(top, _)| top.name())
    }

    pub fn level(&self) -> Option<&Level> {
        self.stack.last()?.0.level()
    }

    /// Whether the game is paused or unfocused, and has settled, so that few frames will do.
    pub fn idles(&self) -> bool {
        self.attention.idles(self.activity())
    }

    fn activity(&self) -> Activity {
        let top = self.stack.last();
        top.map_or(Activity::Waiting, |(top, _)| top.activity())
    }

    /// After a panic: keeps all unsaved work, and says where.
    pub fn rescue(&mut self) -> Vec<PathBuf> {
        let screens = self.stack.iter_mut();
        let kept = screens
            .filter_map(|(each, _)| each.rescue(&self.cx))
            .collect();
        self.cx.keep_saving(Pacing::ByFrame);
        kept
    }
}

/// How many of `events` lead up to the first button that goes down or up, that one included.
fn first_change(events: &[Event]) -> usize {
    let is_change = |event: &Event| matches!(event, Event::Down(..) | Event::Up(..));
    let after = events
        .iter()
        .position(is_change)
        .map_or(events.len(), |first| first + 1);
    // A space stays with the press of its key, which may be what opens a text field.
    let stays = |event: &&Event| matches!(event, Event::Typed(' '));
    after + events[after..].iter().take_while(stays).count()
}
