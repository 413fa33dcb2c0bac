package dev.gannet.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogTest extends MetadataFixture {
  @Test
  void definitionsSurviveARestartAndIdsAreNotReused() {
    List<StoredColumn> wide =
        IntStream.rangeClosed(1, 1_600)
            .mapToObj(
                id -> new StoredColumn(id, "é".repeat(29) + id, SqlType.numeric(9, 2), id > 7))
            .toList();
    Table table =
        commit(
            service,
            t ->
                t.createTable(
                    schema(t),
                    "t",
                    OWNER,
                    wide,
                    Map.of(2, new ColumnDefault(ColumnDefault.Kind.DEFAULT, StoredSql.of("1+1")))));
    View view = commit(service, t -> createView(t, "v", table));
    restart();
    try (Transaction transaction = service.begin()) {
      assertThat(transaction.children(schema(transaction).oid())).containsExactly(table, view);
      assertThat(transaction.dependents(table.oid())).containsExactly(view);
      Table later = createTable(transaction, "later");
      assertThat(later.oid()).isGreaterThan(view.oid());
      assertThat(later.storages()).doesNotContainAnyElementsOf(table.storages());
    }
  }

  @Test
  void changesArePrivateUntilCommitAndGoneAfterRollback() {
    Table old = commit(service, t -> createTable(t, "t"));
    try (Transaction transaction = service.begin()) {
      transaction.drop(List.of(old), false, false, PATH);
      Table replacement = createTable(transaction, "t");
      createTable(transaction, "u");
      assertThat(transaction.hasCatalogChanges()).isTrue();
      assertThat(transaction.relation(old.schema(), "t")).contains(replacement);
      assertThat(commit(service, MetadataFixture::relations)).containsExactly("t");
    }
    change(other, t -> assertThat(t.children(old.schema())).containsExactly(old));
  }

  @Test
  void aNamePassesToANewTableInOneCommit() {
    Table old = commit(service, t -> createTable(t, "t"));
    Table replacement =
        commit(
            service,
            t -> {
              t.drop(List.of(old), false, false, PATH);
              t.drop(List.of(createTable(t, "t")), false, false, PATH);
              return createTable(t, "t");
            });
    change(other, t -> assertThat(t.children(old.schema())).containsExactly(replacement));
  }

  @Test
  void theCatalogVersionMovesOnlyWithDdl() {
    Table table = commit(service, t -> createTable(t, "t"));
    Version before = commit(service, Transaction::catalogVersion);
    change(other, t -> t.append(table, files("f")));
    assertThat(commit(service, Transaction::catalogVersion)).isEqualTo(before);
    change(other, t -> createTable(t, "u"));
    assertThat(commit(service, Transaction::catalogVersion)).isGreaterThan(before);
  }

  @Test
  void dropHonoursViews() {
    Table table = commit(service, t -> createTable(t, "t"));
    View view = commit(service, t -> createView(t, "v", table));
    change(service, t -> createView(t, "Top", view));
    try (Transaction transaction = service.begin()) {
      SqlError refusal =
          failure(
              SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
              () -> transaction.drop(List.of(table), false, false, PATH));
      assertThat(refusal).hasMessage("cannot drop table t because other objects depend on it");
      assertThat(refusal.detail())
          .isEqualTo("view v depends on table t\nview \"Top\" depends on view v");
      assertThat(transaction.drop(List.of(table, view), false, true, List.of()).orElseThrow())
          .hasMessage("drop cascades to view public.\"Top\"");
      transaction.commit();
    }
    assertThat(commit(other, MetadataFixture::relations)).isEmpty();
  }

  @Test
  void droppingASchemaReachesViewsOutsideIt() {
    Schema side = commit(service, t -> t.createSchema(database(t), "side", OWNER));
    change(service, t -> createView(t, "v", t.createTable(side, "t", OWNER, COLUMNS, Map.of())));
    SqlError notice = commit(service, t -> t.drop(List.of(side), false, true, PATH)).orElseThrow();
    assertThat(notice).hasMessage("drop cascades to 2 other objects");
    assertThat(notice.detail()).isEqualTo("drop cascades to table side.t\ndrop cascades to view v");
    assertThat(commit(other, MetadataFixture::relations)).isEmpty();
  }

  @Test
  void replacingAViewMovesItsDependenciesAndKeepsItsColumns() {
    Table first = commit(service, t -> createTable(t, "first"));
    Table second = commit(service, t -> createTable(t, "second"));
    View view = commit(service, t -> createView(t, "v", first));
    for (List<StoredColumn> columns :
        List.of(
            List.<StoredColumn>of(),
            List.of(new StoredColumn(1, "b", SqlType.INT4, false)),
            List.of(new StoredColumn(1, "a", SqlType.INT8, false)))) {
      failure(
          SqlState.INVALID_TABLE_DEFINITION,
          () -> change(service, t -> t.replaceView(view, viewOf(second, columns))));
    }
    View replaced = commit(service, t -> t.replaceView(view, viewOf(second, COLUMNS)));
    change(other, t -> t.drop(List.of(first), false, false, PATH));
    change(other, t -> assertThat(t.dependents(second.oid())).containsExactly(replaced));
  }

  @Test
  void ofTwoRacingCreatesTheSecondFailsWhole() {
    race(
        SqlState.DUPLICATE_TABLE,
        loser -> List.of("mine", "t").forEach(name -> createTable(loser, name)),
        winner -> createTable(winner, "t"));
    assertThat(commit(service, MetadataFixture::relations)).containsExactly("t");
  }

  @Test
  void aDropAndANewViewExcludeEachOther() {
    Table table = commit(service, t -> createTable(t, "t"));
    race(
        SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
        loser -> loser.drop(List.of(table), false, false, PATH),
        winner -> createView(winner, "v", table));
    race(
        SqlState.UNDEFINED_TABLE,
        loser -> createView(loser, "w", table),
        winner -> winner.drop(List.of(table), false, true, PATH));
    assertThat(commit(service, MetadataFixture::relations)).isEmpty();
  }

  @Test
  void aCascadeTakesAViewThatAppearedMeanwhile() {
    Table table = commit(service, t -> createTable(t, "t"));
    change(
        service,
        t -> {
          t.drop(List.of(table), false, true, PATH);
          change(other, rival -> createView(rival, "v", table));
        });
    assertThat(commit(other, MetadataFixture::relations)).isEmpty();
  }

  @Test
  void onlyDropIfExistsForgivesARacingDrop() {
    Table first = commit(service, t -> createTable(t, "first"));
    Consumer<Transaction> drop = t -> t.drop(List.of(first), false, false, PATH);
    race(SqlState.UNDEFINED_TABLE, drop, drop);
    Table second = commit(service, t -> createTable(t, "second"));
    change(
        service,
        t -> {
          t.drop(List.of(second), true, false, PATH);
          change(other, rival -> rival.drop(List.of(second), false, false, PATH));
        });
  }

  @Test
  void nothingIsCreatedInADroppedDatabase() {
    Table table = commit(service, t -> createTable(t, "t"));
    race(
        SqlState.INVALID_SCHEMA_NAME,
        loser -> createTable(loser, "u"),
        winner -> winner.drop(List.of(database(winner)), false, false, PATH));
    restart();
    change(service, t -> assertThat(t.object(table.oid())).isEmpty());
    change(service, t -> assertThat(t.children(CatalogObject.CLUSTER, Database.class)).isEmpty());
  }

  @Test
  void unrelatedDdlDoesNotConflict() {
    change(
        service,
        t -> {
          createTable(t, "a");
          change(other, rival -> createTable(rival, "b"));
        });
    assertThat(commit(other, MetadataFixture::relations)).containsExactly("a", "b");
  }

  private void race(SqlState expected, Consumer<Transaction> loser, Consumer<Transaction> winner) {
    try (Transaction transaction = service.begin()) {
      loser.accept(transaction);
      change(other, winner);
      failure(expected, transaction::commit);
    }
  }

  @Test
  void cachedCatalogsOfEveryAgeAgreeWithWhatWasCommitted() {
    Random random = new Random(3);
    Map<Transaction, List<List<CatalogObject>>> readers = new LinkedHashMap<>();
    for (int step = 0; step < 40; step++) {
      String name = "r" + random.nextInt(6);
      List<List<CatalogObject>> expected =
          commit(
              random.nextBoolean() ? service : other,
              t -> {
                List<SchemaObject> all = t.children(schema(t).oid(), SchemaObject.class);
                Optional<SchemaObject> holder = t.relation(schema(t).oid(), name);
                if (holder.isPresent()) {
                  t.drop(List.of(holder.get()), false, true, PATH);
                } else if (all.isEmpty() || random.nextInt(3) == 0) {
                  createTable(t, name);
                } else if (random.nextBoolean()) {
                  createView(t, name, all.get(random.nextInt(all.size())));
                } else {
                  t.replace(all.getFirst(), Copies.renamed(all.getFirst(), name));
                }
                return everything(t);
              });
      Transaction reader = service.begin();
      reader.catalogVersion();
      readers.put(reader, expected);
      // Some read only much later, from a cache that newer versions have filled.
      if (random.nextBoolean()) {
        assertThat(everything(reader)).isEqualTo(expected);
      }
    }
    readers.forEach(
        (reader, expected) -> {
          try (reader) {
            assertThat(everything(reader)).isEqualTo(expected);
          }
        });
    restart();
    assertThat(commit(service, CatalogTest::everything))
        .isEqualTo(List.copyOf(readers.values()).getLast());
  }

  /** The relations by listing and by name, then the dependents of each. */
  private static List<List<CatalogObject>> everything(Transaction catalog) {
    int schema = schema(catalog).oid();
    List<CatalogObject> listed = catalog.children(schema);
    assertThat(
            IntStream.range(0, 6)
                .mapToObj(i -> catalog.child(schema, NameSpace.RELATION, "r" + i))
                .flatMap(Optional::stream))
        .containsExactlyElementsOf(listed);
    return Stream.concat(
            Stream.of(listed), listed.stream().map(object -> catalog.dependents(object.oid())))
        .toList();
  }
}
