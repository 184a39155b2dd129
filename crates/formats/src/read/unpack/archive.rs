//! Which members of a zip archive to read, and their bytes.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use flate2::{
    CrcReader,
    bufread::{DeflateDecoder, MultiGzDecoder},
};
use zip::{CompressionMethod, ZipArchive, result::ZipError};

use super::{Fault, Member, Meter, Whole, workbook::Dialect};

pub struct Archive {
    file: Whole,
    waiting: std::vec::IntoIter<Listing>,
    /// Whether the archive has more than one file, so that some may be about other things.
    pub has_several: bool,
    /// The kind of spreadsheet that it is, if it is one.
    pub dialect: Option<Dialect>,
    /// How many files are left out by their names.
    pub left_out: usize,
    /// The archive's size over that of the chosen members.
    pub scale: f64,
}

/// What the archive's directory says of a member.
struct Listing {
    name: String,
    start: u64,
    packed_size: u64,
    method: CompressionMethod,
    is_encrypted: bool,
    crc: u32,
}

impl Archive {
    pub fn open(mut file: Whole) -> Result<Archive, Fault> {
        let mut members = list(&mut file).map_err(|why| {
            Fault::new(format!("the zip archive is damaged or truncated ({why})"))
        })?;
        let dialect = members.iter().find_map(|member| match &*member.name {
            "[Content_Types].xml" => Some(Dialect::Xlsx),
            "content.xml" => Some(Dialect::Ods),
            _ => None,
        });
        members.retain(|member| !member.is_clutter());
        let files = members.len();
        let has_several = files > 1;
        if members.iter().any(Listing::is_the_one) {
            members.retain(Listing::is_the_one);
        } else if has_several {
            members.retain(|member| !member.is_prose());
        }
        let chosen: f64 = members.iter().map(|member| member.packed_size as f64).sum();
        let scale = file.seek(SeekFrom::End(0))? as f64 / chosen.max(1.0);
        Ok(Archive {
            file,
            dialect,
            left_out: files - members.len(),
            waiting: members.into_iter(),
            has_several,
            scale,
        })
    }

    pub fn next(&mut self, meter: &Meter) -> Result<Option<Member>, Fault> {
        let Some(member) = self.waiting.next() else { return Ok(None) };
        let refuse = |why: &str| Err(Fault::new(format!("{} {why}; unpack it first", member.name)));
        self.file.seek(SeekFrom::Start(member.start))?;
        let packed = meter.watch(self.file.try_clone()?.take(member.packed_size));
        let bytes: Box<dyn Read + Send> = match member.method {
            _ if member.is_encrypted => return refuse("needs a password"),
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            _ => return refuse("is not compressed with deflate"),
        };
        let bytes = Checked(CrcReader::new(bytes), member.crc);
        let bytes: Box<dyn Read + Send> = if member.file_name().ends_with(".gz") {
            Box::new(MultiGzDecoder::new(BufReader::new(bytes)))
        } else {
            Box::new(bytes)
        };
        Ok(Some(Member {
            name: self.has_several.then_some(member.name),
            bytes,
            is_live: false,
            sheet_width: None,
        }))
    }
}

fn list(file: &mut Whole) -> Result<Vec<Listing>, ZipError> {
    let mut zip = ZipArchive::new(BufReader::new(file))?;
    (0..zip.len())
        .map(|index| {
            let member = zip.by_index_raw(index)?;
            Ok(Listing {
                name: String::from_utf8_lossy(member.name_raw()).replace('\\', "/"),
                start: member.data_start().ok_or(ZipError::FileNotFound)?,
                packed_size: member.compressed_size(),
                method: member.compression(),
                is_encrypted: member.encrypted(),
                crc: member.crc32(),
            })
        })
        .collect()
}

impl Listing {
    fn file_name(&self) -> String {
        self.name.rsplit('/').next().unwrap_or_default().to_lowercase()
    }

    /// A folder, or what an operating system adds.
    fn is_clutter(&self) -> bool {
        let name = self.file_name();
        name.is_empty() || name.starts_with('.') || self.name.starts_with("__MACOSX/")
    }

    /// Text that may quote a scramble without being a list of them.
    fn is_prose(&self) -> bool {
        let name = self.file_name();
        ["readme", "licen"].iter().any(|start| name.starts_with(start))
            || [".html", ".htm", ".pdf"].iter().any(|end| name.ends_with(end))
    }

    /// The WCA export's table of scrambles, or TNoodle's WCIF, whose other files repeat its
    /// scrambles without saying for which puzzle.
    fn is_the_one(&self) -> bool {
        let name = self.file_name();
        name == "wca_export_scrambles.tsv"
            || self.name.contains("Interchange/") && name.ends_with(".json")
    }
}

/// Fails at the end of a member whose checksum is not the one listed.
struct Checked<R>(CrcReader<R>, u32);

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if count == 0 && !buffer.is_empty() && self.0.crc().sum() != self.1 {
            return Err(io::Error::other("the zip archive is damaged: a checksum does not match"));
        }
        Ok(count)
    }
}
