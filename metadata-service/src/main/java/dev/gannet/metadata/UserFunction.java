package dev.gannet.metadata;

import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function written in SQL.
 *
 * @param result a row type if it has several output arguments
 * @param volatility as CREATE FUNCTION spells it, in upper case
 * @param strict whether a NULL argument gives NULL, or no rows
 */
public record UserFunction(
    int oid,
    int schema,
    String name,
    int owner,
    List<UserFunction.Argument> arguments,
    SqlType result,
    boolean returnsSet,
    String volatility,
    boolean strict,
    UserFunction.Form form,
    StoredSql body)
    implements CatalogObject {
  /** Whether an argument is given by the caller, is a column of the result, or is both. */
  public enum Mode {
    IN,
    OUT,
    INOUT,
    TABLE
  }

  /** How the body was written. */
  public enum Form {
    /** A query in a string, whose names are looked up at each call. */
    QUOTED,
    /** An expression after RETURN. */
    RETURN,
    /** A query after BEGIN ATOMIC. */
    ATOMIC
  }

  /**
   * One argument.
   *
   * @param name empty if it has none
   * @param fallback its default
   */
  public record Argument(String name, Mode mode, SqlType type, @Nullable StoredSql fallback) {
    public boolean isInput() {
      return mode == Mode.IN || mode == Mode.INOUT;
    }
  }

  /** The {@link #key} of an overload. */
  public static String key(String name, List<SqlType> inputs) {
    return name + inputs.stream().map(SqlType::oid).toList();
  }

  public List<Argument> inputs() {
    return arguments.stream().filter(Argument::isInput).toList();
  }

  public List<SqlType> inputTypes() {
    return inputs().stream().map(Argument::type).toList();
  }

  @Override
  public String key() {
    return key(name, inputTypes());
  }

  @Override
  public int parent() {
    return schema;
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.FUNCTION;
  }

  @Override
  public List<Dependency> dependencies() {
    Stream<StoredSql> texts =
        Stream.concat(
            Stream.of(body),
            arguments.stream().flatMap(argument -> Stream.ofNullable(argument.fallback())));
    Stream<SqlType> types =
        Stream.concat(Stream.of(result), arguments.stream().map(Argument::type));
    return Stream.concat(
            texts.flatMap(StoredSql::uses).map(on -> Dependency.normal(oid, on)),
            types.flatMap(type -> Dependency.onType(address(), type)))
        .distinct()
        .toList();
  }

  /** The same function, about copies of itself and of what it uses. */
  public UserFunction remapped(IntUnaryOperator oids) {
    List<Argument> copied =
        arguments.stream()
            .map(
                each ->
                    each.fallback() == null
                        ? each
                        : new Argument(
                            each.name(), each.mode(), each.type(), each.fallback().remapped(oids)))
            .toList();
    return new UserFunction(
        oids.applyAsInt(oid),
        oids.applyAsInt(schema),
        name,
        owner,
        copied,
        result,
        returnsSet,
        volatility,
        strict,
        form,
        body.remapped(oids));
  }
}
