//! The wardrobe, judged by the pictures that it makes.

use engine::content::Content;
use engine::draw::Filter;
use rstest::rstest;
use rules::{Colour, Flow};
use store::Home;
use ui::paint::{Rgba, Texture};
use ui::theme;

use super::*;
use crate::picture::offscreen;
use crate::stage::Stage;
use crate::{art, colours};

const SAIL: &str =
    "[[content]]\nid = 'sail'\nparent = 'base:body_part'\ninsert_into = ['base:torso']\n";
const PINK: Rgba = Rgba::hex(0xff00ff);

fn item<'a>(mods: &'a Mods, id: &str) -> Content<'a> {
    mods.content().need(id).unwrap()
}

/// The colours of the figure's solid pixels, row by row.
fn pixels(mods: &Mods, outfit: &Outfit, pose: Pose) -> Vec<Rgba> {
    let figure = Figure::wearing(mods, outfit).unwrap();
    let image = offscreen(Vec2::splat(96.0), |painter| {
        painter.placed(Vec2::splat(48.0), 0.0, Vec2::splat(60.0), |painter| {
            figure.draw(painter, &pose)
        });
    });
    image.pixels().collect()
}

fn standing(mods: &Mods, outfit: &Outfit) -> Vec<Rgba> {
    pixels(mods, outfit, Pose::standing(Colour::White, 0.0))
}

/// The base game and a mod with this content and a pink `sail.png`.
fn modded(content: &str) -> (tempfile::TempDir, Mods) {
    let home = tempfile::tempdir().unwrap();
    let image = art::encode(&Texture::from_bytes(1, &PINK.0, Filter::Smooth));
    let manifest = "name = 'fins'\nversion = '1.0.0'\ndepends = { base = '*' }";
    for (path, bytes) in [
        ("mod.toml", manifest.as_bytes()),
        ("content/parts.toml", content.as_bytes()),
        ("sail.png", &image),
    ] {
        store::write_file(&home.path().join("mods/fins").join(path), bytes).unwrap();
    }
    let mods = Mods::load(&Home::at(home.path()), &[], &[], None);
    assert_eq!(mods.problems().next(), None);
    (home, mods)
}

#[rstest]
fn with_everything_on_each_species_still_reads_as_black_or_white(
    #[values("base:human", "base:axolotl", "base:squid")] species: &str,
    #[values(Colour::White, Colour::Black)] within: Colour,
) {
    let mods = Mods::default();
    let mut outfit = Outfit::default();
    outfit.set_species(item(&mods, species));
    let torso = outfit.parts(mods.content())[0].part;
    mods.content()
        .all("base:accessory")
        .for_each(|part| outfit.wear(part, true));
    for (option, choice) in [
        ("base:sheen", "base:gold"),
        ("base:material", "base:metal"),
        ("base:fin_length", "base:huge"),
    ] {
        outfit.choose(torso, item(&mods, option), Some(item(&mods, choice)));
    }
    let mut solid = pixels(&mods, &outfit, Pose::standing(within, 0.0));
    solid.retain(|pixel| pixel.0[3] == 255);
    // With every accessory on, much of it is accent; but of black and white, its own must dominate.
    let count = |colour: Rgba| {
        let is_like = |pixel: &&Rgba| (pixel.luma() - colour.luma()).abs() < 0.18;
        solid.iter().filter(is_like).count()
    };
    let body = count(colours::on_cell(within));
    let other = count(colours::cell(within));
    assert!(
        3 * body > solid.len() && body > 3 * other,
        "{body} and {other} of {}",
        solid.len()
    );
}

#[test]
fn a_choice_passes_down_to_every_part_that_has_none_of_its_own() {
    let mods = Mods::default();
    let mut outfit = Outfit::default();
    let [accent, torso, horns, rings, gold, rose] =
        ["accent", "human_torso", "horns", "rings", "gold", "rose"]
            .map(|name| item(&mods, &format!("base:{name}")));
    let shows = |outfit: &Outfit| {
        [theme::TEAL, theme::GOLD, Rgba::hex(0xee6fa8)]
            .map(|hue| standing(&mods, outfit).contains(&hue))
    };
    outfit.wear(rings, true);
    outfit.choose(horns, accent, Some(rose));
    assert_eq!(shows(&outfit), [true, false, false], "rings need horns");
    outfit.wear(horns, true);
    outfit.choose(torso, accent, Some(gold));
    assert_eq!(shows(&outfit), [false, true, true]);
    outfit.choose(horns, accent, None);
    assert_eq!(shows(&outfit), [false, true, false]);
}

