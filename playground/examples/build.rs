//! Builds the playground as one file, `target/playground/index.html`, which opens from a download
//! or any server.

use std::{env, fs, io::Write, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use base64::Engine;
use flate2::{Compression, write::GzEncoder};
use serde_json::{Map, json};

const TARGET: &str = "wasm32-unknown-unknown";
/// The scripts that the playground shares with the lesson page, in `src/teach/page`. Each script
/// uses only those before it.
const SHARED_SCRIPTS: [&str; 5] = ["dom.js", "board.js", "frames.js", "graph.js", "player.js"];
/// The scripts in `web`, which come after those.
const OWN_SCRIPTS: [&str; 6] =
    ["engine.js", "address.js", "solve.js", "learn.js", "audit.js", "main.js"];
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
    let shared = own.join("../src/teach/page");
    let out = own.join("../target/playground");
    let (glue, module) = compile(own, &out)?;

    let mut samples = Map::new();
    for name in SAMPLES {
        let text = read(&own.join("../puzzles"), &[&format!("{name}.txt")])?;
        samples.insert(name.to_owned(), text.into());
    }
    let worker = glue + &read(&web, &["worker.js"])?;
    let data = json!({ "samples": samples, "worker": worker, "module": module });

    // The template marks each gap with a name between `@@` and `@@`.
    let mut html = String::new();
    for part in read(&web, &["index.html"])?.split("@@") {
        html += &match part {
            "style" => read(&shared, &["page.css"])? + &read(&web, &["playground.css"])?,
            "player" => read(&shared, &["player.html"])?,
            "script" => read(&shared, &SHARED_SCRIPTS)? + &read(&web, &OWN_SCRIPTS)?,
            "data" => data.to_string().replace('<', "\\u003c"),
            text => text.to_owned(),
        };
    }
    let page = out.join("index.html");
    fs::write(&page, html)?;
    println!("{}", page.canonicalize()?.display());
    Ok(())
}

/// The text of some files of a folder, one after another.
fn read(folder: &Path, names: &[&str]) -> Result<String> {
    let mut text = String::new();
    for name in names {
        let path = folder.join(name);
        text += &fs::read_to_string(&path)
            .with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(text)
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
