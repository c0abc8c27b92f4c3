//! Dead keys: an accent that waits for its letter. On X11 each program composes for itself.

use unicode_normalization::char::compose;
use x11rb::protocol::xproto::Keysym;

/// The symbol `dead_grave`. The other dead keys follow it.
const FIRST_DEAD: Keysym = 0xfe50;
/// Each dead key's combining mark, and its accent standing alone.
const ACCENTS: [(char, char); 19] = [
    ('\u{300}', '`'),
    ('\u{301}', '´'),
    ('\u{302}', '^'),
    ('\u{303}', '~'),
    ('\u{304}', '¯'),
    ('\u{306}', '˘'),
    ('\u{307}', '˙'),
    ('\u{308}', '¨'),
    ('\u{30a}', '°'),
    ('\u{30b}', '˝'),
    ('\u{30c}', 'ˇ'),
    ('\u{327}', '¸'),
    ('\u{328}', '˛'),
    ('\u{345}', 'ͺ'),
    ('\u{3099}', '゛'),
    ('\u{309a}', '゜'),
    ('\u{323}', '.'),
    ('\u{309}', '?'),
    ('\u{31b}', '+'),
];

fn dead_key(symbol: Keysym) -> Option<(char, char)> {
    ACCENTS
        .get(symbol.checked_sub(FIRST_DEAD)? as usize)
        .copied()
}

/// What is printed on a dead key.
pub fn accent(symbol: Keysym) -> Option<char> {
    dead_key(symbol).map(|(_, alone)| alone)
}

#[derive(Default)]
pub struct DeadKeys {
    waiting: Option<(char, char)>,
}

impl DeadKeys {
    /// What a press types, if that is not simply `typed`.
    pub fn press(
        &mut self,
        symbol: Option<Keysym>,
        typed: Option<char>,
    ) -> Option<[Option<char>; 2]> {
        if let Some(dead) = symbol.and_then(dead_key) {
            let before = self.waiting.take();
            self.waiting = Some(dead).filter(|_| before != Some(dead));
            return Some([before.map(|(_, alone)| alone), None]);
        }
        // Shift, on the way to a capital, types nothing and leaves the accent waiting.
        let letter = typed?;
        let (mark, alone) = self.waiting.take()?;
        Some(match compose(letter, mark) {
            Some(accented) => [Some(accented), None],
            // As X11's own table has it: a keyboard with dead quotes has no other way to type them.
            None if letter == ' ' && alone == '´' => [Some('\''), None],
            None if letter == ' ' && alone == '¨' => [Some('"'), None],
            None if letter == ' ' => [Some(alone), None],
            None if letter.is_control() => [typed, None],
            None => [Some(alone), typed],
        })
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// In `keys`, an accent stands for its dead key and `⇧` for Shift.
    #[rstest]
    #[case("´e", "é")]
    #[case("´⇧Ee", "Ée")]
    #[case("^o¨uˇc", "ôüč")]
    #[case("´α", "ά")]
    #[case("^ ´ ", "^'")]
    #[case("^^e", "^e")]
    #[case("^´e", "^é")]
    #[case("^2", "^2")]
    #[case("´\u{1b}e", "\u{1b}e")]
    fn an_accent_joins_the_next_letter(#[case] keys: &str, #[case] text: &str) {
        let mut dead_keys = DeadKeys::default();
        let typed = keys.chars().flat_map(|key| {
            let dead = ACCENTS.iter().position(|(_, alone)| *alone == key);
            let symbol = dead.map(|index| FIRST_DEAD + index as Keysym);
            let letter = Some(key).filter(|_| dead.is_none() && key != '⇧');
            dead_keys.press(symbol, letter).unwrap_or([letter, None])
        });
        assert_eq!(typed.flatten().collect::<String>(), text);
    }
}
