//! Art as data: the numbers and colours in the fields of content, and images as files.

use engine::Problem;
use engine::content::Content;
use engine::toml::{Data, Table};
use png::ColorType;
use ui::paint::{Rgba, Texture};

/// The image as the bytes of a PNG file.
pub fn encode(image: &Texture) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(ColorType::Rgba);
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(image.bytes()));
    written.expect("a texture has a size and the bytes to fill it");
    bytes
}

/// The fields of an item, or of one table in a list of its, with errors that name file and line.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    pub item: Content<'a>,
    within: Option<(&'static str, &'a Table)>,
}

impl<'a> Fields<'a> {
    pub fn of(item: Content<'a>) -> Self {
        Self { item, within: None }
    }

    pub fn problem(self, key: &str, wanted: &str) -> Problem {
        let path = self.within.map_or(key, |(list, _)| list);
        self.item.problem(path, format!("`{key}` must be {wanted}"))
    }

    fn get(self, key: &str) -> Option<&'a Data> {
        match self.within {
            Some((_, table)) => table.get(key),
            None => self.item.setting(key).map(|setting| &setting.data),
        }
    }

    /// Reads each table of a list.
    pub fn each<T>(
        self,
        list: &'static str,
        read: impl Fn(Self) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let entry = |data: &'a Data| {
            let table = data
                .as_table()
                .ok_or_else(|| self.problem(list, "a list of tables"))?;
            read(Self {
                within: Some((list, table)),
                ..self
            })
        };
        self.item.list(list).iter().map(entry).collect()
    }

    pub fn text(self, key: &str) -> Option<&'a str> {
        self.get(key)?.as_value()?.as_text()
    }

    /// The place of a word among `words`; the first if the field is not set.
    pub fn choice(self, key: &str, words: &[&str]) -> Result<usize, Problem> {
        let place = words.iter().position(|word| Some(*word) == self.text(key));
        let unset = self.get(key).is_none().then_some(0);
        place
            .or(unset)
            .ok_or_else(|| self.problem(key, &format!("one of {}", words.join(", "))))
    }

    pub fn number(self, key: &str, unset: f32) -> Result<f32, Problem> {
        self.get(key)
            .map_or(Some(unset), number)
            .ok_or_else(|| self.problem(key, "a number"))
    }

    pub fn numbers(self, key: &str) -> Result<Option<Vec<f32>>, Problem> {
        let read = |data: &Data| match data {
            Data::List(list) => list.iter().map(number).collect(),
            _ => None,
        };
        self.get(key)
            .map(|data| read(data).ok_or_else(|| self.problem(key, "a list of numbers")))
            .transpose()
    }

    pub fn array<const N: usize>(self, key: &str) -> Result<Option<[f32; N]>, Problem> {
        let sized = |list: Vec<f32>| {
            list.try_into()
                .map_err(|_| self.problem(key, &format!("{N} numbers")))
        };
        self.numbers(key)?.map(sized).transpose()
    }

    pub fn colour(self, key: &str) -> Result<Rgba, Problem> {
        let colour = self.text(key).and_then(Rgba::parse);
        colour.ok_or_else(|| self.problem(key, "a colour such as \"#2fc4b2\""))
    }

    pub fn colours<const N: usize>(self, key: &str) -> Result<[Rgba; N], Problem> {
        let colour = |data: &Data| Rgba::parse(data.as_value()?.as_text()?);
        let colours: Option<Vec<_>> = match self.get(key) {
            Some(Data::List(list)) => list.iter().map(colour).collect(),
            _ => None,
        };
        let colours = colours.and_then(|all| all.try_into().ok());
        colours.ok_or_else(|| self.problem(key, &format!("{N} colours such as \"#2fc4b2\"")))
    }
}

fn number(data: &Data) -> Option<f32> {
    Some(data.as_value()?.as_number()?.to_f32())
}
