package dev.gannet.coordinator.session;

import static dev.gannet.coordinator.session.SettingChecks.ANY;
import static dev.gannet.coordinator.session.SettingChecks.BOOLEAN;
import static dev.gannet.coordinator.session.SettingChecks.READ_ONLY;
import static dev.gannet.coordinator.session.SettingChecks.integer;
import static dev.gannet.coordinator.session.SettingChecks.oneOf;
import static dev.gannet.coordinator.session.SettingChecks.only;

import dev.gannet.core.vector.Batch;
import dev.gannet.metadata.history.Retention;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every setting that Gannet defines. */
final class SettingCatalog {
  private static final int MAX_EXECUTORS = 4096;
  private static final NavigableMap<String, Setting> BY_NAME =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private static final Setting.Check ISOLATION_LEVEL =
      oneOf("serializable", "repeatable read", "read committed", "read uncommitted");

  static final Setting EXECUTORS =
      define(
          "executors",
          "0",
          integer(0, MAX_EXECUTORS),
          "Executors for each query; 0 lets the resource manager choose.");
  static final Setting CHECKPOINTS =
      define(
          "checkpoints",
          "auto",
          oneOf("auto", "on", "off"),
          "Whether a query stores what its stages give, to survive failures.");
  static final Setting HAWQ_SEGMENTS =
      define(
          "hawq_rm_stmt_nvseg",
          "0",
          integer(0, MAX_EXECUTORS),
          "HAWQ's way to set executors, which counts while that is 0.");
  static final Setting WAREHOUSE = define("warehouse", "default", ANY, "Where queries run.");
  static final Setting APPLICATION_NAME =
      report(
          "application_name",
          "",
          (_, value) -> SettingChecks.label(value),
          "The client program's name.");
  static final Setting BATCH_ROWS =
      define(
          "batch_rows",
          Integer.toString(Batch.DEFAULT_ROWS),
          integer(1, Batch.DEFAULT_ROWS),
          "The most rows in a batch.");
  static final Setting INLINE_WRITES =
      define(
          "inline_writes", "on", BOOLEAN, "Whether small writes are kept in the metadata store.");
  static final Setting SEARCH_PATH =
      report(
          "search_path",
          "\"$user\", public",
          SearchPath::canonical,
          "The schemas in which names are looked up.");
  static final Setting DATE_STYLE =
      report("DateStyle", "ISO, MDY", SettingChecks::dateStyle, "How dates are written and read.");
  static final Setting TIME_ZONE =
      report("TimeZone", "UTC", TimeZones::canonical, "The zone of the current date and time.");
  static final Setting STATEMENT_TIMEOUT =
      define(
          "statement_timeout",
          "0",
          SettingChecks::duration,
          "The longest that a statement may run; 0 is no limit.");
  static final Setting LOCK_TIMEOUT =
      define(
          "lock_timeout",
          "0",
          SettingChecks::duration,
          "The longest wait for a lock; 0 is no limit.");
  static final Setting DEADLOCK_TIMEOUT =
      define(
          "deadlock_timeout",
          "1s",
          SettingChecks::duration,
          "How long to wait for a lock before looking for a deadlock.");
  static final Setting IDLE_IN_TRANSACTION_TIMEOUT =
      define(
          "idle_in_transaction_session_timeout",
          "0",
          SettingChecks::duration,
          "The longest pause within a transaction; 0 is no limit.");
  static final Setting IDLE_TIMEOUT =
      define(
          "idle_session_timeout",
          "0",
          SettingChecks::duration,
          "The longest pause between transactions; 0 is no limit.");
  static final Setting TRANSACTION_TIMEOUT =
      define(
          "transaction_timeout",
          "0",
          SettingChecks::duration,
          "The longest that a transaction may last; 0 is no limit.");
  static final Setting CLIENT_MIN_MESSAGES =
      define(
          "client_min_messages",
          "notice",
          oneOf(
              "debug5", "debug4", "debug3", "debug2", "debug1", "log", "notice", "warning",
              "error"),
          "The least grave messages that are sent to the client.");
  static final Setting RETENTION =
      define(
          Retention.NAME,
          Retention.format(Retention.DEFAULT),
          READ_ONLY,
          "How long the database keeps history; ALTER DATABASE sets it.");
  static final Setting SERVER_VERSION =
      report("server_version", "18.0", READ_ONLY, "The version of PostgreSQL that Gannet follows.");
  static final Setting SESSION_AUTHORIZATION =
      report("session_authorization", "", READ_ONLY, "The role that logged in.");
  static final Setting ISOLATION =
      define(
          "transaction_isolation",
          "read committed",
          ISOLATION_LEVEL,
          "This transaction's isolation level.");
  static final Setting TRANSACTION_READ_ONLY =
      define("transaction_read_only", "off", BOOLEAN, "Whether this transaction may only read.");
  static final Setting DEFERRABLE =
      define(
          "transaction_deferrable",
          "off",
          BOOLEAN,
          "Whether this transaction, if serializable, waits for a safe snapshot.");

