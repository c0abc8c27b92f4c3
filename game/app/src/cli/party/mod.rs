//! `host` and `join`: a party over the network, in the window or played by the computer without one.

mod unattended;

use engine::Problem;
use party::{Driver, Name, Party, Place, Player, Reception, Rules, Trouble, Venue};
use rules::Outfit;
use serde_json::json;
use shell::Start;
use shell::screens::party::explain;
use store::SaveFile;
use ui::Strings;

use super::report::BadInput;
use super::{Context, Outcome, Report};
use unattended::Pace;

/// Host a party of race, tag and roundup over the network
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  shoalshift host --port 7457\n  shoalshift host --no-window --admit 2 --level dunes"
)]
pub struct Host {
    /// The UDP port; 0 takes any that is free [default: the config's party.port]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address of this machine to listen on [default: the config's party.listen]
    #[arg(long, value_name = "IP")]
    listen: Option<String>,
    /// The level to begin with, by its content id
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// Laps of a race, or thirds of a minute of tag
    #[arg(long, value_name = "N", default_value_t = Rules::default().length, value_parser = clap::value_parser!(u8).range(1..=9))]
    length: u8,
    /// The computer fills up to this many places
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(2..=4))]
    divers: u8,
    /// With --no-window: admit the first N guests who knock, and then start
    #[arg(long, value_name = "N", requires = "no_window", required_if_eq("no_window", "true"), value_parser = clap::value_parser!(u8).range(0..=3))]
    admit: Option<u8>,
    #[command(flatten)]
    attendance: Attendance,
}

/// Join a party that someone hosts
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  shoalshift join 192.168.1.20\n  shoalshift join 192.168.1.20:7457 --name Ada"
)]
pub struct Join {
    /// The host's name or IP address, with :PORT unless that is 7457
    address: String,
    #[command(flatten)]
    attendance: Attendance,
}

#[derive(clap::Args)]
struct Attendance {
    /// What the others see you as [default: the config's party.name]
    #[arg(long)]
    name: Option<String>,
    /// Let the computer play this machine's diver for one match, and print the result
    #[arg(long)]
    no_window: bool,
    /// With --no-window: give up if the match has not begun in this many seconds
    #[arg(long, value_name = "S", default_value_t = 120, requires = "no_window")]
    wait: u32,
}

impl Host {
    pub fn run(&self, context: Context) -> Outcome {
        let settings = &context.config.party;
        let rules = self.rules(&context)?;
        let listen = self.listen.as_ref().unwrap_or(&settings.listen);
        let party = Party::host(
            context.mods.clone(),
            listen,
            self.port.unwrap_or(settings.port as u16),
        );
        let mut party = party.map_err(|trouble| bad_input(&context, trouble))?;
        party.set_rules(rules);
        if let Place::Host(address) = party.place() {
            eprintln!("listening on {address}");
        }
        self.attendance
            .attend(context, party, self.admit.unwrap_or(0).into())
    }

    fn rules(&self, context: &Context) -> Result<Rules, Problem> {
        let find = |what: &str, word: &str, among: Vec<engine::content::Content>| {
            let is_it = |item: &engine::content::Content| {
                item.id() == word || item.id().strip_prefix("base:") == Some(word)
            };
            let found = among
                .iter()
                .position(is_it)
                .map(|place| (place, among[place].id().clone()));
            found.ok_or_else(|| {
                Problem::unknown(what, word, among.iter().map(|item| item.id().as_str()))
            })
        };
        let level = |word: &String| {
            find(
                "party level",
                word,
                context.mods.content().all(Venue::KIND).collect(),
            )
        };
        let mutator =
            |word: &String| Ok(find("mutator", word, Venue::mutators(&context.mods).collect())?.1);
        Ok(Rules {
            venue: self
                .level
                .as_ref()
                .map(level)
                .transpose()?
                .map_or(0, |(place, _)| place),
            length: self.length,
            places: self.divers.into(),
            mutators: context
                .mutators
                .iter()
                .map(mutator)
                .collect::<Result<_, Problem>>()?,
            ..Rules::default()
        })
    }
}

impl Join {
    /// Reaches the host before any window opens, so that a mistake is told where it was typed.
    pub fn run(&self, context: Context) -> Outcome {
        let party = Party::join(context.mods.clone(), &self.address);
        let mut party = party.map_err(|trouble| bad_input(&context, trouble))?;
        party.set_players(vec![self.attendance.player(&context)]);
        // The party itself gives up on a host that does not answer.
        let mut pace = Pace::default();
        while matches!(party.place(), Place::Guest(_, Reception::Calling)) {
            pace.tick(&mut party);
        }
        match party.take_troubles().pop() {
            Some(trouble @ Trouble::Differences(_)) => Ok(refusal(&context.strings(), &trouble)),
            Some(trouble) => Err(bad_input(&context, trouble)),
            None => self.attendance.attend(context, party, 0),
        }
    }
}

impl Attendance {
    fn player(&self, context: &Context) -> Player {
        Player {
            name: Name::new(self.name.as_ref().unwrap_or(&context.config.party.name)),
            outfit: Outfit(SaveFile::open(&context.home).1.outfit),
            driver: if self.no_window {
                Driver::Computer
            } else {
                Driver::Person
            },
        }
    }

    /// `guests` is how many a host with no window admits.
    fn attend(&self, mut context: Context, mut party: Party, guests: usize) -> Outcome {
        let player = self.player(&context);
        if !self.no_window {
            context.config.party.name = player.name.to_string();
            let game = context.config.open_game()?;
            return super::play::open(context, game, Start::Party(Box::new(party)));
        }
        party.set_players(vec![player]);
        unattended::play_one_match(party, guests, self.wait, &context.strings())
    }
}

fn bad_input(context: &Context, trouble: Trouble) -> BadInput {
    match trouble {
        Trouble::Problems(problems) => problems.into(),
        trouble => Problem::new(explain(&context.strings(), &trouble)).into(),
    }
}

fn refusal(strings: &Strings, trouble: &Trouble) -> Report {
    let text = explain(strings, trouble);
    Report {
        yes: false,
        json: json!({ "finished": false, "cause": text }),
        text,
    }
}
