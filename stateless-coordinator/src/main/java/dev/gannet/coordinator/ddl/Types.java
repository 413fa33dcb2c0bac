package dev.gannet.coordinator.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.Alteration;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.TypeBody;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.type.TypeParts;
import dev.gannet.core.type.UserType;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Creates and changes enums, composite types and domains. */
record Types(Editing editing) {
  void create(Definition.CreateType create) {
    Schema schema = new Lookup(editing).schemaFor(create.name(), Table.Persistence.PERMANENT);
    String name = create.name().name();
    if (editing.transaction().relation(schema.oid(), name).isPresent()) {
      throw NameSpace.TYPE.duplicate(name);
    }
    UserType identity =
        new UserType(editing.transaction().newOid(), editing.transaction().newOid(), name);
    SqlType base =
        create.body() instanceof TypeBody.Domain domain ? editing.type(domain.base()) : null;
    SqlType type =
        switch (create.body()) {
          case TypeBody.Labels(List<String> labels) -> enumOf(labels, identity);
          case TypeBody.Fields(List<TypeBody.Field> fields) -> rowOf(fields, identity);
          case TypeBody.Domain _ ->
              new SqlType(requireNonNull(base).kind(), base.modifier(), base.parts(), identity);
        };
    DefinedType defined =
        new DefinedType(
            identity.oid(), schema.oid(), name, editing.user(), type, base, null, List.of());
    if (create.body() instanceof TypeBody.Domain domain) {
      for (Alteration.OfType change : domain.changes()) {
        defined = changed(defined, change);
      }
    }
    editing.transaction().create(defined);
  }

  private static SqlType enumOf(List<String> labels, UserType identity) {
    Set<String> seen = new HashSet<>();
    for (String label : labels) {
      if (label.getBytes(UTF_8).length > Identifiers.MAX_BYTES) {
        throw SqlError.of(SqlState.INVALID_NAME, "invalid enum label \"%s\"", label)
            .detail("Labels must be %d bytes or less.", Identifiers.MAX_BYTES);
      } else if (!seen.add(label)) {
        throw duplicate(label);
      }
    }
    return SqlType.of(TypeKind.ENUM, new TypeParts.Labels(List.copyOf(labels), identity));
  }

  private static SqlError duplicate(String label) {
    return SqlError.of(SqlState.DUPLICATE_OBJECT, "enum label \"%s\" already exists", label);
  }

  private SqlType rowOf(List<TypeBody.Field> fields, UserType identity) {
    SequencedMap<String, SqlType> types = new LinkedHashMap<>();
    for (TypeBody.Field field : fields) {
      SqlType type = editing.type(field.type());
      Columns.checkType(field.name().text(), type);
      if (types.put(field.name().text(), type) != null) {
        throw SqlError.of(
            SqlState.DUPLICATE_COLUMN,
            "column \"%s\" specified more than once",
            field.name().text());
      }
    }
    return SqlType.of(
        TypeKind.ROW,
        new TypeParts.Fields(List.copyOf(types.keySet()), List.copyOf(types.values()), identity));
  }

  void alter(DefinedType old, Alteration.OfType change) {
    TypeUses uses = new TypeUses(editing);
    uses.lock(old);
    DefinedType changed = changed(old, change);
    uses.replace(old, changed);
    if (change instanceof Alteration.ValidateDomainConstraint
        || (change instanceof Alteration.AddDomainConstraint add && add.validated())) {
      uses.validate(changed);
    }
  }

  void rename(DefinedType old, String name) {
    TypeUses uses = new TypeUses(editing);
    uses.lock(old);
    SqlType type = old.type();
    UserType identity = new UserType(old.oid(), requireNonNull(type.identity()).arrayOid(), name);
    SqlType renamed =
        old.base() != null
            ? new SqlType(type.kind(), type.modifier(), type.parts(), identity)
            : type.kind() == TypeKind.ENUM
                ? enumOf(type.labels(), identity)
                : SqlType.of(
                    TypeKind.ROW,
                    new TypeParts.Fields(type.fields().names(), type.fields().types(), identity));
    uses.replace(old, Copies.with(Copies.renamed(old, name), "type", renamed));
  }

