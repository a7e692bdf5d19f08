//! An input too large to hold: one thread samples it while another hashes and saves it.

use std::io::{self, Cursor, Read, Write};
use std::sync::mpsc;

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::{Decoder, Encoding, UTF_8};

use super::call::Call;
use super::compressor::Source;
use super::pipeline::Input;
use super::sampler::Sampler;
use crate::outputs::{FRAME_BYTES, Settings, Store, Writer};

/// How far the reader may run ahead of the saver.
const FRAMES_IN_FLIGHT: usize = 2;

/// A save that stopped halfway, with the frames that it had been given and did not write.
struct Interrupted {
    cause: io::Error,
    unwritten: Vec<u8>,
}

/// Saves frames for as long as the store has room for them.
struct Saver<'a> {
    store: Store,
    settings: &'a Settings,
    writer: Writer,
    room: Option<u64>,
    is_full: bool,
}

impl Saver<'_> {
    fn append(&mut self, frame: &[u8]) -> io::Result<()> {
        // The next frame is taken to pack as the earlier ones did.
        let expected = self.writer.packed_bytes() + self.writer.packed_bytes() / self.writer.frames().max(1);
        self.is_full = self.is_full || !self.store.has_room_for(expected, self.settings, &mut self.room);
        if self.is_full { Ok(()) } else { self.store.with_room(|| self.writer.append(frame)) }
    }
}

impl Call<'_> {
    pub(super) fn run_large(
        &mut self,
        start: Vec<u8>,
        encoding: &'static Encoding,
        source: &mut dyn Source,
        out: &mut dyn Write,
    ) -> Result<()> {
        let mut input = Cursor::new(start).chain(source);
        let settings = &self.compressor.outputs;
        let start_saving = || {
            let store = self.store()?;
            Ok(Saver { writer: store.writer(encoding)?, store, settings, room: None, is_full: false })
        };
        let mut saver = match self.saves().then(start_saving).transpose() {
            Ok(saver) => saver,
            Err(cause) => {
                let why = self.unsaved(&cause);
                return self.pass(why, &mut input, out);
            }
        };
        let mut sampler = DecodingSampler::new(self.budget, encoding);
        let interrupted = stream(&mut input, &mut sampler, saver.as_mut())?;
        if let (Some(Interrupted { cause, unwritten }), Some(saver)) = (interrupted, &saver) {
            let why = self.unsaved(&cause);
            return self.pass(why, &mut saver.writer.appended()?.chain(&*unwritten).chain(input), out);
        }
        if let Some(saver) = saver.as_ref().filter(|saver| saver.is_full) {
            let line = saver.writer.whole_lines() + 1;
            self.unsaved_notice =
                Some(format!("not saved from line {line} on: the output is too large for outputs.max_mib"));
        }
        self.report.bytes_in = sampler.bytes;
        let exit_code = input.into_inner().1.exit_code();
        let result = self.compress(Input::Sampled(&sampler.sampler.finish()), exit_code).and_then(|mut compressed| {
            if let Some(saver) = &mut saver {
                self.commit(&mut saver.writer, &mut compressed, exit_code)?;
            }
            Ok(compressed)
        });
        match (result, saver.filter(|saver| !saver.is_full)) {
            (Ok(compressed), _) => self.print(compressed, out),
            (Err(why), Some(saver)) => self.pass(why, &mut saver.writer.appended()?, out),
            (Err(why), None) => bail!("{why}, and without a saved original the input cannot be printed again"),
        }
    }
}

/// Reads `input` to its end, or until saving fails.
fn stream(
    input: &mut impl Read,
    sampler: &mut DecodingSampler,
    saver: Option<&mut Saver>,
) -> Result<Option<Interrupted>> {
    let (to_saver, frames) = mpsc::sync_channel::<Vec<u8>>(FRAMES_IN_FLIGHT);
    // Buffers come back, since a fresh megabyte costs more in page faults than reading into it does.
    let (to_reader, spent) = mpsc::channel::<Option<Vec<u8>>>();
    std::thread::scope(|scope| {
        let saving = scope.spawn(move || save(frames, to_reader, saver));
        let to_saver = to_saver;
        while let Some(mut frame) = spent.try_recv().unwrap_or_else(|_| Some(Vec::with_capacity(FRAME_BYTES))) {
            frame.clear();
            if input.take(FRAME_BYTES as u64).read_to_end(&mut frame).context("cannot read the input")? == 0 {
                break;
            }
            sampler.push(&frame);
            to_saver.send(frame)?;
        }
        drop(to_saver);
        saving.join().map_err(|_| anyhow!("saving the original crashed"))
    })
}

/// Hands each buffer back when it is written, or `None` to stop the reader.
fn save(
    frames: mpsc::Receiver<Vec<u8>>,
    to_reader: mpsc::Sender<Option<Vec<u8>>>,
    mut saver: Option<&mut Saver>,
) -> Option<Interrupted> {
    for frame in &frames {
        if let Some(Err(cause)) = saver.as_mut().map(|saver| saver.append(&frame)) {
            let _ = to_reader.send(None);
            return Some(Interrupted { cause, unwritten: [frame].into_iter().chain(&frames).flatten().collect() });
        }
        let _ = to_reader.send(Some(frame));
    }
    None
}

/// The sampler, behind a decoder where the input is not UTF-8.
struct DecodingSampler {
    sampler: Sampler,
    decoder: Option<Decoder>,
    bytes: u64,
}

impl DecodingSampler {
    fn new(budget: usize, encoding: &'static Encoding) -> Self {
        let decoder = (encoding != UTF_8).then(|| encoding.new_decoder_with_bom_removal());
        Self { sampler: Sampler::new(budget), decoder, bytes: 0 }
    }

    fn push(&mut self, frame: &[u8]) {
        self.bytes += frame.len() as u64;
        let Some(decoder) = &mut self.decoder else { return self.sampler.push(frame) };
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(frame.len()).unwrap_or_default());
        let _ = decoder.decode_to_string(frame, &mut text, false);
        self.sampler.push(text.as_bytes());
    }
}
