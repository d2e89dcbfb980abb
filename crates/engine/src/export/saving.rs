//! Puts an export where the person looks for downloads. The native window cannot do that itself.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anybot_platform::{create_private_folder, desktop};
use anybot_protocol::Problem;
use tempfile::NamedTempFile;

use crate::files::{cannot_open, safe_name};
use crate::services::Services;
use crate::{Engine, Result};

impl Engine {
    /// Shows a file in the Downloads folder in the system's file manager.
    pub async fn show_export(&self, path: String) -> Result<()> {
        let show = move |services: &Services| {
            let (folder, file) = (services.downloads(), Path::new(&path));
            if file.parent() != Some(&folder) || !file.is_file() {
                return Err(Problem::ExportGone { path });
            }
            desktop::show(&folder, file.file_name()).map_err(cannot_open)
        };
        self.services.blocking(show).await
    }
}

impl Services {
    /// Saves what `write` writes as `name.extension`, or with a number if that is taken, and
    /// returns the path. A failure leaves nothing. It blocks.
    pub fn save_export(
        &self,
        name: &str,
        extension: &str,
        write: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<String> {
        let folder = self.downloads();
        let unwritable = |error: std::io::Error| Problem::CannotExport {
            path: folder.display().to_string(),
            detail: error.to_string(),
        };
        create_private_folder(&folder).map_err(unwritable)?;
        let mut draft = NamedTempFile::new_in(&folder).map_err(unwritable)?;
        write(draft.as_file_mut())?;
        let name = safe_name(name.replace('/', "_").trim_start_matches('.'));
        let (mut path, mut number) = (folder.join(format!("{name}.{extension}")), 1);
        while let Err(refused) = draft.persist_noclobber(&path) {
            if refused.error.kind() != ErrorKind::AlreadyExists {
                return Err(unwritable(refused.error));
            }
            (draft, number) = (refused.file, number + 1);
            path = folder.join(format!("{name} ({number}).{extension}"));
        }
        Ok(path.display().to_string())
    }

    fn downloads(&self) -> PathBuf {
        match self.folders.portable {
            true => self.folders.data.join("Downloads"),
            false => {
                dirs::download_dir().unwrap_or_else(|| self.folders.person_home.join("Downloads"))
            }
        }
    }
}
