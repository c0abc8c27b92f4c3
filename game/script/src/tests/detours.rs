//! Bytecode with detours, and the wrapped library, mean what plain Luau means.

use std::sync::Arc;

use engine::Random;
use rstest::rstest;

use super::*;
use crate::vm::Vm;
use crate::watch::Observations;

/// Runs a function's body here and in plain Luau, and compares the text that it returns.
#[track_caller]
pub fn assert_as_in_plain_luau(body: &str) {
    let plain: String = mlua::Lua::new().load(body).eval().unwrap();
    let source = Arc::from(format!("return {{ answer = (function() {body}\nend)() }}"));
    for is_watched in [false, true] {
        let answer = || -> String {
            let vm = Vm::new();
            let instance = vm.instance(&source, &Default::default()).unwrap();
            instance.table.get("answer").unwrap()
        };
        let ours = match is_watched {
            true => Observations::default().watch(answer),
            false => answer(),
        };
        let mut lines = ours.lines().zip(plain.lines());
        assert_eq!(lines.find(|(ours, plain)| ours != plain), None);
        assert_eq!(ours, plain);
    }
}

/// Statements of every shape that a detour can replace or be jumped over by.
fn statements(random: &mut Random, count: usize, depth: usize) -> String {
    let statement = |_| {
        let [x, y] = [(); 2].map(|()| ["a", "b", "t[1]", "t.k", "g", "7"][random.below(6)]);
        let shape = random.below(if depth == 0 { 8 } else { 13 });
        let mut block = || statements(random, 5, depth - 1);
        match shape {
            0 => format!("a = ({x} * 3 + {y}) % 97"),
            1 => format!("b = (5 - {x} // 2 + -{y}) % 89"),
            2 => format!("t[1], t.k = {x}, {y} + #t"),
            3 => format!("g = math.max({x}, {y} - 9, ...) % 83"),
            4 => format!("s = #s % 7 .. {x} .. '-' .. {y}"),
            5 => format!("t[2] = {x} < {y} b += if t[2] then 1 else 2"),
            6 => format!("a = ({x} % 5) ^ ({y} % 3) + b % 4 ^ 4 + b % 3 ^ 2"),
            7 => "log[#log + 1] = a + b + select('#', ...) + #s".into(),
            8 => format!("if {x} < {y} then {} else {} end", block(), block()),
            9 => format!("if {x} <= {y} or a == 3 then {} end", block()),
            10 => format!("for _ = {x} % 3, 1 do {} end", block()),
            11 => format!(
                "for _ in {{ 1, 2 }} do {} if a >= b then break end end",
                block()
            ),
            _ => format!(
                "for _ in pairs({{ 1 }}) do if not (a < b) then continue end {} end",
                block()
            ),
        }
    };
    (0..count).map(statement).collect::<Vec<_>>().join("\n")
}

/// The longest are too long for a short jump to reach their detours.
#[rstest]
fn random_programs_give_the_same_answers(
    #[values((30, 20), (1500, 1))] size: (usize, u64),
    #[values("", "--!optimize 0", "--!optimize 2")] mode: &str,
) {
    for seed in 0..size.1 {
        let code = statements(&mut Random::new(seed), size.0, 2);
        let source = format!(
            "{mode}\nlocal function run(...) local a, b, s, t, log = 1, 2, '', {{ 3, k = 4 }}, {{}}
            g = 5 if a < 9 then {code} end return table.concat(log, ' ') .. s end
            return {{ answer = run(1, 2) }}"
        );
        let lua = mlua::Lua::new();
        let plain: mlua::Table = lua.load(&source).eval().unwrap();
        let vm = Vm::new();
        let ours = vm
            .instance(&source.into(), &Default::default())
            .unwrap()
            .table
            .clone();
        let [ours, plain] = [ours, plain].map(|it| it.get::<String>("answer").unwrap());
        assert_eq!(ours, plain, "seed {seed}");
    }
}

