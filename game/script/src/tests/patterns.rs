//! Our patterns against Luau's own.

use engine::Random;
use rstest::rstest;

use super::detours::assert_as_in_plain_luau;

const ITEMS: [&str; 40] = [
    "a", "b", "a", "1", " ", ".", ".", "%a", "%d", "%s", "%W", "%p", "%z", "%%", "%(", "[ab]",
    "[^a]", "[%d-b]", "[]a]", "[a-%]]", "[a-]", "*", "*", "+", "-", "?", "(", ")", "(.)", "(%w+)",
    "()", "%1", "%2", "%b()", "%f[%w]", "^", "$", "[", "]", "%",
];
const LETTERS: [&str; 12] = [
    "a", "a", "b", "B", "1", " ", "(", ")", "]", "-", "\\0", "\\v",
];

/// An error is compared by its message alone, without its place or name.
const TRY: &str = r#"local out = {}
local function try(...)
    local all = table.pack(pcall(...))
    if not all[1] then all[2] = all[2]:split(": ") all[2] = all[2][#all[2]] end
    for at = 1, all.n do all[at] = tostring(all[at]) end
    table.insert(out, table.concat(all, "|"))
end
local function every(s, p)
    local found = {}
    for a, b in s:gmatch(p) do table.insert(found, `{a},{b}`) end
    return table.concat(found, ";")
end
local function all(s, p, at)
    table.insert(out, `{s} against {p}`)
    try(string.find, s, p, at) try(string.find, s, p, at, true) try(string.match, s, p, at)
    try(every, s, p) try(string.gsub, s, p, "<%0%1%%>") try(string.gsub, s, p, "%2", at)
    try(string.gsub, s, p, { a = 1.5, b = false, [2] = "two", B = {} })
    try(string.gsub, s, p, function(a, b) return b and a .. b end)
end
"#;

fn some(random: &mut Random, pieces: &[&str], most: usize) -> String {
    let count = random.below(most + 1);
    (0..count)
        .map(|_| pieces[random.below(pieces.len())])
        .collect()
}

#[rstest]
fn random_patterns_match_as_luaus_do(#[values(1, 2, 3)] seed: u64) {
    let mut random = Random::new(seed);
    let case = |_| {
        let text = some(&mut random, &LETTERS, 9);
        let pattern = some(&mut random, &ITEMS, 4);
        format!("all('{text}', '{pattern}', {})\n", random.between(-4, 4))
    };
    let cases: String = (0..1000).map(case).collect();
    assert_as_in_plain_luau(&format!("{TRY}{cases} return table.concat(out, '\\n')"));
}

#[test]
fn odd_arguments_and_the_limits_are_as_luaus() {
    let cases =
        "try(string.find, 1234, 3, '2') try(string.find, 'a', '', 3) try(string.gsub, 'a', 'a', 1)
        try(string.gsub, 'a', 'a', '%') try(string.gsub, 'a', 'a', true) try(string.match, 'a', {})
        try(string.match, 'a', ('()'):rep(33)) try(string.find, 'a', 'a', 'x')
        for n = 198, 201 do try(string.find, ('a'):rep(n), ('a?'):rep(n)) end";
    assert_as_in_plain_luau(&format!("{TRY}{cases} return table.concat(out, '\\n')"));
}
