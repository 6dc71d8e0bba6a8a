//! Copies the network that `NARIGOMA_EMBED_NET` names, and the files beside it, to where the
//! library includes them from. Without the variable, those files are empty.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

const VARIABLE: &str = "NARIGOMA_EMBED_NET";
const NETWORK: &str = "nn.bin";
const COMPANIONS: [&str; 3] = ["eval_options.txt", "engine_options.txt", "progress.bin"];

fn main() {
    println!("cargo::rerun-if-env-changed={VARIABLE}");
    if let Err(message) = embed() {
        println!("cargo::error={VARIABLE}: {message}");
    }
}

fn embed() -> Result<(), String> {
    let Some(path) = env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from)
    else {
        return [NETWORK].iter().chain(&COMPANIONS).try_for_each(|name| write(name, &[]));
    };
    // A build script does not run in the folder where the build was started.
    if !path.is_absolute() {
        return Err(format!("{} is not an absolute path", path.display()));
    }
    println!("cargo::rerun-if-changed={}", path.display());
    let network = if path.is_dir() { path.join(NETWORK) } else { path };
    let bytes = read(&network)?;
    if bytes.is_empty() {
        return Err(format!("{} is empty", network.display()));
    }
    write(NETWORK, &bytes)?;
    for name in COMPANIONS {
        let companion = network.with_file_name(name);
        write(name, &if companion.exists() { read(&companion)? } else { Vec::new() })?;
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    println!("cargo::rerun-if-changed={}", path.display());
    fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

fn write(name: &str, bytes: &[u8]) -> Result<(), String> {
    let path = Path::new(&env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?).join(name);
    fs::write(&path, bytes).map_err(|error| format!("cannot write {}: {error}", path.display()))
}
