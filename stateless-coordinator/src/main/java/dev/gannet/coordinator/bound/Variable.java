package dev.gannet.coordinator.bound;

import dev.gannet.core.type.SqlType;

/**
 * A column that some relation gives. Its id is unique in the statement, so a reference means the
 * same at any depth; one to a variable from outside its subquery is a correlation.
 *
 * @param name a label for EXPLAIN, such as {@code n1.n_name}
 */
public record Variable(int id, String name, SqlType type) implements Scalar {}
