package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.ObjectName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Comment;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Role;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Carries out one session's statements about schemas and what is in them. */
public final class Definitions {
  private final Editing editing;

  /** {@code names} gives the session's view of the catalog as it is at each moment. */
  public Definitions(Session session, Supplier<Namespace> names, RowWork rows) {
    editing = new Editing(session, names, rows);
  }

  /** Runs any but CREATE TABLE AS, which has {@link #createFor}, and those about databases. */
  public void run(Definition definition) {
    run(editing, definition);
  }

  private static void run(Editing editing, Definition definition) {
    editing.step(
        () -> {
          switch (definition) {
            case Definition.CreateSchema create -> createSchema(editing, create);
            case Definition.CreateTable create -> new Tables(editing).create(create);
            case Definition.Truncate truncate -> new Tables(editing).truncate(truncate);
            case Definition.CreateView create -> new Views(editing).create(create);
            case Definition.Refresh refresh -> new Views(editing).refresh(refresh);
            case Definition.CreateIndex create -> Indexes.create(editing, create);
            case Definition.CreateSequence create -> new Sequences(editing).create(create);
            case Definition.CreateFunction create -> new UserFunctions(editing).create(create);
            case Definition.CreateType create -> new Types(editing).create(create);
            case Definition.Alter alter -> new Alterations(editing).alter(alter);
            case Definition.Drop drop -> drop(editing, drop);
            case Definition.CommentOn comment -> comment(editing, comment);
            case Definition.CreateTableAs _, Definition.OfDatabase _ ->
                throw SqlError.internal("%s is run elsewhere", definition.tag());
          }
        });
  }

  /** Creates the empty table or materialized view for a query, unless IF NOT EXISTS finds one. */
  public Optional<Table> createFor(Definition.CreateTableAs create, BoundQuery query) {
    return new Views(editing).createFor(create, query);
  }

  public static List<StoredColumn> columnsFor(Definition.CreateTableAs create, BoundQuery query) {
    return Views.columnsFor(create, query);
  }

  private static void createSchema(Editing editing, Definition.CreateSchema create) {
    Role owner = editing.role(create.owner());
    String name = create.name() == null ? owner.name() : create.name().text();
    if (!requireFreeSchemaName(editing, name, create.ifNotExists())) {
      return;
    }
    editing.transaction().createSchema(editing.session().database(), name, owner.oid());
    Editing within =
        new Editing(
            editing.session(), () -> editing.namespace().startingWith(name), editing.rows());
    create.elements().stream()
        .sorted(Comparator.comparingInt(Definitions::rank))
        .forEach(element -> run(within, element));
  }

  /** The elements of CREATE SCHEMA may refer forward to those of an earlier kind. */
  private static int rank(Definition element) {
    return element instanceof Definition.CreateSequence
        ? 0
        : element instanceof Definition.CreateTable ? 1 : 2;
  }

  /** The system schemas are not stored, so the catalog's own rules do not know them. */
  static boolean requireFreeSchemaName(Editing editing, String name, boolean ifNotExists) {
    if (ifNotExists && editing.namespace().schema(name).isEmpty()) {
      editing.session().locks().forName(editing.session().database().oid(), name);
    }
    boolean free = name.startsWith("pg_") || editing.namespace().schema(name).isEmpty();
    if (!free) {
      editing.skipOrFail(ifNotExists, NameSpace.SCHEMA.duplicate(name));
    }
    return free;
  }

  private static void drop(Editing editing, Definition.Drop drop) {
    Lookup lookup = new Lookup(editing);
    List<CatalogObject> objects =
        drop.objects().stream()
            .flatMap(name -> lookup.toDrop(name, drop.ifExists()).stream())
            .distinct()
            .toList();
    if (!objects.isEmpty()) {
      editing.drop(objects, drop.ifExists(), drop.cascade());
    }
  }

  private static void comment(Editing editing, Definition.CommentOn comment) {
    ObjectName name = comment.object();
    Lookup lookup = new Lookup(editing);
    boolean onWhole =
        name.kind() != ObjectKind.TABLE
            || (comment.column() == null && comment.constraint() == null);
    CatalogObject object =
        onWhole ? lookup.exactly(name, false).orElseThrow() : lookup.relation(name.name());
    editing.lock(object, LockMode.SHARE_UPDATE_EXCLUSIVE);
    Address on = subject(object, comment);
    Transaction transaction = editing.transaction();
    Optional<Comment> old = transaction.comment(on);
    String text = comment.text();
    if (text == null || text.isEmpty()) {
      old.ifPresent(gone -> transaction.drop(List.of(gone), true, false, List.of()));
    } else if (old.isPresent()) {
      transaction.replace(old.get(), Copies.with(old.get(), "text", text));
    } else {
      transaction.create(new Comment(transaction.newOid(), on.oid(), on.column(), text));
    }
  }

  private static Address subject(CatalogObject object, Definition.CommentOn comment) {
    Name constraint = comment.constraint();
    if (comment.column() != null) {
      SchemaObject relation =
          (SchemaObject)
              (object instanceof SchemaObject
                  ? object
                  : Lookup.requireKind(object, ObjectKind.TABLE));
      return Address.ofColumn(object.oid(), Editing.column(relation, comment.column()).id());
    } else if (constraint != null) {
      return object.parts().stream()
          .filter(part -> part instanceof Constraint && part.name().equals(constraint.text()))
          .findFirst()
          .orElseThrow(() -> TableChanges.missing(object, constraint))
          .address();
    }
    return object.address();
  }
}
