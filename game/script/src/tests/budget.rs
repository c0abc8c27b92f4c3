//! Work of any shape costs steps, so that a script runs out at the same point on every machine.

use rstest::rstest;

use super::*;

/// A text, a list and a buffer of `n`, made by the file's own statements, which cost a tick nothing.
fn steps(n: usize, work: &str) -> u64 {
    let source = format!(
        "local n = {n} local s, t, b = ('1'):rep(n), table.create(n, 1), buffer.create(n)
        local set = '[' .. ('b'):rep(n) .. '1]*c'
        return {{ on_post_update = function() local _ = {work} end }}"
    );
    let mut level = Project::new(&source, &[], "").load().unwrap();
    run(&mut level, 1, Input::NONE);
    level.world().steps()
}

#[rstest]
fn work_that_grows_with_its_arguments_is_paid_for(
    #[values(
        "s .. 'x'",
        "`{s}!`",
        "tonumber(s)",
        "pcall(error, s)",
        "string.sub(s, 2)",
        "s:rep(2)",
        "s:upper()",
        "s:lower()",
        "s:reverse()",
        "s:byte(1, -1)",
        "s:split('1')",
        "s:find('2')",
        "s:find('%a')",
        "s:match('^%d+')",
        "s:match('^%b12')",
        "s:gmatch('2')()",
        "s:gsub('1', '')",
        "('1'):gsub('1', s)",
        "('1'):match(set)",
        "string.format('%s', s)",
        "string.format('%d%d%d%d%d', 1, 1, 1, 1, 1, s)",
        "string.pack('z', s)",
        "string.unpack('c' .. n, s)",
        "math.max(s, s, s, s, s)",
        "utf8.len(s)",
        "utf8.offset(s, n)",
        "utf8.codepoint(s, 1, -1)",
        "buffer.create(n)",
        "buffer.fromstring(s)",
        "buffer.tostring(b)",
        "buffer.readstring(b, 0, n)",
        "buffer.writestring(b, 0, s)",
        "buffer.fill(b, 0, 1)",
        "buffer.copy(b, 0, b)",
        "table.concat(t)",
        "table.concat({ s, s })",
        "table.create(n)",
        "table.clone(t)",
        "table.clear(t)",
        "table.maxn(t)",
        "table.find(t, 2)",
        "table.insert(t, 1, 1)",
        "table.remove(t, 1)",
        "table.move(t, 1, n, 2)",
        "table.sort(t)",
        "table.foreachi(t, function() end)",
        "table.unpack(t)",
        "unpack(t)",
        "print(unpack(t))"
    )]
    work: &str,
) {
    let small = steps(10, work);
    let large = steps(20_000, work);
    assert!(large >= small + 30, "{small} and {large}");
}

#[test]
fn a_tick_costs_the_same_on_a_used_machine_and_a_new_one() {
    let source = "return { on_post_update = function()
        local s = '' for n = 1, 500 do s ..= n ^ 1.5 end
        game.set('digits', (select(2, s:gsub('%d', string.upper)))) end }";
    let mut level = Project::new(source, &[], "").load().unwrap();
    run(&mut level, 20, Input::NONE);
    let mut copy = level.clone();
    std::thread::scope(|scope| _ = scope.spawn(|| run(&mut copy, 1, Input::NONE)));
    run(&mut level, 1, Input::NONE);
    assert_eq!(copy.world().steps(), level.world().steps());
}

#[rstest]
#[case::long_set("string.match(('a'):rep(2e6), '[' .. ('b'):rep(2e6) .. 'a]*c')".into())]
#[case::long_list_of_long_numbers("math.max(unpack(table.create(1e5, ('1'):rep(1e7))))".into())]
#[case::joins(format!("local s, j = ('x'):rep(1e7) {}", "j = s .. 'y' ".repeat(50_000)))]
#[case::comparisons(format!(
    "local s = ('x'):rep(1e7) local a, b, c = s .. 'a', s .. 'b' {}",
    "c = a < b ".repeat(50_000)
))]
#[case::text_as_a_number(format!("local s, n = ('1'):rep(1e7) {}", "n = -s ".repeat(50_000)))]
fn work_with_no_loop_in_it_is_stopped_even_while_the_file_loads(#[case] body: String) {
    let failure = Project::new(&format!("\n{body}\nreturn {{}}"), &[], "").failure();
    assert!(
        failure.starts_with("logic.luau:2: budget error"),
        "{failure}"
    );
}

#[rstest]
#[case("for _ = 1, 1e6 do end")]
#[case("local s = ('word '):rep(2e4) for word in s:gmatch('%a+') do end")]
#[case("local s, at = ('(a(b)) '):rep(2e4), 0 repeat _, at = s:find('%b()', at + 1) until not at")]
#[case("local s = '' for n = 1, 2e4 do s ..= 'x' end")]
#[case("local t = {} for n = 1, 2e4 do table.insert(t, 1, n) end table.sort(t)")]
#[case("assert(not string.find(('a'):rep(8e5), ('a'):rep(4e3) .. 'b', 1, true))")]
fn heavy_work_that_is_honest_fits_a_tick(#[case] body: &str) {
    assert!(Project::new(&on_init(body), &[], "").load().is_ok());
}
