//! The shipped levels and their rules, played on one machine.

use engine::{Cell, Direction, Random};
use rstest::rstest;
use rules::{Colour, Control, Input, Level};
use store::Mods;

use crate::plan::{HOST, seat};
use crate::{Contest, Mode, Phase, Plan, Rules, Scores, Skill, Venue, serve, sync_test};

const THE_WHEEL: usize = 0;
const DUNES: usize = 5;
const PADDOCK: usize = 8;
const COUNTDOWN: u32 = 180;

pub(crate) fn venue(index: usize) -> (Mods, Venue) {
    let mods = Mods::default();
    let venue = Venue::of_mods(&mods).unwrap().remove(index);
    (mods, venue)
}

/// Four computers, for one lap or twenty seconds.
pub(crate) fn plan(venue: usize) -> Plan {
    let rules = Rules {
        venue,
        length: 1,
        ..Rules::default()
    };
    Plan {
        seats: seat(&[], rules.places, Mods::default().content()),
        rules,
        seed: 7,
    }
}

fn load(plan: &Plan) -> Level {
    let (mods, venue) = venue(plan.rules.venue);
    venue.load(&mods, plan).unwrap()
}

/// A level for two whose countdown has just ended.
fn begun(index: usize) -> Level {
    let mut plan = plan(index);
    plan.seats.truncate(2);
    let mut level = load(&plan);
    run(&mut level, COUNTDOWN, &[]);
    level
}

fn run(level: &mut Level, ticks: u32, inputs: &[Input]) {
    (0..ticks).for_each(|_| level.tick(inputs));
    assert_eq!(level.world().fault(), None);
}

fn play_out(plan: Plan, mut watch: impl FnMut(&Level)) -> Scores {
    let mut contest = Contest::new(plan.clone(), load(&plan), HOST).unwrap();
    for _ in 0..2 * 60 * 60 {
        contest.tick(|_| Input::NONE).unwrap();
        watch(contest.level());
        if contest.is_over() {
            return Scores::of(contest.level());
        }
    }
    panic!(
        "no end in two minutes: {:?}",
        contest
            .level()
            .divers()
            .map(|diver| diver.cell)
            .collect::<Vec<_>>()
    );
}

fn times_by_place(scores: &Scores) -> Vec<Option<i64>> {
    let time = |player: usize| scores.players[player].time;
    scores.ranking().into_iter().map(time).collect()
}

#[test]
fn the_party_game_and_the_content_offer_the_same_four_levels_of_each_game() {
    let mods = Mods::default();
    let game = store::Game::open(store::Location::asset("games/party/party.game")).unwrap();
    let list = |venues: Vec<Venue>| -> Vec<_> {
        venues
            .into_iter()
            .map(|each| (each.floor.name, each.mode))
            .collect()
    };
    let offered = list(Venue::of_mods(&mods).unwrap());
    assert_eq!(offered, list(Venue::of_game(&mods, &game).unwrap()));
    let modes: Vec<_> = offered.into_iter().map(|(_, mode)| mode).collect();
    assert_eq!(
        modes,
        [[Mode::Race; 4], [Mode::Tag; 4], [Mode::Roundup; 4]].concat()
    );
}

#[rstest]
fn computers_finish_every_race_by_way_of_all_four_downs(
    #[values(0, 1, 2, 3)] index: usize,
    #[values(Skill::Gentle, Skill::Fierce)] skill: Skill,
) {
    let mut plan = plan(index);
    let mut downs = std::collections::BTreeSet::new();
    plan.rules.skill = skill;
    if skill == Skill::Gentle {
        plan.rules.mutators.push("base:mirror_world".into());
    }
    let scores = play_out(plan, |level| {
        downs.extend(level.diver(0).map(|diver| diver.down))
    });
    let times = times_by_place(&scores);
    println!("{index} {skill:?}: {times:?}");
    assert!(
        times.iter().all(Option::is_some) && times.is_sorted(),
        "{times:?}"
    );
    assert_eq!(downs.len(), 4);
}

