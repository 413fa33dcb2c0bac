/**
 * Owns the bytes of a Parquet column chunk: pages, compression, levels and value encodings. It
 * knows physical types only. Stored values travel as a {@code LongVector} (booleans, integers, the
 * bits of floats) or a {@code BytesVector} (byte arrays).
 */
package dev.gannet.formats.parquet.page;
