package dev.gannet.formats.parquet.page;

/** The pages of a column chunk, ready to be stored. */
public record EncodedChunk(byte[] bytes, ChunkLayout layout) {}