#[rstest]
fn computers_tag_each_other_in_every_arena(#[values(4, 5, 6, 7)] index: usize) {
    let mut plan = plan(index);
    let mut its = Vec::new();
    plan.rules.length = 3;
    let scores = play_out(plan, |level| its.push(Scores::of(level).it));
    its.dedup();
    let times = times_by_place(&scores);
    println!("{index}: {} tags, {times:?}", its.len());
    assert!(its.len() > 3 && times.is_sorted(), "{its:?} {times:?}");
    assert_eq!(scores.clock, 60 * 60);
}

#[rstest]
fn every_computer_scores_in_every_roundup(#[values(8, 9, 10, 11)] index: usize) {
    let mut plan = plan(index);
    plan.rules.length = 4;
    let scores = play_out(plan, |_| {});
    let points = |player: usize| scores.players[player].points.unwrap();
    let points: Vec<_> = scores.ranking().into_iter().map(points).collect();
    println!("{index}: {points:?}");
    assert!(
        points.is_sorted_by(|a, b| a >= b) && points[3] > 0,
        "{points:?}"
    );
}

#[test]
fn a_rival_takes_a_resting_shoal_and_scores_with_exactly_the_number() {
    let mut level = begun(PADDOCK);
    let gate = Cell::new(12, 4);
    let visit = |level: &mut Level, player, [x, y]: [i32; 2]| {
        level.move_diver(player, Cell::new(x, y), Direction::South);
        run(level, 2, &[]);
    };
    let points = |level: &Level| [0, 1].map(|player| Scores::of(level).players[player].points);
    let fish = level.things(rules::Role::Follower).count();
    visit(&mut level, 0, [0, 1]);
    visit(&mut level, 0, [1, 2]);
    visit(&mut level, 0, [gate.x, gate.y]);
    assert_eq!(points(&level), [Some(0); 2], "two are too few");

    visit(&mut level, 0, [6, 4]);
    run(&mut level, 30, &[Input::NONE.with(Control::Shift)]);
    visit(&mut level, 1, [6, 4]);
    visit(&mut level, 1, [2, 3]);
    visit(&mut level, 1, [gate.x, gate.y]);
    assert_eq!(points(&level), [Some(0), Some(3)]);
    let mut gates = level.things(rules::Role::Goal);
    assert_ne!(
        gates
            .find(|it| it.cell() == gate)
            .unwrap()
            .counter()
            .unwrap()
            .count,
        3
    );
    drop(gates);
    run(&mut level, 120, &[]);
    assert_eq!(level.things(rules::Role::Follower).count(), fish);
}

#[rstest]
fn ggrs_sync_test_passes(#[values(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)] index: usize) {
    let plan = plan(index);
    let mut random = Random::new(index as u64);
    let mut level = load(&plan);
    let mut session = sync_test(4, 8).unwrap();
    // Two divers are played well enough to end the match, and two at random, to die and shift.
    let chart = crate::bot::Chart::survey(&level);
    let mut held = [Input::NONE; 4];
    let mut bots = [0, 1].map(|player| crate::bot::Bot::new(player, Skill::Fierce, 0, 0));
    for _ in 0..60 * 60 {
        for (player, input) in held.iter_mut().enumerate() {
            let toggled = *random.pick(&Control::ALL).unwrap();
            *input = match bots.get_mut(player) {
                Some(bot) => bot.input(&level, &chart),
                None if !random.one_in(4) => *input,
                None if input.holds(toggled) => input.without(toggled),
                None => input.with(toggled),
            };
            session.add_local_input(player, *input).unwrap();
        }
        session
            .advance_frame()
            .unwrap()
            .into_iter()
            .for_each(|request| serve(&mut level, request, 1));
        if Scores::of(&level).phase == Phase::Over {
            return assert_eq!(level.world().fault(), None);
        }
    }
    panic!("the match did not end");
}

