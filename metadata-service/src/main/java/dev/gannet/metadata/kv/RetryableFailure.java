package dev.gannet.metadata.kv;

/** A key-value transaction failed in a way that a new one may not. */
public final class RetryableFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why. Only after {@link #UNKNOWN_OUTCOME} may the transaction have committed. */
  public enum Reason {
    CONFLICT,
    TOO_OLD,
    UNAVAILABLE,
    /** It has committed, will yet commit, or never will. */
    UNKNOWN_OUTCOME
  }

  private final Reason reason;

  public RetryableFailure(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
