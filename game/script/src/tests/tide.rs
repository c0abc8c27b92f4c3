//! The tide as scripts hear it, and scripts that had its names for their own.

use rules::{Control, Input};

use super::{Project, notes, noting, run};

const SHIFT: Input = Input::NONE.with(Control::Shift);

#[test]
fn things_hear_the_tide_in_the_floor_s_order_and_then_the_logic() {
    let logic = "return { ebb = function(_, diver) note('logic', diver.shifts) end,
        on_init = function(level) level:subscribe('base:tide', 'ebb') end }";
    let buoy = "return { declares = { acts_on = { tide = 'bob' } },
        bob = function(self) note(self.name) end }";
    let things = "{ type = 'test:buoy', at = [4, 0], name = 'first' },
        { type = 'test:buoy', at = [1, 0], name = 'second' },";
    let project = Project::new(&noting(logic), &[("buoy", &noting(buoy))], things);
    let mut level = project.load().unwrap();
    run(&mut level, 30, SHIFT);
    assert_eq!(notes(&level), "first second logic 1");
}

#[test]
fn a_script_s_own_tide_is_not_called_by_a_shift() {
    let logic = "return { tide = function() note('own') end, on_init = function(level)
        note(level:create_event('tide')) level:subscribe('tide', 'tide') end }";
    let mut level = Project::new(&noting(logic), &[], "").load().unwrap();
    run(&mut level, 30, SHIFT);
    assert_eq!(notes(&level), "true");
}

#[test]
fn a_fish_s_own_counts_as_and_arrival_keep_their_own_meaning() {
    let carp = "return { extends = 'base:fish', fields = { counts_as = 'supper', arrival = 2.5 },
        on_init = function(self) note(self.counts_as, self.arrival) end }";
    let things = "{ type = 'test:carp', at = [4, 1], counts_as = 'lunch' },";
    let project = Project::new("return {}", &[("carp", &noting(carp))], things);
    let level = project.load().unwrap();
    assert_eq!(notes(&level), "lunch 2.5");
    assert_eq!(level.gate().unwrap().2.counted, 1);
}
