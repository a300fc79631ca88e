//! Builds the playground as one file, `target/playground/index.html`, which opens from a download
//! or any server.

#[path = "../../src/teach/page/assemble.rs"]
mod assemble;

use std::{env, fs, io::Write, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use base64::Engine;
use flate2::{Compression, write::GzEncoder};
use serde_json::{Map, json};

const TARGET: &str = "wasm32-unknown-unknown";
const SAMPLES: [&str; 11] = [
    "hard",
    "simple",
    "4x4",
    "ambiguous",
    "unsolvable",
    "killer",
    "thermo-arrow",
    "jigsaw",
    "anti-knight",
    "16x16",
    "samurai",
];

fn main() -> Result<()> {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    let web = own.join("web");
    let shared = own.join("../src/teach/page/web");
    let out = own.join("../target/playground");
    let (glue, module) = compile(own, &out)?;

    let mut samples = Map::new();
    for name in SAMPLES {
        let text = read(&own.join(format!("../puzzles/{name}.txt")))?;
        samples.insert(name.to_owned(), text.into());
    }
    let worker = glue + &read(&own.join("worker/worker.js"))?;
    let data = json!({ "samples": samples, "worker": worker, "module": module });

    let mut modules = modules_in(&shared, "lesson")?;
    modules.extend(modules_in(&web, "playground")?);
    let modules = Vec::from_iter(modules.iter().map(|(name, code)| (&name[..], &code[..])));
    let style = read(&shared.join("page.css"))? + &read(&web.join("playground.css"))?;
    let slots = [
        ("style", style.as_str()),
        ("stage", &read(&shared.join("stage.html"))?),
        ("player", &read(&shared.join("player.html"))?),
        ("scripts", &assemble::scripts(&data, &modules, "playground/main.js")),
    ];
    let page = out.join("index.html");
    fs::write(&page, assemble::fill(&read(&web.join("index.html"))?, &slots))?;
    println!("{}", page.canonicalize()?.display());
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The name and the code of each script in a folder. The names start with the prefix.
fn modules_in(folder: &Path, prefix: &str) -> Result<Vec<(String, String)>> {
    let mut modules = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}/{}", entry.file_name().display());
        if name.ends_with(".js") {
            modules.push((name, read(&entry.path())?));
        }
    }
    modules.sort();
    Ok(modules)
}

/// The script that loads the library, and the library itself in gzip and base64.
fn compile(own: &Path, out: &Path) -> Result<(String, String)> {
    let mut cargo = Command::new(env::var_os("CARGO").context("run this with `cargo playground`")?);
    cargo
        .current_dir(own)
        .args(["build", "--release", "--locked", "--target", TARGET, "--target-dir"])
        .arg(out);
    ensure!(
        cargo.status()?.success(),
        "the library did not build; is the target there? `rustup target add {TARGET}`"
    );
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(out.join(TARGET).join("release/satdoku_playground.wasm"))
        .no_modules(true)?;
    let mut output = bindgen.remove_name_section(true).generate_output()?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&output.wasm_mut().emit_wasm())?;
    let module = base64::engine::general_purpose::STANDARD.encode(packed.finish()?);
    Ok((output.js().to_owned(), module))
}
