package dev.gannet.core.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a type consists of, where its kind does not say. */
public sealed interface TypeParts {
  /** An array's element, which is not itself an array. */
  record Element(SqlType type) implements TypeParts {}

  /** A row's fields. An anonymous {@code record} has no identity. */
  record Fields(List<String> names, List<SqlType> types, @Nullable UserType identity)
      implements TypeParts {}

  /** An enum's labels, in their order. */
  record Labels(List<String> labels, UserType identity) implements TypeParts {}
}
