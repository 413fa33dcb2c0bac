package dev.gannet.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names a range of an object, and the file that holds it.
 *
 * @param cluster a digest of the cluster's id, since objects' keys repeat between clusters
 * @param object a digest of the object's key
 */
record CachedRange(String cluster, String object, long offset, int length) {
  private static final int DIGEST_CHARS = 32;
  private static final Pattern FILE_NAME =
      Pattern.compile("([0-9a-f]{32})-([0-9a-f]{32})-(0|[1-9]\\d{0,17})-([1-9]\\d{0,8})\\.range");

  static String digest(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, DIGEST_CHARS);
  }

  /** Empty for a file that is not the cache's. */
  static Optional<CachedRange> ofFile(String name) {
    Matcher parts = FILE_NAME.matcher(name);
    return parts.matches()
        ? Optional.of(
            new CachedRange(
                parts.group(1).intern(),
                parts.group(2),
                Long.parseLong(parts.group(3)),
                Integer.parseInt(parts.group(4))))
        : Optional.empty();
  }

  String fileName() {
    return cluster + "-" + object + "-" + offset + "-" + length + ".range";
  }
}
