//! Packs a page's template, ES modules and data into one HTML file that works offline.
//!
//! No bundler is needed, and so building satdoku needs only Rust. The modules import each other by
//! bare names such as `lesson/board.js`, and an *import map* tells the browser that each name is a
//! `data:` address. The playground's build uses this file too.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Map, Value, json};

/// Fills the slots of a template, which stand between `@@` marks. It takes one pass, so that text
/// from the input can never be mistaken for a slot.
pub fn fill(template: &str, slots: &[(&str, &str)]) -> String {
    let mut page = String::new();
    for part in template.split("@@") {
        let slot = slots.iter().find(|&&(name, _)| name == part);
        page += slot.map_or(part, |&(_, text)| text);
    }
    page
}

/// The elements that hold the data and the modules, each a name and its code, and run one module.
pub fn scripts(data: &Value, modules: &[(&str, &str)], main: &str) -> String {
    let mut imports = Map::new();
    for &(name, code) in modules {
        // The comment gives the module its name in a browser's debugger.
        let packed = STANDARD.encode(format!("{code}//# sourceURL={name}"));
        imports.insert(name.to_owned(), format!("data:text/javascript;base64,{packed}").into());
    }
    let map = json!({ "imports": imports });
    let data = data.to_string().replace('<', "\\u003c");
    format!(
        "<script id=\"data\" type=\"application/json\">{data}</script>\n\
         <script type=\"importmap\">{map}</script>\n\
         <script type=\"module\">import \"{main}\";</script>"
    )
}
