//! Decoding of input that is too large, or too slow in coming, to hold whole.

use std::io::{BufRead, ErrorKind};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::{Charset, Encoding, MAX_WINDOW_BYTES, guess, plain_ascii_length, undecodable};
use crate::{Error, Place, input::Bytes};

/// Stands for bytes that did not decode. It is never valid UTF-8, so the record that holds it
/// fails, with its line number, and the others are unharmed.
const MALFORMED: u8 = 0xff;

const BOMS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

/// A window on the input as unchecked UTF-8, which never waits for more bytes than it needs.
pub(crate) struct TextStream {
    pub place: Place,
    bytes: Bytes,
    /// Unknown for as long as the input is ASCII.
    charset: Option<Charset>,
    decoder: Option<Decoder>,
    undecoded: Vec<u8>,
    text: Vec<u8>,
    consumed: usize,
    past_bom: bool,
    ended: bool,
}

impl TextStream {
    pub fn new(bytes: Bytes, encoding: Option<Encoding>, place: Place) -> Self {
        Self {
            place,
            bytes,
            charset: encoding.map(|encoding| encoding.0),
            decoder: None,
            undecoded: Vec::new(),
            text: Vec::new(),
            consumed: 0,
            past_bom: false,
            ended: false,
        }
    }

    pub fn buffered(&self) -> &[u8] {
        &self.text[self.consumed..]
    }

    pub fn consume(&mut self, length: usize) {
        self.consumed += length;
    }

    /// Whether nothing follows what is buffered.
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// Checks a record cut from this stream.
    pub fn check<'a>(place: &Place, line: u64, record: &'a [u8]) -> Result<&'a str, Error> {
        if memchr::memchr(0, record).is_some() {
            return Err(Error::Binary { place: place.at(line) });
        }
        simdutf8::basic::from_utf8(record).map_err(|_| undecodable(None, place.at(line)))
    }

    /// Reads once, and then on until `length` bytes are buffered or the input ends.
    pub fn fill_to(&mut self, length: usize) -> Result<(), Error> {
        self.fill()?;
        while !self.ended && self.buffered().len() < length {
            self.fill()?;
        }
        Ok(())
    }

    /// Reads once, and buffers what can be decoded so far.
    pub fn fill(&mut self) -> Result<(), Error> {
        self.text.drain(..self.consumed);
        self.consumed = 0;
        let chunk = match self.bytes.fill_buf() {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => return Ok(()),
            chunk => chunk.map_err(|cause| self.place.io(cause))?,
        };
        let length = chunk.len();
        let is_utf8 = self.past_bom && self.charset == Some(UTF_8);
        if is_utf8 { &mut self.text } else { &mut self.undecoded }.extend_from_slice(chunk);
        self.bytes.consume(length);
        self.ended = length == 0;

        if !self.past_bom {
            self.take_bom();
        }
        if self.past_bom && self.charset.is_none() {
            self.guess_charset()?;
        }
        match self.charset.filter(|_| self.past_bom) {
            Some(charset) if charset == UTF_8 => self.text.append(&mut self.undecoded),
            Some(charset) => self.decode(charset),
            None => {}
        }
        Ok(())
    }

    fn take_bom(&mut self) {
        if let Some((charset, length)) = encoding_rs::Encoding::for_bom(&self.undecoded) {
            self.charset = Some(charset);
            self.undecoded.drain(..length);
            self.past_bom = true;
        } else {
            self.past_bom = self.ended || !BOMS.iter().any(|bom| bom.starts_with(&self.undecoded));
        }
    }

    fn guess_charset(&mut self) -> Result<(), Error> {
        let ascii = plain_ascii_length(&self.undecoded);
        self.text.extend(self.undecoded.drain(..ascii));
        let window = &self.undecoded;
        // The writer of a pipe may be waiting for the answer to a finished line.
        let enough = self.ended || window.len() >= MAX_WINDOW_BYTES || window.contains(&b'\n');
        if enough && !window.is_empty() {
            let failure = || super::not_text(window, None, self.place.clone());
            self.charset = Some(guess(window).ok_or_else(failure)?);
        }
        Ok(())
    }

    fn decode(&mut self, charset: Charset) {
        let decoder =
            self.decoder.get_or_insert_with(|| charset.new_decoder_without_bom_handling());
        let mut rest = &self.undecoded[..];
        let mut piece = [0; 16 << 10];
        loop {
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(rest, &mut piece, self.ended);
            self.text.extend_from_slice(&piece[..written]);
            rest = &rest[read..];
            match result {
                DecoderResult::InputEmpty => break,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => self.text.push(MALFORMED),
            }
        }
        self.undecoded.clear();
    }
}
