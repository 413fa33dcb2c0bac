package dev.gannet.formats.arrow;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.datetime.Zone;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes batches as an Arrow stream, on one thread. Each field's metadata names its SQL type. */
public final class ArrowWriter implements AutoCloseable {
  private final BufferAllocator allocator = new RootAllocator();
  private final List<ArrowColumn> columns;
  private final VectorSchemaRoot root;
  private final ArrowStreamWriter stream;

  /** It neither flushes nor closes {@code out}. */
  public ArrowWriter(List<String> names, List<SqlType> types, Zone zone, OutputStream out) {
    columns = types.stream().map(type -> ArrowColumn.of(type, zone)).toList();
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      fields.add(
          new Field(
              names.get(i),
              new FieldType(
                  true, columns.get(i).type(), null, Map.of("sql_type", types.get(i).toString())),
              List.of()));
    }
    root = VectorSchemaRoot.create(new Schema(fields), allocator);
    stream = new ArrowStreamWriter(root, null, out);
  }

  public void write(Batch batch) throws IOException {
    for (int i = 0; i < columns.size(); i++) {
      FlatVector in = batch.column(i).flatten(Scratch.OWNED);
      FieldVector out = root.getVector(i);
      ArrowColumn.Setter setter = columns.get(i).setter();
      out.reset();
      for (int row = 0; row < batch.size(); row++) {
        if (!in.isNull(row)) {
          setter.set(out, in, row);
        }
      }
    }
    root.setRowCount(batch.size());
    stream.writeBatch();
  }

  /** Writes the marker that says that the stream is whole. */
  public void finish() throws IOException {
    stream.end();
  }

  @Override
  public void close() {
    root.close();
    allocator.close();
  }
}
