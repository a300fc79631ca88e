//! Reads a puzzle from a chat, such as language models are trained and tested on.
//!
//! A chat is a list of messages such as `{"role": "user", "content": "..."}`. The puzzle is the
//! grid in the last question that has one, since earlier ones are examples. A reply to it is its
//! stated solution.

use crate::{
    format::{Draft, Problem, json::Node},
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
    let texts: Vec<&str> =
        parts.iter().filter_map(|part| part.field("text").unwrap_or(part).scalar()).collect();
    let is_reply = ["assistant", "gpt", "model"].contains(&role(item)?.to_lowercase().as_str());
    Some(Message { is_reply, text: texts.join("\n") })
}

pub fn read(items: &[Node<'_>], context: &Context) -> Result<Draft, Problem> {
    let messages: Vec<Message> = items.iter().filter_map(message).collect();
    let (position, mut record) = last_puzzle(&messages, context)?;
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

/// The position of the last question that holds a grid, and the puzzle in it.
fn last_puzzle(messages: &[Message], context: &Context) -> Result<(usize, Draft), Problem> {
    for (position, message) in messages.iter().enumerate().rev() {
        if message.is_reply {
            continue;
        }
        if let Some(puzzle) = embedded::puzzle_in(&message.text, context) {
            return Ok((position, puzzle?));
        }
    }
    Err("no message of this chat holds a grid".into())
}
