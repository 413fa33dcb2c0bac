package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Alteration;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.ObjectName;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses what follows the name in ALTER. */
final class AlterParser {
  private static final Set<String> UNBUILT =
      Keywords.words("attach detach disable enable force inherit no not of");

  private final Tokens in;
  private final Phrases phrases;
  private final ObjectName object;

  AlterParser(Tokens in, ObjectName object) {
    this.in = in;
    this.object = object;
    phrases = new Phrases(in);
  }

  List<Alteration> changes() {
    ObjectKind kind = object.kind();
    if (in.accept("rename", "to")) {
      return List.of(new Alteration.RenameTo(in.name()));
    } else if (kind != ObjectKind.SCHEMA && in.accept("set", "schema")) {
      return List.of(new Alteration.SetSchema(in.name()));
    } else if (kind.nameSpace() == NameSpace.TYPE && !in.at("owner")) {
      TypeDefinitionParser types = new TypeDefinitionParser(in);
      return List.of(kind == ObjectKind.TYPE ? types.typeChange() : types.domainChange());
    } else if (kind.nameSpace() != NameSpace.RELATION) {
      return List.of(owner());
    } else if (kind == ObjectKind.SEQUENCE && !in.at("owner") && !in.at("set")) {
      SequenceParser options = new SequenceParser(in);
      options.option();
      return List.of(new Alteration.ChangeSequence(options.all()));
    }
    return in.accept("rename") ? List.of(rename()) : mergeRetypes(in.list(this::change));
  }

  private static List<Alteration> mergeRetypes(List<Alteration> changes) {
    List<Alteration> merged = new ArrayList<>();
    List<Alteration.NewType> types = new ArrayList<>();
    for (Alteration change : changes) {
      if (change instanceof Alteration.Retype retype) {
        types.addAll(retype.columns());
      } else {
        merged.add(change);
      }
    }
    if (!types.isEmpty()) {
      merged.add(new Alteration.Retype(types));
    }
    return merged;
  }

  private Alteration rename() {
    boolean constraint = !in.accept("column") && in.accept("constraint");
    Name old = in.name();
    in.expect("to");
    return constraint
        ? new Alteration.RenameConstraint(old, in.name())
        : new Alteration.RenameColumn(old, in.name());
  }

  private Alteration owner() {
    in.expect("owner", "to");
    return new Alteration.OwnerTo(phrases.role());
  }

  private Alteration change() {
    if (in.accept("add")) {
      return add();
    } else if (in.accept("drop")) {
      return drop();
    } else if (in.accept("alter")) {
      in.refuse("ALTER CONSTRAINT", "constraint");
      in.accept("column");
      return column(in.name());
    } else if (in.accept("validate", "constraint")) {
      return new Alteration.ValidateConstraint(in.name());
    } else if (in.at("set", "(") || in.at("reset", "(")) {
      boolean reset = in.next().is("reset");
      return new Alteration.SetOptions(phrases.options(), reset);
    } else if (in.accept("set", "logged")) {
      return new Alteration.SetLogged(true);
    } else if (in.accept("set", "unlogged")) {
      return new Alteration.SetLogged(false);
    } else if (tuning()) {
      return new Alteration.Tune(null);
    }
    in.refuseAny("ALTER TABLE ... ", UNBUILT);
    in.refuse("SET DISTRIBUTED", "set", "distributed");
    return owner();
  }

  /** Takes an action about something that no table here has: clustering, triggers, row security. */
  private boolean tuning() {
    if (in.accept("cluster", "on") || in.accept("replica", "identity", "using", "index")) {
      in.name();
    } else if (in.accept("replica", "identity")) {
      in.take(in.at("default") || in.at("full") || in.at("nothing"));
    } else if (in.accept("enable", "trigger") || in.accept("disable", "trigger")) {
      in.take(in.at("all") || in.at("user"));
    } else if (in.at("set", "tablespace") && in.accept("set")) {
      phrases.tablespace();
    } else {
      return in.accept("set", "without", "cluster")
          || in.accept("set", "without", "oids")
          || in.accept("set", "access", "method", "heap")
          || in.accept("disable", "row", "level", "security");
    }
    return true;
  }

  private Alteration add() {
    if (!in.accept("column") && ConstraintParser.atTableConstraint(in)) {
      return new Alteration.AddConstraint(new ConstraintParser(in).ofTable());
    }
    boolean ifNotExists = phrases.ifNotExists();
    return new Alteration.AddColumn(new ColumnParser(in, object.name()).column(), ifNotExists);
  }

  private Alteration drop() {
    boolean constraint = !in.accept("column") && in.accept("constraint");
    boolean ifExists = in.accept("if", "exists");
    Name name = in.name();
    return constraint
        ? new Alteration.DropConstraint(name, ifExists, phrases.cascade())
        : new Alteration.DropColumn(name, ifExists, phrases.cascade());
  }

  private Alteration column(Name column) {
    if (in.accept("type") || in.accept("set", "data", "type")) {
      TypeName type = new TypeParser(in).type();
      phrases.collation();
      Expression using = in.accept("using") ? new ExpressionParser(in).expression() : null;
      return new Alteration.Retype(List.of(new Alteration.NewType(column, type, using)));
    } else if (in.accept("drop")) {
      return dropFrom(column);
    } else if (in.accept("set", "default")) {
      return new Alteration.SetDefault(column, phrases.expression());
    } else if (in.accept("set", "not", "null")) {
      return new Alteration.AddConstraint(
          new TableElement.ConstraintSpec(null, new TableElement.NotNull(column), false));
    } else if (in.accept("set", "expression", "as")) {
      return new Alteration.SetExpression(column, phrases.parenthesizedExpression());
    } else if (in.accept("add")) {
      if (ColumnParser.generated(in) instanceof TableElement.Identity identity) {
        return new Alteration.AddIdentity(column, identity);
      }
      throw in.syntaxError();
    }
    return columnTuning() ? new Alteration.Tune(column) : identity(column);
  }

  private Alteration dropFrom(Name column) {
    if (in.accept("default")) {
      return new Alteration.SetDefault(column, null);
    } else if (in.accept("identity")) {
      return new Alteration.DropIdentity(column, in.accept("if", "exists"));
    } else if (in.accept("expression")) {
      return new Alteration.DropExpression(column, in.accept("if", "exists"));
    }
    in.expect("not", "null");
    return new Alteration.DropNotNull(column);
  }

  private boolean columnTuning() {
    if (in.at("set", "(") || in.at("reset", "(")) {
      in.next();
      phrases.options();
    } else if (!in.accept("set", "statistics")
        && !in.accept("set", "storage")
        && !in.accept("set", "compression")) {
      return false;
    } else if (!in.accept("default")) {
      in.plainValue();
    }
    return true;
  }

  private Alteration identity(Name column) {
    SequenceParser options = new SequenceParser(in);
    Boolean always = null;
    do {
      if (!in.at("restart")) {
        in.expect("set");
      }
      if (in.accept("generated")) {
        always = ColumnParser.always(in);
      } else {
        options.option();
      }
    } while (in.at("set") || in.at("restart"));
    return new Alteration.ChangeIdentity(column, always, options.options());
  }
}
