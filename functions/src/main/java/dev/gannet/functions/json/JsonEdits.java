package dev.gannet.functions.json;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.kernel.RowKernel;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions that compare jsonb values or make one from another. They never change an argument.
 */
public final class JsonEdits {
  /** What to do at the end of a path. */
  private enum Action {
    REPLACE,
    CREATE,
    INSERT_BEFORE,
    INSERT_AFTER,
    DELETE
  }

  private record Edit(List<@Nullable Object> path, Action action, Json value) {}

  private JsonEdits() {}

  /** At the top alone, an array contains a scalar that it has. */
  static boolean contains(Json whole, Json part) {
    return includes(
        whole,
        whole instanceof Json.Array && part.isScalar() ? new Json.Array(List.of(part)) : part);
  }

  static boolean containedBy(Json part, Json whole) {
    return contains(whole, part);
  }

  private static boolean includes(Json whole, Json part) {
    if (whole instanceof Json.Members(NavigableMap<String, Json> members)
        && part instanceof Json.Members(NavigableMap<String, Json> wanted)) {
      return wanted.entrySet().stream()
          .allMatch(
              entry ->
                  members.containsKey(entry.getKey())
                      && includes(requireNonNull(members.get(entry.getKey())), entry.getValue()));
    } else if (whole instanceof Json.Array(List<Json> elements)
        && part instanceof Json.Array(List<Json> wanted)) {
      Set<Json> scalars =
          elements.stream()
              .filter(Json::isScalar)
              .map(JsonEdits::canonical)
              .collect(Collectors.toSet());
      return wanted.stream()
          .allMatch(
              each ->
                  each.isScalar()
                      ? scalars.contains(canonical(each))
                      : elements.stream().anyMatch(element -> includes(element, each)));
    }
    return part.isScalar() && canonical(whole).equals(canonical(part));
  }

  private static Json canonical(Json value) {
    return value instanceof Json.Decimal(BigDecimal number)
        ? new Json.Decimal(number.stripTrailingZeros())
        : value;
  }

  static Json concatenate(Json left, Json right) {
    if (left instanceof Json.Members(NavigableMap<String, Json> first)
        && right instanceof Json.Members(NavigableMap<String, Json> second)) {
      NavigableMap<String, Json> members = new TreeMap<>(first);
      members.putAll(second);
      return new Json.Members(members);
    }
    return new Json.Array(
        Stream.of(left, right)
            .flatMap(
                side ->
                    side instanceof Json.Array(List<Json> elements)
                        ? elements.stream()
                        : Stream.of(side))
            .toList());
  }

  static Json withoutKey(Json value, String key) {
    return without(value, Set.of(key));
  }

  static Json withoutKeys(Json value, ArrayValue keys) {
    return without(
        value,
        path(keys).stream()
            .filter(Objects::nonNull)
            .map(String::valueOf)
            .collect(Collectors.toSet()));
  }

  private static Json without(Json value, Set<String> keys) {
    if (value instanceof Json.Members(NavigableMap<String, Json> members)) {
      NavigableMap<String, Json> kept = new TreeMap<>(members);
      keys.forEach(kept::remove);
      return new Json.Members(kept);
    } else if (value instanceof Json.Array(List<Json> elements)) {
      return new Json.Array(
          elements.stream()
              .filter(
                  element -> !(element instanceof Json.Text(String text) && keys.contains(text)))
              .toList());
    }
    throw invalid("cannot delete from scalar");
  }

  static Json withoutIndex(Json value, int index) {
    if (!(value instanceof Json.Array)) {
      throw invalid(
          value.isScalar()
              ? "cannot delete from scalar"
              : "cannot delete from object using integer index");
    }
    return withoutPath(value, ArrayValue.of(List.of(Bytes.of(Integer.toString(index)))));
  }

  static Json withoutPath(Json value, ArrayValue path) {
    return edit(value, new Edit(path(path), Action.DELETE, new Json.Null()));
  }

  static Json set(Json target, ArrayValue path, Json value, boolean create) {
    return edit(target, new Edit(path(path), create ? Action.CREATE : Action.REPLACE, value));
  }

  static Json insert(Json target, ArrayValue path, Json value, boolean after) {
    return edit(
        target, new Edit(path(path), after ? Action.INSERT_AFTER : Action.INSERT_BEFORE, value));
  }

