package dev.gannet.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.formats.TableFileWriter;
import dev.gannet.objectstore.Upload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WriterFailureTest extends FileTestBed {
  private static final List<StoredColumn> COLUMNS =
      List.of(new StoredColumn(1, "c", SqlType.INT2, false));

  private static Batch row(long value) {
    return new Batch(new Vector[] {ConstantVector.of(SqlType.INT8, value, 1)}, 1);
  }

  @Test
  void anAbortedFileNeverAppears() {
    TableFileWriter writer = TableFileWriter.create(store, "aborted", COLUMNS);
    writer.append(row(1), new Scratch());

    writer.abort();

    assertThatThrownBy(writer::finish).isInstanceOf(SqlError.class);
    assertThat(store.list("", "", 10).join()).isEmpty();
  }

  @Test
  void aValueOutsideItsTypeStopsTheFileForGood() {
    TableFileWriter writer = new ParquetWriter(store, "bad", COLUMNS, 1, 1000);

    assertThatThrownBy(() -> writer.append(row(1L << 40), new Scratch()))
        .hasMessageContaining("does not fit");
    assertThatThrownBy(writer::finish).hasMessageContaining("no longer being written");
    writer.abort();
  }

  @Test
  void aSlowUploadHoldsTheWriterBackAndAFailedOneStopsIt() {
    HeldUpload upload = new HeldUpload();
    FileOutput output = new FileOutput(upload);
    byte[] part = new byte[10 << 20];

    output.append(part);
    assertThat(output.writable()).isCompleted();
    output.append(part);
    CompletableFuture<Void> writable = output.writable();
    assertThat(writable).isNotDone();
    upload.appends.get(0).complete(null);
    assertThat(writable).isCompleted();
    assertThat(output.pendingBytes()).isEqualTo(part.length);
    upload.appends.get(1).completeExceptionally(SqlError.of(SqlState.DISK_FULL, "full"));
    assertThat(output.writable()).isCompletedExceptionally();
  }

  /** Takes bytes only when the test says so. */
  private static final class HeldUpload implements Upload {
    final List<CompletableFuture<Void>> appends = new ArrayList<>();

    @Override
    public CompletableFuture<Void> append(byte[] bytes) {
      appends.add(new CompletableFuture<>());
      return appends.getLast();
    }

    @Override
    public CompletableFuture<Void> finish() {
      return appends.getLast();
    }

    @Override
    public void abort() {}
  }
}
