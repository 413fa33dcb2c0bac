package dev.gannet.objectstore.s3;

import java.time.Duration;

/**
 * How requests are sized and how long they may take.
 *
 * @param gather how long a read waits for its neighbours
 * @param gapBytes ranges this close are read with one request
 * @param rangeBytes the most that one request reads
 * @param partBytes the size of an upload's parts; S3 wants 5 MiB or more
 * @param silence an attempt fails if the server sends nothing for so long
 * @param attempt an attempt fails if it takes so long in all
 * @param patience no attempt starts this long after a request's first
 */
public record S3Limits(
    Duration gather,
    int gapBytes,
    int rangeBytes,
    int partBytes,
    Duration silence,
    Duration attempt,
    Duration patience) {
  public static final S3Limits DEFAULT =
      new S3Limits(
          Duration.ofMillis(1),
          256 << 10,
          4 << 20,
          8 << 20,
          Duration.ofSeconds(10),
          Duration.ofSeconds(60),
          Duration.ofSeconds(30));
}
