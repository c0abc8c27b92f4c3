//! Signs.

use engine::{Behaviour, Handle, Method, Text, Value};

use crate::{BuiltIn, LevelState, Play, events};

engine::reflect! {
    pub struct Sign {
        /// What it says.
        #[field(Setting)]
        pub text: Text = Text::default(),
        /// Whether a diver is near enough to read it.
        #[field(Bookkeeping)]
        pub awake: bool = false,
    }
}

impl BuiltIn for Sign {
    const ID: &str = "base:sign";
}

impl Behaviour<LevelState> for Sign {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::DIVER_NEAR, wake)];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
    }
}

fn wake(play: &mut Play, me: Handle, values: &[Value]) {
    if let Some(sign) = play.get_mut::<Sign>(me) {
        sign.awake = values.last() == Some(&Value::Bool(true));
    }
}
