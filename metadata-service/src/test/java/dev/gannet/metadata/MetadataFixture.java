package dev.gannet.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.objectstore.DirectoryObjectStore;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.testing.MetadataBackend;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Two services over one pair of stores, as two coordinators would be, on every backend. */
@ParameterizedClass
@EnumSource(MetadataBackend.class)
abstract class MetadataFixture {
  static final int OWNER = CatalogObject.SUPERUSER;
  static final List<String> PATH = List.of("public");
  static final List<StoredColumn> COLUMNS = List.of(new StoredColumn(1, "a", SqlType.INT4, false));

  @TempDir Path directory;
  WatchedStore store;
  KeyValueStore otherStore;
  ObjectStore objects;
  MetadataService service;
  MetadataService other;

  MetadataLocation location;
  @Parameter MetadataBackend backend;

  @BeforeEach
  void createStores() {
    location = MetadataLocation.parse(backend.newStore(directory));
    open();
  }

  private void open() {
    store = new WatchedStore(location.open());
    otherStore = location.open();
    objects = new DirectoryObjectStore(directory.resolve("objects"));
    // A heartbeat in the background would take the faults that are meant for commits.
    service = MetadataService.openUnattended(store, objects, InstantSource.system());
    other = MetadataService.openUnattended(otherStore, objects, InstantSource.system());
  }

  @AfterEach
  void close() {
    if (location == null) {
      return; // The backend is not on this machine.
    }
    service.close();
    other.close();
    store.close();
    otherStore.close();
    objects.close();
  }

  void restart() {
    close();
    open();
  }

  static <T> T commit(MetadataService through, Function<Transaction, T> body) {
    try (Transaction transaction = through.begin()) {
      T result = body.apply(transaction);
      transaction.commit();
      return result;
    }
  }

  static void change(MetadataService through, Consumer<Transaction> body) {
    try (Transaction transaction = through.begin()) {
      body.accept(transaction);
      transaction.commit();
    }
  }

  static Database database(Catalog catalog) {
    return catalog.database("gannet").orElseThrow();
  }

  static Schema schema(Catalog catalog) {
    return catalog.schema(database(catalog).oid(), "public").orElseThrow();
  }

  static Table createTable(Transaction transaction, String name) {
    return transaction.createTable(schema(transaction), name, OWNER, COLUMNS, Map.of());
  }

  static View createView(Transaction transaction, String name, SchemaObject on) {
    return transaction.createView(schema(transaction), name, OWNER, viewOf(on, COLUMNS));
  }

  static ViewDefinition viewOf(SchemaObject on, List<StoredColumn> columns) {
    StoredSql.Pin pin = new StoredSql.Pin("TABLE ".length(), on.oid(), on.name(), List.of());
    return new ViewDefinition(new StoredSql("TABLE " + on.name(), List.of(pin)), columns, Map.of());
  }

  static List<DataFile> files(String... locations) {
    return Stream.of(locations)
        .map(at -> new DataFile(at, DataFile.Format.PARQUET, -1, 9, -7, List.of(3), Map.of()))
        .toList();
  }

  static List<String> locations(Transaction transaction, Table table) {
    return transaction.contents(table).files().stream()
        .map(file -> file.data().location())
        .toList();
  }

  List<String> committedLocations(Table table) {
    return commit(other, transaction -> locations(transaction, table));
  }

  static List<String> relations(Catalog catalog) {
    return catalog.children(schema(catalog).oid()).stream().map(CatalogObject::name).toList();
  }

  static SqlError failure(SqlState state, Runnable call) {
    Throwable thrown = catchThrowable(call::run);
    assertThat(thrown).isInstanceOf(SqlError.class);
    assertThat(((SqlError) thrown).state()).as("%s", thrown).isEqualTo(state);
    return (SqlError) thrown;
  }
}
