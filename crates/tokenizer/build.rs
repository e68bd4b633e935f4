//! Compiles the IPADIC sources in `assets/`, so that the library can embed them.

use lindera::dictionary::{DictionaryBuilder, Metadata};
use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets/ipadic.tar.xz");
    println!("cargo::rerun-if-changed=assets/metadata.json");
    let out_dir = env::var("OUT_DIR")?;
    println!("cargo::rustc-env=LINDERA_WORK_DIR={out_dir}");

    let unpacked = Path::new(&out_dir).join("unpacked");
    unpack(&fs::read("assets/ipadic.tar.xz")?, &unpacked)?;
    let builder = DictionaryBuilder::new(Metadata::load(&fs::read("assets/metadata.json")?)?);
    builder.build_dictionary(&unpacked, &Path::new(&out_dir).join("ipadic"))?;
    Ok(fs::remove_dir_all(unpacked)?)
}

fn unpack(mut tar_xz: &[u8], into: &Path) -> Result<(), Box<dyn Error>> {
    let mut tar = Vec::new();
    lzma_rs::xz_decompress(&mut tar_xz, &mut tar)?;
    Ok(tar::Archive::new(tar.as_slice()).unpack(into)?)
}
