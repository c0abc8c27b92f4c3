//! Lua's patterns, matched by backtracking as Luau does, but paying for every byte looked at.
//!
//! Luau's own matcher can scan a whole text against a whole set of characters between two steps.

use std::ops::Range;

use mlua::{Error, Lua, Result};

use crate::budget::Budget;

const MOST_CAPTURES: usize = 32;
const MOST_DEPTH: usize = 200;
/// A unit is one look at a byte of the text or the pattern.
const UNITS_PER_STEP: usize = 12;
/// Work is paid for in arrears, this much at a time.
const MOST_OWED: usize = 64 * UNITS_PER_STEP;

#[derive(Clone)]
pub enum Capture {
    /// Its `)` has not been reached.
    Open(usize),
    /// `()`.
    Position(usize),
    Text(Range<usize>),
}

pub struct Matcher<'a> {
    lua: &'a Lua,
    budget: &'a Budget,
    pub text: &'a [u8],
    pattern: &'a [u8],
    pub captures: Vec<Capture>,
    depth: usize,
    owed: usize,
}

/// Where the match ends, if there is one.
type End = Result<Option<usize>>;

impl<'a> Matcher<'a> {
    pub fn new(lua: &'a Lua, budget: &'a Budget, text: &'a [u8], pattern: &'a [u8]) -> Self {
        Self {
            lua,
            budget,
            text,
            pattern,
            captures: Vec::new(),
            depth: 0,
            owed: 0,
        }
    }

    /// Takes a leading `^` off the pattern, and says whether there was one.
    pub fn take_anchor(&mut self) -> bool {
        let rest = self.pattern.strip_prefix(b"^");
        rest.inspect(|rest| self.pattern = rest).is_some()
    }

    #[inline]
    pub fn spend(&mut self, units: usize) -> Result<()> {
        self.owed += units;
        match self.owed < MOST_OWED {
            true => Ok(()),
            false => self.settle(),
        }
    }

    /// Pays what is owed.
    pub fn settle(&mut self) -> Result<()> {
        let steps = std::mem::take(&mut self.owed) / UNITS_PER_STEP;
        self.budget.charge(self.lua, steps as u64)
    }

    /// The match that begins exactly at `start`.
    pub fn at(&mut self, start: usize) -> End {
        self.captures.clear();
        self.attempt(start, 0)
    }

    /// Matches the pattern from `item` on against the text from `at` on.
    fn attempt(&mut self, at: usize, item: usize) -> End {
        if self.depth == MOST_DEPTH {
            return Err(Error::runtime("pattern too complex"));
        }
        self.depth += 1;
        let end = self.run(at, item);
        self.depth -= 1;
        end
    }