#[rstest]
fn nobody_moves_before_the_countdown_ends(#[values(THE_WHEEL, DUNES, PADDOCK)] index: usize) {
    let mut level = load(&plan(index));
    let right = [Input::NONE.with(Control::Right); 4];
    let places = |level: &Level| -> Vec<_> { level.divers().map(|diver| diver.position).collect() };
    let starts = places(&level);
    run(&mut level, COUNTDOWN - 1, &right);
    assert_eq!(
        (places(&level), Scores::of(&level).phase),
        (starts.clone(), Phase::Countdown)
    );
    run(&mut level, 10, &right);
    let moved = places(&level)
        .iter()
        .zip(&starts)
        .filter(|(now, start)| now != start)
        .count();
    assert_eq!(moved, 4 - Scores::of(&level).it.iter().count());
}

#[test]
fn checkpoints_count_only_in_order_and_spikes_lead_back_to_the_last() {
    let mut level = begun(THE_WHEEL);
    let goal = |level: &Level| Scores::of(level).players[0].goal.unwrap().0.cell();
    let first = goal(&level);
    level.move_diver(0, Cell::new(10, 1), Direction::North);
    run(&mut level, 5, &[]);
    assert_eq!(goal(&level), first);
    level.move_diver(0, first, Direction::East);
    run(&mut level, 5, &[]);
    assert_eq!(
        (goal(&level), Scores::of(&level).players[1].place),
        (Cell::new(10, 1), 2)
    );

    level.move_diver(0, Cell::new(22, 13), Direction::South);
    run(&mut level, 5, &[]);
    let diver = level.diver(0).unwrap();
    assert_eq!(
        (diver.cell, diver.down, Scores::of(&level).phase),
        (first, Direction::East, Phase::Playing)
    );
}

#[test]
fn a_racer_who_is_long_lost_is_brought_back() {
    let mut level = begun(THE_WHEEL);
    level.move_diver(0, Cell::new(13, 4), Direction::South);
    run(&mut level, 19 * 60, &[]);
    assert_eq!(level.diver(0).unwrap().cell, Cell::new(13, 4));
    run(&mut level, 2 * 60, &[]);
    assert_eq!(level.diver(0).unwrap().cell, Cell::new(5, 13));
}

#[test]
fn the_last_player_keeps_a_score_when_the_first_diver_is_removed() {
    let mut level = load(&plan(THE_WHEEL));
    let first = level.diver(0).unwrap().handle;
    level.world_mut().remove(first, engine::Removal::Drop);
    level.tick(&[]);
    assert_eq!(
        (level.divers().count(), Scores::of(&level).players.len()),
        (3, 4)
    );
}

#[test]
fn a_mutator_changes_the_level() {
    let mut plan = plan(THE_WHEEL);
    plan.rules.mutators.push("base:mirror_world".into());
    assert_eq!(load(&plan).diver(0).unwrap().cell, Cell::new(24, 13));
}

#[rstest]
#[case::in_its_colour(false)]
#[case::shifted(true)]
fn a_diver_is_tagged_unless_it_has_shifted(#[case] shifts: bool) {
    let mut level = begun(DUNES);
    let it = Scores::of(&level).it.unwrap();
    let runner = 1 - it;
    let mut inputs = [Input::NONE; 2];
    level.move_diver(runner, Cell::new(16, 9), Direction::South);
    level.move_diver(it, Cell::new(13, 9), Direction::South);
    run(&mut level, 60, &[]);
    inputs[it] = Input::NONE.with(Control::Right);
    inputs[runner] = if shifts {
        Input::NONE.with(Control::Shift)
    } else {
        Input::NONE
    };
    run(&mut level, 45, &inputs);
    let scores = Scores::of(&level);
    assert_eq!(level.diver(runner).unwrap().open == Colour::Black, shifts);
    assert_eq!(scores.it, Some(if shifts { it } else { runner }));
    assert_eq!(
        (scores.players[runner].time, scores.players[it].place),
        (Some(0), 2)
    );
}
