//! Sizes past which input is refused. All lie far above real use, and stop a wrong or damaged
//! file before it fills the memory or the disk.

/// Bytes in one article, line or record.
pub const MAX_ARTICLE_BYTES: usize = 64 << 20;

/// Bytes in one feed, or one JSON object that wraps its records. It is held in memory.
pub const MAX_DOCUMENT_BYTES: usize = 1 << 30;

/// Cells in one row. Excel has 16,384 columns.
pub const MAX_COLUMNS: usize = 20_000;

/// Bytes that one gzip file may expand to, or that one pipe may spool. They are streamed.
pub const MAX_STREAM_BYTES: u64 = 64 << 30;

/// Bytes in one workbook, packed or unpacked. A workbook is held in memory.
pub const MAX_WORKBOOK_BYTES: u64 = 1 << 30;

/// Cells in one workbook or numeric table, counting empty ones to the left of a value.
pub const MAX_CELLS: usize = 20_000_000;

/// Cells that an `.ods` or `.xls` workbook may span beyond those that it writes out, by repeating them
/// or by leaving gaps. They cost memory and no room in the file.
pub const MAX_IMPLIED_CELLS: u64 = 2_000_000;
