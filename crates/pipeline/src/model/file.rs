//! The model file: a header, and the learned parts in postcard. `docs/models.md` has the layout.

use super::{Learned, Model};
use crate::{AtomicFile, Config, Error};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"SHIWAKE\0";
const VERSION: u32 = 1;

impl Model {
    /// Writes the model to one file, which appears whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        AtomicFile::create(path.as_ref())?.commit_bytes(&self.to_bytes())
    }

    /// The bytes of the model's file.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        let payload = postcard::to_stdvec(&self.learned).expect("every length is known");
        let (length, checksum) = (payload.len() as u64, xxh3_64(&payload));
        [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &length.to_le_bytes(),
            &checksum.to_le_bytes(),
            &payload,
        ]
        .concat()
    }

    /// Reads a model that [`Self::save`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If the file is unreadable, something else, cut short, damaged, or from a later release.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut file = File::open(path).map_err(Error::file(path))?;
        let mut bytes = Vec::new();
        (&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes).map_err(Error::file(path))?;
        let refuse = |cause| Error::Model { path: path.to_owned(), cause };
        if bytes != MAGIC {
            return Err(refuse("not a shiwake model; `shiwake cluster --save` writes one".into()));
        }
        bytes.clear();
        file.read_to_end(&mut bytes).map_err(Error::file(path))?;
        Self::parse(&bytes).map_err(refuse)
    }

    fn parse(after_magic: &[u8]) -> Result<Self, String> {
        const CUT: &str = "the model is cut short; copy it again";
        let (version, rest) = after_magic.split_first_chunk().ok_or(CUT)?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(format!(
                "the model has format version {version}, and this shiwake reads version {VERSION}; upgrade shiwake"
            ));
        }
        let (length, rest) = rest.split_first_chunk().ok_or(CUT)?;
        let (checksum, payload) = rest.split_first_chunk().ok_or(CUT)?;
        let length = u64::from_le_bytes(*length);
        if (payload.len() as u64) < length {
            return Err(CUT.into());
        }
        if (payload.len() as u64, xxh3_64(payload)) != (length, u64::from_le_bytes(*checksum)) {
            return Err("the model is damaged: its checksum does not match".into());
        }
        let damaged = |cause: &dyn std::error::Error| format!("the model is damaged: {cause}");
        let learned: Learned = postcard::from_bytes(payload).map_err(|cause| damaged(&cause))?;
        let config: Config = toml::from_str(&learned.config).map_err(|cause| damaged(&cause))?;
        Ok(Self::new(learned, config))
    }
}
