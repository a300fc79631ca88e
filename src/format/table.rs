//! Lists the formats that can be told by their form.
//!
//! The reader asks this table about each line, word and object before it guesses at a layout of
//! cells. A new format needs a module of its own and a row here. Only what depends on the lines
//! around it is left to `read::scan`: an ISS string over several lines, and Simple Sudoku's log.

use super::{
    Draft, Passage, Problem, ReadError, document::Input, iss, json::Fields, link, opensudoku,
    published, rules, sites, solo,
};

/// If several rows of one kind accept the same text, the first one reads it.
const FORMATS: &[Format] = &[
    Format::Document(Document {
        opens: rules::is_header,
        extent: Extent::OnePuzzle,
        read: rules::read_file,
    }),
    Format::Document(Document {
        opens: opensudoku::is_start,
        extent: Extent::WholeInput,
        read: opensudoku::read,
    }),
    Format::Object(Object { accepts: published::is_data, read: published::read_json }),
    Format::Word(Word {
        accepts: iss::holds_puzzle,
        find: Find::Word(iss::holds_puzzle),
        may_fill_line: true,
        read: iss::read,
    }),
    Format::Word(Word {
        accepts: link::is_link,
        // Among other words, a short link is only a remark on where the puzzle came from.
        find: Find::Word(link::holds_puzzle),
        may_fill_line: true,
        read: published::read_link,
    }),
    Format::Refused(sites::why_unreadable),
    Format::Word(Word {
        accepts: sites::is_link,
        find: Find::Word(sites::is_link),
        may_fill_line: false,
        read: sites::read,
    }),
    Format::Word(Word {
        accepts: solo::is_id,
        find: Find::Start(solo::id_at),
        may_fill_line: false,
        read: solo::read,
    }),
];

enum Format {
    Document(Document),
    Object(Object),
    Word(Word),
    /// Words that we know and cannot read. The function gives the reason, if the word is one.
    Refused(fn(&str) -> Option<&'static str>),
}

/// Reads a text that is one puzzle. The caller adds the line and the column to an error.
type ReadText = fn(&str) -> Result<Draft, Problem>;

/// Reads the document that a line opens, and adds its records to a list. An error ends the input.
type ReadDocument = fn(&Passage, &mut dyn Input, &mut Vec<Draft>) -> Result<(), ReadError>;

/// A format of several lines, which is known by its first.
pub struct Document {
    opens: fn(&str) -> bool,
    pub extent: Extent,
    pub read: ReadDocument,
}

/// How much of the input a document takes.
#[derive(Clone, Copy)]
pub enum Extent {
    /// It states one puzzle with all its rules, and may stand anywhere in the input.
    OnePuzzle,
    /// It is all of the input, and so cannot follow a puzzle.
    WholeInput,
}

/// A format that is one JSON object, which is known by its fields.
pub struct Object {
    accepts: fn(&Fields<'_>) -> bool,
    pub read: ReadText,
}

/// A format that is one word, such as a link or a game id. It may stand wherever a line of cells
/// may: alone, in a column of a table, or in a JSON string.
struct Word {
    /// Whether a text that is known to be one puzzle is in this format.
    accepts: fn(&str) -> bool,
    find: Find,
    /// Whether a line that this format accepts is all its own. Such a line may be very long, and
    /// its commas and spaces do not part columns.
    may_fill_line: bool,
    read: ReadText,
}

/// How to find a format among the other words of a line.
enum Find {
    /// Test each word.
    Word(fn(&str) -> bool),
    /// The format has commas in it, so look at the rest of the line from each word that has a
    /// colon. The function returns the part that belongs to the format.
    Start(fn(&str) -> Option<&str>),
}

fn word_formats() -> impl Iterator<Item = &'static Word> {
    FORMATS.iter().filter_map(|format| match format {
        Format::Word(word) => Some(word),
        _ => None,
    })
}

/// The format of the document that this line opens, if it opens one.
pub fn document_opened_by(line: &str) -> Option<&'static Document> {
    FORMATS.iter().find_map(|format| match format {
        Format::Document(document) if (document.opens)(line) => Some(document),
        _ => None,
    })
}

/// The format of an object with these fields, if it is in one.
pub fn object_with(fields: &Fields<'_>) -> Option<&'static Object> {
    FORMATS.iter().find_map(|format| match format {
        Format::Object(object) if (object.accepts)(fields) => Some(object),
        _ => None,
    })
}

/// Whether the text is in a format of one word.
pub fn is_word(text: &str) -> bool {
    word_formats().any(|format| (format.accepts)(text))
}

/// Whether the whole line is in a format of one word, whatever separators it has.
pub fn fills_line(line: &str) -> bool {
    word_formats().any(|format| format.may_fill_line && (format.accepts)(line))
}

/// The puzzle that starts with this word of a line, if it is in a format of one word. `rest` is the
/// line from that word on.
pub fn word_at<'a>(word: &'a str, rest: &'a str) -> Option<&'a str> {
    word_formats().find_map(|format| match format.find {
        Find::Word(is_one) if is_one(word) => Some(word),
        // In a link, the colon may be written as %3A.
        Find::Start(start_of) if word.contains([':', '%']) => start_of(rest),
        _ => None,
    })
}

/// Reads a text that is one puzzle. Returns `None` if it is in no format of one word.
pub fn read_word(text: &str) -> Option<Result<Draft, Problem>> {
    FORMATS.iter().find_map(|format| match format {
        Format::Word(word) if (word.accepts)(text) => Some((word.read)(text)),
        Format::Refused(why) => why(text).map(|reason| Err(reason.into())),
        _ => None,
    })
}

/// Why the word cannot be read, if it is in a format that we know and do not read.
pub fn why_refused(word: &str) -> Option<&'static str> {
    FORMATS.iter().find_map(|format| match format {
        Format::Refused(why) => why(word),
        _ => None,
    })
}
