package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.Sessions;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** CREATE DATABASE and DROP DATABASE. Each is a transaction by itself. */
final class DatabaseCommands {
  private static final String CREATE = "CREATE DATABASE";
  private static final String DROP = "DROP DATABASE";

  /** A client that has just closed a connection expects it not to stand in the way. */
  private static final Duration WAIT_FOR_USERS = Duration.ofSeconds(5);

  /** The locales that order text by code point. */
  private static final Pattern CODE_POINT_LOCALE = Pattern.compile("C|POSIX|C\\.(?i:UTF-?8)");

  private final Session session;
  private final Sessions sessions;

  DatabaseCommands(Session session, Sessions sessions) {
    this.session = session;
    this.sessions = sessions;
  }

  Command create(Statement.CreateDatabase create) {
    return alone(
        CREATE,
        () -> {
          Options.byName(create.options()).values().forEach(this::check);
          session
              .transaction()
              .metadata()
              .createDatabase(create.name().text(), CatalogObject.SUPERUSER);
        });
  }

  Command drop(Statement.DropDatabase drop) {
    return alone(
        DROP,
        () -> {
          String name = drop.name().text();
          Optional<Database> database = session.transaction().metadata().database(name);
          if (database.isPresent()) {
            requireUnused(name, drop.force());
            session
                .transaction()
                .metadata()
                .drop(List.of(database.get()), drop.ifExists(), true, List.of());
          } else if (drop.ifExists()) {
            session.notice(
                SqlError.of(
                    SqlState.SUCCESSFUL_COMPLETION,
                    "database \"%s\" does not exist, skipping",
                    name));
          } else {
            throw SqlError.of(
                SqlState.INVALID_CATALOG_NAME, "database \"%s\" does not exist", name);
          }
        });
  }

  private Command alone(String tag, Runnable work) {
    return Command.utility(
        tag,
        () -> {
          session.transaction().requireWritable(tag);
          session.transaction().requireAlone(tag);
          work.run();
          session.transaction().finishImplicit();
        });
  }

  /** Accepts the options that ask for what every database has anyway. */
  private void check(Option option) {
    if (option.value() == null) {
      return;
    }
    String value = Options.text(option);
    boolean honoured =
        switch (option.name()) {
          case "encoding" -> Options.isUtf8(option);
          case "locale", "lc_collate", "lc_ctype", "builtin_locale" ->
              CODE_POINT_LOCALE.matcher(value).matches();
          case "locale_provider" -> value.matches("(?i)builtin|libc");
          case "template" -> value.matches("template[01]");
          case "owner" -> value.equals(session.identity().role());
          case "tablespace" -> value.equals("pg_default");
          case "connection_limit" -> value.equals("-1");
          case "allow_connections" -> Options.flag(option);
          case "is_template" -> !Options.flag(option);
          case "strategy" -> value.matches("(?i)wal_log|file_copy");
          case "icu_locale", "icu_rules", "collation_version", "oid", "location" -> false;
          default -> throw Options.unrecognized(option);
        };
    if (!honoured) {
      throw Options.unsupportedValue(CREATE, option);
    }
  }

  private void requireUnused(String name, boolean force) {
    if (name.equals(session.identity().database())) {
      throw SqlError.of(SqlState.OBJECT_IN_USE, "cannot drop the currently open database");
    }
    Predicate<Session.Identity> users = identity -> identity.database().equals(name);
    if (force) {
      sessions.terminate(users);
    }
    long count = sessions.awaitEnd(users, WAIT_FOR_USERS);
    if (count > 0) {
      throw SqlError.of(
              SqlState.OBJECT_IN_USE, "database \"%s\" is being accessed by other users", name)
          .detail(
              "There %s using the database.",
              count == 1 ? "is 1 other session" : "are " + count + " other sessions");
    }
  }
}
