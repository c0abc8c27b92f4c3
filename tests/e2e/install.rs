//! What an installed executable offers beside the game. `tests/install` tries the packages.

use rstest::rstest;

use crate::sandbox::Sandbox;

#[rstest]
#[case("--version", env!("CARGO_PKG_VERSION"))]
#[case("--help", "Examples:")]
#[case("completions bash", "--game-level")]
#[case("completions zsh", "#compdef shoalshift")]
#[case("completions fish", "complete -c shoalshift")]
#[case("man", ".SH SUBCOMMANDS")]
fn the_executable_describes_itself(#[case] line: &str, #[case] words: &str) {
    Sandbox::new().run(line).exits(0).says(words);
}

#[test]
fn every_command_has_a_man_page_and_an_example() {
    let sandbox = Sandbox::new();
    sandbox.run("package-files --out share").exits(0);
    let help = sandbox.run("--help").stdout;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = commands.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|command| *command != "help").collect();
    assert!(commands.contains(&"solve"));
    for command in commands {
        let page = sandbox.read(&format!("share/man/man1/shoalshift-{command}.1"));
        assert!(page.contains("Example"), "{command}");
    }
}
