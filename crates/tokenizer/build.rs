//! Compiles the two dictionaries from the sources in `assets/`, so that the library can embed them.

use lindera::dictionary::{DictionaryBuilder, Metadata};
use std::collections::{BTreeSet, HashSet};
use std::{env, error::Error, fs, path::Path};

include!("src/pieces/letters.rs");

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    println!("cargo::rerun-if-changed=assets");
    let out_dir = env::var("OUT_DIR")?;
    println!("cargo::rustc-env=LINDERA_WORK_DIR={out_dir}");
    let (out_dir, ipadic) = (Path::new(&out_dir), decompress("assets/ipadic.tar.xz")?);
    let [classic, current] =
        ["classic", "current"].map(|name| out_dir.join(format!("{name}-sources")));
    for folder in [&classic, &current] {
        tar::Archive::new(ipadic.as_slice()).unpack(folder)?;
    }
    let lexicon = current_lexicon(&fs::read_to_string(classic.join("lexicon.csv"))?)?;
    fs::write(out_dir.join("spanned.txt"), spanned(&lexicon))?;
    fs::write(current.join("lexicon.csv"), lexicon)?;
    std::thread::scope(|scope| {
        let first = scope.spawn(|| compile(&classic, &out_dir.join("classic")));
        compile(&current, &out_dir.join("current"))?;
        first.join().map_err(|_| "the classic dictionary was not compiled")?
    })
}

fn decompress(path: &str) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    lzma_rs::xz_decompress(&mut fs::read(path)?.as_slice(), &mut bytes)?;
    Ok(bytes)
}

fn compile(sources: &Path, into: &Path) -> Result<(), Failure> {
    DictionaryBuilder::new(Metadata::load(&fs::read("assets/metadata.json")?)?)
        .build_dictionary(sources, into)?;
    Ok(fs::remove_dir_all(sources)?)
}

/// IPADIC less its rare short entries, with the supplement.
fn current_lexicon(ipadic: &str) -> Result<String, Failure> {
    let rare = fs::read_to_string("assets/rare-entries.csv")?;
    let rare: HashSet<&str> = rare.lines().collect();
    let is_kept = |row: &&str| {
        row.match_indices(',').nth(2).is_none_or(|(end, _)| !rare.contains(&row[..end]))
    };
    Ok(ipadic.split_inclusive('\n').filter(is_kept).collect::<String>()
        + str::from_utf8(&decompress("assets/supplement.csv.xz")?)?)
}

/// The letters that words have around a place where a clause might be cut. `*` is a word's start or end.
fn spanned(lexicon: &str) -> String {
    let mut spanned = BTreeSet::new();
    for surface in lexicon
        .lines()
        .filter_map(|row| row.split(',').next())
        .filter(|surface| surface.contains(is_hiragana))
    {
        let letters: Vec<char> = format!("*{surface}*").chars().collect();
        let is_other = |letter: char| letter != '*' && !is_hiragana(letter);
        let is_cut = |three: &&[char]| {
            is_other(three[0]) && opens_tail(three[1], three[2])
                || ends_tail(three[1]) && is_other(three[2])
        };
        spanned.extend(letters.windows(3).filter(is_cut).map(String::from_iter));
    }
    spanned.into_iter().collect()
}
