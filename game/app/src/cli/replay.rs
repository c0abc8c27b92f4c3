//! `replay`: plays recorded inputs with no window, and says how the floor ended.

use std::path::PathBuf;

use rules::Outcome::{Died, Playing, Won};
use serde_json::{Value as Json, json};
use store::Location;

use super::report::{count, value_json};
use super::{Context, Outcome, Report};

/// Play recorded inputs on a floor, with no window; exits 0 if they win it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift replay one.floor one.inputs --json")]
pub struct Command {
    /// The .floor to play
    floor: PathBuf,
    /// An .inputs file: on each line, ticks and then the actions held
    inputs: PathBuf,
}

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        let mut floor = context.open_floor(&self.floor)?;
        let recording = Location::typed(&self.inputs).recording()?;
        floor.setup.seed = recording.seed();
        let start = floor.level()?;
        let known = recording.check_actions(start.game_controls());
        known.map_err(|problem| problem.in_file(self.inputs.display()))?;
        let level = rules::replay(start, &recording);
        if let Some(fault) = level.world().fault() {
            return Err(fault.clone().in_file(&floor.file).into());
        }
        let ticks = level.ticks();
        let hash = format!("{:016x}", level.hash());
        let (outcome, ending) = match level.outcome() {
            Won => ("won", "won"),
            Died => ("died", "not won: died"),
            Playing => ("playing", "not won: the inputs ended"),
        };
        let mut text = format!("{ending} after {}\n", count(ticks as usize, "tick"));
        let diver = level.diver(0);
        if let Some(diver) = diver {
            let cell = diver.cell;
            let down = diver.down.name();
            let shoal = diver.shoal;
            text += &format!("the diver is in {cell} with down {down} and {shoal} fish\n");
        }
        let parameters = level.parameters().iter();
        text.extend(
            parameters
                .clone()
                .map(|(name, value)| format!("{name} = {value}\n")),
        );
        text += &format!("hash {hash}");
        let json = json!({
            "won": level.outcome() == Won,
            "outcome": outcome,
            "ticks": ticks,
            "hash": hash,
            "cell": diver.map(|diver| [diver.cell.x, diver.cell.y]),
            "down": diver.map(|diver| diver.down.name()),
            "shoal": diver.map(|diver| diver.shoal),
            "parameters": parameters.map(|(name, value)| (name.as_str(), value_json(value))).collect::<Json>(),
        });
        Ok(Report {
            yes: level.outcome() == Won,
            text,
            json,
        })
    }
}
