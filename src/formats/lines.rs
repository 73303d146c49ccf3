//! What the readers of text files share.

use std::format;
use std::path::Path;
use std::str::FromStr;
use std::string::String;

use super::Fault;
use super::file::{FileError, read_bytes};

/// Characters of a faulty line to show: enough to know it by, where a row may have thousands.
const LONGEST_QUOTE: usize = 40;

/// Reads a text file of at most `limit` bytes.
pub fn read<T>(
    file: &Path,
    limit: u64,
    parse: fn(&str) -> Result<T, Fault>,
) -> Result<T, FileError> {
    let text = String::from_utf8(read_bytes(file, limit)?)
        .map_err(|_| FileError::new(file, None, "the file is not UTF-8 text; save it as UTF-8"))?;
    parse(&text).map_err(|(line, cause)| FileError::new(file, line, cause))
}

/// The start of some text, quoted for a message.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(LONGEST_QUOTE).collect::<String>())
}

pub fn integer<T: FromStr>(name: &str, text: &str) -> Result<T, String> {
    text.parse()
        .map_err(|_| format!("the {name} is {}, which is not a valid integer", quoted(text)))
}

/// The words of a header line or the columns of a row.
pub fn fields(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|field| !field.is_empty())
}
