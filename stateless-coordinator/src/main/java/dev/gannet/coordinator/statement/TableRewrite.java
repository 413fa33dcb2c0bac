package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.TableQueries;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.storage.DataFile;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Map;

/** Writes a table's rows again, for a definition that its files do not fit. */
public final class TableRewrite {
  private final Engine engine;

  public TableRewrite(Engine engine) {
    this.engine = engine;
  }

  /**
   * The files of the new definition, of whose constraints only NOT NULL has been tested. New
   * columns get their defaults, and generated ones are computed again.
   *
   * @param using by column id, expressions over the old row; other columns are cast as on
   *     assignment
   */
  public List<DataFile> files(Table before, Table after, Map<Integer, Expression> using) {
    BoundQuery query = new TableQueries(engine.binder(), before).converted(after, using);
    engine.transaction().requireUnchanged(before);
    List<StoredFile> files = engine.transaction().filesToCopy(before);
    return engine.write(engine.request(query, files, engine.into(after))).files();
  }
}
