//! What an INPUT argument stands for.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use satdoku::Reader;

use crate::terminal;

pub enum Source {
    Stdin,
    File(PathBuf),
    Text(String),
}

impl Source {
    pub fn of(argument: &Path) -> Result<Self> {
        if argument == Path::new("-") {
            return Ok(Self::Stdin);
        }
        match (argument.metadata(), argument.to_str().filter(|text| Reader::looks_like_puzzle(text))) {
            (Ok(metadata), _) if metadata.is_dir() => bail!("{}: this is a folder, not a file", argument.display()),
            (Ok(_), _) => Ok(Self::File(argument.to_owned())),
            (Err(_), Some(text)) => Ok(Self::Text(text.to_owned())),
            (Err(error), None) => Err(file_error(argument, error)),
        }
    }

    pub fn name(&self) -> Arc<str> {
        match self {
            Self::Stdin => "standard input".into(),
            Self::File(path) => path.to_string_lossy().into(),
            Self::Text(_) => "the argument".into(),
        }
    }

    pub fn open(self) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(&path).map_err(|error| file_error(&path, error))?),
            Self::Text(text) => Box::new(io::Cursor::new(text)),
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    terminal::note("waiting for input: type or paste it, then press Ctrl-D on an empty line");
                }
                Box::new(io::stdin())
            }
        })
    }
}

fn file_error(path: &Path, error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::NotFound => anyhow::anyhow!("{}: no such file", path.display()),
        _ => anyhow::Error::new(error).context(path.display().to_string()),
    }
}

/// The whole of a file, or of standard input, as text.
pub fn read_text(argument: &Path) -> Result<String> {
    const LIMIT: u64 = 256 << 20;
    let source = if argument == Path::new("-") { Source::Stdin } else { Source::File(argument.to_owned()) };
    let (name, mut bytes) = (source.name(), Vec::new());
    let mut decoded = encoding_rs_io::DecodeReaderBytes::new(source.open()?).take(LIMIT + 1);
    decoded.read_to_end(&mut bytes).with_context(|| name.to_string())?;
    if bytes.len() as u64 > LIMIT {
        bail!("{name}: larger than the limit of {} MiB", LIMIT >> 20);
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
