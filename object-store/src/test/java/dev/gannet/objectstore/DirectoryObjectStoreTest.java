package dev.gannet.objectstore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

  @Test
  void anUploadLeavesTheReserveFree(@TempDir Path small) {
    try (ObjectStore full = new DirectoryObjectStore(small, diskBytes -> diskBytes)) {
      Upload upload = full.create("a");
      assertThatThrownBy(upload.append(new byte[1]).thenCompose(_ -> upload.finish())::join)
          .cause()
          .isInstanceOfSatisfying(
              SqlError.class, e -> assertThat(e.state()).isEqualTo(SqlState.DISK_FULL));
      assertThat(full.list("", "", 9).join()).isEmpty();
    }
  }
}