#[rstest]
fn a_morph_on_the_torso_changes_how_much_there_is(
    #[values("base:belly", "base:fin_length")] morph: &str,
) {
    let mods = Mods::default();
    let [tiny, huge] = ["base:tiny", "base:huge"].map(|extent| {
        let mut outfit = Outfit::default();
        outfit.choose(
            item(&mods, "base:human_torso"),
            item(&mods, morph),
            Some(item(&mods, extent)),
        );
        standing(&mods, &outfit)
            .iter()
            .filter(|pixel| pixel.0[3] > 127)
            .count()
    });
    assert!(huge > tiny + 30, "{tiny} and {huge}");
}

#[test]
fn a_mod_swaps_a_walk_by_putting_its_own_first() {
    let (_home, mods) = modded("[[change]]\nid = 'base:human'\ninsert_first = ['base:hop']");
    let base = Mods::default();
    let outfit = Outfit::default();
    let walking = Pose::walking(Colour::White, 0.3);
    assert_eq!(standing(&mods, &outfit), standing(&base, &outfit));
    assert_ne!(
        pixels(&mods, &outfit, walking),
        pixels(&base, &outfit, walking)
    );
}

#[rstest]
#[case::only_an_id("", false)]
#[case::an_image("image = 'sail.png'", true)]
fn a_mods_part_shows_when_worn_and_is_ignored_without_the_mod(
    #[case] fields: &str,
    #[case] is_pink: bool,
) {
    let (_home, mods) = modded(&format!("{SAIL}{fields}"));
    let mut outfit = Outfit::default();
    let plain = standing(&mods, &Outfit::default());
    outfit.wear(item(&mods, "fins:sail"), true);
    assert_ne!(standing(&mods, &outfit), plain);
    assert_eq!(standing(&mods, &outfit).contains(&PINK), is_pink);
    assert_eq!(standing(&Mods::default(), &outfit), plain);
}

#[rstest]
#[case(
    "shapes = [{ ellipse = [0, 0, 1] }]",
    "parts.toml:5",
    "`ellipse` must be 4 numbers"
)]
#[case("shapes = [{ blob = 1 }]", "parts.toml:5", "must be ellipses, lines")]
#[case("at = 'here'", "parts.toml:5", "`at` must be a list of numbers")]
#[case("image = 'mod.toml'", "mod.toml", "not a readable PNG")]
fn a_part_that_is_described_wrongly_is_named(
    #[case] fields: &str,
    #[case] place: &str,
    #[case] cause: &str,
) {
    let (_home, mods) = modded(&format!("{SAIL}{fields}"));
    let mut outfit = Outfit::default();
    outfit.wear(item(&mods, "fins:sail"), true);
    let said = Figure::wearing(&mods, &outfit).unwrap_err().to_string();
    assert!(said.contains(place) && said.contains(cause), "{said}");
}

#[rstest]
fn a_mods_thing_is_drawn_as_its_image_in_the_editor_and_in_play(
    #[values("base:thing", "base:fish", "base:crate")] parent: &str,
) {
    let (_home, mods) = modded(&format!(
        "[[content]]\nid = 'buoy'\nparent = '{parent}'\nimage = 'sail.png'"
    ));
    let text = "format = 1\nname = 'Buoy'\ngrid = '....'\nthings = [
        { type = 'base:start', at = [0, 0] }, { type = 'fins:buoy', at = [2, 0] }]";
    let floor = rules::Floor::parse(text).unwrap();
    let setup = mods.setup();
    let level = rules::Level::load(&floor, &setup).unwrap();
    let mut stage = Stage::new(&level, 0);
    stage.update(&level, &level, 1.0, 0.25, Flow::Forward);
    let played = offscreen(vec2(320.0, 180.0), |p| {
        stage.draw(p, p.screen(), &level, &str::to_owned);
        let mut models = p.list().scenes.iter().flat_map(|(_, it)| &it.groups);
        let is_pink = |image: &Arc<engine::draw::Texture>| image.pixels().any(|it| it == PINK);
        assert!(models.any(|it| it.model.texture().is_some_and(is_pink)));
        stage.options.mode = crate::board::Mode::Flat;
        stage.draw(p, p.screen(), &level, &str::to_owned);
    });
    for image in [played, crate::picture::of_floor(&floor, &setup)] {
        assert!(image.pixels().any(|pixel| pixel == PINK));
    }
}
