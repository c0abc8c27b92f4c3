//! The play screen: it shows a [`Session`], sends it the player's commands, and lays the pause
//! menu, the map or the editor over it.

mod console;
mod editing;
mod endless;
mod fault;
mod hints;
mod hud;
mod map;
mod menu;
mod notices;
mod overlay;
mod pause;
mod pointing;
mod prompts;
mod results;
mod teaching;
mod watching;

use std::path::PathBuf;

use engine::Problem;
use rules::{Input, Level, Recording};
use session::{Command, Phase, PlayAction, Purpose, Session};
use store::Game;
use ui::{Scroll, Ui};

use super::page;
use super::tower::Destination;
use crate::run_view::{self, RunView};
use crate::story_view::StoryView;
use crate::{Activity, Context, Editor, Screen, Transition, sounds, steering};
use console::Console;
use hints::HintView;
pub(super) use hud::layout;
use map::Map;
use menu::MenuView;
pub(super) use notices::tell_learned;
use overlay::Overlay;
use pointing::Pointing;
use results::ResultsCard;
use teaching::Teacher;

/// What has the player's input. The session is paused in every mode but the first.
enum Mode {
    /// The session itself, in whichever phase it is.
    Session,
    Paused(Scroll),
    Map(Map),
    /// The scene with which a Reality begins.
    Story(Box<StoryView>),
    /// Asking whether to give a generated floor a file, so that it can be edited.
    OfferToKeep {
        was_paused: bool,
    },
    /// The editor is entered on the next frame.
    ToEditor,
    Editing,
}

pub struct Play {
    session: Session,
    mode: Mode,
    /// Shows the session's attempt, once it has had one.
    view: Option<RunView>,
    editor: Option<Box<dyn Editor>>,
    /// Where to go once the editor has asked about unsaved work.
    leaving: Option<Transition>,
    /// Which of the level's own buttons the keys and the pad press.
    chosen_button: usize,
    /// The floor that `view` is of.
    shown_index: usize,
    /// Whether the next floor to begin is jumped to, and so comes with no story.
    is_jumping: bool,
    /// Seconds since the player last did anything.
    idle: f32,
    teacher: Teacher,
    hint: HintView,
    card: ResultsCard,
    /// The list of problems of a broken floor.
    fault_scroll: Scroll,
    overlay: Option<Overlay>,
    console: Console,
    menu: MenuView,
    pointing: Pointing,
    /// The diver waits while a script's menu is open, and until the keys that answered it are up.
    is_diver_withheld: bool,
}

impl Play {
    pub fn of(session: Session) -> Self {
        Self {
            session,
            mode: Mode::Session,
            view: None,
            editor: None,
            leaving: None,
            chosen_button: 0,
            shown_index: 0,
            is_jumping: false,
            idle: 0.0,
            teacher: Teacher::default(),
            hint: HintView::default(),
            card: ResultsCard::default(),
            fault_scroll: Scroll::default(),
            overlay: None,
            console: Console::default(),
            menu: MenuView::default(),
            pointing: Pointing::default(),
            is_diver_withheld: false,
        }
    }

    /// Straight into a floor.
    pub fn new(cx: &Context, game: Game, index: usize) -> Self {
        Self::of(Session::new(cx, game, index)).jumped_to(true)
    }

    pub fn jumped_to(self, is_jumping: bool) -> Self {
        Self { is_jumping, ..self }
    }

    pub fn editing(cx: &Context, game: Game, index: usize) -> Self {
        Self {
            mode: Mode::ToEditor,
            ..Self::new(cx, game, index)
        }
    }

    pub fn watching(cx: &Context, game: Game, index: usize, inputs: Option<Recording>) -> Self {
        Self::of(Session::watching(cx, game, index, inputs))
    }

    fn resume(&mut self) {
        log::info!("mode: play");
        self.mode = Mode::Session;
    }

