//! What a request gets back, and what is said when it fails.

use std::error::Error;

use satdoku::{ReadError, io::Remedy};
use serde_json::{Value, json};

pub type Outcome<T> = Result<T, Box<dyn Error>>;
pub type Reply = Outcome<Value>;

/// The message, and for a fault in a text its place and what the user can do on this page.
pub fn failure(error: &(dyn Error + 'static)) -> Value {
    let Some(error) = error.downcast_ref::<ReadError>() else {
        return json!({ "message": error.to_string() });
    };
    let place = error.place().map(
        |place| json!({ "line": place.line, "excerpt": place.excerpt, "offset": place.offset }),
    );
    json!({
        "message": error.to_string(),
        "place": place,
        "advice": error.remedies().iter().find_map(advice),
        "canVouch": error.remedies().contains(&Remedy::IgnoreUnknown),
    })
}

/// The page has no options for reading, but a rules file can say most of the same.
fn advice(remedy: &Remedy) -> Option<String> {
    let line = match remedy {
        Remedy::GiveBoxShape { size } => format!("size {size}"),
        Remedy::NameTheLayout(Some(name)) => format!("layout {name}"),
        Remedy::TurnTheBoxes(shape) => format!("box {shape}"),
        Remedy::ChooseTheSymbols { with_zero, .. } => format!("symbols {with_zero}"),
        Remedy::NameTheEncoding => return Some("Save the file as UTF-8.".to_owned()),
        _ => return None,
    };
    Some(format!(
        "You can say how to read it with the lines \"satdoku 1\" and \"{line}\" above it."
    ))
}
