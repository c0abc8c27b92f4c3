//! `pack`: a game as one file, or as an executable of its own.

use std::path::PathBuf;

use engine::Problem;
use serde_json::json;
use store::{Extras, Game, Location, Pack, PackWriter};

use super::check::Checker;
use super::report::{BadInput, count, problems_json};
use super::{Context, Outcome, Report, check_output, solve, standalone};

/// Check a game, and write it with all that it needs as one file, or as an executable
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  shoalshift pack my.game --out my.shoal\n  shoalshift pack my.game --standalone --out my-game"
)]
pub struct Command {
    /// The game to pack; by default, the one that would be played
    #[arg(value_name = "GAME")]
    target: Option<PathBuf>,
    /// The .shoal to write, or with --standalone the folder
    #[arg(long, value_name = "X.shoal|DIR")]
    out: PathBuf,
    /// Make a folder whose executable is the game
    #[arg(long)]
    standalone: bool,
    /// The Shoalshift executable to make it from, such as another system's; by default this one
    #[arg(long, value_name = "FILE", requires = "standalone")]
    executable: Option<PathBuf>,
    /// Leave the editor out of the standalone game
    #[arg(long, requires = "standalone")]
    no_editor: bool,
    /// Leave the cheat key out of the standalone game
    #[arg(long, requires = "standalone")]
    no_cheats: bool,
    #[command(flatten)]
    limits: solve::Limits,
}

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        check_output(&self.out)?;
        if !self.standalone && !Location::disk(&self.out).has_extension(Pack::EXTENSION) {
            let problem = Problem::new("the name of a pack must end in .shoal");
            return Err(problem.in_file(self.out.display()).into());
        }
        let (context, game) = context.game(self.target.as_deref())?;
        let context = &with_only_its_mods(context, &game)?;
        let mut checker = Checker::for_a_pack(context, self.limits.options());
        checker.findings.problems(game.check_launch().err());
        checker.game(&game);
        let (report, files) = checker.finish_with_files();
        let mut report = report?;
        if !report.yes {
            report.text += "\nnothing was packed";
            return Ok(report);
        }
        let mut writer = PackWriter::new(&game, context.mods.loaded().skip(1));
        files.iter().for_each(|file| writer.add(file));
        let bytes = writer.finish(Extras {
            editor: !self.no_editor,
            cheats: !self.no_cheats,
        })?;
        check_whole(context, &Pack::read(&bytes, &self.out)?.game()?)?;

        let (key, file) = if self.standalone {
            let program = self.executable.as_deref();
            let made = standalone::write(context, &game, &bytes, program, &self.out)?;
            if let Some((warning, all)) = made.warning.zip(report.json["warnings"].as_array_mut()) {
                log::warn!("{warning}");
                all.push(problems_json(&[warning])[0].take());
            }
            ("executable", made.executable)
        } else {
            store::write_file(&self.out, &bytes)?;
            ("file", self.out.clone())
        };
        let mods: Vec<_> = context.mods.loaded().skip(1).map(|it| it.name()).collect();
        let (floors, packed) = (count(game.len(), "floor"), count(mods.len(), "mod"));
        let text = format!("wrote {}, with {floors} and {packed}", file.display());
        report.json[key] = json!(file.display().to_string());
        report.json["mods"] = json!(mods);
        Ok(Report::yes(text, report.json))
    }
}

/// The author's other mods will not be there, so the game is proved without them.
fn with_only_its_mods(mut context: Context, game: &Game) -> Result<Context, Problem> {
    let floors: Vec<_> = (0..game.len()).flat_map(|at| game.floor(at)).collect();
    let used = context.mods.used_by(game, &floors).into_iter();
    let names = used.map(|(name, _)| name).chain(game.depends_on().cloned());
    context.mods = context.mods.closed_over(names.collect())?;
    context.config.system_script = None;
    context.mutators.clear();
    Ok(context)
}

/// Finds what the pack still looks for outside itself, as an absolute path does.
fn check_whole(context: &Context, packed: &Game) -> Result<(), BadInput> {
    let mods = context.mods.for_game(&context.home, packed);
    let mut problems: Vec<_> = mods.problems().cloned().collect();
    problems.extend((0..packed.len()).filter_map(|at| packed.floor(at).err()));
    problems.extend(script::check_launch(&mods.setup(), packed));
    problems.is_empty().then_some(()).ok_or(BadInput(problems))
}