    fn is_watching(&self) -> bool {
        matches!(self.session.purpose(), Purpose::Watch(_))
    }

    /// Whether the player's keys move the diver, or the replay.
    fn is_playing(&self) -> bool {
        matches!(
            (&self.mode, self.session.phase()),
            (Mode::Session, Phase::Playing)
        )
    }

    fn restart(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.sound(sounds::RESTART);
        self.session.act(cx, Command::Restart);
    }

    /// A button that the game has bound is taken from Shoalshift's shortcuts, save the menu's.
    fn is_games_own_press(&self, ui: &Ui) -> bool {
        let level = self.level().filter(|_| !self.is_watching());
        level.is_some_and(|level| pointing::pressed(ui.input(), level.game_controls()) != 0)
    }

    /// Hands the session this frame's input and time.
    fn drive(&mut self, ui: &mut Ui, cx: &mut Context) {
        let is_games_own = self.is_games_own_press(ui);
        if let Mode::Session = self.mode {
            self.session.act(cx, Command::Resume);
            let mut steering = steering::read(ui, cx, self.session.attempt());
            self.is_diver_withheld &= steering.held != Input::NONE;
            self.is_diver_withheld |= self.level().is_some_and(|level| level.menu().is_some());
            if self.is_diver_withheld {
                steering.held = Input::NONE;
                steering.pressed = Input::NONE;
            }
            steering.presses_rewind &= !is_games_own;
            self.session.act(cx, Command::Steer(steering));
        }
        if self.is_playing() && self.is_watching() {
            for command in watching::commands(ui) {
                self.session.act(cx, Command::Playback(command));
            }
        }
        if self.is_playing() && ui.input().pressed(PlayAction::RESTART) && !is_games_own {
            self.restart(ui, cx);
        }
        let before = self.name();
        self.session.update(cx, ui.seconds);
        if self.name() != before {
            // The press that won the floor is no answer to what comes of it.
            ui.spend_input();
        }
    }

    /// Draws the session and what lies over it, and takes the input of whichever is on top.
    fn show(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        if let Mode::Story(story) = &mut self.mode {
            story.frame(ui, cx);
            if story.is_over() {
                self.resume();
            }
            return Transition::Stay;
        }
        let is_frozen = match self.session.phase() {
            Phase::Generating => return endless::wait(ui, cx),
            Phase::Broken(_) => return self.fault_page(ui, cx),
            Phase::Lost(_) => true,
            _ => !matches!(self.mode, Mode::Session),
        };
        let Some((attempt, view)) = self.session.attempt().zip(self.view.as_mut()) else {
            page::sea(ui, cx);
            return Transition::Stay;
        };
        view.follow(ui, cx, attempt, is_frozen);
        run_view::sound(ui, attempt, is_frozen);
        self.console.hear(&attempt.printed);
        self.console.hear(view.stage.printed());
        self.draw(ui, cx);
        match (&self.mode, self.session.phase()) {
            (Mode::Paused(_), _) => self.pause_menu(ui, cx),
            (Mode::Map(_), _) => self.full_map(ui),
            (Mode::OfferToKeep { .. }, _) => self.offer_to_keep(ui, cx),
            (Mode::Session, Phase::Playing) => self.play(ui, cx),
            (Mode::Session, Phase::Lost(lost)) => self.offer_rewind(ui, cx, *lost),
            (Mode::Session, Phase::Won(_)) => self.results(ui, cx),
            _ => Transition::Stay,
        }
    }

