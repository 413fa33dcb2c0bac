package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.syntax.Alteration;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.history.Retention;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The options of WITH, SET and RESET. PostgreSQL's storage parameters are recorded, to no effect.
 */
final class RelationOptions {
  private static final Set<String> OF_VIEWS = Set.of("security_barrier", "security_invoker");
  private static final Pattern OF_TABLES =
      Pattern.compile(
          "retention|fillfactor|parallel_workers|toast_tuple_target|user_catalog_table"
              + "|(toast\\.)?(autovacuum_[a-z_]+|vacuum_[a-z_]+|log_autovacuum_min_duration)");

  private RelationOptions() {}

  static Map<String, String> with(ObjectKind kind, Map<String, String> old, List<Option> options) {
    Map<String, String> all = new HashMap<>(old);
    for (Option option : options) {
      String name = option.name();
      String value = Objects.requireNonNullElse(option.value(), "true");
      if (name.equals("check_option") && kind == ObjectKind.VIEW) {
        throw SqlError.unsupported("WITH CHECK OPTION");
      } else if (name.equals("oids") && value.equals("false")) {
        continue;
      } else if (kind == ObjectKind.VIEW
          ? !OF_VIEWS.contains(name)
          : !OF_TABLES.matcher(name).matches()) {
        throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "unrecognized parameter \"%s\"", name);
      } else if (name.equals(Retention.NAME)) {
        Retention.parse(value);
      }
      all.put(name, value);
    }
    return all;
  }

  static Map<String, String> changed(
      ObjectKind kind, Map<String, String> old, Alteration.SetOptions change) {
    if (!change.reset()) {
      return with(kind, old, change.options());
    }
    Map<String, String> rest = new HashMap<>(old);
    change.options().forEach(option -> rest.remove(option.name()));
    return rest;
  }
}
