package dev.gannet.core.plan;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The functions that exist only over a window. Any aggregate can be used over one too. */
public enum WindowFunction {
  ROW_NUMBER,
  RANK,
  DENSE_RANK,
  PERCENT_RANK,
  CUME_DIST,
  NTILE,
  LAG,
  LEAD,
  FIRST_VALUE,
  LAST_VALUE,
  NTH_VALUE;

  private static final Map<String, WindowFunction> BY_NAME =
      Stream.of(values()).collect(Collectors.toMap(WindowFunction::sqlName, function -> function));

  public static Optional<WindowFunction> named(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A call of it, for the functions that read no frame. */
  public WindowCall withoutArguments(SqlType type) {
    return new WindowCall(
        Signature.of(sqlName()), List.of(), WindowFrame.NONE, WindowFrame.DEFAULT, type);
  }
}
