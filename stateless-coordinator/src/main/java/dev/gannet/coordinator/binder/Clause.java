package dev.gannet.coordinator.binder;

/** Where an expression stands, which decides what it may hold. */
enum Clause {
  SELECT("SELECT"),
  ORDER_BY("ORDER BY"),
  HAVING("HAVING"),
  WHERE("WHERE"),
  GROUP_BY("GROUP BY"),
  JOIN("JOIN conditions"),
  FROM("FROM clause of their own query level"),
  FROM_FUNCTION("functions in FROM"),
  FILTER("FILTER"),
  EXECUTE("EXECUTE parameters"),
  WINDOW("window definitions"),
  FRAME("window frames"),
  UPDATE("UPDATE"),
  RETURNING("RETURNING"),
  MERGE_WHEN("MERGE WHEN conditions"),
  AS_OF("FOR SYSTEM_TIME AS OF"),
  LIMIT("LIMIT"),
  OFFSET("OFFSET"),
  VALUES("VALUES"),
  /** The only row of an INSERT's VALUES, which may return sets as a select list does. */
  INSERTED_ROW("VALUES"),
  DEFAULT("DEFAULT expressions"),
  CHECK("check constraints"),
  GENERATED("column generation expressions"),
  INDEX_KEY("index expressions"),
  INDEX_PREDICATE("index predicates");

  private final String label;

  Clause(String label) {
    this.label = label;
  }

  /** Its name after "are not allowed in". */
  String label() {
    return label;
  }

  boolean allowsAggregates() {
    return this == SELECT || this == ORDER_BY || this == HAVING || this == WINDOW;
  }

  boolean allowsWindows() {
    return this == SELECT || this == ORDER_BY;
  }

  boolean allowsSeries() {
    return this == SELECT || this == ORDER_BY || this == INSERTED_ROW;
  }
}
