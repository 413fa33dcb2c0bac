package dev.gannet.coordinator.session;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.pgwire.message.Severity;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One session's settings. A change is undone if its transaction rolls back. */
public final class Settings {
  /** A dotted name needs no definition, and holds any text. */
  private static final Pattern CUSTOM_NAME =
      Pattern.compile("(?:[a-z_\\P{ASCII}][\\w$\\P{ASCII}]*+(?:\\.(?!\\z)|\\z))++");

  /** A setting as SHOW gives it. */
  public record Shown(String name, String value, String description) {}

  /** The values of one setting. */
  private static final class Slot {
    final Setting setting;
    String current;

    /** What RESET restores. */
    String initial;

    /** What outlasts the transaction, if it commits and if it does not. */
    String onCommit;

    String onRollback;
    @Nullable String lastReported;

    Slot(Setting setting) {
      this.setting = setting;
      current = setting.initial();
      initial = current;
      onCommit = current;
      onRollback = current;
    }

    void start(String value) {
      initial = value;
      settle(value);
    }

    void settle(String value) {
      current = value;
      onCommit = value;
      onRollback = value;
    }

    Shown shown() {
      return new Shown(setting.name(), current, setting.description());
    }
  }

  private final IdentityHashMap<Setting, Slot> defined = new IdentityHashMap<>();
  private final Map<String, Slot> custom = new HashMap<>();
  private final Set<Slot> changed = new HashSet<>();
  private final Set<Slot> chosenByClient = new HashSet<>();
  private boolean mayNeedReports = true;
  private @Nullable List<String> searchPath;

  /** Starts from the defaults and a startup packet's parameters. */
  public Settings(String role, Map<String, String> parameters) {
    SettingCatalog.all().forEach(setting -> defined.put(setting, new Slot(setting)));
    slot(SettingCatalog.SESSION_AUTHORIZATION).start(role);
    StartupOptions.settings(parameters)
        .forEach(
            (name, value) -> {
              Slot slot = writable(name);
              slot.start(slot.setting.canonical(value));
              chosenByClient.add(slot);
            });
  }

  /**
   * Changes a setting.
   *
   * @param values none to restore the session's initial value; several only for a list
   * @param local whether the change ends with the transaction
   */
  public void set(String name, List<String> values, boolean local) {
    Slot slot = writable(name);
    change(
        slot,
        slot.setting.canonical(values.isEmpty() ? slot.initial : joined(slot.setting, values)),
        local);
  }

  /** Starts from values that a database or role keeps, but for those that the client has chosen. */
  public void startWith(Map<String, String> values) {
    values.forEach(
        (name, value) -> {
          Slot slot = writable(name);
          if (!chosenByClient.contains(slot)) {
            slot.start(value);
          }
        });
    forgetDerived();
  }

  /**
   * The values for {@link #startWith} after one SET or RESET, which is checked.
   *
   * @param name null for RESET ALL
   * @param values none for RESET
   */
  public static Map<String, String> withStartValue(
      Map<String, String> old, @Nullable String name, List<String> values) {
    if (name == null) {
      return Map.of();
    }
    Settings trial = new Settings("", Map.of());
    trial.set(name, values, false);
    Map<String, String> all = new HashMap<>(old);
    all.compute(name, (_, _) -> values.isEmpty() ? null : trial.show(name).value());
    return all;
  }

  public void resetAll() {
    Stream.concat(defined.values().stream(), custom.values().stream())
        .filter(slot -> !SettingCatalog.TRANSACTION_DEFAULTS.containsKey(slot.setting))
        .forEach(slot -> change(slot, slot.initial, false));
  }

  public Optional<Shown> find(String name) {
    return Optional.ofNullable(existing(name)).map(Slot::shown);
  }

  public Shown show(String name) {
    return find(name).orElseThrow(() -> unrecognized(name));
  }

  /** The defined settings, in the order of their names. */
  public List<Shown> showAll() {
    return SettingCatalog.all().stream().map(setting -> slot(setting).shown()).toList();
  }

  /** Passes on the name and value of each reported setting that differs from its last report. */
  public void reportChanges(BiConsumer<String, String> client) {
    if (!mayNeedReports) {
      return;
    }
    mayNeedReports = false;
    for (Setting setting : SettingCatalog.all()) {
      Slot slot = slot(setting);
      if (setting.reported() && !slot.current.equals(slot.lastReported)) {
        slot.lastReported = slot.current;
        client.accept(setting.name(), slot.current);
      }
    }
  }

  /** The schemas in which to look for names, whether or not they exist. */
  public List<String> searchPath() {
    if (searchPath == null) {
      String role = value(SettingCatalog.SESSION_AUTHORIZATION);
      searchPath =
          SearchPath.parse(value(SettingCatalog.SEARCH_PATH)).stream()
              // The first superuser has a system schema's name, which is not meant as its own.
              .filter(
                  schema -> !(schema.equals("$user") && role.equals(SystemSchema.GANNET.sqlName())))
              .map(schema -> schema.equals("$user") ? role : schema)
              .toList();
    }
    return searchPath;
  }

