package dev.gannet.objectstore.s3;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32C;
import software.amazon.awssdk.core.sync.RequestBody;

/** The body of one PUT: stretches of the arrays that were appended, which are not copied. */
final class Part {
  private record Stretch(byte[] array, int from, int length) {}

  private final List<Stretch> stretches = new ArrayList<>();
  private final CRC32C crc = new CRC32C();
  private int length;

  void add(byte[] array, int from, int count) {
    stretches.add(new Stretch(array, from, count));
    crc.update(array, from, count);
    length += count;
  }

  int length() {
    return length;
  }

  /** The CRC-32C, as S3's headers have it. */
  String checksum() {
    return Base64.getEncoder()
        .encodeToString(ByteBuffer.allocate(Integer.BYTES).putInt((int) crc.getValue()).array());
  }

  RequestBody body() {
    return RequestBody.fromContentProvider(this::stream, length, "application/octet-stream");
  }

  private InputStream stream() {
    return new SequenceInputStream(
        Collections.enumeration(
            stretches.stream()
                .map(
                    stretch ->
                        new ByteArrayInputStream(stretch.array(), stretch.from(), stretch.length()))
                .toList()));
  }
}
