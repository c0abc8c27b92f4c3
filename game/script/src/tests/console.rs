//! Lines from the console.

use rstest::rstest;

use super::*;

#[rstest]
#[case("1 + 1, 'a' -- sums", "2 a")]
#[case("it.count = 4 print(it.count, { a = { 1 } })", "4 {a = {1}}")]
#[case("it:type()", "base:gate")]
#[case(
    "it.cuont",
    "value error: base:gate has no field `cuont`; the nearest is `count`"
)]
#[case(
    "for",
    "syntax error: Expected identifier when parsing variable name, got <eof>"
)]
fn a_line_is_an_expression_or_statements(#[case] line: &str, #[case] said: &str) {
    let mut level = Project::new("return {}", &[], "").load().unwrap();
    let gate = level.world().named("exit");
    let ran = crate::run_line(&mut level, line, gate);
    let printed = level.world().printed().join("\n");
    assert_eq!(
        ran.map_or_else(|problem| problem.to_string(), |()| printed),
        said
    );
}
