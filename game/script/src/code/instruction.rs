//! Luau's instructions: one word each, some with a second word of data.

pub const NOP: u8 = 0;
pub const LOADB: u8 = 3;
pub const LOADN: u8 = 4;
pub const LOADK: u8 = 5;
pub const MOVE: u8 = 6;
pub const GETGLOBAL: u8 = 7;
pub const SETGLOBAL: u8 = 8;
pub const GETIMPORT: u8 = 12;
pub const GETTABLE: u8 = 13;
pub const GETTABLEKS: u8 = 15;
pub const SETTABLEKS: u8 = 16;
pub const SETTABLEN: u8 = 18;
pub const NAMECALL: u8 = 20;
pub const CALL: u8 = 21;
pub const RETURN: u8 = 22;
pub const JUMP: u8 = 23;
pub const JUMPBACK: u8 = 24;
pub const JUMPIFEQ: u8 = 27;
pub const JUMPIFLE: u8 = 28;
pub const JUMPIFLT: u8 = 29;
pub const JUMPIFNOTLE: u8 = 31;
pub const JUMPIFNOTLT: u8 = 32;
pub const ADD: u8 = 33;
pub const POW: u8 = 38;
pub const POWK: u8 = 44;
pub const CONCAT: u8 = 49;
pub const MINUS: u8 = 51;
pub const LENGTH: u8 = 52;
pub const NEWTABLE: u8 = 53;
pub const SETLIST: u8 = 55;
pub const FORNPREP: u8 = 56;
pub const FORNLOOP: u8 = 57;
pub const FORGLOOP: u8 = 58;
pub const FORGPREP_INEXT: u8 = 59;
pub const FASTCALL3: u8 = 60;
pub const FORGPREP_NEXT: u8 = 61;
pub const GETVARARGS: u8 = 63;
pub const LOADKX: u8 = 66;
pub const JUMPX: u8 = 67;
pub const FASTCALL: u8 = 68;
pub const SUBRK: u8 = 71;
pub const DIVRK: u8 = 72;
pub const FASTCALL1: u8 = 73;
pub const FASTCALL2: u8 = 74;
pub const FASTCALL2K: u8 = 75;
pub const FORGPREP: u8 = 76;
pub const JUMPXEQKNIL: u8 = 77;
pub const JUMPXEQKS: u8 = 80;
pub const IDIV: u8 = 81;
pub const IDIVK: u8 = 82;

/// An opcode in the low byte, then the operands A, B and C. D is B and C as one signed number, and
/// E is all three.
#[derive(Clone, Copy)]
pub struct Instruction(pub u32);

impl Instruction {
    pub fn abc(opcode: u8, a: u8, b: u8, c: u8) -> Self {
        Self(u32::from_le_bytes([opcode, a, b, c]))
    }

    pub fn ad(opcode: u8, a: u8, d: i16) -> Self {
        let [b, c] = d.to_le_bytes();
        Self::abc(opcode, a, b, c)
    }

    /// A jump that is a step. `None` if it is too far for any.
    pub fn counted_jump(from: usize, to: usize) -> Option<Self> {
        let e = to as i32 - from as i32 - 1;
        (e.abs() < 1 << 23).then_some(Self((e << 8) as u32 | u32::from(JUMPX)))
    }

    /// A jump that is no step, unless it is a long one.
    pub fn jump(from: usize, to: usize) -> Option<Self> {
        match i16::try_from(to as i32 - from as i32 - 1) {
            Ok(d) => Some(Self::ad(JUMP, 0, d)),
            Err(_) => Self::counted_jump(from, to),
        }
    }

    pub fn opcode(self) -> u8 {
        self.0 as u8
    }

    pub fn a(self) -> u8 {
        (self.0 >> 8) as u8
    }

    pub fn b(self) -> u8 {
        (self.0 >> 16) as u8
    }

    pub fn c(self) -> u8 {
        (self.0 >> 24) as u8
    }

    pub fn d(self) -> i16 {
        (self.0 >> 16) as i16
    }

    pub fn words(self) -> usize {
        match self.opcode() {
            GETGLOBAL | SETGLOBAL | GETIMPORT | GETTABLEKS | SETTABLEKS | NAMECALL => 2,
            JUMPIFEQ..=JUMPIFNOTLT | JUMPXEQKNIL..=JUMPXEQKS | FORGLOOP => 2,
            NEWTABLE | SETLIST | LOADKX | FASTCALL2 | FASTCALL2K | FASTCALL3 => 2,
            _ => 1,
        }
    }

    /// Whether Luau hands control to the budget here.
    pub fn is_step(self) -> bool {
        let opcode = self.opcode();
        matches!(
            opcode,
            CALL | RETURN | JUMPBACK | JUMPX | FORNLOOP | FORGLOOP
        )
    }

    /// It tries a built-in function, and if that works skips the `CALL` that follows.
    pub fn is_fast_call(self) -> bool {
        matches!(self.opcode(), FASTCALL | FASTCALL1..=FASTCALL2K | FASTCALL3)
    }

    /// Whether its time can grow with its operands: text that is compared or read as a number, a
    /// table whose keys collide, or a long list of arguments.
    pub fn can_be_slow(self) -> bool {
        match self.opcode() {
            GETGLOBAL | SETGLOBAL | GETIMPORT | GETTABLE..=SETTABLEN | LENGTH | GETVARARGS => true,
            ADD..=POWK | SUBRK | DIVRK | IDIV | IDIVK | MINUS | CONCAT | FORNPREP => true,
            JUMPIFLE | JUMPIFLT | JUMPIFNOTLE | JUMPIFNOTLT => true,
            _ => self.is_fast_call(),
        }
    }

    /// Where it may go other than on, from `at`, if it is no step.
    pub fn target(self, at: usize) -> Option<usize> {
        let offset = match self.opcode() {
            _ if self.is_step() => return None,
            _ if self.is_fast_call() => isize::from(self.c()) + 1,
            LOADB if self.c() > 0 => self.c().into(),
            JUMP..=JUMPIFNOTLT | JUMPXEQKNIL..=JUMPXEQKS => self.d().into(),
            FORNPREP | FORGPREP | FORGPREP_INEXT | FORGPREP_NEXT => self.d().into(),
            _ => return None,
        };
        (at + 1).checked_add_signed(offset)
    }
}

/// Each instruction with its place, passing over the words of data.
pub fn listing(code: &[u32]) -> Vec<(usize, Instruction)> {
    let at = |place: usize| Some((place, Instruction(*code.get(place)?)));
    std::iter::successors(at(0), |(place, before)| at(place + before.words())).collect()
}
