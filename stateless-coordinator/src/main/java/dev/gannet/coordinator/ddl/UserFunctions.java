package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.binder.FunctionBodies;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FunctionHead;
import dev.gannet.coordinator.syntax.ObjectName;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.UserFunction;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** CREATE FUNCTION, and finding the function that another definition names. */
record UserFunctions(Editing editing) {
  void create(Definition.CreateFunction create) {
    FunctionHead head = create.head();
    FunctionBodies bodies = new FunctionBodies(editing.namespace());
    List<UserFunction.Argument> arguments =
        head.arguments().stream().map(argument -> argument(argument, bodies)).toList();
    checkArguments(arguments);
    Schema schema = new Lookup(editing).schemaFor(head.name(), Table.Persistence.PERMANENT);
    UserFunction draft =
        new UserFunction(
            0,
            schema.oid(),
            head.name().name(),
            editing.user(),
            arguments,
            result(head, arguments),
            head.returnsSet(),
            create.volatility(),
            create.strict(),
            create.form(),
            StoredSql.of(create.body().text()));
    boolean quoted = create.form() == UserFunction.Form.QUOTED;
    UserFunction function =
        save(
            quoted ? draft : Copies.with(draft, "body", bodies.pinned(draft, create.body())),
            create.orReplace());
    if (quoted && editing.session().settings().show("check_function_bodies").value().equals("on")) {
      new FunctionBodies(editing.namespace()).check(function);
    }
  }

  private UserFunction save(UserFunction draft, boolean orReplace) {
    Transaction transaction = editing.transaction();
    if (!(transaction.child(draft.schema(), NameSpace.FUNCTION, draft.key()).orElse(null)
        instanceof UserFunction old)) {
      UserFunction function = Copies.with(draft, "oid", transaction.newOid());
      transaction.create(function);
      return function;
    } else if (!orReplace) {
      throw SqlError.of(
          SqlState.DUPLICATE_FUNCTION,
          "function \"%s\" already exists with same argument types",
          draft.name());
    }
    checkReplacement(old, draft);
    editing.lock(old, LockMode.ACCESS_EXCLUSIVE);
    UserFunction function = Copies.ownedBy(Copies.with(draft, "oid", old.oid()), old.owner());
    transaction.replace(old, function);
    return function;
  }

  /** What calls the old function must mean the same with the new one. */
  private static void checkReplacement(UserFunction old, UserFunction draft) {
    if (!old.result().equals(draft.result()) || old.returnsSet() != draft.returnsSet()) {
      throw invalid("cannot change return type of existing function");
    }
    for (int i = 0; i < old.inputs().size(); i++) {
      UserFunction.Argument before = old.inputs().get(i);
      if (!before.name().isEmpty() && !before.name().equals(draft.inputs().get(i).name())) {
        throw invalid("cannot change name of input parameter \"" + before.name() + "\"");
      } else if (before.fallback() != null && draft.inputs().get(i).fallback() == null) {
        throw invalid("cannot remove parameter defaults from existing function");
      }
    }
  }

  private UserFunction.Argument argument(FunctionHead.Argument argument, FunctionBodies bodies) {
    SqlType type = type(argument.type());
    Written<Expression> fallback = argument.fallback();
    return new UserFunction.Argument(
        argument.name(),
        argument.mode(),
        type,
        fallback == null ? null : bodies.fallback(fallback, type));
  }

  private static void checkArguments(List<UserFunction.Argument> arguments) {
    Set<String> names = new HashSet<>();
    boolean defaults = false;
    for (UserFunction.Argument argument : arguments) {
      if (!argument.name().isEmpty() && !names.add(argument.isInput() + argument.name())) {
        throw invalid("parameter name \"" + argument.name() + "\" used more than once");
      } else if (argument.fallback() != null && !argument.isInput()) {
        throw invalid("only input parameters can have default values");
      } else if (defaults && argument.isInput() && argument.fallback() == null) {
        throw invalid("input parameters after one with a default value must also have defaults");
      }
      defaults |= argument.fallback() != null;
    }
  }

  private SqlType result(FunctionHead head, List<UserFunction.Argument> arguments) {
    List<UserFunction.Argument> outputs =
        arguments.stream().filter(each -> each.mode() != UserFunction.Mode.IN).toList();
    TypeName declared = head.result();
    if (outputs.size() > 1) {
      if (declared != null && !declared.name().name().equals("record")) {
        throw invalid("function result type must be record because of OUT parameters");
      }
      return SqlType.row(
          IntStream.range(0, outputs.size())
              .mapToObj(
                  i -> outputs.get(i).name().isEmpty() ? "column" + (i + 1) : outputs.get(i).name())
              .toList(),
          outputs.stream().map(UserFunction.Argument::type).toList());
    } else if (outputs.isEmpty() && declared == null) {
      throw invalid("function result type must be specified");
    }
    SqlType type = declared == null ? outputs.getFirst().type() : type(declared);
    if (!outputs.isEmpty() && !type.equals(outputs.getFirst().type())) {
      throw invalid(
          "function result type must be "
              + outputs.getFirst().type()
              + " because of OUT parameters");
    }
    return type;
  }

  private SqlType type(TypeName name) {
    if (name.name()
        .name()
        .matches("void|record|trigger|any(element|array|nonarray|enum|compatible\\w*)")) {
      throw SqlError.unsupported("a SQL function with the type " + name.name())
          .at(name.name().position());
    }
    SqlType type = editing.type(name);
    return type.domain() == null ? type.withoutModifier() : type;
  }

  private static SqlError invalid(String message) {
    return SqlError.of(SqlState.INVALID_FUNCTION_DEFINITION, "%s", message);
  }

  /** The function with some arguments, or without a list of them the only one of its name. */
  Optional<CatalogObject> find(ObjectName object) {
    List<UserFunction> overloads = editing.namespace().functions(object.name());
    List<TypeName> inputs = object.arguments();
    if (inputs != null) {
      String key = UserFunction.key(object.name().name(), inputs.stream().map(this::type).toList());
      overloads = overloads.stream().filter(function -> function.key().equals(key)).toList();
    } else if (overloads.size() > 1) {
      throw SqlError.of(
              SqlState.AMBIGUOUS_FUNCTION, "function name \"%s\" is not unique", object.name())
          .hint("Specify the argument list to select the function unambiguously.");
    }
    return overloads.stream().findFirst().map(Function.identity());
  }
}
