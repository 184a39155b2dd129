//! The pages of a column, unpacked.
//!
//! The library is left the rarer codecs. Unoptimised, it takes longer to make room for Snappy than Snappy takes.
//! For Zstandard, which Polars writes, it needs C, which is slow to build and takes each system's own compiler.

use std::{
    io::{self, Read},
    sync::Arc,
};

use bytes::Bytes;
use parquet::{
    basic::Compression,
    column::page::{Page, PageMetadata, PageReader},
    errors::{ParquetError, Result},
    file::{
        metadata::ColumnChunkMetaData,
        reader::{ChunkReader, Length},
        serialized_reader::SerializedPageReader,
    },
};
use ruzstd::decoding::StreamingDecoder;

/// The format counts a page's bytes in 31 bits.
const MAX_PAGE: u64 = 1 << 31;

/// Gives the bytes of a file from some place on.
pub type BytesFrom = Box<dyn Fn(u64) -> io::Result<Box<dyn Read>> + Send + Sync>;

/// A file and its size.
pub struct Chunks(pub BytesFrom, pub u64);

impl Length for Chunks {
    fn len(&self) -> u64 {
        self.1
    }
}

impl ChunkReader for Chunks {
    type T = Box<dyn Read>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(self.0(start)?)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        let mut bytes = vec![0; length.min(self.1 as usize + 1)];
        self.get_read(start)?.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

/// The pages of `chunk`, which is of a row group with so many `rows`.
pub fn of(
    file: &Arc<Chunks>,
    chunk: &ColumnChunkMetaData,
    rows: usize,
) -> Result<Box<dyn PageReader>> {
    // The library would panic.
    let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
    if start < 0 || chunk.compressed_size() < 0 {
        return Err(ParquetError::General("a column lies outside the file".into()));
    }
    let pages = |chunk| SerializedPageReader::new(file.clone(), chunk, rows, None);
    let unpack = match chunk.compression() {
        Compression::SNAPPY => snappy,
        Compression::ZSTD(_) => zstandard,
        _ => return Ok(Box::new(pages(chunk)?)),
    };
    let packed = chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build()?;
    Ok(Box::new(Unpacking(pages(&packed)?, unpack)))
}

fn snappy(packed: &[u8]) -> io::Result<Vec<u8>> {
    Ok(snap::raw::Decoder::new().decompress_vec(packed)?)
}

fn zstandard(mut frames: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while !frames.is_empty() {
        let frame = StreamingDecoder::new(&mut frames).map_err(io::Error::other)?;
        frame.take(MAX_PAGE.saturating_sub(bytes.len() as u64)).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Packed pages, and what unpacks them.
struct Unpacking(SerializedPageReader<Chunks>, fn(&[u8]) -> io::Result<Vec<u8>>);

impl PageReader for Unpacking {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(mut page) = self.0.get_next_page()? else { return Ok(None) };
        // In the second version of a page, the levels are never compressed.
        let (bytes, levels) = match &mut page {
            Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
            Page::DataPageV2 { is_compressed: false, .. } => return Ok(Some(page)),
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
                (buf, *def_levels_byte_len as usize + *rep_levels_byte_len as usize)
            }
        };
        if let Some((levels, packed @ [_, ..])) = bytes.split_at_checked(levels) {
            let values = self.1(packed)?;
            *bytes = if levels.is_empty() { values } else { [levels, &values].concat() }.into();
        }
        Ok(Some(page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.0.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0.skip_next_page()
    }
}

impl Iterator for Unpacking {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        self.get_next_page().transpose()
    }
}
