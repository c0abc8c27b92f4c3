//! What the script that is running may reach.
//!
//! The API's functions are made once per machine, so they cannot hold a level. It is lent to them
//! through a thread-local for the length of one call.

use std::sync::Arc;

use engine::draw::{Sketch, Space};
use engine::{Handle, Random};
use rules::{Parameters, Play};
use scoped_tls_hkt::{ReborrowMut, scoped_thread_local};

use crate::fault::ApiError;
use crate::own_files::Images;

pub(crate) enum Context<'a> {
    /// A file's own statements, which run once on each thread and so may touch nothing.
    File,
    Hook(&'a mut Play),
    Render(&'a Play, &'a mut DrawTarget),
    System(&'a mut Parameters, &'a mut Random),
    SystemRender(&'a Parameters, &'a mut DrawTarget),
}

/// Where a render hook's shapes go.
pub(crate) struct DrawTarget {
    pub sketch: Sketch,
    pub space: Space,
    /// The entity whose hook it is.
    pub owner: Option<Handle>,
    /// Those of the script whose hook it is.
    pub images: Arc<Images>,
}

impl<'a, 'b: 'a> ReborrowMut<'a> for Context<'b> {
    type Result = Context<'a>;

    fn reborrow_mut(&'a mut self) -> Context<'a> {
        match self {
            Self::File => Context::File,
            Self::Hook(play) => Context::Hook(play),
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
            Self::Hook(play) => Ok(play),
            Self::Render(play, _) => Ok(play),
            _ => Err(self.refusal()),
        }
    }

    pub fn play_mut(&mut self) -> Result<&mut Play, ApiError> {
        match self {
            Self::Hook(play) => Ok(play),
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
            Self::Hook(_) | Self::Render(..) => "on_render cannot change anything",
            Self::SystemRender(..) => "on_render can only read game parameters and draw",
            Self::System(..) => "the system script has no level",
        })
    }
}
