//! Turns the built-in rules into JSON, which is several times faster to read at each start than YAML.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let out = env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?;
    for entry in fs::read_dir("rules")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "yaml") {
            let options = serde_saphyr::options! { strict_booleans: true };
            let rules: serde_json::Value =
                serde_saphyr::from_str_with_options(&fs::read_to_string(&path)?, options)
                    .map_err(|error| format!("{}: {error}", path.display()))?;
            let name = path.with_extension("json");
            fs::write(Path::new(&out).join(name.strip_prefix("rules")?), rules.to_string())?;
        }
    }
    Ok(())
}
