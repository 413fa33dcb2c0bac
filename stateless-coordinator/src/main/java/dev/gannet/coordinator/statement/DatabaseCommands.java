package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.cluster.Peers;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.Settings;
import dev.gannet.coordinator.syntax.Alteration;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.metadata.history.Clones;
import dev.gannet.metadata.history.Retention;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP DATABASE. */
final class DatabaseCommands {
  /** A client that has just closed a connection expects it not to stand in the way. */
  private static final Duration WAIT_FOR_USERS = Duration.ofSeconds(5);

  /** The locales that order text by code point. */
  private static final Pattern CODE_POINT_LOCALE = Pattern.compile("C|POSIX|C\\.(?i:UTF-?8)");

  private final Session session;
  private final Peers peers;

  DatabaseCommands(Session session, Peers peers) {
    this.session = session;
    this.peers = peers;
  }

  /** Creating or dropping a database is a transaction by itself. */
  void run(Definition.OfDatabase statement) {
    switch (statement) {
      case Definition.CreateDatabase create -> alone(create, () -> create(create));
      case Definition.DropDatabase drop -> alone(drop, () -> drop(drop));
      case Definition.AlterDatabase alter -> alter(alter);
    }
  }

  private void alone(Definition statement, Runnable work) {
    session.transaction().requireAlone(statement.tag());
    work.run();
    session.transaction().finishImplicit();
  }

  private void create(Definition.CreateDatabase create) {
    if (!session.role().isSuperuser() && !session.role().has(Role.Attribute.CREATEDB)) {
      throw SqlError.of(SqlState.INSUFFICIENT_PRIVILEGE, "permission denied to create database");
    }
    Map<String, Option> options = Options.byName(create.options());
    Option owner = options.remove("owner");
    Option template = options.remove("template");
    options.values().forEach(option -> check(create, option));
    int role = role(owner == null ? null : owner.value());
    String source = template == null ? null : template.value();
    if (source == null || source.matches("template[01]")) {
      transaction().createDatabase(create.name().text(), role);
    } else {
      Database original =
          transaction()
              .database(source)
              .orElseThrow(
                  () ->
                      SqlError.of(
                          SqlState.INVALID_CATALOG_NAME,
                          "template database \"%s\" does not exist",
                          source));
      Clones.ofPresent(transaction(), session::notice)
          .container(original, create.name().text(), role);
    }
  }

  private void drop(Definition.DropDatabase drop) {
    String name = drop.name().text();
    Optional<Database> database = transaction().database(name);
    if (database.isPresent()) {
      if (name.equals(session.identity().database())) {
        throw SqlError.of(SqlState.OBJECT_IN_USE, "cannot drop the currently open database");
      }
      requireOwner(database.get());
      requireUnused(name, drop.force());
      transaction().drop(List.of(database.get()), drop.ifExists(), true, List.of());
    } else if (drop.ifExists()) {
      session.notice(
          SqlError.of(
              SqlState.SUCCESSFUL_COMPLETION, "database \"%s\" does not exist, skipping", name));
    } else {
      throw NameSpace.DATABASE.undefined(name);
    }
  }

  private void alter(Definition.AlterDatabase alter) {
    String name = alter.name().text();
    Database old =
        transaction().database(name).orElseThrow(() -> NameSpace.DATABASE.undefined(name));
    requireOwner(old);
    session.locks().lock(old, LockMode.EXCLUSIVE);
    switch (alter.change()) {
      case Alteration.RenameTo(Name other) -> rename(old, other.text());
      case Alteration.OwnerTo(Name role) ->
          transaction().replace(old, Copies.ownedBy(old, role(role == null ? null : role.text())));
      case Alteration.SetSetting set ->
          transaction().replace(old, Copies.with(old, "settings", settings(old, set)));
      case Alteration.WithOptions(List<Option> options) ->
          options.forEach(option -> check(alter, option));
    }
  }

  /** Retention is the database's own, so no session or role may set it. */
  private static Map<String, String> settings(Database old, Alteration.SetSetting set) {
    if (!Retention.NAME.equals(set.name())) {
      return Settings.withStartValue(old.settings(), set.name(), set.values());
    }
    Map<String, String> all = new HashMap<>(old.settings());
    all.compute(
        Retention.NAME,
        (_, _) ->
            set.values().isEmpty()
                ? null
                : Retention.format(Retention.parse(String.join(", ", set.values()))));
    return all;
  }

  private void requireOwner(Database database) {
    if (database.owner() != session.identity().roleOid() && !session.role().isSuperuser()) {
      throw SqlError.of(
          SqlState.INSUFFICIENT_PRIVILEGE, "must be owner of database %s", database.name());
    }
  }

  private void rename(Database old, String name) {
    if (transaction().database(name).isPresent()) {
      throw NameSpace.DATABASE.duplicate(name);
    } else if (old.name().equals(session.identity().database())) {
      throw SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "current database cannot be renamed");
    }
    requireUnused(old.name(), false);
    transaction().replace(old, Copies.renamed(old, name));
  }

  private int role(@Nullable String name) {
    return Role.named(transaction(), name == null ? session.identity().role() : name).oid();
  }

  private Transaction transaction() {
    return session.transaction().metadata();
  }

  /** Accepts the options that ask for what every database has anyway. */
  private static void check(Definition statement, Option option) {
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
          case "tablespace" -> value.equals("pg_default");
          case "connection_limit" -> value.equals("-1");
          case "allow_connections" -> Options.flag(option);
          case "is_template" -> !Options.flag(option);
          case "strategy" -> value.matches("(?i)wal_log|file_copy");
          case "icu_locale", "icu_rules", "collation_version", "oid", "location" -> false;
          default -> throw Options.unrecognized(option);
        };
    if (!honoured) {
      throw Options.unsupportedValue(statement.tag(), option);
    }
  }

  private void requireUnused(String name, boolean force) {
    Predicate<Session.Identity> users = identity -> identity.database().equals(name);
    if (force) {
      peers.terminate(users);
    }
    long count = peers.awaitEnd(users, WAIT_FOR_USERS, session.interrupts());
    if (count > 0) {
      throw SqlError.of(
              SqlState.OBJECT_IN_USE, "database \"%s\" is being accessed by other users", name)
          .detail(
              "There %s using the database.",
              count == 1 ? "is 1 other session" : "are " + count + " other sessions");
    }
  }
}
