//! Bytes to text: chardetng guesses and `encoding_rs` decodes.

mod stream;

use std::{borrow::Cow, path::Path, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, ISO_2022_JP, SHIFT_JIS, UTF_8};

use crate::{Error, Place, article::unix_line_ends, input::Input};
pub(crate) use stream::TextStream;

type Charset = &'static encoding_rs::Encoding;

/// The detector sees this many non-ASCII bytes. It costs far more per byte than decoding does,
/// and a headline's worth tells CP932 from EUC-JP.
const EVIDENCE_BYTES: usize = 48;

/// How far past the first non-ASCII byte to look for that evidence.
const MAX_WINDOW_BYTES: usize = 4096;

/// Opens the shifts of ISO-2022-JP, which is otherwise ASCII.
const ESCAPE: u8 = 0x1b;

/// A text encoding, parsed from a name such as `utf8`, `cp932`, `sjis` or `euc-jp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(Charset);

impl Encoding {
    pub(crate) const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let label = match name.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
            "cp932" | "shiftjis" | "windows31j" => "shift_jis",
            "eucjp" => "euc-jp",
            "utf8" | "utf8sig" => "utf-8",
            "utf16" | "utf16le" => "utf-16le",
            "utf16be" => "utf-16be",
            "jis" | "iso2022jp" => "iso-2022-jp",
            _ => name,
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(|| Error::UnknownEncoding(name.into()))
    }
}

/// Reads a small text file, such as a config or a word list, without its BOM and with LF endings.
///
/// # Errors
///
/// If the file is missing, unreadable, binary, undecodable or larger than an article may be.
pub fn read_text(path: &Path, encoding: Option<Encoding>) -> Result<String, Error> {
    let input = Input::file(path.into(), None);
    let mut bytes = Vec::new();
    input.read_whole(&mut bytes)?;
    Ok(unix_line_ends(&decode(&bytes, encoding, &input.place)?).into_owned())
}

/// Decodes a whole file. UTF-8 is borrowed.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    encoding: Option<Encoding>,
    place: &Place,
) -> Result<Cow<'a, str>, Error> {
    let (charset, bytes) = match encoding_rs::Encoding::for_bom(bytes) {
        Some((charset, length)) => (Some(charset), &bytes[length..]),
        None => (encoding.map(|encoding| encoding.0), bytes),
    };
    let may_be_jis = bytes.is_ascii() && bytes.contains(&ESCAPE);
    let text = if charset.map_or(!may_be_jis, |charset| charset == UTF_8)
        && let Ok(text) = simdutf8::compat::from_utf8(bytes)
    {
        Cow::Borrowed(text)
    } else {
        let used = charset.or_else(|| guess(&bytes[plain_ascii_length(bytes)..]));
        used.and_then(|used| used.decode_without_bom_handling_and_without_replacement(bytes))
            .ok_or_else(|| not_text(bytes, charset, place.clone()))?
    };
    match memchr::memchr(0, text.as_bytes()) {
        Some(_) => Err(Error::Binary { place: place.clone() }),
        None => Ok(text),
    }
}

fn not_text(bytes: &[u8], charset: Option<Charset>, place: Place) -> Error {
    match charset {
        None if bytes.contains(&0) => Error::Binary { place },
        _ => undecodable(charset, place),
    }
}

fn undecodable(charset: Option<Charset>, place: Place) -> Error {
    let expected = charset.map_or("UTF-8, CP932 or EUC-JP", |charset| charset.name());
    Error::Undecodable { place, expected }
}

/// The length of the opening run that reads the same in every encoding that can be guessed.
fn plain_ascii_length(bytes: &[u8]) -> usize {
    encoding_rs::Encoding::iso_2022_jp_ascii_valid_up_to(bytes)
}

/// The encoding of bytes that follow the opening ASCII, if it is one that Japanese is written in.
fn guess(bytes: &[u8]) -> Option<Charset> {
    let bytes = &bytes[..bytes.len().min(MAX_WINDOW_BYTES)];
    let mut evidence = (0..bytes.len()).filter(|&at| !bytes[at].is_ascii());
    let end = evidence.nth(EVIDENCE_BYTES).unwrap_or(bytes.len());
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&bytes[..end], false);
    let charset = detector.guess(Some(b"jp"), Utf8Detection::Allow);
    [UTF_8, SHIFT_JIS, EUC_JP, ISO_2022_JP].contains(&charset).then_some(charset)
}
