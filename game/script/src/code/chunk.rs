//! A compiled file, read as far as detours need and written back. The rest is carried as bytes.

/// What Luau's compiler writes with none of its experiments on.
const VERSIONS: [u8; 2] = [9, 3];
const NUMBER: u8 = 2;
const STRING: u8 = 3;

pub struct Chunk<'a> {
    pub strings: Vec<&'a [u8]>,
    userdata_types: &'a [u8],
    pub functions: Vec<Function<'a>>,
    /// Which function is the file's own.
    main: &'a [u8],
}

pub struct Function<'a> {
    pub registers: u8,
    /// Its parameters, upvalues, flags and types.
    signature: &'a [u8],
    pub code: Vec<u32>,
    /// One for each word of the code.
    pub lines: Vec<i32>,
    pub constants: Vec<Constant<'a>>,
    /// The functions inside it, its first line and its name.
    identity: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum Constant<'a> {
    Number(f64),
    /// By its place among the chunk's strings.
    String(usize),
    Other(&'a [u8]),
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// Seven bits to a byte, low ones first.
    fn count(&mut self) -> Option<usize> {
        let length = self.0.iter().position(|byte| *byte < 128)? + 1;
        let high_first = self.bytes(length)?.iter().rev();
        Some(high_first.fold(0, |sum, byte| sum << 7 | usize::from(byte & 127)))
    }

    fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.count()?).map(|_| read(self)).collect()
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        let length = self.count()?;
        self.bytes(length)
    }

    /// The bytes that `skip` passes over.
    fn span<T>(&mut self, skip: impl FnOnce(&mut Self) -> Option<T>) -> Option<&'a [u8]> {
        let before = self.0;
        skip(self)?;
        before.get(..before.len() - self.0.len())
    }

    fn constant(&mut self) -> Option<Constant<'a>> {
        let skip = |from: &mut Self| match from.byte()? {
            0 => Some(()),                                // nil
            1 => from.byte().map(drop),                   // a boolean
            4 => from.bytes(4).map(drop),                 // an import
            5 => from.list(Self::count).map(drop),        // a table's keys
            6 => from.count().map(drop),                  // a closure
            7 => from.bytes(16).map(drop),                // a vector
            8 => from.list(Self::entry).map(drop),        // a table's keys and values
            9 => from.byte().and(from.count()).map(drop), // an integer
            _ => None,
        };
        Some(match *self.0.first()? {
            NUMBER => Constant::Number(f64::from_le_bytes(self.byte().and(self.array())?)),
            STRING => Constant::String(self.byte().and(self.count())?.checked_sub(1)?),
            _ => Constant::Other(self.span(skip)?),
        })
    }

    fn entry(&mut self) -> Option<()> {
        self.count().and(self.bytes(4)).map(drop)
    }

    fn function(&mut self) -> Option<Function<'a>> {
        let registers = self.byte()?;
        let signature = self.span(|from| from.bytes(4).and(from.string()))?;
        let code = self.list(|from| from.array().map(u32::from_le_bytes))?;
        let constants = self.list(Self::constant)?;
        let identity = self.span(|from| {
            from.list(Self::count)?;
            from.count().and(from.count())
        })?;
        let lines = self.lines(code.len())?;
        let has_local_names = self.byte()? != 0;
        (!has_local_names).then_some(Function {
            registers,
            signature,
            code,
            lines,
            constants,
            identity,
        })
    }

    /// A line is an offset from that of its stretch of code. Both are stored as differences.
    fn lines(&mut self, words: usize) -> Option<Vec<i32>> {
        let [1, stretch_log2] = self.array()? else {
            return None;
        };
        let offsets = self.bytes(words)?;
        let mut base = 0;
        let mut offset = 0_u8;
        let mut lines = Vec::with_capacity(words);
        for stretch in offsets.chunks(1 << stretch_log2) {
            base += i32::from_le_bytes(self.array()?);
            for difference in stretch {
                offset = offset.wrapping_add(*difference);
                lines.push(base + i32::from(offset));
            }
        }
        Some(lines)
    }
}

impl<'a> Chunk<'a> {
    /// `None` if it is not in the format that this module knows.
    pub fn read(bytecode: &'a [u8]) -> Option<Self> {
        let mut from = Reader(bytecode.strip_prefix(&VERSIONS)?);
        Some(Self {
            strings: from.list(Reader::string)?,
            userdata_types: from.span(|from| {
                while from.byte()? != 0 {
                    from.count()?;
                }
                Some(())
            })?,
            functions: from.list(Reader::function)?,
            main: from.0,
        })
    }

    pub fn add_string(&mut self, text: &'a str) -> Constant<'a> {
        self.strings.push(text.as_bytes());
        Constant::String(self.strings.len() - 1)
    }

    pub fn write(&self) -> Vec<u8> {
        let mut bytes = VERSIONS.to_vec();
        write_count(&mut bytes, self.strings.len());
        for string in &self.strings {
            write_count(&mut bytes, string.len());
            bytes.extend_from_slice(string);
        }
        bytes.extend(self.userdata_types);
        write_count(&mut bytes, self.functions.len());
        for function in &self.functions {
            function.write(&mut bytes);
        }
        bytes.extend(self.main);
        bytes
    }
}

impl Function<'_> {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.registers);
        bytes.extend(self.signature);
        write_count(bytes, self.code.len());
        for word in &self.code {
            bytes.extend_from_slice(&word.to_le_bytes());
        }
        write_count(bytes, self.constants.len());
        for constant in &self.constants {
            match *constant {
                Constant::Number(number) => {
                    bytes.push(NUMBER);
                    bytes.extend(number.to_le_bytes());
                }
                Constant::String(place) => {
                    bytes.push(STRING);
                    write_count(bytes, place + 1);
                }
                Constant::Other(whole) => bytes.extend(whole),
            }
        }
        bytes.extend(self.identity);
        // Detours lie far from their lines, so each word is a stretch of its own, with no offset.
        bytes.extend([1, 0]);
        bytes.resize(bytes.len() + self.code.len(), 0);
        let mut before = 0;
        for line in &self.lines {
            bytes.extend_from_slice(&(line - before).to_le_bytes());
            before = *line;
        }
        bytes.push(0);
    }
}

fn write_count(bytes: &mut Vec<u8>, mut count: usize) {
    while count >= 128 {
        bytes.push(count as u8 | 128);
        count >>= 7;
    }
    bytes.push(count as u8);
}
