package dev.gannet.formats.parquet.page;

import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;

/**
 * What the footer says of a column chunk's pages.
 *
 * @param encoding that of the values in the data pages
 * @param dictionaryBytes where the first data page starts: 0 without a dictionary
 * @param checksum CRC-32C of all the bytes. Unlike the CRCs of pages, it covers their headers.
 */
public record ChunkLayout(
    int rows,
    CompressionCodec codec,
    Encoding encoding,
    int storedBytes,
    int uncompressedBytes,
    int dictionaryBytes,
    int checksum) {}
