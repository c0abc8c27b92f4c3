//! `completions` and `man`, and the files that `tools/package` installs beside the executable.

use std::io;
use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;
use engine::Problem;
use serde_json::json;

use super::args::Args;
use super::{Outcome, Report};

const NAME: &str = "shoalshift";
const ICON_PIXELS: usize = 256;

/// Print the completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(shoalshift completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift man | man -l -")]
pub struct Man;

/// Write the man pages, the completions and the icon, laid out as under /usr/share
#[derive(clap::Args)]
#[command(hide = true)]
pub struct PackageFiles {
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Completions {
    pub fn run(&self) -> Outcome {
        printed(&completions(self.shell))
    }
}

impl Man {
    pub fn run(&self) -> Outcome {
        let mut page = Vec::new();
        let rendered = clap_mangen::Man::new(Args::command()).render(&mut page);
        rendered.map_err(Problem::new)?;
        printed(&page)
    }
}

impl PackageFiles {
    pub fn run(&self) -> Outcome {
        let icon = scene::art::encode(&scene::picture::emblem(ICON_PIXELS));
        let files = [
            (
                "bash-completion/completions/shoalshift",
                completions(Shell::Bash),
            ),
            (
                "zsh/vendor-completions/_shoalshift",
                completions(Shell::Zsh),
            ),
            (
                "fish/vendor_completions.d/shoalshift.fish",
                completions(Shell::Fish),
            ),
            ("icons/hicolor/256x256/apps/shoalshift.png", icon),
        ];
        for (path, bytes) in files {
            store::write_file(&self.out.join(path), &bytes)?;
        }
        let pages = self.out.join("man/man1");
        let unwritable = |error: io::Error| Problem::new(error).in_file(pages.display());
        std::fs::create_dir_all(&pages).map_err(unwritable)?;
        clap_mangen::generate_to(Args::command(), &pages).map_err(unwritable)?;
        Ok(Report::silent())
    }
}

fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), NAME, &mut script);
    script
}

fn printed(bytes: &[u8]) -> Outcome {
    let text = String::from_utf8_lossy(bytes).into_owned();
    let json = json!({ "text": text });
    Ok(Report::yes(text, json))
}
