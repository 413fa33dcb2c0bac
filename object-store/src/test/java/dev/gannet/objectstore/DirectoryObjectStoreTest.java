package dev.gannet.objectstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryObjectStoreTest extends ObjectStoreContract {
  @TempDir Path directory;
  private Path root;

  @Override
  protected ObjectStore create() {
    root = directory.resolve("new/store");
    return new DirectoryObjectStore(root);
  }

  @Test
  void openingDeletesOnlyTheUploadsOfDeadOwners() throws IOException {
    Upload live = store.create("k");
    live.append(new byte[1]).join();
    Files.createFile(root.resolve(".uploads/dead"));
    Path abandoned = Files.createFile(root.resolve(".uploads/dead.1"));
    new DirectoryObjectStore(root).close();
    assertThat(abandoned).doesNotExist();
    assertThat(root.resolve(".uploads/dead")).doesNotExist();
    live.finish().join();
    assertThat(keys("", "", 10)).containsExactly("k");
  }

  @Test
  void aFullDiskHasItsOwnCode() {
    SqlError error =
        StorageErrors.of("write object", "k", new IOException("No space left on device"));
    assertThat(error.state()).isEqualTo(SqlState.DISK_FULL);
    assertThat(error).hasMessage("could not write object \"k\": No space left on device");
  }

  @Override
protected List<Path> leftovers() throws IOException {
    try (Stream<Path> files = Files.list(root.resolve(".uploads"))) {
      return files.filter(file -> file.toString().matches(".*\\.\\d+")).toList();
    }
  }

}