  private DefinedType changed(DefinedType type, Alteration.OfType change) {
    return switch (change) {
      case Alteration.AddLabel add -> withLabels(type, labels -> addLabel(labels, add));
      case Alteration.RenameLabel(String old, String label) -> {
        // Rows and stored expressions hold the label itself.
        if (!editing.transaction().dependents(type.oid()).isEmpty()) {
          throw SqlError.unsupported("renaming a value of an enum that is in use");
        }
        yield withLabels(type, labels -> labels.set(indexOf(labels, old), label));
      }
      case Alteration.SetDomainDefault(Written<Expression> value) ->
          Copies.with(
              type,
              "defaultValue",
              value == null
                  ? null
                  : editing
                      .binder()
                      .columnDefault(
                          new StoredColumn(0, type.name(), type.type().base(), false), value));
      case Alteration.AddDomainConstraint add ->
          add.condition() == null && type.isNotNull()
              ? type
              : withConstraints(type, all -> all.add(constraint(type, add)));
      case Alteration.DropDomainConstraint(Name name, boolean ifExists) ->
          withConstraints(
              type,
              all -> {
                if (!all.removeIf(
                        each ->
                            name == null
                                ? each.condition() == null
                                : each.name().equals(name.text()))
                    && name != null) {
                  editing.skipOrFail(ifExists, missing(type, name));
                }
              });
      case Alteration.ValidateDomainConstraint(Name name) ->
          withConstraint(type, name, each -> Copies.with(each, "validated", true));
      case Alteration.RenameDomainConstraint(Name old, Name name) ->
          withConstraint(type, old, each -> Copies.renamed(each, name.text()));
    };
  }

  private static DefinedType withLabels(DefinedType type, Consumer<List<String>> change) {
    if (type.type().kind() != TypeKind.ENUM) {
      throw SqlError.of(SqlState.WRONG_OBJECT_TYPE, "%s is not an enum", type.name());
    }
    List<String> labels = new ArrayList<>(type.type().labels());
    change.accept(labels);
    return Copies.with(type, "type", enumOf(labels, requireNonNull(type.type().identity())));
  }

  private void addLabel(List<String> labels, Alteration.AddLabel add) {
    if (labels.contains(add.label())) {
      editing.skipOrFail(add.ifNotExists(), duplicate(add.label()));
    } else {
      labels.add(
          add.neighbour() == null
              ? labels.size()
              : indexOf(labels, add.neighbour()) + (add.before() ? 0 : 1),
          add.label());
    }
  }

  private static int indexOf(List<String> labels, String label) {
    if (!labels.contains(label)) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE, "\"%s\" is not an existing enum label", label);
    }
    return labels.indexOf(label);
  }

  private Constraint constraint(DefinedType domain, Alteration.AddDomainConstraint add) {
    Written<Expression> condition = add.condition();
    String name =
        add.name() != null
            ? add.name().text()
            : ChosenNames.choose(
                domain.name(),
                List.of(),
                condition == null ? "not_null" : "check",
                taken -> domain.constraints().stream().anyMatch(each -> each.name().equals(taken)));
    return new Constraint(
        editing.transaction().newOid(),
        domain.oid(),
        name,
        condition == null ? Constraint.Type.NOT_NULL : Constraint.Type.CHECK,
        List.of(),
        condition == null ? null : editing.binder().domainCheck(domain, condition),
        0,
        null,
        add.validated());
  }

  private static DefinedType withConstraints(
      DefinedType domain, Consumer<List<Constraint>> change) {
    List<Constraint> constraints = new ArrayList<>(domain.constraints());
    change.accept(constraints);
    return Copies.with(domain, "constraints", List.copyOf(constraints));
  }

  private static DefinedType withConstraint(
      DefinedType domain, Name name, UnaryOperator<Constraint> change) {
    Constraint old =
        domain.constraints().stream()
            .filter(each -> each.name().equals(name.text()))
            .findFirst()
            .orElseThrow(() -> missing(domain, name));
    return withConstraints(domain, all -> all.set(all.indexOf(old), change.apply(old)));
  }

  private static SqlError missing(DefinedType domain, Name constraint) {
    return SqlError.of(
        SqlState.UNDEFINED_OBJECT,
        "constraint \"%s\" of domain \"%s\" does not exist",
        constraint.text(),
        domain.name());
  }
}
