package dev.gannet.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.storage.DataFile;
import dev.gannet.metadata.collect.Collector;
import dev.gannet.metadata.jdbc.JdbcKeyValueStore;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.layout.Blobs;
import dev.gannet.objectstore.DirectoryObjectStore;
import dev.gannet.objectstore.ObjectStore;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

/**
 * A cluster on SQLite and a directory, whose clock the test moves, and whose files hold a word
 * each.
 */
abstract class StoredTables {
  @TempDir Path directory;
  Instant now = Instant.parse("2030-01-01T00:00:00Z");
  KeyValueStore store;
  ObjectStore objects;
  MetadataService service;
  Table table;

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  @BeforeEach
  void open() {
    store = sqlite("metadata");
    objects = objects("objects");
    service = process(store, objects);
    table =
        MetadataFixture.commit(
            service, transaction -> MetadataFixture.createTable(transaction, "t"));
  }

  @AfterEach
  void close() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  <T extends AutoCloseable> T closedLater(T resource) {
    opened.push(resource);
    return resource;
  }

  KeyValueStore sqlite(String name) {
    return closedLater(JdbcKeyValueStore.sqlite(directory.resolve(name)));
  }

  ObjectStore objects(String name) {
    return closedLater(new DirectoryObjectStore(directory.resolve(name)));
  }

  MetadataService process(KeyValueStore keys, ObjectStore files) {
    return closedLater(MetadataService.openUnattended(keys, files, () -> now));
  }

  void pass(Duration time) {
    now = now.plus(time);
  }

  /** Writes and appends a file, and gives its key. */
  String insert(Transaction transaction, String word) {
    Table current = transaction.object(table.oid(), Table.class).orElseThrow();
    String key = transaction.writePrefix(current) + "0";
    byte[] content = word.getBytes(UTF_8);
    Blobs.write(objects, key, content);
    CRC32C checksum = new CRC32C();
    checksum.update(content);
    transaction.append(
        current,
        List.of(
            new DataFile(
                key,
                DataFile.Format.PARQUET,
                -1,
                content.length,
                (int) checksum.getValue(),
                List.of(1),
                Map.of())));
    return key;
  }

  /** Commits a file, a second after the last commit. */
  String insert(String word) {
    pass(Duration.ofSeconds(1));
    return MetadataFixture.commit(service, transaction -> insert(transaction, word));
  }

  void deleteAll() {
    pass(Duration.ofSeconds(1));
    MetadataFixture.change(
        service,
        transaction ->
            transaction.delete(
                table,
                transaction.contents(table).files().stream()
                    .collect(Collectors.toMap(StoredFile::id, _ -> RoaringBitmap.bitmapOf(0)))));
  }

  static List<String> words(List<StoredFile> files, ObjectStore from) {
    return files.stream()
        .map(
            file ->
                new String(
                    from.read(file.data().location(), 0, (int) file.data().bytes()).join(), UTF_8))
        .toList();
  }

  List<String> words(MetadataService through, ObjectStore from) {
    return MetadataFixture.commit(
        through, transaction -> words(transaction.contents(table).files(), from));
  }

  List<String> wordsAt(Instant time, MetadataService through, ObjectStore from) {
    return MetadataFixture.commit(
        through, transaction -> words(transaction.history().at(time).files(table), from));
  }

  Collector.Freed collect() {
    service.collector().expire(() -> {});
    return service.collector().reclaim(() -> {});
  }

  Set<String> keys(String prefix) {
    return Blobs.sizes(objects, prefix).keySet();
  }
}
