//! Builds the playground as one file, `target/playground/index.html`, which opens from a download
//! or any server.

use std::{env, fs, io::Write, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use base64::Engine;
use flate2::{Compression, write::GzEncoder};
use satdoku::internal::{PLAYER, SCRIPTS, STYLE};
use serde_json::{Map, Value};

const TARGET: &str = "wasm32-unknown-unknown";
/// In this order, as each uses only those before it.
const OWN_SCRIPTS: [&str; 6] =
    ["engine.js", "address.js", "solve.js", "learn.js", "audit.js", "main.js"];
const SAMPLES: [&str; 10] = [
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
];

fn main() -> Result<()> {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    let web = own.join("web");
    let out = own.join("../target/playground");
    let (glue, module) = compile(own, &out)?;
    let read = |path: &Path| {
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let sample = |name: &str| {
        Ok((name.to_owned(), read(&own.join(format!("../puzzles/{name}.txt")))?.into()))
    };
    let samples: Map<String, Value> = SAMPLES.into_iter().map(sample).collect::<Result<_>>()?;
    let data = serde_json::json!({ "samples": samples, "worker": glue + &read(&web.join("worker.js"))?, "module": module });
    let scripts: String =
        OWN_SCRIPTS.into_iter().map(|name| read(&web.join(name))).collect::<Result<_>>()?;
    let style = read(&web.join("playground.css"))?;
    let fill = |part: &str| match part {
        "style" => [STYLE, &style].concat(),
        "player" => PLAYER.to_owned(),
        "script" => [SCRIPTS, &scripts].concat(),
        "data" => data.to_string().replace('<', "\\u003c"),
        text => text.to_owned(),
    };
    let page = out.join("index.html");
    fs::write(&page, String::from_iter(read(&web.join("index.html"))?.split("@@").map(fill)))?;
    println!("{}", page.canonicalize()?.display());
    Ok(())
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
    Ok((output.js().to_owned(), base64::engine::general_purpose::STANDARD.encode(packed.finish()?)))
}
