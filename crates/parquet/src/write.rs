//! Writing a file page by page.

use std::{
    io::{self, Write},
    sync::Arc,
};

use bytes::Bytes;
use parquet::{
    basic::{Compression, Encoding, LogicalType, Repetition, Type as Physical},
    column::{
        page::{CompressedPage, Page, PageWriter},
        writer::ColumnCloseResult,
    },
    errors::Result,
    file::{
        metadata::ColumnChunkMetaData,
        writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite},
    },
    schema::types::{GroupTypeBuilder, Type, TypePtr},
};

use crate::{Kind, plain};

/// A file in Snappy. Its *leaves* are its columns, with one for each part of a struct.
pub struct Writer {
    file: SerializedFileWriter<Box<dyn Write + Send>>,
    chunks: Vec<Chunk>,
    snappy: snap::raw::Encoder,
    /// Room for the largest page so far, packed.
    packed: Vec<u8>,
}

/// A row group's pages of one leaf, how many values they have, and their size unpacked.
#[derive(Clone, Default)]
struct Chunk {
    pages: Vec<u8>,
    values: i64,
    unpacked: i64,
}

impl Writer {
    /// Starts a file that has these `columns`.
    pub fn new(columns: &[(&str, Kind)], out: Box<dyn Write + Send>) -> io::Result<Writer> {
        let schema = group("schema", columns).and_then(|it| it.build()).map_err(plain)?;
        let file =
            SerializedFileWriter::new(out, schema.into(), Default::default()).map_err(plain)?;
        let chunks = vec![Chunk::default(); file.schema_descr().num_columns()];
        Ok(Writer { file, chunks, snappy: snap::raw::Encoder::new(), packed: Vec::new() })
    }

    /// How many leaves it has.
    pub fn leaves(&self) -> usize {
        self.chunks.len()
    }

    /// Adds a `page` of so many `values` to a `leaf`: levels in run-length encoding, and values in plain.
    pub fn add_page(&mut self, leaf: usize, values: u32, page: &[u8]) -> io::Result<()> {
        if self.packed.len() < snap::raw::max_compress_len(page.len()) {
            self.packed = vec![0; snap::raw::max_compress_len(page.len())];
        }
        let length = self.snappy.compress(page, &mut self.packed)?;
        let packed = Page::DataPage {
            buf: Bytes::copy_from_slice(&self.packed[..length]),
            num_values: values,
            encoding: Encoding::PLAIN,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let chunk = &mut self.chunks[leaf];
        let mut pages = TrackedWrite::new(&mut chunk.pages);
        let written = SerializedPageWriter::new(&mut pages)
            .write_page(CompressedPage::new(packed, page.len()));
        chunk.unpacked += written.map_err(plain)?.uncompressed_size as i64;
        chunk.values += i64::from(values);
        pages.flush()
    }

    /// Writes the pages so far as a group of so many `rows`.
    pub fn end_group(&mut self, rows: u64) -> io::Result<()> {
        self.write_group(rows).map_err(plain)
    }

    fn write_group(&mut self, rows_written: u64) -> Result<()> {
        let leaves = self.file.schema_descr().columns().to_vec();
        let mut group = self.file.next_row_group()?;
        for (chunk, leaf) in self.chunks.iter_mut().zip(leaves) {
            let Chunk { pages, values, unpacked } = std::mem::take(chunk);
            let metadata = ColumnChunkMetaData::builder(leaf)
                .set_compression(Compression::SNAPPY)
                .set_encodings(vec![Encoding::PLAIN, Encoding::RLE])
                .set_num_values(values)
                .set_total_compressed_size(pages.len() as i64)
                .set_total_uncompressed_size(unpacked)
                .set_data_page_offset(0)
                .build()?;
            let (bytes_written, (bloom_filter, column_index, offset_index)) =
                (pages.len() as u64, Default::default());
            let about = ColumnCloseResult {
                bytes_written,
                rows_written,
                metadata,
                bloom_filter,
                column_index,
                offset_index,
            };
            group.append_column(&Bytes::from(pages), about)?;
        }
        group.close().map(drop)
    }

    /// Writes the footer.
    pub fn close(self) -> io::Result<()> {
        self.file.close().map(drop).map_err(plain)
    }
}

fn group<'a>(name: &'a str, fields: &[(&str, Kind)]) -> Result<GroupTypeBuilder<'a>> {
    let fields = fields.iter().map(|(name, kind)| field(name, kind));
    Ok(Type::group_type_builder(name).with_fields(fields.collect::<Result<_>>()?))
}

/// A list has the three levels that the format asks for.
fn field(name: &str, kind: &Kind) -> Result<TypePtr> {
    let primitive = |physical| Type::primitive_type_builder(name, physical);
    let built = match kind {
        Kind::Bool => primitive(Physical::BOOLEAN).build(),
        Kind::Integer => primitive(Physical::INT64).build(),
        Kind::Number => primitive(Physical::DOUBLE).build(),
        Kind::Text => {
            primitive(Physical::BYTE_ARRAY).with_logical_type(Some(LogicalType::String)).build()
        }
        Kind::Struct(parts) => group(name, parts)?.with_repetition(Repetition::OPTIONAL).build(),
        Kind::List(item) => {
            let items = group("list", &[("element", (**item).clone())])?
                .with_repetition(Repetition::REPEATED);
            let list = Type::group_type_builder(name).with_fields(vec![items.build()?.into()]);
            list.with_repetition(Repetition::OPTIONAL)
                .with_logical_type(Some(LogicalType::List))
                .build()
        }
    };
    built.map(Arc::new)
}
