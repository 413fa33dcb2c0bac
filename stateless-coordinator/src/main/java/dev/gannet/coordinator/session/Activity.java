package dev.gannet.coordinator.session;

import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a session is doing. Its own thread writes it, and any may read it. */
public final class Activity {
  /** Longer statements are cut, so that a bulk INSERT is not kept for long. */
  public static final int MAX_TEXT_LENGTH = 8192;

  private static final Pattern ROLE_STATEMENT = Pattern.compile("(?i)\\b(?:role|user|group)\\b");
  private static final Pattern PASSWORD = Pattern.compile("(?i)\\bpassword\\b");

  /** As {@code pg_stat_activity} words it. */
  public enum State {
    ACTIVE("active"),
    IDLE("idle"),
    IN_TRANSACTION("idle in transaction"),
    ABORTED("idle in transaction (aborted)");

    private final String words;

    State(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }
  }

  /**
   * One moment of it.
   *
   * @param text of the last statement; see {@link #withoutSecrets}
   */
  public record Moment(
      State state,
      Instant since,
      Optional<Instant> transactionStart,
      Optional<Instant> statementStart,
      String text,
      String application) {}

  /** What an active session is waiting for, in PostgreSQL's two words. */
  public record Wait(String type, String event) {}

  private final Instant started;
  private final Optional<InetSocketAddress> client;
  private volatile Moment moment;
  private volatile Optional<Wait> wait = Optional.empty();

  Activity(Instant started, Optional<InetSocketAddress> client) {
    this.started = started;
    this.client = client;
    moment = new Moment(State.ACTIVE, started, Optional.empty(), Optional.empty(), "", "");
  }

  /** A statement's text, cut short where a role's password may follow. */
  public static String withoutSecrets(String text) {
    Matcher role = ROLE_STATEMENT.matcher(text);
    Matcher password = PASSWORD.matcher(text);
    return role.find() && password.find(role.end())
        ? text.substring(0, password.end()) + " ***"
        : text;
  }

  public Instant started() {
    return started;
  }

  public Optional<InetSocketAddress> client() {
    return client;
  }

  public Moment moment() {
    return moment;
  }

  public Optional<Wait> waitingFor() {
    return wait;
  }

  /** Shows a wait until the result is closed. */
  public Interrupts.Scope waitFor(Wait event) {
    wait = Optional.of(event);
    return () -> wait = Optional.empty();
  }

  void beginStatement(String text, Instant now, Instant transactionStart, String application) {
    int length = Math.min(text.length(), MAX_TEXT_LENGTH);
    boolean splitsPair = length > 0 && Character.isHighSurrogate(text.charAt(length - 1));
    moment =
        new Moment(
            State.ACTIVE,
            now,
            Optional.of(transactionStart),
            Optional.of(now),
            text.substring(0, splitsPair ? length - 1 : length),
            application);
  }

  void enter(State state, Instant now, String application) {
    Moment last = moment;
    if (state != last.state()) {
      moment =
          new Moment(
              state,
              now,
              last.transactionStart().filter(_ -> state != State.IDLE),
              last.statementStart(),
              last.text(),
              application);
    }
  }
}
