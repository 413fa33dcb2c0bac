package dev.gannet.formats.parquet.page;

/**
 * Bytes that break the format. Whoever knows the file's name turns this into an error for users.
 */
public final class MalformedFile extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MalformedFile(String reason) {
    super(reason);
  }

  public MalformedFile(String reason, Throwable cause) {
    super(reason, cause);
  }

  /** Fails for this reason, a sentence, unless the condition holds. */
  public static void unless(boolean condition, String reason) {
    if (!condition) {
      throw new MalformedFile(reason);
    }
  }
}
