package dev.gannet.formats.parquet.page;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** The two checksums in a file: Parquet's for pages, and ours for chunks and the footer. */
public final class Checksums {
  private Checksums() {}

  static int crc32(byte[] data, int start, int length) {
    return of(new CRC32(), data, start, length);
  }

  public static int crc32c(byte[] data, int start, int length) {
    return of(new CRC32C(), data, start, length);
  }

  private static int of(Checksum checksum, byte[] data, int start, int length) {
    checksum.update(data, start, length);
    return (int) checksum.getValue();
  }
}
