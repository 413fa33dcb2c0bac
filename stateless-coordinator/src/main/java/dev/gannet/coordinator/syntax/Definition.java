package dev.gannet.coordinator.syntax;

import dev.gannet.metadata.Table;
import dev.gannet.metadata.UserFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that creates, changes or drops a database, a schema or something in a schema. */
public sealed interface Definition extends Statement {
  /** Its command tag, and its name in errors. */
  String tag();

  /** What every statement that creates a relation says about it. */
  record NewRelation(
      QualifiedName name,
      Table.Persistence persistence,
      boolean ifNotExists,
      List<Option> options) {}

  /** The statements about a whole database. */
  sealed interface OfDatabase extends Definition {}

  /** CREATE DATABASE. */
  record CreateDatabase(Name name, List<Option> options) implements OfDatabase {
    @Override
    public String tag() {
      return "CREATE DATABASE";
    }
  }

  /** ALTER DATABASE. */
  record AlterDatabase(Name name, Alteration.OfDatabase change) implements OfDatabase {
    @Override
    public String tag() {
      return "ALTER DATABASE";
    }
  }

  /** DROP DATABASE. */
  record DropDatabase(Name name, boolean ifExists, boolean force) implements OfDatabase {
    @Override
    public String tag() {
      return "DROP DATABASE";
    }
  }

  /**
   * CREATE SCHEMA. Without a name it is called after its owner, who if null is the current user.
   */
  record CreateSchema(
      @Nullable Name name, @Nullable Name owner, boolean ifNotExists, List<Definition> elements)
      implements Definition {
    @Override
    public String tag() {
      return "CREATE SCHEMA";
    }
  }

  /** CREATE TABLE. */
  record CreateTable(NewRelation table, List<TableElement> elements) implements Definition {
    @Override
    public String tag() {
      return "CREATE TABLE";
    }
  }

  /**
   * CREATE TABLE AS and CREATE MATERIALIZED VIEW. The names, which may be fewer than the columns,
   * replace the query's own.
   */
  record CreateTableAs(
      NewRelation table,
      List<Name> columns,
      Written<Query> query,
      boolean withData,
      boolean materialized)
      implements Definition {
    @Override
    public String tag() {
      return materialized ? "CREATE MATERIALIZED VIEW" : "CREATE TABLE AS";
    }
  }

  /** CREATE VIEW. The names, which may be fewer than the columns, replace the query's own. */
  record CreateView(NewRelation view, boolean orReplace, List<Name> columns, Written<Query> query)
      implements Definition {
    @Override
    public String tag() {
      return "CREATE VIEW";
    }
  }

  /** REFRESH MATERIALIZED VIEW. */
  record Refresh(QualifiedName name, boolean concurrently, boolean withData) implements Definition {
    @Override
    public String tag() {
      return "REFRESH MATERIALIZED VIEW";
    }
  }

  /** One key of CREATE INDEX. A column arrives as an expression that is just its name. */
  record IndexKey(
      Written<Expression> value,
      @Nullable String operatorClass,
      boolean descending,
      boolean nullsFirst) {}

  /** CREATE INDEX. */
  record CreateIndex(
      @Nullable Name name,
      boolean ifNotExists,
      boolean concurrently,
      QualifiedName table,
      String method,
      boolean unique,
      boolean nullsNotDistinct,
      List<IndexKey> keys,
      List<Name> included,
      @Nullable Written<Expression> predicate)
      implements Definition {
    @Override
    public String tag() {
      return "CREATE INDEX";
    }
  }

  /** CREATE FUNCTION. A quoted body is not yet parsed, so its tree means nothing. */
  record CreateFunction(
      FunctionHead head,
      boolean orReplace,
      String volatility,
      boolean strict,
      UserFunction.Form form,
      Written<Query> body)
      implements Definition {
    @Override
    public String tag() {
      return "CREATE FUNCTION";
    }
  }

  /** CREATE TYPE and CREATE DOMAIN. */
  record CreateType(QualifiedName name, TypeBody body) implements Definition {
    @Override
    public String tag() {
      return body instanceof TypeBody.Domain ? "CREATE DOMAIN" : "CREATE TYPE";
    }
  }

  /** CREATE SEQUENCE. */
  record CreateSequence(NewRelation sequence, SequenceOptions options) implements Definition {
    @Override
    public String tag() {
      return "CREATE SEQUENCE";
    }
  }

  /** ALTER of anything but a database. */
  record Alter(ObjectName object, boolean ifExists, List<Alteration> changes)
      implements Definition {
    @Override
    public String tag() {
      return "ALTER " + object.kind().keyword();
    }
  }

  /** DROP of objects of one kind, other than databases. */
  record Drop(List<ObjectName> objects, boolean ifExists, boolean cascade) implements Definition {
    @Override
    public String tag() {
      return "DROP " + objects.getFirst().kind().keyword();
    }
  }

  /**
   * COMMENT ON an object; or, if one is named, on a column or constraint of that relation.
   *
   * @param text null or empty to remove the comment
   */
  record CommentOn(
      ObjectName object, @Nullable Name column, @Nullable Name constraint, @Nullable String text)
      implements Definition {
    @Override
    public String tag() {
      return "COMMENT";
    }
  }

  /** TRUNCATE. */
  record Truncate(List<QualifiedName> tables, boolean restartIdentity, boolean cascade)
      implements Definition {
    @Override
    public String tag() {
      return "TRUNCATE TABLE";
    }
  }
}