    fn play(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let input = ui.input();
        let is_free = !self.is_games_own_press(ui);
        let asks = |action| is_free && input.pressed(action);
        if asks(PlayAction::VIEW) {
            run_view::switch_view(cx);
        }
        if asks(PlayAction::OVERLAY) {
            self.overlay = self.overlay.is_none().then(Overlay::default);
        }
        if let Some(fault) = self.drawing_fault() {
            self.session.break_down(vec![fault]);
        } else if let Some(onward) = self.pass_portal(ui, cx) {
            return onward;
        } else if asks(PlayAction::CHEAT) {
            self.session.act(cx, Command::Cheat);
        } else if asks(PlayAction::EDITOR) && !self.is_watching() && cx.config.has_editor() {
            self.edit_floor();
        } else if asks(PlayAction::MAP) {
            self.mode = Mode::Map(Map::default());
        } else if input.pressed(PlayAction::MENU) || (input.interrupted() && self.minds_focus()) {
            self.pause();
        } else if asks(PlayAction::HINT) {
            self.session.act(cx, Command::Hint);
        }
        Transition::Stay
    }

    /// An author with the console open goes to and from a text editor, and wants to see the result.
    fn minds_focus(&self) -> bool {
        !self.is_watching() && !self.console.is_open
    }

    fn drawing_fault(&self) -> Option<Problem> {
        self.view.as_ref()?.stage.fault().cloned()
    }

    /// Goes where the portal leads that the diver has just entered, if it has entered one.
    fn pass_portal(&mut self, ui: &mut Ui, cx: &Context) -> Option<Transition> {
        let attempt = self.session.attempt().filter(|_| !self.is_watching())?;
        let to = Destination::entered(attempt, &cx.setup.content)?;
        let game = self.session.game();
        let from = game.location_of(self.session.index());
        let from = from.unwrap_or_else(|_| game.location().clone());
        Some(match to.go(ui, cx, game, &from) {
            Transition::Pop if self.session.is_inside() => self.leave(Transition::Pop),
            Transition::Pop => {
                ui.warn(ui.tr("tower.no_way_out"));
                Transition::Stay
            }
            inward => inward,
        })
    }
}

impl Screen for Play {
    fn name(&self) -> &'static str {
        match (&self.mode, self.session.phase()) {
            (Mode::OfferToKeep { .. } | Mode::ToEditor | Mode::Editing, _) => "editor",
            (_, Phase::Tested { .. }) => "editor",
            (_, Phase::Broken(_)) => "error",
            (Mode::Paused(_), _) => "paused",
            (Mode::Map(_), _) => "map",
            (Mode::Story(_), _) => "story",
            (_, Phase::Lost(_)) => "lost",
            (_, Phase::Won(_)) => "results",
            (_, Phase::Generating | Phase::Opening | Phase::Playing) => "play",
        }
    }

    fn level(&self) -> Option<&Level> {
        self.session.attempt().map(|attempt| &attempt.level)
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        if let Mode::ToEditor = self.mode {
            self.enter_editor(ui, cx);
        }
        let mut transition = match self.mode {
            Mode::Editing => self.edit(ui, cx),
            _ => {
                self.drive(ui, cx);
                let onward = self.hear(ui, cx);
                onward.unwrap_or_else(|| self.show(ui, cx))
            }
        };
        if let Some(onward) = self.hear(ui, cx) {
            transition = onward;
        }
        if !matches!((&self.mode, &transition), (Mode::Session, Transition::Stay)) {
            self.session.act(cx, Command::Pause);
        }
        transition
    }

    fn activity(&self) -> Activity {
        match (&self.mode, self.session.phase()) {
            (Mode::Story(_), _) | (Mode::Session, Phase::Opening | Phase::Playing) => {
                Activity::Playing
            }
            (Mode::Session, Phase::Lost(_) | Phase::Broken(_)) => Activity::Paused,
            (Mode::Paused(_), _) => Activity::Paused,
            _ => Activity::Waiting,
        }
    }

    fn leave(&mut self, transition: Transition) -> Transition {
        self.ask_about_unsaved_work(transition)
    }

    fn close(&mut self, cx: &mut Context) {
        self.session.close(cx);
    }

    fn rescue(&mut self, cx: &Context) -> Option<PathBuf> {
        self.editor.as_mut()?.rescue(&cx.home)
    }
}
