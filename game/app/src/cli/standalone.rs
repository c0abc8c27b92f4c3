//! The folder of a standalone game: an executable with its pack and its icon, and the notices.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use editpe::constants::{VS_FILE_DESCRIPTION, VS_PRODUCT_NAME};
use editpe::{Image, ResourceError, ToIcon};
use engine::Problem;
use engine::draw::Texture;
use store::{Game, Location, Pack};

use super::Context;

const NOTICES: &str = "NOTICES.txt";
/// Where the packages put the notices, from the executable's folder.
const NOTICES_AT: [&str; 2] = [NOTICES, "../share/doc/shoalshift/copyright"];
/// In characters. Windows keeps all of a program's details in 64 KiB.
const LONGEST_NAME: usize = 200;
const ICON_SIDES: [usize; 4] = [256, 48, 32, 16];

pub struct Standalone {
    pub executable: PathBuf,
    pub warning: Option<Problem>,
}

/// It is made from `program`, or with none from this executable.
pub fn write(
    context: &Context,
    game: &Game,
    pack: &[u8],
    program: Option<&Path>,
    folder: &Path,
) -> Result<Standalone, Problem> {
    let own = std::env::current_exe().map_err(Problem::new)?;
    let program = program.unwrap_or(&own);
    let blame = |cause: String| Problem::new(cause).in_file(program.display());
    let bytes = Pack::program_at(program)?;
    let (bytes, ending) = match bytes[..] {
        [b'M', b'Z', ..] => {
            let picture = crate::window::own_picture(game, &context.mods.setup());
            let changed = dressed(&bytes, &game.name, picture);
            let refusal = |why| blame(format!("this is not a whole Windows program: {why}"));
            (changed.map_err(refusal)?, ".exe")
        }
        [0x7f, b'E', b'L', b'F', ..] | [0xcf, 0xfa, 0xed, 0xfe, ..] => (bytes, ""),
        _ => return Err(blame("this is not an executable".into())),
    };
    let executable = folder.join(Game::file_stem(&game.name) + ending);
    store::write_file(&executable, &Pack::joined(&bytes, pack))?;
    #[cfg(unix)]
    std::fs::set_permissions(
        &executable,
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .map_err(|error| Problem::new(error).in_file(executable.display()))?;

    let beside = NOTICES_AT.map(|path| Location::disk(program).sibling(path));
    let licences = beside.into_iter().flatten().find_map(|it| it.text().ok());
    let warning = licences.is_none().then(|| {
        blame(format!(
            "it came with no {NOTICES}; add the one from a package before you share the game"
        ))
    });
    store::write_file(&folder.join(NOTICES), notices(game, licences).as_bytes())?;
    Ok(Standalone {
        executable,
        warning,
    })
}

fn notices(game: &Game, licences: Option<String>) -> String {
    let by = Some(format!(", by {},", game.author)).filter(|_| !game.author.is_empty());
    let by = by.unwrap_or_default();
    let licences = licences.unwrap_or_else(|| {
        format!("The licences of what it contains are in the {NOTICES} of its packages.\n")
    });
    format!("{}{by} is made with Shoalshift.\n\n{licences}", game.name)
}

/// Only a Windows executable holds the name and the icon that a file manager shows.
fn dressed(
    program: &[u8],
    name: &str,
    picture: Option<Arc<Texture>>,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut image = Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    if let Some(picture) = picture {
        resources.set_main_icon(Icon(picture))?;
    }
    if let Some(mut details) = resources.get_version_info()? {
        let name: String = name.chars().take(LONGEST_NAME).collect();
        for table in &mut details.strings {
            for key in [VS_FILE_DESCRIPTION, VS_PRODUCT_NAME] {
                table.strings.insert(key.into(), name.clone());
            }
        }
        resources.set_version_info(&details)?;
    }
    image.set_resource_directory(resources)?;
    Ok(image.data().into())
}

struct Icon(Arc<Texture>);

impl ToIcon for Icon {
    /// Each is an entry of an icon group, and then a PNG image.
    fn icons(&self) -> Result<Vec<Vec<u8>>, ResourceError> {
        let entry = |side: usize| {
            let png = scene::art::encode(&scene::picture::icon(&self.0, side));
            // Width and height, in which 256 is 0; no palette; one plane of 32 bits.
            let head = [side as u8, side as u8, 0, 0, 1, 0, 32, 0];
            let id_to_come = [0, 0];
            [
                &head[..],
                &(png.len() as u32).to_le_bytes(),
                &id_to_come,
                &png,
            ]
            .concat()
        };
        Ok(ICON_SIDES.map(entry).into())
    }
}