  /** The executors that each query must use, or 0 if the resource manager is to choose. */
  public int executors() {
    int executors = Integer.parseInt(value(SettingCatalog.EXECUTORS));
    return executors > 0 ? executors : Integer.parseInt(value(SettingCatalog.HAWQ_SEGMENTS));
  }

  /** {@code auto}, {@code on} or {@code off}. */
  public String checkpoints() {
    return value(SettingCatalog.CHECKPOINTS);
  }

  public String warehouse() {
    return value(SettingCatalog.WAREHOUSE);
  }

  public int batchRows() {
    return Integer.parseInt(value(SettingCatalog.BATCH_ROWS));
  }

  public boolean inlineWrites() {
    return value(SettingCatalog.INLINE_WRITES).equals("on");
  }

  /** Zero for no limit. */
  public Duration statementTimeout() {
    return duration(SettingCatalog.STATEMENT_TIMEOUT);
  }

  Duration duration(Setting setting) {
    String value = value(setting);
    return value.equals("0")
        ? Duration.ZERO
        : Duration.ofMillis(SettingChecks.millis(setting.name(), value));
  }

  public Zone timeZone() {
    return Zone.named(value(SettingCatalog.TIME_ZONE));
  }

  boolean wantsMessage(Severity severity) {
    return switch (value(SettingCatalog.CLIENT_MIN_MESSAGES)) {
      case "error" -> severity.compareTo(Severity.ERROR) >= 0;
      case "warning" -> severity.compareTo(Severity.WARNING) >= 0;
      default -> true;
    };
  }

  String value(Setting setting) {
    return slot(setting).current;
  }

  void beginTransaction() {
    SettingCatalog.TRANSACTION_DEFAULTS.forEach(
        (setting, origin) -> slot(setting).start(value(origin)));
  }

  /** The values of the settings that describe the transaction, by name. */
  Map<String, String> transactionModes() {
    return SettingCatalog.TRANSACTION_DEFAULTS.keySet().stream()
        .collect(Collectors.toMap(Setting::name, this::value));
  }

  /** Gives what undoes the transaction's changes from here on. It may run many times. */
  Runnable savepoint() {
    record Saved(String current, String onCommit) {}
    Map<Slot, Saved> saved = new HashMap<>();
    changed.forEach(slot -> saved.put(slot, new Saved(slot.current, slot.onCommit)));
    return () -> {
      for (Slot slot : changed) {
        Saved then = saved.getOrDefault(slot, new Saved(slot.onRollback, slot.onRollback));
        slot.current = then.current();
        slot.onCommit = then.onCommit();
      }
      forgetDerived();
    };
  }

  void endTransaction(boolean committed) {
    if (!changed.isEmpty()) {
      changed.forEach(slot -> slot.settle(committed ? slot.onCommit : slot.onRollback));
      changed.clear();
      forgetDerived();
    }
  }

  private void change(Slot slot, String value, boolean local) {
    slot.current = value;
    if (!local) {
      slot.onCommit = value;
    }
    changed.add(slot);
    forgetDerived();
  }

  private void forgetDerived() {
    mayNeedReports = true;
    searchPath = null;
  }

  private Slot slot(Setting setting) {
    return requireNonNull(defined.get(setting));
  }

  private @Nullable Slot existing(String name) {
    Setting setting = SettingCatalog.find(name);
    return setting == null ? custom.get(name.toLowerCase(Locale.ROOT)) : slot(setting);
  }

  private Slot writable(String name) {
    Slot slot = existing(name);
    if (slot != null) {
      return slot;
    }
    String folded = name.toLowerCase(Locale.ROOT);
    if (!folded.contains(".")) {
      throw unrecognized(name);
    } else if (!CUSTOM_NAME.matcher(folded).matches()) {
      throw SqlError.of(SqlState.INVALID_NAME, "invalid configuration parameter name \"%s\"", name)
          .detail(
              "Custom parameter names must be two or more simple identifiers separated by dots.");
    }
    slot = new Slot(new Setting(folded, "", SettingChecks.ANY, false, ""));
    custom.put(folded, slot);
    return slot;
  }

  private static String joined(Setting setting, List<String> values) {
    if (setting.equals(SettingCatalog.SEARCH_PATH)) {
      return SearchPath.of(values);
    } else if (values.size() > 1 && !setting.equals(SettingCatalog.DATE_STYLE)) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE, "SET %s takes only one argument", setting.name());
    }
    return String.join(", ", values);
  }

  private static SqlError unrecognized(String name) {
    return SqlError.of(
        SqlState.UNDEFINED_OBJECT, "unrecognized configuration parameter \"%s\"", name);
  }
}
