package dev.gannet.core.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** What the nodes of a cluster share. It never leaves the process, and has no text form. */
public final class ClusterSecret {
  /** A proof can be attacked offline, so a secret must be too long to guess. */
  public static final int MIN_BYTES = 16;

  static final int PROOF_BYTES = 32;

  private static final String ALGORITHM = "HmacSHA256";

  private final SecretKeySpec key;

  private ClusterSecret(byte[] bytes) {
    key = new SecretKeySpec(bytes, ALGORITHM);
  }

  /** Ignores white space at either end, such as a file's last line break. */
  public static ClusterSecret of(String text) {
    byte[] bytes = text.strip().getBytes(UTF_8);
    if (bytes.length < MIN_BYTES) {
      throw SqlError.of(
          SqlState.CONFIG_FILE_ERROR, "the cluster secret must have at least %d bytes", MIN_BYTES);
    }
    return new ClusterSecret(bytes);
  }

  byte[] prove(byte[]... parts) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      for (byte[] part : parts) {
        mac.update(part);
      }
      return mac.doFinal();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has " + ALGORITHM, e);
    }
  }
}
