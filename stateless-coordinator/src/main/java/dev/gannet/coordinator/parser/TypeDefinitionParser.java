package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Alteration;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.TypeBody;
import dev.gannet.coordinator.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Parses the definitions of enums, composite types and domains, and the changes to them. */
final class TypeDefinitionParser {
  private final Tokens in;
  private final Phrases phrases;

  TypeDefinitionParser(Tokens in) {
    this.in = in;
    phrases = new Phrases(in);
  }

  /** What follows CREATE TYPE. */
  Definition type() {
    QualifiedName name = in.relationName();
    if (!in.accept("as") || in.at("range")) {
      throw in.unsupported("a base, shell or range type");
    }
    return new Definition.CreateType(
        name,
        in.accept("enum")
            ? new TypeBody.Labels(perhapsNone(this::label))
            : new TypeBody.Fields(perhapsNone(this::field)));
  }

  private <T> List<T> perhapsNone(Supplier<T> element) {
    return in.accept("(", ")") ? List.of() : in.parenthesized(element);
  }

  private String label() {
    return in.expect(Token.Kind.STRING).text();
  }

  private TypeBody.Field field() {
    TypeBody.Field field = new TypeBody.Field(in.name(), new TypeParser(in).type());
    phrases.collation();
    return field;
  }

  /** What follows CREATE DOMAIN. */
  Definition domain() {
    QualifiedName name = in.relationName();
    in.accept("as");
    TypeName base = new TypeParser(in).type();
    List<Alteration.OfType> changes = new ArrayList<>();
    while (!in.atStatementEnd()) {
      if (in.accept("default")) {
        changes.add(
            new Alteration.SetDomainDefault(phrases.written(new ExpressionParser(in)::restricted)));
      } else if (!phrases.collation() && !in.accept("null")) {
        changes.add(constraint());
      }
    }
    return new Definition.CreateType(name, new TypeBody.Domain(base, changes));
  }

  private Alteration.OfType constraint() {
    Name name = in.accept("constraint") ? in.name() : null;
    if (in.accept("not", "null")) {
      return new Alteration.AddDomainConstraint(name, null, true);
    }
    in.expect("check");
    return new Alteration.AddDomainConstraint(
        name, phrases.parenthesizedExpression(), !in.accept("not", "valid"));
  }

  /** What follows the name in ALTER TYPE. */
  Alteration typeChange() {
    if (in.accept("add", "value")) {
      boolean ifNotExists = phrases.ifNotExists();
      String label = label();
      boolean before = in.at("before");
      return new Alteration.AddLabel(
          label, ifNotExists, in.acceptEither("before", "after") ? label() : null, before);
    } else if (in.accept("rename", "value")) {
      String old = label();
      in.expect("to");
      return new Alteration.RenameLabel(old, label());
    }
    throw in.peek(1).is("attribute")
        ? in.unsupported("changing the attributes of a type")
        : in.syntaxError();
  }

  /** What follows the name in ALTER DOMAIN. */
  Alteration domainChange() {
    if (in.accept("set", "default")) {
      return new Alteration.SetDomainDefault(phrases.expression());
    } else if (in.accept("drop", "default")) {
      return new Alteration.SetDomainDefault(null);
    } else if (in.acceptEither("add", "set")) {
      return constraint();
    } else if (in.accept("drop", "not", "null")) {
      return new Alteration.DropDomainConstraint(null, true);
    } else if (in.accept("drop", "constraint")) {
      boolean ifExists = in.accept("if", "exists");
      Name name = in.name();
      phrases.cascade();
      return new Alteration.DropDomainConstraint(name, ifExists);
    } else if (in.accept("validate", "constraint")) {
      return new Alteration.ValidateDomainConstraint(in.name());
    }
    in.expect("rename", "constraint");
    Name old = in.name();
    in.expect("to");
    return new Alteration.RenameDomainConstraint(old, in.name());
  }
}
