package dev.gannet.functions.evaluation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.ScalarFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns terms into nodes and selectors. Each place where a shared term occurs gets nodes of its
 * own, since two branches may both compute it and a kernel's result lasts only until its next call.
 */
final class Compiler {
  private final Slots slots;

  /** Whether a term above is already evaluated per dictionary entry. */
  private boolean withinOneColumn;

  Compiler(Slots slots) {
    this.slots = slots;
  }

  Node node(Term term) {
    return switch (term.expression()) {
      case Expr.Column(int index, SqlType _) -> read(slots.ofColumn(index));
      case Expr.Literal(Object value, SqlType type) -> constant(type, value);
      case Expr.Parameter(int index, SqlType _) ->
          throw SqlError.internal("parameter $%d has no value", index + 1);
      case Expr.Apply apply -> {
        Node node = perEntry(term, apply);
        yield term.isShared() ? once(slots.ofTerm(term), node) : node;
      }
    };
  }

  /** Selects the rows where a boolean term has the wanted value, and so is not NULL. */
  Selector selector(Term term, boolean wanted) {
    if (!(term.expression() instanceof Expr.Apply apply) || term.isShared()) {
      return Booleans.selector(node(term), wanted);
    } else if (withinOneColumn || term.onlyColumn().isEmpty()) {
      return selector(term, apply, wanted);
    }
    withinOneColumn = true;
    Selector selector = selector(term, apply, wanted);
    withinOneColumn = false;
    return new PerEntrySelector(selector, slots, slots.ofColumn(term.onlyColumn().getAsInt()));
  }

  private Selector selector(Term term, Expr.Apply apply, boolean wanted) {
    Operator operator = apply.operator();
    if (operator instanceof Comparison comparison) {
      Comparison test = wanted ? comparison : comparison.negated();
      Node left = node(term.argument(0));
      Node right = node(term.argument(1));
      return (frame, rows) ->
          Comparisons.select(
              test, left.evaluate(frame), right.evaluate(frame), rows, frame.scratch());
    } else if (operator == Form.NOT) {
      return selector(term.argument(0), !wanted);
    } else if (operator == Form.AND || operator == Form.OR) {
      List<Selector> parts = new ArrayList<>();
      for (Term argument : term.arguments()) {
        parts.add(selector(argument, wanted));
      }
      return (operator == Form.AND) == wanted ? Junctions.all(parts) : Junctions.any(parts);
    }
    return Booleans.selector(application(term, apply), wanted);
  }

  private Node perEntry(Term term, Expr.Apply apply) {
    if (withinOneColumn || term.onlyColumn().isEmpty()) {
      return application(term, apply);
    }
    withinOneColumn = true;
    Node node = application(term, apply);
    withinOneColumn = false;
    return new PerEntryNode(
        node, apply.type(), slots, slots.ofColumn(term.onlyColumn().getAsInt()));
  }

  private Node application(Term term, Expr.Apply apply) {
    return switch (apply.operator()) {
      case Comparison comparison -> call(term, Comparisons.kernel(comparison));
      case Signature signature -> {
        ScalarFunction function = FunctionRegistry.builtIn().scalar(signature);
        yield call(term, function.kernel().create(apply.arguments(), apply.type()));
      }
      case Form form -> form(form, term, apply);
    };
  }

  private Node form(Form form, Term term, Expr.Apply apply) {
    return switch (form) {
      case AND -> Junctions.value(nodes(term.arguments()), false);
      case OR -> Junctions.value(nodes(term.arguments()), true);
      case NOT -> call(term, Booleans::not);
      case IS_NULL -> call(term, Booleans::isNull);
      case NOT_DISTINCT -> call(term, Comparisons::notDistinct);
      case IN -> in(term);
      case CASE -> caseOf(term, apply.type());
      case COALESCE -> Choices.coalesce(nodes(term.arguments()), apply.type());
      case NULL_IF -> call(term, Choices::nullIf);
      case GREATEST -> call(term, Choices.extreme(Comparison.GT, apply.type()));
      case LEAST -> call(term, Choices.extreme(Comparison.LT, apply.type()));
      case CAST, ASSIGN -> call(term, Casts.kernel(apply));
    };
  }

  /** The constants of the list are one set. Any other items are compared in turn, as by OR. */
  private Node in(Term term) {
    Term sought = term.argument(0);
    List<Expr.Literal> constants = new ArrayList<>();
    List<Term> others = new ArrayList<>();
    for (Term item : term.arguments().subList(1, term.arguments().size())) {
      if (item.expression() instanceof Expr.Literal literal) {
        constants.add(literal);
      } else {
        others.add(item);
      }
    }
    Node value = node(sought);
    if (others.isEmpty()) {
      return new Call(new InList(constants), List.of(value), false);
    }
    int slot = slots.next();
    List<Node> tests = new ArrayList<>();
    if (!constants.isEmpty()) {
      tests.add(new Call(new InList(constants), List.of(read(slot)), false));
    }
    for (Term item : others) {
      tests.add(
          new Call(Comparisons.kernel(Comparison.EQ), List.of(read(slot), node(item)), false));
    }
    Node any = Junctions.value(tests, true);
    return frame -> {
      frame.set(slot, value.evaluate(frame));
      return any.evaluate(frame);
    };
  }

  private Node caseOf(Term term, SqlType type) {
    List<Selector> conditions = new ArrayList<>();
    List<Term> results = new ArrayList<>();
    for (int i = 0; i + 1 < term.arguments().size(); i += 2) {
      conditions.add(selector(term.argument(i), true));
      results.add(term.argument(i + 1));
    }
    results.add(term.arguments().getLast());
    if (type.representation() == Representation.BYTES
        && results.stream().allMatch(result -> result.expression() instanceof Expr.Literal)) {
      return labels(conditions, results, type);
    }
    return Choices.caseOf(conditions, nodes(results), type);
  }

  /** A choice among constant texts is coded, so that no text is copied and grouping is cheap. */
  private static Node labels(List<Selector> conditions, List<Term> results, SqlType type) {
    VectorBuilder entries = VectorBuilder.of(type);
    List<Node> codes = new ArrayList<>();
    for (Term result : results) {
      codes.add(constant(SqlType.INT4, (long) codes.size()));
      entries.addValue(((Expr.Literal) result.expression()).value());
    }
    return Choices.coded(
        Choices.caseOf(conditions, codes, SqlType.INT4), new Dictionary(entries.build()));
  }

  private Node call(Term term, Kernel kernel) {
    return new Call(kernel, nodes(term.arguments()), term.isVolatile());
  }

  private List<Node> nodes(List<Term> terms) {
    List<Node> nodes = new ArrayList<>();
    for (Term term : terms) {
      nodes.add(node(term));
    }
    return nodes;
  }

  private static Node read(int slot) {
    return frame -> frame.get(slot);
  }

  private static Node constant(SqlType type, @Nullable Object value) {
    FlatVector single = ConstantVector.of(type, value, 1).value();
    return frame -> new ConstantVector(single, frame.size());
  }

  private static Node once(int slot, Node node) {
    return frame -> {
      Vector value = frame.find(slot);
      if (value == null) {
        value = node.evaluate(frame);
        frame.set(slot, value);
      }
      return value;
    };
  }
}