    fn run(&mut self, mut at: usize, mut item: usize) -> End {
        loop {
            self.spend(2)?;
            let next = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(at, item + 2, Capture::Position(at)),
                [b'(', ..] => return self.open(at, item + 1, Capture::Open(at)),
                [b')', ..] => return self.close(at, item + 1),
                [b'%', b'b', ..] => self.balanced(at, item + 2)?.zip(Some(item + 4)),
                [b'%', b'f', ..] => Some(at).zip(self.frontier(at, item + 2)?),
                [b'%', digit @ b'0'..=b'9', ..] => self.again(at, digit)?.zip(Some(item + 2)),
                _ => {
                    let class = self.class(item)?;
                    let after = item + class.len();
                    match (self.fits(at, class)?, self.pattern.get(after)) {
                        (false, Some(b'*' | b'?' | b'-')) => Some((at, after + 1)),
                        (false, _) => None,
                        (true, Some(b'?')) => match self.attempt(at + 1, after + 1)? {
                            None => Some((at, after + 1)),
                            end => return Ok(end),
                        },
                        (true, Some(b'+')) => return self.longest(at + 1, class, after + 1),
                        (true, Some(b'*')) => return self.longest(at, class, after + 1),
                        (true, Some(b'-')) => return self.shortest(at, class, after + 1),
                        (true, _) => Some((at + 1, after)),
                    }
                }
            };
            let Some(next) = next else {
                return Ok(None);
            };
            (at, item) = next;
        }
    }

    /// The part of the pattern at `item` that stands for one character: `x`, `%x` or `[…]`.
    fn class(&self, item: usize) -> Result<&'a [u8]> {
        let rest = &self.pattern[item..];
        let malformed = |how| Error::runtime(format!("malformed pattern ({how})"));
        match rest {
            [b'%'] => Err(malformed("ends with '%'")),
            [b'%', ..] => Ok(&rest[..2]),
            [b'[', ..] => {
                // The first member may be a `]`.
                let mut end = 1 + usize::from(rest.get(1) == Some(&b'^'));
                loop {
                    let member = rest.get(end).ok_or_else(|| malformed("missing ']'"))?;
                    end += if *member == b'%' { 2 } else { 1 };
                    if rest.get(end) == Some(&b']') {
                        return Ok(&rest[..=end]);
                    }
                }
            }
            _ => Ok(&rest[..1]),
        }
    }

    fn fits(&mut self, at: usize, class: &[u8]) -> Result<bool> {
        self.spend(class.len().div_ceil(2))?;
        Ok(self.text.get(at).is_some_and(|byte| is_in(*byte, class)))
    }

    fn longest(&mut self, from: usize, class: &[u8], rest: usize) -> End {
        let mut most = from;
        while self.fits(most, class)? {
            most += 1;
        }
        for at in (from..=most).rev() {
            if let Some(end) = self.attempt(at, rest)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn shortest(&mut self, mut at: usize, class: &[u8], rest: usize) -> End {
        loop {
            let end = self.attempt(at, rest)?;
            if end.is_some() || !self.fits(at, class)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn open(&mut self, at: usize, rest: usize, capture: Capture) -> End {
        if self.captures.len() == MOST_CAPTURES {
            return Err(Error::runtime("too many captures"));
        }
        self.captures.push(capture);
        let end = self.attempt(at, rest)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, rest: usize) -> End {
        let mut newest_first = self.captures.iter().enumerate().rev();
        let open = newest_first.find_map(|(index, capture)| match capture {
            Capture::Open(start) => Some((index, *start)),
            _ => None,
        });
        let (index, start) = open.ok_or_else(|| Error::runtime("invalid pattern capture"))?;
        self.captures[index] = Capture::Text(start..at);
        let end = self.attempt(at, rest)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    /// `%bxy`.
    fn balanced(&mut self, at: usize, item: usize) -> End {
        let [opening, closing, ..] = self.pattern[item..] else {
            let cause = "malformed pattern (missing arguments to '%b')";
            return Err(Error::runtime(cause));
        };
        if self.text.get(at) != Some(&opening) {
            return Ok(None);
        }
        let mut open = 1;
        let inside = &self.text[at + 1..];
        let last = inside.iter().position(|byte| {
            match *byte == closing {
                true => open -= 1,
                false => open += usize::from(*byte == opening),
            }
            open == 0
        });
        self.spend(last.unwrap_or(inside.len()) / 4)?;
        Ok(last.map(|last| at + last + 2))
    }

    /// `%f[set]`. Gives where the pattern goes on.
    fn frontier(&mut self, at: usize, item: usize) -> Result<Option<usize>> {
        if self.pattern.get(item) != Some(&b'[') {
            return Err(Error::runtime("missing '[' after '%f' in pattern"));
        }
        let set = self.class(item)?;
        self.spend(set.len())?;
        let holds = |at: usize| is_in(self.text.get(at).copied().unwrap_or(0), set);
        Ok((!holds(at.wrapping_sub(1)) && holds(at)).then_some(item + set.len()))
    }

    /// `%1` to `%9`.
    fn again(&mut self, at: usize, digit: u8) -> End {
        let earlier = match self.captures.get(usize::from(digit.wrapping_sub(b'1'))) {
            Some(Capture::Text(range)) => &self.text[range.clone()],
            Some(Capture::Position(_)) => return Ok(None),
            _ => {
                let cause = format!("invalid capture index %{}", char::from(digit));
                return Err(Error::runtime(cause));
            }
        };
        self.spend(earlier.len() / 64)?;
        let is_repeated = self.text[at..].starts_with(earlier);
        Ok(is_repeated.then_some(at + earlier.len()))
    }
}

fn is_in(byte: u8, class: &[u8]) -> bool {
    match *class {
        [b'.'] => true,
        [b'%', name] => is_named(byte, name),
        [b'[', b'^', ref members @ .., b']'] => !is_member(byte, members),
        [b'[', ref members @ .., b']'] => is_member(byte, members),
        _ => class == [byte],
    }
}

fn is_member(byte: u8, mut members: &[u8]) -> bool {
    loop {
        let (is_it, rest) = match *members {
            [] => return false,
            // A range that ends in `%` takes it from an escape, and leaves the next to escape `]`.
            [b'%'] => return byte == b']',
            [b'%', name, ref rest @ ..] => (is_named(byte, name), rest),
            [first, b'-', last, ref rest @ ..] => ((first..=last).contains(&byte), rest),
            [one, ref rest @ ..] => (one == byte, rest),
        };
        if is_it {
            return true;
        }
        members = rest;
    }
}

/// `%a` and its kin, as in the C locale. A capital stands for the opposite.
fn is_named(byte: u8, name: u8) -> bool {
    let is_in_class = match name.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return name == byte,
    };
    is_in_class == name.is_ascii_lowercase()
}
