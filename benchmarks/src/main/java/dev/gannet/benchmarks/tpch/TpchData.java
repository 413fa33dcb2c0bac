package dev.gannet.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** Generates the tables' rows on all cores, in key order, as lines of {@code |}-separated text. */
public final class TpchData {
  /** The specification's size; comments are cut from this text, so it decides the data. */
  private static final int TEXT_POOL_BYTES = 300 << 20;

  private static final int KEYS_PER_PART = 5_000;

  /** Hears of rows as they are written. */
  @FunctionalInterface
  public interface Progress {
    /** {@code fraction} is the share of all tables' rows that are done, from 0 to 1. */
    void update(Table table, double fraction);
  }

  private final double scale;
  private final Progress progress;
  private final Distributions words = Distributions.getDefaultDistributions();

  /** Our own pool, since the library would keep its default one until the process ends. */
  private final Supplier<TextPool> text =
      Suppliers.memoize(() -> new TextPool(TEXT_POOL_BYTES, words));

  public TpchData(double scale, Progress progress) {
    this.scale = scale;
    this.progress = progress;
  }

  public void write(Table table, OutputStream out) throws IOException {
    int parts = Math.toIntExact(Math.ceilDiv(table.keys(scale), KEYS_PER_PART));
    int window = 2 * Runtime.getRuntime().availableProcessors();
    Iterator<byte[]> generated =
        IntStream.rangeClosed(1, parts)
            .boxed()
            .gather(Gatherers.mapConcurrent(window, part -> generate(table, part, parts)))
            .iterator();
    for (int done = 1; generated.hasNext(); done++) {
      out.write(generated.next());
      progress.update(table, fraction(table, (double) done / parts));
    }
  }

  private double fraction(Table current, double fractionOfCurrent) {
    double done = fractionOfCurrent * current.approximateRows(scale);
    double total = 0;
    for (Table table : Table.values()) {
      total += table.approximateRows(scale);
      done += table.compareTo(current) < 0 ? table.approximateRows(scale) : 0;
    }
    return done / total;
  }

  /** One of so many equal parts of a table, from 1. */
  byte[] generate(Table table, int part, int parts) {
    return switch (table) {
      case REGION -> lines(TpchTable.REGION, new RegionGenerator(words, text));
      case NATION -> lines(TpchTable.NATION, new NationGenerator(words, text));
      case SUPPLIER ->
          lines(TpchTable.SUPPLIER, new SupplierGenerator(scale, part, parts, words, text));
      case CUSTOMER ->
          lines(TpchTable.CUSTOMER, new CustomerGenerator(scale, part, parts, words, text));
      case PART -> lines(TpchTable.PART, new PartGenerator(scale, part, parts, words, text));
      case PARTSUPP ->
          lines(TpchTable.PART_SUPPLIER, new PartSupplierGenerator(scale, part, parts, text));
      case ORDERS -> lines(TpchTable.ORDERS, new OrderGenerator(scale, part, parts, words, text));
      case LINEITEM ->
          lines(TpchTable.LINE_ITEM, new LineItemGenerator(scale, part, parts, words, text));
    };
  }

  /** Not the library's {@code toLine}, which is many times slower and ends lines with a bar. */
  private static <E extends TpchEntity> byte[] lines(TpchTable<E> table, Iterable<E> rows) {
    StringBuilder out = new StringBuilder();
    for (E row : rows) {
      for (TpchColumn<E> column : table.getColumns()) {
        switch (column.getType().getBase()) {
          case IDENTIFIER -> out.append(column.getIdentifier(row));
          case INTEGER -> out.append(column.getInteger(row));
          case DATE -> out.append(LocalDate.ofEpochDay(column.getDate(row)));
          case DOUBLE -> out.append(BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2));
          case VARCHAR -> out.append(column.getString(row));
        }
        out.append('|');
      }
      out.setCharAt(out.length() - 1, '\n');
    }
    return out.toString().getBytes(UTF_8);
  }
}
