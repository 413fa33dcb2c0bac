package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.coordinator.calls.SessionFunction.*;
import static dev.gannet.core.type.TypeKind.*;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.calls.Caller;
import dev.gannet.coordinator.calls.SessionFunction;
import dev.gannet.coordinator.session.Settings;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that read and change the session's settings, or tell about its server. */
final class SettingFunctions {
  private SettingFunctions() {}

  static List<SessionFunction> all() {
    return List.of(
        stable("current_setting", SqlType.TEXT, SettingFunctions::current, TEXT),
        stable("current_setting", SqlType.TEXT, SettingFunctions::current, TEXT, BOOL),
        changing("set_config", SqlType.TEXT, SettingFunctions::set, TEXT, TEXT, BOOL),
        stable("current_schemas", SqlType.NAME.array(), SettingFunctions::schemas, BOOL),
        stable(
            "pg_my_temp_schema",
            SqlType.OID,
            (caller, _) -> caller.namespace().schema(Namespace.PG_TEMP).map(Schema::oid).orElse(0)),
        stable("pg_is_other_temp_schema", SqlType.BOOL, SettingFunctions::isOthersTemporary, OID),
        stable("pg_is_in_recovery", SqlType.BOOL, (_, _) -> false),
        stable(
            "pg_postmaster_start_time",
            SqlType.TIMESTAMPTZ,
            (_, _) -> ProcessHandle.current().info().startInstant()),
        stable(
            "pg_client_encoding",
            SqlType.NAME,
            (caller, _) -> caller.session().settings().show("client_encoding").value()),
        stable("getdatabaseencoding", SqlType.NAME, (_, _) -> "UTF8"),
        stable(
            "pg_encoding_to_char",
            SqlType.NAME,
            (_, row) -> row.getFirst().equals((long) DatabaseTables.UTF8) ? "UTF8" : "",
            INT4),
        stable(
            "pg_char_to_encoding",
            SqlType.INT4,
            (_, row) ->
                row.getFirst().toString().matches("(?i)utf-?8|unicode") ? DatabaseTables.UTF8 : -1,
            NAME));
  }

  private static @Nullable Object current(Caller caller, List<Object> row) {
    Settings settings = caller.session().settings();
    String name = row.getFirst().toString();
    boolean missingOk = row.size() > 1 && row.get(1).equals(1L);
    return missingOk ? settings.find(name).map(Settings.Shown::value) : settings.show(name).value();
  }

  private static Object set(Caller caller, List<Object> row) {
    return caller
        .session()
        .transaction()
        .configure(row.get(0).toString(), row.get(1).toString(), row.get(2).equals(1L));
  }

  private static Object schemas(Caller caller, List<Object> row) {
    Namespace namespace = caller.namespace();
    Stream<Schema> schemas =
        row.getFirst().equals(1L)
            ? namespace.searched(new QualifiedName(List.of(""), SqlError.NO_POSITION)).stream()
            : namespace.searchPath().stream().flatMap(name -> namespace.schema(name).stream());
    return schemas.map(Schema::name).distinct().toList();
  }

  private static Object isOthersTemporary(Caller caller, List<Object> row) {
    return caller
        .namespace()
        .inDatabase((Long) row.getFirst())
        .filter(
            object ->
                object instanceof Schema schema
                    && schema.isTemporary()
                    && !schema.name().equals(caller.namespace().temporary()))
        .isPresent();
  }
}
