use engine::draw::Scene;
use glam::vec2;
use ui::paint::Painter;

use super::*;

fn scene(world: &World, view: SeaView) -> Scene {
    let mut painter = Painter::default();
    painter.begin(vec2(1280.0, 720.0), 1.0);
    let screen = painter.screen();
    world.draw(&mut painter, screen, view);
    painter.list().scenes[0].1.clone()
}

fn worlds() -> Vec<World> {
    let mods = store::Mods::default();
    let items = mods.content().all(ids::WORLD);
    items.map(|item| World::of(item).unwrap()).collect()
}

#[test]
fn each_of_the_eight_worlds_has_blocks_and_shapes_of_its_own() {
    let worlds = worlds();
    assert_eq!(worlds.len(), 8);
    let shapes = |world| {
        let groups = scene(world, SeaView::default()).groups;
        groups
            .iter()
            .map(|it| it.model.id())
            .collect::<std::collections::BTreeSet<_>>()
    };
    for (place, world) in worlds.iter().enumerate() {
        assert!(!world.dressing.is_empty());
        for other in &worlds[..place] {
            assert_ne!(world.blocks.masonry, other.blocks.masonry);
            assert!(shapes(world).symmetric_difference(&shapes(other)).count() >= 2);
        }
    }
}

#[test]
fn every_world_moves_and_is_darker_by_night() {
    for world in worlds() {
        let at = |seconds, night| {
            let view = SeaView {
                seconds,
                night,
                ..SeaView::default()
            };
            scene(&world, view)
        };
        assert_ne!(at(0.0, 0.0), at(1.0, 0.0));
        let light = |scene: Scene| scene.lighting.sky_colour.element_sum();
        assert!(light(at(0.0, 1.0)) < light(at(0.0, 0.0)));
    }
}
