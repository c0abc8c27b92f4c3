//! What the script that is running may reach.
//!
//! The API's functions are made once per machine, so they cannot hold a level. It is lent to them
//! through a thread-local for the length of one call.

use std::sync::Arc;

use engine::draw::{Sketch, Space};
use engine::{Handle, Random, Value};
use rules::{Parameters, Play};
use scoped_tls_hkt::{ReborrowMut, scoped_thread_local};

use crate::fault::ApiError;
use crate::own_files::Assets;

const MOST_PARAMETERS: usize = 4096;

pub(crate) enum Context<'a> {
    /// A file's own statements, which run once on each thread and so may touch nothing.
    File,
    /// With the assets of the script whose hook it is.
    Hook(&'a mut Play, &'a Assets),
    Render(&'a Play, &'a mut DrawTarget),
    System(&'a mut Parameters, &'a mut Random),
    SystemRender(&'a Parameters, &'a mut DrawTarget),
}

/// Where a render hook's shapes go.
pub(crate) struct DrawTarget {
    pub sketch: Sketch,
    pub space: Space,
    pub layer: i8,
    /// The entity whose hook it is.
    pub owner: Option<Handle>,
    /// Those of the script whose hook it is.
    pub assets: Arc<Assets>,
}

impl<'a, 'b: 'a> ReborrowMut<'a> for Context<'b> {
    type Result = Context<'a>;

    fn reborrow_mut(&'a mut self) -> Context<'a> {
        match self {
            Self::File => Context::File,
            Self::Hook(play, assets) => Context::Hook(play, assets),
            Self::Render(play, pen) => Context::Render(play, pen),
            Self::System(parameters, random) => Context::System(parameters, random),
            Self::SystemRender(parameters, pen) => Context::SystemRender(parameters, pen),
        }
    }
}

scoped_thread_local!(pub(crate) static mut CONTEXT: for<'a> Context<'a>);

impl Context<'_> {
    pub fn play(&self) -> Result<&Play, ApiError> {
        match self {
            Self::Hook(play, _) => Ok(play),
            Self::Render(play, _) => Ok(play),
            _ => Err(self.refusal()),
        }
    }

    pub fn play_mut(&mut self) -> Result<&mut Play, ApiError> {
        match self {
            Self::Hook(play, _) => Ok(play),
            _ => Err(self.refusal()),
        }
    }

    pub fn parameters(&self) -> Result<&Parameters, ApiError> {
        match self {
            Self::System(parameters, _) => Ok(parameters),
            Self::SystemRender(parameters, _) => Ok(parameters),
            _ => Ok(self.play()?.state.parameters()),
        }
    }

    /// Nil removes it.
    pub fn set_parameter(&mut self, name: &str, value: Value) -> Result<(), ApiError> {
        let parameters = self.parameters()?;
        if parameters.len() >= MOST_PARAMETERS && !parameters.contains_key(name) {
            let cause = format!("a game has at most {MOST_PARAMETERS} parameters");
            return Err(ApiError::value(cause));
        }
        if value.count(|it| it.as_entity().is_some()) > 0 {
            let wanted = "a number, text, true or false, nil, or a table of those";
            let what = format_args!("the parameter `{name}`, which outlives the level,");
            return Err(ApiError::wrong_type(what, wanted, "an entity"));
        }
        match (self, value) {
            (Self::System(parameters, _), Value::Nil) => drop(parameters.remove(name)),
            (Self::System(parameters, _), value) => drop(parameters.insert(name.into(), value)),
            (context, value) => context.play_mut()?.state.set_parameter(name, value),
        }
        Ok(())
    }

    pub fn can_change(&self) -> bool {
        matches!(self, Self::Hook(..) | Self::System(..))
    }

    pub fn random(&mut self) -> Result<&mut Random, ApiError> {
        match self {
            Self::System(_, random) => Ok(random),
            _ => Ok(&mut self.play_mut()?.state.random),
        }
    }

    pub fn pen(&mut self) -> Result<&mut DrawTarget, ApiError> {
        match self {
            Self::Render(_, pen) | Self::SystemRender(_, pen) => Ok(pen),
            _ => Err(ApiError::script("only on_render can draw")),
        }
    }

    fn refusal(&self) -> ApiError {
        ApiError::script(match self {
            Self::File => "the level and the game can be reached only from a hook",
            Self::Hook(..) | Self::Render(..) => "on_render cannot change anything",
            Self::SystemRender(..) => "on_render can only read game parameters and draw",
            Self::System(..) => "the system script has no level",
        })
    }
}
