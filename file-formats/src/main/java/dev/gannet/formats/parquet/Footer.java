package dev.gannet.formats.parquet;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.formats.parquet.page.Checksums;
import dev.gannet.formats.parquet.page.LittleEndian;
import dev.gannet.formats.parquet.page.MalformedFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * What the end of a file says of it.
 *
 * <p>A file ends with four things: the CRC-32C of Parquet's metadata, that metadata, its length,
 * and the magic number. Other readers never look at the checksum. We check it before parsing, since
 * a damaged bound would silently hide rows.
 *
 * @param rowGroups the rows in each row group
 */
record Footer(List<Integer> rowGroups, List<Footer.Field> fields) {
  /** A column, with its entry for each row group. */
  record Field(SchemaElement element, List<ChunkEntry> chunks) {}

  static final Bytes MAGIC = Bytes.of("PAR1");

  /** Raise it with any change that an older reader would get wrong. */
  static final int FORMAT_VERSION = 1;

  private static final String VERSION_KEY = "gannet.format";
  private static final int MAX_METADATA_BYTES = 64 << 20;
  private static final int MAX_ROW_GROUP_ROWS = 1 << 24;

  /** The checksum, the length and the magic number. */
  private static final int FRAME_BYTES = 12;

  byte[] serialize() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      Util.writeFileMetaData(toThrift(), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] metadata = out.toByteArray();
    if (metadata.length > MAX_METADATA_BYTES) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "a file's footer exceeds %d bytes", MAX_METADATA_BYTES);
    }
    return ByteBuffer.allocate(metadata.length + FRAME_BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(Checksums.crc32c(metadata, 0, metadata.length))
        .put(metadata)
        .putInt(metadata.length)
        .put(MAGIC.array())
        .array();
  }

  private FileMetaData toThrift() {
    List<SchemaElement> schema = new ArrayList<>();
    schema.add(new SchemaElement("schema").setNum_children(fields.size()));
    fields.forEach(field -> schema.add(field.element));
    List<RowGroup> groups = IntStream.range(0, rowGroups.size()).mapToObj(this::rowGroup).toList();
    long rows = rowGroups.stream().mapToLong(Integer::longValue).sum();
    return new FileMetaData(2, schema, rows, groups)
        .setCreated_by("gannet")
        .setKey_value_metadata(
            List.of(new KeyValue(VERSION_KEY).setValue(Integer.toString(FORMAT_VERSION))))
        .setColumn_orders(
            Collections.nCopies(fields.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
  }

  private RowGroup rowGroup(int index) {
    List<ColumnChunk> chunks =
        fields.stream().map(field -> field.chunks.get(index).toThrift(field.element)).toList();
    long bytes = chunks.stream().mapToLong(chunk -> chunk.meta_data.total_uncompressed_size).sum();
    return new RowGroup(chunks, bytes, rowGroups.get(index));
  }

  /** How many bytes at the end of a file are its footer, from at least the last eight. */
  static int length(byte[] tail, long fileBytes) {
    int end = tail.length;
    MalformedFile.unless(
        end >= FRAME_BYTES && Bytes.copyOf(tail, end - 4, 4).equals(MAGIC),
        "It does not end as a Parquet file does.");
    int metadataBytes = LittleEndian.getInt(tail, end - 8);
    MalformedFile.unless(
        metadataBytes > 0
            && metadataBytes <= MAX_METADATA_BYTES
            && metadataBytes <= fileBytes - FRAME_BYTES - MAGIC.length(),
        "The footer has a wrong length.");
    return metadataBytes + FRAME_BYTES;
  }

  /** Reads the footer from the last bytes of a file, which include all of it. */
  static Footer parse(byte[] tail, String location, long fileBytes) {
    int length = length(tail, fileBytes);
    MalformedFile.unless(length <= tail.length, "The footer has a wrong length.");
    FileMetaData metadata = readChecked(tail, tail.length - length + 4, length - FRAME_BYTES);
    int version = numberAt(metadata.key_value_metadata, VERSION_KEY, 10);
    if (Integer.compareUnsigned(version, FORMAT_VERSION) > 0) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "file \"%s\" was written by a newer version of Gannet",
              location)
          .detail("Its format is %d, and this server reads up to %d.", version, FORMAT_VERSION);
    }
    return of(metadata, fileBytes - length);
  }

  private static FileMetaData readChecked(byte[] tail, int start, int length) {
    MalformedFile.unless(
        Checksums.crc32c(tail, start, length) == LittleEndian.getInt(tail, start - 4),
        "The footer's checksum does not match.");
    try {
      return Util.readFileMetaData(new ByteArrayInputStream(tail, start, length), length);
    } catch (IOException e) {
      throw new MalformedFile("The footer cannot be read.", e);
    }
  }

  private static Footer of(FileMetaData metadata, long dataEnd) {
    List<Field> fields =
        metadata.schema.stream().skip(1).map(leaf -> new Field(leaf, new ArrayList<>())).toList();
    List<Integer> rowGroups = new ArrayList<>();
    for (RowGroup group : metadata.row_groups) {
      MalformedFile.unless(
          group.num_rows > 0
              && group.num_rows <= MAX_ROW_GROUP_ROWS
              && group.columns.size() == fields.size(),
          "The footer does not describe a row group.");
      int rows = (int) group.num_rows;
      rowGroups.add(rows);
      for (int i = 0; i < fields.size(); i++) {
        fields.get(i).chunks.add(ChunkEntry.of(group.columns.get(i), rows, dataEnd));
      }
    }
    return new Footer(List.copyOf(rowGroups), fields);
  }

  /** The unsigned number that a list of properties must have under a key. */
  static int numberAt(@Nullable List<KeyValue> properties, String key, int radix) {
    for (KeyValue property : properties == null ? List.<KeyValue>of() : properties) {
      if (property.key.equals(key)) {
        try {
          return Integer.parseUnsignedInt(property.value, radix);
        } catch (NumberFormatException e) {
          throw new MalformedFile("The footer's \"" + key + "\" is not a number.", e);
        }
      }
    }
    throw new MalformedFile("The footer lacks \"" + key + "\".");
  }
}
