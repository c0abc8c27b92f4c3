//! Adds work to a function without moving its code.
//!
//! An instruction is replaced by a jump to the function's end, where a detour does its work and
//! more, and jumps back. Every other jump keeps its target.
//!
//! | instruction | its detour |
//! |---|---|
//! | `a .. b` | pays for the length of the result |
//! | `a ^ b` | takes the power alike on every machine |
//! | the last of too many operations in a row | is a step |

use super::Helper;
use super::chunk::{Constant, Function};
use super::instruction::*;

/// How many operations that can be slow may run between two steps, along any path.
const LONGEST_RUN: u8 = 16;
/// A helper and its two arguments.
const SPARE_REGISTERS: u8 = 3;
/// Luau takes these powers by multiplying or by a square root, which are exact everywhere.
const EXACT_EXPONENTS: [f64; 3] = [0.5, 2.0, 3.0];

struct Detours<'a, 'b> {
    function: &'b mut Function<'a>,
    /// The constant that names the first helper.
    helpers: usize,
    /// The first register that the function's own code leaves alone, if it leaves enough.
    spare: Option<u8>,
    is_watched: bool,
}

/// `helpers` are their names, in order. `None` if the function is too long to jump across.
pub fn add<'a>(
    function: &mut Function<'a>,
    helpers: [Constant<'a>; 3],
    is_watched: bool,
) -> Option<()> {
    let listing = listing(&function.code);
    // For each place, the most operations since a step by any way of getting there.
    let mut runs = vec![0; function.code.len() + 1];
    let mut detours = Detours {
        helpers: function.constants.len(),
        spare: Some(function.registers).filter(|own| *own <= u8::MAX - SPARE_REGISTERS),
        function,
        is_watched,
    };
    detours.function.constants.extend(helpers);
    for (at, instruction) in listing {
        let mut run = runs[at] + u8::from(instruction.can_be_slow());
        let target = instruction.target(at);
        if let Some(work) = detours.helped(at, instruction) {
            detours.divert(at, work, false)?;
            run = 0;
        } else if run > LONGEST_RUN && instruction.is_fast_call() {
            // It must stay beside its `CALL`, which without it is taken, and is a step.
            detours.function.code[at..][..instruction.words()].fill(NOP.into());
            run = 0;
        } else if run > LONGEST_RUN {
            detours.divert(at, detours.words_at(at), true)?;
            run = 1;
        } else if instruction.is_step() {
            run = 0;
        }
        for next in target.into_iter().chain([at + instruction.words()]) {
            let longest = runs.get_mut(next)?;
            *longest = run.max(*longest);
        }
    }
    Some(())
}

impl Detours<'_, '_> {
    fn words_at(&self, at: usize) -> Vec<u32> {
        let code = &self.function.code;
        code[at..][..Instruction(code[at]).words()].to_vec()
    }

    /// The code that stands in for an instruction, if it needs a helper.
    fn helped(&mut self, at: usize, own: Instruction) -> Option<Vec<u32>> {
        let spare = self.spare?;
        let copy = |to, from| Instruction::abc(MOVE, to, from, 0).0;
        let call = |helper: Helper, arguments: &[u32], results: u8| {
            let fetch = Instruction::abc(GETGLOBAL, spare, 0, 0).0;
            let name = (self.helpers + helper as usize) as u32;
            let call = Instruction::abc(CALL, spare, arguments.len() as u8 + 1, results + 1);
            [&[fetch, name], arguments, &[call.0]].concat()
        };
        let power = |exponent| {
            let call = call(Helper::Power, &[copy(spare + 1, own.b()), exponent], 1);
            [call, vec![copy(own.a(), spare)]]
        };
        let parts = match own.opcode() {
            CONCAT => {
                let pay = call(Helper::Joined, &[copy(spare + 1, own.a())], 0);
                [self.words_at(at), pay]
            }
            POW => power(copy(spare + 2, own.c())),
            POWK => match self.function.constants.get(usize::from(own.c()))? {
                Constant::Number(exponent) if EXACT_EXPONENTS.contains(exponent) => return None,
                _ => power(Instruction::ad(LOADK, spare + 2, own.c().into()).0),
            },
            FORGPREP | FORGPREP_NEXT if self.is_watched => {
                let over = [copy(spare + 1, own.a()), copy(spare + 2, own.a() + 1)];
                [call(Helper::Iterated, &over, 0), self.words_at(at)]
            }
            _ => return None,
        };
        self.function.registers = spare + SPARE_REGISTERS;
        Some(parts.concat())
    }

    /// Runs `work` in place of the instruction at `at`. If that is a branch, `work` ends with it.
    fn divert(&mut self, at: usize, work: Vec<u32>, is_step: bool) -> Option<()> {
        let Function { code, lines, .. } = self.function;
        let own = Instruction(code[at]);
        let way_in = match is_step {
            true => Instruction::counted_jump(at, code.len())?,
            false => Instruction::jump(at, code.len())?,
        };
        code[at..][..own.words()].fill(NOP.into());
        code[at] = way_in.0;
        code.extend(work);
        let target = own.target(at);
        if target.is_some() {
            // When taken, the branch skips the first way out and lands on the second.
            let branch = code.len() - own.words();
            code[branch] = Instruction::ad(own.opcode(), own.a(), own.words() as i16).0;
        }
        for way_out in [at + own.words()].into_iter().chain(target) {
            code.push(Instruction::jump(code.len(), way_out)?.0);
        }
        lines.resize(code.len(), lines[at]);
        Some(())
    }
}
