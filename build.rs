//! Gives the build a name that changes with its source, so that games from different builds
//! are never mixed.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !path.is_dir() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let mut paths = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let is_compiled_in = |end: &OsStr| ["rs", "csv", "bin"].iter().any(|known| end == *known);
    let is_source = |path: &&_| Path::is_dir(path) || path.extension().is_some_and(is_compiled_in);
    paths.iter().map(AsRef::as_ref).filter(is_source).try_for_each(|path| hash(path, hasher))
}

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for source in ["src", "strategies", "Cargo.lock"].into_iter().filter(|source| Path::new(source).exists())
    {
        println!("cargo::rerun-if-changed={source}");
        hash(Path::new(source), &mut hasher)?;
    }
    println!("cargo::rustc-env=SIM_SOURCE={:016x}", hasher.finish());
    Ok(())
}