#[rstest]
#[case::metamethods(
    "local m = setmetatable({}, { __concat = function() return 1 end, __pow = function(a, b)
    return typeof(a) .. typeof(b) end }) return (m .. 'x') .. (m ^ 1.5) .. (2 ^ m) .. '4' ^ '1.5'"
)]
#[case::no_spare_registers(&format!(
    "local v = tostring(1) return string.char({}, (#(v .. v)) ^ 4)",
    ["65"; 248].join(", ")
))]
#[case::library(
    "local t, b = { 3, 1, 2 }, buffer.fromstring('abcd')
    table.sort(t, function(x, y) return x > y end) table.insert(t, 1, 9) table.insert(t, 8)
    buffer.fill(b, 3, 33) buffer.copy(b, 0, b, 2, 1) buffer.writestring(b, 1, 'zz', 1)
    local a, z, at = string.unpack('<hz', string.pack('<hz', -2, 'go'))
    return table.concat({ table.remove(t, 2), table.remove(t), table.find(t, 1), table.concat(t),
        select('#', unpack({}, 1, 3)), select('#', table.remove({})), a, z, at, buffer.tostring(b),
        utf8.len('añb'), utf8.offset('añb', 3), utf8.char(utf8.codepoint('añb', 1, -1)),
        tonumber('ff', 16), table.foreachi(t, function(_, v) return v end), ('%5.1f'):format(2),
        math.max('2', 1, 1, 1, 1), math.log(8, 2), math.log(1000, 10), math.atan2(0, -1),
        vector.angle(vector.create(0, 1, 0), vector.create(1, 0, 0), vector.create(0, 0, 1)) }, ' ')"
)]
fn unusual_code_keeps_its_meaning(#[case] body: &str) {
    assert_as_in_plain_luau(body);
}

#[test]
fn an_error_in_a_detour_has_the_line_of_its_instruction() {
    let padding = "\n".repeat(300);
    let source = on_init(&format!(
        "local s = 'x'{padding}s = s .. level{padding}s ..= s"
    ));
    let failure = Project::new(&source, &[], "").failure();
    let expected = "logic.luau:302: script error: attempt to concatenate string with table";
    assert_eq!(failure, expected);
}

/// Many of these differ in their last bit from what the system's own library gives.
#[rstest]
fn maths_is_worked_out_by_us_however_it_is_called(#[values("", "--!optimize 2")] mode: &str) {
    let source = format!(
        "{mode}\nlocal sin, all = math.sin, {{}} for n = 1, 300 do local x = n / 7
        all[n] = {{ sin(x), math.cos(x), math.tan(x), math.exp(x), math.log(x), math.sinh(x),
            math.atan2(x, 3), x ^ 1.7, 1.1 ^ x }} end return {{ all = all }}"
    );
    let vm = Vm::new();
    let instance = vm.instance(&source.into(), &Default::default()).unwrap();
    let expected = (1..=300).map(|n| {
        use libm::{atan2, cos, exp, log, pow, sin, sinh, tan};
        let x = f64::from(n) / 7.0;
        let unary = [sin, cos, tan, exp, log, sinh].map(|function| function(x));
        [&unary[..], &[atan2(x, 3.0), pow(x, 1.7), pow(1.1, x)]].concat()
    });
    let all: Vec<Vec<f64>> = instance.table.get("all").unwrap();
    assert_eq!(all, expected.collect::<Vec<_>>());
}

#[test]
fn a_table_keyed_by_entities_has_one_order_on_every_machine() {
    let body = "local set = {} for n = 1, 40 do set[level:create('base:entity', 0, 0)] = n end
        for _, n in set do note(n) end";
    let order = || {
        let level = Project::new(&noting(&on_init(body)), &[], "")
            .load()
            .unwrap();
        notes(&level).to_owned()
    };
    let here = order();
    assert_eq!(here.split(' ').count(), 40);
    assert_eq!(
        std::thread::scope(|it| it.spawn(order).join().unwrap()),
        here
    );
}