  /** The settings that describe one transaction, and those that each starts from. */
  static final Map<Setting, Setting> TRANSACTION_DEFAULTS =
      Map.of(
          ISOLATION,
          define(
              "default_transaction_isolation",
              "read committed",
              ISOLATION_LEVEL,
              "Each new transaction's isolation level."),
          TRANSACTION_READ_ONLY,
          report(
              "default_transaction_read_only",
              "off",
              BOOLEAN,
              "Whether new transactions may only read."),
          DEFERRABLE,
          define(
              "default_transaction_deferrable",
              "off",
              BOOLEAN,
              "Whether new transactions are deferrable."));

  static {
    define(
        "password_encryption",
        "scram-sha-256",
        only(oneOf("md5", "scram-sha-256"), "scram-sha-256"),
        "How passwords are stored.");
    define("result_cache", "off", BOOLEAN, "Whether a query may reuse an earlier result.");
    defineFormats();
    defineFacts();
    defineForDumps();
  }

  private SettingCatalog() {}

  static @Nullable Setting find(String name) {
    return BY_NAME.get(name);
  }

  /** In the order of their names. */
  static Collection<Setting> all() {
    return BY_NAME.values();
  }

  private static void defineFormats() {
    report("client_encoding", "UTF8", SettingChecks::encoding, "The client's character encoding.");
    report(
        "IntervalStyle",
        "postgres",
        only(oneOf("postgres", "postgres_verbose", "sql_standard", "iso_8601"), "postgres"),
        "How intervals are written.");
    report(
        "standard_conforming_strings",
        "on",
        only(BOOLEAN, "on"),
        "Whether a backslash in '...' is an ordinary character.");
    define(
        "extra_float_digits",
        "1",
        SettingChecks::floatDigits,
        "Above 0, floats are written in their shortest exact form.");
    define(
        "escape_string_warning",
        "on",
        BOOLEAN,
        "Whether to warn of escapes in strings that do not conform.");
  }

  private static void defineFacts() {
    define("server_version_num", "180000", READ_ONLY, "The server version as an integer.");
    report("server_encoding", "UTF8", READ_ONLY, "The encoding of stored text.");
    report("integer_datetimes", "on", READ_ONLY, "Whether times are held as integers.");
    report("is_superuser", "on", READ_ONLY, "Whether the role is a superuser.");
    report("in_hot_standby", "off", READ_ONLY, "Whether the server is a read-only standby.");
    define(
        "max_index_keys", "32", READ_ONLY, "The most columns in a key that drivers should expect.");
    define("max_identifier_length", "63", READ_ONLY, "The most bytes in a name.");
    define(
        "max_connections",
        Integer.toString(Sessions.MAX_SESSIONS),
        READ_ONLY,
        "The most connections to one coordinator.");
  }

  /** Those that dumps and pools set. Where any value is taken, nothing yet depends on it. */
  private static void defineForDumps() {
    define(
        "synchronous_commit",
        "on",
        BOOLEAN,
        "Whether a commit must be durable when acknowledged. It always is.");
    define("check_function_bodies", "on", BOOLEAN, "Whether CREATE FUNCTION checks the body.");
    define("row_security", "on", BOOLEAN, "Whether row security policies apply.");
    define(
        "synchronize_seqscans", "on", BOOLEAN, "Whether scans of one table may share their reads.");
    define("xmloption", "content", oneOf("content", "document"), "How XML is parsed by default.");
    define("default_tablespace", "", only(ANY, ""), "The tablespace of new tables.");
    define(
        "default_table_access_method",
        "heap",
        only(ANY, "heap"),
        "The access method of new tables.");
    define(
        "default_with_oids", "off", only(BOOLEAN, "off"), "Whether rows of new tables have OIDs.");
  }

  private static Setting define(
      String name, String initial, Setting.Check check, String description) {
    return add(new Setting(name, initial, check, false, description));
  }

  private static Setting report(
      String name, String initial, Setting.Check check, String description) {
    return add(new Setting(name, initial, check, true, description));
  }

  private static Setting add(Setting setting) {
    BY_NAME.put(setting.name(), setting);
    return setting;
  }
}
