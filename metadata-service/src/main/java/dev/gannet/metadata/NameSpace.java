package dev.gannet.metadata;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.Locale;

/** The objects among which, under one parent, a name is unique. The constants' names are stored. */
public enum NameSpace {
  DATABASE(SqlState.DUPLICATE_DATABASE, SqlState.INVALID_CATALOG_NAME),
  SCHEMA(SqlState.DUPLICATE_SCHEMA, SqlState.INVALID_SCHEMA_NAME),
  RELATION(SqlState.DUPLICATE_TABLE, SqlState.UNDEFINED_TABLE),
  FUNCTION(SqlState.DUPLICATE_FUNCTION, SqlState.UNDEFINED_FUNCTION),
  CONSTRAINT,
  TYPE,
  COMMENT,
  ROLE,
  TOKEN,
  WAREHOUSE,
  RESOURCE_QUEUE;

  private final SqlState duplicate;
  private final SqlState undefined;

  NameSpace() {
    this(SqlState.DUPLICATE_OBJECT, SqlState.UNDEFINED_OBJECT);
  }

  NameSpace(SqlState duplicate, SqlState undefined) {
    this.duplicate = duplicate;
    this.undefined = undefined;
  }

  public SqlError duplicate(String name) {
    return SqlError.of(duplicate, "%s \"%s\" already exists", this, name);
  }

  public SqlError undefined(String name) {
    return SqlError.of(undefined, "%s \"%s\" does not exist", this, name);
  }

  public SqlState undefinedState() {
    return undefined;
  }

  /** The word for it in messages. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
