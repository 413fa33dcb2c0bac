package dev.gannet.coordinator.optimizer.algebra;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the phases share while one query is planned: column ids, and definitions read by id. */
public final class Workspace {
  private final List<Rel> definitions = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final IdentityHashMap<Rel, Set<Column>> freeColumns = new IdentityHashMap<>();
  private int columnCount;

  public Column newColumn(SqlType type) {
    return new Column(columnCount++, type);
  }

  /** A new column of each expression's type. */
  public List<Column> newColumns(List<? extends Expr> like) {
    return like.stream().map(expression -> newColumn(expression.type())).toList();
  }

  /** Gives an expression a new column. */
  public Rel.Assignment assign(Expr value) {
    return new Rel.Assignment(newColumn(value.type()), value);
  }

  /** Adds a relation that is computed once. It can only read definitions with lower ids. */
  public int define(String name, Rel definition) {
    definitions.add(definition);
    names.add(name);
    return definitions.size() - 1;
  }

  /** Replaces a definition by one that still gives all the columns that are read. */
  public void redefine(int id, Rel definition) {
    definitions.set(id, definition);
  }

  public Rel definition(int id) {
    return definitions.get(id);
  }

  public String name(int id) {
    return names.get(id);
  }

  /** Reads all columns of a definition as these. */
  public Rel.Shared read(int id, List<Column> outputs) {
    return new Rel.Shared(id, definition(id).outputs(), outputs);
  }

  /** The columns that a relation reads from the queries around it. */
  public Set<Column> freeColumns(Rel rel) {
    if (rel instanceof Rel.Shared shared) {
      return freeColumns(definition(shared.id()));
    }
    Set<Column> free = freeColumns.get(rel);
    if (free == null) {
      Set<Column> read = new LinkedHashSet<>();
      rel.expressions().forEach(expression -> Exprs.forEachColumn(expression, read::add));
      rel.inputs().forEach(input -> input.outputs().forEach(read::remove));
      rel.inputs().forEach(input -> read.addAll(freeColumns(input)));
      free = read;
      freeColumns.put(rel, free);
    }
    return free;
  }
}
