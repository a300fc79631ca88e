//! Reads a puzzle from a prompt, or from a chat as language models are trained and tested on.
//!
//! A chat is a list of messages such as `{"role": "user", "content": "..."}`. The puzzle is the grid in
//! the last question that has one, since earlier ones are examples. A reply to it is its stated solution.

use crate::{
    format::{ReadError, Record, json::Node},
    read::{cells::Context, embedded, stated},
};

struct Message {
    is_reply: bool,
    text: String,
}

/// Whether the items are the messages of a chat.
pub fn is_chat(items: &[Node<'_>]) -> bool {
    !items.is_empty() && items.iter().all(|item| role(item).is_some() && content(item).is_some())
}

fn role<'a>(message: &'a Node<'_>) -> Option<&'a str> {
    message.field("role").or(message.field("from"))?.scalar()
}

fn content<'a>(message: &'a Node<'a>) -> Option<&'a Node<'a>> {
    message.field("content").or(message.field("value"))
}

fn message(item: &Node<'_>) -> Option<Message> {
    let content = content(item)?;
    // The content may be a list of parts, of which some are text.
    let parts = content.items().unwrap_or(std::slice::from_ref(content));
    let texts: Vec<&str> = parts.iter().filter_map(|part| part.field("text").unwrap_or(part).scalar()).collect();
    let is_reply = ["assistant", "gpt", "model"].contains(&role(item)?.to_lowercase().as_str());
    Some(Message { is_reply, text: texts.join("\n") })
}

pub fn read(items: &[Node<'_>], context: &Context) -> Result<Record, String> {
    let messages: Vec<Message> = items.iter().filter_map(message).collect();
    let mut questions = messages.iter().enumerate().rev().filter(|(_, message)| !message.is_reply);
    let found = questions.find_map(|(position, question)| Some((position, puzzle_in(&question.text, context)?)));
    let (position, puzzle) = found.ok_or("no message of this chat holds a grid")?;
    let mut record = puzzle?;
    for question in messages.iter().filter(|message| !message.is_reply) {
        record.weigh_remark(&question.text);
    }
    if let Some(reply) = messages[position..].iter().rfind(|message| message.is_reply)
        && let Ok(puzzle) = record.puzzle()
    {
        let answer = stated::in_answer(&reply.text, puzzle.shape(), record.symbols());
        record.notes().stated_solution = Some(answer);
    }
    Ok(record)
}

/// Reads a text that has words around its grid.
pub fn read_prompt(text: &str, context: &Context) -> Result<Record, String> {
    let mut record = puzzle_in(text, context).ok_or("expected a puzzle, and this text holds no grid")??;
    record.weigh_remark(text);
    Ok(record)
}

/// The puzzle in a prompt, or `None` if it has no grid. A complete grid beside it is only an example.
fn puzzle_in(text: &str, context: &Context) -> Option<Result<Record, String>> {
    let mut grids = embedded::grids_in(text, context);
    if let Some(error) = grids.iter().find_map(|grid| grid.puzzle().err()).map(ReadError::message) {
        return Some(Err(format!("in the prompt, {error}")));
    }
    let is_open = |grid: &Record| grid.puzzle().is_ok_and(|puzzle| !puzzle.givens().is_complete());
    if grids.iter().any(is_open) {
        grids.retain(is_open);
    }
    let mut last = grids.pop()?;
    if grids.iter().any(|other| other.puzzle() != last.puzzle()) {
        return Some(Err(
            "the prompt has several grids, and any could be the puzzle; give it a field of its own".to_owned()
        ));
    }
    // The row belongs to a line of the prompt, and its words are no columns of the input.
    last.row = None;
    Some(Ok(last))
}
