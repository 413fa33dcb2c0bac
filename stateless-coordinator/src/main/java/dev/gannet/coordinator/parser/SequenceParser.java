package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.SequenceOptions;
import dev.gannet.coordinator.syntax.SequenceOptions.Quantity;
import dev.gannet.coordinator.syntax.TypeName;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the options of one sequence or identity column. */
final class SequenceParser {
  private static final Set<String> QUANTITIES =
      Keywords.words("increment minvalue maxvalue start restart cache");

  private final Tokens in;
  private final Map<Quantity, String> numbers = new EnumMap<>(Quantity.class);
  private final Set<String> seen = new HashSet<>();
  private @Nullable TypeName type;
  private @Nullable Boolean cycle;
  private @Nullable QualifiedName ownedBy;
  private @Nullable QualifiedName name;

  SequenceParser(Tokens in) {
    this.in = in;
  }

  /** All options up to a closing parenthesis or the end of the statement. */
  SequenceOptions all() {
    while (!in.atStatementEnd() && !in.at(")") && !in.at("create")) {
      option();
    }
    return options();
  }

  SequenceOptions options() {
    return new SequenceOptions(numbers, type, cycle, ownedBy, name);
  }

  void option() {
    int position = in.position();
    boolean no = in.accept("no");
    String word = in.peek().text();
    if (in.accept("cycle")) {
      cycle = !no;
    } else if (no) {
      numbers.put(
          Quantity.valueOf(in.take(in.at("minvalue") || in.at("maxvalue")).upperCase()), "");
    } else if (in.accept("as")) {
      type = new TypeParser(in).type();
    } else if (in.accept("owned", "by")) {
      ownedBy = in.dottedName(in.take(in.peek().isName()));
    } else if (in.accept("sequence", "name")) {
      name = in.relationName();
    } else if (!in.acceptEither("logged", "unlogged")) {
      quantity(Quantity.valueOf(in.take(in.peek().isAny(QUANTITIES)).upperCase()));
    }
    if (!seen.add(word)) {
      throw Tokens.invalid(position, "conflicting or redundant options");
    }
  }

  private void quantity(Quantity quantity) {
    boolean announced =
        switch (quantity) {
          case INCREMENT -> in.accept("by");
          case START, RESTART -> in.accept("with");
          case MINVALUE, MAXVALUE, CACHE -> false;
        };
    boolean atNumber = in.at(Token.Kind.NUMBER) || in.at("-") || in.at("+");
    if (!atNumber && (announced || quantity != Quantity.RESTART)) {
      throw in.syntaxError();
    }
    numbers.put(quantity, atNumber ? in.plainValue() : "");
  }
}