  static @Nullable Json setLax(RowKernel.Row row) {
    if (row.isNull(0) || row.isNull(1) || row.isNull(3)) {
      return null;
    }
    Json target = Json.read(row.bytes(0));
    String treatment = row.isNull(4) ? "" : row.text(4);
    if (!row.isNull(2) && !row.isNull(4)) {
      return set(target, row.array(1), Json.read(row.bytes(2)), row.truth(3));
    }
    return switch (treatment) {
      case "use_json_null" -> set(target, row.array(1), new Json.Null(), row.truth(3));
      case "delete_key" -> withoutPath(target, row.array(1));
      case "return_target" -> target;
      case "raise_exception" ->
          throw SqlError.of(SqlState.NULL_VALUE_NOT_ALLOWED, "JSON value must not be null");
      default ->
          throw invalid(
              "null_value_treatment must be \"delete_key\", \"return_target\", \"use_json_null\","
                  + " or \"raise_exception\"");
    };
  }

  private static List<@Nullable Object> path(ArrayValue path) {
    if (path.dimensions().size() > 1) {
      throw SqlError.of(SqlState.ARRAY_SUBSCRIPT_ERROR, "wrong number of array subscripts");
    }
    return path.elements();
  }

  private static Json edit(Json target, Edit edit) {
    if (target.isScalar()) {
      throw invalid(
          "cannot " + (edit.action == Action.DELETE ? "delete" : "set") + " path in scalar");
    }
    boolean empty = target.equals(new Json.Members()) || target.equals(new Json.Array(List.of()));
    return edit.path.isEmpty()
            || (empty && (edit.action == Action.DELETE || edit.action == Action.REPLACE))
        ? target
        : edit(target, edit, 0);
  }

  private static Json edit(Json target, Edit edit, int level) {
    Object step = edit.path.get(level);
    if (step == null) {
      throw SqlError.of(
          SqlState.NULL_VALUE_NOT_ALLOWED, "path element at position %d is null", level + 1);
    } else if (target instanceof Json.Members(NavigableMap<String, Json> members)) {
      return editMember(new TreeMap<>(members), step.toString(), edit, level);
    } else if (target instanceof Json.Array(List<Json> elements)) {
      Integer index = JsonLookup.index(step.toString());
      if (index == null) {
        throw SqlError.of(
            SqlState.INVALID_TEXT_REPRESENTATION,
            "path element at position %d is not an integer: \"%s\"",
            level + 1,
            step);
      }
      return editElement(
          new ArrayList<>(elements), index < 0 ? index + elements.size() : index, edit, level);
    }
    return target;
  }

  private static Json editMember(
      NavigableMap<String, Json> members, String key, Edit edit, int level) {
    if (level < edit.path.size() - 1) {
      members.computeIfPresent(key, (_, member) -> edit(member, edit, level + 1));
      return new Json.Members(members);
    }
    switch (edit.action) {
      case REPLACE -> members.replace(key, edit.value);
      case CREATE -> members.put(key, edit.value);
      case DELETE -> members.remove(key);
      case INSERT_BEFORE, INSERT_AFTER -> {
        if (members.put(key, edit.value) != null) {
          throw invalid("cannot replace existing key")
              .hint("Try using the function jsonb_set to replace key value.");
        }
      }
    }
    return new Json.Members(members);
  }

  private static Json editElement(List<Json> elements, int index, Edit edit, int level) {
    boolean last = level == edit.path.size() - 1;
    if (index < 0 || index >= elements.size()) {
      if (last && edit.action != Action.REPLACE && edit.action != Action.DELETE) {
        elements.add(index < 0 ? 0 : elements.size(), edit.value);
      }
    } else if (!last) {
      elements.set(index, edit(elements.get(index), edit, level + 1));
    } else {
      switch (edit.action) {
        case REPLACE, CREATE -> elements.set(index, edit.value);
        case DELETE -> elements.remove(index);
        case INSERT_BEFORE -> elements.add(index, edit.value);
        case INSERT_AFTER -> elements.add(index + 1, edit.value);
      }
    }
    return new Json.Array(elements);
  }

  static void pretty(Json value, ByteSink out) {
    value.write(4, 0, out);
  }

  /** The text of a jsonb number or boolean that is being cast, or NULL for JSON's null. */
  static boolean scalarText(byte[] data, int start, int length, int targetOid, ByteSink out) {
    TypeKind target = TypeKind.ofOid(targetOid).orElseThrow();
    String type = JsonText.typeOf(data, start, length);
    if (!type.equals("null") && !type.equals(target == TypeKind.BOOL ? "boolean" : "number")) {
      throw invalid(
          "cannot cast jsonb "
              + (type.equals("number") ? "numeric" : type)
              + " to type "
              + target.displayName());
    }
    return JsonText.putAsText(data, start, start + length, out);
  }

  private static SqlError invalid(String message) {
    return SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "%s", message);
  }
}
